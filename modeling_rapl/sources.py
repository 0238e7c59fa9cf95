"""Converts the in-memory arguments of the Python interfaces to iterables of records."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np


def is_single_document(source: Any) -> bool:
    """Return whether `source` is one text or one document, as opposed to a collection."""
    return isinstance(source, str | Mapping)


def to_iterable(source: Any) -> Iterable[Any]:
    """Return the records of `source`: None, one text or document, a pandas DataFrame, or an iterable."""
    if source is None:
        return []
    if is_single_document(source):
        return [source]
    if hasattr(source, "notna") and hasattr(source, "columns"):  # iterating a DataFrame yields its column names
        return map(_convert_arrays, source.astype(object).where(source.notna(), None).to_dict("records"))
    return source


def _convert_arrays(value: Any) -> Any:
    """Replace nested arrays with lists. A DataFrame that was read from Arrow or Parquet stores lists as arrays."""
    if isinstance(value, np.ndarray):
        value = value.tolist()
    if isinstance(value, list):
        return [_convert_arrays(item) for item in value]
    if isinstance(value, dict):
        return {key: _convert_arrays(item) for key, item in value.items()}
    return value
