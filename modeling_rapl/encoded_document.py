"""A document after the encoder: entity vectors, and the attention that two entities share."""

from collections.abc import Iterator
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn.functional import embedding_bag

from .devices import move_to_device
from .processing_rapl import TokenizedDocument

_EPSILON = 1e-20


@dataclass
class AttentionTile:
    """The attention on a token range from the entities near it only, so that memory is linear in the length."""

    start: int
    entities: Tensor  # [near entities], sorted, on the host
    rows: Tensor  # [tile tokens, near entities, heads]


@dataclass
class EncodedDocument:
    """The encoder's output for one document."""

    tokens: TokenizedDocument  # on the model's device
    host: TokenizedDocument  # the same on the host
    hidden: Tensor  # [tokens, width]
    tiles: list[AttentionTile]

    def pool_markers(self) -> Tensor:
        """Return [entities, width]: the logsumexp over each entity's opening markers."""
        states = self.hidden.index_select(0, self.tokens.mention_spans[:, 0])
        entity_indices = self.tokens.mention_entities
        zeros = states.new_zeros(self.tokens.entity_count, states.shape[1])
        maxima = zeros.scatter_reduce(
            0, entity_indices[:, None].expand_as(states), states.detach(), "amax", include_self=False
        )
        return zeros.index_add(0, entity_indices, (states - maxima[entity_indices]).exp()).log() + maxima

    def average_by_entity(self, mention_values: Tensor) -> Tensor:
        """Average [mentions, width] `mention_values` to [entities, width]."""
        return compute_group_means(mention_values, self.host.mention_entities, self.host.entity_count)

    def compute_pair_attention(self, pairs: Tensor) -> Tensor:
        """Return [pairs, tokens] for a few `pairs`. A row sums to 1, or is 0 if the entities share no token."""
        attention = self.hidden.new_zeros(len(pairs), len(self.hidden))
        for tokens, pair_indices, products in self._iter_shared_attention(pairs):
            attention[pair_indices, tokens] = products
        return attention / attention.sum(-1, keepdim=True).clamp_min(_EPSILON)

    def compute_pair_context(self, pairs: Tensor, values: Tensor) -> Tensor:
        """Return `compute_pair_attention(pairs) @ values`, without materializing the attention."""
        sums = values.new_zeros(len(pairs), values.shape[1])
        totals = values.new_zeros(len(pairs), 1)
        with torch.autocast(values.device.type, enabled=False):  # the products underflow in float16
            for tokens, pair_indices, products in self._iter_shared_attention(pairs):
                sums.index_add_(0, pair_indices, products @ values[tokens])
                totals.index_add_(0, pair_indices, products.sum(-1, keepdim=True))
        return sums / totals.clamp_min(_EPSILON)

    def _iter_shared_attention(self, pairs: Tensor) -> Iterator[tuple[slice, Tensor, Tensor]]:
        """Yield each tile's tokens, the pairs with both entities near it, and their [near pairs, tokens] products."""
        pairs, device = pairs.cpu(), self.hidden.device
        for tile in self.tiles:
            length, count, _ = tile.rows.shape
            tile_indices = pairs.new_full((self.tokens.entity_count,), -1)
            tile_indices[tile.entities] = torch.arange(count)
            tile_pairs = tile_indices[pairs]
            pair_indices = (tile_pairs >= 0).all(1).nonzero()[:, 0]
            if len(pair_indices):
                heads, row = tile_pairs[pair_indices, 0].unique(return_inverse=True)
                heads, grid_indices = (
                    move_to_device(heads, device),
                    move_to_device(row * count + tile_pairs[pair_indices, 1], device),
                )
                with torch.autocast(device.type, enabled=False):
                    grid = tile.rows.index_select(1, heads) @ tile.rows.mT  # [tokens, head entities, entities]
                products = grid.flatten(1).index_select(1, grid_indices).T
                yield slice(tile.start, tile.start + length), move_to_device(pair_indices, device), products


def compute_group_means(values: Tensor, groups: Tensor, count: int) -> Tensor:
    """Average [items, width] `values` by their `groups`, which are on the host, to [count, width]."""
    sums = values.new_zeros(count, values.shape[1]).index_add(0, move_to_device(groups, values.device), values)
    return sums / move_to_device(groups.bincount()[:, None], values.device)


def compute_span_means(values: Tensor, spans: Tensor) -> Tensor:
    """Average [tokens, width] `values` over [spans, 2] host `spans`. An empty span gives zeros."""
    lengths = (spans[:, 1] - spans[:, 0]).clamp_min(0)
    offsets = lengths.cumsum(0) - lengths
    span_offsets = torch.arange(int(lengths.sum())) - offsets.repeat_interleave(lengths)
    tokens = spans[:, 0].repeat_interleave(lengths) + span_offsets
    return embedding_bag(
        move_to_device(tokens, values.device), values, move_to_device(offsets, values.device), mode="mean"
    )
