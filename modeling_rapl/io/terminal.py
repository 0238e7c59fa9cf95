"""Terminal output: tables, messages, and the removal of control characters."""

import io
import re
import sys
from collections.abc import Iterable, Sequence
from typing import Any, TextIO, cast

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text
from tqdm import tqdm
lazy from transformers.utils import logging

from .triples import get_document_name, iter_triples

_CONTROL = r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]"  # includes the bidirectional overrides
_CONTROL_SEQUENCE = re.compile(f"{_CONTROL}+")
_CONTROL_EXCEPT_LAYOUT = re.compile(rf"(?![\t\n]|\r\n){_CONTROL}")


class _EscapingStream(io.TextIOBase):
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        self._stream.write(_CONTROL_EXCEPT_LAYOUT.sub(lambda match: f"\\u{ord(match[0]):04x}", text))
        return len(text)


def escape_if_terminal(stream: TextIO) -> TextIO:
    """Wrap a terminal so that control characters are written as `\\u001b`, which JSON and Turtle also decode."""
    return cast(TextIO, _EscapingStream(stream)) if stream.isatty() else stream


def strip_control_characters(text: str) -> str:
    """Replace each run of control characters with a space, so that `text` cannot move the cursor or set colours."""
    return _CONTROL_SEQUENCE.sub(" ", text)


def log_message(message: str) -> None:
    """Print one line to standard error, above any progress bar."""
    tqdm.write(strip_control_characters(message), file=sys.stderr)


def print_table(title: str, columns: Sequence[str], rows: Iterable[Sequence[Any]], stream: TextIO) -> None:
    """Print a table to `stream`. The title and the cells are plain text, never markup or control characters."""
    table = Table(
        title=Text(strip_control_characters(title), style="bold"),
        title_justify="left",
        box=box.SIMPLE_HEAD,
        show_edge=False,
    )
    for column in columns:
        table.add_column(Text(strip_control_characters(column)), overflow="fold")
    for row in rows:
        table.add_row(*(Text(strip_control_characters(str(cell))) for cell in row))
    with tqdm.external_write_mode(stream):
        Console(file=stream, width=None if stream.isatty() else 120).print(table, "")


def write_table(documents: Iterable[Any], stream: TextIO) -> None:
    """Print the relations of each document, by descending score. A `page` column appears if a relation has one."""
    for number, document in enumerate(documents, start=1):
        name = get_document_name(document, number)
        triples = sorted(iter_triples(document), key=lambda triple: -(triple.score or 0))
        columns = ["head", "relation", "tail", "score", *["page"] * any(t.page is not None for t in triples)]
        rows = [
            [t.head.name, t.label, t.tail.name, "" if t.score is None else f"{t.score:.2f}", t.page or ""]
            for t in triples
        ]
        if rows:
            print_table(name, columns, [row[: len(columns)] for row in rows], stream)
        else:
            stream.write(f"{strip_control_characters(name)}: no relations\n\n")


def print_scores(title: str, scores: dict[str, Any]) -> None:
    """Print the per-relation and average `scores` of a few-shot evaluation, with its breakdowns if it has any."""
    rows = [
        [label, row["gold"], *(f"{100 * row[name]:.1f}" for name in ("precision", "recall", "f1"))]
        for label, row in scores["per_relation"].items()
    ]
    rows += [[f"{name} average", "", "", "", f"{100 * scores[f'{name}_f1']:.2f}"] for name in ("macro", "micro")]
    print_table(title, ["relation", "gold", "precision", "recall", "F1"], rows, sys.stdout)
    if raw := scores.get("raw_text"):
        rows = [
            [name, mention_f1, *(f"{100 * row[key]:.1f}" for key in ("macro_f1", "micro_f1"))]
            for name, mention_f1, row in (
                ("given", "", raw["given_entities"]),
                ("recognized", f"{100 * raw['mention_f1']:.1f}", raw),
            )
        ]
        print_table(
            f"From raw text: {raw['episodes']:,} episodes",
            ["entities", "mention F1", "macro F1", "micro F1"],
            rows,
            sys.stdout,
        )
    if "macro_f1_interval" in scores:
        print("95 % interval of the macro F1: {:.2%} to {:.2%}\n".format(*scores["macro_f1_interval"]))
        for key, name in (("by_nota_rate", "NOTA rate"), ("by_support_instances", "support instances")):
            rows = [[group, row["gold"], f"{100 * row['macro_f1']:.2f}"] for group, row in scores[key].items()]
            print_table(f"By {name}", [name, "gold", "macro F1"], rows, sys.stdout)


def print_triple_scores(title: str, scores: dict[str, Any]) -> None:
    """Print the DocRED-style `scores` of a supervised evaluation, and its error counts."""
    rows = [[name, f"{100 * value:.2f}"] for name, value in scores.items() if isinstance(value, float)]
    print_table(title, ["score", "%"], rows, sys.stdout)
    print_table("Errors", ["kind", "facts"], scores["errors"].items(), sys.stdout)


def disable_library_logging() -> None:
    """Disable the warnings and progress bars of transformers, which would obscure the command's output."""
    logging.set_verbosity_error()
    logging.disable_progress_bar()
