"""The options, the task and the documents of the speed benchmark."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import cycle, islice
from pathlib import Path

from modeling_rapl.datasets_scripts.fredo import load_relation_descriptions
from modeling_rapl.datasets_scripts.loading import load_documents
from modeling_rapl.document import Document
from modeling_rapl.task import Descriptions

DOCUMENTS_PER_LONG_DOCUMENT = 10
_SUPPORT_SIZE, _LABEL_COUNT = 3, 5


@dataclass(frozen=True)
class SpeedConfig:
    """The command-line options, and a temporary directory."""

    document_count: int
    model_name: str | None
    recipes: Sequence[str]
    directory: Path

    @property
    def matcher_name(self) -> str:
        return self.model_name or "fast"


@cache
def _load_corpus() -> list[Document]:
    return load_documents("refredo", "test_in")


def load_task() -> tuple[list[Document], Descriptions]:
    """Return a support of three ReFREDo test documents with their five most frequent labels, and the descriptions."""
    documents, descriptions = _load_corpus()[:_SUPPORT_SIZE], load_relation_descriptions(None)
    label_counts = Counter(relation["label"] for document in documents for relation in document["relations"])
    relations = Descriptions({label: descriptions[label] for label, _ in label_counts.most_common(_LABEL_COUNT)})
    support = [d.replace_fields(relations=[r for r in d["relations"] if r["label"] in relations]) for d in documents]
    return support, relations


def load_distinct_queries() -> list[Document]:
    """Return ReFREDo's test documents without the support, for which a model would return the stored annotation."""
    return _load_corpus()[_SUPPORT_SIZE:]


def load_queries(count: int) -> list[Document]:
    """Return the first `count` documents of `load_distinct_queries`, which repeat if there are too few."""
    return list(islice(cycle(load_distinct_queries()), count))


def describe_input(documents: Sequence[Document], length: str) -> str:
    """Return the name of a result line. `length` is "short" or "long"."""
    return f"{len(documents):,} {length}, up to {max(len(document['entities']) for document in documents)} entities"


def write_documents(documents: Iterable[Document], path: Path) -> Path:
    """Write `documents` to `path` as JSON Lines, and return `path`."""
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(document) + "\n" for document in documents)
    return path
