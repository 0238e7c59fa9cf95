"""Annotation by names: resolves the strings in `head` and `tail` to entities with offsets."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from .name_matching import NameLocator, Span, build_name_key

ROLES = ("head", "tail")


def iter_names(relations: Iterable[Any]) -> Iterable[tuple[str, str | None]]:
    """Yield each `head` and `tail` of `relations` that is a string, with its `head_type` or `tail_type`."""
    for relation in relations:
        for role in ROLES:
            if isinstance(relation, Mapping) and isinstance(relation.get(role), str):
                yield relation[role], get_role_type(relation, role)


def get_role_type(relation: Mapping[str, Any], role: str) -> str | None:
    """Return the entity type that `relation` states for `role` ("head" or "tail"), or None."""
    entity_type = relation.get(f"{role}_type")
    return entity_type if isinstance(entity_type, str) and entity_type.strip() else None


class NameResolver:
    """Maps the names of one document to entities.

    Args:
        text: The document's text.
        entities: The validated entities that the document already has. A name that equals one of their mentions
            refers to that entity.
        names: The `(name, entity type)` pairs from `iter_names`.

    Attributes:
        new_entities: An entity for each other name that occurs in the text, in text order. Their indices follow
            those of `entities`.
    """

    def __init__(self, text: str, entities: list[dict[str, Any]], names: list[tuple[str, str | None]]) -> None:
        self._text, self._entities, self._locator = text, entities, NameLocator(text)
        self._indices_by_key: dict[str, set[int]] = defaultdict(set)
        for index in range(len(entities)):
            for spelling in self._get_spellings(index):
                self._indices_by_key[build_name_key(spelling)].add(index)
        self._spellings = {name: self._choose_spelling(name) for name, _ in names}
        groups = self._locate_new_names()
        self._new_indices = {name: len(entities) + index for index, (group, _) in enumerate(groups) for name in group}
        type_counts: dict[int, Counter[str]] = defaultdict(Counter)
        for name, entity_type in names:
            if entity_type and name in self._new_indices:
                type_counts[self._new_indices[name]][entity_type] += 1
        self.new_entities: list[dict[str, Any]] = [
            ({"type": type_counts[index].most_common(1)[0][0]} if index in type_counts else {})
            | {"mentions": [{"start": start, "end": end, "text": text[start:end]} for start, end in spans]}
            for index, (_, spans) in enumerate(groups, start=len(entities))
        ]

    def find_entity_index(self, name: str, entity_type: str | None) -> int | None:
        """Return the index of the entity that `name` refers to, or None if the text does not contain the name."""

        def rank(index: int) -> tuple[bool, bool, bool, int]:
            spellings = self._get_spellings(index)
            has_type = (self._entities[index].get("type") or "").casefold() == (entity_type or "").casefold()
            return has_type and bool(entity_type), name == max(spellings, key=len), name in spellings, -index

        if name in self._new_indices:
            return self._new_indices[name]
        return max(self._indices_by_key.get(build_name_key(self._spellings[name]), ()), key=rank, default=None)

    def describe_missing_name(self, name: str) -> str:
        """Return the end of the error message for a `name` that `find_entity_index` does not find."""
        if self._is_quoted_index(name):
            return 'is a string. Write an index into "entities" without quotes.'
        closest_match = self._locator.find_closest_match(name)
        suggestion = f" The closest match is {closest_match!r}." if closest_match else ""
        return f"is not in the text.{suggestion} Spell the name as the text does."

    def _get_spellings(self, index: int) -> list[str]:
        return [self._text[mention["start"] : mention["end"]] for mention in self._entities[index]["mentions"]]

    def _is_quoted_index(self, name: str) -> bool:
        return type(name) is str and name.isdecimal() and len(name) < 5 and int(name) < len(self._entities)

    def _choose_spelling(self, name: str) -> str:
        """A number or a date from a table has `alternatives`: other spellings of its value."""
        if alternatives := getattr(name, "alternatives", ()):
            return next((spelling for spelling in (name, *alternatives) if self._locator.find_spans(spelling)), name)
        return name

    def _locate_new_names(self) -> list[tuple[list[str], list[Span]]]:
        """Return the names and the mentions of each new entity."""
        groups_by_key: dict[str, list[tuple[list[str], set[Span]]]] = defaultdict(list)
        for name, spelling in self._spellings.items():
            key = build_name_key(spelling)
            if key in self._indices_by_key or self._is_quoted_index(name):
                continue
            spans = set(self._locator.find_spans(spelling))
            if group := next((group for group in groups_by_key[key] if group[1] & spans), None):
                group[0].append(name)
                group[1].update(spans)
            elif spans:
                groups_by_key[key].append(([name], spans))
        groups = [group for key_groups in groups_by_key.values() for group in key_groups]
        all_spans = {(mention["start"], mention["end"]) for entity in self._entities for mention in entity["mentions"]}
        nested_spans = _find_nested_spans(all_spans.union(*(spans for _, spans in groups)))
        # A name that occurs only inside a longer one keeps those mentions: "Oslo" in "University of Oslo".
        return sorted(((names, sorted(spans - nested_spans or spans)) for names, spans in groups), key=lambda g: g[1])


def _find_nested_spans(spans: set[Span]) -> set[Span]:
    nested_spans, max_end = set(), -1
    for start, end in sorted(spans, key=lambda span: (span[0], -span[1])):
        if end <= max_end:
            nested_spans.add((start, end))
        max_end = max(max_end, end)
    return nested_spans
