"""The builder for MultiCoNER II."""

from typing import ClassVar

from .builder import GitHubDirectory
from .conll import ConllBuilder

_FILES = GitHubDirectory(
    "multiconer2", "OMGarad/MultiCoNER-2", "5b6ae49e3abb18cb558c69f0dbe8e12757e778e4", "multiconer-baseline"
)


class MultiConer2(ConllBuilder):
    """The English part of MultiCoNER II (Fetahu et al., 2023). Its text is lower-cased."""

    sources: ClassVar = {
        "train": [_FILES.locate_file("en-train90.conll"), _FILES.locate_file("English/en-train10.conll")],
        "dev": [_FILES.locate_file("English/en-dev.conll")],
    }
