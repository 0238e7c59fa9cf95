import json
import shutil
import subprocess
import sys
import time

import pytest
import torch
from processes import launch_two_ranks
from safetensors.torch import load_file
from tiny import ROOT, make_random_documents, write_jsonl

from modeling_rapl import InputError
from modeling_rapl.training.config import load_stages
from modeling_rapl.training.methods.base import load_initial_model
from modeling_rapl.training.methods.episodes import EpisodeMethod
from modeling_rapl.training.run import run_recipe


def load_weights(directory):
    return load_file(directory / "model.safetensors")


def read_progress(checkpoint):
    return json.loads((checkpoint / "progress.json").read_text())


def test_the_best_checkpoint_is_exported_without_local_paths(recipe, tmp_path):
    best = run_recipe(recipe, ["validate_every=2"])
    progress = read_progress(best.parent / "checkpoint-4")
    assert list(progress["scores"]) == ["2", "4"]
    assert progress["scores"][str(progress["best_step"])] == max(progress["scores"].values())
    torch.testing.assert_close(load_weights(best), load_weights(best.parent / f"checkpoint-{progress['best_step']}"))
    assert "dev score by step" in (best / "README.md").read_text()
    assert str(tmp_path) not in (best / "README.md").read_text() + (best / "config.json").read_text()


def test_a_killed_run_resumes_to_the_weights_of_an_uninterrupted_run(rapl, recipe, tmp_path):
    argv = [recipe, "steps=40", "save_every=3"]
    process = subprocess.Popen([sys.executable, ROOT / "training/run.py", *argv], stderr=subprocess.DEVNULL)
    while process.poll() is None and not list(tmp_path.glob("run/checkpoint-*")):
        time.sleep(0.01)
    process.kill()
    assert process.wait() != 0
    assert list(tmp_path.glob("run/checkpoint-*"))
    rapl("train", *argv)
    rapl("train", *argv, "--output", tmp_path / "uninterrupted")
    actual, expected = load_weights(tmp_path / "run/best"), load_weights(tmp_path / "uninterrupted/best")
    torch.testing.assert_close(actual, expected, atol=0, rtol=0)


def test_two_processes_equal_one_process_with_accumulation(recipe, tmp_path):
    method = EpisodeMethod(load_stages(recipe)[0])
    assert method.get_batch(0)["descriptions"].keys() != method.get_batch(1)["descriptions"].keys()
    launch_two_ranks(ROOT / "training/run.py", recipe)
    assert read_progress(tmp_path / "run/checkpoint-4")["settings"]["processes"] == 2
    expected = load_weights(run_recipe(recipe, ["accumulation=2", f"output={tmp_path / 'single'}"]))
    torch.testing.assert_close(load_weights(tmp_path / "run/best"), expected, atol=2e-4, rtol=0)


def test_clip_zero_disables_clipping(recipe, tmp_path):
    weights = {
        clip: load_weights(run_recipe(recipe, [f"clip={clip}", f"-o={tmp_path / clip}"]))
        for clip in ("0", "1e9", "1e-9")
    }
    torch.testing.assert_close(weights["0"], weights["1e9"])
    assert (weights["0"]["head.weight"] - weights["1e-9"]["head.weight"]).abs().max() > 1e-3


def test_a_finished_run_is_reused_only_with_the_same_values(recipe):
    weights_file = run_recipe(recipe) / "model.safetensors"
    modification_time = weights_file.stat().st_mtime_ns
    assert (run_recipe(recipe) / "model.safetensors").stat().st_mtime_ns == modification_time
    with pytest.raises(InputError, match="contains a run with steps=4, not 5"):
        run_recipe(recipe, ["steps=5"])


@pytest.mark.parametrize("is_finished", [True, False])
@pytest.mark.parametrize("key", ["train", "dev"])
def test_a_run_is_not_reused_after_its_data_has_changed(run_cli_expecting_error, recipe, tmp_path, key, is_finished):
    source = write_jsonl(tmp_path / "source.jsonl", make_random_documents(12))
    best = run_recipe(recipe, [f"data.{key}={source}"])
    if not is_finished:
        shutil.rmtree(best)
    write_jsonl(source, make_random_documents(12, seed=1))
    assert f"data.{key}={source} has changed" in run_cli_expecting_error("train", recipe, f"data.{key}={source}")


def test_a_run_is_not_reused_after_its_relations_file_has_changed(recipe, tmp_path):
    relations = tmp_path / "relations.json"
    relations.write_text('{"a": "born in"}')
    run_recipe(recipe, [f"data.relations={relations}"])
    relations.write_text('{"a": "based in"}')
    with pytest.raises(InputError, match=r"data\.relations=.* has changed"):
        run_recipe(recipe, [f"data.relations={relations}"])


def test_a_run_is_not_reused_after_its_initial_model_has_changed(recipe, make_model, tmp_path):
    model, argv = make_model("rapl"), [f"start_from={tmp_path / 'initial'}"]
    model.save_pretrained(tmp_path / "initial")
    run_recipe(recipe, argv)
    model.base_nota.data += 1
    model.save_pretrained(tmp_path / "initial")
    with pytest.raises(InputError, match=r"start_from=.* has changed"):
        run_recipe(recipe, argv)


def test_a_model_without_its_checkpoints_is_not_reused(recipe):
    shutil.rmtree(run_recipe(recipe).parent / "checkpoint-4")
    with pytest.raises(InputError, match="no checkpoint that records its inputs"):
        run_recipe(recipe)


@pytest.mark.parametrize("name", ["shipped", ""])
def test_encoder_settings_apply_to_the_initial_model(model_dir, name):
    argv = [f"start_from={name or model_dir}", "encoder_settings.hidden_dropout_prob=0.37"]
    model = load_initial_model(load_stages("matcher-fine-tune", argv)[0])
    assert model.encoder.transformer.embeddings.dropout.p == model.config.encoder_config["hidden_dropout_prob"] == 0.37
