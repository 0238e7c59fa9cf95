"""Extracts the text of HTML and DOCX files. Blank lines separate the blocks, and tabs the cells of a table row."""

import re
from collections.abc import Mapping
from pathlib import Path
from xml.parsers.expat import ExpatError
from zipfile import BadZipFile, ZipFile

lazy import mammoth
lazy from lxml import etree
lazy from w3lib.encoding import html_body_declared_encoding, read_bom

from modeling_rapl.document import DocumentError

MAX_MARKUP_BYTES = 50_000_000
_BLOCK_TAGS = frozenset(
    "address article aside blockquote caption center dd details div dl dt fieldset figcaption figure footer form "  # noqa: SIM905
    "h1 h2 h3 h4 h5 h6 header hr legend li main nav ol option p pre section summary table tr ul".split()
)
_INVISIBLE_TAGS = frozenset({"noscript", "rp", "rt", "script", "style", "svg", "template", "title"})
_HIDDEN_STYLE = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_HTML_SPACE = re.compile(r"[ \t\r\n\f]+")
_NOTE_LINK = re.compile(r"#(foot|end)note-")  # how mammoth links a note and its reference


def read_html(path: Path) -> str:
    """Read an HTML file in the encoding that it declares, or else as UTF-8.

    Args:
        path: The file.

    Returns:
        The visible text of its body.

    Raises:
        DocumentError: The file has no text or is over `MAX_MARKUP_BYTES`.
        UnicodeDecodeError: The file is not in its encoding.
    """
    _check_size(path, path.stat().st_size)
    data = path.read_bytes()
    encoding = read_bom(data)[0] or html_body_declared_encoding(data) or "utf-8"
    return _extract_text(data.decode(encoding).removeprefix("\ufeff"), path)


def read_docx(path: Path) -> str:
    """Read a Word file, with its tracked changes accepted.

    Args:
        path: The file.

    Returns:
        Its paragraphs, text boxes and tables in order, followed by its notes.

    Raises:
        DocumentError: The file is damaged, encrypted, without text or over `MAX_MARKUP_BYTES`.
    """
    with path.open("rb") as stream:
        try:
            parts = ZipFile(stream).infolist()
            _check_size(path, sum(part.file_size for part in parts if part.filename.endswith(".xml")))
            html = mammoth.convert_to_html(
                stream, convert_image=lambda image: [], include_embedded_style_map=False
            ).value
        except DocumentError:
            raise
        except (BadZipFile, ExpatError, KeyError, OSError, ValueError) as error:
            raise DocumentError(
                f"{path} is not a valid DOCX file ({error}). Save it again as .docx, without a password."
            ) from None
    return _extract_text(html, path)


def _check_size(path: Path, byte_count: int) -> None:
    if byte_count > MAX_MARKUP_BYTES:
        raise DocumentError(f"{path}: its markup is over the limit of {MAX_MARKUP_BYTES:,} bytes. Split the file.")


def _extract_text(html: str, path: Path) -> str:
    parser = etree.HTMLParser(target=_TextCollector(), encoding="utf-8", huge_tree=True)
    text = etree.fromstring(html.encode(), parser) if html.strip() else ""
    if not text:
        raise DocumentError(f"{path} has no text. If it consists of images or scripts, save its text as a .txt file.")
    return text


class _TextCollector:
    """An lxml parser target. A separator is written only when text follows it."""

    def __init__(self) -> None:
        self._parts: list[str] = []
        self._separator = ""
        self._hidden_depth = self._preformatted_depth = 0
        self._is_cell_start = self._row_has_text = False

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if self._hidden_depth or _is_hidden(tag, attributes):
            self._hidden_depth += 1
            return
        self._preformatted_depth += tag == "pre"
        if tag == "tr":
            self._is_cell_start = self._row_has_text = False
        if tag in ("td", "th"):
            self._separator, self._is_cell_start = "\t" if self._row_has_text else "\n\n", True
        elif tag == "br" and not self._is_cell_start:
            self._separator = "\n\n" if "\n" in self._separator else "\n"
        elif tag in _BLOCK_TAGS and not self._is_cell_start:
            self._separator = "\n\n"

    def end(self, tag: str) -> None:
        if self._hidden_depth:
            self._hidden_depth -= 1
            return
        self._preformatted_depth -= tag == "pre"
        if tag == "tr" or (tag in _BLOCK_TAGS and not self._is_cell_start):
            self._separator, self._is_cell_start = "\n\n", False

    def data(self, text: str) -> None:
        if self._hidden_depth:
            return
        if not self._preformatted_depth:
            text = _HTML_SPACE.sub(" ", text)
        if text.startswith(" ") and not self._preformatted_depth:
            self._separator = self._separator or " "
        if content := text if self._preformatted_depth else text.strip(" "):
            self._parts += (self._separator, content)
            self._separator = "" if content == text or not text.endswith(" ") else " "
            self._is_cell_start, self._row_has_text = False, True

    def close(self) -> str:
        return "".join(self._parts).strip()


def _is_hidden(tag: str, attributes: Mapping[str, str]) -> bool:
    return bool(
        tag in _INVISIBLE_TAGS
        or "hidden" in attributes
        or _HIDDEN_STYLE.search(attributes.get("style", ""))
        or _NOTE_LINK.match(attributes.get("href", ""))
    )
