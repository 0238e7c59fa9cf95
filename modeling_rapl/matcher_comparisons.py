"""Compares pairs with a task. No feature is specific to a relation, a type or a domain.

Pairs and entities are the last dimension, because they outnumber the labels of a chunk.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn.functional import normalize, pad

from .devices import move_to_device
from .layout import NUM_DISTANCE_BUCKETS
from .matcher_feature_names import (
    COHERENCE_FEATURES,
    ENTITY_SIMILARITY_FEATURES,
    LABEL_STATISTICS,
    LEXICAL_VIEWS,
    PAIR_TYPE_FEATURES,
    RATE_FEATURES,
    SIMILARITY_FEATURES,
    TYPE_FEATURES,
    stack_features,
)
from .matcher_pair_features import ENTITY_VIEWS, PAIR_VIEWS, PairFeatures
from .matcher_queries import QueryBatch
from .matcher_support import build_ridge_inputs
from .matcher_task import ROLES, MatcherTask

_NO_TYPE, _UNSEEN_TYPE = -1, -2


@dataclass
class PairContext:
    """The features of a chunk of pairs that are the same for all labels."""

    features: PairFeatures
    structure: Tensor  # [STRUCTURE_FEATURES, pairs]
    local_ridge_inputs: Tensor  # [width, pairs]
    pair: Tensor  # [PAIR_FEATURES, pairs]
    bucket_indices: Tensor  # [pairs]: the index of the pair's types and distance in the task's flattened tables
    is_typed: Tensor  # [pairs]: whether both entities have types that can be compared with the support's


class TypeIndex:
    """Maps the query entities' types to the support's."""

    def __init__(self, task: MatcherTask, entity_types: Sequence[str]) -> None:
        self.device = task.type_pairs.device
        self.type_ids: dict[str | None, int] = {name: index for index, name in enumerate(entity_types)}
        self.type_ids[None] = _NO_TYPE
        self.default_id = _UNSEEN_TYPE if entity_types else _NO_TYPE  # a support without types ignores them
        count, size = len(task.type_pairs), len(entity_types) + 2
        self.type_rows = torch.full((size, size), count, device=self.device)  # row `count` is for other type pairs
        self.type_rows[task.type_pairs.long().unbind(1)] = torch.arange(count, device=self.device)

    def encode_types(self, queries: QueryBatch) -> Tensor:
        """Return the [entities] type ids of `queries`."""
        names = (name for document in queries.documents for name in document.entity_types)
        type_ids = torch.tensor([self.type_ids.get(name, self.default_id) for name in names], dtype=torch.long)
        return move_to_device(type_ids, self.device)

    def build_context(self, queries: QueryBatch, type_ids: Tensor, features: PairFeatures) -> PairContext:
        """Compute the label-independent features of one chunk of `queries`, whose entities have `type_ids`."""
        entity_counts = torch.tensor([min(document.entity_count, 60) for document in queries.documents])
        log_counts = move_to_device(entity_counts.log() - 3, self.device)
        head_types, tail_types = type_ids.take(features.pairs.T)
        type_features = {
            "head_has_type": head_types != _NO_TYPE,
            "tail_has_type": tail_types != _NO_TYPE,
            "same_type": (head_types == tail_types) & (head_types >= 0),
            "log_entity_count": log_counts[queries.document_indices][features.pairs[:, 0]] / 2,
        }
        structure = features.structure.T.contiguous()
        return PairContext(
            features,
            structure,
            local_ridge_inputs=build_ridge_inputs(features)["local"].T,
            pair=torch.cat([structure, stack_features(PAIR_TYPE_FEATURES, type_features)]),
            bucket_indices=self.type_rows[head_types, tail_types] * NUM_DISTANCE_BUCKETS + features.distance_buckets,
            is_typed=type_features["head_has_type"] & type_features["tail_has_type"],
        )


def compute_label_features(task: MatcherTask) -> Tensor:
    """Return [labels, LABEL_FEATURES]: how similar a label's examples are, and how well its description fits them."""
    type_counts = task.type_positives.sum(1)  # [type pairs, labels]
    type_fractions = type_counts / type_counts.sum(0).clamp_min(1)
    features = {
        "semantic_description_fit": (task.means["semantic"] * task.projected_description_embeddings).sum(1),
        "semantic_coherence": task.means["semantic"].norm(dim=1),
        "type_pair_concentration": type_fractions.square().sum(0),
        "typed_fraction": (task.type_pairs >= 0).float().mean(1) @ type_fractions,
    }
    for view in LEXICAL_VIEWS:
        means = task.means[view]
        features[f"{view}_description_fit"] = (means * task.description_embeddings[:, : means.shape[1]]).sum(1) * 2
        features[f"{view}_coherence"] = means.norm(dim=1)
    coherence = stack_features(COHERENCE_FEATURES, features, dim=1)
    return torch.cat([task.label_statistics, task.means["structure"], coherence], dim=1)


