"""Ordered pairs of different entities: head-major, without the diagonal."""

from collections.abc import Iterator, Sequence

import torch
from torch import Tensor

PAIRS_PER_CHUNK = 4096


def iter_pair_chunks(entity_count: int, diagonal: bool = False) -> Iterator[Tensor]:
    """Yield all pairs of `entity_count` entities as [pairs, 2] host chunks: at least one, which may be empty."""
    tails_per_head = entity_count if diagonal else entity_count - 1
    total, divisor = entity_count * tails_per_head, max(1, tails_per_head)
    for start in range(0, max(1, total), PAIRS_PER_CHUNK):
        index = torch.arange(start, min(total, start + PAIRS_PER_CHUNK))
        heads, tails = index // divisor, index % divisor
        yield torch.stack([heads, tails if diagonal else tails + (tails >= heads)], dim=1)


def compute_pair_indices(pairs: Tensor, entity_count: int) -> Tensor:
    """Return the head-major index of each of the [pairs, 2] `pairs`."""
    heads, tails = pairs.unbind(1)
    return heads * (entity_count - 1) + tails - (tails > heads).long()


def build_label_matrix(
    positives: dict[str, Tensor], labels: Sequence[str], entity_count: int, device: torch.device
) -> Tensor:
    """Return [pairs, labels] on `device`, true where `positives` lists the pair for the label."""
    matrix = torch.zeros(entity_count * (entity_count - 1), len(labels), dtype=torch.bool, device=device)
    for column, label in enumerate(labels):
        if label in positives:
            matrix[compute_pair_indices(positives[label], entity_count), column] = True
    return matrix


def compute_margin_scores(logits: Tensor, max_labels: int) -> Tensor:
    """[pairs, 1 + labels] -> [pairs, labels]: sigmoid of the margin over column 0, or 0 past the top labels."""
    margins = logits[:, 1:] - logits[:, :1]
    min_margins = margins.topk(min(max_labels, margins.shape[1])).values[:, -1:]
    return margins.sigmoid() * (margins >= min_margins)


def to_grid(values: Tensor, entity_count: int) -> Tensor:
    """[pairs, columns] -> [entities, entities, columns], with zeros on the diagonal."""
    grid = values.new_zeros(entity_count, entity_count, values.shape[1])
    if entity_count:
        _view_off_diagonal(grid).copy_(values.unflatten(0, (entity_count - 1, entity_count)))
    return grid


def from_grid(grid: Tensor) -> Tensor:
    """[entities, entities, columns] -> [pairs, columns]"""
    return (_view_off_diagonal(grid) if len(grid) else grid).flatten(0, 1)


def _view_off_diagonal(grid: Tensor) -> Tensor:
    """Return an [entities - 1, entities, columns] view. Diagonal cells are `entities + 1` apart when flattened."""
    return grid.flatten(0, 1)[1:].unflatten(0, (len(grid) - 1, len(grid) + 1))[:, :-1]
