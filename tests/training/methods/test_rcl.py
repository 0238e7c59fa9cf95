import pytest
from synthetic import FAST_LEARNING, make_sentences, read_results
from tiny import DOCUMENTS

from modeling_rapl import Extractor, InputError
from modeling_rapl.hub.loading import load_model
from modeling_rapl.training.config import load_stages
from modeling_rapl.training.methods.rcl import RclMethod
from modeling_rapl.training.run import run_recipe


def test_rcl_learns_the_seen_relations(overrides, tmp_path):
    def train_and_score(steps):
        argv = [*overrides, *FAST_LEARNING, "data.sentences_per_batch=12", "mixed_precision=no", f"steps={steps}"]
        model, gold = load_model(run_recipe("rcl", [*argv, f"-o={tmp_path / str(steps)}"])), make_sentences(36, seed=1)
        batch = model.collate_sentences(gold)
        return (model(batch["documents"]).logits.argmax(1) == batch["labels"]).float().mean()

    assert train_and_score(0) < 0.4
    assert train_and_score(100) > 0.9


def test_the_test_sentences_are_not_trained_on(overrides):
    def create_method(*argv):
        return RclMethod(load_stages("rcl", [*overrides, "data.unseen=2", *argv])[0])

    zero_shot, few_shot = create_method("data.seen=3"), create_method("data.few_shot_share=0.25")
    assert [(len(m.sentences), len(m.test_dataset)) for m in (zero_shot, few_shot)] == [(48, 32), (72, 24)]
    assert zero_shot.unseen_label_sets == few_shot.unseen_label_sets != create_method("seed=1").unseen_label_sets
    method = create_method("data.seen=2", "data.draws=9")
    unseen_labels = set().union(*method.unseen_label_sets)
    assert {len(labels) for labels in method.unseen_label_sets} == {2} and len(unseen_labels) > 2
    assert unseen_labels.isdisjoint(method.model.config.labels)
    best = run_recipe("rcl", [*overrides, "data.unseen=2", "data.seen=2", "data.draws=9", "steps=2"])
    assert read_results(best)["unseen"] == sorted(unseen_labels)
    with pytest.raises(InputError, match="rapl discover"):
        Extractor.load(best).predict(DOCUMENTS)
