import json

import pytest
from format_helpers import FIXTURES, read_document
from tiny import SUPPORT

from modeling_rapl import read_documents


@pytest.mark.parametrize(
    "name", ["doccano_emoji.jsonl", "prodigy.jsonl", "dygie.jsonl", "spert.json", "tacred.json", "bioc.json"]
)
def test_integers_may_be_written_as_floats(tmp_path, name):
    record = json.loads((FIXTURES / name).read_bytes(), parse_int=float)
    actual, expected = read_document(tmp_path / name, record), read_document(FIXTURES / name)
    assert json.dumps([actual["entities"], actual["relations"]]) == json.dumps(
        [expected["entities"], expected["relations"]]
    )


@pytest.mark.parametrize(
    "record",
    [
        SUPPORT[0],
        {"data": {"text": "Lego"}, "annotations": [{"result": [{"value": {"start": 0, "end": 4, "labels": ["X"]}}]}]},
        {"sents": [["a", "b"]], "vertexSet": [[{"sent_id": 0, "pos": [1, 2]}]], "labels": [{"h": 0, "t": 0, "r": "r"}]},
    ],
)
def test_floats_in_other_formats(record):
    assert json.dumps(read_document(json.loads(json.dumps(record), parse_int=float))) == json.dumps(
        read_document(record)
    )


@pytest.mark.parametrize(
    "fields",
    [{"answer": "accept"}, {"tokens": ["a"]}, {"sentences": [["a"]], "ner": []}, {"documents": []}, {"Comments": "ok"}],
)
@pytest.mark.parametrize("record", [SUPPORT[0], {"text": "Lego"}, {"text": "Lego", "entities": []}])
def test_native_documents_keep_keys_that_other_formats_use(record, fields):
    assert read_document(record | fields) == record | fields


def test_labels_and_types_that_look_the_same_are_the_same():
    entity = {"type": "PER ", "mentions": [{"start": 0, "end": 1}]}
    relation = {"head": 0, "tail": 0, "label": " ne\u0301\xa0en"}
    (document,) = read_documents({"text": "a", "entities": [entity], "relations": [relation]})
    assert (document["entities"][0]["type"], document["relations"][0]["label"]) == ("PER", "né en")
