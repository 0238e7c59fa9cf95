"""Reads documents lazily from a file, a directory, standard input or Python objects."""

import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Any

from modeling_rapl.document import (
    Document,
    DocumentError,
    InputError,
    OnInvalid,
    check_document,
    create_document,
    raise_error,
)
from modeling_rapl.triple_rows import group_rows, is_triple_row
lazy from modeling_rapl.task import check_relations

from . import bioc, brat, markup, parquet, pdf, pubtator, spacy_docs, webanno
from .directories import STANDOFF_SUFFIXES, find_sibling, list_input_files, name_documents, strip_gzip_suffix
from .json_records import iter_json_records, reject_duplicate_keys
from .records import CONVERTERS, convert_record, split_record
from .table_sources import is_dataframe, open_workbook, read_dataframe, read_delimited
from .tables import convert_table, convert_workbook
from .text_files import get_origin, open_text, read_document_text, translate_read_errors

_FILE_FORMATS = (
    "brat",
    "bionlp",
    "pubtator",
    "webanno",
    "parquet",
    "csv",
    "tsv",
    "xlsx",
    "pdf",
    "docx",
    "html",
    "text",
)
FORMATS = ("json", "jsonl", *CONVERTERS, *_FILE_FORMATS)
_RECORDS = "records"  # JSON in which each record shows its own format
_FORMATS_BY_SUFFIX = {
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), _RECORDS),
    **dict.fromkeys((".html", ".htm", ".xhtml"), "html"),
    **dict.fromkeys((".xlsx", ".xlsm"), "xlsx"),
    **dict.fromkeys(STANDOFF_SUFFIXES, "brat"),
    **{f".{name}": name for name in ("pubtator", "parquet", "csv", "pdf", "docx")},
}
_TEXT_SUFFIXES = (".txt", ".text", ".md", "")
_SINGLE_DOCUMENT_FORMATS = ("brat", "bionlp", "pdf", "docx", "html")
_JSON_START = re.compile(r'\s*(\[\s*)?\{\s*"|\s*\[\s*\]\s*$')


def read_documents(
    source: Any,
    form: str | None = None,
    on_invalid: OnInvalid = raise_error,
    *,
    text_column: str | None = None,
    exclude: Iterable[str | os.PathLike[str]] = (),
) -> Iterator[Document]:
    """Read and validate documents, one at a time.

    Args:
        source: A file, a directory, "-" for standard input, a pandas DataFrame, a record, a spaCy `Doc`, or an
            iterable of records, strings or `Doc`s, such as a `datasets.Dataset`.
        form: One of `FORMATS`. By default, the suffix and the content of each file decide.
        on_invalid: Called with each `AnnotationError` and `DocumentError`. If it returns, that item is skipped.
        text_column: The column of a table, or the key of a record, that contains the text.
        exclude: Files and directories that a directory listing omits, such as the output.

    Yields:
        The documents, in order.

    Raises:
        InputError: The source is missing or malformed.
    """
    reported_tables = set()
    for item in DocumentReader(form, on_invalid, text_column).read(source, exclude):
        if isinstance(item, Document):
            yield item
        elif (table := item.origin.rpartition(", ")[0]) not in reported_tables:
            reported_tables.add(table)
            on_invalid(DocumentError(f'{item.origin}: the triples have no "text". They can only be given as support.'))


def read_relations(path: str | Path) -> dict[str, str]:
    """Read a relations file.

    Args:
        path: A JSON object that maps each label to its description, or to `{name, description}`.

    Returns:
        The description of each label.

    Raises:
        InputError: The file is missing or malformed.
    """
    with translate_read_errors(Path(path)):
        text = Path(path).read_text(encoding="utf-8-sig")
    try:
        raw = json.loads(text, object_pairs_hook=reject_duplicate_keys)
    except ValueError as error:
        raise InputError(f'{path}: malformed JSON: {error}. Write it as {{"label": "its description"}}.') from None
    return check_relations(raw, str(path))


def iter_json_values(path: Path, limit: int | None = None) -> Iterator[tuple[Any, str]]:
    """Yield the first `limit` values of the JSON list or JSON Lines file `path`, each with its location."""
    with translate_read_errors(path), path.open(encoding="utf-8-sig") as stream:
        yield from islice(iter_json_records(stream, str(path)), limit)


