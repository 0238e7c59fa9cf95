import json

import evaluate
import pytest
from tiny import ROOT, document, write_jsonl

GOLD = document(
    "[Ann] met [Bob] in [Rome]. Later came [Eve].", (0, 1, "a"), (1, 2, "a"), (0, 2, "b"), (3, 0, "a"), id="d"
)
PREDICTED = document("[Ann] met [Bob] in [Rome]. Later came [Eve].", (0, 1, "a"), (0, 2, "a"), (2, 3, "a"), id="d")
TRAIN = document("[Bob] knows [Ann].", (1, 0, "a"))
EXPECTED = {
    "precision": 1 / 3,
    "recall": 1 / 4,
    "f1": 2 / 7,
    "ign_f1": 0,
    "intra_f1": 2 / 5,
    "inter_f1": 0,
    "frequent_f1": None,
    "long_tail_f1": None,
    "two_hop_f1": 2 / 5,
    "errors": {"correct": 1, "wrong": 1, "extra": 1, "missed": 2},
}


@pytest.fixture
def write_files(tmp_path):
    def write(predicted, gold=(GOLD,)):
        return write_jsonl(tmp_path / "out.jsonl", predicted), "--gold", write_jsonl(tmp_path / "gold.jsonl", gold)

    return write


def test_scores_match_the_official_scorer(rapl, data_dir, golden_dir):
    argv = ["--gold", data_dir / "redocred/dev_revised.json", "--train", data_dir / "docred/train_annotated.json"]
    scores = json.loads(rapl("score", golden_dir / "redocred_dev_predictions.json", *argv, "--json").out)
    names = ["precision", "recall", "f1", "ign_f1", "frequent_f1", "long_tail_f1", "intra_f1", "inter_f1"]
    official = [0.784209, 0.253992, 0.383708, 0.382068, 0.388714, 0.377114, 0.387682, 0.380286]
    assert [scores[name] for name in names] == pytest.approx(official, abs=1e-6)


def test_documents_a_result_file_and_the_module_agree(rapl, write_files, tmp_path):
    predicted, *gold = write_files([PREDICTED])
    rapl("convert", predicted, "--to", "docred-result", "-o", tmp_path / "result.json")
    for source in (predicted, tmp_path / "result.json"):
        output = rapl("score", source, *gold, "--train", write_jsonl(tmp_path / "train.jsonl", [TRAIN]), "--json")
        assert json.loads(output.out) == EXPECTED
    module = evaluate.load(str(ROOT / "metrics" / "docred_f1.py"))
    assert module.compute(predictions=[PREDICTED["relations"]], references=[GOLD], train=[TRAIN]) == EXPECTED
    assert "28.57" in rapl("score", predicted, *gold).out


def test_predicted_entities_are_aligned_to_the_gold_entities_they_overlap(rapl, write_files):
    predicted = document("Ann met [Bob] [in Rome]. [Later] came Eve.", (0, 1, "a"), (2, 0, "a"))
    errors = json.loads(rapl("score", *write_files([predicted]), "--json").out)["errors"]
    assert errors == {"correct": 1, "wrong": 0, "extra": 1, "missed": 3}


def test_no_predictions_score_zero(rapl, write_files, tmp_path):
    (tmp_path / "result.json").write_text("[]")
    assert json.loads(rapl("score", tmp_path / "result.json", *write_files([])[1:], "--json").out)["f1"] == 0


def test_mismatched_files_are_rejected(run_cli_expecting_error, write_files, tmp_path):
    assert "no labels" in run_cli_expecting_error("score", *write_files([PREDICTED], [GOLD | {"relations": []}]))
    assert "no prediction has this text" in run_cli_expecting_error("score", *write_files([TRAIN]))
    assert "line 2: no gold document" in run_cli_expecting_error("score", *write_files([PREDICTED, TRAIN]))
    for record, expected in [({"title": "x"}, "0 gold documents have the id 'x'"), ({"t_idx": 9}, "missing entity")]:
        (tmp_path / "result.json").write_text(json.dumps([{"title": "d", "h_idx": 0, "t_idx": 1, "r": "a"} | record]))
        assert expected in run_cli_expecting_error("score", tmp_path / "result.json", *write_files([])[1:])
