"""The builder for FIRE."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import ClassVar

from modeling_rapl.io.reading import read_documents

from .builder import GitHubDirectory, Row, SourceBuilder

_FILES = GitHubDirectory("fire", "hmhamad/FIRE", "5369a3bc47f99e836c1bf2a71e7ebd3bf3de1be7", "fire/data")
_OLD_FILES = GitHubDirectory("fire", "hmhamad/FIRE", "94d7ed847d769c7072f6693b7400e613c7f82caa", "fire")
_DEV, _TEST = _FILES.locate_file("fire_dev.json"), _FILES.locate_file("fire_test.json")


class Fire(SourceBuilder):
    """FIRE (Hamad et al., 2024): financial sentences, for validation only.

    The training file is from an older release. Its sentences that are also in `dev` or `test` are removed.
    """

    sources: ClassVar = {
        "train": [_OLD_FILES.locate_file("fire_train.json"), _DEV, _TEST],
        "dev": [_DEV],
        "test": [_TEST],
    }

    def read_split(self, paths: Sequence[Path]) -> Iterator[Row]:
        documents, *other_splits = (read_documents(path, "spert") for path in paths)
        excluded_texts = {document["text"].replace(" ", "") for split in other_splits for document in split}
        for index, document in enumerate(documents):
            if document["text"].replace(" ", "") not in excluded_texts:
                yield document | {"id": f"{self.config.name}-{index}"}
