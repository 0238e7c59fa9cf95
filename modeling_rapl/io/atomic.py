"""Writes a file atomically: it appears complete, or the previous file remains."""

import os
import re
import secrets
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from modeling_rapl.document import InputError


@contextmanager
def open_atomically(path: Path, before_rename: Callable[[Path], None] | None = None) -> Iterator[BinaryIO]:
    """Yield a stream to a hidden temporary file, which replaces `path` if the block succeeds.

    Args:
        path: The destination. If it is a symbolic link, its target is replaced.
        before_rename: Called with the path of the complete temporary file.

    Raises:
        InputError: If the file cannot be written or renamed.
    """
    path = path.resolve()
    partial_path = path.with_name(f".{path.name}.{secrets.token_hex(4)}.partial")
    with translate_write_errors(path):
        try:
            with partial_path.open("xb") as stream:
                if path.exists():
                    shutil.copymode(path, partial_path)
                yield stream
            if before_rename:
                before_rename(partial_path)
            partial_path.replace(path)  # Windows renames only closed files, and only `replace` overwrites there
        finally:
            with suppress(OSError):
                partial_path.unlink()
    _remove_stale_partial_files(path)


@contextmanager
def translate_write_errors(destination: Path | str) -> Iterator[None]:
    """Convert an operating-system error in the block to an `InputError` that names `destination`."""
    try:
        yield
    except OSError as error:
        # The block also produces the documents, so the error may concern another file.
        file_name = str(error.filename or destination)
        concerns_destination = Path(destination).name in file_name or Path(destination).is_relative_to(file_name)
        if error.errno is None or isinstance(error, BrokenPipeError) or not concerns_destination:
            raise
        advice = " Check its permissions, and close it in other programs." if isinstance(error, PermissionError) else ""
        raise InputError(f"{destination} cannot be written: {error.strerror}.{advice}") from None


def _remove_stale_partial_files(path: Path) -> None:
    """A process that was killed could not remove its temporary file."""
    pattern = re.compile(rf"\.{re.escape(path.name)}\.[0-9a-f]+\.partial")
    with suppress(OSError):
        for name in filter(pattern.fullmatch, os.listdir(path.parent)):
            path.with_name(name).unlink()
