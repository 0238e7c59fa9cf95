"""The relative position of a pair's two entities in the text."""

from __future__ import annotations

from dataclasses import dataclass

import torch
from torch import Tensor

from .processing_rapl import TokenizedDocument

NUM_DISTANCE_BUCKETS = 8
LAYOUT_FEATURE_NAMES = (
    "same_sentence",
    "log_sentence_distance",
    "log_token_distance",
    "inverse_token_distance",
    "log_skipped_mentions",
    "order",
    "overlap",
    "head_log_mention_count",
    "tail_log_mention_count",
    "head_earliness",
    "tail_earliness",
)
LAYOUT_FEATURES = len(LAYOUT_FEATURE_NAMES)
_MAX_CANDIDATES_PER_SEARCH = 1 << 21  # candidate mention pairs; each takes about 100 bytes


@dataclass
class Layout:
    """Describes each pair's two closest mentions, preferring one sentence. Tensors have a row for each pair."""

    mentions: Tensor  # [pairs, 2]: of the head and of the tail
    between: Tensor  # [pairs, 2]: the span of tokens between them, reversed if they overlap
    order: Tensor  # 1 if the head comes first, -1 if the tail does, 0 for one span
    sentences: Tensor  # how many sentences apart
    skipped: Tensor  # how many mentions lie between

    @property
    def gap(self) -> Tensor:
        return (self.between[:, 1] - self.between[:, 0]).clamp_min(0)

    @property
    def distance_buckets(self) -> Tensor:
        """Adjacent, in one sentence, in neighbouring sentences or further apart; each in either order."""
        distance = torch.where(self.sentences > 0, 1 + self.sentences.clamp_max(2), self.skipped.clamp_max(1))
        return 2 * distance + (self.order < 0)

    def append_reversed(self) -> Layout:
        """Return these pairs, followed by the same with head and tail swapped."""
        return Layout(
            torch.cat([self.mentions, self.mentions.flip(1)]),
            self.between.repeat(2, 1),
            torch.cat([self.order, -self.order]),
            self.sentences.repeat(2),
            self.skipped.repeat(2),
        )

    def compute_features(self, tokens: TokenizedDocument) -> Tensor:
        """Return [pairs, LAYOUT_FEATURE_NAMES] values of magnitude about 1, for pairs of the document `tokens`."""
        entity_indices, starts = tokens.mention_entities, tokens.mention_spans[:, 0]
        pairs = entity_indices[self.mentions]
        first_positions = starts.new_zeros(tokens.entity_count).scatter_reduce(
            0, entity_indices, starts, "amin", include_self=False
        )
        columns = [
            (self.sentences == 0).float(),
            self.sentences.clamp_max(12).log1p() / 2,
            self.gap.clamp_max(400).log1p() / 3,
            2 / (2 + self.gap),
            self.skipped.clamp_max(30).log1p() / 2,
            self.order / 2,
            (self.between[:, 1] < self.between[:, 0]).float(),
        ]
        frequency = entity_indices.bincount().clamp_max(20).log()[pairs] / 2
        earliness = 4 / (3 + first_positions[pairs])
        return torch.cat([torch.stack(columns, dim=1), frequency, earliness], dim=1)


def compute_layout(tokens: TokenizedDocument, pairs: Tensor) -> Layout:
    """Return the layout of `pairs`, the [pairs, 2] head and tail indices in the document `tokens`."""
    count = len(pairs)
    earlier, later, rank = _find_closest_mentions(tokens, torch.cat([pairs, pairs.flip(1)]))
    head_first = rank[:count] <= rank[count:]
    selected = torch.arange(count, device=pairs.device) + count * ~head_first
    earlier, later = earlier[selected], later[selected]
    mentions = torch.where(head_first[:, None], torch.stack([earlier, later], 1), torch.stack([later, earlier], 1))
    starts, ends = tokens.mention_spans.unbind(1)
    between = torch.stack([ends[earlier], starts[later]], dim=1)
    return Layout(
        mentions,
        between,
        order=(starts[mentions[:, 1]] - starts[mentions[:, 0]]).sign(),
        sentences=(tokens.mention_sentences[later] - tokens.mention_sentences[earlier]).abs(),
        skipped=torch.searchsorted(starts.unique(), between).diff()[:, 0].clamp_min(0),
    )


def _find_closest_mentions(tokens: TokenizedDocument, pairs: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """Return the closest mentions with the first entity's before the second's, and a rank (distance, then position).

    Each mention of the first entity is paired only with the next mention of the second.
    """
    entity_indices, total = tokens.mention_entities, len(tokens.mention_entities)
    counts = entity_indices.bincount()
    candidate_counts = counts[pairs[:, 0]]
    if len(pairs) > 1 and candidate_counts.sum() > _MAX_CANDIDATES_PER_SEARCH:
        halves = [_find_closest_mentions(tokens, half) for half in pairs.chunk(2)]
        earlier, later, best_ranks = (torch.cat(column) for column in zip(*halves, strict=True))
        return earlier, later, best_ranks
    by_entity = entity_indices.argsort(stable=True)
    keys = entity_indices[by_entity] * total + by_entity
    pair_indices = torch.repeat_interleave(candidate_counts)
    offsets = (
        torch.arange(len(pair_indices), device=pairs.device)
        - (candidate_counts.cumsum(0) - candidate_counts)[pair_indices]
    )
    earlier = by_entity[(counts.cumsum(0) - counts)[pairs[pair_indices, 0]] + offsets]
    later = by_entity[torch.searchsorted(keys, pairs[pair_indices, 1] * total + earlier).clamp_max(total - 1)]
    gap = tokens.mention_spans[later, 0] - tokens.mention_spans[earlier, 1]
    length = len(tokens.input_ids)
    gap = gap + length * (tokens.mention_sentences[later] != tokens.mention_sentences[earlier])
    gap = torch.where((entity_indices[later] == pairs[pair_indices, 1]) & (later > earlier), gap, 2 * length)
    ranks = (gap * total + earlier) * total + later
    best_ranks = ranks.new_zeros(len(pairs)).scatter_reduce(0, pair_indices, ranks, "amin", include_self=False)
    return best_ranks.div(total, rounding_mode="floor") % total, best_ranks % total, best_ranks
