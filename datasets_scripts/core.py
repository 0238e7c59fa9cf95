"""The builder for CORE."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import ClassVar

from modeling_rapl.io.words import Words

from .builder import GitHubDirectory, Row, SourceBuilder
from .document_assembly import assemble_document

_FILES = GitHubDirectory("core", "pnborchert/CORE", "168899d289f68baa7648d0896244ae44aac788ee", "dataset")
_SYMMETRIC_LABELS = ("collaboration", "competitor_of", "merged_with")


class Core(SourceBuilder):
    """CORE (Borchert et al., 2023): relations between companies, with one pair in each document.

    A symmetric relation is given in both directions. A pair labelled `undefined` has no relation.
    """

    sources: ClassVar = {split: _FILES.locate_file(f"{split}.json") for split in ("train", "test")}

    def generate_rows(self, path: Path) -> Iterator[Row]:
        for record in json.loads(path.read_bytes()):
            words, label = Words(record["context"]), record["relation"]
            entities = {
                key: {"mentions": [words.mention(record[f"{key}_start"], record[f"{key}_end"] + 1)]}
                for key in ("e1", "e2")
            }
            head, tail = ("e2", "e1") if record["invert_relation"] else ("e1", "e2")
            triples = [] if label == "undefined" else [(head, label, tail)]
            if label in _SYMMETRIC_LABELS:
                triples.append((tail, label, head))
            yield assemble_document(record["id"], words.text, entities, triples)
