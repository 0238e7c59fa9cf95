"""Inference with the bundled model."""

import json
import os

import pytest
from processes import python
from tiny import DOCUMENTS, EXAMPLES, SUPPORT, document, get_scores, make_random_documents

from modeling_rapl import Extractor, InputError
from modeling_rapl.datasets_scripts.loading import load_documents
from modeling_rapl.document import check_document, get_entity_name, get_labels, remove_types
from modeling_rapl.hub.shipping import SHIPPED, load_default_model, pack
from modeling_rapl.training.config import load_stages
from modeling_rapl.training.data.corpora import CorpusData

BORN = "[Enzo Ferrari|PER] was born in [Modena|LOC]."
REMOTE_PROGRAM = """
import json, sys
sys.modules["modeling_rapl"] = None
from transformers import pipeline

extract = pipeline("relation-extraction", model=sys.argv[1], trust_remote_code=True)
support = [{"text": "Lego is based in Billund.", "head": "Lego", "label": "based in", "tail": "Billund"}]
print(json.dumps([extract(sys.argv[2]), extract(sys.argv[2], support=support)]))
"""
FILLER = "The weather was mild that year. "  # 7 tokens


def get_named_triples(result):
    return {
        (get_entity_name(result, r["head"]), r["label"], get_entity_name(result, r["tail"]))
        for r in result["relations"]
    }


def test_the_example(shipped):
    actual = set().union(*map(get_named_triples, shipped.predict(DOCUMENTS, SUPPORT)))
    assert actual >= {
        ("Adidas", "based in", "Herzogenaurach"),
        ("Adidas", "founded by", "Adolf Dassler"),
        ("Enzo Ferrari", "born in", "Modena"),
        ("Ferrari S.p.A.", "based in", "Maranello"),
    }
    assert not {"Jesse Owens", "Michael Schumacher", "Monza"} & {name for triple in actual for name in triple}


def test_raw_text_with_its_evidence(shipped):
    result = shipped.predict((EXAMPLES / "article.txt").read_text(), SUPPORT)
    assert {("Nintendo", "based in", "Kyoto"), ("Shigeru Miyamoto", "born in", "Sonobe")} <= get_named_triples(result)
    evidence = max((r for r in result["relations"] if r["label"] == "born in"), key=lambda r: r["score"])["evidence"]
    assert result["text"][evidence["start"] : evidence["end"]].startswith("Shigeru Miyamoto")
    assert result["text"][evidence["start"] : evidence["end"]].endswith("Sonobe.")


@pytest.mark.parametrize(
    "text",
    [
        "[Marie Curie|PER] read a newspaper article about [Peru|LOC].",
        "[Bob Dylan|PER] has never heard of [Siemens|ORG].",
        "The report mentions [Toyota|ORG], [Angela Merkel|PER] and the weather in [Lima|LOC].",
    ],
)
def test_unrelated_entities_in_one_sentence_get_no_relation(shipped, text):
    assert shipped.predict(document(text), SUPPORT)["relations"] == []


