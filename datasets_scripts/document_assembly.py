"""Builds a document from triples of spans or of names, for corpora that have no list of entities."""

import re
from collections.abc import Hashable, Iterable, Mapping, Sequence

from modeling_rapl.io.words import Words

from .builder import Row

type Span = tuple[int, int]

_TOKEN = re.compile(r"\w+|[^\w\s]")
# Wikipedia's disambiguation suffix, and the day that Wikidata gives to a date of which only the year is known.
_OPTIONAL_NAME_PART = re.compile(r"\s*\([^()]*\)$|^01 January (?=\d+$)")


def assemble_document[Key: Hashable](
    document_id: str, text: str, entities: Mapping[Key, Row], triples: Iterable[tuple[Key, str, Key]]
) -> Row:
    """Build a document, without duplicate triples and without triples from an entity to itself.

    Args:
        document_id: The document's id.
        text: Its text.
        entities: Each entity by an arbitrary key.
        triples: The head's key, the label and the tail's key of each relation.

    Returns:
        The document.
    """
    indices = {key: index for index, key in enumerate(entities)}
    relations = [
        {"head": indices[head], "tail": indices[tail], "label": label}
        for head, label, tail in dict.fromkeys(triples)
        if head != tail
    ]
    return {"id": document_id, "text": text, "entities": list(entities.values()), "relations": relations}


def assemble_from_spans(document_id: str, tokens: Sequence[str], triples: Sequence[tuple[Span, str, Span]]) -> Row:
    """Build a document with one entity for each distinct span.

    Args:
        document_id: The document's id.
        tokens: Its words.
        triples: The head, label and tail of each relation. Spans are word indices with an exclusive end.

    Returns:
        The document.
    """
    words = Words(tokens)
    spans = sorted({span for head, _, tail in triples for span in (head, tail)})
    entities = {span: {"mentions": [words.mention(*span)]} for span in spans}
    return assemble_document(document_id, words.text, entities, triples)


def assemble_from_names(document_id: str, text: str, triples: Sequence[Sequence[str]]) -> Row:
    """Build a document from the triples whose two names occur in `text`, ignoring case and spacing.

    An occurrence inside a longer name's occurrence does not count.

    Args:
        document_id: The document's id.
        text: Its text.
        triples: The head's name, the label and the tail's name of each relation.

    Returns:
        The document.
    """
    tokens = list(_TOKEN.finditer(text))
    occurrences = {
        name: _find_name(name, tokens) or _find_name(_OPTIONAL_NAME_PART.sub("", name), tokens)
        for head, _, tail in triples
        for name in (head, tail)
    }
    all_spans = {span for spans in occurrences.values() for span in spans}
    nested_spans = {
        inner for inner in all_spans for outer in all_spans - {inner} if outer[0] <= inner[0] and inner[1] <= outer[1]
    }
    # The spans are the entity's key, so that two spellings of a name give one entity.
    keys = {name: tuple(span for span in spans if span not in nested_spans) for name, spans in occurrences.items()}
    entities = {
        key: {"mentions": [{"start": start, "end": end} for start, end in key]} for key in sorted(keys.values()) if key
    }
    located_triples = [(keys[head], label, keys[tail]) for head, label, tail in triples if keys[head] and keys[tail]]
    return assemble_document(document_id, text, entities, located_triples)


def _find_name(name: str, tokens: Sequence[re.Match[str]]) -> list[Span]:
    name_words = _TOKEN.findall(name.casefold())
    text_words = [token[0].casefold() for token in tokens]
    return [
        (tokens[index].start(), tokens[index + len(name_words) - 1].end())
        for index in range(len(tokens))
        if name_words and text_words[index : index + len(name_words)] == name_words
    ]
