"""Sentence boundaries, by punctuation and line layout, for any script."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any

_BOUNDARY = re.compile(
    r"""(?P<stop>[.!?؟।])["'”’)\]]*\s+ | (?P<certain>[。！？]+[”’」』）]*\s* | \n\s*\n\s*) | \n\s*""", re.VERBOSE
)
_ABBREVIATION = re.compile(r"(?:^|[\s.(])(?:[A-Z]|Mrs?|Ms|Dr|Prof|St|Mt|Jr|Sr|No|Fig|vs|al|e\.g|i\.e|ca?)$")

_COMPANY_SUFFIXES = "Corp|Inc|Ltd|Co|Cos|Bros|Plc|Pty|Pvt|Pte|Mfg|Intl|Assn"
_COMPANY_SUFFIX = re.compile(rf"\b(?:{_COMPANY_SUFFIXES}|{_COMPANY_SUFFIXES.upper().replace('|CO|', '|')})$")
_COMPANY_CONTINUATION = re.compile(
    rf"[(&,$€£–—]|(?:{_COMPANY_SUFFIXES}|{_COMPANY_SUFFIXES.upper()}|LLC|C[EFOT]O|Chief|Chair(?:man|woman)?|President"
    r"|Vice|Executive|Director|(?:Co-)?Founder|(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day)\b"
)
_SENTENCE_OPENER = re.compile(
    r"(?:The|An?|Its?|He|His|She|Her|They|Their|We|Our|You|This|That|These|Those|There|In|On|At|For|As|If|When|After"
    r"|But|However)\s"
)

_PARAGRAPH = re.compile(r"\S.*(?:\n[^\S\n]*\S.*)*")
_LINE_END_PUNCTUATION = re.compile(r"""[.!?؟।。！？:]["'”’」』）)\]]*$""")
_STRUCTURED_LINE = re.compile(r"(?:[-*+•‣◦▪●–—>]|#+|\(?(?:\d{1,2}(?:\.\d+)*|[a-zA-Z])[.)])\s|\||\w[\w ]{0,20}:\s")
_OPEN_LINE_END = re.compile(
    r"(?:,|\w-|\s(?:an?|the|of|by|in|on|at|to|for|from|with|and|or|as|is|are|was|were|has|that|its|their|between))$"
)
_MAX_WRAP_WIDTH = 150  # longer lines are paragraphs
_MIN_WRAP_WIDTH = 30
_MIN_LINE_FILL = 0.8  # below 1, since the lines of a proportional font differ in their character count


def split_sentences(document: Mapping[str, Any]) -> list[tuple[int, int]]:
    """Split a document's text into sentences, never inside a mention.

    Args:
        document: A document with `text`, and optionally `entities`.

    Returns:
        The `(start, end)` offsets of each sentence, without the whitespace between sentences.
    """
    text = document["text"]
    inside_mention = bytearray(len(text) + 1)
    for entity in document.get("entities", []):
        for mention in entity["mentions"]:
            inside_mention[mention["start"] + 1 : mention["end"]] = b"\1" * (mention["end"] - mention["start"] - 1)
    wrap_offsets = set(_iter_wrap_offsets(text)) if "\n" in text else set()
    starts = [0]
    for match in _BOUNDARY.finditer(text):
        start = match.end()
        if start == len(text) or inside_mention[start] or not text[starts[-1] : match.start()].strip():
            continue
        if match["certain"] or not (text[start].islower() or _continues_sentence(match, starts[-1], wrap_offsets)):
            starts.append(start)
    return [
        (start, start + len(text[start:end].rstrip()))
        for start, end in zip(starts, [*starts[1:], len(text)], strict=True)
    ]


def find_sentence_index(spans: list[tuple[int, int]], offset: int) -> int:
    """Return the index of the last of the sorted `spans` that starts at or before `offset`, or 0."""
    return max(0, bisect_right(spans, offset, key=lambda span: span[0]) - 1)


def _continues_sentence(boundary: re.Match[str], sentence_start: int, wrap_offsets: set[int]) -> bool:
    text, (start, end) = boundary.string, boundary.span()
    if boundary["stop"] != ".":
        return boundary["stop"] is None and end in wrap_offsets
    if _ABBREVIATION.search(text[max(0, start - 6) : start]):
        return True
    if not _COMPANY_SUFFIX.search(text, max(0, start - 4), start) or ("\n" in boundary[0] and end not in wrap_offsets):
        return False
    if _COMPANY_CONTINUATION.match(text, end):
        return True
    # A sentence that consists of a name so far has no verb yet: "Acme Corp. Europe bought ...".
    has_verb = start - sentence_start > 80 or _has_lowercase_word(text[sentence_start:start])
    return not (has_verb or _SENTENCE_OPENER.match(text, end))


def _iter_wrap_offsets(text: str) -> Iterator[int]:
    """Yield the offset of each line that exists only because the previous line was full."""
    for paragraph in _PARAGRAPH.finditer(text):
        matches = list(re.finditer(r"\S.*", paragraph[0]))
        lines = [match[0].rstrip() for match in matches]
        # A high percentile, since one long URL must not define the width.
        width = sorted(map(_measure_width, lines))[len(lines) * 9 // 10]
        is_full = [_is_full_line(line, next_line, width) for line, next_line in pairwise(lines)]
        open_count = sum(
            full and not _LINE_END_PUNCTUATION.search(line) for full, line in zip(is_full, lines, strict=False)
        )
        # One-sentence lines either all end in punctuation, or none does.
        is_wrapped = 3 * open_count >= len(is_full) and any(
            _LINE_END_PUNCTUATION.search(line.rstrip(":")) or ". " in line for line in lines
        )
        for index, (line, next_line) in enumerate(pairwise(lines)):
            if _is_wrap(line, next_line, is_full[index], is_wrapped):
                yield paragraph.start() + matches[index + 1].start()


def _is_wrap(line: str, next_line: str, is_full: bool, is_wrapped_paragraph: bool) -> bool:
    if _STRUCTURED_LINE.match(next_line) or "\t" in line or "\t" in next_line or line.startswith(("#", "|")):
        return False
    is_opener = _SENTENCE_OPENER.match(next_line)
    if _OPEN_LINE_END.search(line[-10:]) and (is_full or (not is_opener and len(line) >= _MIN_WRAP_WIDTH / 2)):
        return True
    is_heading = (
        line != line.lower() and not _has_lowercase_word(line, min_length=4) and "," not in line and ". " not in line
    )
    is_item = _STRUCTURED_LINE.match(line) or line.endswith(":")
    return is_full and is_wrapped_paragraph and not (is_opener or is_heading or is_item)


def _is_full_line(line: str, next_line: str, width: int) -> bool:
    """Return whether the first word of `next_line` would not have fitted on `line`."""
    next_word_length = min(len(next_line.split(maxsplit=1)[0]), 12)
    needed_width = _measure_width(line) + 1 + next_word_length
    return _MIN_WRAP_WIDTH <= width <= _MAX_WRAP_WIDTH and needed_width > _MIN_LINE_FILL * width


def _measure_width(line: str) -> int:
    """A Chinese, Japanese or Korean character is two columns wide."""
    return len(line) if line.isascii() else len(line) + sum(character >= "\u2e80" for character in line)


def _has_lowercase_word(text: str, min_length: int = 2) -> bool:
    return any(len(word) >= min_length and word[0].islower() for word in text.split())
