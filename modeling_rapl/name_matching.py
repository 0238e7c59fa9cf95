"""Locates a name in a text on word boundaries, in any script, whatever its case, spacing and Unicode form."""

import difflib
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache

import regex

Span = tuple[int, int]

# Scripts in which a word can end at any character. Korean is spaced, but attaches particles to names.
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Tibetan}\p{Line_Break=Complex_Context}ー]"
_WORD_CHARACTER = rf"(?!{_UNSPACED})[\p{{L}}\p{{Nd}}]"
_TOKEN = regex.compile(
    r"(?P<hyphen>(?<=[\p{L}\p{M}\d])\p{Pd}(?=\s*[\p{L}\d]))"
    rf"|(?P<word>(?:{_WORD_CHARACTER}\p{{M}}*|(?<=\d)[.,](?=\d)|\p{{Cf}}+(?={_WORD_CHARACTER}))+)"
    r"|(?!\s)\X"
)
_INSIDE_WORD = regex.compile(rf"(?<={_WORD_CHARACTER}){_WORD_CHARACTER}")
_CLITICS = regex.compile("[وفبكلובלמשהכ]{1,2}")  # Arabic and Hebrew attach these to the start of a name
_WRAP_HYPHEN = regex.compile(r"[-\u2010\xad][ \t]*\r?\n\s*")
_INVISIBLE = regex.compile(r"[\p{Cf}\p{Variation_Selector}]")
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("‘’‚‛ʼ`´′", "'") | dict.fromkeys("“”„‟«»″", '"') | dict.fromkeys("‐‑‒–—−", "-")
)
_MAX_AMBIGUOUS_LENGTH = 6  # up to this length, a name often differs from a common word only in case: US, Apple
_MAX_ANCHORS = 50  # occurrences of each similar word that the search for the closest match examines


class NameLocator:
    """An index of one text."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._indices = [_SearchIndex(text)]
        if _WRAP_HYPHEN.search(text):  # a hyphen at a line end may or may not belong to the name
            self._indices.append(_SearchIndex(text, join_hyphenation=True))

    def find_spans(self, name: str) -> list[Span]:
        """Find every occurrence of a name.

        Args:
            name: The name as the user typed it.

        Returns:
            The `(start, end)` offsets, in text order.
        """
        key = build_name_key(name)
        spans = sorted({span for index in self._indices for span in index.iter_spans(key)})
        name = unicodedata.normalize("NFC", name.strip())
        return self._filter_by_case(name, spans) if name.isalpha() and len(name) <= _MAX_AMBIGUOUS_LENGTH else spans

    def find_closest_match(self, name: str) -> str | None:
        """Find the phrase that is most similar to a name that does not occur.

        Args:
            name: The name as the user typed it.

        Returns:
            The phrase, or None if the text or the name has no token.
        """
        name_keys = [key for key, _ in _SearchIndex(name[:200]).tokens]
        tokens, phrases = self._indices[0].tokens, {}
        for offset, name_key in enumerate(name_keys[:8]):
            for key in difflib.get_close_matches(name_key, self._token_indices, n=3, cutoff=0):
                for anchor in self._token_indices[key][:_MAX_ANCHORS]:
                    first = max(0, anchor - offset)
                    for count in range(max(1, len(name_keys) - 1), len(name_keys) + 2):
                        window = tokens[first : first + count]
                        phrase = " ".join(self.text[window[0][1][0] : window[-1][1][1]].split())
                        phrases[phrase.casefold()] = phrase
        matches = difflib.get_close_matches(name[:200].casefold(), phrases, n=1, cutoff=0)
        return phrases[matches[0]] if matches else None

    @cached_property
    def _token_indices(self) -> dict[str, list[int]]:
        indices = defaultdict(list)
        for index, (key, _) in enumerate(self._indices[0].tokens):
            indices[key].append(index)
        return indices

    def _filter_by_case(self, name: str, spans: list[Span]) -> list[Span]:
        """Remove the occurrences of a short name that their case marks as a different word."""
        spellings = {span: unicodedata.normalize("NFC", self.text[slice(*span)]) for span in spans}
        exact_spans = [span for span in spans if spellings[span] == name]
        if name.isupper() and len(name) <= 3 and not self.text.islower():  # US is not "us", NO is not "No"
            return exact_spans or [span for span in spans if not spellings[span].islower()]
        if not exact_spans:
            return spans
        if name.islower():
            return [span for span in spans if len(name) > 4 or not spellings[span].isupper()]
        if name.isupper() or any(
            self.text[max(0, start - 4) : start].rstrip()[-1:].isalnum() for start, _ in exact_spans
        ):
            return [span for span in spans if not spellings[span].islower()]  # capitalized inside a sentence
        return spans


class _SearchIndex:
    """The normalized text, with maps from its word boundaries to offsets in the original."""

    def __init__(self, text: str, join_hyphenation: bool = False) -> None:
        self.tokens: list[tuple[str, Span]] = []
        self._starts: dict[int, int] = {}
        self._ends: dict[int, int] = {}
        parts, length, previous_class, previous_end = [], 0, None, 0
        for match in _TOKEN.finditer(text):
            key, (start, end) = _normalize_token(match[0]), match.span()
            if match["hyphen"] or not key:
                continue
            is_word = match["word"] is not None
            if join_hyphenation and _WRAP_HYPHEN.fullmatch(text, previous_end, start):
                self._ends.pop(length, None)
            else:
                # A space matters only between two letters or two digits: "5 mg" equals "5mg".
                if is_word and previous_class == key[0].isdigit():
                    parts.append(" ")
                    length += 1
                self._starts[length] = start
            if clitics := _CLITICS.match(text, start, end):
                self._starts.update({length + count: start + count for count in range(1, len(clitics[0]) + 1)})
            parts.append(key)
            length += len(key)
            self._ends[length] = previous_end = end
            previous_class = key[-1].isdigit() if is_word else None
            self.tokens.append((key, (start, end)))
        self.key = "".join(parts)

    def iter_spans(self, key: str) -> Iterator[Span]:
        start = self.key.find(key) if key else -1
        while start >= 0:
            end = start + len(key)
            if is_match := start in self._starts and end in self._ends:
                yield self._starts[start], self._ends[end]
            start = self.key.find(key, end if is_match else start + 1)


def build_name_key(name: str) -> str:
    """Return a key that is equal for spellings of `name` that differ in case, spacing, quotes or Unicode form."""
    return _SearchIndex(name).key


def splits_word(text: str, start: int, end: int) -> bool:
    """Return whether the span `start:end` of `text` starts or ends inside a word of a spaced script."""
    follows_clitic = start > 0 and _CLITICS.match(text, start - 1)
    return bool(_INSIDE_WORD.match(text, end) or (not follows_clitic and _INSIDE_WORD.match(text, start)))


@lru_cache(maxsize=4096)
def _normalize_token(token: str) -> str:
    decomposed = unicodedata.normalize("NFKD", token.translate(_TYPOGRAPHY))
    return _INVISIBLE.sub("", decomposed.casefold()).replace("i\u0307", "i")  # Turkish İ folds to i and a dot
