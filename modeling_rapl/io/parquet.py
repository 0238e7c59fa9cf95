"""Parquet, with one row per document."""

import json
import math
from collections.abc import Iterable, Iterator
from itertools import batched
from pathlib import Path
from typing import Any, BinaryIO

lazy import pyarrow
lazy from pyarrow import parquet

from modeling_rapl.document import InputError

from .spool import Spool, open_spool

_BATCH_SIZE = 256
_METADATA_KEY = b"rapl.json_columns"  # in the files that we write: the columns whose values are JSON strings


def iter_records(path: Path) -> Iterator[dict[str, Any]]:
    """Yield the rows of any Parquet file. Rows from `write_parquet` are restored to the documents that it was given.

    Raises:
        InputError: If the file is truncated, or is not Parquet.
    """
    try:
        with parquet.ParquetFile(path) as file:
            metadata = (file.schema_arrow.metadata or {}).get(_METADATA_KEY)
            json_columns = set(json.loads(metadata or "[]"))
            for batch in file.iter_batches(batch_size=64):
                for row in batch.to_pylist():
                    if metadata:
                        row = {k: json.loads(v) if k in json_columns else v for k, v in _remove_nulls(row).items()}
                    yield row
    except pyarrow.ArrowInvalid:
        raise InputError(f"{path} is not a complete Parquet file. Write it again.") from None


def write_parquet(documents: Iterable[Any], stream: BinaryIO) -> None:
    """Write a column for each key of `documents`. A key whose values have no common Arrow type is written as JSON."""
    with open_spool(documents) as spool:
        types = _infer_types(spool)
        json_columns = [key for key, data_type in types.items() if data_type is None]
        schema = pyarrow.schema(
            [(key, pyarrow.string() if data_type is None else data_type) for key, data_type in types.items()],
            {_METADATA_KEY: json.dumps(json_columns)},
        )
        with parquet.ParquetWriter(stream, schema) as writer:
            for batch in batched(spool, _BATCH_SIZE, strict=False):
                rows = [row | {key: json.dumps(row[key]) for key in json_columns if key in row} for row in batch]
                writer.write_table(pyarrow.Table.from_pylist(rows, schema))


def _infer_types(spool: Spool) -> dict[str, Any]:
    """Return the Arrow type that stores all the values of each key exactly, or None if there is no such type."""
    conversion_errors = (pyarrow.ArrowException, OverflowError, TypeError, ValueError)
    types: dict[str, Any] = {}
    for key, values in _iter_columns(spool):
        if (data_type := types.setdefault(key, pyarrow.null())) is not None:
            try:
                schemas = [pyarrow.schema([(key, each)]) for each in (data_type, pyarrow.array(values).type)]
                types[key] = pyarrow.unify_schemas(schemas, promote_options="permissive")[0].type
            except conversion_errors:
                types[key] = None
    for key, values in _iter_columns(spool):
        if types[key] is not None:
            try:
                parquet.write_table(pyarrow.table({key: pyarrow.array([], types[key])}), pyarrow.BufferOutputStream())
                if _remove_nulls(pyarrow.array(values, types[key]).to_pylist()) != _remove_nulls(values):
                    types[key] = None
            except conversion_errors:  # Parquet has no type for an empty object
                types[key] = None
    return types or {"text": pyarrow.string()}


def _iter_columns(spool: Spool) -> Iterator[tuple[str, list[Any]]]:
    for batch in batched(spool, _BATCH_SIZE, strict=False):
        for key in dict.fromkeys(key for row in batch for key in row):
            yield key, [row.get(key) for row in batch]


def _remove_nulls(value: Any) -> Any:
    """Arrow fills in None for each key that an object lacks. NaN also denotes a missing value."""
    if isinstance(value, dict):
        return {key: cleaned for key, item in value.items() if (cleaned := _remove_nulls(item)) is not None}
    if isinstance(value, list):
        return list(map(_remove_nulls, value))
    return None if isinstance(value, float) and math.isnan(value) else value
