"""The builder for HyperRED."""

from collections.abc import Iterator
from pathlib import Path
from typing import ClassVar

from modeling_rapl.io.reading import iter_json_values

from .builder import GitHubDirectory, Row, SourceBuilder
from .document_assembly import assemble_from_spans

_FILES = GitHubDirectory(
    "hyperred",
    "LHRLAB/Text2NKG",
    "f538a9919ca0e997187f5890f1d953ee5934f461",
    "datasets/hyperred_processed_data/hyperred_hyperrelation",
)
# A qualifier describes a whole triple. In these (relation, qualifier) combinations it is also true of the tail alone.
_TAIL_QUALIFIERS = {
    ("adjacent station", "connecting line"),
    ("award received", "winner"),
    ("cast member", "character role"),
    ("child", "mother"),
    ("head of government", "member of political party"),
    ("head of state", "position held"),
    ("headquarters location", "country"),
    ("legislative body", "has part"),
    ("nominated for", "nominee"),
    ("notable work", "publication date"),
    ("partner in business or sport", "affiliation"),
    ("place of birth", "country"),
    ("significant event", "point in time"),
    ("voice actor", "character role"),
}


class HyperRed(SourceBuilder):
    """HyperRED (Chia et al., 2022): the main triples, and the qualifiers that are true of a triple's tail."""

    sources: ClassVar = {split: _FILES.locate_file(f"{split}.json") for split in ("dev", "test")}

    def generate_rows(self, path: Path) -> Iterator[Row]:
        for index, (record, _) in enumerate(iter_json_values(path)):
            triples = []
            for head_start, head_last, tail_start, tail_last, prefixed_label, qualifiers in record["relations"][0]:
                label, tail = prefixed_label.removeprefix("[r]"), (tail_start, tail_last + 1)
                triples.append(((head_start, head_last + 1), label, tail))
                for start, last, prefixed_qualifier in qualifiers:
                    if (label, qualifier := prefixed_qualifier.removeprefix("[k]")) in _TAIL_QUALIFIERS:
                        triples.append((tail, qualifier, (start, last + 1)))
            yield assemble_from_spans(f"{self.config.name}-{index}", record["sentences"][0], triples)
