"""Real runs of the default model's label scorer, verifier and task learner."""

from itertools import pairwise

import pytest
import torch
from tiny import DOCUMENTS, EXAMPLES, ROOT, SUPPORT, document, get_scores, read_jsonl

from modeling_rapl import Extractor, InputError
from modeling_rapl.document import check_document
from modeling_rapl.label_text import format_statement
from modeling_rapl.verifier_premises import PremiseBuilder

CASES = ROOT / "tests" / "fixtures" / "raw_text"
ACQUISITIONS = [
    document("[Harlow Foods|ORG] acquired [Lumio|ORG], a rival of [Tessera|ORG].", (0, 1, "acquired")),
    document("[Pinecrest Mills|ORG] was bought by [Orvane|ORG] last year.", (1, 0, "acquired")),
]


@pytest.fixture(scope="module")
def extractor():
    return Extractor.load()


def test_denials_are_not_output(extractor):
    assert [result["relations"] for result in extractor.predict(CASES / "13_negation.jsonl", SUPPORT)] == [[]] * 4


def test_a_description_alone_defines_a_relation(extractor):
    results = extractor.predict(read_jsonl(CASES / "14_description_only.jsonl"), None, CASES / "14_relations.json")
    assert [{r["label"] for r in result["relations"]} for result in results] == [{"R1"}, {"R2"}, {"R3"}, {"R4"}]


@pytest.mark.parametrize(
    ("verb", "expected"),
    [("acquired", [(0, 1)]), ("was acquired by", [(1, 0)]), ("did not acquire", []), ("plans to acquire", [])],
)
def test_only_the_stated_direction_of_a_fact_is_output(extractor, verb, expected):
    result = extractor.predict(document(f"[Belmont Energy|ORG] {verb} [Solaris Grid|ORG]."), ACQUISITIONS)
    assert [(relation["head"], relation["tail"]) for relation in result["relations"]] == expected


def test_a_label_that_reads_from_tail_to_head_follows_its_examples(extractor):
    support = [d | {"relations": [r | {"label": "acquired by"} for r in d["relations"]]} for d in ACQUISITIONS]
    result = extractor.predict(document("[Belmont Energy|ORG] acquired [Solaris Grid|ORG]."), support)
    assert [(relation["head"], relation["tail"]) for relation in result["relations"]] == [(0, 1)]


def test_scores_depend_on_neither_the_batch_nor_the_cache_nor_saving(extractor, tmp_path):
    expected = get_scores(extractor.fit(SUPPORT).predict(DOCUMENTS, threshold=0)[1])
    extractor.save_pretrained(tmp_path / "model")
    actual = get_scores(Extractor.load(tmp_path / "model").predict(DOCUMENTS[1], threshold=0))
    assert actual == pytest.approx(expected, abs=0.02)  # a CPU with bf16 rounds differently


def test_a_fitted_model_keeps_its_weights_when_a_label_is_added():
    extractor = Extractor.load().fit(EXAMPLES / "support.jsonl")
    query = document("[Ada Brenner|PER], born in [Tromso|LOC], studied at [Bergen University|ORG].")
    before, after = (get_scores(extractor.predict(query, None, r)) for r in (None, {"studied at": "their school"}))
    assert after.keys() == {(0, 1, "born in"), (0, 2, "studied at")}
    assert after[0, 1, "born in"] == pytest.approx(before[0, 1, "born in"], abs=0.02)


def test_the_supports_negatives_carry_over_to_similar_documents(extractor):
    def make_documents(phrase, names, *relations):
        return [document(f"[{a}|ORG] {phrase} [{b}|ORG].", *relations) for a, b in pairwise(names)]

    names = ["Orvane", "Lumio", "Tessera", "Kestrel", "Harlow", "Pinecrest", "Voltmere"]
    positives = make_documents("has acquired", names, (0, 1, "acquired"))
    (query,) = make_documents("acquired a minority stake in", ["Belmont", "Solaris"])
    supports = positives, positives + make_documents("acquired a minority stake in", names[::-1])
    before, after = (get_scores(extractor.predict(query, s, threshold=0))[0, 1, "acquired"] for s in supports)
    assert after < before - 0.3


def test_bf16_gives_nearly_the_same_result(extractor, monkeypatch):
    text = "Ada Brenner was born in Tromso."
    expected = extractor.predict(text, SUPPORT[:1])
    monkeypatch.setattr("modeling_rapl.adapted_encoder.has_bf16", lambda _: True)
    actual = Extractor.load().predict(text, SUPPORT[:1])
    assert actual["entities"] == expected["entities"]
    assert get_scores(actual) == pytest.approx(get_scores(expected), abs=0.03) != {}


def test_empty_texts_and_a_support_document_without_entities(extractor):
    support = [*SUPPORT, {"text": "", "relations": []}, {"text": "It rained.", "relations": []}]
    assert [result["relations"] for result in extractor.predict(["", " \n", "🎉"], support)] == [[]] * 3


def test_documents_without_pairs_and_over_the_limit(extractor):
    assert [r["relations"] for r in extractor.predict([document("No entity."), document("[Lego]")], SUPPORT)] == [
        [],
        [],
    ]
    with pytest.raises(InputError, match="30,000,000 candidate relations"):
        extractor.predict(
            document(" ".join(f"[n{index}]" for index in range(1900))), SUPPORT, dict.fromkeys("abcdefg", "x")
        )


@torch.no_grad()
def test_forward_gives_the_scores_of_predict(extractor):
    model, query = extractor.fit(SUPPORT).model, document("[Ada Brenner|PER] was born in [Tromso|LOC].")
    logit = model(model.processor([query])).logits[0][0, 1 + model.task.labels.index("born in")]
    assert float(logit.sigmoid()) == pytest.approx(get_scores(extractor.predict(query))[0, 1, "born in"], abs=1e-4)


@pytest.mark.parametrize(
    ("description", "expected"),
    [
        ("acquired", "A acquired B."),
        ("founded by", "A is founded by B."),
        ("supplier of", "A is supplier of B."),
        ("spouse: the husband or wife (not a partner). See also.", "The spouse of A is B (the husband or wife)."),
    ],
)
def test_a_label_is_stated_as_a_verb_or_as_a_noun(description, expected):
    assert format_statement("A", description, "B") == expected


def test_a_premise_names_its_pronouns_and_omits_other_sentences():
    source = document("[Lego] grew. The sun shone. [Its] office is in [Billund]. It rained.")
    source["entities"][0]["mentions"] += source["entities"].pop(1)["mentions"]
    assert PremiseBuilder(check_document(source)).build_premise(0, 1).text == "Lego's office is in Billund."
