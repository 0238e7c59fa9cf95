"""The tasks `mentions`, `label_scorer` and `verifier`, and the recipe that chains them."""

import pytest
import torch
from synthetic import make_sentences, save_learnable_encoder, write_sentences
from tiny import write_jsonl

from modeling_rapl import MatcherModel
from modeling_rapl.document import check_documents
from modeling_rapl.entity_recognizer import EntityRecognizer
from modeling_rapl.evaluation.raw_text import MentionCounts
from modeling_rapl.hub.loading import load_model
from modeling_rapl.label_scorer import LabelQuery
from modeling_rapl.pairs import build_label_matrix
from modeling_rapl.training.config import load_stages
from modeling_rapl.training.data.labelled_corpora import load_labelled_corpus
from modeling_rapl.training.run import run_stages
from modeling_rapl.verifier_premises import PremiseBuilder

GOLD = list(check_documents(make_sentences(24, seed=1)))


def make_denials(count, seed):
    """Every second sentence ends in "and and", which denies its relation."""
    return [
        s | {"negatives": []}
        if index // 6 % 2
        else s | {"text": s["text"] + " and and", "relations": [], "negatives": s["relations"]}
        for index, s in enumerate(make_sentences(count, seed))
    ]


@pytest.fixture(scope="module")
def run_directory(tmp_path_factory):
    """Runs the recipe `default` on a tiny encoder and the synthetic task."""
    directory = tmp_path_factory.mktemp("default")
    encoder, source = save_learnable_encoder(directory / "encoder"), write_sentences(directory / "train.jsonl", 96)
    denials = write_jsonl(directory / "denials.jsonl", make_denials(96, seed=0))
    MatcherModel.from_encoder(encoder).save_pretrained(directory / "start")
    argv = [f"start_from={directory / 'start'}", f"output={directory}", "mixed_precision=no", "steps=150"]
    argv += ["learning_rate=5e-3", "head_learning_rate=5e-3", "stages.mentions.data.batch_characters=300"]
    stages = load_stages("default", argv)
    for stage in stages:
        corpus = denials if stage.task == "verifier" else source
        stage.data |= {"corpora": {str(corpus): 1}, "frozen_layers": 0, "rank": 8}
        stage.data |= {"encoder": str(encoder), "revision": ""} if "encoder" in stage.data else {}
        stage.steps = stage.steps if "encoder" in stage.data else 1
    run_stages(stages)
    return directory


@pytest.fixture(scope="module")
def model(run_directory):
    return load_model(run_directory / "verifier_with_dev" / "best")


def test_the_matcher_stays_frozen(run_directory, model):
    initial, trained = load_model(run_directory / "start").state_dict(), model.state_dict()
    assert all(torch.equal(tensor, trained[name]) for name, tensor in initial.items())


def test_the_detector_learns_mentions(model):
    counts = MentionCounts(ignore_types=True)
    for gold, entities in zip(GOLD, EntityRecognizer().recognize(model, GOLD), strict=True):
        counts.add(gold.replace_fields(entities=entities), gold)
    assert counts.f1 > 0.9


@torch.no_grad()
def test_the_scorer_learns_to_read_the_label(model):
    labels = sorted({relation["label"] for document in GOLD for relation in document["relations"]})
    hits = [
        bool(
            build_label_matrix(tokens.positives, labels, tokens.entity_count, logits.device).flatten()[logits.argmax()]
        )
        for tokens, logits in model.label_scorer.compute_logits([LabelQuery(d, labels) for d in GOLD if d["relations"]])
    ]
    assert sum(hits) > 0.8 * len(hits)


@torch.no_grad()
def test_the_verifier_learns_to_reject_denials(model):
    documents = list(check_documents(make_denials(24, seed=1)))
    labels = [(d["relations"] or d["negatives"])[0]["label"] for d in documents]
    claims = [
        PremiseBuilder(d).build_premise(0, 1).build_claim(label) for d, label in zip(documents, labels, strict=True)
    ]
    logits, is_true = model.verifier.compute_logits(claims), torch.tensor([bool(d["relations"]) for d in documents])
    assert logits[is_true].min() > logits[~is_true].max()


def test_no_test_relation_is_a_training_label(data_dir):
    labels = load_labelled_corpus("fewrel:dev_wiki", development=True).labels
    assert "P26" in labels and not {"P25", "P40", "P361", "P364", "P463"} & labels.keys()
