"""Writes directories atomically."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from modeling_rapl.document import InputError


def check_output_directory(path: Path) -> None:
    """Raise `InputError` if `path` exists and is not an empty directory."""
    if path.exists() and (not path.is_dir() or any(path.iterdir())):
        raise InputError(f"{path} already exists. Remove it, or choose another directory.")


@contextmanager
def create_directory_atomically(path: Path) -> Iterator[Path]:
    """Yield a hidden directory to fill, and rename it to `path` when the block ends without an error.

    Args:
        path: The output directory, which must be new or empty.

    Raises:
        InputError: If `path` is in use, or a write fails. No partial output remains.
    """
    path = path.resolve()
    partial_directory = path.parent / f".{path.name}.partial"
    try:
        check_output_directory(path)
        shutil.rmtree(partial_directory, ignore_errors=True)
        partial_directory.mkdir(parents=True)
        yield partial_directory
        if path.exists():
            path.rmdir()  # Windows cannot rename onto an existing directory, even an empty one
        partial_directory.rename(path)
    except Exception as error:
        # safetensors and tokenizers wrap Rust's I/O errors, the latter in a plain Exception.
        if isinstance(error, OSError) or "(os error " in str(error):
            raise InputError(f"Could not write {path}: {error}") from error
        raise
    finally:
        shutil.rmtree(partial_directory, ignore_errors=True)
