"""Finds the abbreviations that a text defines, as in "acute renal failure (ARF)"."""

import re
from collections.abc import Iterator, Sequence

_DEFINITION = re.compile(r"""\s?\((?:the )?["“]?\s?(\w[\w&./ -]{0,24}?\w)\s?["”]?\s?[),;]""")


def find_abbreviations(text: str, spans: Sequence[tuple[int, int]]) -> Iterator[tuple[str, int]]:
    """Yield each abbreviation that follows one of `spans` in parentheses, with the index of that span."""
    for index, (start, end) in enumerate(spans):
        if (match := _DEFINITION.match(text, end)) and _is_abbreviation(match[1], text[start:end]):
            yield match[1], index


def _is_abbreviation(short_form: str, long_form: str) -> bool:
    """The letters must occur in the long form in order, from the start of a word (Schwartz and Hearst, 2003)."""
    letters = [character for character in short_form.casefold() if character.isalpha()]
    if not letters or short_form.islower() or len(short_form) >= len(long_form):
        return False
    first = re.search(rf"(?<![^\W\d]){re.escape(letters[0])}", long_form.casefold())
    remaining = iter(long_form.casefold()[first.start() :] if first else "")
    return all(letter in remaining for letter in letters)
