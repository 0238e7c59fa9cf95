"""Properties of every few-shot model, checked with tiny random encoders."""

import random

import datasets
import pandas
import pytest
from tiny import DOCUMENTS, FAMILIES, SCRIPTS, SUPPORT, document, get_scores, make_random_documents

from modeling_rapl import (
    Extractor,
    InputError,
    RelationExtractionPipeline,
    matcher_pair_features,
    matcher_queries,
    pairs,
)
from modeling_rapl.hub.auto import MODELS

pytestmark = pytest.mark.parametrize("architecture", [name for name in MODELS if MODELS[name].is_few_shot])


@pytest.fixture
def extractor(make_model, architecture):
    options = {} if architecture == "rapl-matcher" else {"max_labels": 9}
    return Extractor(make_model(architecture, threshold=0.0, **options)).fit(SUPPORT)


def assert_same(first, second):
    assert first
    assert first == pytest.approx(second, abs=2e-5)


@pytest.mark.parametrize("family", FAMILIES)
def test_every_encoder_family_gives_the_same_scores_after_a_reload(make_model, architecture, family, tmp_path):
    extractor = Extractor(make_model(architecture, family, threshold=0.0)).fit(SUPPORT)
    extractor.save_pretrained(tmp_path)
    assert_same(get_scores(extractor.predict(DOCUMENTS[0])), get_scores(Extractor.load(tmp_path).predict(DOCUMENTS[0])))


def test_output_keeps_the_input_and_adds_scored_relations(extractor):
    source = DOCUMENTS[0] | {"source": {"page": 3}, "relations": [{"head": 0, "tail": 1, "label": "old"}]}
    result = extractor.predict(source)
    assert result | {"relations": None} == source | {"relations": None}
    assert {r["label"] for r in result["relations"]} == {"founded by", "based in", "born in"}
    assert all(0 <= r["score"] <= 1 and r["head"] != r["tail"] for r in result["relations"])
    assert source["relations"][0]["label"] == "old"


@pytest.mark.parametrize("count", [0, 1, 2, 200])
def test_any_number_of_entities(extractor, count):
    result = extractor.predict(document(" and ".join(f"[n{i}|ORG]" for i in range(count))))
    assert len({(r["head"], r["tail"]) for r in result["relations"]}) == count * (count - 1)


def test_empty_input(extractor):
    assert extractor.predict("") == {"text": "", "entities": [], "relations": []}
    assert extractor.predict([]) == []


def test_the_same_scores_alone_or_batched(extractor):
    edge_cases = [document("none"), document("[one]"), document("[a] " * 70), document("[a] " + "the " * 700 + "[b]")]
    batch = [*DOCUMENTS, *edge_cases, *make_random_documents(20)]
    for source, result in zip(batch, extractor.predict(batch), strict=True):
        if len(source["entities"]) < 2:
            assert result["relations"] == []
        else:
            assert_same(get_scores(result), get_scores(extractor.predict(source)))


def test_the_same_scores_in_small_chunks_of_pairs(extractor, monkeypatch):
    expected = get_scores(extractor.predict(DOCUMENTS[1]))
    for module in (pairs, matcher_pair_features, matcher_queries):
        monkeypatch.setattr(module, "PAIRS_PER_CHUNK", 6)
    assert_same(expected, get_scores(extractor.predict(DOCUMENTS[1], support=SUPPORT)))


def shuffle_annotations(source, rng):
    order = rng.sample(range(len(source["entities"])), len(source["entities"]))
    entities = [source["entities"][i] | {"mentions": source["entities"][i]["mentions"][::-1]} for i in order]
    links = [r | {"head": order.index(r["head"]), "tail": order.index(r["tail"])} for r in source.get("relations", [])]
    return source | {"entities": entities, "relations": links[::-1]}, order


@pytest.mark.parametrize("seed", range(3))
def test_the_same_scores_with_everything_reordered(extractor, seed):
    rng = random.Random(seed)
    query, order = shuffle_annotations(DOCUMENTS[1], rng)
    result = extractor.predict(query, support=[shuffle_annotations(source, rng)[0] for source in SUPPORT[::-1]])
    restored = {(order[head], order[tail], label): score for (head, tail, label), score in get_scores(result).items()}
    assert_same(get_scores(extractor.predict(DOCUMENTS[1])), restored)


