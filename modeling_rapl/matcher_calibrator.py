"""Converts comparisons with the support to logits. It is trained on relations that the encoder has not seen."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import exp

import torch
from torch import Tensor, nn

from .matcher_comparisons import Comparer, PairContext, TypeIndex, compute_label_features
from .matcher_feature_names import (
    COMPETITION_FEATURES,
    ENTITY_FEATURES,
    LABEL_FEATURES,
    MATCH_FEATURES,
    PAIR_FEATURES,
    stack_features,
)
from .matcher_queries import QueryBatch
from .matcher_task import ROLES, MatcherTask

LABELS_PER_CHUNK = 32  # the hidden states of a block are [labels, pairs, width]
_MIN_LOGIT, _MAX_LOGIT = -30.0, 60.0  # the range whose exponentials can be summed in float32
_PRIOR_LOGIT = -5.0  # the output of an untrained model: most pairs have no relation


class PreparedTask:
    """A task split into chunks of labels, with everything that depends on no query."""

    def __init__(self, task: MatcherTask, entity_types: Sequence[str]) -> None:
        self.type_index = TypeIndex(task, entity_types)
        starts = range(0, task.label_count, LABELS_PER_CHUNK)
        self.label_slices = [slice(start, min(start + LABELS_PER_CHUNK, task.label_count)) for start in starts]
        self.comparers = [Comparer(task.select_labels(labels)) for labels in self.label_slices]
        self.label_features = torch.cat([comparer.label_features for comparer in self.comparers])


@dataclass
class ChunkLogits:
    """The first stage's result for a chunk of pairs."""

    pairs: Tensor  # [pairs, 2]
    bucket_indices: Tensor  # [pairs]: see PairContext
    is_typed: Tensor  # [pairs]
    pairwise_logits: Tensor  # [all labels, pairs]: independent of the document's other pairs


class Calibrator(nn.Module):
    """The first stage scores each pair and label independently, and the second lets them compete."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.match = nn.Linear(len(MATCH_FEATURES), width)
        self.head = nn.Linear(len(ENTITY_FEATURES), width, bias=False)
        self.tail = nn.Linear(len(ENTITY_FEATURES), width, bias=False)
        self.pair = nn.Linear(len(PAIR_FEATURES), width, bias=False)
        self.label = nn.Linear(len(LABEL_FEATURES), width, bias=False)
        self.pair_scorer = nn.Sequential(
            nn.ReLU(inplace=True), nn.Linear(width, width // 2), nn.ReLU(inplace=True), nn.Linear(width // 2, 1)
        )
        self.competitor_projection = nn.Linear(len(COMPETITION_FEATURES), width // 2)
        self.competitor_label_projection = nn.Linear(len(LABEL_FEATURES), width // 2, bias=False)
        self.correction = nn.Sequential(nn.ReLU(inplace=True), nn.Linear(width // 2, 1))
        self.confidence_head = nn.Sequential(
            nn.Linear(len(LABEL_FEATURES), width // 2), nn.ReLU(inplace=True), nn.Linear(width // 2, 1)
        )

    def predict_expected_logits(self, task: MatcherTask) -> Tensor:
        """Return [labels]: the logit of the mean score of a label's true pairs, predicted from `task` alone."""
        return self.confidence_head(compute_label_features(task))[:, 0].float() - 1

    def forward(self, task: PreparedTask, queries: QueryBatch) -> Iterator[tuple[ChunkLogits, slice, Tensor]]:
        """Score all pairs. A pair competes with those that share an entity, and a label with the pair's other labels.

        Args:
            task: The labels to score.
            queries: The documents.

        Yields:
            For each block: its chunk of pairs, its range of labels, and its final [labels, pairs] logits.
        """
        type_ids = task.type_index.encode_types(queries)
        chunks = [
            self._score_independently(task, queries, type_ids, task.type_index.build_context(queries, type_ids, chunk))
            for chunk in queries.chunks
        ]
        totals = [_pool_by_entity(chunks, labels, queries) for labels in task.label_slices]
        biases = self.competitor_label_projection(task.label_features)[:, None]
        for chunk in chunks:
            probability_sums = sum(chunk.pairwise_logits[labels].sigmoid().sum(0) for labels in task.label_slices)
            for labels, entity_totals in zip(task.label_slices, totals, strict=True):
                logits = chunk.pairwise_logits[labels]
                head, tail = (entity_totals.gather(2, ends.expand(3, len(logits), -1)) for ends in chunk.pairs.T)
                scaled_logits = _scale_logits(logits)
                features = {
                    "pair": scaled_logits,
                    "reversed_pair": scaled_logits.roll(logits.shape[1] // 2, 1),
                    **dict(zip(("head_as_head", "head_as_tail", "document"), head, strict=True)),
                    "tail_as_head": tail[0],
                    "tail_as_tail": tail[1],
                    # Only probable labels compete, so adding an unrelated label changes nothing.
                    "other_labels": 2 * (probability_sums - logits.sigmoid()).clamp(0, 2),
                }
                hidden = _project(self.competitor_projection, stack_features(COMPETITION_FEATURES, features))
                yield chunk, labels, logits + self.correction(hidden + biases[labels])[..., 0].float()

    def _score_independently(
        self, task: PreparedTask, queries: QueryBatch, type_ids: Tensor, context: PairContext
    ) -> ChunkLogits:
        pairs, entities = context.features.pairs, context.features.entities
        pair_hidden = self.pair(context.pair.T)
        logits = torch.empty(len(task.label_features), len(pairs), device=pairs.device)
        for labels, comparer in zip(task.label_slices, task.comparers, strict=True):
            heads, tails = (comparer.compare_entities(queries, entities, type_ids, role) for role in ROLES)
            hidden = _project(self.match, comparer.compare_pairs(context))
            head_hidden = _project(self.head, heads) + self.label(comparer.label_features)[:, None]
            hidden += head_hidden.index_select(1, pairs[:, 0])
            hidden += _project(self.tail, tails).index_select(1, pairs[:, 1])
            hidden += pair_hidden
            logits[labels] = self.pair_scorer(hidden)[..., 0].float() + _PRIOR_LOGIT
        return ChunkLogits(pairs, context.bucket_indices, context.is_typed, logits)


def _pool_by_entity(chunks: Sequence[ChunkLogits], labels: slice, queries: QueryBatch) -> Tensor:
    """Return [3, labels, entities]: the scaled logsumexp over an entity's pairs as head, as tail, and its document."""
    indices = queries.document_indices
    as_head = as_tail = torch.full((labels.stop - labels.start, len(indices)), exp(_MIN_LOGIT), device=indices.device)
    for chunk in chunks:
        odds = chunk.pairwise_logits[labels].clamp_max(_MAX_LOGIT).exp()
        as_head, as_tail = as_head.index_add(1, chunk.pairs[:, 0], odds), as_tail.index_add(1, chunk.pairs[:, 1], odds)
    by_document = as_head.new_zeros(len(as_head), len(queries.documents)).index_add(1, indices, as_head)
    return _scale_logits(torch.stack([as_head, as_tail, by_document[:, indices]]).log())


def _project(layer: nn.Linear, features: Tensor) -> Tensor:
    """[features, labels, items] -> [labels, items, width], without a transposed copy."""
    return layer(features.flatten(1).T).unflatten(0, features.shape[1:])


def _scale_logits(logits: Tensor) -> Tensor:
    return (logits.clamp_min(-12) - _PRIOR_LOGIT) / 3
