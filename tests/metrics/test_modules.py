"""The `evaluate` modules, loaded from a copy of metrics/ in a process that cannot import the package."""

import json
import os
import shutil

import pytest
from processes import python
from tiny import ROOT, document

from modeling_rapl.metrics.cluster_scores import compute_cluster_scores
from modeling_rapl.metrics.counts import get_triples
from modeling_rapl.metrics.triple_scores import build_reference, compute_triple_scores

PROGRAM = """
import json, sys
sys.modules["modeling_rapl"] = None  # importing it now raises ImportError
import evaluate

calls = json.load(sys.stdin)
print(json.dumps({
    key: evaluate.load(f"metrics/{name}.py").compute(predictions=predictions, references=references)
    for key, (name, predictions, references) in calls.items()
}))
"""
CLUSTERS, CLASSES = [0, 0, 0, 1], ["a", "a", "b", "b"]
GOLD = document("[Ann] met [Bob]. Later came [Eve].", (0, 1, "a"), (2, 0, "b"))
PREDICTED = [{"head": 0, "tail": 1, "label": "a", "score": 0.9}, {"head": 1, "tail": 2, "label": "a", "score": 0.6}]
CALLS = {
    "b_cubed": ("b_cubed", CLUSTERS, CLASSES),
    "nmi": ("nmi", CLUSTERS, CLASSES),
    "ari": ("ari", CLUSTERS, CLASSES),
    "semeval_f1": (
        "semeval_f1",
        ["A(e1,e2)", "A(e1,e2)", "B(e1,e2)", "B(e1,e2)", "Other"],
        ["A(e1,e2)", "A(e2,e1)", "B(e1,e2)", "Other", "Other"],
    ),
    "macro_f1": ("macro_f1", [PREDICTED], [GOLD["relations"]]),
    "docred_f1": ("docred_f1", [PREDICTED], [GOLD | {"sentence_spans": [[0, 12], [13, 28]]}]),
    "docred_f1 without sentence_spans": ("docred_f1", [PREDICTED], [GOLD]),
}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    directory = tmp_path_factory.mktemp("standalone")
    shutil.copytree(ROOT / "metrics", directory / "metrics")
    environment = os.environ | {"HF_HOME": str(directory / "cache"), "HF_HUB_OFFLINE": "1"}
    return json.loads(python("-c", PROGRAM, input=json.dumps(CALLS), cwd=directory, env=environment))


def test_every_module_is_covered():
    modules = {path.stem for path in (ROOT / "metrics").glob("*.py") if "from .module_base" in path.read_text("utf-8")}
    assert modules == {name for name, _, _ in CALLS.values()}


def test_clustering_scores(results):
    assert results["b_cubed"] == pytest.approx({"precision": 2 / 3, "recall": 3 / 4, "f1": 12 / 17})
    assert results["nmi"] == pytest.approx({"nmi": 0.343711})
    assert results["ari"] == {"ari": 0}
    assert compute_cluster_scores(CLUSTERS, CLASSES)["majority_recall"] == 3 / 4


def test_semeval_f1_requires_the_direction_and_excludes_other(results):
    expected = {"accuracy": 3 / 5, "macro_f1": (1 / 2 + 2 / 3) / 2, "micro_f1": 4 / 7}
    assert results["semeval_f1"] == pytest.approx(expected)


def test_macro_f1_averages_over_the_gold_labels(results):
    assert (results["macro_f1"]["macro_f1"], results["macro_f1"]["micro_f1"]) == pytest.approx((1 / 3, 1 / 2))


def test_docred_f1_equals_the_package_and_omits_only_what_needs_sentence_boundaries(results):
    expected = compute_triple_scores([(get_triples(PREDICTED), build_reference(GOLD))])
    assert (expected["f1"], expected["intra_f1"], expected["inter_f1"]) == (0.5, 1, 0)
    assert results["docred_f1"] == expected
    assert results["docred_f1 without sentence_spans"] == expected | {"intra_f1": None, "inter_f1": None}
