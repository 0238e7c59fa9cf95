"""Records the finished batches of a run, so that the same command resumes after an interruption."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

from filelock import FileLock, Timeout

from modeling_rapl.document import InputError
from modeling_rapl.io.atomic import translate_write_errors


class Journal:
    """Each line stores a batch's results under a digest of the batch and the run's configuration, so none is stale."""

    def __init__(self, stream: BinaryIO | None = None, config_digest: str = "") -> None:
        """Without `stream`, the journal records nothing."""
        self._stream, self._config_digest = stream, config_digest
        self._is_replaying = stream is not None

    def replay(self, batch: list[Any]) -> list[Any] | None:
        """Return the results of `batch` if it is the next batch that an earlier run finished, and otherwise None."""
        if self._stream and self._is_replaying:
            offset, line, key = self._stream.tell(), self._stream.readline(), self._compute_key(batch)
            if line.startswith(key) and line.endswith(b"]\n"):
                with suppress(ValueError):  # a power failure can leave a corrupt line
                    return json.loads(line[len(key) :])
            self._stream.truncate(offset)
            self._is_replaying = False
        return None

    def record(self, batch: list[Any], results: list[Any]) -> None:
        """Append the `results` of `batch`."""
        if self._stream:
            self._stream.write(self._compute_key(batch) + json.dumps(results, default=str).encode() + b"\n")
            self._stream.flush()

    def _compute_key(self, batch: list[Any]) -> bytes:
        return hashlib.sha256(json.dumps([self._config_digest, batch], default=str).encode()).hexdigest().encode()


@contextmanager
def open_journal(path: Path | None, config_digest: str) -> Iterator[Journal]:
    """Open a journal under a lock. Its file is removed if the block succeeds, or if nothing was recorded.

    Args:
        path: The journal's file, or None to record nothing.
        config_digest: Identifies everything except the documents that affects the results.

    Raises:
        InputError: If another process has the lock, or the file cannot be written.
    """
    if path is None:
        yield Journal()
        return
    lock = FileLock(f"{path}.lock", timeout=0)
    with translate_write_errors(path):
        try:
            lock.acquire()
        except Timeout:
            raise InputError("Another run is writing the same output. Wait for it, or give -o another name.") from None
        has_succeeded = False
        try:
            with path.open("a+b") as stream:
                stream.seek(0)
                yield Journal(stream, config_digest)
            has_succeeded = True
        finally:
            # Windows deletes only closed files. A failed cleanup must not fail a run that has written its output.
            with suppress(OSError):
                if has_succeeded or not path.stat().st_size:
                    path.unlink()
            lock.release()
            with suppress(OSError):
                Path(lock.lock_file).unlink()
