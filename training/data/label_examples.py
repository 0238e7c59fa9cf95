"""Samples training examples of the label scorer and of the verifier."""

import random
from collections.abc import Sequence
from functools import lru_cache
from itertools import batched

from modeling_rapl.document import Document, get_labels
from modeling_rapl.label_scorer import LabelQuery
from modeling_rapl.verifier import Claim
from modeling_rapl.verifier_premises import PremiseBuilder

from .augmentation import add_distractor_entities
from .labelled_corpora import LabelledCorpus

_BATCHES_PER_GROUP = 8
_POSITIVE_RATE = 0.42


def sample_label_query(corpus: LabelledCorpus, rng: random.Random) -> LabelQuery:
    """Return a document with a label that it has and one more label. Its relations are labelled with their wordings."""
    label, document = corpus.sample(rng)
    present = sorted(get_labels(document) & corpus.labels.keys() - {label})
    other = rng.choice(present) if present and rng.random() < 0.35 else corpus.sample_other_label(label, document, rng)
    pairs_by_description = {}
    for name in (other, label):
        wording = corpus.sample_wording(name, rng)
        pairs = sorted(corpus.get_pairs(document, name))
        pairs_by_description[wording.description] = [pair[::-1] if wording.is_inverse else pair for pair in pairs]
    relations = [
        {"head": h, "tail": t, "label": text} for text, pairs in pairs_by_description.items() for h, t in pairs
    ]
    return LabelQuery(_add_entities(document.replace_fields(relations=relations), rng), list(pairs_by_description))


def sample_claim(corpus: LabelledCorpus, label: str, document: Document, rng: random.Random) -> Claim:
    """Return a true claim, or a false one that differs from it in the wording, label, direction or one entity."""
    document = _add_entities(document, rng)
    positives = sorted(corpus.get_pairs(document, label))
    negatives = [negative for negative in document.get("negatives", []) if negative["label"] in corpus.labels]
    is_positive = bool(positives) and rng.random() < _POSITIVE_RATE * (1.4 if "negatives" in document else 1)
    if negatives and not is_positive and (not positives or rng.random() < 0.85):
        # Without a true pair of the label, its own negative is the denial or the plan that the document is for.
        negative = rng.choice([n for n in negatives if positives or n["label"] == label])
        label, pair = negative["label"], (negative["head"], negative["tail"])
    else:
        pair, draw = rng.choice(positives), rng.random()
        if not is_positive and draw < 0.15:
            pair = pair[::-1]
        elif not is_positive and draw < 0.6 and (replacements := _list_replacements(document, pair)):
            pair = rng.choice(replacements)
        elif not is_positive:
            label = corpus.sample_other_label(label, document, rng)
    wording, premise = corpus.sample_wording(label, rng), PremiseBuilder(document).build_premise(*pair)
    return premise.build_claim(wording.description, wording.is_inverse, pair in corpus.get_pairs(document, label))


class ClaimSampler:
    """Batch n depends only on n and the seed. A batch's claims have similar lengths, so little is padding."""

    def __init__(self, corpora: Sequence[LabelledCorpus], weights: Sequence[float], batch_size: int, seed: int) -> None:
        self.corpora, self.weights, self.batch_size, self.seed = corpora, weights, batch_size, seed
        self._sample_group = lru_cache(maxsize=1)(self._sample_batches)

    def get_batch(self, index: int) -> list[Claim]:
        """Return batch `index`."""
        return self._sample_group(index // _BATCHES_PER_GROUP)[index % _BATCHES_PER_GROUP]

    def _sample_batches(self, group: int) -> list[list[Claim]]:
        rng, count = random.Random(f"{self.seed} group {group}"), _BATCHES_PER_GROUP * self.batch_size
        claims = [sample_claim(c, *c.sample(rng), rng) for c in rng.choices(self.corpora, self.weights, k=count)]
        claims.sort(key=lambda claim: len(claim.premise) + len(claim.statement))
        return rng.sample(list(map(list, batched(claims, self.batch_size, strict=True))), _BATCHES_PER_GROUP)


def _add_entities(document: Document, rng: random.Random) -> Document:
    return (
        add_distractor_entities(document, rng)
        if len(document["entities"]) == 2 and "negatives" not in document
        else document
    )


def _list_replacements(document: Document, pair: tuple[int, int]) -> list[tuple[int, int]]:
    """Return the pairs that replace one entity of `pair` by a nearby one, of the same type if there is one."""
    entities = document["entities"]
    starts = [entity["mentions"][0]["start"] for entity in entities]
    ranked = sorted(
        (
            entities[new].get("type") != entities[pair[role]].get("type"),
            abs(starts[new] - starts[pair[role]]),
            role,
            new,
        )
        for role in (0, 1)
        for new in range(len(entities))
        if new not in pair
    )
    return [(new, pair[1]) if role == 0 else (pair[0], new) for *_, role, new in ranked[:5]]
