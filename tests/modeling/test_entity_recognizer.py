"""Real runs of the bundled mention detector."""

import pytest
from tiny import ROOT, SUPPORT, document, read_jsonl

from modeling_rapl import Extractor
from modeling_rapl.document import get_entity_name

CASES = ROOT / "tests" / "fixtures" / "raw_text"
DOSES = [
    document("She took [20 mg|dose] of [lisinopril|drug] for her [hypertension|disease].", (1, 2, "treats")),
    document("[Migraine|disease] improved with [50 mg|dose] of [sumatriptan|drug] at night.", (2, 0, "treats")),
    document("We started [metformin|drug], [500 mg|dose] daily, to control his [diabetes|disease].", (0, 2, "treats")),
]
QUERY = "In Oslo, Ada Brenner was given 10 mg of amlodipine because of her angina."


@pytest.fixture(scope="module")
def extractor():
    return Extractor.load("fast")


def list_entities(result):
    return [(entity["type"], get_entity_name(result, index)) for index, entity in enumerate(result["entities"])]


def test_types_are_learned_from_the_support_and_other_names_are_still_found(extractor):
    assert list_entities(extractor.predict(QUERY, DOSES)) == [
        ("LOC", "Oslo"),
        ("PER", "Ada Brenner"),
        ("dose", "10 mg"),
        ("drug", "amlodipine"),
        ("disease", "angina"),
    ]


def test_a_support_of_names_teaches_the_types_of_its_roles(extractor):
    rows = [
        {"text": d["text"], "label": r["label"]} | {role: get_entity_name(d, r[role]) for role in ("head", "tail")}
        for d in DOSES
        for r in d["relations"]
    ]
    assert list_entities(extractor.predict(QUERY, rows))[-3:] == [
        ("NUM", "10 mg"),
        ("head of treats", "amlodipine"),
        ("tail of treats", "angina"),
    ]


def test_a_saved_model_stores_its_recognizer(extractor, tmp_path):
    extractor.fit(DOSES).save_pretrained(tmp_path / "model")
    assert Extractor.load(tmp_path / "model").predict(QUERY) == extractor.predict(QUERY)


def test_given_entities_load_no_detector():
    extractor = Extractor.load("fast").fit(SUPPORT)
    assert extractor.predict(DOSES[0]) and "tokenizer" not in vars(extractor.model.mention_detector.encoder)


def test_short_names_letter_case_and_emoji(extractor):
    results = extractor.predict(read_jsonl(CASES / "15_raw_names.jsonl"), SUPPORT)
    assert [[name for _, name in list_entities(result)] for result in results] == [
        ["Norvik Tools", "Oslo"],
        ["norvik tools", "ada brenner", "tromso"],
        ["NORVIK TOOLS", "ADA BRENNER", "TROMSO"],
        ["Café Müller", "José Ñúñez", "São Paulo", "Zoë Łukasik", "Kraków"],
    ]


def test_entities_that_share_a_surname_stay_apart(extractor):
    results = extractor.predict(read_jsonl(CASES / "21_same_surname.jsonl"), SUPPORT)
    assert [[name for _, name in list_entities(result)] for result in results] == [
        ["Henry Ford", "Ford", "Detroit", "Dearborn"],
        ["Walt Disney", "Disney", "Burbank"],
        ["George Washington", "Virginia", "Boeing", "Washington"],
        ["John Smith", "Leeds", "Mrs Smith", "Paris"],
    ]


def test_entities_are_found_over_any_length_and_in_any_batch(extractor):
    text = "🎉 Marie Curie moved to Paris.\r\n" + "The weather was mild and wet. " * 150 + "Curie visited Warsaw."
    result, empty = extractor.predict([text, " \n"], SUPPORT)
    assert [[m["text"] for m in e["mentions"]] for e in result["entities"]] == [
        ["Marie Curie", "Curie"],
        ["Paris"],
        ["Warsaw"],
    ]
    assert empty["entities"] == [] and extractor.predict(text, SUPPORT)["entities"] == result["entities"]


def test_a_support_document_keeps_its_annotation_as_raw_text(extractor):
    corrected = document("[Ole|PER] never liked [Billund|LOC], unlike [Aarhus|LOC].", (0, 2, "born in"))
    result = extractor.predict(corrected["text"], [*SUPPORT, corrected])
    assert [(r["head"], r["tail"], r["label"], r["score"]) for r in result["relations"]] == [(0, 2, "born in", 1)]


def test_cross_validation_scores_raw_text(extractor):
    scores = extractor.cross_validate(SUPPORT, raw_text=True)["raw_text"]
    assert scores["mention_f1"] > 0.8 and scores["micro_f1"] > 0.7 * scores["given_entities"]["micro_f1"] > 0.3
