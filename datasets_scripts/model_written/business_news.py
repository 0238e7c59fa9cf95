"""Loader of the model-written business-news validation set."""

import re
from typing import Any

from modeling_rapl.document import Document, create_document

from .labels import read_resource

ENTITY_TYPES = {"C": "Company", "P": "Person", "L": "Location", "M": "Money", "D": "Date"}
MENTION_PATTERN = re.compile(r"\[([^]|]+)\|(\w+)]")


def load_business_news() -> list[Document]:
    """Load 30 model-written paragraphs, in which every name mention is annotated.

    Returns:
        Documents with the labels `acquired` (buyer to target), `price` (target to amount), `chief executive`
        (company to person), `based in` (company to location) and `supplies` (supplier to customer).
    """
    paragraphs = read_resource("business_news")
    return [_parse_paragraph(paragraph, f"business-news-{index}") for index, paragraph in enumerate(paragraphs)]


def _parse_paragraph(paragraph: dict[str, Any], document_id: str) -> Document:
    text, *segments = MENTION_PATTERN.split(paragraph["text"])
    entities: dict[str, dict[str, Any]] = {}
    for name, entity_id, following_text in zip(segments[::3], segments[1::3], segments[2::3], strict=True):
        entity = entities.setdefault(entity_id, {"type": ENTITY_TYPES[entity_id[0]], "mentions": []})
        entity["mentions"].append({"start": len(text), "end": len(text) + len(name)})
        text += name + following_text
    entity_ids = list(entities)
    relations = [
        {"head": entity_ids.index(head), "tail": entity_ids.index(tail), "label": label}
        for head, label, tail in paragraph["relations"]
    ]
    fields = {"id": document_id, "text": text, "entities": list(entities.values()), "relations": relations}
    return create_document(fields, "model-written")
