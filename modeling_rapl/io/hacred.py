"""HacRED: the official form, which is DocRED's by characters or by words, and the flattened one without offsets."""

import re
from typing import Any

from modeling_rapl.document import AnnotationError, Document, OnInvalid, create_document

from . import docred
from .annotations import get_extra_fields

_LEVELS = ("char", "word")
_DOCRED_KEYS = {"sents": "sents", "vertex": "vertexSet", "labels": "labels"}


def matches_record(record: dict[str, Any]) -> bool:
    """Return whether `record` is a HacRED document in either form."""
    return "sentText" in record or any(f"sents_{level}" in record for level in _LEVELS)


def convert(record: dict[str, Any], origin: str, on_invalid: OnInvalid) -> Document:
    """Convert a HacRED document in either form, by characters if it has both levels.

    Args:
        record: The JSON object.
        origin: Its location, for error messages.
        on_invalid: Receives the error for each invalid annotation.
    """
    if "sentText" in record:
        return _convert_flattened(record, origin, on_invalid)
    return convert_official(record, "char" if "sents_char" in record else "word", origin, on_invalid)


def convert_official(record: dict[str, Any], level: str, origin: str, on_invalid: OnInvalid) -> Document:
    """Convert the official form, using the keys of `level`, which is "char" or "word". Otherwise like `convert`."""
    format_keys = {f"{prefix}_{suffix}" for prefix in _DOCRED_KEYS for suffix in _LEVELS}
    fields = {key: record[f"{prefix}_{level}"] for prefix, key in _DOCRED_KEYS.items() if f"{prefix}_{level}" in record}
    return docred.convert(get_extra_fields(record, format_keys) | fields, origin, on_invalid, separator="")


def _convert_flattened(record: dict[str, Any], origin: str, on_invalid: OnInvalid) -> Document:
    """Each name in a triple is an entity, and its mentions are its occurrences that no longer name contains."""
    text, triples = record["sentText"], record.get("relationMentions") or []
    document = create_document(get_extra_fields(record, ("sentText", "relationMentions")) | {"text": text}, origin)
    if "relationMentions" not in record:
        return document
    names = dict.fromkeys(triple[role] for triple in triples for role in ("em1Text", "em2Text"))
    spans = {name: [match.span() for match in re.finditer(re.escape(name), text)] for name in names if name.strip()}
    entity_names = sorted((name for name in spans if spans[name]), key=lambda name: spans[name][0])
    entities = []
    for name in entity_names:
        enclosing_spans = [span for other in entity_names if other != name and name in other for span in spans[other]]
        mention_spans = [
            (start, end) for start, end in spans[name] if not any(s <= start and end <= e for s, e in enclosing_spans)
        ]
        entities.append({"mentions": [{"start": start, "end": end} for start, end in mention_spans or spans[name]]})
    relations = []
    for triple in triples:
        head, tail = triple["em1Text"], triple["em2Text"]
        if missing_names := [name for name in (head, tail) if name not in entity_names]:
            on_invalid(
                AnnotationError(
                    f"{document.location}: {missing_names[0]!r} is not in the text. Use its exact spelling."
                )
            )
        else:
            relations.append(
                {"head": entity_names.index(head), "tail": entity_names.index(tail), "label": triple["label"]}
            )
    return document.replace_fields(entities=entities, relations=relations)
