"""The typed form of the matcher's fitted task, and its conversion from and to named tensors."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, replace

import torch
from torch import Tensor

from .matcher_pair_features import ENTITY_VIEWS, PAIR_VIEWS

ROLES = ("head", "tail")
EXAMPLE_VIEWS = (*PAIR_VIEWS, *(f"{role}_{view}" for role in ROLES for view in ENTITY_VIEWS), "structure")
RIDGE_VIEWS = ("semantic", "local")
_SUFFIXES = {"examples": "", "means": "_mean", "ridge_weights": "_weights", "ridge_biases": "_bias"}


@dataclass
class MatcherTask:
    """All tensors are float32, including indices, so that a saved task is described by its shapes alone."""

    examples: dict[str, Tensor]  # each of EXAMPLE_VIEWS -> [examples, width]
    label_indices: Tensor  # [examples]
    means: dict[str, Tensor]  # each of EXAMPLE_VIEWS -> [labels, width]
    ridge_weights: dict[str, Tensor]  # each of RIDGE_VIEWS -> [width, labels]
    ridge_biases: dict[str, Tensor]  # each of RIDGE_VIEWS -> [labels]
    hard_negatives: Tensor  # [labels, negatives, pair width]: the most similar pairs without the label
    label_statistics: Tensor  # [labels, LABEL_STATISTICS]
    description_embeddings: Tensor  # [labels, lexicon width]
    projected_description_embeddings: Tensor  # [labels, pair width]
    state_centre: Tensor  # [hidden size]: the mean entity state of the support
    type_pairs: Tensor  # [type pairs, 2]: the examples' head and tail types; -1 is no type
    type_positives: Tensor  # [type pairs, distance buckets, labels]: example counts
    type_totals: Tensor  # [type pairs, distance buckets]: pair counts
    bucket_totals: Tensor  # [distance buckets]: pair counts

    @property
    def label_count(self) -> int:
        return len(self.label_statistics)

    @classmethod
    def from_tensors(cls, tensors: Mapping[str, Tensor]) -> MatcherTask:
        """Invert `to_tensors`."""
        return cls(
            examples={view: tensors[view] for view in EXAMPLE_VIEWS},
            means={view: tensors[f"{view}_mean"] for view in EXAMPLE_VIEWS},
            ridge_weights={view: tensors[f"{view}_weights"] for view in RIDGE_VIEWS},
            ridge_biases={view: tensors[f"{view}_bias"] for view in RIDGE_VIEWS},
            **{field.name: tensors[field.name] for field in fields(cls) if field.name not in _SUFFIXES},
        )

    def to_tensors(self) -> dict[str, Tensor]:
        """Return the tensors under the names with which they are saved."""
        tensors = {name: value for name, value in vars(self).items() if name not in _SUFFIXES}
        for name, suffix in _SUFFIXES.items():
            tensors |= {view + suffix: tensor for view, tensor in getattr(self, name).items()}
        return tensors

    def select_labels(self, labels: slice) -> MatcherTask:
        """Return the task restricted to a contiguous range of `labels`, which are renumbered from 0."""
        if labels.stop - labels.start == self.label_count:
            return self
        rows = ((self.label_indices >= labels.start) & (self.label_indices < labels.stop)).nonzero()[:, 0]
        return replace(
            self._map_label_tensors(lambda tensor, dim: tensor.narrow(dim, labels.start, labels.stop - labels.start)),
            examples={view: vectors[rows] for view, vectors in self.examples.items()},
            label_indices=self.label_indices[rows] - labels.start,
        )

    def append_labels(self, count: int) -> MatcherTask:
        """Return a copy with `count` more labels, which have neither examples nor a description."""

        def append_zeros(tensor: Tensor, dim: int) -> Tensor:
            return torch.cat([tensor, tensor.new_zeros(*tensor.shape[:dim], count, *tensor.shape[dim + 1 :])], dim)

        return self._map_label_tensors(append_zeros)

    def _map_label_tensors(self, transform: Callable[[Tensor, int], Tensor]) -> MatcherTask:
        """Apply `transform(tensor, label dimension)` to every tensor that has a label dimension."""
        return replace(
            self,
            means={view: transform(tensor, 0) for view, tensor in self.means.items()},
            ridge_weights={view: transform(tensor, 1) for view, tensor in self.ridge_weights.items()},
            ridge_biases={view: transform(tensor, 0) for view, tensor in self.ridge_biases.items()},
            hard_negatives=transform(self.hard_negatives, 0),
            label_statistics=transform(self.label_statistics, 0),
            description_embeddings=transform(self.description_embeddings, 0),
            projected_description_embeddings=transform(self.projected_description_embeddings, 0),
            type_positives=transform(self.type_positives, 2),
        )
