"""Converts the offset units of annotation tools to code points."""

from array import array
from bisect import bisect_left
from collections.abc import Callable, Sequence
from itertools import accumulate, product
from typing import Any, NamedTuple

import regex

from modeling_rapl.document import is_index


class OffsetUnit(NamedTuple):
    """`pattern` splits a text into indivisible segments, and `get_length` measures one segment in the unit."""

    pattern: str
    get_length: Callable[[str], int]


def count_utf16_units(text: str) -> int:
    """Return the length of `text` as JavaScript and Java count it."""
    return len(text.encode("utf-16-le", "replace")) // 2


CODE_POINTS = OffsetUnit(".", len)
UTF_8 = OffsetUnit(".", lambda segment: len(segment.encode("utf-8", "replace")))
UTF_16 = OffsetUnit(".", count_utf16_units)
GRAPHEMES = OffsetUnit(r"\X", lambda _: 1)
CODE_POINTS_WITHOUT_CR = OffsetUnit(r"\r\n|.", lambda _: 1)
UTF_16_WITHOUT_CR = OffsetUnit(r"\r\n|.", lambda segment: count_utf16_units(segment[-1]))


class OffsetConverter:
    """Converts spans of one text. The index for a unit is built on first use."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._is_unambiguous = text.isascii() and "\r\n" not in text
        self._boundaries: dict[OffsetUnit, tuple[Sequence[int], Sequence[int]]] = {}

    def convert_span(self, start: int, end: int, unit: OffsetUnit) -> tuple[int, int] | None:
        """Convert a span from `unit` to code points.

        Returns:
            The span, or None if it is empty, is out of range or splits a character.
        """
        if unit is CODE_POINTS or self._is_unambiguous:
            return (start, end) if 0 <= start < end <= len(self.text) else None
        if unit not in self._boundaries:
            segments = regex.findall(unit.pattern, self.text, regex.DOTALL)
            self._boundaries[unit] = (
                array("q", accumulate(map(unit.get_length, segments), initial=0)),
                array("q", accumulate(map(len, segments), initial=0)),
            )
        unit_offsets, code_point_offsets = self._boundaries[unit]
        first, last = bisect_left(unit_offsets, start), bisect_left(unit_offsets, end)
        if first < last < len(unit_offsets) and (unit_offsets[first], unit_offsets[last]) == (start, end):
            return code_point_offsets[first], code_point_offsets[last]
        return None

    def locate_mention(self, start: Any, end: Any, stated_text: Any) -> dict[str, Any]:
        """Build a mention from offsets in the first unit under which they select `stated_text`.

        Args:
            start: The start offset in the file.
            end: The exclusive end offset in the file.
            stated_text: The mention's text in the file, or None. Its whitespace may differ, and `\\n` may be escaped.

        Returns:
            The mention. It has a `text` key only if no unit matches, so that validation reports the mismatch.
        """
        if is_index(start) and is_index(end) and isinstance(stated_text, str):
            units = (CODE_POINTS, UTF_16, UTF_8, CODE_POINTS_WITHOUT_CR, UTF_16_WITHOUT_CR)
            normalizers: list[Callable[[str], object]] = [str, _split_words]
            for normalize, unit in product(normalizers, units):  # an exact match takes precedence
                span = self.convert_span(int(start), int(end), unit)
                if span and normalize(self.text[slice(*span)]) == normalize(stated_text):
                    return {"start": span[0], "end": span[1]}
        return {"start": start, "end": end} | ({} if stated_text is None else {"text": stated_text})


def _split_words(text: str) -> list[str]:
    return text.replace("\\n", "\n").split()
