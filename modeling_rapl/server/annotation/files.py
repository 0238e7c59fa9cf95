"""The files of an annotation project: the support file, and a hidden state directory beside it."""

import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from modeling_rapl.document import Document, InputError
from modeling_rapl.io.atomic import open_atomically
from modeling_rapl.io.reading import iter_json_values, read_documents
from modeling_rapl.io.writing import format_json_line

_SUPPORT_SUFFIXES = (".jsonl", ".ndjson", ".json")


class ProjectFiles:
    """Reads and atomically writes the files of one project. A lock file excludes other processes until `close`.

    Args:
        support_path: A JSON Lines file or a JSON list. It need not exist.

    Raises:
        InputError: If `support_path` has another format, or another process has the lock.
    """

    def __init__(self, support_path: Path) -> None:
        if support_path.suffix.lower() not in _SUPPORT_SUFFIXES or support_path.is_dir():
            raise InputError(
                f"--support must be a .jsonl or .json file, since it is rewritten, got {support_path}. "
                f"To continue from existing annotations, run: rapl convert {support_path} -o support.jsonl"
            )
        self.support_path = support_path.resolve()
        self._is_json_list = support_path.suffix.lower() == ".json"
        self._state_directory = self.support_path.with_name(f".{self.support_path.name}.annotate")
        self._state_directory.parent.mkdir(parents=True, exist_ok=True)
        self._state_directory.mkdir(mode=0o700, exist_ok=True)
        self._support_signature: tuple[int, ...] | None = None
        self._lock = FileLock(self._state_directory / "lock", thread_local=False)
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            raise InputError(f"Another `rapl annotate` process is writing {support_path}. Stop it first.") from None

    def close(self) -> None:
        """Release the lock."""
        self._lock.release()

    def has_support_changed(self) -> bool:
        """Return whether another program changed the support file since it was last read or written."""
        return self._get_support_signature() != self._support_signature

    def read_support(self) -> list[tuple[Any, Document]]:
        """Return each JSON record of the support file, unchanged, with the document that it represents.

        Raises:
            InputError: If the file is invalid.
        """
        signature = self._get_support_signature()
        records, documents = [], []
        if signature is not None and self.support_path.read_bytes().strip():
            try:
                records = [record for record, _ in iter_json_values(self.support_path)]
                documents = list(read_documents(self.support_path)) if records else []
            except InputError as error:  # A plain InputError, because --skip-invalid would delete annotations.
                raise InputError(str(error)) from None
        if len(records) != len(documents):
            raise InputError(f"{self.support_path} must contain one record per document. Run `rapl convert` on it.")
        self._support_signature = signature
        return list(zip(records, documents, strict=True))

    def write_support(self, records: Sequence[Any]) -> None:
        """Replace the content of the support file with `records`."""
        lines = [format_json_line(record) for record in records]
        content = "[\n" + ",\n".join(lines) + "\n]\n" if self._is_json_list else "".join(f"{line}\n" for line in lines)
        _write_text(self.support_path, content)
        self._support_signature = self._get_support_signature()

    def read_states(self) -> dict[str, Any]:
        """Return every value that `write_state` stored, by name.

        Raises:
            InputError: If a state file is not valid JSON.
        """
        states = {}
        for path in sorted(self._state_directory.glob("*.json")):
            try:
                states[path.stem] = json.loads(path.read_bytes())
            except ValueError as error:
                raise InputError(f"{path}: malformed JSON: {error}. Repair or delete the file.") from None
        return states

    def write_state(self, name: str, value: Any) -> None:
        """Store `value` in its own file, so that the cost of an edit is independent of the project's size."""
        _write_text(self._state_directory / f"{name}.json", format_json_line(value))

    def delete_state(self, name: str) -> None:
        """Delete the value stored under `name`, if any."""
        (self._state_directory / f"{name}.json").unlink(missing_ok=True)

    def _get_support_signature(self) -> tuple[int, ...] | None:
        try:
            status = self.support_path.stat()
        except FileNotFoundError:
            return None
        return status.st_ino, status.st_size, status.st_mtime_ns


def _write_text(path: Path, content: str) -> None:
    with open_atomically(path) as stream:
        stream.write(content.encode(errors="backslashreplace"))
        stream.flush()
        os.fsync(stream.fileno())
