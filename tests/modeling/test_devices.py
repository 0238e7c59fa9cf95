from contextlib import nullcontext

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from tiny import SUPPORT, document, make_random_documents

from modeling_rapl import devices
from modeling_rapl.batching import batch_by_budget, batch_documents
from modeling_rapl.extraction import build_task
from modeling_rapl.pairs import from_grid, iter_pair_chunks, to_grid
from modeling_rapl.windows import batch_padded_lengths

(TWO_CHUNKS,) = make_random_documents(1, entities=70)
MIXED = [*make_random_documents(3), document("[a] [b] " + "the " * 700 + "[c]"), document("[a] [a]"), TWO_CHUNKS]


def move_to_meta(model, monkeypatch):
    """A tensor on the meta device has no values, so any device synchronization fails there."""
    model.to("meta")
    monkeypatch.setattr(torch, "autocast", lambda *_, **__: nullcontext())  # meta has none
    # With padding, transformers looks at the mask once for each batch of windows.
    monkeypatch.setattr(
        "modeling_rapl.encoder.batch_similar_lengths",
        lambda lengths, _: ((size, [index]) for index, size in enumerate(lengths)),
    )


@pytest.mark.parametrize("architecture", ["rapl-matcher", "rapl", "rapl-mnav", "kd-docre"])
@torch.no_grad()
def test_scoring_reads_nothing_back_from_the_device(make_model, architecture, monkeypatch):
    model = make_model(architecture, **({"labels": ["a"], "hints": True} if architecture == "kd-docre" else {}))
    if model.is_few_shot:
        model.set_task(build_task(model, SUPPORT))
    move_to_meta(model, monkeypatch)
    encoded = model.encode(model.processor(MIXED))
    scores = model.compute_all_scores(model.task, ((item.tokens, model.embed_pairs(item)) for item in encoded))
    assert [(item.device.type, len(item)) for item in scores] == [("meta", len(d["entities"])) for d in MIXED]


@torch.no_grad()
def test_discovery_reads_back_only_through_copy_to_host(make_model, monkeypatch):
    model = make_model()
    move_to_meta(model, monkeypatch)
    monkeypatch.setattr(
        "modeling_rapl.modeling_matcher.copy_to_host", lambda tables: (torch.zeros(t.shape) for t in tables)
    )
    assert [pairs for pairs, _ in model.compute_pair_vectors(MIXED, [None] * len(MIXED))] == [[]] * len(MIXED)


@torch.no_grad()
def test_each_document_keeps_its_own_pair_vectors(make_model):
    model = make_model()
    documents = [TWO_CHUNKS, document("[a] [b]"), document("[c] the [b] [a]")]
    requested = [[(0, 1), (69, 68)], [(1, 0)], [(0, 2)]]
    for (pairs, vectors), item, value in zip(
        model.compute_pair_vectors(documents, requested), documents, requested, strict=True
    ):
        assert pairs == value
        torch.testing.assert_close(vectors, next(model.compute_pair_vectors([item], [value]))[1], atol=1e-4, rtol=0)


@given(st.lists(st.integers(0, 12)))
def test_groups_keep_the_order_and_the_budget(sizes):
    groups = list(batch_by_budget(sizes, int, 10))
    assert [size for group in groups for size in group] == sizes
    assert all(len(group) == 1 or 0 <= sum(group) <= 10 for group in groups if group) and all(groups)


def test_batches_shrink_for_long_documents_and_grow_on_an_accelerator():
    def get_first_batch_size(length, device):
        return len(next(batch_documents([{"text": "a" * length}] * 200, torch.device(device))))

    assert [get_first_batch_size(10, "cpu"), get_first_batch_size(16_000, "cpu"), get_first_batch_size(10, "cuda")] == [
        16,
        2,
        128,
    ]


def test_copied_tensors_keep_their_values(monkeypatch):
    monkeypatch.setattr(devices, "_VALUES_PER_TRANSFER", 20)
    tensors = [torch.rand(count, count, 2) for count in (2, 0, 1, 5, 2)]
    assert all(torch.equal(*pair) for pair in zip(devices.copy_to_host(tensors), tensors, strict=True))


@pytest.mark.parametrize("count", [0, 1, 2, 5])
def test_a_grid_stores_each_pair_in_its_cell(count):
    (pairs,) = iter_pair_chunks(count)
    grid = to_grid(pairs + 1, count)
    assert torch.equal(grid[pairs.unbind(1)], pairs + 1) and not grid.diagonal().any()
    assert torch.equal(from_grid(grid), pairs + 1)


@pytest.mark.parametrize("architecture", ["rapl-matcher", "rapl"])
@torch.no_grad()
def test_bf16_on_a_cpu_is_close_to_float32_and_the_same_in_any_batch(make_model, architecture, monkeypatch):
    monkeypatch.setattr("modeling_rapl.encoder.has_bf16", lambda _: True)
    exact, reduced = (make_model(architecture, window=40, cpu_bf16=setting) for setting in (False, True))
    reduced.load_state_dict(exact.state_dict())
    tokens = exact.processor([*make_random_documents(12), *(document("[a] [b] " + "the " * n) for n in range(30))])
    for item, batched, expected in zip(tokens, reduced.encode(tokens), exact.encode(tokens), strict=True):
        assert 0 < (batched.hidden - expected.hidden).abs().max() < 0.1
        torch.testing.assert_close(reduced.encode([item])[0].hidden, batched.hidden)


@torch.no_grad()
def test_a_cpu_without_bf16_stays_in_float32(make_model, monkeypatch):
    monkeypatch.setattr("modeling_rapl.encoder.has_bf16", lambda _: False)
    exact, requested_bf16 = (make_model("rapl-matcher", cpu_bf16=setting) for setting in (False, True))
    requested_bf16.load_state_dict(exact.state_dict())
    tokens = exact.processor(SUPPORT[:1])
    assert torch.equal(requested_bf16.encode(tokens)[0].hidden, exact.encode(tokens)[0].hidden)


@given(st.lists(st.integers(1, 100), min_size=1))
def test_a_padded_length_depends_on_no_other_window(lengths):
    padded = {index: length for length, batch in batch_padded_lengths(lengths, 100) for index in batch}
    assert [padded[index] for index in range(len(lengths))] == [
        next(batch_padded_lengths([value], 100))[0] for value in lengths
    ]
    assert all(value <= padded[index] <= 100 for index, value in enumerate(lengths))
