"""The builder for KELM."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import ClassVar

from .builder import GitHubDirectory, Row, SourceBuilder
from .document_assembly import assemble_from_names
from .wikidata import PROPERTY_SOURCE, index_properties_by_name, read_properties

_FILES = GitHubDirectory("kelm_sub", "Jiuzhouh/PiVe", "3c1ec7e864ea8fdcadee9e9170ede795df4a1d48", "datasets/kelm_sub")


class Kelm(SourceBuilder):
    """PiVe's sample of KELM (Agarwal et al., 2021): sentences that a model generated from Wikidata triples.

    Only triples whose two names occur in the sentence are kept, and only sentences that have such a triple.
    """

    sources: ClassVar = {
        split: [_FILES.locate_file(f"{name}.source"), _FILES.locate_file(f"{name}.target"), PROPERTY_SOURCE]
        for split, name in {"dev": "val", "test": "test"}.items()
    }

    def read_split(self, paths: Sequence[Path]) -> Iterator[Row]:
        triple_path, sentence_path, property_path = paths
        properties = index_properties_by_name(read_properties(property_path))
        lines = zip(triple_path.read_bytes().splitlines(), sentence_path.read_bytes().splitlines(), strict=True)
        for index, (triple_line, sentence) in enumerate(lines):
            # The other labels are qualifiers joined to an entity's name, such as "Ayr United F.C. start time".
            triples = [triple for triple in json.loads(triple_line) if triple[1] in properties]
            document = assemble_from_names(f"{self.config.name}-{index}", sentence.decode(), triples)
            if document["relations"]:
                yield document
