"""Prodigy's JSON Lines, as `db-out` writes them for span and relation recipes."""

from typing import Any

from modeling_rapl.document import Document, OnInvalid, create_document

from .annotations import DEFAULT_LABEL, Annotations, get_extra_fields
from .offsets import OffsetConverter


def matches_record(record: dict[str, Any]) -> bool:
    """Return whether `record` is a Prodigy task, and not a document that was converted from one."""
    if "text" not in record or record.get("entities") is not None:
        return False
    spans, relations = record.get("spans"), record.get("relations")
    if isinstance(relations, list) and relations:
        return _has_key(relations[0], "child") or _has_key(relations[0], "child_span")
    return "_task_hash" in record or (isinstance(spans, list) and all(_has_key(span, "start") for span in spans))


def convert(record: dict[str, Any], origin: str, on_invalid: OnInvalid) -> Document:
    """Convert a Prodigy task. A task that was rejected or ignored is unannotated text.

    Args:
        record: The JSON object.
        origin: Its location, for error messages.
        on_invalid: Receives the error for each invalid annotation.
    """
    document = create_document(get_extra_fields(record, ("tokens", "spans", "relations")), origin)
    if not _is_accepted(record) or not isinstance(document["text"], str):
        return document
    annotations, converter = Annotations(document, on_invalid), OffsetConverter(document["text"])
    span_keys: set[str] = set()

    def add_span(span: dict[str, Any]) -> str:
        key = f"{int(span['start'])}-{int(span['end'])}"
        if key not in span_keys:
            span_keys.add(key)
            mention = converter.locate_mention(span["start"], span["end"], span.get("text"))
            annotations.add_mention(key, mention, f"{origin}, span {key}", type=span.get("label"))
        return key

    spans = list(filter(_is_accepted, record.get("spans") or []))
    for span in spans:
        add_span(span)
    # Without "head_span", "head" is the index of a token, or of the last token of a span.
    spans_by_token = dict(enumerate(record.get("tokens") or [])) | {span.get("token_end"): span for span in spans}
    for relation in filter(_is_accepted, record.get("relations") or []):
        head, tail = (
            add_span(relation.get(f"{role}_span") or spans_by_token[relation[role]]) for role in ("head", "child")
        )
        annotations.add_link(head, tail, relation.get("label") or DEFAULT_LABEL, origin)
    return annotations.build_document()


def _has_key(value: Any, key: str) -> bool:
    return isinstance(value, dict) and key in value


def _is_accepted(annotation: dict[str, Any]) -> bool:
    return annotation.get("answer") not in ("reject", "ignore")
