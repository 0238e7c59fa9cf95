import pytest
from synthetic import FAST_LEARNING, compute_f1, make_sentences, read_results, write_sentences
from tiny import document, make_random_documents, write_jsonl

from modeling_rapl import Extractor
from modeling_rapl.training.run import run_recipe


@pytest.mark.parametrize("cnn", [False, True])
def test_the_classifier_learns_labels_and_directions(overrides, train_file, tmp_path, cnn):
    write_sentences(train_file, 192, reversed_rate=0.5)
    gold = make_sentences(36, seed=1, reversed_rate=0.5)
    argv = [f"model.cnn={cnn}", "epochs=13", f"data.test={write_jsonl(tmp_path / 'test.jsonl', gold)}"]
    best = run_recipe("classifier", [*overrides, *FAST_LEARNING, *argv, "mixed_precision=no"])
    assert read_results(best)["macro_f1"] > 0.9
    assert compute_f1(best, gold) > 0.8
    results = Extractor.load(best).predict([document("[n1] a. No. [n2] a."), document("None.")])
    assert [result["relations"] for result in results] == [[], []]


def test_a_fraction_keeps_every_label_and_unrelated_pairs_are_negatives(overrides, train_file):
    write_jsonl(train_file, make_random_documents(20, entities=6))
    model = Extractor.load(run_recipe("classifier", [*overrides, "data.share=0.01", "data.mode=C+T", "steps=1"])).model
    assert (model.config.labels, model.task.labels) == (["a", "b", "c", "no_relation"], ["a", "b", "c"])


@pytest.mark.parametrize("text", ["No name.", "[n1|X] alone.", "[n1|X] by [n2|Y]."])
def test_an_unannotated_document_is_rejected(run_cli_expecting_error, overrides, train_file, text):
    unannotated = {key: value for key, value in document(text).items() if key != "relations"}
    write_jsonl(train_file, [*make_sentences(12), unannotated])
    assert 'has no "relations"' in run_cli_expecting_error("train", "classifier", *overrides)
