"""Writes the triple table as an Excel workbook."""

import io
import math
import re
from collections.abc import Iterable
from typing import Any, BinaryIO

lazy from openpyxl import Workbook
lazy from openpyxl.cell import WriteOnlyCell

from modeling_rapl.document import InputError

from .delimited import escape_formula
from .graph import replace_invalid_xml
from .offsets import count_utf16_units
from .triple_table import open_triple_table

MAX_ROWS = 1_048_576
MAX_COLUMNS = 16_384
MAX_CELL_LENGTH = 32_767  # UTF-16 units
_MAX_EXACT_INTEGER = 10**15  # Excel stores 15 significant digits
_CHARACTER_ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")  # Excel decodes _x0041_ as "A"


def write_xlsx(documents: Iterable[Any], stream: BinaryIO) -> None:
    """Write a row for each relation of `documents`.

    Rows past Excel's limit continue on another sheet. Text past its cell limit continues in additional columns.

    Raises:
        InputError: If the table has more than `MAX_COLUMNS` columns.
    """
    with open_triple_table(documents) as table:
        columns = table.columns
        chunk_counts = [1] * len(columns)
        for row in table:
            chunk_counts = [max(count, len(_split_cell(cell))) for count, cell in zip(chunk_counts, row, strict=True)]
        if sum(chunk_counts) > MAX_COLUMNS:
            raise InputError(f"The table has {sum(chunk_counts):,} columns; Excel's limit is {MAX_COLUMNS:,}. Use CSV.")
        # The (column index, chunk index) of each cell in a row. Continuation columns come last.
        positions = [(index, 0) for index in range(len(columns))]
        positions += [(index, chunk) for index, count in enumerate(chunk_counts) for chunk in range(1, count)]
        header = [_split_cell(columns[index] + (f" ({chunk + 1})" if chunk else ""))[0] for index, chunk in positions]
        workbook = Workbook(write_only=True)
        sheet = _add_sheet(workbook, header)
        for row_index, row in enumerate(table):
            if row_index and row_index % (MAX_ROWS - 1) == 0:
                sheet = _add_sheet(workbook, header)
            chunks = list(map(_split_cell, row))
            _append_row(sheet, (chunks[i][chunk] if chunk < len(chunks[i]) else None for i, chunk in positions))
    buffer = io.BytesIO()  # after a failed write, openpyxl would leave its archive open on `stream`
    workbook.save(buffer)
    stream.write(buffer.getvalue())


def _add_sheet(workbook: Workbook, header: list[str]) -> Any:
    sheet_count = len(workbook.sheetnames)
    sheet = workbook.create_sheet(f"relations {sheet_count + 1}" if sheet_count else "relations")
    sheet.freeze_panes = "A2"
    _append_row(sheet, header)
    return sheet


def _append_row(sheet: Any, values: Iterable[Any]) -> None:
    cells = []
    for value in values:
        cell = WriteOnlyCell(sheet, None if value == "" else value)
        if value and isinstance(value, str):
            cell.data_type = "s"  # openpyxl infers a formula from "=1+1", and an error from "#N/A"
            if escape_formula(value).startswith("'"):
                cell.quotePrefix = True  # remains text when the cell is edited
        cells.append(cell)
    sheet.append(cells)


def _split_cell(value: Any) -> list[Any]:
    """Return `value` in a form that Excel stores exactly, as one or more cells."""
    if (isinstance(value, float) and not math.isfinite(value)) or (
        isinstance(value, int) and abs(value) >= _MAX_EXACT_INTEGER
    ):
        value = str(value)
    if not isinstance(value, str):
        return [value]
    text = _CHARACTER_ESCAPE.sub("_x005F_", replace_invalid_xml(value))
    if count_utf16_units(text) <= MAX_CELL_LENGTH:
        return [text]
    middle = len(value) // 2
    return _split_cell(value[:middle]) + _split_cell(value[middle:])
