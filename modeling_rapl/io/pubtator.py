"""PubTator: a title, an abstract, and tab-separated mentions and relations."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from modeling_rapl.document import Document, InputError, OnInvalid, create_document

from .concepts import ConceptAnnotations
from .offsets import OffsetConverter

PASSAGE = re.compile(r"([^|\s]+)\|([ta])\|(.*)")
_TITLE_AND_ABSTRACT = re.compile(r"^([^|\s]+)\|t\|.*\n\1\|a\|", re.MULTILINE)


def matches_start(text: str) -> bool:
    """Return whether `text`, the start of a file, is PubTator."""
    lines = text.splitlines()
    _, first_line = next(_iter_content_lines(lines, ""), ("", ""))
    return bool(PASSAGE.match(first_line.lstrip()) or _TITLE_AND_ABSTRACT.search("\n".join(lines)))


def read(lines: Iterable[str], origin: str, on_invalid: OnInvalid) -> Iterator[Document]:
    """Read PubTator documents. Lines that start with `#` are comments.

    Args:
        lines: The lines of the file.
        origin: The file's name, for error messages.
        on_invalid: Receives the error for each invalid annotation.

    Raises:
        InputError: If a line precedes the first title.
    """
    title_count = 0

    def count_titles(item: tuple[str, str]) -> int:
        nonlocal title_count
        title_count += bool((passage := PASSAGE.match(item[1])) and passage[2] == "t")
        return title_count

    for document_number, group in groupby(_iter_content_lines(lines, origin), count_titles):
        document_lines = list(group)
        if not document_number:
            raise InputError(
                f"{document_lines[0][0]}: expected a PubTator title such as 123|t|Title. Start a comment with #."
            )
        yield _convert_lines(document_lines, on_invalid)


def _iter_content_lines(lines: Iterable[str], origin: str) -> Iterator[tuple[str, str]]:
    for line_number, raw_line in enumerate(lines, 1):
        line = raw_line.rstrip("\r\n").lstrip("\ufeff")
        if line.strip() and not line.startswith("#"):
            yield f"{origin}, line {line_number}", line


def _convert_lines(lines: list[tuple[str, str]], on_invalid: OnInvalid) -> Document:
    passages = [match for _, line in lines if (match := PASSAGE.match(line))]
    rows = [
        (location, [cell.strip() for cell in line.split("\t")]) for location, line in lines if not PASSAGE.match(line)
    ]
    text = _join_passages([match[3] for match in passages], [cells for _, cells in rows])
    document = create_document({"id": passages[0][1], "text": text}, lines[0][0])
    annotations, converter = ConceptAnnotations(document, on_invalid), OffsetConverter(text)
    for location, line in lines:
        if (passage := PASSAGE.match(line)) and passage[1] != document["id"]:
            raise InputError(f"{location}: the abstract of {passage[1]} has no title. Add a line {passage[1]}|t|.")
    relation_rows = []
    for location, cells in rows:
        if len(cells) < 4 or cells[0] != document["id"] or (_is_integer(cells[1]) and not _is_integer(cells[2])):
            annotations.report_error(location, "expected a mention or relation of this id, with tab-separated fields.")
        elif _is_integer(cells[1]):
            _, start, end, name, entity_type, identifier, *_ = [*cells, "", ""]
            mention = converter.locate_mention(int(start), int(end), name)
            annotations.add_concept_mention(identifier, entity_type, name, mention, location)
        else:
            relation_rows.append((location, cells))
    for location, (_, label, head, tail, *_) in relation_rows:
        annotations.add_concept_link((head, ""), (tail, ""), label, location)
    return annotations.build_document()


def _join_passages(passages: list[str], rows: list[list[str]]) -> str:
    """Keep the trailing spaces of the passages only if the mention offsets count them."""
    mentions = [(int(c[1]), int(c[2]), c[3]) for c in rows if len(c) > 3 and _is_integer(c[1]) and _is_integer(c[2])]
    candidates = [" ".join(passage.rstrip() for passage in passages), " ".join(passages)]
    return max(candidates, key=lambda text: sum(text[start:end] == name for start, end, name in mentions))


def _is_integer(cell: str) -> bool:
    return cell.removeprefix("-").isdecimal()
