"""Reads the cells of a CSV or TSV stream, an XLSX workbook or a pandas DataFrame."""

import csv
import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Any, TextIO
from zipfile import BadZipFile

lazy import openpyxl
lazy from openpyxl.utils.escape import unescape

from modeling_rapl.document import InputError
from modeling_rapl.triple_rows import format_value

from .cell_format import render_cell
from .json_records import MAX_RECORD_CHARACTERS
from .table_header import SAMPLE_ROW_COUNT, Cells, count_filled_cells, find_named_header, find_widest_header

_NO_DELIMITER = "\x1f"  # for a table with one column, whose commas belong to the text
_DELIMITERS = (_NO_DELIMITER, ",", "\t", ";", "|")
_SAMPLE_CHARACTERS = 1 << 16
_SPACE_AFTER_LAST_QUOTE = re.compile(r'(?<=") +$')


@dataclass
class Table:
    """The non-empty rows of a table, each with its number as a spreadsheet shows it."""

    origin: str
    rows: Iterator[tuple[Any, Cells]]
    is_delimited: bool = False

    def __post_init__(self) -> None:
        rows = ((number, [_blank_to_none(cell) for cell in cells]) for number, cells in self.rows)
        non_empty_rows = (row for row in rows if count_filled_cells(row[1]))
        first_rows = list(islice(non_empty_rows, SAMPLE_ROW_COUNT))
        self.sample = [cells for _, cells in first_rows]
        self.rows = chain(first_rows, non_empty_rows)


def read_delimited(stream: TextIO, origin: str, text_column: str | None) -> Table:
    """Read CSV or TSV, with the delimiter that splits the header row into its columns.

    Args:
        stream: The file's text.
        origin: The location of the file, for error messages.
        text_column: The name of the text column, if it is not `text`.

    Returns:
        The table. Its rows are parsed lazily, and raise `InputError` at malformed quoting.
    """
    csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD_CHARACTERS))
    sample = stream.readlines(_SAMPLE_CHARACTERS)
    delimiter = max(_DELIMITERS, key=lambda candidate: _score_delimiter(sample, candidate, text_column))
    return Table(origin, _parse_rows(chain(sample, stream), delimiter, origin), is_delimited=True)


@contextmanager
def open_workbook(path: Path) -> Iterator[list[Table]]:
    """Open an XLSX workbook.

    Args:
        path: The workbook.

    Yields:
        The visible sheets that are not empty. A number or a date is a `FormattedValue`.

    Raises:
        InputError: The file is not a valid workbook.
    """
    with path.open("rb") as stream:
        with _translate_workbook_errors(path), warnings.catch_warnings(action="ignore"):  # about unsupported styles
            workbook = openpyxl.load_workbook(stream, read_only=True, data_only=True)
        with closing(workbook):
            sheets = [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
            tables = [
                Table(f"{path}, sheet {sheet.title!r}" if len(sheets) > 1 else str(path), _iter_sheet_rows(sheet, path))
                for sheet in sheets
            ]
            yield [table for table in tables if table.sample]


def is_dataframe(source: Any) -> bool:
    """Return whether `source` is a pandas DataFrame, without importing pandas."""
    return hasattr(source, "itertuples") and hasattr(source, "columns")


def read_dataframe(frame: Any) -> Table:
    """Return the rows of the pandas DataFrame `frame` below its column names. A named index is a column."""
    labels = frame.index
    if all(name is not None and name not in frame.columns for name in labels.names):
        frame = frame.reset_index()
    rows = frame.astype(object).where(frame.notna(), None).itertuples(index=False, name=None)
    header = [None if str(name).startswith("Unnamed: ") else str(name) for name in frame.columns]
    return Table("DataFrame", chain([("header", header)], zip(labels, rows, strict=True)))


def _blank_to_none(cell: Any) -> Any:
    return None if isinstance(cell, str) and not cell.strip() else cell


def _score_delimiter(sample: list[str], delimiter: str, text_column: str | None) -> tuple[bool, bool, int]:
    rows = Table("", enumerate(csv.reader(sample, delimiter=delimiter, skipinitialspace=True))).sample
    named_index = find_named_header(rows, text_column)
    index = find_widest_header(rows) if named_index is None else named_index
    return named_index is not None, index is not None, 0 if index is None else len(rows[index])


def _parse_rows(lines: Iterable[str], delimiter: str, origin: str) -> Iterator[tuple[int, Cells]]:
    # Strict parsing, since an unclosed quote would otherwise merge the following rows into one cell.
    trimmed_lines = (_SPACE_AFTER_LAST_QUOTE.sub("", line) for line in lines)
    reader = csv.reader(trimmed_lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    row_number = 0
    try:
        for row_number, cells in enumerate(reader, start=1):
            yield row_number, cells
    except csv.Error as error:
        raise InputError(
            f"{origin}, row {row_number + 1}: malformed quoting ({error}). "
            'Enclose a cell that starts with " in quotes, and double the quotes inside it.'
        ) from None


def _iter_sheet_rows(sheet: Any, path: Path) -> Iterator[tuple[int, Cells]]:
    sheet.reset_dimensions()  # some writers declare a range that is too small
    with _translate_workbook_errors(path):
        for row_number, cells in enumerate(sheet.iter_rows(), start=1):
            yield row_number, [_read_cell(cell) for cell in cells]


def _read_cell(cell: Any) -> Any:
    if cell.value is None or cell.data_type == "e":  # an error such as #N/A
        return None
    if isinstance(cell.value, str):
        return unescape(cell.value).replace("\r\n", "\n")
    return format_value(cell.value, render_cell(cell.value, cell.number_format))


@contextmanager
def _translate_workbook_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except (BadZipFile, KeyError, SyntaxError, ValueError) as error:  # XML parsers raise SyntaxError
        raise InputError(
            f"{path} is not a valid XLSX workbook ({error}). Save it again as .xlsx, without a password."
        ) from None
