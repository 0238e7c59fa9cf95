"""The five inputs of Peng et al. (2020), which mask a document's entity names, its context or both."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, Literal

from modeling_rapl.document import Document, InputError

InputMode = Literal["C+M", "C+T", "OnlyC", "OnlyM", "OnlyT"]
MODES = {
    "C+M": "context and names",
    "C+T": "context and types",
    "OnlyC": "context alone",
    "OnlyM": "names alone",
    "OnlyT": "types alone",
}
BLANK = "_"


def apply_input_mode(document: Document, mode: str) -> Document:
    """Rewrite a document's text for an input mode.

    Args:
        document: A validated document.
        mode: A key of `MODES`. Where a mode writes types, an entity without one gets `BLANK`.

    Returns:
        A document with the same entities and relations, and with updated mention offsets.

    Raises:
        InputError: `mode` is unknown.
    """
    if mode not in MODES:
        raise InputError(f"`mode` must be one of {', '.join(MODES)}, got {mode!r}.")
    entities = document.get("entities", [])
    if mode == "C+M":
        return document
    if mode == "OnlyC":
        untyped = [{key: value for key, value in entity.items() if key != "type"} for entity in entities]
        return mask_entities(document.replace_fields(entities=untyped), range(len(entities)))
    if mode == "OnlyM":
        return _replace_mentions(document, lambda index, name: name, keep_context=False)
    return _replace_mentions(
        document, lambda index, name: entities[index].get("type") or BLANK, keep_context=mode == "C+T"
    )


def mask_entities(document: Document, entity_indices: Collection[int]) -> Document:
    """Return a copy of `document` in which each mention of the entities at `entity_indices` is `BLANK`."""
    return rename_entities(document, dict.fromkeys(entity_indices, BLANK))


def rename_entities(document: Document, names: Mapping[int, str]) -> Document:
    """Return a copy of `document` in which each mention of an entity index in `names` is the mapped name."""
    return _replace_mentions(document, names.get, keep_context=True)


def _replace_mentions(document: Document, get_name: Callable[[int, str], str], keep_context: bool) -> Document:
    """Replace each mention by `get_name(entity_index, name)`. Overlapping mentions are written consecutively."""
    text, entities = document["text"], document.get("entities", [])
    spans = sorted({(m["start"], m["end"], index) for index, entity in enumerate(entities) for m in entity["mentions"]})
    mentions: list[list[Mapping[str, Any]]] = [[] for _ in entities]
    pieces: list[str] = []
    length = cursor = 0
    for start, end, index in spans:
        gap = text[cursor:start] if keep_context and start >= cursor else " " * bool(pieces)
        name = get_name(index, text[start:end])
        pieces += [gap, name]
        length += len(gap) + len(name)
        mentions[index].append({"start": length - len(name), "end": length, "text": name})
        cursor = max(cursor, end)
    rewritten = document.replace_fields(
        text="".join(pieces) + text[cursor:] * keep_context,
        entities=[entity | {"mentions": offsets} for entity, offsets in zip(entities, mentions, strict=True)],
    )
    rewritten.pop("sentence_spans", None)
    return rewritten
