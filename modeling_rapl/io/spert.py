"""SpERT's JSON, as in CoNLL04 and ADE. Offsets are token indices, and ends are exclusive."""

from typing import Any

from modeling_rapl.document import Document, OnInvalid

from .annotations import get_extra_fields
from .words import TokenAnnotations

_FORMAT_KEYS = {"orig_id", "tokens", "entities", "relations"}


def matches_record(record: dict[str, Any]) -> bool:
    """Return whether `record` is a SpERT sentence, with or without annotations."""
    return "tokens" in record and "text" not in record and ("entities" in record or record.keys() <= _FORMAT_KEYS)


def convert(record: dict[str, Any], origin: str, on_invalid: OnInvalid) -> Document:
    """Convert a SpERT sentence.

    Args:
        record: The JSON object.
        origin: Its location, for error messages.
        on_invalid: Receives the error for each invalid annotation.
    """
    fields = {"id": record.get("orig_id")} | get_extra_fields(record, _FORMAT_KEYS)
    annotations = TokenAnnotations(record["tokens"], fields, origin, on_invalid)
    for index, entity in enumerate(record.get("entities") or []):
        annotations.add_token_span(index, entity["start"], entity["end"], entity.get("type"))
    for relation in record.get("relations") or []:
        annotations.add_link(relation["head"], relation["tail"], relation["type"], origin)
    return annotations.build_document(keep_empty=record.get("entities") is not None)