class Comparer:
    """Compares queries with the labels of `task`. What depends on the task alone is computed once."""

    def __init__(self, task: MatcherTask) -> None:
        self.task = task
        self.label_features, self.rates = compute_label_features(task), _compute_rate_features(task)
        self.label_indices = task.label_indices.long()
        self.probes = {
            view: _Probes(
                examples=task.examples[view],
                means=task.means[view],
                descriptions=2 * task.description_embeddings[:, : task.examples[view].shape[1]],
            )
            for view in ("between", "context")
        }
        self.probes["semantic"] = _Probes(
            examples=task.examples["semantic"],
            means=task.means["semantic"],
            descriptions=task.projected_description_embeddings,
            ridge=task.ridge_weights["semantic"].T,
            hard_negatives=task.hard_negatives.flatten(0, 1),
        )

    def compare_pairs(self, context: PairContext) -> Tensor:
        """Return the [MATCH_FEATURES, labels, pairs] of a chunk."""
        task, views = self.task, context.features.views
        products = {view: self.probes[view](views[view], is_symmetric=view != "semantic") for view in PAIR_VIEWS}
        features = {}
        for view in PAIR_VIEWS:
            features[f"{view}_nearest_example"] = self._find_nearest_example(products[view]["examples"])
            features[f"{view}_mean"] = products[view]["means"]
            features[f"{view}_description"] = products[view]["descriptions"]
        nearest_negative = products["semantic"]["hard_negatives"].unflatten(0, task.hard_negatives.shape[:2]).amax(1)
        features["nearest_hard_negative"] = nearest_negative
        features["hard_negative_margin"] = 2 * (features["semantic_nearest_example"] - nearest_negative)
        for view, scores in (
            ("semantic", products["semantic"]["ridge"]),
            ("local", task.ridge_weights["local"].T @ context.local_ridge_inputs),
        ):
            features[f"{view}_ridge"] = (scores + task.ridge_biases[view][:, None]).mul(3).asinh()
        distances = torch.cdist(
            task.examples["structure"], context.features.structure, compute_mode="donot_use_mm_for_euclid_dist"
        )
        features["structure_nearest_example"] = self._find_nearest_example((-distances).exp())
        rates = self.rates.gather(2, context.bucket_indices.expand(*self.rates.shape[:2], -1))
        has_examples = task.label_statistics[:, LABEL_STATISTICS.index("has_examples"), None]
        differences = (context.structure[:, None] - task.means["structure"].T[..., None]).abs_().mul_(has_examples)
        return torch.cat([stack_features(SIMILARITY_FEATURES, features), rates, differences])

    def compare_entities(self, queries: QueryBatch, entities: dict[str, Tensor], type_ids: Tensor, role: str) -> Tensor:
        """Return the [ENTITY_FEATURES, labels, entities] of the `entities` of `queries`, in `role` (head or tail)."""
        task, document_indices, document_count = self.task, queries.document_indices, len(queries.documents)
        vectors = entities | {"state": normalize(entities["state"] - task.state_centre, dim=-1)}
        features = {
            f"{view}_description": 2 * task.description_embeddings @ vectors[view].T for view in ("name", "neighbours")
        }
        for view in ENTITY_VIEWS:
            examples, means = task.examples[f"{role}_{view}"], task.means[f"{role}_{view}"]
            features[f"{view}_nearest_example"] = self._find_nearest_example(examples @ vectors[view].T)
            features[f"{view}_mean"] = 1.5 * means @ vectors[view].T
        similarities = stack_features(ENTITY_SIMILARITY_FEATURES, features)
        maxima = _compute_group_maxima(similarities.movedim(2, 0), document_indices, document_count)

        type_counts = task.type_positives.sum(1).T  # [labels, type pairs]
        example_counts = type_counts.sum(1, keepdim=True)
        has_type = (task.type_pairs[:, ROLES.index(role), None] == type_ids) & (type_ids >= 0)
        matching_counts = type_counts @ has_type.float()
        fractions = matching_counts / example_counts.clamp_min(1)
        document_sums = fractions.new_zeros(len(fractions), document_count).index_add(1, document_indices, fractions)
        # An unseen type is more informative with many examples, and a matching type when few entities have it.
        type_features = {
            "type_fraction": fractions,
            "type_seen": (matching_counts > 0).float(),
            "type_surprise": (type_ids != _NO_TYPE) * (matching_counts == 0) * example_counts.clamp_max(50).log1p() / 2,
            "type_fraction_in_document": fractions / document_sums[:, document_indices].clamp_min(1),
        }
        relative_similarities = similarities - maxima[document_indices].movedim(0, 2)
        return torch.cat([similarities, relative_similarities, stack_features(TYPE_FEATURES, type_features)])

    def _find_nearest_example(self, similarities: Tensor) -> Tensor:
        """[examples, items] -> [labels, items]: the maximum over each label's examples, or 0 if it has none."""
        return _compute_group_maxima(similarities, self.label_indices, self.task.label_count)


