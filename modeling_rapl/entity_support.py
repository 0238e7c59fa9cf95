"""Completes the entities of a support that was annotated by names, or without types."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from .document import Document, get_entity_name
from .entity_detector import MentionDetector
from .entity_features import WordFeatures
from .entity_grouping import get_majority
from .entity_tagger import find_names, get_word_name_types
from .entity_words import find_overlapping_ranges

_DEFAULT_TYPE = "entity"


def is_partial(document: Document) -> bool:
    """Return whether a support document may contain entities that it does not list."""
    return "entities" not in document or document.get("entities_complete") is False


def infer_types(
    detector: MentionDetector, documents: Sequence[Document], features: Sequence[WordFeatures]
) -> list[Document]:
    """Give every entity a type.

    An entity without one gets the type of its role, such as the tail of `price`. That is the role's most frequent
    given type; or else its name type (PER, ORG, ...), if most of its entities are names; or else "tail of price".
    Roles that share an entity have one type.

    Returns:
        Copies of `documents`.
    """
    name_types = [_find_name_types(detector, *pair) for pair in zip(documents, features, strict=True)]
    members: dict[str, list[tuple[int, int]]] = defaultdict(list)  # role -> (document index, entity index)
    for index, document in enumerate(documents):
        for relation in document.get("relations", []):
            for side in ("head", "tail"):
                members[f"{side} of {relation['label']}"].append((index, relation[side]))
    types_by_name: dict[str, str] = {}
    inferred: dict[tuple[int, int], str] = {}
    for role, entities in sorted(members.items(), key=lambda item: (-len(item[1]), item[0])):
        given = [name for index, entity in entities if (name := documents[index]["entities"][entity].get("type"))]
        names = [get_entity_name(documents[index], entity).casefold() for index, entity in entities]
        shared = [types_by_name[name] for name in names if name in types_by_name]
        name_type = get_majority(name_types[index][entity] for index, entity in entities)
        role_type = get_majority(given or [name_type if name_type != "MISC" else None]) or get_majority(
            shared or [role]
        )
        for name, (index, entity) in zip(names, entities, strict=True):
            # A role such as "acquired by" can be filled by people and by organizations.
            is_other_name = role_type == name_type and name_types[index][entity] in ("PER", "ORG", "LOC")
            inferred.setdefault((index, entity), (is_other_name and name_types[index][entity]) or role_type)
            types_by_name.setdefault(name, role_type)
    return [
        document.replace_fields(
            entities=[
                entity
                | {"type": entity.get("type") or inferred.get((index, i)) or name_types[index][i] or _DEFAULT_TYPE}
                for i, entity in enumerate(document.get("entities", []))
            ]
        )
        for index, document in enumerate(documents)
    ]


def add_entities(document: Document, recognized: Sequence[dict[str, Any]]) -> Document:
    """Add `recognized` entities to a partial document. One that overlaps a listed entity adds its other mentions."""
    entities = [entity | {"mentions": list(entity["mentions"])} for entity in document.get("entities", [])]
    listed = [(mention["start"], mention["end"], entity) for entity in entities for mention in entity["mentions"]]
    for entity in recognized:
        overlaps = [
            [e for start, end, e in listed if start < m["end"] and m["start"] < end] for m in entity["mentions"]
        ]
        new_mentions = [mention for mention, matches in zip(entity["mentions"], overlaps, strict=True) if not matches]
        if matches := next(filter(None, overlaps), None):
            matches[0]["mentions"] += new_mentions
        else:
            entities.append(entity)
    return document.replace_fields(entities=entities, entities_complete=True)


def _find_name_types(detector: MentionDetector, document: Document, features: WordFeatures) -> list[str | None]:
    word_types = get_word_name_types(find_names(detector, features), len(features.words))
    name_types = []
    for entity in document.get("entities", []):
        ranges = find_overlapping_ranges(features.words, ((m["start"], m["end"]) for m in entity["mentions"])).tolist()
        name_types.append(get_majority([name for start, end in ranges for name in word_types[start:end]] or [None]))
    return name_types
