"""DyGIE's JSON Lines, as in SciERC. Token indices count from the start of the document, and ends are inclusive."""

from itertools import accumulate, chain, pairwise
from typing import Any

from modeling_rapl.document import Document, OnInvalid

from .annotations import SAME_ENTITY, get_extra_fields
from .words import TokenAnnotations

_ANNOTATION_KEYS = ("ner", "relations", "events", "clusters")


def matches_record(record: dict[str, Any]) -> bool:
    """Return whether `record` is a DyGIE document."""
    return "sentences" in record and "text" not in record and not record.keys().isdisjoint(("doc_key", "ner"))


def convert(record: dict[str, Any], origin: str, on_invalid: OnInvalid) -> Document:
    """Convert a DyGIE document. A cluster is one entity, and an event links its trigger to each argument.

    Args:
        record: The JSON object.
        origin: Its location, for error messages.
        on_invalid: Receives the error for each invalid annotation.
    """
    sentences = record["sentences"]
    if not all(isinstance(sentence, list) for sentence in sentences):
        raise TypeError('each of "sentences" must be a list of tokens')
    fields = {"id": record.get("doc_key")} | get_extra_fields(record, ("doc_key", "sentences", *_ANNOTATION_KEYS))
    annotations = TokenAnnotations(list(chain.from_iterable(sentences)), fields, origin, on_invalid)
    annotations.document["sentence_spans"] = [
        list(annotations.words.mention(start, end).values())
        for start, end in pairwise(accumulate(map(len, sentences), initial=0))
        if start < end
    ]
    spans: set[tuple[int, int]] = set()

    def add_span(start: int, last: int, entity_type: str | None = None) -> tuple[int, int]:
        if (start, last) not in spans:
            spans.add((start, last))
            annotations.add_token_span((start, last), start, last, entity_type, is_inclusive=True)
        return start, last

    for start, last, entity_type, *_ in chain.from_iterable(record.get("ner") or []):
        add_span(start, last, entity_type)
    for relation in chain.from_iterable(record.get("relations") or []):
        annotations.add_link(add_span(*relation[:2]), add_span(*relation[2:4]), relation[4], origin)
    for (trigger_index, event_type, *_), *arguments in chain.from_iterable(record.get("events") or []):
        trigger = add_span(trigger_index, trigger_index, event_type)
        for start, last, role, *_ in arguments:
            annotations.add_link(trigger, add_span(start, last), role, origin)
    for cluster in record.get("clusters") or []:
        for head, tail in pairwise(add_span(start, last) for start, last in cluster):
            annotations.add_link(head, tail, SAME_ENTITY, origin)
    return annotations.build_document(keep_empty=record.get("ner") is not None)
