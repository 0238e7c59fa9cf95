"""Learns a support's entity types: logistic regressions on the mention detector's word states."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

import torch
from torch import Tensor
from torch.nn.functional import pad

from .document import Document, is_anaphor
from .encoded_document import compute_group_means
from .entity_detector import Mention, MentionDetector, tag_words
from .entity_features import WordFeatures
from .entity_grouping import RecognizedMention, get_majority
from .entity_spans import decode_spans
from .logistic_regression import fit_logistic_regression

# Chosen on CDR and on the development splits of FIRE and CrossNER.
_TYPE_PENALTY, _BOUNDARY_PENALTY = 30.0, 100.0
_RECALL_BIAS, _BOUNDARY_WEIGHT, _SPELLING_WEIGHT = 1.3, 2.0, 0.4
_BIAS_SCALE = 10.0  # of the constant feature, so that the penalty barely affects the intercept
_MIN_RESERVED_PROBABILITY = 0.9
_NAME_TYPES = ("PER", "ORG", "LOC")


@dataclass
class EntityTagger:
    """The entity types of a task. Without a support, it finds the detector's own name types.

    Args:
        types: The support's entity types.
        weights: [features + 1, 3 + types]: the corrections of both boundary logits, then the logits of no mention
            and of each type. The last row is the intercept.
        name_types: For each of the detector's name types, the type that such a name gets where `weights` find no
            mention. None omits the name.
    """

    types: list[str] = field(default_factory=list)
    weights: Tensor | None = None
    name_types: dict[str, str | None] = field(default_factory=dict)

    def find_mentions(self, detector: MentionDetector, features: WordFeatures) -> list[RecognizedMention]:
        """Return the mentions of the learned types, and the other names, in one document."""
        names = find_names(detector, features)
        word_name_types = get_word_name_types(names, len(features.words))
        # The regression has seen no name of a kind that the support lacks, and would give it one of its types.
        reserved = {
            index
            for start, end, name_type in names
            if name_type not in self.types
            and self.name_types.get(name_type) == name_type
            and _get_name_probability(detector, features.logits[start:end], name_type) > _MIN_RESERVED_PROBABILITY
            for index in range(start, end)
        }
        spans = [span for span in self._find_learned_spans(features) if not reserved.issuperset(range(*span[:2]))]
        covered = {index for start, end, _ in spans for index in range(start, end)}
        spans += [
            (start, end, entity_type)
            for start, end, name_type in names
            if (entity_type := self.name_types.get(name_type, name_type)) and covered.isdisjoint(range(start, end))
        ]
        return [
            RecognizedMention(
                features.words[start][0], features.words[end - 1][1], name, get_majority(word_name_types[start:end])
            )
            for start, end, name in spans
        ]

    def _find_learned_spans(self, features: WordFeatures) -> list[tuple[int, int, str]]:
        if self.weights is None or not features.words:
            return []
        weights = self.weights.cpu()
        logits = torch.cat([states.float() @ weights[:-1] for states in features.states.split(4096)]) + weights[-1]
        gains, spellings = logits[:, 3:] - logits[:, 2:3] + _RECALL_BIAS, features.spelling_indices
        # A word tends to have one type throughout a document.
        gains = gains.lerp(compute_group_means(gains, spellings, int(spellings.max()) + 1)[spellings], _SPELLING_WEIGHT)
        boundaries = _BOUNDARY_WEIGHT * (features.logits[:, :2] + logits[:, :2])
        return [
            (start, end, self.types[i]) for start, end, i in decode_spans(gains, boundaries, features.sentence_starts)
        ]


def find_names(detector: MentionDetector, features: WordFeatures) -> list[tuple[int, int, str]]:
    """Return the (first word, one past the last word, type) of the names, dates and numbers in one document."""
    corpus = next(iter(detector.types))
    logits = features.logits[:, detector.columns[corpus]]
    spans = decode_spans(logits[:, 1:] - logits[:, :1] + 0.5, features.logits[:, :2], features.sentence_starts)
    names: list[tuple[int, int, str]] = []
    for start, end, index in spans:
        name_type = detector.types[corpus][index]
        # The boundary head has also learned from a corpus that marks a number and its unit apart.
        is_unit = name_type == "NUM" and bool(names) and names[-1][1:] == (start, "NUM")
        names.append((names.pop()[0] if is_unit else start, end, name_type))
    return names


def get_word_name_types(names: Sequence[tuple[int, int, str]], word_count: int) -> list[str | None]:
    """Return the type of each of `word_count` words under `names` from `find_names`, or None outside them."""
    name_types: list[str | None] = [None] * word_count
    for start, end, name_type in names:
        name_types[start:end] = [name_type] * (end - start)
    return name_types


def fit_tagger(
    detector: MentionDetector, documents: Sequence[Document], features: Sequence[WordFeatures]
) -> EntityTagger:
    """Learn the entity types of a support.

    Args:
        detector: The detector that computed `features`.
        documents: Documents in which every entity has a type. Where `entities_complete` is false, an unmarked word
            is a negative example only as far as the detector sees no mention in it.
        features: The features of each document.

    Returns:
        The tagger.
    """
    types = sorted({entity["type"] for document in documents for entity in document["entities"]})
    if not types:
        return EntityTagger()
    tags = [
        tag_words(f.words, _list_mentions(document), types) for document, f in zip(documents, features, strict=True)
    ]
    names = [find_names(detector, word_features) for word_features in features]
    votes: dict[str, list[str | None]] = {name_type: [] for name_type in next(iter(detector.types.values()))}
    for document, word_tags, document_names in zip(documents, tags, names, strict=True):
        for start, end, name_type in document_names:
            if (index := int(word_tags.types[start:end].max())) or document.get("entities_complete", True):
                votes[name_type].append(types[index - 1] if index else None)
    rows = []
    for document, word_features, word_tags, document_names in zip(documents, features, tags, names, strict=True):
        weights = torch.ones(len(word_features.words))
        if not document.get("entities_complete", True):
            weights = _estimate_negative_probability(detector, word_features.logits).where(word_tags.types == 0, 1)
            for start, end, name_type in document_names:
                if not votes[name_type]:  # no marked entity is such a name
                    weights[start:end] = 1
        rows.append((word_features.states, word_features.logits[:, :2], word_tags.types, word_tags.boundaries, weights))
    states, prior_boundaries, targets, boundaries, weights = map(torch.cat, zip(*rows, strict=True))
    inputs = states.float()
    mean, deviation = inputs.mean(0), inputs.std(0, correction=0) + 1e-2
    inputs = pad(inputs.sub_(mean).div_(deviation), (0, 1), value=_BIAS_SCALE)
    inside, columns = targets > 0, []
    for side in range(2):
        prior = pad(prior_boundaries[inside, side, None], (1, 0))
        columns.append(
            fit_logistic_regression(inputs[inside], boundaries[inside, side].long(), prior, _BOUNDARY_PENALTY).diff()
        )
    columns.append(
        fit_logistic_regression(inputs, targets, torch.zeros(len(inputs), 1 + len(types)), _TYPE_PENALTY, weights)
    )
    coefficients = torch.cat(columns, dim=1)
    slopes = coefficients[:-1] / deviation[:, None]  # folds the standardization into the weights
    folded = torch.cat([slopes, _BIAS_SCALE * coefficients[-1:] - mean @ slopes])
    return EntityTagger(types, folded, {name: _choose_name_type(name, votes[name]) for name in votes})


def _get_name_probability(detector: MentionDetector, logits: Tensor, name_type: str) -> float:
    corpus = next(iter(detector.types))
    probabilities = logits[:, detector.columns[corpus]].softmax(1)
    return float(probabilities[:, 1 + detector.types[corpus].index(name_type)].mean()) * (name_type != "MISC")


def _list_mentions(document: Document) -> list[Mention]:
    """Omit the pronouns of named entities, which are resolved after tagging."""
    mentions = []
    for entity in document["entities"]:
        spans = [(mention["start"], mention["end"], entity["type"]) for mention in entity["mentions"]]
        mentions += [span for span in spans if not is_anaphor(document["text"][span[0] : span[1]])] or spans
    return mentions


def _estimate_negative_probability(detector: MentionDetector, logits: Tensor) -> Tensor:
    """Return [words]: near 0 where any corpus's head finds a mention."""
    return torch.stack([logits[:, columns].softmax(1)[:, 0] for columns in detector.columns.values()]).amin(0) ** 4


def _choose_name_type(name_type: str, support_types: list[str | None]) -> str | None:
    """People, organizations and places are always kept. Other names are kept if the support has none to judge by."""
    if name_type in _NAME_TYPES and support_types:
        return get_majority(support_types) or name_type
    return None if support_types else name_type
