"""The builder for the Malaysian English News corpus."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import ClassVar

from .builder import GitHubDirectory, Row, SourceBuilder

_FILES = GitHubDirectory("men", "mohanraj-nlp/MEN-Dataset", "856b658db880c8b079dc7b8fa64da4ce115f65e7", "data")
_MISALIGNED_ARTICLE = "article_178"  # most of its offsets do not match its text


class Men(SourceBuilder):
    """Malaysian English News (Chanthran et al., 2024).

    Mentions can be nested, and each is a separate entity. The order of a relation's head and tail is arbitrary.
    """

    sources: ClassVar = {"train": [_FILES.locate_file("annotated_set.json"), _FILES.locate_directory("article_text")]}

    def read_split(self, paths: Sequence[Path]) -> Iterator[Row]:
        annotation_path, text_directory = paths
        for record in json.loads(annotation_path.read_bytes()):
            if record["id"] == _MISALIGNED_ARTICLE:
                continue
            entity_indices = {entity["id"]: index for index, entity in enumerate(record["entities"])}
            entities = [
                {
                    "type": entity["label"],
                    "mentions": [{key: entity["position"][f"{key}_offset"] for key in ("start", "end")}],
                }
                for entity in record["entities"]
            ]
            relations = [
                {role: entity_indices[relation[role]] for role in ("head", "tail")} | {"label": relation["relation"]}
                for relation in record["relations"]
            ]
            text = (text_directory / f"{record['id']}.txt").read_text(encoding="utf-8")
            yield {"id": record["id"], "text": text, "entities": entities, "relations": relations}
