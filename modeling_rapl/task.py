"""The definition of a task: episode indices, relation descriptions and the encoded support set."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from .document import InputError, normalize_name

if TYPE_CHECKING:
    from .corrections import Corrections
    from .entity_tagger import EntityTagger
    from .processing_rapl import TokenizedDocument


@dataclass(frozen=True)
class Episode:
    """The indices of support and query documents in a corpus, and the labels to predict."""

    support: tuple[int, ...]
    query: tuple[int, ...]
    relations: tuple[str, ...]


@dataclass
class EmbeddedDocument[PairChunk, Summary]:
    """The features of one document that do not depend on a task."""

    tokens: TokenizedDocument
    chunks: list[PairChunk]  # from `embed_pairs`
    summary: Summary  # from `summarize_document`; None unless the document is in a support set


@dataclass
class SupportEncoding:
    """What a model stores of a support set. The tensors derive from its text and are as confidential."""

    labels: list[str]
    tensors: dict[str, Any]
    entity_types: list[str] = field(default_factory=list)
    descriptions: dict[str, str] = field(default_factory=dict)
    corrections: Corrections | None = None
    get_tagger: Callable[[], EntityTagger] | None = None  # its first call may have to learn the entity types


class Descriptions(dict[str, str]):
    """Label -> "name: description", validated. `check_relations` returns it unchanged."""


def get_description(label: str, relations: Mapping[str, str]) -> str:
    """Return the description of `label` in `relations`, or else its words: `foundedBy` gives "founded by"."""
    return relations.get(label) or re.sub(r"(?<=[a-z])(?=[A-Z])|[_\-/.:]+", " ", label).strip().lower()


def check_relations(raw: Any, origin: str = "relations") -> dict[str, str]:
    """Validate relation descriptions.

    Args:
        raw: A mapping from each label to its description, or to `{"name": ..., "description": ...}`.
        origin: The source's name in error messages.

    Returns:
        A mapping from each label to "name: description".

    Raises:
        InputError: `raw` or one of its entries has another shape.
    """
    example = 'such as {"founded by": "the person who started this organisation"}'
    if not isinstance(raw, Mapping):
        raise InputError(f"{origin}: expected an object that maps each label to its description, {example}.")
    if isinstance(raw, Descriptions):
        return raw
    descriptions = Descriptions()
    for label, value in raw.items():
        entry = value if isinstance(value, Mapping) else {"description": value}
        parts = [part for part in (entry.get("name"), entry.get("description")) if part is not None]
        has_valid_keys = not entry or {"name", "description"} & entry.keys()
        if not (has_valid_keys and all(isinstance(text, str) for text in [label, *parts]) and label.strip()):
            raise InputError(f'{origin}: give {label!r} a description, or a "name" and a "description", {example}.')
        name = entry.get("name") or get_description(label, {})
        description = ": ".join(filter(None, [name, entry.get("description")]))
        descriptions.setdefault(normalize_name(label), normalize_name(description))
    return descriptions
