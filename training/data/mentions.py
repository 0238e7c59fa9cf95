"""Samples the mention detector's training sentences."""

import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import accumulate

from modeling_rapl.document import Document
from modeling_rapl.entity_detector import TaggedText
from modeling_rapl.sentences import split_sentences

# Tokenized corpora have spaces where natural text has none.
_TOKENIZER_SPACE = re.compile(r" (?=[,.;:!?%)\]]|'s\b|n't\b)|(?<=[(\[$]) |(?<=\w) (?=- \w)|(?<=\w -) (?=\w)")
_MAX_CHARACTERS, _BATCHES_PER_GROUP = 500, 8
_JOIN_RATE, _LOWER_CASE_RATE, _NATURAL_SPACING_RATE = 0.25, 0.08, 0.7


class MentionSampler:
    """Samples sentences with rare types more often. Batch n depends only on n and the seed.

    Args:
        corpora: The documents of each corpus.
        weights: The relative number of sentences from each corpus.
        batch_characters: The approximate size of a batch.
        seed: The random seed.
    """

    def __init__(
        self, corpora: Mapping[str, Iterable[Document]], weights: Mapping[str, float], batch_characters: int, seed: int
    ) -> None:
        self.batch_characters, self.seed = batch_characters, seed
        self.types: dict[str, list[str]] = {}
        self.examples: list[TaggedText] = []
        example_weights: list[float] = []
        for corpus, documents in corpora.items():
            rng = random.Random(corpus)
            examples = [example for document in documents for example in _split_document(document, corpus, rng)]
            counts = Counter(name for example in examples for name in {mention[2] for mention in example.mentions})
            empty_weight = len(examples) ** -0.5 / 2
            rarities = [max((counts[m[2]] ** -0.5 for m in e.mentions), default=empty_weight) for e in examples]
            scale = weights[corpus] / sum(rarities)
            example_weights += [rarity * scale for rarity in rarities]
            self.examples += examples
            self.types[corpus] = sorted(counts)
        self.cumulative_weights = list(accumulate(example_weights))
        self._sample_group = lru_cache(maxsize=1)(self._sample_batches)

    def get_batch(self, index: int) -> list[TaggedText]:
        """Return batch `index`. Its sentences have similar lengths, so little is padding."""
        return self._sample_group(index // _BATCHES_PER_GROUP)[index % _BATCHES_PER_GROUP]

    def _sample_batches(self, group: int) -> list[list[TaggedText]]:
        rng, budget = random.Random(f"{self.seed} group {group}"), _BATCHES_PER_GROUP * self.batch_characters
        examples: list[TaggedText] = []
        while sum(len(example.text) for example in examples) < budget:
            examples.append(_augment(rng.choices(self.examples, cum_weights=self.cumulative_weights)[0], rng))
        batches: list[list[TaggedText]] = [[] for _ in range(_BATCHES_PER_GROUP)]
        offset = 0
        for example in sorted(examples, key=lambda example: len(example.text)):
            batches[min(offset // self.batch_characters, _BATCHES_PER_GROUP - 1)].append(example)
            offset += len(example.text)
        return [batch or examples[:1] for batch in rng.sample(batches, len(batches))]


def _split_document(document: Document, corpus: str, rng: random.Random) -> Iterator[TaggedText]:
    mentions = [
        (mention["start"], mention["end"], entity.get("type") or "entity")
        for entity in document["entities"]
        for mention in entity["mentions"]
    ]
    spans = split_sentences(document)[::-1]
    while spans:
        start, end = spans.pop()
        while spans and rng.random() < _JOIN_RATE:
            end = spans.pop()[1]
        if 0 < end - start <= _MAX_CHARACTERS:
            inside = [(first - start, last - start, name) for first, last, name in mentions if start <= first < end]
            yield TaggedText(document["text"][start:end], inside, corpus)


def _augment(example: TaggedText, rng: random.Random) -> TaggedText:
    text, mentions = example.text, example.mentions
    if rng.random() < _LOWER_CASE_RATE and len(text.lower()) == len(text):
        text = text.lower()
    if rng.random() < _NATURAL_SPACING_RATE:
        spaces = [match.start() for match in _TOKENIZER_SPACE.finditer(text)]
        text = _TOKENIZER_SPACE.sub("", text)
        mentions = [
            (start - sum(space < start for space in spaces), end - sum(space < end for space in spaces), name)
            for start, end, name in mentions
        ]
    return TaggedText(text, mentions, example.corpus)
