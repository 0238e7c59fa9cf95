"""Frozen word vectors: the pretrained encoder's output for each token, stored as a lookup table."""

import torch
from torch import Tensor, nn
from torch.nn import functional


class Lexicon(nn.Module):
    """Preserves the vocabulary that fine-tuning loses. Columns are principal components, by decreasing variance."""

    vectors: Tensor
    weights: Tensor

    def __init__(self, vocabulary_size: int, width: int) -> None:
        super().__init__()
        self.register_buffer("vectors", torch.zeros(vocabulary_size, width, dtype=torch.int8))
        self.register_buffer("weights", torch.ones(vocabulary_size))  # low for frequent tokens

    def forward(self, ids: Tensor) -> tuple[Tensor, Tensor]:
        """Return the [tokens, width] unit vectors of `ids`, and the same scaled by each token's weight."""
        unit = functional.normalize(self.vectors[ids].float(), dim=-1)
        return unit, unit * self.weights[ids, None]

    def embed_description(self, ids: Tensor) -> Tensor:
        """Return a unit vector for the token `ids` of "name: description". Earlier tokens have more weight."""
        _, words = self(ids.to(self.vectors.device))
        decay = 1 / (1 + torch.arange(len(words), device=words.device) / 2)
        return functional.normalize((decay[:, None] * words).sum(0), dim=0)
