import json

import pytest
from format_helpers import (
    FIXTURES,
    create_pair_document,
    generate_documents,
    get_mention_texts,
    read_document,
    write_bytes,
)
from hypothesis import given

from modeling_rapl import InputError, read_documents
from modeling_rapl.io.label_studio import to_label_studio_task


def create_region(key, start, end, text):
    return {"id": key, "type": "labels", "value": {"start": start, "end": end, "text": text, "labels": ["X"]}}


@pytest.mark.parametrize("shift", [0, 1], ids=["code points", "utf-16"])
def test_label_studio(tmp_path, shift):
    results = [
        {"type": "relation", "from_id": "b", "to_id": "a", "direction": "left", "labels": ["based in"]},
        {"type": "relation", "from_id": "a", "to_id": "b", "direction": "bi"},
        create_region("a", 2 + shift, 6 + shift, "Lego"),
        create_region("b", 10 + shift, 23 + shift, "South\\nJutland"),
        {"type": "choices", "value": {"choices": ["good"]}},
    ]
    annotations = [{"result": []}, {"result": results}, {"result": [], "was_cancelled": True}]
    task = {"id": 4, "data": {"url": "u", "body": "🎉 Lego in South\nJutland"}, "annotations": annotations}
    document = read_document(tmp_path / "export.json", [task])
    assert (document["id"], document["url"], get_mention_texts(document)) == (4, "u", [["Lego"], ["South\nJutland"]])
    assert [tuple(r.values()) for r in document["relations"]] == [
        (0, 1, "based in"),
        (0, 1, "related"),
        (1, 0, "related"),
    ]


def submit_predictions(task):
    return {"data": task["data"], "annotations": task["predictions"]}


@pytest.mark.parametrize("fields", [{}, {"annotations": []}], ids=["our output", "export"])
def test_unreviewed_predictions_are_not_annotations(fields):
    with pytest.warns(UserWarning, match="unreviewed predictions"):
        document = read_document(to_label_studio_task(create_pair_document()) | fields)
    assert document == {"text": "Lego Billund"}


@pytest.mark.parametrize("results", [[], [{"type": "choices", "value": {"choices": ["good"]}}]])
def test_task_without_regions_has_no_entities_key(results):
    assert read_document({"data": {"text": "Lego"}, "annotations": [{"result": results}]}) == {"text": "Lego"}


def test_per_region_controls_add_no_entity():
    comment = {"id": "a", "type": "textarea", "value": {"start": 0, "end": 4, "text": ["check this"]}}
    task = {"data": {"text": "Lego"}, "annotations": [{"result": [create_region("a", 0, 4, "Lego"), comment]}]}
    assert read_document(task)["entities"] == [{"type": "X", "mentions": [{"start": 0, "end": 4, "text": "Lego"}]}]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (FIXTURES / "ls_html_relation.json", "HTML labelling"),
        (FIXTURES / "ls_html_spans.json", "HTML labelling"),
        (FIXTURES / "ls_url.json", "is the path or URL '/data/upload/3/"),
        (FIXTURES / "ls_url_long.json", "is the path or URL"),
        ({"data": {"text": "s3://bucket/a.txt"}}, "is the path or URL"),
        ({"data": {"text": "/data/local-files/?d=my notes/a.txt"}}, "is the path or URL"),
    ],
)
def test_tasks_without_plain_text_are_rejected(source, expected):
    with pytest.raises(InputError, match=expected):
        read_document(source)


def test_two_labels_share_one_link():
    (task,) = json.loads(write_bytes(read_documents(FIXTURES / "two_labels.jsonl"), "label-studio"))
    (link,) = (result for result in task["predictions"][0]["result"] if result["type"] == "relation")
    assert (link["labels"], link["score"]) == (["born in", "died in"], 0.9)


@given(generate_documents())
def test_round_trip_with_one_link_between_two_regions(document):
    task = to_label_studio_task(document)
    pairs = [frozenset((r["from_id"], r["to_id"])) for r in task["predictions"][0]["result"] if "from_id" in r]
    assert len(pairs) == len(set(pairs))
    actual = read_document(submit_predictions(task))
    assert actual | {"relations": None} == document | {"relations": None}
    actual_links, expected_links = (
        sorted((r["head"], r["tail"], r["label"]) for r in each["relations"]) for each in (actual, document)
    )
    assert actual_links == expected_links
