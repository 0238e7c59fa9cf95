"""doccano's JSON Lines exports, of relation projects and of sequence labelling."""

from typing import Any

import regex

from modeling_rapl.document import Document, OnInvalid, create_document, is_index

from . import offsets
from .annotations import Annotations, get_extra_fields

_SPAN_KEYS = ("entities", "label", "labels", "annotations")
# In order of preference. doccano's editor counts UTF-16 units; spans that a script imported count code points.
_UNITS = (
    offsets.UTF_16,
    offsets.CODE_POINTS,
    offsets.UTF_16_WITHOUT_CR,
    offsets.CODE_POINTS_WITHOUT_CR,
    offsets.GRAPHEMES,
)
_UNSPACED_SCRIPTS = "".join(
    rf"\p{{scx={name}}}" for name in ("Han", "Hira", "Kana", "Hang", "Thai", "Laoo", "Khmr", "Mymr", "Tibt")
)
_WORD_CHARACTER = rf"[[\p{{L}}\p{{N}}\p{{M}}]--[{_UNSPACED_SCRIPTS}]]"
_INSIDE_WORD = regex.compile(rf"(?V1)(?<={_WORD_CHARACTER}){_WORD_CHARACTER}|\p{{M}}")


def matches_record(record: dict[str, Any]) -> bool:
    """Return whether `record` is a doccano row, with or without spans."""
    if _find_span_key(record):
        return True
    if record.get("entities") or record.get("relations"):
        return False
    if "text" not in record:
        return isinstance(record.get("data"), str) and any(isinstance(record.get(key), list) for key in _SPAN_KEYS)
    has_empty_spans = "entities" not in record and any(record.get(key) == [] for key in _SPAN_KEYS)
    return has_empty_spans or isinstance(record.get("Comments"), list) or "annotation_approver" in record


def convert(record: dict[str, Any], origin: str, on_invalid: OnInvalid) -> Document:
    """Convert a doccano row. A row without spans is unannotated text.

    Args:
        record: The JSON object.
        origin: Its location, for error messages.
        on_invalid: Receives the error for each invalid annotation.
    """
    text_key, span_key = "data" if "data" in record and "text" not in record else "text", _find_span_key(record)
    empty_keys = [key for key in _SPAN_KEYS if not record.get(key)]
    fields = get_extra_fields(record, (text_key, span_key or "entities", "relations", *empty_keys))
    annotations = Annotations(create_document(fields | {"text": record[text_key]}, origin), on_invalid)
    spans = [
        dict(zip(("start_offset", "end_offset", "label"), span, strict=True)) if isinstance(span, list) else span
        for span in (record[span_key] if span_key else [])
    ]
    if not isinstance(record[text_key], str):
        return annotations.document  # validation reports the missing text
    if spans:
        mentions = _convert_offsets(record[text_key], [(span["start_offset"], span["end_offset"]) for span in spans])
        for index, (span, mention) in enumerate(zip(spans, mentions, strict=True)):
            key = span.get("id", f"number {index}")
            if mention is None:
                annotations.report_error(
                    f"{origin}, span {key}",
                    f"the offsets {span['start_offset']}-{span['end_offset']} do not select whole words, whether they "
                    "count UTF-16 units, code points or graphemes, or CRLF as one. Correct the spans.",
                )
            elif key in annotations.entities:
                annotations.report_error(f"{origin}, span {key}", "the id is used twice. Give each span a unique id.")
            else:
                annotations.add_mention(key, mention, f"{origin}, span {key}", type=_format_label(span["label"]))
    for link in record.get("relations") or []:
        annotations.add_link(link["from_id"], link["to_id"], _format_label(link["type"]), origin)
    return annotations.build_document()


def _format_label(label: Any) -> str:
    """Older exports have the numeric id of a label instead of its name."""
    return "" if label is None else str(label)


def _find_span_key(record: dict[str, Any]) -> str | None:
    for key in _SPAN_KEYS:
        if isinstance(spans := record.get(key), list) and spans:
            first = spans[0]
            is_triple = isinstance(first, list) and len(first) == 3 and is_index(first[0]) and isinstance(first[2], str)
            if is_triple or (isinstance(first, dict) and "start_offset" in first):
                return key
    return None


def _convert_offsets(text: str, spans: list[tuple[Any, Any]]) -> list[dict[str, Any] | None]:
    """Convert the spans from the unit under which most select whole words. The export does not state its unit.

    Returns:
        A mention for each span. It is None if it depends on the unit, and no unit fits most such spans.
    """
    converter = offsets.OffsetConverter(text)
    mentions: list[dict[str, Any] | None] = [{"start": start, "end": end} for start, end in spans]
    candidates = {}  # span index -> its offsets under each unit
    for index, (start, end) in enumerate(spans):
        if is_index(start) and is_index(end):
            converted = [converter.convert_span(int(start), int(end), unit) for unit in _UNITS]
            if len(set(converted)) > 1:
                candidates[index] = converted
    if not candidates:
        return mentions
    scores = [[_score_span(text, span) for span in unit_spans] for unit_spans in zip(*candidates.values(), strict=True)]
    unit_index = max(range(len(_UNITS)), key=lambda index: sum(scores[index]))
    unit_fits = sum(map(bool, scores[unit_index])) > len(candidates) / 2
    for index, converted in candidates.items():
        span = converted[unit_index]
        mentions[index] = {"start": span[0], "end": span[1]} if span and unit_fits else None
    return mentions


def _score_span(text: str, span: tuple[int, int] | None) -> int:
    """Return 0 if `span` splits a word. Otherwise, return more for each edge that is neither space nor punctuation."""
    if span is None or not text[slice(*span)].strip() or any(_INSIDE_WORD.match(text, offset) for offset in span):
        return 0
    return 4 + sum(edge.isalnum() - edge.isspace() for edge in (text[span[0]], text[span[1] - 1]))
