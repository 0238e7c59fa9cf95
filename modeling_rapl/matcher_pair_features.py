"""The default model's views of entities and pairs. None of them depends on a task."""

from collections.abc import Iterator
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn.functional import gelu, normalize

from .devices import move_to_device
from .encoded_document import EncodedDocument, compute_span_means
from .layout import LAYOUT_FEATURES, compute_layout
from .matcher_lexicon import Lexicon
from .pairs import PAIRS_PER_CHUNK

PAIR_VIEWS = ("semantic", "between", "context")
ENTITY_VIEWS = ("name", "neighbours", "state")
PAIR_LEXICON_WIDTH = 128
_BETWEEN_TOKENS, _TOKENS_BEFORE, _TOKENS_AFTER = 20, 5, 2


@dataclass
class PairFeatures:
    """A chunk of ordered pairs. The second half contains the first half's pairs, reversed.

    `views` stores unit vectors [pairs, width]: the learned `semantic` one, and the frozen word vectors of the tokens
    `between` the closest mentions and of the `context` that both entities attend to.
    `entities` stores [entities, width], for the whole document: the frozen vectors of each entity's `name` and of its
    mentions' `neighbours`, and the encoder's `state`.
    """

    pairs: Tensor  # [pairs, 2]
    views: dict[str, Tensor]
    entities: dict[str, Tensor]
    relatedness: Tensor  # [pairs, 2]: the logit of any relation from head to tail, and from tail to head
    structure: Tensor  # [pairs, STRUCTURE_FEATURES]
    distance_buckets: Tensor  # [pairs]: see Layout.distance_buckets


def get_relatedness(structure: Tensor) -> Tensor:
    """Return the [pairs, 2] relatedness logits that `structure` stores, clamped to [-12, 6]."""
    return 4 * (structure[:, -2:] - 1)


class PairEmbedder(nn.Module):
    """Computes the views of all entity pairs from the encoder's output and the lexicon."""

    def __init__(self, width: int, pair_width: int, lexicon_width: int) -> None:
        super().__init__()
        self.entity_norm = nn.LayerNorm(width)
        self.entity = nn.Linear(2 * width, 3 * width)  # as head, as tail, and for their product
        self.mention = nn.Linear(width, 2 * width, bias=False)  # as head and as tail
        self.shared = nn.Linear(3 * width, width, bias=False)  # what both directions have in common
        self.layout = nn.Sequential(nn.Linear(LAYOUT_FEATURES, 64), nn.GELU(), nn.Linear(64, width))
        self.norm = nn.LayerNorm(width)
        self.output = nn.Linear(width, pair_width // 2 + 1)
        self.description = nn.Linear(lexicon_width, pair_width, bias=False)

    def project_descriptions(self, embeddings: Tensor) -> Tensor:
        """Project [labels, lexicon width] description `embeddings` to unit vectors in the semantic pair space."""
        return normalize(self.description(embeddings).float(), dim=-1)

    def forward(self, document: EncodedDocument, lexicon: Lexicon) -> Iterator[PairFeatures]:
        """Yield the features of all ordered pairs of `document`, in chunks of at most PAIRS_PER_CHUNK."""
        tokens, host, hidden = document.tokens, document.host, document.hidden
        spans, width, device = host.mention_spans, hidden.shape[1], hidden.device
        words, weighted = lexicon(tokens.input_ids)
        before = torch.stack([(spans[:, 0] - _TOKENS_BEFORE).clamp_min(0), spans[:, 0]], dim=1)
        after = torch.stack([spans[:, 1], (spans[:, 1] + _TOKENS_AFTER).clamp_max(len(hidden))], dim=1)
        neighbour_sums = _TOKENS_BEFORE * compute_span_means(weighted, before) + _TOKENS_AFTER * compute_span_means(
            weighted, after
        )
        states = document.average_by_entity(compute_span_means(hidden, spans))
        entities = {
            "name": normalize(document.average_by_entity(compute_span_means(weighted, spans)), dim=-1),
            "neighbours": normalize(document.average_by_entity(neighbour_sums), dim=-1),
            "state": normalize(states, dim=-1),
        }
        pooled = torch.cat([self.entity_norm(document.pool_markers()), states], dim=1)
        head, tail, factor = self.entity(pooled).chunk(3, dim=1)
        as_head, as_tail = self.mention(hidden[tokens.mention_spans[:, 0]]).chunk(2, dim=1)
        as_head, as_tail = as_head + head[tokens.mention_entities], as_tail + tail[tokens.mention_entities]
        token_values = torch.cat([hidden, words[:, :PAIR_LEXICON_WIDTH]], dim=1)
        weighted_values = torch.cat([hidden, weighted[:, :PAIR_LEXICON_WIDTH]], dim=1)

        unordered = torch.triu_indices(tokens.entity_count, tokens.entity_count, 1).T
        for pairs in unordered.split(PAIRS_PER_CHUNK // 2):
            layout = compute_layout(host, pairs)
            start, end = layout.between.unbind(1)
            between = compute_span_means(token_values, torch.stack([start.maximum(end - _BETWEEN_TOKENS), end], dim=1))
            context = document.compute_pair_context(pairs, weighted_values)
            pairs = move_to_device(pairs, device)
            product = factor[pairs[:, 0]] * factor[pairs[:, 1]]
            shared = self.shared(torch.cat([context[:, :width], between[:, :width], product], dim=1))
            name_similarity = entities["name"][pairs].prod(1).sum(1, keepdim=True)

            layout = layout.append_reversed()
            layout_features, mentions = (
                move_to_device(layout.compute_features(host), device),
                move_to_device(layout.mentions, device),
            )
            mixed = as_head[mentions[:, 0]] + as_tail[mentions[:, 1]] + shared.repeat(2, 1)
            forward = self.output(gelu(self.norm(mixed + self.layout(layout_features)))).float()
            # A pair's vector contains both directions, so an inverse relation is as easy as the relation itself.
            directions = torch.stack([forward, forward.roll(len(pairs), 0)], dim=1)  # [pairs, 2, half + 1]
            relatedness = directions[..., 0]
            yield PairFeatures(
                pairs=torch.cat([pairs, pairs.flip(1)]),
                views={
                    "semantic": normalize(directions[..., 1:].flatten(1), dim=-1),
                    "between": normalize(between[:, width:], dim=-1).repeat(2, 1),
                    "context": normalize(context[:, width:], dim=-1).repeat(2, 1),
                },
                entities=entities,
                relatedness=relatedness,
                structure=torch.cat(
                    [layout_features, name_similarity.repeat(2, 1), relatedness.clamp(-12, 6) / 4 + 1], dim=1
                ),
                distance_buckets=move_to_device(layout.distance_buckets, device),
            )
