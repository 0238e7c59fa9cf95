"""Rejects text that a tokenizer cannot represent, on which a model would return arbitrary results."""

import re
from collections.abc import Sequence
from typing import Any

from .document import DocumentError

_LETTER = re.compile(r"[^\W\d_]")
_NON_LATIN_LETTER = re.compile(r"[^\W\d_\u0000-\u02ff\u1e00-\u1eff\ufb00-\ufb06]")
_SAMPLE_SIZE = 500
_MIN_NON_LATIN_TOKEN_FRACTION = 0.1
_MAX_LOST_LETTER_FRACTION = 0.5


class VocabularyCheck:
    """Checks tokenized text against the vocabulary of `tokenizer`. `advice` is appended to the error message."""

    def __init__(self, tokenizer: Any, advice: str) -> None:
        self.unknown_id = tokenizer.unk_token_id
        self.advice = advice
        step = max(1, len(tokenizer) // _SAMPLE_SIZE)
        self.token_sample: list[str] = tokenizer.batch_decode([[index] for index in range(0, len(tokenizer), step)])
        # An English vocabulary splits Arabic or Russian into single letters and produces no unknown token.
        non_latin_count = sum(bool(_NON_LATIN_LETTER.search(token)) for token in self.token_sample)
        self.latin_only = non_latin_count < _MIN_NON_LATIN_TOKEN_FRACTION * len(self.token_sample)

    def __call__(self, text: str, ids: Sequence[int], offsets: Sequence[Sequence[int]], location: str) -> None:
        """Check one text.

        Args:
            text: The text that was tokenized.
            ids: Its token ids.
            offsets: The character span of each token.
            location: The document's name in the error message.

        Raises:
            DocumentError: The vocabulary cannot represent most of the text's letters.
        """
        unknown_text = "".join(
            text[span[0] : span[1]] for token_id, span in zip(ids, offsets, strict=True) if token_id == self.unknown_id
        )
        lost_count = len(_LETTER.findall(unknown_text))
        if self.latin_only and not text.isascii():
            lost_count += len(_NON_LATIN_LETTER.findall(text)) - len(_NON_LATIN_LETTER.findall(unknown_text))
        if lost_count and (fraction := lost_count / len(_LETTER.findall(text))) > _MAX_LOST_LETTER_FRACTION:
            raise DocumentError(
                f"{location}: the model's vocabulary cannot represent {fraction:.0%} of this text's letters. "
                f"{self.advice}"
            )
