from itertools import pairwise

import pytest
import torch
from tiny import DOCUMENTS, FAMILIES, SUPPORT, document
from transformers import AutoModel

from modeling_rapl.pairs import iter_pair_chunks
from modeling_rapl.windows import compute_window_spans


@pytest.mark.parametrize("family", FAMILIES)
def test_states_and_pair_attention_equal_those_of_eager_attention(make_model, encoder, family):
    model = make_model("rapl", family)
    eager = AutoModel.from_pretrained(encoder(family), attn_implementation="eager").eval()
    short = document("[Lego] is in [Billund] and [Lego] is a maker")
    batch = model.processor([short, short | {"text": short["text"] + " in the company"}, *SUPPORT, *DOCUMENTS])
    assert model.encoder.transformer.config._attn_implementation == "sdpa"
    for tokens, encoded in zip(batch, model.encode(batch), strict=True):
        expected = eager(tokens.input_ids[None], output_attentions=True)
        rows = expected.attentions[-1][0][:, tokens.mention_spans[:, 0]]
        first, second = (rows[:, tokens.mention_entities == entity].mean(1) for entity in (0, 1))
        shared = (first * second).mean(0)
        torch.testing.assert_close(encoded.hidden, expected.last_hidden_state[0], atol=1e-5, rtol=1e-4)
        torch.testing.assert_close(encoded.compute_pair_attention(torch.tensor([[0, 1]]))[0], shared / shared.sum())


@pytest.mark.parametrize("length", [510, 511, 1023, 20_000])
@pytest.mark.parametrize("tight", [False, True])
def test_windows_cover_every_token_at_a_linear_cost(length, tight):
    spans = compute_window_spans(length, 510, tight)
    assert (spans[0].start, spans[-1].stop) == (0, length)
    assert all(earlier.stop - later.start >= 127 for earlier, later in pairwise(spans))
    assert len(spans) <= length / 380 + 1
    sizes = [span.stop - span.start for span in spans]
    assert max(sizes) <= 510
    assert sum(sizes) < length + 128 * len(spans) - 127 if tight else min(sizes) == 510


def test_memory_grows_with_the_length_alone(make_model):
    model = make_model("rapl")

    def measure_attention_size(sentences):
        (encoded,) = model.encode(model.processor([document(" ".join(f"the [n{i}] in a" for i in range(sentences)))]))
        return sum(tile.rows.numel() for tile in encoded.tiles) / len(encoded.hidden)

    assert measure_attention_size(2000) < 1.2 * measure_attention_size(500)


@pytest.mark.parametrize("tight", [False, True])
def test_pair_context_equals_attention_times_values_across_windows(make_model, tight):
    model = make_model("rapl", window=32, tight_windows=tight)
    (encoded,) = model.encode(model.processor(SUPPORT[:1]))
    (pairs,) = iter_pair_chunks(encoded.tokens.entity_count)
    attention = encoded.compute_pair_attention(pairs)
    assert set(attention.sum(1).round(decimals=4).tolist()) == {0.0, 1.0}  # some pairs share no window
    torch.testing.assert_close(encoded.compute_pair_context(pairs, encoded.hidden), attention @ encoded.hidden)
