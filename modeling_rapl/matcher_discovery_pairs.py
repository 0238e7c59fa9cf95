"""The default model's pairs for discovery. They are selected on the host, to avoid device synchronization."""

import torch
from torch import Tensor

from .matcher_pair_features import PairFeatures
from .pairs import compute_pair_indices
from .sentence_pairs import Pair

_MIN_RELATEDNESS = -1.5  # a logit; DocRED leaves most true relations out, so the model's are too low
_VIEW_WEIGHTS = {"semantic": 1.0, "between": 0.7, "context": 0.7}


def build_discovery_table(chunk: PairFeatures) -> Tensor:
    """Return [pairs, 4 + width]: the head, the tail, their relatedness in both directions, and the vector."""
    views = [weight * chunk.views[view] for view, weight in _VIEW_WEIGHTS.items()]
    return torch.cat([chunk.pairs.float(), chunk.relatedness, *views], dim=1)


def select_rows(table: Tensor, requested_pairs: list[Pair] | None, entity_count: int) -> tuple[Tensor, Tensor]:
    """Return the `requested_pairs` in `table` (for None, the likely related ones) and their [pairs, width] vectors."""
    pairs, forward, backward = table[:, :2].long(), table[:, 2], table[:, 3]
    if requested_pairs is None:
        keep_mask = (forward > _MIN_RELATEDNESS) & (forward > backward)
    else:
        keep_mask = torch.isin(
            compute_pair_indices(pairs, entity_count),
            compute_pair_indices(pairs.new_tensor(requested_pairs), entity_count),
        )
    return pairs[keep_mask], table[keep_mask, 4:]
