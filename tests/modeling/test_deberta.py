import pytest
import torch
from transformers import AutoModel, DebertaV2Config

from modeling_rapl.deberta import compute_hidden_states, is_deberta_v3


@pytest.mark.parametrize("length", [1, 5, 40])
def test_the_states_equal_those_of_transformers(length):
    sizes = {"hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 24}
    positions = {"relative_attention": True, "position_buckets": 16, "pos_att_type": ["p2c", "c2p"]}
    options = {"share_att_key": True, "norm_rel_ebd": "layer_norm", "position_biased_input": False}
    config = DebertaV2Config(vocab_size=30, initializer_range=0.5, **sizes, **positions, **options)
    torch.manual_seed(0)
    model, ids = AutoModel.from_config(config).eval(), torch.randint(30, (2, length))
    mask = torch.arange(length) < torch.tensor([[length], [length // 2 + 1]])
    assert is_deberta_v3(config)
    expected = model(ids, mask.long()).last_hidden_state
    torch.testing.assert_close(compute_hidden_states(model, ids, mask.long())[-1][mask], expected[mask])
