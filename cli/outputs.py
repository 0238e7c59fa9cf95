"""The destination of a command. A file is written atomically, and never replaces an input."""

import hashlib
import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO, TextIO

from modeling_rapl.document import InputError
from modeling_rapl.io import neo4j
from modeling_rapl.io.atomic import open_atomically, translate_write_errors
from modeling_rapl.io.directories import STANDOFF_SUFFIXES
from modeling_rapl.io.terminal import escape_if_terminal
from modeling_rapl.io.writing import SUFFIXES, WRITERS, Writer, encode_stream, get_writer, infer_format

from .report.page import write_report

OUTPUT_FORMATS = (*WRITERS, "html")
_HTML_WRITER = Writer(write_report, ".html", "text/html")
_SUFFIXES = SUFFIXES | {".html": "html", ".htm": "html"}

type FileId = tuple[int, int]  # device and inode


class Output:
    """A validated destination.

    Attributes:
        name: The value of -o, or None for standard output.
        file: The resolved path. It is None for standard output, a pipe or a device, and a directory for Neo4j's files.
    """

    def __init__(self, name: str | None, inputs: Iterable[str | Path | None], output_format: str | None = None) -> None:
        """Validate the destination, so that an error occurs before any work.

        Args:
            name: A path. None or "-" is standard output.
            inputs: The files and directories that the command reads, including the model's directory.
            output_format: One of `OUTPUT_FORMATS`. By default the suffix decides.

        Raises:
            InputError: If the format is unknown or unavailable, or the destination is an input or is not writable.
        """
        self.name = None if name == "-" else name
        path = Path(self.name) if self.name else None
        self._is_directory = bool(path and output_format == "neo4j" and path.suffix.lower() != ".zip")
        if path and path.is_dir() and not self._is_directory:
            raise InputError(f"{path} is a directory. Give -o a file name.")
        is_special_file = bool(path and path.exists() and not (path.is_file() or path.is_dir()))
        self.file = path.resolve() if path and not is_special_file else None
        self._paths = [self.file] if self.file else []
        if self.file and self._is_directory:
            self._paths = [self.file / file_name for file_name in neo4j.FILE_NAMES]
        self._is_inside_input = self._check_inputs([Path(source) for source in inputs if source])
        # The readers exclude `self.file`, so any other file in it would be skipped silently.
        if self.file and self._is_inside_input and set(self.file.glob("[!.]*")) - set(self._paths):
            raise InputError(f"{self.name} contains input files. Give -o a new directory.")
        if output_format is None and path is None:
            output_format = "table" if sys.stdout.isatty() else "jsonl"
        output_format = output_format or infer_format(path or Path(), _SUFFIXES)
        self._writer = _HTML_WRITER if output_format == "html" else get_writer(output_format)
        if path is None and self._writer.encoding is None and sys.stdout.isatty():
            raise InputError(f"{output_format} is a binary format, and cannot be shown in a terminal. Add -o OUT.")
        for file_path in self._paths:
            _check_writable(file_path)

    def get_working_path(self, suffix: str) -> Path | None:
        """Return the path of a hidden working file next to the output, or None if the output is not a file."""
        return self.file and _get_hidden_path(self.file, suffix)

    def write(self, documents: Iterable[Any]) -> None:
        """Write validated documents in the output's format.

        Raises:
            InputError: If the write fails.
        """
        if self._is_directory and self.file:
            contents = neo4j.build_neo4j_files(documents)
            with ExitStack() as stack:  # neither file is replaced until both are written
                for path in self._paths:
                    stream = stack.enter_context(self._open_binary(path))
                    stream.write(contents[path.name])
                    stream.flush()
        elif self._writer.encoding:
            with self.open(self._writer.encoding) as text_stream:
                self._writer.write(documents, text_stream)
        else:
            with self._open_binary(self.file) as stream:
                self._writer.write(documents, stream)

    @contextmanager
    def open(self, encoding: str = "utf-8") -> Iterator[TextIO]:
        """Yield a text stream to the destination. Standard output is always UTF-8 without a byte-order mark.

        Raises:
            InputError: If the write fails.
        """
        with self._open_binary(self.file) as binary_stream:
            if self.name:
                stream = encode_stream(binary_stream, encoding)
            else:
                stream = sys.stdout
                stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="")  # type: ignore[union-attr]
            # The table removes control characters itself, and its styles are escape sequences.
            yield stream if self._writer is WRITERS["table"] else escape_if_terminal(stream)

    @contextmanager
    def _open_binary(self, path: Path | None) -> Iterator[BinaryIO]:
        if path:

            def record_checksum(partial_path: Path) -> None:
                # The old checksum stays valid in case the rename fails.
                checksums = [_compute_checksum(each) for each in (partial_path, path) if each.exists()]
                _get_hidden_path(path, "sha256").write_text("\n".join(checksums) + "\n", encoding="ascii")

            with open_atomically(path, record_checksum if self._is_inside_input else None) as stream:
                yield stream
        elif self.name:
            with translate_write_errors(self.name), open(self.name, "wb") as stream:
                yield stream
        else:
            with translate_write_errors("Standard output"), _flush_stdout():
                yield sys.stdout.buffer

    def _check_inputs(self, sources: list[Path]) -> bool:
        """Reject a destination that is an input, and return whether it is inside an input directory.

        A file in an input directory may be replaced only if it is the unmodified output of an earlier run.
        """
        destinations = self._paths if self.name else [sys.stdout]
        all_ids = set(filter(None, map(_get_file_id, destinations)))
        earlier_ids = {_get_file_id(path) for path in self._paths if _is_earlier_output(path)}
        parents = {parent for path in self._paths for parent in path.parents}
        is_inside_input = False
        for source in sources:
            if source.is_dir():
                protected_ids, files = all_ids - earlier_ids, []
                for directory, file_names in _walk_directory(source):
                    is_inside_input = is_inside_input or directory in parents
                    files += [directory / file_name for file_name in file_names] if protected_ids else []
            else:
                protected_ids, files = all_ids, _list_companion_files(source)
            if any(_get_file_id(sys.stdin if str(file) == "-" else file) in protected_ids for file in files):
                raise InputError(f"{self.name or 'The output'} is also an input. Give -o another name.")
        return is_inside_input


