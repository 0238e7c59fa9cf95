import pytest
from tiny import document, make_random_documents

from modeling_rapl.metrics.counts import get_triples
from modeling_rapl.metrics.episode_scores import EpisodePredictions, analyze_predictions
from modeling_rapl.task import Episode


def test_groups_by_nota_rate_and_by_support_instances():
    def make_document(entity_count, *relations):
        return document(" ".join(f"[n{index}]" for index in range(entity_count)), *relations)

    documents = [
        make_document(4, (0, 1, "a"), (0, 2, "a"), (1, 2, "b")),
        make_document(3, (0, 1, "a")),
        make_document(20, (0, 1, "b")),
    ]
    actual = analyze_predictions(
        [EpisodePredictions(Episode((0,), (1, 2), ("a", "b")), [{(0, 1, "a")}, set()])], documents
    )
    assert {name: row["macro_f1"] for name, row in actual["by_nota_rate"].items()} == {
        "under 95 %": 1,
        "99 to 100 %": 0,
    }
    assert {name: row["macro_f1"] for name, row in actual["by_support_instances"].items()} == {"1": 0, "2": 1}
    assert actual["macro_f1_interval"] == [0.5, 0.5]


def test_the_interval_narrows_with_more_tasks():
    def compute_interval_width(episode_count):
        documents = make_random_documents(episode_count, labels="a")
        predictions = [
            EpisodePredictions(
                Episode((0,), (n,), ("a",)), [get_triples(documents[n]["relations"]) if n % 2 else set()]
            )
            for n in range(episode_count)
        ]
        actual = analyze_predictions(predictions, documents)
        low, high = actual["macro_f1_interval"]
        assert low < actual["macro_f1"] < high
        return high - low

    assert compute_interval_width(400) == pytest.approx(compute_interval_width(100) / 2, rel=0.2)
