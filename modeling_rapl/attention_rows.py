"""Reads a few rows of the last layer's attention, while every layer stays on SDPA."""

import copy
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn
from transformers import AttentionInterface, PreTrainedModel

from .document import InputError

_NAME = "sdpa_with_rows"


@dataclass
class RowRequest:
    """Pass it to the encoder as `row_request`; the last layer fills in `rows`."""

    positions: Tensor  # [windows, rows]
    rows: Tensor | None = None  # [windows, heads, rows, tokens]


def _attend(module: nn.Module, query: Tensor, key: Tensor, value: Tensor, mask: Tensor | None, **options: Any) -> Any:
    request = options.pop("row_request", None)
    if request is not None:
        row_indices = request.positions[:, None, :, None]
        scaling = options.get("scaling") or query.shape[-1] ** -0.5
        scores = (query.take_along_dim(row_indices, dim=2) @ key.mT * scaling).float()
        if mask is not None:
            scores = scores.masked_fill(
                ~mask.expand(-1, -1, key.shape[2], -1).take_along_dim(row_indices, dim=2), -torch.inf
            )
        request.rows = scores.softmax(-1)
    return AttentionInterface()["sdpa"](module, query, key, value, mask, **options)


def create_unsupported_encoder_error(model_type: str) -> InputError:
    """Return the error for an encoder of `model_type` whose attention rows cannot be read."""
    return InputError(
        f"The encoder type {model_type!r} is not supported: the model needs bidirectional SDPA attention. "
        "Use BERT, RoBERTa, XLM-R or ModernBERT."
    )


def enable_attention_rows(encoder: PreTrainedModel) -> None:
    """Make the last layer of `encoder` answer `RowRequest`s. Raises `InputError` for an unsupported architecture."""
    layers: list[Any] = [m for m in encoder.modules() if hasattr(m, "is_causal") and hasattr(m, "config")]
    if not layers or any(layer.is_causal for layer in layers):
        raise create_unsupported_encoder_error(encoder.config.model_type)
    AttentionInterface.register(_NAME, _attend)
    # A separate config, so that the model still builds its masks for SDPA.
    layers[-1].config = copy.copy(layers[-1].config)
    layers[-1].config._attn_implementation = _NAME
