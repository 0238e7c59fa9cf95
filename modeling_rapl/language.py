"""Rejects text in a language that a model cannot read, without running the model."""

import re
import unicodedata
import warnings
from functools import cache, cached_property, lru_cache
from typing import Any

from .document import Document, DocumentError
from .vocabulary import VocabularyCheck

MULTILINGUAL_ADVICE = "Use a multilingual model: `rapl train matcher-multilingual` creates one (docs/training.md)."

# Nigerian Pidgin matches headlines, Latin matches species and drug names, and zxx is the code for non-linguistic text.
_ACCEPTED_LANGUAGES = frozenset({"en", "pcm", "la", "zxx"})
_SLICE_COUNT, _SLICE_LENGTH = 4, 400
_CLAUSE_BOUNDARY = re.compile(r"[,;|\t/]")
_WORD = re.compile(r"(?<![\w@#-])[^\W\d_]+(?![\w-])")  # not a part of an identifier or a chemical name
_MIN_CLAUSE_WORDS = 4  # shorter clauses are list items or table cells
_MIN_RUNNING_TEXT_FRACTION = 1 / 3  # one foreign title does not make a list foreign
_MIN_LONG_WORDS, _LONG_WORD_LENGTH = 2, 4  # name particles, such as "van der", are shorter
# The probability of the best language divided by that of English: of all words, and of the lower-case words.
_MIN_ODDS, _MIN_LOWER_CASE_ODDS = 50, 500
_MIN_UNCASED_PROBABILITY = 0.9


class LanguageCheck:
    """Checks documents against the languages of `tokenizer`. `advice` is appended to the error message."""

    def __init__(self, tokenizer: Any, advice: str = MULTILINGUAL_ADVICE) -> None:
        self.tokenizer, self.advice = tokenizer, advice
        self._check_vocabulary = VocabularyCheck(tokenizer, advice)

    def __call__(self, document: Document) -> None:
        """Check one document.

        Raises:
            DocumentError: The vocabulary lacks the text's script, or it is English and the text is not.
        """
        text = document["text"]
        if not text.isascii():
            tokens = self.tokenizer(text, truncation=False, return_offsets_mapping=True, verbose=False)
            self._check_vocabulary(text, tokens["input_ids"], tokens["offset_mapping"], document.location)
        if self.is_english_only and (language := identify_foreign_language(text)):
            raise DocumentError(
                f"{document.location}: the model reads only English, but the text's language is {language!r}. "
                f"{self.advice}"
            )

    @cached_property
    def is_english_only(self) -> bool:
        """Whether the vocabulary is English. One that is multilingual, or of another language, is not restricted."""
        if not self._check_vocabulary.latin_only or (identifier := _load_identifier()) is None:
            return False
        words = [token.strip() for token in self._check_vocabulary.token_sample if token.strip().isalpha()]
        return identifier.classify(" ".join(words))[0] == "en"


@lru_cache(maxsize=4)
def get_language_check(tokenizer: Any, advice: str = MULTILINGUAL_ADVICE) -> LanguageCheck:
    """Return a cached `LanguageCheck`, since creating one decodes a sample of the vocabulary."""
    return LanguageCheck(tokenizer, advice)


def identify_foreign_language(text: str) -> str | None:
    """Identify text that is clearly not English.

    Foreign names occur in English text, so the words that are not capitalized must also be foreign.

    Args:
        text: Text of any length. A fixed-size sample of it is classified.

    Returns:
        The ISO 639 code of the language, or None for English, for names, lists and numbers, and when in doubt.
    """
    words = _sample_words(text)
    sample = " ".join(words)
    is_uncased = sample.isupper() or sample.islower()
    lower_case_words = [word.lower() for word in words if is_uncased or word.islower()]
    if len({word for word in lower_case_words if len(word) >= _LONG_WORD_LENGTH}) < _MIN_LONG_WORDS:
        return None
    # Without case, names cannot be excluded from the sample, so the identifier must be more confident.
    min_probability = _MIN_UNCASED_PROBABILITY if is_uncased else 0
    if not _classify_words(lower_case_words, _MIN_LOWER_CASE_ODDS, min_probability):
        return None
    return _classify_words(words, _MIN_ODDS, min_probability)


def _sample_words(text: str) -> list[str]:
    """Return the words of the running text in evenly spaced slices of `text`."""
    if len(text) > _SLICE_COUNT * _SLICE_LENGTH:
        step = len(text) // _SLICE_COUNT
        text = " ".join(text[index * step : index * step + _SLICE_LENGTH] for index in range(_SLICE_COUNT))
    clauses = [_WORD.findall(clause) for clause in _CLAUSE_BOUNDARY.split(unicodedata.normalize("NFC", text))]
    words = [word for clause in clauses if len(clause) >= _MIN_CLAUSE_WORDS for word in clause]
    return words if len(words) >= _MIN_RUNNING_TEXT_FRACTION * sum(map(len, clauses)) else []


def _classify_words(words: list[str], min_odds: float, min_probability: float) -> str | None:
    if (identifier := _load_identifier()) is None:
        return None
    ranking = identifier.rank(f" {' '.join(words)} ")
    language, probability = ranking[0]
    is_confident = probability >= max(min_probability, min_odds * dict(ranking)["en"])
    return language if is_confident and language not in _ACCEPTED_LANGUAGES else None


@cache
def _load_identifier() -> Any:
    # A saved model must load with only torch and transformers, whose import check skips `try` blocks.
    try:
        from py3langid.langid import MODEL_FILE, LanguageIdentifier
    except ImportError:
        warnings.warn("Non-English text in Latin script is not detected. Run `pip install py3langid`.", stacklevel=2)
        return None
    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
