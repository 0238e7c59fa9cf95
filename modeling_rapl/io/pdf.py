"""Extracts the text layer of a PDF, with the span of each page."""

import re
from contextlib import closing
from itertools import accumulate, islice
from pathlib import Path
from typing import Any

lazy import pypdfium2

from modeling_rapl.document import MAX_CHARACTERS, DocumentError, OnInvalid

# PDFium joins a word that is hyphenated at a line end, and marks the position of the hyphen.
_HYPHENATED_WORD = re.compile(r"\b(\w+)[\x02\ufffe](?=(\w*))")
_MAX_STAMP_CHARACTERS = 40  # a page number or a scanner's stamp on a page that is otherwise an image
_MIN_OUTLINE_PATHS = 100  # a page with this many paths and no text has its letters drawn as outlines


def read(path: Path, on_invalid: OnInvalid) -> dict[str, Any]:
    """Read a PDF.

    Args:
        path: The file.
        on_invalid: Called if some pages are scanned. If it returns, the other pages are read.

    Returns:
        `text`, and `page_spans` with the `[start, end]` of every page.

    Raises:
        DocumentError: The PDF is scanned, damaged, encrypted or over the character limit.
    """
    try:
        with path.open("rb") as stream, closing(pypdfium2.PdfDocument(stream)) as pdf:
            page_texts, scanned_pages = _read_pages(pdf, path)
    except pypdfium2.PdfiumError as error:
        raise DocumentError(f"{path} is not a readable PDF: {error} Save it again, without a password.") from None
    advice = "Run OCR on it first, for example with ocrmypdf."
    if not any(text for number, text in enumerate(page_texts, start=1) if number not in scanned_pages):
        raise DocumentError(f"{path} has no text layer: it is a scanned PDF, or empty. {advice}")
    if scanned_pages:
        numbers = ", ".join(map(str, scanned_pages[:20])) + (", ..." if len(scanned_pages) > 20 else "")
        pages = f"page {numbers} is" if len(scanned_pages) == 1 else f"pages {numbers} are"
        on_invalid(DocumentError(f"{path}: {pages} scanned, with no text layer. {advice}"))
    # A single line break separates the pages, since a sentence can continue on the next one.
    starts = accumulate((len(text) + 1 for text in page_texts), initial=0)
    page_spans = [[start, start + len(text)] for start, text in zip(starts, page_texts, strict=False)]
    return {"text": "\n".join(page_texts), "page_spans": page_spans}


def _read_pages(pdf: Any, path: Path) -> tuple[list[str], list[int]]:
    page_texts, scanned_pages, character_count = [], [], 0
    for number, page in enumerate(pdf, start=1):
        with closing(page):
            text = page.get_textpage().get_text_bounded().replace("\r\n", "\n").strip()
            is_cover = number == 1 and len(pdf) > 1 and bool(text)  # a title on a photograph
            if len(text) <= _MAX_STAMP_CHARACTERS and not is_cover and _is_scanned(page, bool(text)):
                scanned_pages.append(number)
        page_texts.append(text)
        if (character_count := character_count + len(text)) > MAX_CHARACTERS:
            raise DocumentError(f"{path}: the text is over the limit of {MAX_CHARACTERS:,} characters. Split the file.")
    compounds = {word.casefold() for text in page_texts for word in re.findall(r"\b\w+-\w+", text)}

    def join_word(match: re.Match[str]) -> str:
        is_compound = not match[2][:1].islower() or f"{match[1]}-{match[2]}".casefold() in compounds
        return match[1] + ("-" if is_compound else "")

    return [_HYPHENATED_WORD.sub(join_word, text) for text in page_texts], scanned_pages


def _is_scanned(page: Any, has_text: bool) -> bool:
    image_bounds = [image.get_bounds() for image in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])]
    if has_text:
        image_area = sum((right - left) * (top - bottom) for left, bottom, right, top in image_bounds)
        return image_area > page.get_width() * page.get_height() / 2
    paths = list(islice(page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_PATH]), _MIN_OUTLINE_PATHS))
    return bool(image_bounds) or len(paths) == _MIN_OUTLINE_PATHS
