"""Finds the header row and the text column of a table."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Any

from modeling_rapl.document import InputError, truncate_repr
from modeling_rapl.triple_rows import TRIPLE_COLUMNS

SAMPLE_ROW_COUNT = 50  # the header is among this many non-empty rows
_KNOWN_COLUMNS = frozenset({"id", "text", "document", *TRIPLE_COLUMNS})
_TRIPLE_ALIASES = {
    "subject": "head",
    "object": "tail",
    "relation": "label",
    "predicate": "label",
    "subject_type": "head_type",
    "object_type": "tail_type",
}
_PROSE_WORD_COUNT = 4

Cells = Sequence[Any]  # an empty cell is None


def normalize_column(name: Any) -> str:
    """Return a column name in lower case with `_` between its words: "Head Type" becomes "head_type"."""
    text = name[:500] if isinstance(name, str) else ""  # data rows are also tested as headers
    return "_".join(re.findall(r"[^\s_\-\ufeff]+", unicodedata.normalize("NFKC", text).casefold()))


def get_column_keys(header: Cells) -> list[str]:
    """Return the normalized name of each column of `header`, with `subject`, `relation` and `object` translated."""
    keys = [normalize_column(cell) for cell in header]
    if {"head", "tail"} <= set(keys) or {"subject", "object"} <= set(keys):
        return [key if _TRIPLE_ALIASES.get(key, key) in keys else _TRIPLE_ALIASES[key] for key in keys]
    return keys


def has_triple_columns(keys: Sequence[str]) -> bool:
    """Return whether the column `keys` include at least two of `head`, `label` and `tail`."""
    return len({"head", "label", "tail"}.intersection(keys)) >= 2


def find_named_header(rows: Sequence[Cells], text_column: str | None) -> int | None:
    """Find the row that names the text column or the columns of a triple.

    Args:
        rows: The first non-empty rows of the table.
        text_column: The name of the text column, if it is not `text`.

    Returns:
        The index of the row, or None.
    """
    text_key = normalize_column(text_column or "text")
    scores, max_width = {}, 0
    for index, cells in enumerate(rows):
        keys, width = get_column_keys(cells), count_filled_cells(cells)
        known_count = len((_KNOWN_COLUMNS | {text_key}).intersection(keys))
        # Below a row of the same width, a lone "text" is a value, as in a column of media types.
        is_data_row = known_count == 1 and width <= max_width and (width > 2 or any(map(_is_prose, cells)))
        if (text_key in keys or has_triple_columns(keys)) and not is_data_row:
            scores[index] = (known_count, -index)
        max_width = max(max_width, width)
    return max(scores, key=scores.__getitem__, default=None)


def find_widest_header(rows: Sequence[Cells]) -> int | None:
    """Return the index of the first row of `rows` that spans the table, or None if that row contains data."""
    max_width = max(map(count_filled_cells, rows), default=0)
    for index, cells in enumerate(rows):
        width = count_filled_cells(cells)
        if width == max_width or (width == max_width - 1 and cells[0] is None):  # pandas leaves its index unnamed
            return None if any(map(_is_prose, cells)) else index
    return None


def choose_text_column(header: Cells, rows: Sequence[Cells], text_column: str | None, origin: str) -> int | None:
    """Choose the column that contains the documents.

    Args:
        header: The header row.
        rows: The first data rows.
        text_column: The column that the user named. A table of triples need not have it.
        origin: The location of the table, for error messages.

    Returns:
        The index of the column, or None for a table of triples that names its documents.

    Raises:
        InputError: The column is missing or ambiguous.
    """
    keys, text_key = get_column_keys(header), normalize_column(text_column or "text")
    is_triple_table = has_triple_columns(keys)
    for key in (text_key, "text") if is_triple_table else (text_key,):
        if key in keys:
            return keys.index(key)
    candidates = [index for index, key in enumerate(keys) if key and key not in ("id", *TRIPLE_COLUMNS)]
    candidates = [index for index in candidates if _is_prose_column(rows, index)]
    if is_triple_table and (
        {"document", "evidence"} <= set(keys) or ({"document", "id"} & set(keys) and not candidates)
    ):
        return None
    if len(candidates) == 1 and (is_triple_table or text_column is None):
        return candidates[0]
    columns = ", ".join(truncate_repr(str(cell).strip()) for cell in header[:20] if cell is not None)
    raise InputError(
        f"{origin}: no column is named {text_column or 'text'!r}. "
        f"Name the text column with --text-column (`text_column` in Python). The columns are {columns}."
    )


def count_filled_cells(cells: Cells) -> int:
    """Return the number of `cells` that are not empty."""
    return sum(cell is not None for cell in cells)


def _is_prose(cell: Any) -> bool:
    return isinstance(cell, str) and (len(cell[:200].split()) >= _PROSE_WORD_COUNT or "。" in cell)


def _is_prose_column(rows: Sequence[Cells], index: int) -> bool:
    cells = [row[index] for row in rows if index < len(row) and row[index] is not None]
    return 2 * sum(map(_is_prose, cells)) >= max(1, len(cells))
