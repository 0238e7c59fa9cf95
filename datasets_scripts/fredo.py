"""Builders for the few-shot benchmarks FREDo and ReFREDo."""

import json
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import ClassVar

from datasets import Features, List, Value

from modeling_rapl.task import check_relations

from .builder import GitHubDirectory, Row, SourceBuilder

TEST_RELATION_IDS = frozenset({
    "P17", "P25", "P35", "P39", "P102", "P118", "P140", "P194", "P272",
    "P279", "P361", "P364", "P463", "P495", "P582", "P674", "P1001", "P3373",
})  # fmt: skip
DEVELOPMENT_RELATION_IDS = frozenset({
    "P27", "P50", "P57", "P86", "P112", "P136", "P137", "P150",
    "P176", "P179", "P355", "P488", "P571", "P1056", "P1366", "P1441",
})  # fmt: skip
EPISODE_FEATURES = Features(support=List(Value("int32")), query=List(Value("int32")), relations=List(Value("string")))
_FREDO_FILES = GitHubDirectory("fredo", "nicpopovic/FREDo", "b7f03444bf6f278e4f3fa6c6017d3ad5ceb4630b", "data")
_REFREDO_FILES = GitHubDirectory("refredo", "THU-BPM/RAPL", "3c64b2c498c89437821eea00a728ee14d441c1cb", "dataset")
_DESCRIPTION_FILES = replace(_REFREDO_FILES, remote_directory="meta")


def load_relation_descriptions(data_dir: str | Path | None, scierc: bool = False) -> dict[str, str]:
    """Load the relation descriptions of Meng et al. (2023).

    Args:
        data_dir: The data directory. Defaults to `RAPL_DATA`; without either, the sources are downloaded.
        scierc: Whether to load those of SciERC instead of DocRED.

    Returns:
        A mapping from each label to "name: description".

    Raises:
        InputError: If the source cannot be fetched.
    """
    source = _DESCRIPTION_FILES.locate_file(f"{'scierc_' if scierc else ''}rel_info_with_descriptions.json")
    return check_relations(json.loads(source.fetch(data_dir).read_bytes()), source.path)


class EpisodicBuilder(SourceBuilder):
    """A split named `NAME_1doc` or `NAME_3doc` contains episodes, as indices into the split `NAME`."""

    def get_features(self) -> Features:
        return EPISODE_FEATURES if self.config.name.endswith("doc") else super().get_features()

    def generate_rows(self, path: Path) -> Iterator[Row]:
        if not self.config.name.endswith("doc"):
            yield from super().generate_rows(path)
            return
        for episode in json.loads(path.read_bytes()):
            yield {"support": episode["support"], "query": episode["query"], "relations": episode["labeled_relations"]}


class Fredo(EpisodicBuilder):
    """FREDo (Popovic and Färber, 2022): episodes over DocRED (Yao et al., 2019) and SciERC (Luan et al., 2018)."""

    sources: ClassVar = {
        "train": _FREDO_FILES.locate_file("train.json"),
        "dev": _FREDO_FILES.locate_file("dev.json"),
        "test_in": _FREDO_FILES.locate_file("test_docred.json"),
        "test_cross": _FREDO_FILES.locate_file("test_scierc.json"),
        **{f"dev_{size}doc": _FREDO_FILES.locate_file(f"dev_{size}_doc_indices_schema.json") for size in (1, 3)},
        **{
            f"test_in_{size}doc": _FREDO_FILES.locate_file(f"test_in_domain_{size}_doc_indices.json") for size in (1, 3)
        },
        **{
            f"test_cross_{size}doc": _FREDO_FILES.locate_file(f"test_cross_domain_{size}_doc_indices.json")
            for size in (1, 3)
        },
    }


class Refredo(EpisodicBuilder):
    """ReFREDo (Meng et al., 2023): FREDo's tasks on the revised labels of Re-DocRED (Tan et al., 2022)."""

    sources: ClassVar = {
        "train": _REFREDO_FILES.locate_file("train_redocred.json"),
        "dev": _REFREDO_FILES.locate_file("dev_redocred.json"),
        "test_in": _REFREDO_FILES.locate_file("test_redocred.json"),
        "test_cross": _REFREDO_FILES.locate_file("test_scierc.json"),
        **{
            f"test_in_{size}doc": _REFREDO_FILES.locate_file(f"test_redocred_{size}_doc_indices.json")
            for size in (1, 3)
        },
        **{
            f"test_cross_{size}doc": _REFREDO_FILES.locate_file(f"test_scierc_{size}_doc_indices.json")
            for size in (1, 3)
        },
    }
