"""Times `rapl` commands: the file operations, and whole processes with their imports."""

import io
import json
import resource
import subprocess
import sys
from contextlib import redirect_stdout
from functools import partial
from itertools import cycle, islice
from pathlib import Path

from speed_inputs import SpeedConfig, load_queries, load_task, write_documents
from timing import compare_times, create_baseline_timer, get_peak_gigabytes, print_ratio, time_call

from modeling_rapl import Extractor, read_documents
from modeling_rapl.cli.main import main
from modeling_rapl.datasets_scripts.loading import load_documents

_RAPL_MODULE = ("-m", "modeling_rapl.cli")


def time_command(*argv: str | Path) -> float:
    """Return the seconds of `rapl` with `argv` in this process, which include loading the model but no imports."""
    with redirect_stdout(io.StringIO()):
        return time_call(main, list(map(str, argv)))


def _time_python_process(*argv: str | Path) -> float:
    return time_call(subprocess.check_call, [sys.executable, *argv])


def measure_files(config: SpeedConfig) -> None:
    """Time reading, converting, reporting and scoring. The baseline is extrapolated from every tenth document."""
    documents, directory = load_queries(config.document_count), config.directory
    sample = documents[::10]
    baseline = create_baseline_timer(Extractor.load(config.matcher_name).model, sample)
    baseline_seconds, path = (
        baseline() * len(documents) / len(sample),
        write_documents(documents, directory / "in.jsonl"),
    )
    print_ratio("read_documents", time_call(list, read_documents(path)), baseline_seconds)
    commands: dict[str, list[str | Path]] = {
        **{
            f"convert --to {name}": ["convert", path, "--to", name, "-o", directory / f"out.{suffix}"]
            for name, suffix in {"jsonl": "jsonl", "csv": "csv", "graphml": "graphml", "label-studio": "json"}.items()
        },
        "convert --from label-studio": ["convert", directory / "out.json", "-o", directory / "converted.jsonl"],
        "report": ["report", path, "-o", directory / "report.html"],
        "score": ["score", path, "--gold", path, "--train", path, "--json"],
    }
    for name, argv in commands.items():
        print_ratio(name, time_command(*argv), baseline_seconds)


def measure_memory(config: SpeedConfig) -> None:
    """Measure the peak memory of a `rapl extract` process on increasing numbers of single sentences."""
    sentences, directory = load_documents("semeval", "train"), config.directory
    support_path = write_documents(sentences[:10], directory / "support.jsonl")
    options: list[str | Path] = [
        "--model",
        config.matcher_name,
        "--support",
        support_path,
        "-o",
        directory / "out.jsonl",
    ]
    for count in (1, config.document_count, 10 * config.document_count):
        path = write_documents(islice(cycle(sentences[10:]), count), directory / "in.jsonl")
        seconds = _time_python_process(*_RAPL_MODULE, "extract", path, *options)
        peak_gigabytes = get_peak_gigabytes(resource.RUSAGE_CHILDREN)
        print(f"  {count:,} documents: {seconds:.1f} s, peak {peak_gigabytes:.2f} GB", flush=True)


def measure_startup(config: SpeedConfig) -> None:
    """Time a `rapl extract` process on one document with given entities, including the encoding of its support.

    The baseline is a process that only imports torch and `AutoModel`.
    """
    (support, relations), directory = load_task(), config.directory
    relations_path = directory / "relations.json"
    entries = {label: text.partition(": ") for label, text in relations.items()}
    relations_path.write_text(
        json.dumps({label: {"name": name, "description": text} for label, (name, _, text) in entries.items()})
    )
    time_extract = partial(
        _time_python_process,
        *_RAPL_MODULE,
        *("extract", write_documents(load_queries(1), directory / "in.jsonl"), "-o", directory / "out.jsonl"),
        *("--support", write_documents(support, directory / "support.jsonl"), "--relations", relations_path),
    )
    baseline = partial(_time_python_process, "-c", "import torch; from transformers import AutoModel")
    timers = {config.matcher_name: partial(time_extract, "--model", config.matcher_name), "default": time_extract}
    for name, timer in timers.items():  # the smaller model is first, because the peak is over all subprocesses
        timer()  # downloads the encoders, and fills the page cache
        compare_times(baseline, {name: timer}, resource.RUSAGE_CHILDREN)
