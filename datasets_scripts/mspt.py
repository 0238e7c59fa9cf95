"""The builder for the Materials Science Procedural Text corpus."""

from collections.abc import Iterator
from pathlib import Path
from typing import ClassVar

from modeling_rapl.io.reading import read_documents

from .builder import GitHubDirectory, Row, SourceBuilder

_FILES = GitHubDirectory(
    "mspt", "olivettigroup/annotated-materials-syntheses", "dd6abd1774c8c573fa99ef937ee2c44301e021cc"
)


class Mspt(SourceBuilder):
    """Synthesis procedures (Mysore et al., 2019). An event's arguments are relations whose head is the operation."""

    sources: ClassVar = {"train": _FILES.locate_directory("data")}

    def generate_rows(self, path: Path) -> Iterator[Row]:
        return read_documents(path, "brat")
