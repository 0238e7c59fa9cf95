"""Converts a table to documents: one for each row, or one for each text in a table of triples."""

import datetime
import math
import warnings
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, zip_longest
from typing import Any

from modeling_rapl.document import RESERVED_KEYS, Document, DocumentError, InputError, create_document, truncate_repr
from modeling_rapl.triple_rows import TRIPLE_COLUMNS, FormattedValue, format_value, group_rows

from .table_header import (
    Cells,
    choose_text_column,
    find_named_header,
    find_widest_header,
    get_column_keys,
    has_triple_columns,
)
from .table_sources import Table
lazy from .delimited import unescape_formula


def convert_workbook(sheets: Sequence[Table], text_column: str | None, origin: str) -> Iterator[Document]:
    """Convert each sheet that names a text column or triples, or every sheet if none does.

    `origin` is the location of the workbook. The result and the errors are those of `convert_table`.
    """
    if not sheets:
        raise DocumentError(f"{origin} is empty: no visible sheet has a header row.")
    has_header = [find_named_header(sheet.sample, text_column) is not None for sheet in sheets]
    for sheet, is_named in zip(sheets, has_header, strict=True):
        if is_named or not any(has_header):
            yield from convert_table(sheet, text_column)
        else:
            warnings.warn(f"{sheet.origin} has no {text_column or 'text'!r} column and is not read.", stacklevel=2)


def convert_table(table: Table, text_column: str | None) -> Iterator[Document]:
    """Convert the rows below the header.

    Args:
        table: The cells.
        text_column: The name of the text column, or None to choose it.

    Yields:
        Documents for `check_document`. They have no `text` key if a table of triples only names them.

    Raises:
        InputError: The header is missing, the text column is ambiguous, or a row has more cells than the header.
    """
    if not table.sample:
        raise DocumentError(f"{table.origin} is empty: it has no header row.")
    header_index = find_named_header(table.sample, text_column)
    if header_index is None and (header_index := find_widest_header(table.sample)) is None:
        raise InputError(
            f"{table.origin}: no header row has a column named {text_column or 'text'!r}. "
            "Add a header row, or name the text column with --text-column (`text_column` in Python)."
        )
    header = table.sample[header_index]
    text_index = choose_text_column(header, table.sample[header_index + 1 :], text_column, table.origin)
    keys = _build_document_keys(header, text_index, table.origin)
    is_triple_table = has_triple_columns(get_column_keys(header))
    rows = (
        _convert_row(cells, keys, f"{table.origin}, row {number}", table.is_delimited, is_triple_table)
        for number, cells in islice(table.rows, header_index + 1, None)
        if not _repeats_header(cells, header)
    )
    yield from group_rows(rows) if is_triple_table else rows


def _repeats_header(cells: Cells, header: Cells) -> bool:
    """Concatenated files repeat the header."""
    return all(isinstance(cell, str | None) and cell == name for cell, name in zip_longest(cells, header))


def _build_document_keys(header: Cells, text_index: int | None, origin: str) -> list[str | None]:
    """Return the document key of each column, or None if it has no name. Other columns keep their spelling."""
    column_keys = get_column_keys(header)
    known_keys = set() if text_index is None and "document" in column_keys else {"id"}  # an output table
    if has_triple_columns(column_keys):
        if missing_keys := [key for key in ("head", "label", "tail") if key not in column_keys]:
            raise InputError(f"{origin}: the column {missing_keys[0]!r} is missing. Triples need head, label and tail.")
        known_keys |= {"document", *TRIPLE_COLUMNS}
    keys: list[str | None] = []
    for index, (cell, column_key) in enumerate(zip(header, column_keys, strict=True)):
        if (column_key in known_keys or index == text_index) and column_keys.count(column_key) > 1:
            raise InputError(f"{origin}: two columns are named {column_key!r}. Rename one of them.")
        if index == text_index or column_key in known_keys or cell is None:
            keys.append("text" if index == text_index else column_key or None)
            continue
        key = str(cell).strip()
        while key in keys or key == "text":
            key += "_column"
        keys.append(key)
    return keys


def _convert_row(cells: Cells, keys: list[str | None], origin: str, is_delimited: bool, is_triple: bool) -> Document:
    if is_delimited and (extra_cells := [cell for cell in cells[len(keys) :] if cell is not None]):
        raise InputError(
            f"{origin}: the cell {truncate_repr(extra_cells[0])} is beyond the header's {len(keys)} columns. "
            "Enclose a cell that contains the delimiter in quotes."
        )
    row: dict[str, Any] = {}
    for column_number, (key, cell) in enumerate(zip_longest(keys, cells), start=1):
        if key is None:
            row |= {} if cell is None else {f"column {column_number}": _to_json_value(cell)}
        elif key == "text":
            row[key] = str(cell) if isinstance(cell, str) else cell
        elif is_triple and key in ("document", *TRIPLE_COLUMNS):
            row[key] = unescape_formula(cell) if is_delimited and cell is not None else cell
        elif key == "id":
            row[key] = str(cell).strip() if isinstance(cell, str) else _to_json_value(cell)
        else:  # only a DataFrame can store annotations under a reserved key
            row[f"{key}_column" if key in RESERVED_KEYS and isinstance(cell, str) else key] = _to_json_value(cell)
    return create_document(row, origin)


def _to_json_value(value: Any) -> Any:
    if isinstance(value, FormattedValue):
        value = value.value
    if hasattr(value, "tolist"):  # a NumPy scalar or array
        value = value.tolist()
    match value:
        case float():
            return value if math.isfinite(value) else None
        case None | str() | int():
            return value
        case Mapping():
            return {str(key): _to_json_value(item) for key, item in value.items()}
        case list() | tuple() | set():
            return [_to_json_value(item) for item in value]
        case datetime.date():
            return str(format_value(value))
    return str(value)
