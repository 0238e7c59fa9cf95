"""Stores a stream of records on disk, for writers that must know all columns before they write the first row."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from tempfile import SpooledTemporaryFile
from typing import IO, Any

_MAX_MEMORY_BYTES = 16 << 20


class Spool:
    """Iterates over the stored records any number of times. A value without a JSON type has become a string."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream

    def __iter__(self) -> Iterator[Any]:
        self._stream.seek(0)
        return map(json.loads, self._stream)


@contextmanager
def open_spool(records: Iterable[Any]) -> Iterator[Spool]:
    """Consume `records` into a temporary file, which is deleted when the block ends."""
    with SpooledTemporaryFile(_MAX_MEMORY_BYTES) as stream:
        for record in records:
            stream.write(json.dumps(record, default=str).encode() + b"\n")
        yield Spool(stream)
