"""Converts documents to sentences. A sentence is a document with one pair: entity 0 is the head, and 1 the tail."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import product
from typing import Any

from .document import Document, InputError
from .sentences import find_sentence_index, split_sentences

Pair = tuple[int, int]


def check_annotated(document: Document) -> None:
    """Raise `InputError` if `document` has no "relations" key, since its pairs are then not known to be negative."""
    if "relations" not in document:
        raise InputError(f'{document.location} has no "relations". Annotate it, set [] for none, or remove it.')


def get_annotated_pairs(document: Mapping[str, Any]) -> list[Pair]:
    """Return the distinct (head, tail) pairs of two different entities in the relations of `document`."""
    return list(dict.fromkeys((r["head"], r["tail"]) for r in document.get("relations", []) if r["head"] != r["tail"]))


def find_adjacent_pairs(document: Document, max_mentions_between: int | None = None) -> list[Pair]:
    """Find the pairs of entities that are mentioned in the same sentence.

    Args:
        document: A validated document.
        max_mentions_between: The maximum number of other mentions between the two. None sets no limit.

    Returns:
        Each unordered pair once, with its entities in text order.
    """
    spans = split_sentences(document)
    starts = sorted((m["start"], index) for index, e in enumerate(document.get("entities", [])) for m in e["mentions"])
    max_distance = len(starts) if max_mentions_between is None else max_mentions_between + 1
    pairs: dict[frozenset[int], Pair] = {}
    for head_index, (head_start, head) in enumerate(starts):
        for tail_index in range(head_index + 1, min(len(starts), head_index + 1 + max_distance)):
            tail_start, tail = starts[tail_index]
            if find_sentence_index(spans, tail_start) != find_sentence_index(spans, head_start):
                break
            if head != tail:
                pairs.setdefault(frozenset((head, tail)), (head, tail))
    return list(pairs.values())


def add_negative_pairs(document: Document, none_label: str) -> Document:
    """Label each pair that shares a sentence and has no relation as a negative example.

    Args:
        document: An annotated document.
        none_label: The label of the negatives. Their direction alternates, so that it carries no signal.

    Returns:
        A copy with the additional relations.

    Raises:
        InputError: The document has no "relations" key.
    """
    check_annotated(document)
    annotated_pairs, negatives = set(get_annotated_pairs(document)), []
    for index, pair in enumerate(find_adjacent_pairs(document)):
        if pair not in annotated_pairs and pair[::-1] not in annotated_pairs:
            head, tail = pair[::-1] if index % 2 else pair
            negatives.append({"head": head, "tail": tail, "label": none_label})
    return document.replace_fields(relations=[*document["relations"], *negatives])


def build_pair_sentences(document: Document, pairs: Iterable[Pair]) -> Iterator[Document]:
    """Extract the text around each pair's closest mentions.

    Args:
        document: A validated document. If it has only two mentions, its whole text is kept.
        pairs: (head, tail) entity indices.

    Yields:
        For each pair, a document of the one or two sentences that contain those mentions, without relations.
    """
    text, entities = document["text"], document.get("entities", [])
    has_one_pair = sum(len(entity["mentions"]) for entity in entities) == 2
    spans = [(0, len(text))] if has_one_pair else split_sentences(document)

    def measure_distance(mentions: tuple[Any, Any]) -> tuple[int, int]:
        head, tail = (mention["start"] for mention in mentions)
        return abs(find_sentence_index(spans, head) - find_sentence_index(spans, tail)), abs(head - tail)

    for pair in pairs:
        mentions = min(product(entities[pair[0]]["mentions"], entities[pair[1]]["mentions"]), key=measure_distance)
        sentence_indices = [find_sentence_index(spans, mention["start"]) for mention in mentions]
        excerpt, shifts = "", {}
        for sentence_index in sorted(set(sentence_indices)):
            # A mention may end in the whitespace after its sentence.
            end_offsets = [m["end"] for m, i in zip(mentions, sentence_indices, strict=True) if i == sentence_index]
            start, end = spans[sentence_index]
            excerpt += " " * bool(excerpt)
            shifts[sentence_index] = len(excerpt) - start
            excerpt += text[start : max(end, *end_offsets)]
        pair_entities = [
            entities[entity_index] | {"mentions": [shift_mention(m, text, shifts[i])]}
            for entity_index, m, i in zip(pair, mentions, sentence_indices, strict=True)
        ]
        sentence = document.replace_fields(text=excerpt, entities=pair_entities, relations=[])
        sentence.pop("sentence_spans", None)
        yield sentence


def shift_mention(mention: Mapping[str, Any], text: str, shift: int) -> dict[str, Any]:
    """Move a `mention` in `text` by `shift` characters. With its "text", a span inside a word passes validation."""
    start, end = mention["start"], mention["end"]
    return {"start": start + shift, "end": end + shift, "text": text[start:end]}


def build_all_pair_sentences(documents: Iterable[Document], pairs: Iterable[list[Pair]]) -> list[Document]:
    """Concatenate the results of `build_pair_sentences` for each of `documents` and its list in `pairs`."""
    return [
        sentence
        for document, document_pairs in zip(documents, pairs, strict=True)
        for sentence in build_pair_sentences(document, document_pairs)
    ]


def build_labelled_sentences(documents: Iterable[Document]) -> Iterator[Document]:
    """Yield one sentence for each relation in `documents`, annotated with only that relation."""
    for document in documents:
        relations = [relation for relation in document.get("relations", []) if relation["head"] != relation["tail"]]
        sentences = build_pair_sentences(document, [(relation["head"], relation["tail"]) for relation in relations])
        for sentence, relation in zip(sentences, relations, strict=True):
            yield sentence.replace_fields(relations=[{"head": 0, "tail": 1, "label": relation["label"]}])


def get_label(sentence: Mapping[str, Any]) -> str:
    """Return the label of a labelled `sentence`."""
    return sentence["relations"][0]["label"]


def get_mention_span(sentence: Mapping[str, Any], role: int) -> tuple[int, int]:
    """Return the character span of the head (`role` 0) or the tail (`role` 1) of `sentence`."""
    (mention,) = sentence["entities"][role]["mentions"]
    return mention["start"], mention["end"]