class _Probes:
    """All matrices that multiply one view, concatenated so that the view is read once."""

    def __init__(self, **matrices: Tensor) -> None:
        self.stacked = torch.cat(list(matrices.values()))
        self.row_counts = {name: len(matrix) for name, matrix in matrices.items()}

    def __call__(self, vectors: Tensor, is_symmetric: bool) -> dict[str, Tensor]:
        """Return each matrix's [rows, pairs] products. `is_symmetric` says that reversed pairs have equal vectors."""
        copies = 2 if is_symmetric else 1
        products = (self.stacked @ vectors[: len(vectors) // copies].T).repeat(1, copies)
        return dict(zip(self.row_counts, products.split(list(self.row_counts.values())), strict=True))


def _compute_group_maxima(values: Tensor, groups: Tensor, count: int) -> Tensor:
    """Return the maximum of each of `count` groups of rows, or 0 for an empty one."""
    index = groups.view(-1, *[1] * (values.dim() - 1)).expand_as(values)
    return values.new_zeros(count, *values.shape[1:]).scatter_reduce(0, index, values, "amax", include_self=False)


def _compute_rate_features(task: MatcherTask) -> Tensor:
    """Return [RATE_FEATURES, labels, buckets]: how often support pairs of these types or distance have the label."""
    # The last row of zeros is for type pairs that no example has.
    positives = pad(task.type_positives, (0, 0, 0, 0, 0, 1))  # [type pairs + 1, distance buckets, labels]
    totals = pad(task.type_totals, (0, 0, 0, 1))[..., None]
    example_counts = positives.sum((0, 1))
    is_typed = pad((task.type_pairs >= 0).all(1), (0, 1))[:, None, None]
    features = {
        "type_pair_seen": (positives.sum(1, keepdim=True) > 0) * is_typed,
        "negative_evidence": (positives == 0) * totals.clamp_max(200).log1p() / 4 * (example_counts > 0),
    }
    for group, positive_counts, pair_counts in (
        ("type_and_distance", positives, totals),
        ("type", positives.sum(1, keepdim=True), totals.sum(1, keepdim=True)),
        ("distance", positives.sum(0, keepdim=True), task.bucket_totals[None, :, None]),
    ):
        features[f"{group}_coverage"] = positive_counts / example_counts.clamp_min(1)
        features[f"{group}_precision"] = (200 * positive_counts / (pair_counts + 3)).log1p() / 3
    tables = {name: table.expand_as(positives) for name, table in features.items()}
    return stack_features(RATE_FEATURES, tables).flatten(1, 2).mT
