"""The builder for Few-NERD."""

from typing import ClassVar

from .builder import GitHubDirectory
from .conll import ConllBuilder

_FILES = GitHubDirectory(
    "fewnerd_inter", "incredible-smurf/few-nerd-try", "d37b9d7515cfa55d2f0dff61c57589d971f393d9", "data/few_ner/inter"
)


class FewNerd(ConllBuilder):
    """Few-NERD INTER (Ding et al., 2021). Each split annotates its own types only: other mentions are unmarked."""

    sources: ClassVar = {split: _FILES.locate_file(f"{split}.txt") for split in ("dev", "test")}
