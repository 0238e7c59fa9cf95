import json

import pytest
from synthetic import FAST_LEARNING, compute_f1, make_sentences, read_results, write_sentences
from tiny import SUPPORT, write_jsonl

from modeling_rapl.training.run import run_recipe


@pytest.mark.parametrize(
    "variant", [[], ["model.loss=adaptive_threshold", "model.axial_layers=0", "model.hints=false"]], ids=" ".join
)
def test_supervised_training_generalizes_to_new_documents(rapl, overrides, tmp_path, variant):
    dev, test = (
        write_sentences(tmp_path / "dev.jsonl", 12, seed=1),
        write_sentences(tmp_path / "test.jsonl", 36, seed=2),
    )
    argv = [*overrides, *variant, *FAST_LEARNING, f"data.dev={dev}", f"data.test={test}", "mixed_precision=no"]
    untrained = run_recipe("kd-docre", [*argv, "steps=0", f"-o={tmp_path / 'untrained'}"])
    assert compute_f1(untrained, make_sentences(36, seed=2)) < 0.2
    best = run_recipe("kd-docre", [*argv, "epochs=8", "data.documents_per_batch=6"])
    assert (best.parent / f"checkpoint-{8 * 96 // 6}").is_dir()
    rapl("extract", test, "--model", best, "-o", tmp_path / "out.jsonl")
    scores = json.loads(rapl("score", tmp_path / "out.jsonl", "--gold", test, "--json").out)
    assert scores["f1"] == read_results(best)["f1"] > 0.9


def test_an_unannotated_document_is_rejected(run_cli_expecting_error, overrides, train_file):
    write_jsonl(train_file, [*SUPPORT, {key: SUPPORT[0][key] for key in ("text", "entities")}])
    assert 'line 4 has no "relations"' in run_cli_expecting_error("train", "kd-docre", *overrides)
