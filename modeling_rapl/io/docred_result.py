"""DocRED's result.json: a list of {title, h_idx, t_idx, r}. It has no text, so it is read beside its documents."""

from collections.abc import Iterator, Mapping
from typing import Any

from modeling_rapl.document import InputError, get_evidence_span


def matches_record(record: Any) -> bool:
    """Return whether `record` is from a result file."""
    return isinstance(record, Mapping) and "h_idx" in record


def parse_relation(record: Any, origin: str) -> tuple[str, dict[str, Any]]:
    """Return the document id and the relation of a result record.

    Raises:
        InputError: If `record` lacks a required key. The message starts with `origin`.
    """
    if not (isinstance(record, Mapping) and record.keys() >= {"title", "h_idx", "t_idx", "r"}):
        raise InputError(f'{origin}: give each record of a result file a "title", "h_idx", "t_idx" and "r".')
    return str(record["title"]), {"head": record["h_idx"], "tail": record["t_idx"], "label": record["r"]}


def to_records(document: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    """Yield a result record for each relation of `document`.

    Raises:
        InputError: If the document has no id.
    """
    if document.get("id") is None:
        raise InputError(f'{getattr(document, "origin", "input")}: a result file names each document. Give it an "id".')
    for relation in document.get("relations", []):
        record = {"title": document["id"], "h_idx": relation["head"], "t_idx": relation["tail"], "r": relation["label"]}
        if (evidence := get_evidence_span(relation)) and "sentence_spans" in document:
            spans = enumerate(document["sentence_spans"])
            record["evidence"] = [i for i, (start, end) in spans if start < evidence[1] and evidence[0] < end]
        yield record
