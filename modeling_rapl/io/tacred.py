"""TACRED's JSON: a sentence with a subject and an object. Offsets are token indices, and ends are inclusive."""

from typing import Any

from modeling_rapl.document import Document, OnInvalid
from modeling_rapl.label_matching import is_negative_label

from .annotations import get_extra_fields
from .words import TokenAnnotations

_ROLES = ("subj", "obj")
_FORMAT_KEYS = {"token", "tokens", "relation", *(f"{r}_{key}" for r in _ROLES for key in ("start", "end", "type"))}
_TREEBANK_ESCAPES = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}


def matches_record(record: dict[str, Any]) -> bool:
    """Return whether `record` is a TACRED sentence."""
    return "subj_start" in record and not record.keys().isdisjoint(("token", "tokens"))


def convert(record: dict[str, Any], origin: str, on_invalid: OnInvalid) -> Document:
    """Convert a TACRED sentence. With `no_relation`, it has two entities and no relation.

    Args:
        record: The JSON object.
        origin: Its location, for error messages.
        on_invalid: Receives the error for each invalid annotation.
    """
    tokens = record["token" if "token" in record else "tokens"]
    if isinstance(tokens, list):
        tokens = [_TREEBANK_ESCAPES.get(token, token) for token in tokens]
    annotations = TokenAnnotations(tokens, get_extra_fields(record, _FORMAT_KEYS), origin, on_invalid)
    for role in _ROLES:
        start, last = record[f"{role}_start"], record[f"{role}_end"]
        annotations.add_token_span(role, start, last, record.get(f"{role}_type"), is_inclusive=True)
    label = record.get("relation")
    if not isinstance(label, str | None):
        raise TypeError(f'"relation" must be the name of a label, got {label!r}')
    if label and not is_negative_label(label):
        annotations.add_link("subj", "obj", label, origin)
    return annotations.build_document(keep_empty=True)
