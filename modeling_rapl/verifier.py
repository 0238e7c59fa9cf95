"""The verifier: an entailment model that decides whether a pair's sentences state a relation as a fact."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from .adapted_encoder import AdaptedEncoder

_MAX_TOKENS = 192
_LABEL_SMOOTHING = 0.01


@dataclass(frozen=True)
class Claim:
    """A `statement` to check against its `premise`. Training sets `is_true`."""

    premise: str
    statement: str
    is_true: bool | None = None


class Verifier(nn.Module):
    """Args:
    config: `encoder`, the config of the `AdaptedEncoder`.
    """

    def __init__(self, config: dict[str, Any]) -> None:
        super().__init__()
        self.encoder = AdaptedEncoder(config["encoder"])
        hidden_size = config["encoder"]["hidden_size"]
        self.head = nn.Sequential(nn.Linear(hidden_size, hidden_size), nn.GELU(), nn.Linear(hidden_size, 1))

    def compute_logits(self, claims: Sequence[Claim]) -> Tensor:
        """Return [claims]: the logit that each premise states its statement."""
        logits = torch.zeros(len(claims), device=self.encoder.device)
        if claims:
            premises, statements = [claim.premise for claim in claims], [claim.statement for claim in claims]
            encodings = self.encoder.tokenize(premises, statements, truncation=True, max_length=_MAX_TOKENS)
            for indices, hidden_states in self.encoder(encodings["input_ids"]):
                logits[indices] = self.head(hidden_states[-1][:, 0].to(self.head[0].weight.dtype))[:, 0].float()
        return logits

    def forward(self, claims: Sequence[Claim]) -> Tensor:
        """Return the mean loss of labelled `claims`."""
        logits = self.compute_logits(claims)
        targets = logits.new_tensor([claim.is_true for claim in claims]).clamp(_LABEL_SMOOTHING, 1 - _LABEL_SMOOTHING)
        return binary_cross_entropy_with_logits(logits, targets)
