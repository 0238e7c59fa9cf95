"""Augmentations of training documents."""

import random
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from modeling_rapl.document import Document, get_entity_name
from modeling_rapl.processing_rapl import TokenizedDocument
from modeling_rapl.sentence_pairs import shift_mention
from modeling_rapl.sentences import find_sentence_index, split_sentences
from modeling_rapl.training.data.input_modes import rename_entities

# A heuristic for distractors: capitalized words, or the word after an article or a preposition.
_NOUN = re.compile(r"(?<=\w )([A-Z]\w+(?: [A-Z]\w+)*)|\b(?:the|an?|of|in|with|for|and) ([a-z]{4,})\b")


def add_distractor_entities(sentence: Document, rng: random.Random, count: int = 3) -> Document:
    """Add unrelated entities to a sentence, so that co-occurrence alone does not predict a relation.

    Args:
        sentence: A document with one annotated pair.
        rng: The random generator.
        count: The maximum entity_index of entities to add.

    Returns:
        A copy of the sentence, with the new entities after the existing ones.
    """
    mentions = [mention for entity in sentence["entities"] for mention in entity["mentions"]]
    spans = [match.span(match.lastindex or 0) for match in _NOUN.finditer(sentence["text"])]
    free_spans = [(start, end) for start, end in spans if all(end <= m["start"] or start >= m["end"] for m in mentions)]
    distractors = [
        {"mentions": [{"start": start, "end": end}]}
        for start, end in rng.sample(free_spans, min(count, len(free_spans)))
    ]
    return sentence.replace_fields(entities=sentence["entities"] + distractors)


def sample_excerpt(document: Document, rng: random.Random) -> Document:
    """Sample a short document: one to three consecutive sentences, with a random subset of their entities.

    Args:
        document: An annotated document.
        rng: The random generator.

    Returns:
        The excerpt, with the relations between its entities. It usually starts at a sentence with a relation.
    """
    spans, entities = split_sentences(document), document.get("entities", [])
    sentence_indices = [
        {find_sentence_index(spans, mention["start"]) for mention in entity["mentions"]} for entity in entities
    ]
    intra_sentence_relations = [
        (r, sentence_index)
        for r in document.get("relations", [])
        for sentence_index in sorted(sentence_indices[r["head"]] & sentence_indices[r["tail"]])
    ]
    target, first_index = (
        rng.choice(intra_sentence_relations)
        if intra_sentence_relations and rng.random() < 0.8
        else ({}, rng.randrange(len(spans)))
    )
    window = set(range(first_index, min(len(spans), first_index + rng.choice([1, 1, 1, 2, 3]))))
    start, end, rate = spans[first_index][0], spans[max(window)][1], rng.choice([0.1, 0.5, 1])
    index_map: dict[int, int] = {}
    excerpt_entities: list[dict[str, Any]] = []
    for entity_index, entity in enumerate(entities):
        mentions = [m for m in entity["mentions"] if start <= m["start"] and m["end"] <= end]
        if mentions and (entity_index in (target.get("head"), target.get("tail")) or rng.random() < rate):
            index_map[entity_index] = len(excerpt_entities)
            excerpt_entities.append(
                entity | {"mentions": [shift_mention(m, document["text"], -start) for m in mentions]}
            )
    relations = [
        {"head": index_map[r["head"]], "tail": index_map[r["tail"]], "label": r["label"]}
        for r in document.get("relations", [])
        if r["head"] in index_map and r["tail"] in index_map
    ]
    return Document(text=document["text"][start:end], entities=excerpt_entities, relations=relations)


class NameSwapper:
    """Replaces entity names by others of the same type, so that the model cannot memorize triples.

    Args:
        documents: The source of the names.
        rate: The probability that an entity is renamed.
    """

    def __init__(self, documents: Iterable[Document], rate: float) -> None:
        self.rate = rate
        self.names: dict[str | None, list[str]] = defaultdict(list)
        for document in documents:
            for index, entity in enumerate(document.get("entities", [])):
                self.names[entity.get("type")].append(get_entity_name(document, index))

    def __call__(self, document: Document, rng: random.Random) -> Document:
        """Return a copy of `document` with renamed entities, sampled with `rng`."""
        if not self.rate:
            return document
        entities = enumerate(document["entities"])
        return rename_entities(
            document, {i: rng.choice(self.names[e.get("type")]) for i, e in entities if rng.random() < self.rate}
        )


def mask_entity_names(
    tokens: TokenizedDocument, mask_token_id: int, rate: float, rng: random.Random
) -> TokenizedDocument:
    """Mask the names of random entities, so that the model must use their context.

    Args:
        tokens: The processor's output for one document.
        mask_token_id: Replaces the tokens between a mention's markers.
        rate: The probability that an entity is masked.
        rng: The random generator.

    Returns:
        A copy with new `input_ids`.
    """
    is_masked = [rng.random() < rate for _ in range(tokens.entity_count)]
    ids = tokens.input_ids.clone()
    for (start, end), entity in zip(tokens.mention_spans.tolist(), tokens.mention_entities.tolist(), strict=True):
        if is_masked[entity]:
            ids[start + 1 : end - 1] = mask_token_id
    markers = (tokens.mention_spans - tokens.mention_spans.new_tensor([0, 1])).flatten()
    ids[markers] = tokens.input_ids[markers]  # restore the markers of nested mentions
    return replace(tokens, input_ids=ids)