@pytest.mark.parametrize(
    ("length", "before"), [(513, 36), (513, 54), (513, 71), (1025, 72), (1025, 30), (20_000, 1430)]
)
def test_a_pair_in_the_middle_or_across_the_edge_of_a_window(shipped, length, before):
    def pad_document(extra):
        return document(FILLER * before + BORN + " " + FILLER * (extra // 7) + "yes " * (extra % 7))

    source = pad_document(length - len(shipped.model.processor([pad_document(0)])[0].input_ids))
    assert len(shipped.model.processor([source])[0].input_ids) == length
    result = shipped.predict(source, SUPPORT)
    assert get_named_triples(result) == {("Enzo Ferrari", "born in", "Modena")}
    assert result["relations"][0]["evidence"]["start"] == len(FILLER) * before


def test_a_support_of_only_related_pairs_does_not_relate_every_pair(shipped):
    born = [
        ("Akio Morita", "Nagoya"),
        ("Marie Curie", "Warsaw"),
        ("Frida Kahlo", "Coyoacán"),
        ("Franz Kafka", "Prague"),
    ]
    support = [document(f"[{person}|PER] was born in [{city}|LOC].", (0, 1, "born in")) for person, city in born * 5]
    assert get_named_triples(shipped.predict(document(BORN), support))
    assert not get_named_triples(
        shipped.predict(document("[Bob Dylan|PER] read a newspaper article about [Peru|LOC]."), support)
    )


def test_one_support_document_with_two_entities(shipped):
    support = document("[Akio Morita|PER] was born in [Nagoya|LOC].", (0, 1, "R7"))
    assert get_named_triples(shipped.predict(DOCUMENTS[1], [support])) == {("Enzo Ferrari", "R7", "Modena")}


def test_a_description_alone(shipped):
    scores = get_scores(shipped.predict(DOCUMENTS[1], relations={"born in": "the place of birth of this person"}))
    assert max(scores, key=scores.get) == (0, 1, "born in")


def test_the_names_of_types_do_not_matter(shipped):
    def rename_entities(source):
        return source | {"entities": [entity | {"type": entity["type"][::-1] + "!"} for entity in source["entities"]]}

    result = shipped.predict(
        rename_entities(DOCUMENTS[1]), [rename_entities(source) for source in SUPPORT], threshold=0
    )
    assert get_scores(result) == pytest.approx(
        get_scores(shipped.predict(DOCUMENTS[1], SUPPORT, threshold=0)), abs=1e-5
    )


def test_the_weights_are_small_and_tied_to_their_encoder():
    assert sum(file.stat().st_size for file in SHIPPED.iterdir()) <= 40_000_000
    with pytest.raises(InputError, match="not the encoder"):
        load_default_model(base_sha256="0")


def test_the_recipe_leaves_out_the_test_relations_and_at_first_the_development_ones(data_dir):
    dev, test = (
        set().union(*map(get_labels, load_documents("fredo", split, data_dir))) for split in ("dev", "test_in")
    )
    assert (len(dev), len(test)) == (16, 18)
    excluded = [
        set(CorpusData(exclude=s.data["exclude"], reserved=s.data["reserved"]).exclude) for s in load_stages("matcher")
    ]
    assert all(test <= labels for labels in excluded)
    assert all(dev <= labels for labels in excluded[:3])


def test_a_sample_of_episodes_from_another_domain(rapl, data_dir):
    scores = json.loads(rapl("evaluate", "cdr-1doc", "--episodes", 10, "--raw-episodes", 3, "--json").out)
    assert scores["macro_f1"] > 0.25 and scores["raw_text"]["mention_f1"] > 0.4


@pytest.mark.parametrize("untyped", ["support", "query", "both", "neither"])
def test_the_supports_rates_count_only_with_types_on_both_sides(make_model, untyped):
    support, query = make_random_documents(3), make_random_documents(1, seed=1)
    support, query = (
        [remove_types(check_document(d)) for d in documents] if untyped in (side, "both") else documents
        for side, documents in (("support", support), ("query", query))
    )
    without_rates, with_rates = (
        Extractor(make_model(rate_weight=weight)).predict(query, support, threshold=0) for weight in (0.0, 0.6)
    )
    assert (without_rates == with_rates) == (untyped != "neither")


def test_a_packed_model_loads_with_its_scores_and_settings(shipped, tmp_path):
    pack(load_default_model(), tmp_path)
    model = load_default_model(tmp_path).to(shipped.model.device)
    assert Extractor(model).predict(DOCUMENTS, SUPPORT) == shipped.predict(DOCUMENTS, SUPPORT)
    assert model.config.training_corpora == shipped.model.config.training_corpora
    assert model.config.encoder_revision == shipped.model.config.encoder_revision


def test_a_fitted_default_model_reads_raw_text_without_the_package(tmp_path):
    extractor = Extractor.load().fit(EXAMPLES / "deals.csv")
    extractor.save_pretrained(tmp_path / "model")
    text = (EXAMPLES / "news" / "energy.txt").read_text(encoding="utf-8")
    environment = os.environ | {"HF_HOME": str(tmp_path / "cache"), "HF_HUB_OFFLINE": "1"}
    fitted, refitted = json.loads(python("-c", REMOTE_PROGRAM, tmp_path / "model", text, env=environment))
    expected = extractor.predict(text)
    assert fitted["entities"] == expected["entities"]
    assert get_scores(fitted) == pytest.approx(get_scores(expected), abs=0.02)
    assert get_named_triples(refitted) == {("Belmont Energy", "based in", "Denver")}


def test_the_audit_does_not_look_up_the_supports_annotation():
    modes = Extractor.load("fast").audit(SUPPORT, SUPPORT)["modes"]
    assert modes["OnlyT"]["micro_f1"] < 0.9
