"""The builder for CrossNER."""

from typing import ClassVar

from .builder import GitHubDirectory
from .conll import ConllBuilder

_FILES = GitHubDirectory("crossner", "zliucr/CrossNER", "2e7ba2a7798c961e3f29fbc51252c5a8d40224bf", "ner_data")
CROSSNER_DOMAINS = ("ai", "literature", "music", "politics", "science")


class CrossNer(ConllBuilder):
    """CrossNER (Liu et al., 2021), for validation only. A split's name starts with its domain, as in `ai_test`."""

    sources: ClassVar = {
        f"{domain}_{split}": _FILES.locate_file(f"{domain}/{split}.txt")
        for domain in CROSSNER_DOMAINS
        for split in ("train", "dev", "test")
    }
