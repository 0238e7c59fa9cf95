"""Destinations: the choice of format, the protection of inputs, and failed writes."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from format_helpers import FIXTURES
from tiny import SUPPORT, read_jsonl, write_jsonl

from modeling_rapl import InputError, read_documents
from modeling_rapl.cli.journal import open_journal
from modeling_rapl.cli.outputs import Output


def list_names(directory):
    return sorted(path.name for path in directory.iterdir())


@pytest.mark.parametrize(
    ("name", "expected_start"),
    [
        ("out", b'{"id"'),
        ("out.ndjson", b'{"id"'),
        ("out.json", b"[\n"),
        ("out.CSV", b"\xef\xbb\xbfdocument,head"),
        ("out.tsv", b"\xef\xbb\xbfdocument\thead"),
        ("out.xlsx", b"PK"),
        ("out.parquet", b"PAR1"),
        ("out.ttl", b"@prefix"),
        ("out.graphml", b"<?xml"),
        ("out.html", b"<!"),
    ],
)
def test_suffix_selects_the_format(rapl, tmp_path, name, expected_start):
    rapl("convert", write_jsonl(tmp_path / "in.jsonl", SUPPORT), "-o", tmp_path / name)
    assert (tmp_path / name).read_bytes().startswith(expected_start)
    assert list_names(tmp_path) == ["in.jsonl", name]


def test_unknown_suffix_is_rejected_before_any_work(run_cli_expecting_error, rapl, tmp_path):
    message = run_cli_expecting_error("convert", tmp_path / "missing.jsonl", "-o", tmp_path / "new" / "out.txt")
    assert "the suffix .txt is not an output format" in message
    assert list_names(tmp_path) == []
    rapl("convert", write_jsonl(tmp_path / "in.jsonl", SUPPORT), "-o", tmp_path / "out.txt", "--to", "jsonl")
    assert read_jsonl(tmp_path / "out.txt") == SUPPORT


@pytest.mark.parametrize("options", [["all.jsonl"], ["new/all.xlsx"], ["graph", "--to", "neo4j"]])
def test_output_inside_the_input_directory_can_be_written_twice(rapl, tmp_path, options):
    write_jsonl(tmp_path / "in.jsonl", SUPPORT)
    for _ in range(2):
        rapl("convert", tmp_path, "-o", tmp_path / options[0], *options[1:])
    if options[0] == "all.jsonl":
        assert read_jsonl(tmp_path / "all.jsonl") == SUPPORT
    else:
        assert (tmp_path / options[0]).exists()


def test_earlier_output_is_protected_once_it_is_edited_or_named_as_an_input(tmp_path):
    path = tmp_path / "all.jsonl"
    Output(str(path), [tmp_path]).write(SUPPORT)
    with pytest.raises(InputError, match="is also an input"):
        Output(str(path), [tmp_path, path])
    write_jsonl(path, SUPPORT[:1])
    with pytest.raises(InputError, match="is also an input"):
        Output(str(path), [tmp_path])


@pytest.mark.parametrize("name", ["model/config.json", "model/code/.hidden", "blob", "d.a2"])
def test_files_of_the_model_and_standoff_files_are_protected(tmp_path, name):
    (tmp_path / "model" / "code").mkdir(parents=True)
    for file_name in (name, "d.txt"):
        (tmp_path / file_name).write_text("{}")
    (tmp_path / "model" / "model.safetensors").symlink_to(tmp_path / "blob")
    (tmp_path / "model" / "loop").symlink_to(tmp_path / "model")
    with pytest.raises(InputError, match="is also an input"):
        Output(str(tmp_path / name), [None, "owner/hub-id", tmp_path / "d.txt", tmp_path / "model"], "jsonl")


def test_neo4j_output_is_a_directory_or_an_archive(tmp_path):
    for name in ("graph", "graph.zip"):
        Output(str(tmp_path / name), [], "neo4j").write(SUPPORT)
    assert list_names(tmp_path / "graph") == ["nodes.csv", "relationships.csv"]
    assert (tmp_path / "graph.zip").read_bytes().startswith(b"PK")


@pytest.mark.parametrize("output_format", ["csv", "tsv", "jsonl", "json", "graphml", "turtle", "label-studio"])
def test_no_control_character_reaches_a_terminal(capsys, monkeypatch, output_format):
    documents = list(read_documents(FIXTURES / "control_characters.jsonl"))
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    Output(None, [], output_format).write(documents)
    text = capsys.readouterr().out
    assert "HYPERLINK" in text
    assert not set(text) & set("\x1b\x07\x9b\x00\u202e")
    assert output_format != "json" or json.loads(text) == documents


def test_binary_format_is_not_written_to_a_terminal(monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    with pytest.raises(InputError, match="binary format"):
        Output(None, [], "xlsx")


def test_resume_removes_the_files_of_a_killed_run(tmp_path):
    script = (
        "import os, sys; from modeling_rapl.cli.journal import open_journal\n"
        "from modeling_rapl.cli.outputs import Output\n"
        "output = Output(sys.argv[1], [])\n"
        "with open_journal(output.get_working_path('journal'), '') as journal, output.open():\n"
        "    journal.record(['batch'], ['result']); os._exit(1)"
    )
    subprocess.run([sys.executable, "-c", script, tmp_path / "out [1].jsonl"])
    assert any(name.endswith(".partial") for name in list_names(tmp_path))
    output = Output(str(tmp_path / "out [1].jsonl"), [])
    with open_journal(output.get_working_path("journal"), "") as journal:
        assert journal.replay(["batch"]) == ["result"]
        output.write(SUPPORT)
    assert list_names(tmp_path) == ["out [1].jsonl"]


def test_destination_that_another_program_has_open_on_windows(tmp_path, monkeypatch):
    def deny_rename(source, target):
        raise PermissionError(13, "Access is denied", str(source))

    path = write_jsonl(tmp_path / "out.jsonl", SUPPORT[:1])
    monkeypatch.setattr(os, "replace", deny_rename)
    with pytest.raises(InputError, match=r"out\.jsonl cannot be written: Access is denied.*close it in other programs"):
        Output(str(path), []).write(SUPPORT)
    assert (read_jsonl(path), list_names(tmp_path)) == (SUPPORT[:1], ["out.jsonl"])


def test_parent_that_is_a_file(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match="cannot be written"):
        Output(str(tmp_path / "file" / "out.csv"), [])


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("options", [["--to", "csv"], ["--to", "xlsx"], ["--to", "parquet", "-o", "/dev/full"]])
def test_full_disk_gives_one_error_line(tmp_path, options):
    command = [sys.executable, "-m", "modeling_rapl.cli", "convert", write_jsonl(tmp_path / "in.jsonl", SUPPORT)]
    with open("/dev/full", "wb") as stdout:
        process = subprocess.run([*command, *options], stdout=stdout, stderr=subprocess.PIPE, text=True)
    assert (process.returncode, process.stderr.count("\n")) == (1, 1), process.stderr
    assert "cannot be written: No space left on device" in process.stderr


def test_neo4j_directory_never_hides_input_files(tmp_path):
    (tmp_path / "part").mkdir()
    write_jsonl(tmp_path / "part" / "in.jsonl", SUPPORT)
    for directory in (tmp_path, tmp_path / "part"):
        with pytest.raises(InputError, match="contains input files"):
            Output(str(directory), [tmp_path], "neo4j")
