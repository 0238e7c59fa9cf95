"""The document type that input, support and output share, and its validation."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from numbers import Real
from typing import Any, NoReturn

from .entity_names import ROLES, NameResolver, get_role_type, iter_names
from .name_matching import splits_word

MAX_CHARACTERS = 500_000
MAX_ENTITIES = 2_000
MAX_MENTIONS = 25_000
MAX_CANDIDATES = 50_000_000  # pairs times labels, in one document
MAX_LABELS = 10_000
_OPTIONAL_KEYS = ("id", "entities", "entities_complete", "relations", "sentence_spans", "page_spans")
RESERVED_KEYS = frozenset({"text", *_OPTIONAL_KEYS})
_PRONOUNS = ("he", "him", "his", "she", "her", "it", "its", "they", "them", "their", "we", "us", "our")
_ANAPHORS = frozenset({"I", *_PRONOUNS, *map(str.capitalize, _PRONOUNS)})  # not "US" or "IT"
_DEFINITE_NOUN = re.compile(r"(?:[Tt]he|[Tt]his)\s+(?:[a-z]+|Company)")


class InputError(ValueError):
    """Invalid user input. The message gives its location and the fix."""


class AnnotationError(InputError):
    """One mention, entity or relation is invalid. The rest of its document can be used without it."""


class DocumentError(InputError):
    """One document is unreadable or over a limit. The other documents of its source can be used without it."""


OnInvalid = Callable[[InputError], None]  # receives an AnnotationError or a DocumentError; returning skips that item


def raise_error(error: InputError) -> NoReturn:
    """Raise `error`. This is the default `on_invalid` callback."""
    raise error


class Document(dict[str, Any]):
    """A document in its JSON shape (docs/formats.md), with the location that it was read from as `origin`."""

    origin = "input"

    @property
    def location(self) -> str:
        """The origin and the id, for error messages."""
        return self.origin if self.get("id") is None else f"{self.origin}, id {self['id']!r}"

    def replace_fields(self, **fields: Any) -> Document:
        """Return a shallow copy with `fields` added or replaced."""
        return create_document({**self, **fields}, self.origin)


def create_document(fields: Mapping[str, Any], origin: str) -> Document:
    """Return `fields` as an unvalidated document whose error location is `origin`."""
    document = Document(fields)
    document.origin = origin
    return document


def is_anaphor(name: str) -> bool:
    """Return whether the mention text `name` is an English pronoun, or a phrase such as "the company"."""
    return name in _ANAPHORS or _DEFINITE_NOUN.fullmatch(name) is not None


def get_entity_name(document: Mapping[str, Any], index: int) -> str:
    """Return the longest mention of entity `index` that is not an anaphor, which is usually its full name."""
    mentions = document["entities"][index]["mentions"]
    names = (document["text"][mention["start"] : mention["end"]] for mention in mentions)
    return max(names, key=lambda name: (not is_anaphor(name), len(name)))


def get_labels(document: Mapping[str, Any]) -> set[str]:
    """Return the labels that `document` has an example of: a relation between two different entities."""
    return {r["label"] for r in document.get("relations", []) if r["head"] != r["tail"]}


def get_evidence_span(relation: Mapping[str, Any]) -> tuple[int, int] | None:
    """Return the offsets of `relation["evidence"]`, or None if the key is absent or stores other data."""
    span = relation.get("evidence")
    is_span = isinstance(span, Mapping) and is_index(span.get("start")) and is_index(span.get("end"))
    return (int(relation["evidence"]["start"]), int(relation["evidence"]["end"])) if is_span else None


def remove_types(document: Document) -> Document:
    """Return a copy of `document` in which every entity type is None."""
    return document.replace_fields(entities=[entity | {"type": None} for entity in document.get("entities", [])])


def check_documents(items: Iterable[Any], kind: str = "document") -> Iterator[Document]:
    """Validate documents lazily.

    Args:
        items: Dictionaries or plain strings.
        kind: What error messages call an item that has no `origin` attribute.

    Yields:
        The result of `check_document` for each item.

    Raises:
        InputError: An item is invalid.
    """
    for number, item in enumerate(items, start=1):
        yield check_document(
            {"text": item} if isinstance(item, str) else item, getattr(item, "origin", f"{kind} {number}")
        )


def check_document(raw: Any, origin: str = "input", on_invalid: OnInvalid = raise_error) -> Document:
    """Validate one document, and resolve the names in its relations to entities.

    Args:
        raw: A dictionary in the shape of docs/formats.md. `head` and `tail` are entity indices or names.
        origin: The location of the document, for error messages.
        on_invalid: Called with an `AnnotationError` for each invalid annotation, which is omitted if the call returns.

    Returns:
        A normalized copy in which `head` and `tail` are indices. If all of its entities come from names, it has
        `"entities_complete": False`.

    Raises:
        DocumentError: `raw` has no text, exceeds a limit, or has token indices as offsets.
    """
    if not isinstance(raw, Mapping):
        raise DocumentError(f'{origin}: expected a document such as {{"text": "..."}}, got {truncate_repr(raw)}.')
    document = create_document(_remove_nulls(raw, *_OPTIONAL_KEYS), origin)
    _check_shape(document)

    def report(problem: str) -> None:
        on_invalid(AnnotationError(f"{document.location}: {problem}"))

    index_map: list[int | None] = []  # the index of each input entity after the invalid ones are removed
    entities: list[dict[str, Any]] = []
    for index, raw_entity in enumerate(document.get("entities", [])):
        entity = _check_entity(raw_entity, f"entity {index}", document["text"], report)
        index_map.append(None if entity is None else len(entities))
        if entity is not None:
            entities.append(entity)
    _check_offset_unit(document, entities)
    if "entities" in document:
        document["entities"] = entities
    resolver = _add_named_entities(document)
    mention_count = sum(len(entity["mentions"]) for entity in document.get("entities", []))
    _check_limit(document, mention_count, MAX_MENTIONS, "mentions")
    if "relations" in document:
        document["relations"] = list(_check_relations(document, index_map, resolver, on_invalid))
    return document


def _check_shape(document: Document) -> None:
    text = document.get("text")
    if not isinstance(text, str):
        detail = (
            f"it is {truncate_repr(text)}" if "text" in document else f"the keys are {truncate_repr(list(document))}"
        )
        hint = " (null, or an empty cell)" if text is None and "text" in document else ""
        raise DocumentError(f'{document.location}: a document needs a "text" string, but {detail}{hint}.')
    _check_limit(document, len(text), MAX_CHARACTERS, "characters")
    try:
        text.encode()
    except UnicodeEncodeError as error:
        raise DocumentError(
            f"{document.location}: character {error.start} is an unpaired surrogate (a truncated emoji). Replace it."
        ) from None
    for key in ("entities", "relations"):
        if not isinstance(document.get(key, []), list | tuple):
            raise DocumentError(f'{document.location}: "{key}" must be a list, not {truncate_repr(document[key])}.')
    page_spans = document.get("page_spans", [])
    if not isinstance(page_spans, list | tuple) or not all(map(_is_offset_pair, page_spans)):
        raise DocumentError(
            f'{document.location}: "page_spans" must be a list of [start, end] pairs, not {truncate_repr(page_spans)}.'
        )
    if not isinstance(flag := document.get("entities_complete", True), bool):
        raise DocumentError(
            f'{document.location}: "entities_complete" must be true or false, not {truncate_repr(flag)}.'
        )
    _check_limit(document, len(document.get("entities", [])), MAX_ENTITIES, "entities")


def _is_offset_pair(span: Any) -> bool:
    return isinstance(span, list | tuple) and len(span) == 2 and all(map(is_index, span))


def _check_limit(document: Document, count: int, limit: int, unit: str) -> None:
    if count > limit:
        raise DocumentError(
            f"{document.location}: {count:,} {unit} is over the limit of {limit:,}. Split the document."
        )


def _check_offset_unit(document: Document, entities: list[dict[str, Any]]) -> None:
    """Reject token indices given as offsets. A mention that has a `text` is already verified."""
    text = document["text"]
    mentions = [mention for entity in entities for mention in entity["mentions"]]
    fragments = [
        text[mention["start"] : mention["end"]]
        for mention in mentions
        if "text" not in mention and splits_word(text, mention["start"], mention["end"])
    ]
    if len(fragments) > max(1, len(mentions) / 2):
        raise DocumentError(
            f"{document.location}: {len(fragments)} of {len(mentions)} mentions start or end inside a word, such as "
            f'{truncate_repr(fragments[0])}. "start" and "end" must count characters, not tokens. '
            'If the spans are correct, give each mention its "text".'
        )


def _add_named_entities(document: Document) -> NameResolver | None:
    names = list(iter_names(document.get("relations", [])))
    if not names:
        return None
    _check_limit(document, len({name for name, _ in names}), MAX_ENTITIES, "names")
    entities = document.get("entities", [])
    typed_names = [(name, entity_type and normalize_name(entity_type)) for name, entity_type in names]
    resolver = NameResolver(document["text"], entities, typed_names)
    if resolver.new_entities:
        document["entities"] = entities + resolver.new_entities
        _check_limit(document, len(document["entities"]), MAX_ENTITIES, "entities")
        if not entities:
            document.setdefault("entities_complete", False)
    return resolver


def _check_entity(raw: Any, name: str, text: str, report: Callable[[str], None]) -> dict[str, Any] | None:
    if not isinstance(raw, Mapping) or not isinstance(raw.get("mentions"), list | tuple) or not raw["mentions"]:
        report(f'{name} has no mentions: {truncate_repr(raw)}. Write it as {{"mentions": [{{"start": 0, "end": 4}}]}}.')
        return None
    entity = _remove_nulls(raw, "type", "concept")
    if not isinstance(entity.get("type", ""), str):
        report(f'{name} has the type {truncate_repr(entity["type"])}. Write it as a string, such as "PER".')
        return None
    if "type" in entity:
        entity["type"] = normalize_name(entity["type"])
    entity["mentions"] = []
    for index, mention in enumerate(raw["mentions"]):
        if problem := find_mention_error(mention, text):
            report(f"{name}, mention {index} {problem}")
        else:
            offsets = {"start": int(mention["start"]), "end": int(mention["end"])}
            entity["mentions"].append(_remove_nulls(mention, "text") | offsets)
    return entity if entity["mentions"] else None


def find_mention_error(mention: Any, text: str) -> str | None:
    """Return why `mention` is not a valid span of `text`, as the end of an error message, or None."""
    if not isinstance(mention, Mapping) or not (is_index(mention.get("start")) and is_index(mention.get("end"))):
        return f'is {truncate_repr(mention)}. Give it whole-number "start" and "end" offsets.'
    start, end = int(mention["start"]), int(mention["end"])
    if start >= end:
        return f"has the {'empty' if start == end else 'reversed'} span {start}-{end}. Make start less than end."
    if start < 0 or end > len(text):
        return (
            f"has the span {start}-{end}, out of range for a text of {len(text)} characters. "
            "Count offsets in Unicode code points from 0."
        )
    if mention.get("text") not in (None, text[start:end]):
        return (
            f"says {truncate_repr(mention['text'])}, but the text at {start}-{end} is "
            f"{truncate_repr(text[start:end])}. Correct the offsets: they count Unicode code points, "
            "and the end is exclusive."
        )
    return None


def _check_relations(
    document: Document, index_map: list[int | None], resolver: NameResolver | None, on_invalid: OnInvalid
) -> Iterator[dict[str, Any]]:
    named_triples = set()
    for index, raw in enumerate(document["relations"]):
        try:
            relation = _check_relation(raw, index_map, resolver)
        except AnnotationError as error:
            if isinstance(raw, Document):  # a table row
                location = f"{create_document({'id': document.get('id')}, raw.origin).location}: the row"
            else:
                location = f"{document.location}: relation {index}"
            problem = f"{location} {error}"
        else:
            triple = (relation["head"], relation["label"], relation["tail"])
            if triple not in named_triples:
                yield relation
            if resolver:  # two spellings of a name can state one triple twice
                named_triples.add(triple)
            continue
        on_invalid(AnnotationError(problem))


def _check_relation(raw: Any, index_map: list[int | None], resolver: NameResolver | None) -> dict[str, Any]:
    if isinstance(raw, Document) and (columns := [key for key in ("head", "label", "tail") if raw.get(key) == ""]):
        raise AnnotationError(f"has no {columns[0]}. Fill in head, label and tail, or leave all three empty.")
    if not isinstance(raw, Mapping) or not isinstance(raw.get("label"), str) or not raw["label"].strip():
        raise AnnotationError(f'is {truncate_repr(raw)}. Write it as {{"head": 0, "tail": 1, "label": "founded by"}}.')
    relation = {**raw, "label": normalize_name(raw["label"])}
    for role in ROLES:
        value = raw.get(role)
        if resolver and isinstance(value, str):
            relation[role] = resolver.find_entity_index(value, get_role_type(raw, role))
            relation.pop(f"{role}_type", None)
            if relation[role] is None:
                raise AnnotationError(
                    f"has the {role} {truncate_repr(value)}, which {resolver.describe_missing_name(value)}"
                )
        elif not is_index(value) or not 0 <= raw[role] < len(index_map):
            raise AnnotationError(
                f"has the {role} {truncate_repr(value)}, a missing entity: the document has {len(index_map)}. "
                'Use an index into "entities", counted from 0, or a name as a string.'
            )
        else:
            relation[role] = index_map[int(raw[role])]
            if relation[role] is None:
                raise AnnotationError(f"has the broken entity {value} as its {role}. Correct that entity.")
    return relation


def is_index(value: Any) -> bool:
    """Return whether `value` is a whole number. DataFrames write 4 as 4.0."""
    return type(value) is int or (isinstance(value, Real) and not isinstance(value, bool) and value % 1 == 0)


def normalize_name(name: str) -> str:
    """Return a label or a type in NFC with single spaces, so that spellings that look the same are equal."""
    return unicodedata.normalize("NFC", " ".join(name.split()))


def _remove_nulls(fields: Mapping[str, Any], *optional: str) -> dict[str, Any]:
    """Arrow tables fill in None for the optional keys that a row lacks."""
    return {key: value for key, value in fields.items() if value is not None or key not in optional}


def truncate_repr(value: Any) -> str:
    """Return `repr(value)`, truncated to 80 characters for an error message."""
    text = repr(value)
    return text if len(text) <= 80 else text[:77] + "..."
