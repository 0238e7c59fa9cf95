"""Builds a document from an annotation tool's spans and the links between their ids."""

from collections.abc import Collection, Hashable, Mapping
from typing import Any

from modeling_rapl.document import AnnotationError, Document, OnInvalid, find_mention_error
from modeling_rapl.label_matching import get_name_key

SAME_ENTITY = "same entity"
DEFAULT_LABEL = "related"  # for a link without a label
_COREFERENCE_KEYS = {get_name_key(label) for label in (SAME_ENTITY, "equiv", "coref", "coreference")}


def get_extra_fields(record: Mapping[str, Any], format_keys: Collection[str]) -> dict[str, Any]:
    """Return the fields of `record` that are not in `format_keys`, which the converted document keeps."""
    return {key: value for key, value in record.items() if key not in format_keys}


class Annotations:
    """Collects the mentions and links of one document.

    A `location` argument identifies the annotation in error messages: a line, or an id.
    """

    def __init__(self, document: Document, on_invalid: OnInvalid) -> None:
        self.document, self.on_invalid = document, on_invalid
        self.entities: dict[Hashable, dict[str, Any]] = {}
        self._links: list[tuple[Hashable, Hashable, Any, str]] = []

    def report_error(self, location: str, message: str) -> None:
        """Pass an `AnnotationError` with the document's id to `on_invalid`."""
        id_suffix = "" if self.document.get("id") is None else f", id {self.document['id']!r}"
        self.on_invalid(AnnotationError(f"{location}{id_suffix}: {message}"))

    def add_mention(self, key: Hashable, mention: dict[str, Any], location: str, **fields: Any) -> None:
        """Add `mention` to the entity `key`, or report it if it is invalid. The first mention sets the `fields`."""
        if message := find_mention_error(mention, self.document["text"]):
            self.report_error(location, f"the mention {message}")
            return
        entity = self.entities.setdefault(
            key, {name: value for name, value in fields.items() if value not in (None, "")}
        )
        text = self.document["text"][int(mention["start"]) : int(mention["end"])]
        entity.setdefault("mentions", []).append(mention | {"text": text})

    def add_link(self, head: Hashable, tail: Hashable, label: str, location: str) -> None:
        """Add a relation between two entity keys. A coreference label merges the entities instead."""
        self._links.append((head, tail, label, location))

    def build_document(self, *, keep_empty: bool = False) -> Document:
        """Resolve the links, and report those that refer to a missing entity.

        Args:
            keep_empty: Whether a document without mentions gets empty `entities` and `relations`. By default it gets
                neither key, because annotation tools export the documents that nobody has annotated in the same way.

        Returns:
            The document with its entities and relations.
        """
        groups = {key: [key] for key in self.entities}
        relations = []
        for head, tail, label, location in self._links:
            if missing_keys := [key for key in (head, tail) if key not in self.entities]:
                self.report_error(
                    location,
                    f"the {label!r} relation refers to {missing_keys[0]}, a missing entity. Add or correct it.",
                )
            elif not isinstance(label, str) or not label.strip():
                self.report_error(location, f"the relation from {head} to {tail} has the label {label!r}. Name it.")
            elif get_name_key(label) not in _COREFERENCE_KEYS:
                relations.append((head, tail, label))
            elif groups[head] is not groups[tail]:
                smaller, larger = sorted((groups[head], groups[tail]), key=len)
                larger += smaller
                groups.update(dict.fromkeys(smaller, larger))
        if not self.entities and not keep_empty:
            return self.document
        entity_indices: dict[Hashable, int] = {}
        entities: list[dict[str, Any]] = []
        for key, entity in self.entities.items():
            if key not in entity_indices:
                entity_indices.update(dict.fromkeys(groups[key], len(entities)))
                mentions = {(m["start"], m["end"]): m for k in groups[key] for m in self.entities[k]["mentions"]}
                entities.append(entity | {"mentions": [mentions[span] for span in sorted(mentions)]})
        triples = dict.fromkeys((entity_indices[head], entity_indices[tail], label) for head, tail, label in relations)
        return self.document.replace_fields(
            entities=entities, relations=[{"head": head, "tail": tail, "label": label} for head, tail, label in triples]
        )
