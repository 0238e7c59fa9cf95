"""Samples the calibrator's episodes, varied in the ways that users' tasks differ from the training corpus."""

import random
from dataclasses import dataclass, replace

import torch
from torch import Tensor

from .calibration_corpora import CalibrationCorpus, CalibrationDocument

_SUPPORT_SIZES = {0: 3, 1: 40, 2: 12, 3: 28, 5: 8, 10: 7, 30: 2}  # with their weights
_TYPING_SCHEMES = {"given": 48, "none": 20, "support only": 4, "some": 4, "finer": 10, "clusters": 14}
_MAX_LABELS, _DESCRIBED_ONLY_RATE, _OPAQUE_RATE, _NAME_ONLY_RATE, _BROAD_RATE = 4, 0.05, 0.15, 0.25, 0.2


@dataclass
class CalibrationEpisode:
    support: list[CalibrationDocument]
    queries: list[CalibrationDocument]
    descriptions: dict[str, str]


def sample_episode(corpus: CalibrationCorpus, rng: random.Random) -> CalibrationEpisode:
    """Sample an episode from `corpus`. Its anchor relation is in all support documents, or in only some."""
    anchor = rng.choices(
        list(corpus.documents_by_label), [len(items) ** 0.25 for items in corpus.documents_by_label.values()]
    )[0]
    size = rng.choices(list(_SUPPORT_SIZES), list(_SUPPORT_SIZES.values()))[0]
    anchor_count = size if size <= 3 and rng.random() < 0.7 else rng.randint(min(1, size), (size + 1) // 2)
    anchor_indices = rng.sample(
        corpus.documents_by_label[anchor], min(1 + anchor_count, len(corpus.documents_by_label[anchor]))
    )
    sampled_indices = rng.sample(range(len(corpus.documents)), min(size + 4, len(corpus.documents)))
    other_indices = [index for index in sampled_indices if index not in anchor_indices]
    queries = other_indices[:2]
    support = [*anchor_indices[1:], *other_indices[len(queries) :]][:size]
    if rng.random() < 0.6 or not queries:
        queries[:1] = anchor_indices[:1]
    queries += [
        index for index in _sample_hard_negatives(corpus, anchor_indices[-1], anchor, rng) if index not in support
    ]

    support_labels = sorted(
        {label for i in support for label in corpus.documents[i].tokens.positives if label in corpus.documents_by_label}
    )
    labels = list(dict.fromkeys([anchor, *rng.sample(support_labels, len(support_labels))]))[:_MAX_LABELS]
    # A broad label stands for several relations, of which the support may show only one.
    members = {label: [(label, corpus.allow_inverse_relations and rng.random() < 0.4)] for label in labels}
    for items in members.values():
        if rng.random() < _BROAD_RATE * (3 if corpus.allow_inverse_relations else 1):
            items += [
                (other, corpus.allow_inverse_relations and rng.random() < 0.3)
                for other in rng.choices(list(corpus.documents_by_label), k=2)
            ]
    described_only = {label for label in labels if not size or rng.random() < _DESCRIBED_ONLY_RATE}
    descriptions = {
        label: _sample_description(corpus.descriptions[label], label in described_only, rng) for label in labels
    }
    sample_types = EntityTypeSampler(rng, corpus.documents[0].chunks[0].entities["name"])

    def prepare_document(index: int, is_support: bool) -> CalibrationDocument:
        document = corpus.documents[index]
        positives = {
            label: torch.cat(pair_groups)
            for label, items in members.items()
            if not (is_support and label in described_only)
            if (
                pair_groups := [
                    _orient_pairs(document.tokens.positives[m], flip) for m, flip in items if _has_label(document, m)
                ]
            )
        }
        tokens = replace(document.tokens, positives=positives, entity_types=sample_types(document, is_support))
        return CalibrationDocument(tokens, document.chunks)

    return CalibrationEpisode(
        [prepare_document(i, True) for i in support], [prepare_document(i, False) for i in queries], descriptions
    )


def _sample_hard_negatives(corpus: CalibrationCorpus, document_index: int, label: str, rng: random.Random) -> list[int]:
    """Without these queries, matching types in one short sentence would nearly always imply the relation."""
    tokens = corpus.documents[document_index].tokens
    candidates = corpus.documents_by_type_pair[
        tuple(tokens.entity_types[entity] for entity in tokens.positives[label][0].tolist())
    ]
    return rng.sample(candidates, min(corpus.hard_negative_count, len(candidates)))


def _has_label(document: CalibrationDocument, label: str) -> bool:
    return label in document.tokens.positives


def _orient_pairs(pairs: Tensor, flip: bool) -> Tensor:
    return pairs.flip(1) if flip else pairs


def _sample_description(text: str, needed: bool, rng: random.Random) -> str:
    sample = rng.random()
    if sample < _OPAQUE_RATE and not needed:
        return f"{rng.choice(['r', 'p', 'rel ', 'type ', 'link '])}{rng.randrange(300)}"
    return text.partition(":")[0] if sample > 1 - _NAME_ONLY_RATE else text


class EntityTypeSampler:
    """One episode's entity types. Synthetic ones are clusters of names, which are less informative than DocRED's."""

    def __init__(self, rng: random.Random, names: Tensor) -> None:
        self.rng, self.scheme = rng, rng.choices(list(_TYPING_SCHEMES), list(_TYPING_SCHEMES.values()))[0]
        generator = torch.Generator().manual_seed(rng.getrandbits(32))
        width = min(16, names.shape[1])
        self.directions = torch.randn(width, rng.randint(2, 3 if self.scheme == "finer" else 7), generator=generator)

    def __call__(self, document: CalibrationDocument, is_support: bool) -> list[str | None]:
        original_types = document.tokens.entity_types
        if self.scheme == "none" or (self.scheme == "support only" and not is_support):
            return [None] * len(original_types)
        if self.scheme == "some":
            return [name if self.rng.random() < 0.6 else None for name in original_types]
        if self.scheme in ("finer", "clusters") or (self.scheme == "given" and not any(original_types)):
            names = document.chunks[0].entities["name"][:, : len(self.directions)].cpu()
            clusters = (names @ self.directions).argmax(1).tolist()
            return [
                f"{name if self.scheme == 'finer' else ''} {n}"
                for name, n in zip(original_types, clusters, strict=True)
            ]
        return original_types
