import json
import os
from unittest.mock import Mock

import pytest
from processes import launch_two_ranks, python
from tiny import DOCUMENTS, EXAMPLES, SUPPORT, document, get_scores, make_random_documents, read_jsonl, write_jsonl

from modeling_rapl import Extractor, batching, extraction
from modeling_rapl.inference import extractor as extractor_module

GERMAN = "Die Firma Bosch wurde 1886 von Robert Bosch in Stuttgart gegründet."


@pytest.fixture
def extract_argv(model_dir):
    return ["extract", "--model", model_dir, "--support", EXAMPLES / "support.jsonl"]


def test_extract_equals_the_python_interface(rapl, extract_argv, model_dir):
    output = rapl(*extract_argv, EXAMPLES / "documents.jsonl").out
    assert [json.loads(line) for line in output.splitlines()] == Extractor.load(model_dir).predict(DOCUMENTS, SUPPORT)


def test_output_is_valid_support(rapl, extract_argv, tmp_path, model_dir):
    rapl(*extract_argv, EXAMPLES / "documents.jsonl", "-o", tmp_path / "out.jsonl")
    output = rapl("extract", EXAMPLES / "support.jsonl", "--model", model_dir, "--support", tmp_path / "out.jsonl")
    assert json.loads(output.out.splitlines()[0])["relations"]


def test_help_and_convert_do_not_import_torch():
    program = (
        "import sys; from modeling_rapl.cli.main import main; main(['convert', sys.argv[1]]); "
        "assert 'torch' not in sys.modules"
    )
    assert len(python("-c", program, "-", input=(EXAMPLES / "support.jsonl").read_text()).splitlines()) == 3


@pytest.mark.parametrize("argv", ["train matcher --help", "train matcher steps=1 -h", "extract in.jsonl --help"])
def test_help_can_follow_other_arguments(rapl, capsys, argv):
    with pytest.raises(SystemExit) as exit_info:
        rapl(*argv.split())
    assert exit_info.value.code == 0
    assert capsys.readouterr().out.startswith(f"usage: rapl {argv.split()[0]}")


@pytest.mark.parametrize("link", [None, os.symlink, os.link])
def test_output_never_replaces_its_input(run_cli_expecting_error, extract_argv, tmp_path, link):
    path = target = write_jsonl(tmp_path / "in.jsonl", DOCUMENTS)
    if link:
        link(path, target := tmp_path / "other.jsonl")
    for command in (extract_argv, ["convert"], ["report"]):
        assert "is also an input" in run_cli_expecting_error(*command, path, "-o", target)
    assert "is also an input" in run_cli_expecting_error("convert", tmp_path, "-o", target)
    assert "is also an input" in run_cli_expecting_error(
        "extract", EXAMPLES / "documents.jsonl", "--support", path, "-o", target
    )
    assert read_jsonl(path) == DOCUMENTS


@pytest.mark.parametrize(("change", "repeated_batch_count"), [([], 2), (["--threshold", "0.001"], 4)])
def test_an_interrupted_run_resumes(rapl, extract_argv, tmp_path, monkeypatch, change, repeated_batch_count):
    path, output_path = write_jsonl(tmp_path / "in.jsonl", make_random_documents(60)), tmp_path / "out.csv"
    original_extract, calls = extraction.extract, []

    def interrupt_third_batch(*args):
        calls.append(1)
        if len(calls) == 3:
            raise KeyboardInterrupt
        return original_extract(*args)

    monkeypatch.setattr(extractor_module, "extract", interrupt_third_batch)
    with pytest.raises(SystemExit):
        rapl(*extract_argv, path, "-o", output_path)
    assert not output_path.exists()
    with (tmp_path / ".out.csv.journal").open("ab") as journal:
        journal.write(b"half a line")
    rapl(*extract_argv, path, "-o", output_path, *change)
    assert len(calls) == 3 + repeated_batch_count
    rapl(*extract_argv, path, "-o", tmp_path / "unbroken.csv", *change)
    assert output_path.read_bytes() == (tmp_path / "unbroken.csv").read_bytes()
    assert sorted(file.name for file in tmp_path.iterdir()) == ["in.jsonl", "out.csv", "unbroken.csv"]