@dataclass
class DocumentReference:
    """The rows of a table of triples that name one document without giving its text."""

    name: Any
    relations: list[Document]
    origin: str


type _Items = Iterator[Document | DocumentReference]


@dataclass
class DocumentReader:
    """Dispatches a source to the reader of its format.

    Attributes:
        input_format: The `form` of `read_documents`, whose `on_invalid` and `text_column` are also attributes.
        is_streaming: Whether records are yielded before the rest of their file is read. If not, a record with only a
            text is grouped with the rows of triples that follow it.
    """

    input_format: str | None
    on_invalid: OnInvalid
    text_column: str | None
    is_streaming: bool = True

    def read(self, source: Any, exclude: Iterable[str | os.PathLike[str]] = ()) -> _Items:
        """Yield what `read_documents` does, and a `DocumentReference` for triples without a text."""
        if self.input_format not in (None, *FORMATS):
            raise InputError(f"There is no format {self.input_format!r}. Use: {', '.join(FORMATS)}.")
        if isinstance(source, str | os.PathLike):
            yield from self._read_path(Path(source), exclude)
        elif is_dataframe(source):
            yield from self._check_documents(convert_table(read_dataframe(source), self.text_column))
        else:
            records = [source] if isinstance(source, Mapping) or spacy_docs.is_spacy_doc(source) else source
            yield from self._convert_records(_locate_records(records, "document"), self.input_format)

    def _read_path(self, root: Path, exclude: Iterable[str | os.PathLike[str]]) -> _Items:
        if str(root) != "-":
            with translate_read_errors(root):
                root.stat()
        if not (files := list_input_files(root, exclude)):
            raise InputError(f"{root} contains no visible file.")
        for path, name in name_documents(root, files).items():
            with self._skip_invalid_document():
                if path != root and not (path.is_file() and os.access(path, os.R_OK)):
                    raise DocumentError(f"{path} cannot be read: it is a broken link, a special file or protected.")
                with translate_read_errors(path):
                    yield from self._read_file(path, name)

    def _read_file(self, path: Path, name: str) -> _Items:
        input_format = self.input_format or _get_format_by_suffix(path)
        if input_format in _SINGLE_DOCUMENT_FORMATS:
            with translate_read_errors(path, DocumentError):
                document = self._read_single_document(path, name, input_format)
            yield from self._check_documents([document])
        elif input_format == "xlsx":
            with open_workbook(path) as sheets:
                yield from self._check_documents(convert_workbook(sheets, self.text_column, str(path)))
        elif input_format == "parquet":
            yield from self._convert_records(_locate_records(parquet.iter_records(path), f"{path}, row"), None)
        else:
            yield from self._read_text_file(path, name, input_format)

    def _read_single_document(self, path: Path, name: str, input_format: str) -> Document:
        if input_format == "pdf":
            return create_document({"id": name} | pdf.read(path, self.on_invalid), str(path))
        if input_format in ("docx", "html"):
            text = markup.read_docx(path) if input_format == "docx" else markup.read_html(path)
            return create_document({"id": name, "text": text}, str(path))
        return self._read_standoff(path, name)

    def _read_standoff(self, path: Path, name: str) -> Document:
        """Read a text with brat's .ann file, or with BioNLP's .a1 and .a2 files."""
        text_path = find_sibling(path, ".txt") or path.with_suffix(".txt")
        with translate_read_errors(text_path, DocumentError), text_path.open(encoding="utf-8", newline="") as stream:
            text = read_document_text(stream, str(text_path))
        standoff_paths = _find_standoff_files(path) or [path.with_suffix(".ann")]
        contents = []
        for standoff_path in standoff_paths:
            with translate_read_errors(standoff_path, DocumentError):
                contents.append(standoff_path.read_text(encoding="utf-8-sig").removesuffix("\n"))
        origin = " + ".join([str(standoff_paths[0]), *(other.name for other in standoff_paths[1:])])
        return brat.convert(name, text, "\n".join(contents), origin, self.on_invalid)

    def _read_text_file(self, path: Path, name: str, input_format: str | None) -> _Items:
        origin = get_origin(path)
        with open_text(path) as (stream, start):
            input_format = input_format or _detect_format(path, start)
            if input_format == "text":
                with translate_read_errors(path, DocumentError):
                    text = read_document_text(stream, origin)
                yield check_document({"id": name, "text": text}, origin)
            elif input_format in ("csv", "tsv"):
                table = read_delimited(stream, origin, self.text_column)
                yield from self._check_documents(convert_table(table, self.text_column))
            elif input_format == "pubtator":
                yield from self._check_documents(pubtator.read(stream, origin, self.on_invalid))
            elif input_format == "webanno":
                documents = webanno.read(stream, origin, self.on_invalid)
                yield from self._check_documents(create_document({"id": name} | d, d.origin) for d in documents)
            elif input_format == "bioc" and start.lstrip().startswith("<"):
                yield from self._check_documents(bioc.read(path, self.on_invalid))
            else:
                record_format = None if input_format == _RECORDS else input_format
                yield from self._convert_records(iter_json_records(stream, origin), record_format)

    def _convert_records(self, located_records: Iterable[tuple[Any, str]], record_format: str | None) -> _Items:
        records: Iterator[tuple[Any, str]] = (
            (self._rename_text_key(record), origin)
            for collection, location in located_records
            for record, origin in split_record(collection, location)
        )
        has_rows = False
        if not self.is_streaming:
            all_records = list(records)
            has_rows, records = any(is_triple_row(record) for record, _ in all_records), iter(all_records)
        for record, origin in records:
            if has_rows or is_triple_row(record):  # the rows of a document can be anywhere in the rest of the source
                rows = chain([(record, origin)], records)
                yield from self._check_documents(group_rows(_attach_origin(*row) for row in rows))
                return
            with self._skip_invalid_document():
                yield convert_record(record, origin, record_format, self.on_invalid)

    def _rename_text_key(self, record: Any) -> Any:
        if self.text_column in (None, "text") or not isinstance(record, Mapping) or self.text_column not in record:
            return record
        new_keys = {self.text_column: "text", "text": "text_column"}
        return {new_keys.get(key, key): value for key, value in record.items()}

    def _check_documents(self, documents: Iterable[Document]) -> _Items:
        for document in documents:
            name = document.get("id", document.get("document"))
            if "text" not in document and "relations" in document and name is not None:
                yield DocumentReference(name, document["relations"], document.origin)
                continue
            with self._skip_invalid_document():
                yield check_document(document, document.origin, self.on_invalid)

    @contextmanager
    def _skip_invalid_document(self) -> Iterator[None]:
        try:
            yield
        except DocumentError as error:
            self.on_invalid(error)


