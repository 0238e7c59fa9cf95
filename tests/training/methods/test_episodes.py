import pytest
import torch
from safetensors.torch import load_file
from synthetic import FAST_LEARNING, LABELS, compute_f1, make_sentences, write_sentences

from modeling_rapl import Extractor
from modeling_rapl.training.config import load_stages
from modeling_rapl.training.methods.episodes import EpisodeMethod
from modeling_rapl.training.run import run_recipe


@pytest.mark.parametrize("architecture", ["rapl", "rapl-mnav"])
def test_episodic_training_learns_to_match_queries_to_the_support(overrides, tmp_path, architecture):
    labels = LABELS[:3]
    write_sentences(tmp_path / "train.jsonl", 96, labels=labels)
    argv = [*overrides, *FAST_LEARNING, f"architecture={architecture}", "model.threshold=0.5", "data.dev="]
    argv += [
        "data.support=1",
        "data.queries=4",
        "data.mirrored=false",
        "data.episodes_per_batch=3",
        "mixed_precision=no",
    ]
    gold, support = make_sentences(30, seed=1, labels=labels), make_sentences(6, seed=2, labels=labels)
    assert compute_f1(run_recipe("rapl-cpu", [*argv, "steps=0", f"-o={tmp_path / 'untrained'}"]), gold, support) < 0.6
    assert compute_f1(run_recipe("rapl-cpu", [*argv, "steps=100"]), gold, support) > 0.9


@pytest.mark.parametrize(
    ("base", "variant"),
    [
        ([], ["model.contrastive_weight=0"]),
        ([], ["model.relation_attention=false"]),
        ([], ["model.nota_mix=0"]),
        ([], ["model.contrastive=supervised"]),
        ([], ["data.schema=true", "data.mirrored=true"]),
        ([], ["mixed_precision=bf16"]),
        (["architecture=rapl-mnav"], ["model.support_nota=true"]),
        (["architecture=rapl-mnav"], ["model.marker="]),
    ],
    ids=" ".join,
)
def test_each_variant_changes_the_trained_weights(recipe, tmp_path, base, variant):
    argv = [*base, "steps=2", "data.support=3", "data.episodes_per_batch=2", "data.dev="]
    base_weights, variant_weights = (
        load_file(run_recipe(recipe, [*argv, *extra, f"-o={tmp_path / name}"]) / "model.safetensors")
        for name, extra in (("base", []), ("variant", variant))
    )
    assert all(tensor.isfinite().all() for tensor in variant_weights.values())
    assert any(not torch.allclose(base_weights[name], variant_weights[name], atol=1e-4) for name in base_weights)


def test_the_selected_threshold_is_saved_and_reproduces_the_dev_score(recipe):
    argv = ["data.choose_threshold=true", "model.threshold=1.0", "data.frozen_layers=1"]
    method = EpisodeMethod(*load_stages(recipe, [*argv, "data.choose_threshold=false"]))
    method.model = Extractor.load(run_recipe(recipe, argv)).model
    assert method.model.config.threshold <= 0.5
    expected = method.model.config.training_metadata["Stage 1: episodes"]["dev score by step"]["4"]
    assert 0 < round(method.validate(), 4) == expected
