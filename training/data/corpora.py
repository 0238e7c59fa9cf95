"""Resolves a recipe's data sources: a dataset split such as `fredo:train`, a benchmark, or a user's files."""

import random
from collections.abc import Callable, Collection, Iterable, Iterator
from copy import copy
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from modeling_rapl.datasets_scripts.benchmarks import Benchmark, load_benchmark
from modeling_rapl.datasets_scripts.episodes import EpisodeSampler
from modeling_rapl.datasets_scripts.fredo import load_relation_descriptions
from modeling_rapl.datasets_scripts.loading import BUILDERS, stream
from modeling_rapl.datasets_scripts.sentence_corpora import load_wikidata_descriptions
from modeling_rapl.document import Document
from modeling_rapl.io.reading import read_documents, read_relations
from modeling_rapl.training.config import fraction

from .distant_labels import KnowledgeBase

type SourceReader = Callable[[str, str], Iterable[Any]]  # (source, data_dir) -> JSON-serializable records


def stream_documents(source: str, data_dir: str) -> Iterator[Document]:
    """Read a source one document at a time.

    Args:
        source: `dataset:split`, or the path of a file or directory.
        data_dir: The directory of the datasets. Empty selects the default.

    Returns:
        An iterator over the validated documents.

    Raises:
        InputError: The source cannot be read.
    """
    name, _, split = source.partition(":")
    return stream(name, split, data_dir) if name in BUILDERS and split else read_documents(source)


def load_training_documents(source: str, data_dir: str) -> list[Document]:
    """Return the result of `stream_documents` as a list."""
    return list(stream_documents(source, data_dir))


def read_description_records(source: str, data_dir: str) -> Iterable[Any]:
    """The `SourceReader` of a relations file."""
    return read_relations(source).items()


def read_development_records(source: str, data_dir: str) -> Iterable[Any]:
    """The `SourceReader` of a source that `load_development_set` accepts."""
    if not _is_benchmark_name(source):
        return stream_documents(source, data_dir)
    benchmark = load_benchmark(source, data_dir)
    return [*benchmark.documents, *map(asdict, benchmark.episodes), benchmark.descriptions]


def declare_source(default: Any, reader: SourceReader = stream_documents, required: bool = False) -> Any:
    """Declare a `data` field that names sources, so that they are read and hashed before training starts.

    Args:
        default: A source, a list of sources, or a mapping whose keys are sources.
        reader: Reads one source.
        required: Reject an empty value.

    Returns:
        A dataclass field.
    """
    return field(default_factory=partial(copy, default), metadata={"reader": reader, "required": required})


@dataclass
class CorpusData:
    """The `data` keys that `pairs` and `calibrate` share. Held-out labels and documents train only the calibrator."""

    train: str = declare_source("fredo:train", required=True)
    relations: str = declare_source("", read_description_records)
    sentences: dict[str, int] = declare_source({})  # noqa: RUF009
    exclude: list[str] = field(default_factory=list)
    reserved: list[str] = field(default_factory=list)  # dev labels: excluded until a later stage clears this key
    exclude_documents: list[str] = field(default_factory=list)
    held_out: list[str] = field(default_factory=list)
    held_out_share: float = fraction(0.0)
    share_facts: bool = False

    def __post_init__(self) -> None:
        self.exclude = [*self.exclude, *self.reserved]

    def split(self, data_dir: str) -> tuple[list[Document], list[Document]]:
        """Load `train` from `data_dir`, and return the encoder's documents and the held-out documents."""
        documents = remove_labels(
            (d for d in stream_documents(self.train, data_dir) if str(d.get("id")) not in self.exclude_documents),
            self.exclude,
        )
        if self.share_facts:  # a relation that is annotated in one document is often missed in another
            documents = list(map(KnowledgeBase(documents).label_document, documents))
        random.Random(0).shuffle(documents)
        held_out_count = round(self.held_out_share * len(documents))
        return documents[held_out_count:], documents[:held_out_count]


def remove_labels(documents: Iterable[Document], labels: Collection[str]) -> list[Document]:
    """Return copies of `documents` without the relations that have one of `labels`."""
    return [
        d.replace_fields(relations=[r for r in d.get("relations", []) if r["label"] not in labels]) for d in documents
    ]


def load_descriptions(source: str, relations_file: str, data_dir: str) -> dict[str, str]:
    """Load the relation descriptions for a source.

    Args:
        source: The source of the documents.
        relations_file: The path of a relations file, or empty for the dataset's own descriptions.
        data_dir: The directory of the datasets.

    Returns:
        The description of each label. It is empty if the source has none.
    """
    if relations_file:
        return read_relations(relations_file)
    if source.startswith("fewrel:"):
        return load_wikidata_descriptions(data_dir)
    return load_relation_descriptions(data_dir) if source.startswith(("fredo:", "refredo:", "docred:")) else {}


def load_development_set(
    source: str, episode_count: int, support_size: int, descriptions: dict[str, str], data_dir: str
) -> Benchmark | None:
    """Load the episodes that select the best checkpoint.

    Args:
        source: A benchmark's name, or a source of documents to sample episodes from.
        episode_count: The maximum number of episodes.
        support_size: The number of support documents in a sampled episode.
        descriptions: The relation descriptions for sampled episodes.
        data_dir: The directory of the datasets.

    Returns:
        The episodes with their documents, or None if `source` is empty.

    Raises:
        InputError: The source cannot be read, or has too few documents for an episode.
    """
    if not source:
        return None
    if _is_benchmark_name(source):
        benchmark = load_benchmark(source, data_dir)
        return replace(benchmark, episodes=benchmark.episodes[:episode_count])
    documents = load_training_documents(source, data_dir)
    return Benchmark(documents, list(EpisodeSampler(documents, support_size, 1).take(episode_count)), descriptions)


def _is_benchmark_name(source: str) -> bool:
    return not Path(source).exists() and ":" not in source
