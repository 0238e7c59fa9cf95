"""The pre-trained mention detector: a state for each word, mention boundaries, and the types of its corpora."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from .adapted_encoder import AdaptedEncoder
from .encoded_document import compute_span_means
from .entity_words import Span, find_overlapping_ranges, split_words

Mention = tuple[int, int, str]  # start, end and type


@dataclass
class TaggedText:
    """A training example of the detector, with its mentions in characters."""

    text: str
    mentions: list[Mention]
    corpus: str


@dataclass
class WordTags:
    """The targets of each word: its type index, with 0 outside mentions, and whether a mention starts or ends there."""

    types: Tensor  # [words]
    boundaries: Tensor  # [words, 2]


def tag_words(words: Sequence[Span], mentions: Sequence[Mention], types: Sequence[str]) -> WordTags:
    """Turn mentions into word targets. Of two overlapping mentions, the longer one counts.

    Args:
        words: The character span of each word.
        mentions: The mentions, in characters.
        types: The type names. A word's target is 1 + the index of its type.
    """
    type_indices, boundaries = [0] * len(words), torch.zeros(len(words), 2)
    ordered = sorted(mentions, key=lambda mention: mention[0] - mention[1])
    ranges = find_overlapping_ranges(words, (mention[:2] for mention in ordered)).tolist()
    for (start, end), (_, _, entity_type) in zip(ranges, ordered, strict=True):
        if start < end and not any(type_indices[start:end]):
            type_indices[start:end] = [1 + types.index(entity_type)] * (end - start)
            boundaries[start, 0] = boundaries[end - 1, 1] = 1
    return WordTags(torch.tensor(type_indices, dtype=torch.long), boundaries)


class MentionDetector(nn.Module):
    """Each corpus has its own type head, since each leaves other types unmarked. All share the boundary head.

    Args:
        config: `encoder`, the config of the `AdaptedEncoder`, and `types`, a list of each corpus and its type names.
            The first corpus gives the types of the names that are found without a support.
    """

    def __init__(self, config: dict[str, Any]) -> None:
        super().__init__()
        self.types: dict[str, list[str]] = dict(config["types"])
        self.encoder = AdaptedEncoder(config["encoder"])
        self.hidden_size = config["encoder"]["hidden_size"]
        offsets = accumulate((1 + len(names) for names in self.types.values()), initial=2)
        self.columns = {corpus: slice(*ends) for corpus, ends in zip(self.types, pairwise(offsets), strict=True)}
        self.head = nn.Linear(self.hidden_size, max(columns.stop for columns in self.columns.values()))

    def encode(self, texts: Sequence[str], words: Sequence[Sequence[Span]]) -> list[Tensor]:
        """Return [words, layers, hidden] for each text: the mean of a word's tokens at every second layer."""
        encodings = self.encoder.tokenize(texts, truncation=True, max_length=512)
        states: dict[int, Tensor] = {}
        for indices, hidden_states in self.encoder(encodings["input_ids"]):
            layers = torch.stack(hidden_states[::-2][::-1], dim=2).float()  # [texts, tokens, layers, hidden]
            for index, token_states in zip(indices, layers.unbind(), strict=True):
                tokens = find_overlapping_ranges(encodings["offset_mapping"][index][1:-1], words[index]) + 1
                means = compute_span_means(token_states.flatten(1), torch.from_numpy(tokens))
                states[index] = means.unflatten(1, layers.shape[2:])
        return [states[index] for index in range(len(texts))]

    def forward(self, examples: Sequence[TaggedText]) -> Tensor:
        """Return the mean loss over the words of `examples`."""
        words = [split_words(example.text) for example in examples]
        losses = []
        for example, spans, states in zip(examples, words, self.encode([e.text for e in examples], words), strict=True):
            tags, logits = tag_words(spans, example.mentions, self.types[example.corpus]), self.head(states[:, -1])
            types, boundaries = tags.types.to(logits.device), tags.boundaries.to(logits.device)
            # Boundaries are conditional on a word being in a mention, so they hold for types that a corpus omits.
            boundary_loss = binary_cross_entropy_with_logits(logits[:, :2].float(), boundaries, reduction="none")
            type_loss = cross_entropy(logits[:, self.columns[example.corpus]].float(), types, reduction="none")
            losses.append(type_loss + boundary_loss.sum(1) * (types > 0))
        return torch.cat(losses).mean()