@pytest.mark.parametrize("support", [[document("[Lego] is in [Billund]", (0, 1, "a"))], make_random_documents(200)])
def test_the_smallest_support_and_a_large_one(extractor, support):
    scores = get_scores(extractor.predict(DOCUMENTS[0], support=support))
    assert (0, 1, "a") in scores
    assert all(0 <= score <= 1 for score in scores.values())


def test_entities_that_share_no_window_get_a_score(extractor):
    assert get_scores(extractor.predict(document("[Lego] " + "the " * 2000 + "[Billund]")))[0, 1, "based in"] > 0


@pytest.mark.parametrize("script", SCRIPTS)
def test_offsets_are_valid_in_every_script(make_model, architecture, script):
    source = document(SCRIPTS[script], (0, 1, "a"))
    result = Extractor(make_model(architecture, "xlm-roberta", threshold=0.0)).predict(source, support=[source])
    assert (result["text"], result["entities"]) == (source["text"], source["entities"])
    assert len(result["relations"]) == 6
    for relation in result["relations"]:
        start, end = relation["evidence"]["start"], relation["evidence"]["end"]
        mentions = [m for role in ("head", "tail") for m in source["entities"][relation[role]]["mentions"]]
        assert any(start <= m["start"] and m["end"] <= end for m in mentions)


def test_a_dataset_is_input_and_support(extractor):
    results = extractor.predict(datasets.Dataset.from_list(DOCUMENTS), support=datasets.Dataset.from_list(SUPPORT))
    assert results == extractor.predict(DOCUMENTS)


def test_a_data_frame_is_read_by_rows(extractor):
    documents = [DOCUMENTS[0], {key: value for key, value in DOCUMENTS[1].items() if key != "id"}]
    expected = [get_scores(result) for result in extractor.predict(documents)]
    for predict in (extractor.predict, RelationExtractionPipeline(model=extractor.model)):
        for frame in (pandas.DataFrame(documents), datasets.Dataset.from_list(documents).to_pandas()):
            results = predict(frame, support=pandas.DataFrame(SUPPORT))
            assert [get_scores(result) for result in results] == expected
            assert [result.get("id") for result in results] == ["adidas", None]


def test_a_support_of_triple_rows(extractor):
    rows = [{"text": "Lego is in Billund", "head": "Lego", "label": "based in", "tail": "Billund"}]
    expected = get_scores(extractor.predict(DOCUMENTS[0], rows))
    assert {label for _, _, label in expected} == {"based in"}
    pipeline = RelationExtractionPipeline(model=extractor.model)
    assert_same(expected, get_scores(pipeline(DOCUMENTS[0], support=pandas.DataFrame(rows))))


def test_evidence_has_the_page(extractor):
    source = document("[Lego] is in [Billund].\n\n[Sony] is in [Tokyo].", page_spans=[[0, 19], [19, 19], [21, 38]])
    pages = {(r["head"], r["tail"]): r["evidence"]["page"] for r in extractor.predict(source)["relations"]}
    assert (pages[0, 1], pages[2, 3]) == (1, 3)


def test_a_task_without_examples_or_descriptions_is_rejected(extractor):
    with pytest.raises(InputError, match=r"id 'adidas'.*neither an example nor a described relation"):
        extractor.predict(DOCUMENTS, support=DOCUMENTS)


def test_a_relation_that_is_only_described(extractor, architecture):
    descriptions = {"rival of": "a competitor"}
    extractor.model.set_task(None)
    if architecture == "rapl-matcher":
        assert (0, 1, "rival of") in get_scores(extractor.predict(DOCUMENTS[0], relations=descriptions))
        assert (0, 1, "rival of") in get_scores(extractor.predict(DOCUMENTS[0], SUPPORT, descriptions))
        return
    with pytest.raises(InputError, match="needs an example"):
        extractor.predict(DOCUMENTS[0], relations=descriptions)
    with pytest.warns(UserWarning, match="omitted"):
        extractor.predict(DOCUMENTS[0], SUPPORT, descriptions)
