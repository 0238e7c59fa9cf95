import json

import pytest
from format_helpers import (
    FIXTURES,
    convert_token_span,
    generate_token_pairs,
    get_mention_texts,
    get_triples,
    read_document,
)
from hypothesis import given


def test_relations():
    document = read_document(FIXTURES / "prodigy.jsonl")
    assert [entity["type"] for entity in document["entities"]] == ["ORG", "PER"]
    assert get_triples(document) == {("Norvik Tools", "FOUNDED_BY", "Ada Brenner")}
    assert read_document(dict(document)) == document


def test_spans_alone_are_entities():
    assert get_mention_texts(read_document(FIXTURES / "prodigy_spans_only.jsonl")) == [["Zorbanol"], ["gout"]]


@pytest.mark.parametrize("fields", [{"answer": "reject"}, {"answer": "ignore"}, {"spans": [], "relations": []}])
def test_rejected_and_unannotated_tasks_have_no_entities_key(fields):
    record = json.loads((FIXTURES / "prodigy.jsonl").read_text()) | fields
    assert set(read_document(record)) == {"text", "answer"}


def test_relation_between_token_indices():
    record = json.loads((FIXTURES / "prodigy.jsonl").read_text())
    record["relations"] = [{"head": 3, "child": 6, "label": "agent"}]
    assert get_triples(read_document(record)) == {("founded", "agent", "Ada Brenner")}


@given(generate_token_pairs())
def test_round_trip(example):
    words, head, tail, expected = example
    spans = [dict(zip(("start", "end"), convert_token_span(words, span), strict=True)) for span in (head, tail)]
    relation = {"head_span": spans[0], "child_span": spans[1] | {"label": None}, "label": "r"}
    assert (
        get_triples(read_document({"text": " ".join(words), "spans": spans[:1], "relations": [relation]})) == expected
    )
