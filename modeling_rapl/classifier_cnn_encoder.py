"""The convolutional baseline for sentences."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from .processing_rapl import TokenizedDocument

_POSITION_DIM, _KERNEL_SIZE = 16, 3


class CnnEncoder(nn.Module):
    """Word embeddings and the distances to the head and the tail, through one convolution and max-pooling."""

    def __init__(self, vocab_size: int, hidden_size: int, max_length: int) -> None:
        super().__init__()
        self.width, self.max_length = hidden_size, max_length
        self.words, self.word_norm = nn.Embedding(vocab_size, hidden_size), nn.LayerNorm(hidden_size)
        self.positions = nn.Embedding(4 * max_length, _POSITION_DIM)  # distances to the head, then to the tail
        self.position_norm = nn.LayerNorm(_POSITION_DIM)
        self.convolution = nn.Conv1d(hidden_size + 2 * _POSITION_DIM, 2 * hidden_size, _KERNEL_SIZE, padding="same")

    def forward(self, sentences: Sequence[TokenizedDocument]) -> Tensor:
        """Encode `sentences` with inserted markers as [sentences, 2 * hidden_size]."""
        device = self.words.weight.device
        input_ids = [sentence.input_ids for sentence in sentences]
        ids = pad_sequence(input_ids, batch_first=True, padding_value=-1).to(device)
        marker_positions = torch.stack([sentence.mention_spans[:, 0] for sentence in sentences]).to(device)
        # [sentences, tokens, 2]
        distances = torch.arange(ids.shape[1], device=device)[:, None] - marker_positions[:, None]
        positions = self.position_norm(self.positions(distances + ids.new_tensor([1, 3]) * self.max_length))
        token_mask = (ids >= 0)[..., None]
        inputs = torch.cat([self.word_norm(self.words(ids.clamp_min(0))), positions.flatten(2)], dim=2) * token_mask
        return (self.convolution(inputs.mT).mT.relu() * token_mask).amax(1)
