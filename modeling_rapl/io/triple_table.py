"""The table with one row per relation that CSV, TSV and XLSX share."""

import math
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from .spool import Spool, open_spool
from .triples import get_document_name, get_evidence_text, iter_triples

TRIPLE_COLUMNS = ("document", "head", "label", "tail", "score", "head_type", "tail_type", "evidence")
_DOCUMENT_KEYS = {"id", "text", "entities", "relations", "entities_complete", "sentence_spans", "page_spans"}


@dataclass
class TripleTable:
    """Iterates over the rows any number of times. An empty cell is None or an empty string."""

    spool: Spool
    has_page: bool
    extra_keys: list[str]

    @property
    def columns(self) -> list[str]:
        """The header. A document key that equals an earlier column, ignoring case, gets the suffix `_column`."""
        columns = [*TRIPLE_COLUMNS, *["page"] * self.has_page]
        used_names = set(columns)
        for name in self.extra_keys:
            while name.strip().casefold() in used_names:
                name += "_column"
            used_names.add(name.strip().casefold())
            columns.append(name)
        return columns

    def __iter__(self) -> Iterator[list[Any]]:
        for rows, extra_fields in self.spool:
            extra_cells = [extra_fields.get(key) for key in self.extra_keys]
            for row in rows:
                yield (row if self.has_page else row[:-1]) + extra_cells


@contextmanager
def open_triple_table(documents: Iterable[Mapping[str, Any]]) -> Iterator[TripleTable]:
    """Consume validated documents, and yield their table. The extra columns are the scalar keys of any document."""
    extra_keys: dict[str, None] = {}
    has_page = False

    def convert_document(document: Mapping[str, Any], number: int) -> Any:
        nonlocal has_page
        name = get_document_name(document, number)
        rows = [
            [
                name,
                t.head.name,
                t.label,
                t.tail.name,
                t.score,
                t.head.type,
                t.tail.type,
                get_evidence_text(document, t),
                t.page,
            ]
            for t in iter_triples(document)
        ]
        extra_fields = {
            str(key): None if isinstance(value, float) and math.isnan(value) else value
            for key, value in document.items()
            if key not in _DOCUMENT_KEYS and (isinstance(value, str) or not isinstance(value, Collection))
        }
        extra_keys.update(dict.fromkeys(extra_fields))
        has_page = has_page or bool(document.get("page_spans")) or any(row[-1] is not None for row in rows)
        return rows, extra_fields

    with open_spool(convert_document(document, number) for number, document in enumerate(documents, 1)) as spool:
        yield TripleTable(spool, has_page, list(extra_keys))
