"""A forward pass of DeBERTa-v3 for short sequences.

`transformers` scores every token against all 512 relative positions. A sentence uses a tenth of them, so scoring only
those halves the time, with the same result.
"""

from typing import Any

import torch
from torch import Tensor


def is_deberta_v3(config: Any) -> bool:
    """Return whether `compute_hidden_states` implements the model with this config."""
    return (
        config.model_type == "deberta-v2"
        and getattr(config, "share_att_key", False)
        and config.relative_attention
        and set(config.pos_att_type) == {"c2p", "p2c"}
        and not getattr(config, "conv_kernel_size", 0)
    )


def compute_hidden_states(transformer: Any, input_ids: Tensor, attention_mask: Tensor) -> list[Tensor]:
    """Return the [sequences, tokens, hidden] states of the embeddings and of each layer.

    Args:
        transformer: A `DebertaV2Model` for which `is_deberta_v3` holds.
        input_ids: [sequences, tokens]
        attention_mask: [sequences, tokens], 0 for padding.
    """
    states = [transformer.embeddings(input_ids=input_ids, mask=attention_mask)]
    positions = transformer.encoder.get_rel_embedding()
    center = len(positions) // 2
    span = min(center, input_ids.shape[1])
    positions = positions[None, center - span : center + span]
    indices = (transformer.encoder.get_rel_pos(states[0])[0] + span).clamp(0, 2 * span - 1)  # [queries, keys]
    padding = torch.where(attention_mask.bool(), 0.0, -1e9)[:, None, None]
    for layer in transformer.encoder.layer:
        attended = layer.attention.output(
            _attend(layer.attention.self, states[-1], positions, indices, padding), states[-1]
        )
        states.append(layer.output(layer.intermediate(attended), attended))
    return states


def _attend(attention: Any, states: Tensor, positions: Tensor, indices: Tensor, padding: Tensor) -> Tensor:
    def split_heads(values: Tensor) -> Tensor:
        return values.unflatten(2, (attention.num_attention_heads, -1)).transpose(1, 2)

    query, key, value = (
        split_heads(f(states)) for f in (attention.query_proj, attention.key_proj, attention.value_proj)
    )
    position_query, position_key = (split_heads(f(positions))[0] for f in (attention.query_proj, attention.key_proj))
    shape = (*query.shape[:3], -1)
    to_position = torch.einsum("bhqd,hpd->bhqp", query, position_key).gather(3, indices.expand(shape))
    from_position = torch.einsum("bhkd,hpd->bhkp", key, position_query).gather(3, indices.T.expand(shape)).mT
    scores = (query @ key.mT + to_position + from_position) * (3 * query.shape[3]) ** -0.5 + padding
    return (scores.softmax(3).to(value.dtype) @ value).transpose(1, 2).flatten(2)
