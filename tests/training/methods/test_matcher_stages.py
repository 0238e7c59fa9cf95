"""The tasks `pairs` and `calibrate`, and the recipe that chains them."""

import pytest
import torch
from synthetic import compute_f1, compute_separation, make_sentences

from modeling_rapl.hub.loading import load_model
from modeling_rapl.training.config import load_stages
from modeling_rapl.training.run import run_recipe, run_stages

GOLD, SUPPORT = make_sentences(36, seed=1), make_sentences(12, seed=2)
SYNTHETIC_DATA = ["data.sentences=", "data.held_out=[]", "mixed_precision=no"]


@torch.no_grad()
def embed_examples(directory):
    model, vectors = load_model(directory), []
    for encoded in model.encode(model.processor(GOLD)):
        summary = model.summarize_document(encoded, model.embed_pairs(encoded), list(encoded.tokens.positives), {})
        vectors += model.get_instances(summary).values()
    return torch.cat(vectors)


def test_pairs_learns_vectors_that_separate_the_relations(overrides, tmp_path):
    argv = [*overrides, *SYNTHETIC_DATA, "learning_rate=3e-3", "data.frozen_layers=0", "data.unrelated=0"]
    untrained = run_stages(load_stages("matcher", [*argv, "steps=0", f"-o={tmp_path / 'untrained'}"])[:1])
    trained = run_stages(load_stages("matcher", [*argv, "steps=60"])[:1])
    assert compute_separation(embed_examples(untrained), GOLD) < 0.9
    assert compute_separation(embed_examples(trained), GOLD) > 0.98


def test_calibrate_learns_scores_and_changes_only_the_calibrator(overrides, tmp_path):
    argv = [*overrides, *SYNTHETIC_DATA, "stages.pairs.steps=0", "steps=60", "data.share_facts=false"]
    argv += ["stages.calibrate.data.episodes_per_batch=2", "head_learning_rate=1e-2"]
    calibrated, uncalibrated = run_stages(load_stages("matcher", argv)[:2]), tmp_path / "run/pairs/best"
    assert compute_f1(uncalibrated, GOLD, SUPPORT) < 0.4
    assert compute_f1(calibrated, GOLD, SUPPORT) > 0.7
    before, after = (load_model(directory).state_dict() for directory in (uncalibrated, calibrated))
    assert {name.split(".")[0] for name in before if not torch.equal(before[name], after[name])} == {"calibrator"}


@pytest.mark.parametrize("family", ["bert", "xlm-roberta"])
def test_the_default_recipe_runs_all_its_stages(overrides, encoder, family):
    argv = [*overrides, *SYNTHETIC_DATA, f"encoder={encoder(family)}", "steps=2", "stages.all.data.swap_rate=0.3"]
    config = load_model(run_recipe("matcher", argv)).config
    assert [title.split()[-1] for title in config.training_metadata] == [
        "pairs",
        "calibrate",
        "pairs",
        "pairs",
        "pairs",
    ]
    assert config.window == 384
