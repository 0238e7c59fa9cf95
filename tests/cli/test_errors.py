"""Bad input gets one line that names the file, the line, the document and the fix."""

import json
import subprocess
import sys

import pytest
from tiny import DOCUMENTS, EXAMPLES, SCRIPTS, SUPPORT, document, write_jsonl

from modeling_rapl.document import MAX_CHARACTERS, MAX_ENTITIES


def build_document_with_mention(**mention):
    return {"id": "bad", "text": "Lego", "entities": [{"mentions": [mention]}]}


@pytest.mark.parametrize(
    ("broken", "expected"),
    [
        (build_document_with_mention(start=3, end=1), "reversed span 3-1. Make start less than end"),
        (build_document_with_mention(start=2, end=9), "out of range for a text of 4 characters. Count"),
        (build_document_with_mention(start=-1, end=2), "out of range"),
        (build_document_with_mention(start=0.5, end=2), "whole-number"),
        (
            build_document_with_mention(start=0, end=3, text="Lego"),
            "says 'Lego', but the text at 0-3 is 'Leg'. Correct",
        ),
        (document("[Lego]", (0, 1, "a"), id="bad"), "tail 1, a missing entity"),
        (document("[Lego]", (0, -1, "a"), id="bad"), "a missing entity"),
    ],
)
def test_broken_annotations(run_cli_expecting_error, rapl, tmp_path, broken, expected):
    path = write_jsonl(tmp_path / "in.jsonl", [SUPPORT[0], broken, SUPPORT[1]])
    message = run_cli_expecting_error("convert", path, "-o", tmp_path / "out.jsonl")
    assert all(part in message for part in (f"{path}, line 2, id 'bad'", expected, "--skip-invalid"))
    assert list(tmp_path.iterdir()) == [path]
    output = rapl("convert", path, "--skip-invalid")
    assert [json.loads(line)["id"] for line in output.out.splitlines()] == ["lego", "bad", "bosch"]
    assert expected in output.err


def test_skipping_an_entity_renumbers_the_relations(rapl, tmp_path):
    source = document("[a] [b] [c]", (0, 1, "lost"), (1, 2, "kept"))
    source["entities"][0]["mentions"][0]["end"] = 99
    output = rapl("convert", write_jsonl(tmp_path / "in.jsonl", [source]), "--skip-invalid")
    assert json.loads(output.out)["relations"] == [{"head": 0, "tail": 1, "label": "kept"}]
    assert "relation 0 has the broken entity" in output.err


def test_broken_brat_lines_are_named_and_skipped(run_cli_expecting_error, rapl, tmp_path):
    (tmp_path / "a.txt").write_text("Lego in Billund")
    (tmp_path / "a.ann").write_text("T1\tORG 0 4\tLego\nT2\tLOC 7 14\tBillund\nR1\tin Arg1:T1 Arg2:T9\nnonsense\n")
    assert "a.ann, line 2, id 'a'" in run_cli_expecting_error("convert", tmp_path)
    output = rapl("convert", tmp_path, "--skip-invalid")
    assert len(json.loads(output.out)["entities"]) == 1
    assert sorted(line.split(", ")[1] for line in output.err.splitlines()) == ["line 2", "line 3", "line 4"]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (b'{"text": "a"}\n{"id": "bad", "text": "a",}\n', 'line 2, id "bad": malformed JSON'),
        (b'{"text": "a"\n{"text": "b"}\n', "in the record from line 1"),
        (b'[{"text": "a"},\n {"text": "b"}', "line 2: malformed JSON, the list is cut off"),
        (b'[{"text": "a"},\n\n {"body": "b"}]', 'line 3: a document needs a "text" string'),
        (b'{"text": "a", "text": "b"}', "'text' is repeated"),
        (b"[" * 100_000, "malformed JSON"),
        (b'{"text": "\\ud83d"}', "unpaired surrogate"),
        (b'{"title": "t", "sents": [["a"]], "vertexSet": [[{}]]}', "id 't': this is not a whole docred record"),
        (b'{"text": "a", "annotator": 1, "annotation_id": 1}', "JSON-MIN"),
        ('{"text": "café"}'.encode("cp1252"), "not UTF-8"),
        ('{"text": "a"}'.encode("utf-16"), "UTF-16"),
        (b'{"text": "a", "page_spans": [1]}', '"page_spans" must be a list of [start, end] pairs'),
        (b'{"text": "a", "entities_complete": "no"}', '"entities_complete" must be true or false'),
        (b"PK\x03\x04", "Unpack it"),
        (json.dumps({"text": "a" * (MAX_CHARACTERS + 1)}).encode(), "over the limit of 500,000"),
        (json.dumps({"text": "a", "entities": [{}] * (MAX_ENTITIES + 1)}).encode(), "over the limit of 2,000"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_broken_files(run_cli_expecting_error, tmp_path, content, expected):
    (tmp_path / "in.json").write_bytes(content)
    message = run_cli_expecting_error("convert", tmp_path / "in.json")
    assert "in.json" in message
    assert expected in message
    assert len(message) < 400


def test_mistakes_in_a_task(run_cli_expecting_error, tmp_path, model_dir):
    documents, support = EXAMPLES / "documents.jsonl", EXAMPLES / "support.jsonl"
    assert "neither an example" in run_cli_expecting_error("extract", documents)
    assert "neither an example" in run_cli_expecting_error("extract", documents, "--model", model_dir)
    assert "line 1, id 'adidas': the task" in run_cli_expecting_error(
        "extract", documents, "--model", model_dir, "--support", documents
    )
    assert "missing.jsonl cannot be read" in run_cli_expecting_error(
        "extract", tmp_path / "missing.jsonl", "--support", support
    )
    assert "not a relation model" in run_cli_expecting_error(
        "extract", documents, "--support", support, "--model", tmp_path
    )


def test_text_that_the_vocabulary_cannot_represent(run_cli_expecting_error, tmp_path):
    path = write_jsonl(tmp_path / "in.jsonl", [DOCUMENTS[0], document(SCRIPTS["chinese"], id="zh")])
    message = run_cli_expecting_error("extract", path, "--support", EXAMPLES / "support.jsonl")
    assert "in.jsonl, line 2, id 'zh'" in message
    assert "matcher-multilingual" in message


def test_the_process_exits_with_no_traceback(tmp_path):
    path = write_jsonl(tmp_path / "in.jsonl", [build_document_with_mention(start=3, end=1)])
    process = subprocess.run(
        [sys.executable, "-m", "modeling_rapl.cli", "convert", path], capture_output=True, text=True
    )
    assert (process.returncode, process.stdout, process.stderr.count("\n")) == (1, "", 1)
