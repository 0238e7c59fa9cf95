"""The label-conditioned scorer: it reads a label and a document together, and scores every ordered pair."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import gelu, softplus

from .adapted_encoder import AdaptedEncoder
from .devices import move_to_device
from .document import Document
from .encoded_document import compute_group_means, compute_span_means
from .label_text import format_label_query
from .layout import LAYOUT_FEATURES, compute_layout
from .pairs import build_label_matrix, iter_pair_chunks
from .processing_rapl import RaplProcessor, TokenizedDocument
from .windows import compute_window_spans

_WINDOW_SIZE, _MAX_QUERY_TOKENS = 384, 48
_MAX_BETWEEN_TOKENS = 24
_INITIAL_LOGIT = -4.0


@dataclass
class LabelQuery:
    """A document, and the "name: description" of each label to score in it. In training, those name its relations."""

    document: Document
    descriptions: list[str]


class LabelScorer(nn.Module):
    """Each label has its own encoder pass, so its logits depend on no other label and on no support.

    Args:
        config: `encoder`, the config of the `AdaptedEncoder`, and `pair_size`, the size of a pair's vector.
    """

    def __init__(self, config: dict[str, Any]) -> None:
        super().__init__()
        self.encoder = AdaptedEncoder(config["encoder"])
        hidden_size, pair_size = config["encoder"]["hidden_size"], config["pair_size"]
        self.token_norm, self.label_norm = nn.LayerNorm(hidden_size), nn.LayerNorm(hidden_size)
        # As head and as tail, each as a summand and as a factor.
        self.mention = nn.Linear(2 * hidden_size, 4 * pair_size)
        self.entity = nn.Linear(2 * hidden_size, 4 * pair_size, bias=False)
        self.between = nn.Linear(2 * hidden_size, 2 * pair_size, bias=False)  # for each order of the mentions
        self.layout = nn.Sequential(nn.Linear(LAYOUT_FEATURES, 64), nn.GELU(), nn.Linear(64, pair_size))
        self.pair_norm = nn.LayerNorm(pair_size)
        self.gate = nn.Linear(hidden_size, pair_size)
        self.output = nn.Sequential(nn.Linear(pair_size, pair_size // 2), nn.GELU(), nn.Linear(pair_size // 2, 1))

    @cached_property
    def processor(self) -> RaplProcessor:
        return RaplProcessor(self.encoder.tokenizer, marker="")

    def compute_logits(self, queries: Sequence[LabelQuery]) -> Iterator[tuple[TokenizedDocument, Tensor]]:
        """Yield each query's tokens and its [pairs, labels] logits, in the order of `iter_pair_chunks`."""
        documents = self.processor([query.document for query in queries])
        passes = [
            (tokens, text) for tokens, query in zip(documents, queries, strict=True) for text in query.descriptions
        ]
        encoded = self._encode(passes)
        for tokens, query in zip(documents, queries, strict=True):
            label_states, token_states = zip(*islice(encoded, len(query.descriptions)), strict=True)
            yield tokens, self._score_pairs(tokens, torch.stack(label_states), torch.stack(token_states, dim=1))

    def forward(self, queries: Sequence[LabelQuery]) -> Tensor:
        """Return the mean loss of a label in a document."""
        losses = []
        for query, (tokens, logits) in zip(queries, self.compute_logits(queries), strict=True):
            targets = build_label_matrix(tokens.positives, query.descriptions, tokens.entity_count, logits.device)
            positive_weights = targets / targets.sum(0).clamp_min(1).sqrt()  # a frequent label must not dominate
            negatives = logits.masked_fill(targets, -1e4)
            ranking = softplus(negatives.logsumexp(0) - logits) + 2 * softplus(-logits)
            losses.append((positive_weights * ranking).sum(0) + softplus(negatives).sum(0))
        return torch.cat(losses).mean()

    def _encode(self, passes: Sequence[tuple[TokenizedDocument, str]]) -> Iterator[tuple[Tensor, Tensor]]:
        """Yield the label's mean state [hidden] and the document's states [tokens, hidden] for each pass."""
        texts = [format_label_query(description) for _, description in passes]
        prompts = self.encoder.tokenize(texts, truncation=True, max_length=_MAX_QUERY_TOKENS)["input_ids"]
        windows = [compute_window_spans(len(tokens.input_ids) - 2, _WINDOW_SIZE, True) for tokens, _ in passes]
        input_ids, token_type_ids = [], []
        for (tokens, _), prompt, spans in zip(passes, prompts, windows, strict=True):
            for span in spans:
                content = [*tokens.input_ids[1:-1][span].tolist(), prompt[-1]]
                input_ids.append([*prompt, *content])
                token_type_ids.append([0] * len(prompt) + [1] * len(content))
        states: dict[int, Tensor] = {}
        for indices, hidden_states in self.encoder(input_ids, token_type_ids):
            states.update(zip(indices, hidden_states[-1].float().unbind(), strict=True))
        ordered = (states.pop(index) for index in range(len(input_ids)))
        for prompt, spans in zip(prompts, windows, strict=True):
            parts, start = list(islice(ordered, len(spans))), len(prompt)
            positions = torch.cat([torch.arange(span.start, span.stop) for span in spans])
            text_states = torch.cat(
                [part[start:][: span.stop - span.start] for part, span in zip(parts, spans, strict=True)]
            )
            averaged = compute_group_means(text_states, positions, spans[-1].stop)
            # The padding stands for the special tokens, which the mention spans count.
            yield torch.cat([part[:start] for part in parts]).mean(0), nn.functional.pad(averaged, (0, 0, 1, 1))

    def _score_pairs(self, tokens: TokenizedDocument, labels: Tensor, states: Tensor) -> Tensor:
        """[labels, hidden] and [tokens, labels, hidden] -> [pairs, labels]"""
        device, dtype = states.device, self.gate.weight.dtype
        labels, states = self.label_norm(labels.to(dtype)), self.token_norm(states.to(dtype))
        states = torch.cat([states, states * labels], dim=2)
        mentions = compute_span_means(states.flatten(1), tokens.mention_spans)
        entities = compute_group_means(mentions, tokens.mention_entities, tokens.entity_count)
        projected = self.mention(mentions.unflatten(1, states.shape[1:]))
        projected = projected + self.entity(entities.unflatten(1, states.shape[1:]))[tokens.mention_entities]
        head, tail, head_factor, tail_factor = projected.chunk(4, dim=2)
        between_states = torch.cat(self.between(states).chunk(2, dim=2)).flatten(1)  # [2 * tokens, labels * pair_size]
        gate, chunks = 2 * self.gate(labels).sigmoid(), []
        for pairs in iter_pair_chunks(tokens.entity_count):
            layout = compute_layout(tokens, pairs)
            start, end = layout.between.unbind(1)
            spans = torch.stack([start.maximum(end - _MAX_BETWEEN_TOKENS), end], dim=1)
            between = compute_span_means(between_states, spans + len(states) * (layout.order < 0)[:, None])
            heads, tails = move_to_device(layout.mentions, device).unbind(1)
            summed = (
                head[heads] + tail[tails] + head_factor[heads] * tail_factor[tails] + between.unflatten(1, gate.shape)
            )
            summed = summed + self.layout(move_to_device(layout.compute_features(tokens), device).to(dtype))[:, None]
            chunks.append(self.output(gelu(self.pair_norm(summed)) * gate)[..., 0].float() + _INITIAL_LOGIT)
        return torch.cat(chunks)