def _locate_records(records: Iterable[Any], kind: str) -> Iterator[tuple[Any, str]]:
    for number, record in enumerate(records, start=1):
        origin = getattr(record, "origin", f"{kind} {number}")
        if isinstance(record, str):
            yield {"text": record}, origin
        else:
            yield spacy_docs.convert(record) if spacy_docs.is_spacy_doc(record) else record, origin


def _attach_origin(record: Any, origin: str) -> Document:
    """A record that is no dictionary becomes the text, which `check_document` then rejects."""
    return create_document(record if isinstance(record, Mapping) else {"text": record, "relations": []}, origin)


def _find_standoff_files(path: Path) -> list[Path]:
    """An .ann file already contains what the .a1 and .a2 files of the same text do."""
    ann_path, *bionlp_paths = (find_sibling(path, suffix) for suffix in STANDOFF_SUFFIXES)
    return [ann_path] if ann_path else list(filter(None, bionlp_paths))


def _get_format_by_suffix(path: Path) -> str | None:
    if path.suffix.lower() == ".txt" and _find_standoff_files(path):
        return "brat"
    return _FORMATS_BY_SUFFIX.get(strip_gzip_suffix(path).suffix.lower())


def _detect_format(path: Path, start: str) -> str:
    """Return the format of a text file whose suffix does not decide it."""
    suffix = strip_gzip_suffix(path).suffix.lower()
    if webanno.matches_start(start):
        return "webanno"
    if pubtator.matches_start(start):
        return "pubtator"
    if suffix in (".tsv", ".tab"):
        return "tsv"
    if suffix in (".xml", ".bioc"):
        return "bioc"
    if _JSON_START.match(start) or (str(path) == "-" and not start.strip()):
        return _RECORDS
    if suffix in _TEXT_SUFFIXES:
        return "text"
    raise DocumentError(f"{path}: the format is not recognized. Name it with --from: {', '.join(FORMATS)}.")
