"""Opens text files and standard input, and reports read errors as input errors."""

import gzip
import io
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from modeling_rapl.document import MAX_CHARACTERS, DocumentError, InputError

_PEEK_BYTES = 4096


def get_origin(path: Path) -> str:
    """Return how error messages name `path`."""
    return "standard input" if str(path) == "-" else str(path)


@contextmanager
def open_text(path: Path) -> Iterator[tuple[TextIO, str]]:
    """Open a UTF-8 file, which may be gzipped.

    Args:
        path: The file, or "-" for standard input.

    Yields:
        The stream, and a copy of its first characters.

    Raises:
        DocumentError: The file is binary.
    """
    is_stdin = str(path) == "-"
    with open(sys.stdin.fileno() if is_stdin else path, "rb", closefd=not is_stdin) as file:
        binary = io.BufferedReader(gzip.GzipFile(fileobj=file)) if file.peek(2).startswith(b"\x1f\x8b") else file
        start = binary.peek(_PEEK_BYTES)[:_PEEK_BYTES].decode("utf-8-sig", "replace")
        origin = get_origin(path)
        if start.startswith(("PK\x03\x04", "%PDF")):
            raise DocumentError(
                f"{origin} is an archive or a binary document. Unpack it, or give a .pdf, .docx or .xlsx file."
            )
        if "\0" in start:
            raise DocumentError(
                f"{origin} contains NUL characters: it may be UTF-16, or binary. Save it as UTF-8 text."
            )
        yield io.TextIOWrapper(binary, encoding="utf-8-sig"), start


def read_document_text(stream: TextIO, origin: str) -> str:
    """Read `stream` as one document, and raise `DocumentError` for `origin` as soon as it is over the limit."""
    text = stream.read(MAX_CHARACTERS + 1)
    if len(text) > MAX_CHARACTERS:
        raise DocumentError(f"{origin}: the text is over the limit of {MAX_CHARACTERS:,} characters. Split the file.")
    return text


@contextmanager
def translate_read_errors(path: Path, error_class: type[InputError] = InputError) -> Iterator[None]:
    """Raise `error_class`, naming `path`, in place of a decoding, decompression or operating system error."""
    try:
        yield
    except UnicodeDecodeError as error:
        context = error.object[max(0, error.start - 30) : error.start].decode("utf-8", "ignore")
        position = f" (after {context!r})" if context else ""
        raise error_class(f"{get_origin(path)} is not UTF-8 text{position}. Save it with the UTF-8 encoding.") from None
    except (OSError, EOFError, zlib.error) as error:
        raise error_class(f"{get_origin(path)} cannot be read: {getattr(error, 'strerror', None) or error}.") from None
