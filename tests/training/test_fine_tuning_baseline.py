import json

import torch
from synthetic import make_sentences

from modeling_rapl.datasets_scripts.benchmarks import Benchmark
from modeling_rapl.document import check_documents
from modeling_rapl.evaluation.episodes import summarize_predictions
from modeling_rapl.task import Episode
from modeling_rapl.training import fine_tuning_baseline
from modeling_rapl.training.config import load_stages


def test_a_copy_of_the_model_learns_each_support_set(make_model, monkeypatch):
    def compute_f1(*argv):
        monkeypatch.setattr(fine_tuning_baseline, "load_stages", lambda name: load_stages(name, argv))
        predictions = fine_tuning_baseline.predict_with_fine_tuning(model, benchmark)
        return summarize_predictions(predictions, benchmark)["macro_f1"]

    model = make_model("kd-docre", labels=["a"], entity_types=["X", "Y"], hints=True)
    initial_weights = {name: tensor.clone() for name, tensor in model.state_dict().items()}
    documents = list(check_documents(make_sentences(8, labels=["born"])))
    benchmark = Benchmark(documents, [Episode((0, 1), tuple(range(2, 8)), ("born",))], {})
    assert compute_f1("steps=0") == 0
    assert compute_f1("steps=60", "head_learning_rate=1e-2") > 0.9  # a random encoder needs more than the recipe's
    torch.testing.assert_close(model.state_dict(), initial_weights)


def test_the_evaluate_command_scores_a_supervised_model(
    rapl, run_cli_expecting_error, make_model, model_dir, data_dir, tmp_path
):
    make_model("kd-docre", labels=["P17"]).save_pretrained(tmp_path)
    scores = json.loads(rapl("evaluate", "docred-heldout", "--model", tmp_path, "--json").out)
    assert (scores["documents"], scores["ign_f1"], scores["errors"]["missed"] > 6000) == (500, 0, True)
    assert "redocred" in run_cli_expecting_error("evaluate", "redocred", "--model", model_dir)
