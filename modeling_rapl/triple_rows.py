"""Groups rows of `text, head, label, tail` into documents that are annotated by names."""

import datetime
from collections.abc import Iterable, Mapping
from numbers import Real
from typing import Any

from .document import RESERVED_KEYS, Document, create_document, normalize_name

TRIPLE_COLUMNS = ("head", "label", "tail", "head_type", "tail_type")
_RELATION_COLUMNS = ("score", "evidence", "page")  # in output tables


class FormattedValue(str):
    """A number or a date as a table displays it.

    Attributes:
        value: The number or the date.
        alternatives: Other common spellings, since a spreadsheet reformats what the user types.
    """

    value: Any = None
    alternatives: tuple[str, ...] = ()


def format_value(value: Any, displayed: str | None = None) -> FormattedValue:
    """Convert a table cell that is not a string.

    Args:
        value: A number, a date or any other scalar.
        displayed: The text that the spreadsheet displays, if the cell has a number format.

    Returns:
        `displayed`, or the plain spelling of `value`.
    """
    spellings = [str(value)]
    if isinstance(value, Real) and not isinstance(value, bool):
        number = int(float(value)) if isinstance(value, float) and value.is_integer() else value
        spellings = [f"{number:.15g}" if isinstance(number, float) else str(number), f"{number:,}"]
        spellings.append(spellings[1].translate(str.maketrans(",.", ".,")))
    elif isinstance(value, datetime.date) and not (isinstance(value, datetime.datetime) and _has_time(value)):
        patterns = ["%Y-%m-%d", "%B {0}, %Y", "{0} %B %Y", "%b {0}, %Y", "%b. {0}, %Y", "{0} %b %Y", "%d.%m.%Y"]
        patterns += ["%B %Y", "%b %Y"] * (value.day == 1)
        spellings = [value.strftime(pattern.format(value.day)) for pattern in patterns]
    formatted = FormattedValue(displayed or spellings[0])
    formatted.value, formatted.alternatives = value, tuple(spellings)
    return formatted


def is_triple_row(item: Any) -> bool:
    """Return whether `item` is a dictionary with one triple, as opposed to a document."""
    return (
        isinstance(item, Mapping)
        and all(role in item and not isinstance(item[role], Mapping | list) for role in ("head", "tail"))
        and all(item.get(key) is None for key in ("entities", "relations"))
    )


def group_rows(items: Iterable[Any], kind: str = "row") -> list[Any]:
    """Group the rows that have the same text into one document.

    A row without a text belongs to the document with its `id` (or `document`), or else to that of the previous row.

    Args:
        items: Dictionaries with `text`, `head`, `label`, `tail` and optionally `id`, `head_type` and `tail_type`.
            Documents among them are returned unchanged.
        kind: What error messages call an item that has no `origin` attribute.

    Returns:
        The documents for `check_document`, in order of their first row. A document has no `text` if no row gives one.
    """
    items = list(items)
    if not any(map(is_triple_row, items)):
        return items
    rows = {
        index: create_document(_remove_empty_cells(item), getattr(item, "origin", f"{kind} {index + 1}"))
        for index, item in enumerate(items)
        if is_triple_row(item) or (isinstance(item, Mapping) and not {"entities", "relations"} & item.keys())
    }
    text_keys = {index: ("text", normalize_name(str(row["text"]))) for index, row in rows.items() if "text" in row}
    keys_by_name = {_get_document_name(rows[index]): key for index, key in text_keys.items()}
    groups: dict[tuple[str, str], list[int]] = {}
    key = ("name", "")
    for index, row in rows.items():
        if index in text_keys:
            key = text_keys[index]
        elif name := _get_document_name(row):
            key = keys_by_name.get(name, ("name", name))
        if row:
            groups.setdefault(key, []).append(index)
    row_groups = {indices[0]: [rows[index] for index in indices] for indices in groups.values()}
    relation_columns = {*TRIPLE_COLUMNS, *_RELATION_COLUMNS, *_find_varying_columns(row_groups.values())}
    return [
        _build_document(row_groups[index], relation_columns) if index in rows else item
        for index, item in enumerate(items)
        if index in row_groups or index not in rows
    ]


def _has_time(value: datetime.datetime) -> bool:
    return value.time() != datetime.time()


def _remove_empty_cells(row: Mapping[str, Any]) -> dict[str, Any]:
    """`value == value` is false for NaN, which marks an empty cell in pandas."""
    return {
        column: value
        for column, value in row.items()
        if (
            value.strip()
            if isinstance(value, str)
            else value is not None and (not isinstance(value, float) or value == value)
        )
    }


def _format_cell(value: Any) -> str:
    return value if isinstance(value, str) else format_value(value)


def _get_document_name(row: Mapping[str, Any]) -> str:
    return _format_cell(row.get("id", row.get("document", ""))).strip()


def _find_varying_columns(row_groups: Iterable[list[Document]]) -> set[str]:
    """A column that differs between the rows of one document describes the relation, not the document."""
    columns = set()
    for rows in row_groups:
        first_values: dict[str, Any] = {}
        for row in rows:
            columns |= {column for column, value in row.items() if first_values.setdefault(column, value) != value}
    return columns - RESERVED_KEYS


def _build_document(rows: list[Document], relation_columns: set[str]) -> Document:
    fields: dict[str, Any] = {}
    relations = []
    for row in rows:
        for column, value in row.items():
            if column not in relation_columns:
                fields.setdefault(column, value)
        if row.keys() & {"head", "label", "tail"}:
            relation = {column: value for column, value in row.items() if column in relation_columns}
            relation |= {column: _format_cell(row[column]) for column in TRIPLE_COLUMNS if column in row}
            relations.append(create_document({"head": "", "tail": "", "label": ""} | relation, row.origin))
    return create_document(fields | {"relations": relations}, rows[0].origin)
