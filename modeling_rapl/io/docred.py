"""DocRED-style JSON: sentences of words, a `vertexSet` and `labels`."""

from typing import Any

from modeling_rapl.document import AnnotationError, Document, OnInvalid, create_document

from .annotations import get_extra_fields
from .words import Words

_FORMAT_KEYS = ("title", "sents", "vertexSet", "labels")


def matches_record(record: dict[str, Any]) -> bool:
    """Return whether `record` is a DocRED document."""
    return "vertexSet" in record or ("sents" in record and "text" not in record)


def convert(record: dict[str, Any], origin: str, on_invalid: OnInvalid, separator: str = " ") -> Document:
    """Convert a DocRED document.

    Args:
        record: The JSON object.
        origin: Its location, for error messages.
        on_invalid: Receives the error for each invalid annotation.
        separator: Joins the words, and the sentences.
    """
    sentences: list[Words] = []
    for words in record["sents"]:
        if isinstance(words, str):
            raise TypeError('each of "sents" must be a list of words')
        sentences.append(Words(words, sentences[-1].span[1] + len(separator) if sentences else 0, separator))
    text = separator.join(sentence.text for sentence in sentences)
    document = create_document(
        {"id": record.get("title"), **get_extra_fields(record, _FORMAT_KEYS), "text": text}, origin
    )
    document["sentence_spans"] = [sentence.span for sentence in sentences]
    if "vertexSet" in record:
        document["entities"] = []
    for index, vertex in enumerate(record.get("vertexSet", [])):
        mentions = []
        for item in vertex:
            if item["sent_id"] in range(len(sentences)) and sentences[int(item["sent_id"])].contains_span(*item["pos"]):
                mention = sentences[int(item["sent_id"])].mention(*item["pos"])
                # A name may be spaced unlike its words, and the official Ign F1 compares names.
                has_other_name = item.get("name") not in (None, text[mention["start"] : mention["end"]])
                mentions.append(mention | {"name": item["name"]} if has_other_name else mention)
            else:
                on_invalid(
                    AnnotationError(
                        f"{document.location}: entity {index} has pos {item['pos']} in sentence {item['sent_id']}, "
                        "which is not a span of its words. Give two 0-based word indices; the end is exclusive."
                    )
                )
        document["entities"].append({"type": vertex[0].get("type") if vertex else None, "mentions": mentions})
    if "labels" in record:
        document["relations"] = [
            {"head": label["h"], "tail": label["t"], "label": label["r"]}
            | ({"evidence_sentences": label["evidence"]} if label.get("evidence") else {})
            for label in record["labels"]
        ]
    return document
