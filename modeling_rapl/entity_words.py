"""Splits text into the words that mentions consist of."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np
import regex

Span = tuple[int, int]

# Scripts without spaces give one word for each character. Combining marks and soft hyphens stay in their word.
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}"
_WORD = regex.compile(rf"(?V1)[[\p{{L}}\p{{N}}]--[{_UNSPACED}]][[\p{{L}}\p{{N}}\p{{M}}\xad]--[{_UNSPACED}]]*|(?=\S)\X")


def split_words(text: str) -> list[Span]:
    """Return the character spans of the runs of letters and digits in `text`, and of each other visible character."""
    return [match.span() for match in _WORD.finditer(text)]


def find_overlapping_ranges(units: Iterable[Span], spans: Iterable[Span]) -> np.ndarray:
    """Map character spans to the units, such as words or tokens, that they overlap.

    Args:
        units: The character spans of the units, in order.
        spans: The character spans to map.

    Returns:
        [spans, 2]: the index of the first overlapping unit, and one past that of the last.
    """
    sorted_spans, queries = (np.array(list(items), dtype=np.int64).reshape(-1, 2) for items in (units, spans))
    first = np.searchsorted(sorted_spans[:, 1], queries[:, 0], side="right")
    return np.stack([first, np.maximum(first, np.searchsorted(sorted_spans[:, 0], queries[:, 1]))], axis=1)
