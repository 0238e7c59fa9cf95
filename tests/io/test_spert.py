import json

import pytest
from format_helpers import FIXTURES, FOUNDED_BY, generate_token_pairs, get_triples, read_document
from hypothesis import given

from modeling_rapl import InputError


def test_fixture():
    document = read_document(FIXTURES / "spert.json")
    assert (document["id"], len(document["entities"]), get_triples(document)) == (1, 2, FOUNDED_BY)


def test_span_out_of_range():
    with pytest.raises(InputError, match=r"token span \[0, 2\)\. Expected integers with 0 <= start < end <= 1"):
        read_document({"tokens": ["Lego"], "entities": [{"type": "ORG", "start": 0, "end": 2}]})


@given(generate_token_pairs())
def test_round_trip(example):
    words, head, tail, expected = example
    entities = [{"type": "X", "start": start, "end": end} for start, end in (tail, head)]
    record = {"tokens": words, "entities": entities, "relations": [{"type": "r", "head": 1, "tail": 0}]}
    assert get_triples(read_document(record)) == expected


def test_relation_without_a_label():
    record = json.loads((FIXTURES / "spert.json").read_text())[0]
    record["relations"][0]["type"] = None
    with pytest.raises(InputError, match="the relation from 0 to 1 has the label None"):
        read_document(record)
