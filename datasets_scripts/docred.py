"""Builders for the supervised document-level corpora: DocRED, Re-DocRED and HacRED."""

import re
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import ClassVar

from modeling_rapl.document import check_document, raise_error
from modeling_rapl.io import hacred
from modeling_rapl.io.reading import iter_json_values

from .builder import GitHubDirectory, Row, Source, SourceBuilder

_DOCRED_URL = "https://huggingface.co/datasets/thunlp/docred/resolve/7985b4e0371e6c61a756feb41b7b27becf71c666"
_REDOCRED_FILES = GitHubDirectory("redocred", "tonytan48/Re-DocRED", "ccfb54f5ddf5836027c87badda10f6dfc56efaac", "data")
_DOCRED_FILE_NAMES = {"train": "train_annotated", "distant": "train_distant", "dev": "dev", "test": "test"}
_SPLITS = ("train", "dev", "test")


class Docred(SourceBuilder):
    """DocRED (Yao et al., 2019). `distant` is labelled from Wikidata, and `test` has no labels."""

    sources: ClassVar = {
        split: Source(f"docred/{name}.json", f"{_DOCRED_URL}/data/{name}.json.gz")
        for split, name in _DOCRED_FILE_NAMES.items()
    }


class Redocred(SourceBuilder):
    """Re-DocRED (Tan et al., 2022): DocRED's documents, with the missing labels added."""

    sources: ClassVar = {split: _REDOCRED_FILES.locate_file(f"{split}_revised.json") for split in _SPLITS}


class Hacred(SourceBuilder):
    """HacRED (Cheng et al., 2021), from a local directory: by characters, by words, or flattened to string triples."""

    sources: ClassVar = {
        **{f"{split}{level}": Source(f"hacred/{split}.json") for split in _SPLITS for level in ("", "_words")},
        "train_flat": Source("hacred/train_subset.jsonl"),
        "dev_flat": Source("hacred/valid.jsonl"),
    }

    def generate_rows(self, path: Path) -> Iterator[Row]:
        for index, (record, origin) in enumerate(iter_json_values(path)):
            if self.config.name.endswith("_flat"):
                document = hacred.convert(
                    record, origin, lambda error: warnings.warn(f"skipped: {error}", stacklevel=1)
                )
                for relation in document["relations"]:  # the training file adds the types of head and tail
                    relation["label"] = re.sub(r"是?（[^）]*）", "", relation["label"])
            else:
                document = hacred.convert_official(
                    record, "word" if "_words" in self.config.name else "char", origin, raise_error
                )
            yield check_document(document | {"id": str(record.get("id", index))}, origin)