def test_streaming_reads_one_batch_at_a_time(model_dir):
    source = iter(make_random_documents(100))
    next(Extractor.load(model_dir).stream(source, SUPPORT))
    assert len(list(source)) == 100 - batching.DOCUMENTS_PER_BATCH


def test_two_processes_give_the_same_output_in_the_same_order(rapl, extract_argv, tmp_path):
    path = write_jsonl(tmp_path / "in.jsonl", make_random_documents(40))
    rapl(*extract_argv, path, "-o", tmp_path / "one.jsonl")
    launch_two_ranks("-m", "modeling_rapl.cli", *extract_argv, path, "-o", tmp_path / "two.jsonl")
    for one, two in zip(read_jsonl(tmp_path / "one.jsonl"), read_jsonl(tmp_path / "two.jsonl"), strict=True):
        assert one["id"] == two["id"]
        assert get_scores(one) == pytest.approx(get_scores(two), abs=2e-6)


def test_fit_saves_the_task_without_plain_text(rapl, run_cli_expecting_error, extract_argv, model_dir, tmp_path):
    fit = ["fit", "--model", model_dir, "--support", EXAMPLES / "support.jsonl", "-o", tmp_path / "fitted"]
    report = json.loads(rapl(*fit, "--json").out)
    assert {label: row["gold"] for label, row in report["per_relation"].items()} == {
        "based in": 3,
        "born in": 3,
        "founded by": 4,
    }
    fitted = rapl("extract", EXAMPLES / "documents.jsonl", "--model", tmp_path / "fitted").out
    assert fitted == rapl(*extract_argv, EXAMPLES / "documents.jsonl").out
    assert not any(b"is a toy maker" in file.read_bytes() for file in (tmp_path / "fitted").iterdir())
    assert "founded by" in (tmp_path / "fitted" / "README.md").read_text()
    assert "already exists" in run_cli_expecting_error(*fit)


def test_fine_tuning(rapl, run_cli_expecting_error, model_dir, tmp_path):
    fit = ["fit", "--model", model_dir, "--fine-tune", "-o", tmp_path / "tuned", "--json", "--support"]
    assert "needs 10 documents" in run_cli_expecting_error(*fit, EXAMPLES / "support.jsonl")
    support = make_random_documents(10)
    assert json.loads(rapl(*fit, write_jsonl(tmp_path / "support.jsonl", support)).out)["per_relation"]
    tuned, baseline = Extractor.load(tmp_path / "tuned"), Extractor.load(model_dir).fit(support)
    assert not tuned.model.embedder.output.weight.equal(baseline.model.embedder.output.weight)
    assert get_scores(tuned.predict(support[0])).keys() == get_scores(baseline.predict(support[0])).keys()


@pytest.mark.parametrize(
    ("unreadable", "expected"),
    [
        ({"text": None}, '"text" string'),
        ({"text": GERMAN}, "language is 'de'"),
        ({"text": "华为公司总部位于深圳。"}, "cannot represent"),
        (document("[a] [b] [c] [d] [e] [f] [g] [h] [i]"), "candidate relations"),
    ],
    ids=["null", "language", "script", "limit"],
)
def test_an_unreadable_document(rapl, run_cli_expecting_error, shipped, tmp_path, monkeypatch, unreadable, expected):
    monkeypatch.setattr("modeling_rapl.modeling_matcher.MAX_CANDIDATES", 200)
    documents = make_random_documents(17, entities=2)
    path = write_jsonl(tmp_path / "in.jsonl", [*documents, unreadable | {"id": "bad"}, DOCUMENTS[0]])
    argv = ["extract", path, "--support", EXAMPLES / "support.jsonl", "--model", "fast"]
    with monkeypatch.context() as patch:
        patch.setattr(type(shipped.model), "score_documents", None)
        message = run_cli_expecting_error(*argv)
    assert all(part in message for part in ("line 18, id 'bad'", expected, "--skip-invalid"))
    output = rapl(*argv, "--skip-invalid")
    assert [json.loads(line)["id"] for line in output.out.splitlines()] == [d["id"] for d in [*documents, DOCUMENTS[0]]]
    (line,) = output.err.splitlines()
    assert line.startswith("skipped: ")
    assert expected in line


