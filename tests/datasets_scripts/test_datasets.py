import json
from collections import Counter

import datasets
import evaluate
import pytest
from tiny import ROOT, make_random_documents

from modeling_rapl import Extractor, InputError
from modeling_rapl.datasets_scripts.benchmarks import load_benchmark
from modeling_rapl.datasets_scripts.episodes import EpisodeSampler, group_documents_by_label
from modeling_rapl.datasets_scripts.fredo import DEVELOPMENT_RELATION_IDS
from modeling_rapl.datasets_scripts.loading import export_parquet, load
from modeling_rapl.document import check_documents, get_labels
from modeling_rapl.evaluation.episodes import EmbeddedCorpus
from modeling_rapl.metrics.counts import RelationCounts, get_triples
from modeling_rapl.metrics.episode_scores import count_predictions


@pytest.mark.parametrize(
    ("name", "total"),
    [
        ("fredo-in-1doc", 65_313),
        ("fredo-in-3doc", 36_715),
        ("fredo-cross-1doc", 64_583),
        ("fredo-cross-3doc", 26_305),
        ("refredo-in-1doc", 220_743),
        ("refredo-in-3doc", 104_560),
    ],
)
def test_gold_totals(data_dir, name, total):
    benchmark = load_benchmark(name, data_dir)
    gold = [Counter(label for _, _, label in get_triples(d.get("relations", []))) for d in benchmark.documents]
    assert sum(gold[i][label] for e in benchmark.episodes for i in e.query for label in e.relations) == total


def test_the_evaluate_command(rapl, data_dir, model_dir):
    argv = ["fredo-cross-1doc", "--model", model_dir, "--data-dir", data_dir, "--episodes", 5]
    scores = json.loads(rapl("evaluate", *argv, "--json").out)
    assert scores["episodes"] == 5
    assert scores["gold"] == sum(row["gold"] for row in scores["per_relation"].values()) > 0
    assert 0 < scores["macro_f1"] < 1


@pytest.mark.parametrize(("name", "support_size"), [("crossre", 30), ("fire", 30), ("cdr", 100)])
def test_sampled_benchmarks_differ_only_in_their_support(data_dir, name, support_size):
    episode_lists = (load_benchmark(f"{name}-{size}doc", data_dir).episodes for size in (3, support_size))
    for small, large in zip(*episode_lists, strict=True):
        assert (small.support, small.query, small.relations) == (large.support[:3], large.query, large.relations)
        assert len(set(large.support) - set(large.query)) == support_size


def test_the_in_domain_validation_benchmark_has_only_development_relations(data_dir):
    benchmark = load_benchmark("redocred-dev-relations-1doc", data_dir)
    assert len(benchmark.documents) == 500
    assert {*get_labels(document) for document in benchmark.documents} == DEVELOPMENT_RELATION_IDS
    assert benchmark.descriptions["P112"].startswith("founded by: ")


def test_documents_are_grouped_by_label():
    document_labels = [["b", "a", "b"], [], ["b"]]
    assert list(group_documents_by_label(document_labels).items()) == [("a", [0]), ("b", [0, 2])]
    assert group_documents_by_label(document_labels, min_documents=2) == {"b": [0, 2]}


def test_a_builder_sees_changed_data_and_exports_parquet(tmp_path):
    (tmp_path / "fredo").mkdir()
    for word in ("Lego", "Sony"):
        record = {"title": "t", "sents": [[word]], "vertexSet": [[{"sent_id": 0, "pos": [0, 1]}]], "labels": []}
        (tmp_path / "fredo" / "train.json").write_text(json.dumps([record]))
        assert load("fredo", "train", tmp_path)[0]["text"] == word
    export_parquet("fredo", "train", tmp_path / "parquet", tmp_path)
    exported = datasets.load_dataset(str(tmp_path / "parquet"))["train"]
    assert exported.to_list() == load("fredo", "train", tmp_path).to_list()
    with pytest.raises(InputError, match=r"dev\.json is missing"):
        load("fredo", "dev", tmp_path)


def test_episodes_are_seeded_balanced_and_answerable():
    documents = make_random_documents(40)
    episodes = list(EpisodeSampler(documents, 3, 2, schema=False).take(30))
    assert episodes[17] == EpisodeSampler(documents, 3, 2, schema=False)[17]
    assert episodes != list(EpisodeSampler(documents, 3, 2, schema=False, seed=1).take(30))
    assert Counter(episode.relations for episode in episodes) == {("a",): 10, ("b",): 10, ("c",): 10}
    for episode in episodes:
        assert len({*episode.support, *episode.query}) == 5
        assert all(episode.relations[0] in get_labels(documents[i]) for i in (*episode.support, episode.query[0]))


@pytest.mark.parametrize("architecture", ["rapl", "rapl-matcher"])
def test_evaluation_encodes_each_document_once_and_agrees_with_extraction(make_model, architecture):
    documents, model = list(check_documents(make_random_documents(8))), make_model(architecture)
    episodes = list(EpisodeSampler(documents, 2, 2).take(20))
    extractor, expected = Extractor(model), RelationCounts()
    scores = [r["score"] for r in extractor.predict(documents[0], documents[1:], threshold=0)["relations"]]
    threshold = sum(scores) / len(scores)
    for episode in episodes:
        for index in episode.query:
            result = extractor.predict(documents[index], [documents[i] for i in episode.support], threshold=threshold)
            gold = {triple for triple in get_triples(documents[index]["relations"]) if triple[2] in episode.relations}
            expected.add(get_triples(result["relations"]), gold)
    encoded = []
    model.encoder.register_forward_pre_hook(lambda _, inputs: encoded.extend(inputs[0]))
    outcomes = EmbeddedCorpus(model, documents, episodes, {}).predict_episodes(episodes, threshold)
    assert count_predictions(outcomes, documents).compute_scores() == expected.compute_scores()
    assert len(encoded) == 8


def test_the_macro_f1_module_loads_by_path():
    def build_relations(*triples):
        return [{"head": head, "tail": tail, "label": label, "score": 0.5} for head, tail, label in triples]

    scores = evaluate.load(str(ROOT / "metrics" / "macro_f1.py")).compute(
        predictions=[build_relations((0, 1, "a"), (1, 0, "a"), (0, 1, "no gold")), []],
        references=[build_relations((0, 1, "a")), build_relations((0, 1, "b"))],
    )
    assert (scores["macro_f1"], scores["micro_f1"], scores["gold"]) == pytest.approx((1 / 3, 2 / 5, 2))
