"""Attention over the grid of a document's entity pairs, which gives each pair access to its two-hop paths."""

from math import gcd

import torch
from torch import Tensor, nn
from torch.nn.functional import scaled_dot_product_attention

from .pairs import PAIRS_PER_CHUNK

_MAX_HEAD_COUNT = 8


class AxialAttention(nn.Module):
    """One layer of column and row attention. It takes a single document's grid, so it needs no padding mask."""

    def __init__(self, hidden_size: int) -> None:
        super().__init__()
        self.rows, self.columns = _LineAttention(hidden_size), _LineAttention(hidden_size)
        self.mix, self.norm = nn.Linear(hidden_size, hidden_size), nn.LayerNorm(hidden_size)

    def forward(self, grid: Tensor) -> Tensor:
        """Transform a [heads, tails, hidden_size] `grid` into one of the same shape."""
        grid = grid + self.columns(grid.transpose(0, 1)).transpose(0, 1)
        return self.norm(self.mix(grid + self.rows(grid)))


class _LineAttention(nn.Module):
    def __init__(self, hidden_size: int) -> None:
        super().__init__()
        self.head_count = gcd(_MAX_HEAD_COUNT, hidden_size)
        self.inputs, self.output = (
            nn.Linear(hidden_size, 3 * hidden_size, bias=False),
            nn.Linear(hidden_size, hidden_size),
        )

    def forward(self, lines: Tensor) -> Tensor:
        """Apply self-attention within each row or column of `lines`, which is [lines, pairs, hidden_size]."""
        outputs = []
        for chunk in lines.split(max(1, PAIRS_PER_CHUNK // len(lines))):
            query, key, value = self.inputs(chunk).unflatten(2, (3, self.head_count, -1)).permute(2, 0, 3, 1, 4)
            outputs.append(self.output(scaled_dot_product_attention(query, key, value).transpose(1, 2).flatten(2)))
        return torch.cat(outputs)