def test_recognized_entities_over_a_limit_are_skipped(rapl, extract_argv, tmp_path, monkeypatch):
    monkeypatch.setattr("modeling_rapl.modeling_matcher.MAX_CANDIDATES", 20)
    source = document("[a] [b] [c]")

    def recognize(self, model, documents, tagger=None):
        return (source["entities"] for _ in documents)

    monkeypatch.setattr(extraction.EntityRecognizer, "recognize", recognize)
    path = write_jsonl(tmp_path / "in.jsonl", [{"text": source["text"]}, document("[a] [b]", id="small")])
    output = rapl(*extract_argv, path, "--skip-invalid")
    assert json.loads(output.out)["id"] == "small"
    assert "line 1: 3 entities" in output.err


def test_an_output_in_the_input_directory_is_not_read(rapl, extract_argv, tmp_path):
    write_jsonl(tmp_path / "in.jsonl", DOCUMENTS)
    for _ in range(2):
        rapl(*extract_argv, tmp_path, "-o", tmp_path / "new.jsonl")
        assert len(read_jsonl(tmp_path / "new.jsonl")) == len(DOCUMENTS)


def test_an_output_never_replaces_a_model_file(run_cli_expecting_error, extract_argv, model_dir):
    expected = (model_dir / "config.json").read_bytes()
    run_cli_expecting_error(*extract_argv, EXAMPLES / "documents.jsonl", "-o", model_dir / "config.json")
    assert (model_dir / "config.json").read_bytes() == expected


def test_a_corrected_table_is_joined_with_its_documents(rapl, model_dir, tmp_path):
    documents, table = EXAMPLES / "support.jsonl", tmp_path / "corrected.csv"
    rapl("convert", documents, "-o", table)
    expected = rapl("extract", documents, "--model", model_dir, "--support", documents).out
    assert rapl("extract", documents, "--model", model_dir, "--support", table).out == expected
    rapl("fit", "--model", model_dir, "--support", table, "--documents", documents, "-o", tmp_path / "fitted")
    assert rapl("extract", documents, "--model", tmp_path / "fitted").out == expected
    assert rapl("audit", documents, "--model", model_dir, "--support", table, "--json").out
    extractor = Extractor.load(model_dir)
    assert extractor.cross_validate(table, documents=documents) == extractor.cross_validate(documents)
    assert extractor.fit(table, documents=SUPPORT).predict(DOCUMENTS) == extractor.predict(DOCUMENTS, SUPPORT)


def test_text_column(rapl, extract_argv, tmp_path, monkeypatch):
    monkeypatch.setattr(extraction.EntityRecognizer, "__call__", lambda *_: [])
    (tmp_path / "in.csv").write_text("title,body\nToys,Lego is in Billund.\n")
    result = json.loads(rapl(*extract_argv, tmp_path / "in.csv", "--text-column", "body").out)
    assert (result["text"], result["title"]) == ("Lego is in Billund.", "Toys")


@pytest.mark.parametrize("device", ["gpu", "cuda:99"])
def test_an_unavailable_device_is_rejected(run_cli_expecting_error, extract_argv, device):
    assert f"{device!r} is not available" in run_cli_expecting_error(
        *extract_argv, EXAMPLES / "documents.jsonl", "--device", device
    )


@pytest.mark.parametrize(("flags", "expected"), [([], None), (["--private"], True), (["--public"], False)])
def test_export_passes_the_visibility(rapl, model_dir, monkeypatch, flags, expected):
    push_to_hub = Mock()
    monkeypatch.setattr(Extractor, "push_to_hub", push_to_hub)
    rapl("export", "--model", model_dir, "--push-to-hub", "name/repo", *flags)
    push_to_hub.assert_called_once_with("name/repo", private=expected)


def test_load_passes_the_hub_options(monkeypatch):
    load_model, options = Mock(), {"revision": "v1", "token": "dummy", "cache_dir": "cache"}
    monkeypatch.setattr(extractor_module, "load_model", load_model)
    Extractor.load("name/repo", **options)
    load_model.assert_called_once_with("name/repo", **options)
