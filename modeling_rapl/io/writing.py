"""The registry of output formats, and the writers for JSON."""

import codecs
import json
import os
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any, BinaryIO, TextIO, cast

from modeling_rapl.document import InputError

from .atomic import open_atomically
from .delimited import write_csv, write_tsv
from .docred_result import to_records
from .excel import write_xlsx
from .graphml import write_graphml
from .label_studio import to_label_studio_task
from .neo4j import write_neo4j_archive
from .parquet import write_parquet
from .rdf import write_turtle
from .terminal import write_table

_UNICODE_LINE_BREAK = re.compile("[\x85\u2028\u2029]")  # `str.splitlines` would split a JSON line at these


@dataclass(frozen=True)
class Writer:
    """An output format."""

    write: Callable[[Iterable[Any], Any], None]  # takes the documents and a stream
    suffix: str
    media_type: str
    encoding: str | None = "utf-8"  # None: `write` takes a binary stream
    extra: tuple[str, str] | None = None  # the name of the extra that it needs, and the module that the extra installs

    def write_bytes(self, documents: Iterable[Any], stream: BinaryIO) -> None:
        """Write `documents` to a binary stream, which stays open."""
        self.write(documents, encode_stream(stream, self.encoding) if self.encoding else stream)


def encode_stream(stream: BinaryIO, encoding: str = "utf-8") -> TextIO:
    """Return an unbuffered text stream that writes to `stream` without translating line endings or closing it."""
    return cast(TextIO, codecs.getwriter(encoding)(stream, "backslashreplace"))


def format_json_line(value: Any) -> str:
    """Serialize `value` as one line of JSON, without the line ending."""
    line = json.dumps(value, ensure_ascii=False, default=str)
    return _UNICODE_LINE_BREAK.sub(lambda match: f"\\u{ord(match[0]):04x}", line)


def write_jsonl(records: Iterable[Any], stream: TextIO) -> None:
    """Write `records` as JSON Lines."""
    for record in records:
        stream.write(format_json_line(record) + "\n")


def write_json(records: Iterable[Any], stream: TextIO) -> None:
    """Write `records` as a JSON list, with one record per line."""
    stream.write("[")
    for index, record in enumerate(records):
        stream.write(("," if index else "") + "\n" + format_json_line(record))
    stream.write("\n]\n")


def write_label_studio(documents: Iterable[Any], stream: TextIO) -> None:
    """Write `documents` as Label Studio tasks with pre-annotations."""
    write_json(map(to_label_studio_task, documents), stream)


def write_docred_result(documents: Iterable[Any], stream: TextIO) -> None:
    """Write the relations of `documents` as DocRED's result.json."""
    write_json((record for document in documents for record in to_records(document)), stream)


# Without a byte-order mark, Excel does not read CSV or TSV as UTF-8.
WRITERS = {
    "jsonl": Writer(write_jsonl, ".jsonl", "application/jsonl"),
    "json": Writer(write_json, ".json", "application/json"),
    "csv": Writer(write_csv, ".csv", "text/csv", "utf-8-sig"),
    "tsv": Writer(write_tsv, ".tsv", "text/tab-separated-values", "utf-8-sig"),
    "xlsx": Writer(write_xlsx, ".xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", None),
    "parquet": Writer(write_parquet, ".parquet", "application/vnd.apache.parquet", None),
    "graphml": Writer(write_graphml, ".graphml", "application/graphml+xml"),
    "turtle": Writer(write_turtle, ".ttl", "text/turtle", extra=("rdf", "rdflib")),
    "neo4j": Writer(write_neo4j_archive, ".zip", "application/zip", None),
    "label-studio": Writer(write_label_studio, ".json", "application/json"),
    "docred-result": Writer(write_docred_result, ".json", "application/json"),
    "table": Writer(write_table, ".txt", "text/plain"),
}
# The suffixes that identify a format without its name.
SUFFIXES = {
    WRITERS[name].suffix: name for name in ("jsonl", "json", "csv", "tsv", "xlsx", "parquet", "graphml", "turtle")
} | {".ndjson": "jsonl"}


def infer_format(path: Path, suffixes: Mapping[str, str] = SUFFIXES) -> str:
    """Return the format that `suffixes` assigns to `path`. A path without a suffix is JSON Lines.

    Raises:
        InputError: If the suffix is unknown.
    """
    if path.suffix and path.suffix.lower() not in suffixes:
        raise InputError(
            f"{path}: the suffix {path.suffix} is not an output format. "
            f"Use one of {', '.join(suffixes)}, or name the format with --to."
        )
    return suffixes.get(path.suffix.lower(), "jsonl")


def get_writer(output_format: str) -> Writer:
    """Return the writer for a key of `WRITERS`.

    Raises:
        InputError: If the format is unknown, or needs an extra that is not installed.
    """
    if output_format not in WRITERS:
        raise InputError(f"Unknown output format {output_format!r}. Use one of: {', '.join(WRITERS)}.")
    writer = WRITERS[output_format]
    if writer.extra and find_spec(writer.extra[1]) is None:
        extra_name, module_name = writer.extra
        raise InputError(f"Writing {output_format} requires {module_name}. Run: pip install 'rapl[{extra_name}]'")
    return writer


def write_documents(
    documents: Iterable[Any], destination: str | os.PathLike[str] | BinaryIO, output_format: str | None = None
) -> None:
    """Write documents to a file or a stream.

    Args:
        documents: Validated documents, as `read_documents` and `Extractor.predict` return them.
        destination: A path, which is written atomically, or a binary stream, which stays open.
        output_format: A key of `WRITERS`. By default the path's suffix decides, and a stream gets JSON Lines.

    Raises:
        InputError: If the format or suffix is unknown, an extra is missing, or the path cannot be written.
    """
    if isinstance(destination, str | os.PathLike):
        writer = get_writer(output_format or infer_format(Path(destination)))
        with open_atomically(Path(destination)) as stream:
            writer.write_bytes(documents, stream)
    else:
        get_writer(output_format or "jsonl").write_bytes(documents, destination)
