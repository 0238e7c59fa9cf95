"""Converts spaCy `Doc` objects, without importing spaCy."""

from typing import Any

from modeling_rapl.name_matching import build_name_key


def is_spacy_doc(source: Any) -> bool:
    """Return whether `source` has the interface of a spaCy `Doc`."""
    return hasattr(source, "ents") and isinstance(getattr(source, "text", None), str)


def convert(doc: Any) -> dict[str, Any]:
    """Convert a `Doc` or a `Span`.

    Args:
        doc: Its `ents` are the mentions. Those with the same `kb_id_`, or the same label and text, are one entity.

    Returns:
        A document. It has no `entities` key if the pipeline did not annotate entities.
    """
    offset = getattr(doc, "start_char", 0)  # the offsets in a Span refer to its Doc
    entities: dict[Any, dict[str, Any]] = {}
    for span in doc.ents:
        start, end = span.start_char - offset, span.end_char - offset
        concept = None if getattr(span, "kb_id_", "") in ("", "NIL") else span.kb_id_
        key = concept or (span.label_, build_name_key(span.text))
        entity = entities.setdefault(key, {"type": span.label_, "concept": concept, "mentions": []})
        entity["mentions"].append({"start": start, "end": end, "text": span.text})
    is_annotated = entities or (hasattr(doc, "has_annotation") and doc.has_annotation("ENT_IOB"))
    return {"text": doc.text} | ({"entities": list(entities.values())} if is_annotated else {})
