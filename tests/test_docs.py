"""The manual's `sh` and `python` blocks are executed. Slow blocks are marked `console` or `py`."""

import inspect
import json
import re
import shlex
import shutil

import pytest
from tiny import EXAMPLES, ROOT

from modeling_rapl import Extractor, read_documents
from modeling_rapl.cli import commands
from modeling_rapl.cli.arguments import build_parser

PAGES = {path.name: path for path in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]}
SCORE_TOLERANCE = 0.03  # the scores are rounded, and CPUs with bf16 compute slightly different ones


def parse_numbers(text):
    return [float(number) for number in re.findall(r"\d+(?:\.\d+)?", text)]


def find_blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", PAGES[page].read_text(encoding="utf-8"), re.DOTALL)


@pytest.fixture(autouse=True)
def use_example_directory(tmp_path, monkeypatch):
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


def test_the_readme_shows_the_real_output(rapl, capsys):
    command = re.search(r"rapl (extract .*)", find_blocks("README.md", "sh")[0])[1]
    table = rapl(*shlex.split(command), "--to", "table").out
    exec(*find_blocks("README.md", "python"), {})
    for actual, expected in zip([table, capsys.readouterr().out], find_blocks("README.md", "text"), strict=True):
        assert re.findall(r"[^\W\d]+", actual) == re.findall(r"[^\W\d]+", expected)
        assert parse_numbers(actual) == pytest.approx(parse_numbers(expected), abs=SCORE_TOLERANCE)


def test_the_commands_of_the_guide(rapl, tmp_path):
    for line in "".join(find_blocks("usage.md", "sh")).splitlines():
        argv = shlex.split(line)[1:]
        actual = rapl(*argv).out
        assert (tmp_path / argv[argv.index("-o") + 1]).stat().st_size if "-o" in argv else actual


@pytest.mark.parametrize("page", ["usage.md", "datasets.md"])
def test_the_python_examples(page, capsys):
    exec("\n".join(find_blocks(page, "python")), {})
    assert capsys.readouterr().out


@pytest.mark.parametrize("command", [name.removeprefix("run_") for name in commands.__all__])
def test_the_reference_lists_the_options_of_each_command(command, capsys):
    with pytest.raises(SystemExit):
        build_parser().parse_args([command, "--help"])
    (synopsis,) = re.findall(rf"(?m)^rapl {command} .*(?:\n .*)*", PAGES["api.md"].read_text(encoding="utf-8"))
    usage = capsys.readouterr().out.split("\n\n")[0]
    option_pattern = r"(?<![\w-])--?[a-z][a-z-]*"
    assert set(re.findall(option_pattern, synopsis)) == set(re.findall(option_pattern, usage)) - {"-h"}


@pytest.mark.parametrize("name", [name for name in vars(Extractor) if name[0] != "_" and name != "from_pretrained"])
def test_the_reference_lists_the_parameters_of_each_method(name):
    (signature,) = re.findall(rf"(?m)^[Ee]xtractor\.{name}\((.*)\)", PAGES["api.md"].read_text(encoding="utf-8"))
    expected = [
        parameter for parameter in inspect.signature(getattr(Extractor, name)).parameters if parameter != "self"
    ]
    assert re.findall(r"(?:^|, )\**(\w+)", signature) == expected


def test_the_document_of_the_format_page():
    record = json.loads(find_blocks("formats.md", "json")[0])
    assert list(read_documents(record)) == [record]


@pytest.mark.parametrize("page", PAGES)
def test_links_resolve(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", PAGES[page].read_text(encoding="utf-8")):
        path = PAGES[page].parent / (target or page)
        assert path.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", path.read_text(encoding="utf-8"))
            assert anchor in [re.sub(r"[^\w-]", "", heading.lower().replace(" ", "-")) for heading in headings]
