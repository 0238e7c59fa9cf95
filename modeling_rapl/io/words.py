"""Text and character offsets for formats that store lists of tokens."""

from collections.abc import Hashable, Mapping, Sequence
from itertools import accumulate
from typing import Any

from modeling_rapl.document import OnInvalid, create_document, is_index

from .annotations import Annotations


class Words:
    """Words joined by `separator`, starting at character `offset` of a longer text."""

    def __init__(self, words: Sequence[str], offset: int = 0, separator: str = " ") -> None:
        if isinstance(words, str):
            raise TypeError(f"expected a list of tokens, got the string {words[:30]!r}")
        self.text, self._separator_length = separator.join(words), len(separator)
        self.span = [offset, offset + len(self.text)]
        self._starts = list(accumulate((len(word) + len(separator) for word in words), initial=offset))

    def contains_span(self, start: Any, end: Any) -> bool:
        """Return whether `start` and the exclusive `end` are the indices of at least one word."""
        return is_index(start) and is_index(end) and 0 <= start < end < len(self._starts)

    def mention(self, start: int, end: int) -> dict[str, Any]:
        """Return the character offsets of the words `start:end`."""
        return {"start": self._starts[int(start)], "end": self._starts[int(end)] - self._separator_length}


class TokenAnnotations(Annotations):
    """Annotations whose offsets are token indices. The document has `fields`, and the tokens joined by spaces."""

    def __init__(self, tokens: Sequence[str], fields: Mapping[str, Any], origin: str, on_invalid: OnInvalid) -> None:
        self.words, self._token_count = Words(tokens), len(tokens)
        super().__init__(create_document({**fields, "text": self.words.text}, origin), on_invalid)

    def add_token_span(
        self, key: Hashable, start: Any, end: Any, entity_type: str | None, *, is_inclusive: bool = False
    ) -> None:
        """Add the tokens from `start` to `end` as a mention of the entity `key`, or report an invalid span."""
        if is_inclusive and is_index(end):
            end += 1
        if self.words.contains_span(start, end):
            self.add_mention(key, self.words.mention(start, end), self.document.origin, type=entity_type)
        else:
            self.report_error(
                self.document.origin,
                f"entity {key} has the token span [{start!r}, {end!r}). Expected integers with "
                f"0 <= start < end <= {self._token_count}, the number of tokens.",
            )
