"""Reads a support set, and joins a table of triples to the documents that it names."""

import difflib
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from modeling_rapl.document import Document, DocumentError, OnInvalid, check_document, normalize_name, raise_error
from modeling_rapl.triple_rows import format_value

from .reading import DocumentReader, DocumentReference, read_documents
from .triples import get_document_name


def read_support(
    source: Any,
    documents: Iterable[Any] | None = None,
    *,
    form: str | None = None,
    on_invalid: OnInvalid = raise_error,
    text_column: str | None = None,
) -> list[Document]:
    """Read annotated documents.

    A table of triples without a text column, such as a corrected output table, names its documents in its `document`
    column. They are looked up in `source` itself, if it is a directory, and then in `documents`.

    Args:
        source: Any source of `read_documents`.
        documents: The documents that the table was extracted from. They are consumed only if a name needs them.
        form: One of `FORMATS`. By default, the suffix and the content of each file decide.
        on_invalid: Called with each `AnnotationError` and `DocumentError`. If it returns, that item is skipped.
        text_column: The column of a table that contains the text.

    Returns:
        The support documents. Unannotated documents are omitted, unless nothing in `source` is annotated.

    Raises:
        InputError: The source is malformed, or the table names a document that is missing or not unique.
    """
    items = list(DocumentReader(form, on_invalid, text_column, is_streaming=False).read(source))
    source_documents = [item for item in items if isinstance(item, Document)]
    references = _merge_references(item for item in items if isinstance(item, DocumentReference))
    if not references:
        # If none is annotated, the error for an empty task names the first document.
        return [d for d in source_documents if "entities" in d or "relations" in d] or source_documents
    matches, names = _match_documents(source_documents, set(references))
    if documents is not None and (missing_keys := references.keys() - matches.keys()):
        input_matches, input_names = _match_documents(read_documents(documents, None, on_invalid), missing_keys)
        matches, names = matches | input_matches, names + input_names
    joined_ids = {id(document) for candidates in matches.values() for document in candidates}
    support = [
        document for document in source_documents if document.get("relations") and id(document) not in joined_ids
    ]
    for key, reference in references.items():
        if len(candidates := matches.get(key, [])) == 1:
            annotated = candidates[0].replace_fields(relations=reference.relations)
            support.append(check_document(annotated, annotated.origin, on_invalid))
        else:
            on_invalid(DocumentError(f"{reference.origin}: {_describe_failed_join(reference, candidates, names)}"))
    return support


def _build_join_key(name: Any) -> str:
    """A spreadsheet saves the name 007 as 7, and a DataFrame stores it as 7.0."""
    key = normalize_name(name if isinstance(name, str) else format_value(name))
    return key.lstrip("0") or "0" if key.isdecimal() else key


def _merge_references(references: Iterable[DocumentReference]) -> dict[str, DocumentReference]:
    merged: dict[str, DocumentReference] = {}
    for reference in references:
        first = merged.setdefault(_build_join_key(reference.name), reference)
        if first is not reference:
            first.relations += reference.relations
    return merged


def _match_documents(documents: Iterable[Document], keys: set[str]) -> tuple[dict[str, list[Document]], list[str]]:
    """Return the documents with different texts for each of `keys`, and the names of all documents."""
    matches: dict[str, list[Document]] = defaultdict(list)
    names = []
    for number, document in enumerate(documents, start=1):
        names.append(get_document_name(document, number))
        key = _build_join_key(names[-1])
        if key in keys and all(document["text"] != other["text"] for other in matches[key]):
            matches[key].append(document)
    return dict(matches), names


def _describe_failed_join(reference: DocumentReference, candidates: list[Document], names: list[str]) -> str:
    name = str(reference.name)
    if candidates:
        return f"{name!r} names both {candidates[0].origin} and {candidates[1].origin}. Give each document its own id."
    closest_matches = difflib.get_close_matches(name, names, n=1)
    suggestion = f" The closest match is {closest_matches[0]!r}." if closest_matches else ""
    return (
        f'the table has no "text" column, and no document is named {name!r}.{suggestion} '
        "Put the table and its documents in one directory, and give that directory as the support."
    )