@contextmanager
def _flush_stdout() -> Iterator[None]:
    try:
        yield
    finally:
        try:
            sys.stdout.flush()
        except OSError:  # Python flushes again at exit, and would print the same failure
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            raise


def _check_writable(path: Path) -> None:
    with translate_write_errors(path):
        path.parent.mkdir(parents=True, exist_ok=True)
    if not os.access(path.parent, os.W_OK) or (path.exists() and not os.access(path, os.W_OK)):
        raise InputError(f"{path} cannot be written: the file or its directory is read-only.")


def _walk_directory(root: Path) -> Iterator[tuple[Path, list[str]]]:
    """Yield each resolved directory below `root` once, with its file names. Symbolic links are followed."""
    visited = set()
    for directory, directory_names, file_names in root.walk(follow_symlinks=True):
        if (resolved := directory.resolve()) in visited:
            directory_names.clear()
        else:
            visited.add(resolved)
            yield resolved, file_names


def _list_companion_files(path: Path) -> list[Path]:
    """Return `path`, and the other files of its document if it has standoff annotations."""
    standoff_paths = [path.with_suffix(suffix) for suffix in STANDOFF_SUFFIXES]
    if path.suffix.lower() in (".txt", *STANDOFF_SUFFIXES) and any(each.exists() for each in standoff_paths):
        return [path, path.with_suffix(".txt"), *standoff_paths]
    return [path]


def _is_earlier_output(path: Path) -> bool:
    with suppress(OSError):
        checksums = _get_hidden_path(path, "sha256").read_bytes().split()
        return _compute_checksum(path).encode() in checksums
    return False


def _compute_checksum(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _get_hidden_path(path: Path, suffix: str) -> Path:
    return path.with_name(f".{path.name}.{suffix}")


def _get_file_id(target: Any) -> FileId | None:
    """Identify a regular file, given as a path or an open stream, under any of its names."""
    with suppress(OSError, AttributeError):
        status = target.stat() if isinstance(target, Path) else os.fstat(target.fileno())
        return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None
    return None
