"""Writes the triple table as CSV or TSV."""

import csv
import re
from collections.abc import Iterable
from itertools import chain
from typing import Any, TextIO

from .triple_table import open_triple_table

# A spreadsheet whose locale separates fields with ";" ignores our quotes, so a cell may also start inside a field.
_SIGN = "[-=+@＝＋－＠]"
_AT_START, _AFTER_SEPARATOR = rf"(?=\s*{_SIGN}|[\t\r])", rf'(?="*{_SIGN})'
_FORMULA_START = re.compile(rf"\A{_AT_START}|(?<=[;\t\r\n]){_AFTER_SEPARATOR}")
_ESCAPE = re.compile(rf"\A'{_AT_START}|(?<=[;\t\r\n])'{_AFTER_SEPARATOR}")
_NEGATIVE_NUMBER = re.compile(r"-[0-9]+(?:\.[0-9]+)?")


def write_csv(documents: Iterable[Any], stream: TextIO, delimiter: str = ",") -> None:
    """Write a row for each relation of `documents`, with fields separated by `delimiter`."""
    with open_triple_table(documents) as table:
        writer = csv.writer(stream, delimiter=delimiter)
        for row in chain([table.columns], table):
            writer.writerow(escape_formula(cell) if isinstance(cell, str) else cell for cell in row)


def write_tsv(documents: Iterable[Any], stream: TextIO) -> None:
    """Write a tab-separated row for each relation of `documents`. Fields are quoted as in CSV."""
    write_csv(documents, stream, "\t")


def escape_formula(cell: str) -> str:
    """Insert an apostrophe wherever a spreadsheet could start to evaluate `cell` as a formula."""
    if _NEGATIVE_NUMBER.fullmatch(cell):
        return cell
    return _FORMULA_START.sub("'", cell)


def unescape_formula(cell: str) -> str:
    """Remove the apostrophes that `escape_formula` inserts."""
    return _ESCAPE.sub("", cell)
