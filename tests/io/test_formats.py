"""The formats without annotations of a tool: plain text, JSON streams and relations files."""

import io
import json

import pytest
from format_helpers import generate_documents
from hypothesis import given
from hypothesis import strategies as st
from tiny import SUPPORT, write_jsonl

from modeling_rapl import InputError, read_documents
from modeling_rapl.io import json_records
from modeling_rapl.io.reading import read_relations


def test_text_directories(tmp_path):
    (tmp_path / "part").mkdir()
    for name, content in {"b.txt": "\ufeffTwo\r\nlines", "part/a.txt": "[1] A note", ".hidden.txt": "no"}.items():
        (tmp_path / name).write_bytes(content.encode())
    assert list(read_documents(tmp_path)) == [{"id": "b", "text": "Two\nlines"}, {"id": "part/a", "text": "[1] A note"}]


def test_the_format_can_be_named(tmp_path):
    path = write_jsonl(tmp_path / "data.txt", SUPPORT)
    assert list(read_documents(path)) == SUPPORT
    assert [document["text"] for document in read_documents(path, "text")] == [path.read_text()]


def test_relations_files(tmp_path):
    path = tmp_path / "relations.json"
    path.write_text(json.dumps({"bornIn": "a birthplace", "P1": {"name": "owner", "description": "who has it"}}))
    assert read_relations(path) == {"bornIn": "born in: a birthplace", "P1": "owner: who has it"}
    path.write_text('{"a": "one", "a": "two"}')
    with pytest.raises(InputError, match="'a' is repeated"):
        read_relations(path)
    path.write_text(json.dumps({" ne\u0301\xa0en": "born in"}))
    assert list(read_relations(path)) == ["né en"]


@given(st.lists(generate_documents(), max_size=3), st.integers(1, 50), st.sampled_from([None, 2]))
def test_json_streams_the_same_in_chunks_of_any_size(documents, chunk_size, indent):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(json_records, "_CHUNK", chunk_size)
        records = json_records.iter_json_records(io.StringIO(json.dumps(documents, indent=indent)), "file")
        assert [record for record, _ in records] == documents
