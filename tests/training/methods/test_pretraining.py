import pytest
import torch
from synthetic import FAST_LEARNING, compute_separation, make_sentences
from tiny import WORDS, document, write_jsonl
from transformers import AutoModel

from modeling_rapl import InputError, RaplModel
from modeling_rapl.hub.loading import load_model
from modeling_rapl.training.run import run_recipe


def test_cp_learns_embeddings_that_separate_the_relations(overrides, tmp_path):
    def train_and_score(steps):
        argv = [*overrides, *FAST_LEARNING, "data.couples_per_batch=6", "mixed_precision=no", f"steps={steps}"]
        model, gold = load_model(run_recipe("cp", [*argv, f"-o={tmp_path / str(steps)}"])), make_sentences(36, seed=1)
        return compute_separation(model.embed(gold), gold)

    assert train_and_score(0) < 0.75
    assert train_and_score(100) > 0.95


def test_mtb_learns_to_match_entity_pairs_without_labels(overrides, train_file, tmp_path):
    def make_unlabelled_sentences(words):
        texts = [f"[{head}] {word} [{tail}] ." for head, tail in entity_pairs for word in words]
        return [{key: value for key, value in document(text).items() if key != "relations"} for text in texts]

    def train_and_score(steps):
        """The accuracy of the model's decision that two new sentences have the same entities."""
        argv = [*overrides, *FAST_LEARNING, "data.blank_rate=0", "model.mask_rate=0", "mixed_precision=no"]
        argv += ["data.couples_per_batch=8", f"steps={steps}", f"-o={tmp_path / str(steps)}"]
        vectors = load_model(run_recipe("mtb", argv)).embed(make_unlabelled_sentences(WORDS[8:]))
        pair_ids = torch.arange(len(entity_pairs)).repeat_interleave(len(WORDS[8:]))
        return ((vectors @ vectors.T > 0) == (pair_ids[:, None] == pair_ids)).float().mean()

    entity_pairs = [("n0", "n1"), ("n0", "n2"), ("n0", "n3")]
    write_jsonl(train_file, make_unlabelled_sentences(WORDS[:8]))
    with pytest.raises(InputError, match="no related pair"):
        run_recipe("cp", overrides)
    assert train_and_score(0) < 0.4
    assert train_and_score(150) > 0.9


def test_other_models_start_from_the_pretrained_encoder(overrides, tmp_path):
    best = run_recipe("cp", [*overrides, "steps=2", "data.couples_per_batch=4"])
    pretrained, rapl_model = load_model(best), RaplModel.from_encoder(best / "encoder")
    expected, actual, initial = (
        transformer.encoder.layer[-1].output.dense.weight
        for transformer in (
            pretrained.encoder.transformer,
            rapl_model.encoder.transformer,
            AutoModel.from_pretrained(tmp_path / "encoder"),
        )
    )
    assert torch.equal(actual, expected) and not torch.equal(actual, initial)
    argv = [*overrides, f"encoder={best / 'encoder'}", f"output={best.parent / 'next'}", "steps=1"]
    assert len(load_model(run_recipe("classifier", argv)).processor.tokenizer) == len(pretrained.processor.tokenizer)
    assert not list(best.parent.glob(".sentences*"))
