"""The benchmarks by name. A few-shot benchmark has documents, episodes and relation descriptions."""

import random
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from modeling_rapl.document import Document, InputError, get_labels
from modeling_rapl.task import Episode

from .fredo import load_relation_descriptions
from .loading import load, load_documents
from .validation_corpora import VALIDATION_CORPORA, WIKIDATA_VALIDATION_CORPORA, load_validation_domains

OFFICIAL_BENCHMARKS = {
    **{f"fredo-dev-{size}doc": ("fredo", "dev", size) for size in (1, 3)},
    **{
        f"{name}-{domain}-{size}doc": (name, f"test_{domain}", size)
        for name in ("fredo", "refredo")
        for domain in ("in", "cross")
        for size in (1, 3)
    },
}
SAMPLED_BENCHMARKS = {
    **{f"{name}-{size}doc": (name, size) for name in VALIDATION_CORPORA for size in (1, 3, 10, 30)},
    "cdr-100doc": ("cdr", 100),
}
# The documents to score, and the annotated training documents, whose triples Ign F1 excludes.
SUPERVISED_BENCHMARKS = {
    "docred": (("docred", "dev"), ("docred", "train")),
    "docred-heldout": (("docred", "train[:500]"), ("docred", "train[500:]")),
    "redocred": (("redocred", "test"), ("docred", "train")),
    "redocred-dev": (("redocred", "dev"), ("docred", "train")),
    "hacred": (("hacred", "test"), ("hacred", "train")),
    "hacred-flat": (("hacred", "dev_flat"), ("hacred", "train_flat")),
}
_SAMPLED_EPISODE_COUNT, _SAMPLED_QUERY_COUNT = 300, 2

# Benchmarks on one corpus get the same list object, so that an evaluation can share their encodings.
_load_cached_documents = cache(load_documents)


@dataclass
class Benchmark:
    """Documents, episodes that index into them, and the description of each label that has one."""

    documents: list[Document]
    episodes: list[Episode]
    descriptions: dict[str, str]


def load_benchmark(name: str, data_dir: str | Path | None = None) -> Benchmark:
    """Load a few-shot benchmark.

    Args:
        name: A key of `OFFICIAL_BENCHMARKS` or `SAMPLED_BENCHMARKS`.
        data_dir: The data directory. Defaults to `RAPL_DATA`; without either, the sources are downloaded.

    Returns:
        The benchmark.

    Raises:
        InputError: If `name` is unknown, or a source cannot be fetched.
    """
    if name in SAMPLED_BENCHMARKS:
        return _sample_benchmark(*SAMPLED_BENCHMARKS[name], data_dir)
    if name not in OFFICIAL_BENCHMARKS:
        names = [*OFFICIAL_BENCHMARKS, *SAMPLED_BENCHMARKS, *SUPERVISED_BENCHMARKS]
        raise InputError(f"There is no benchmark {name!r}. Use: {', '.join(names)}.")
    corpus, split, support_size = OFFICIAL_BENCHMARKS[name]
    episodes = [
        Episode(tuple(row["support"]), tuple(row["query"]), tuple(sorted(row["relations"])))
        for row in load(corpus, f"{split}_{support_size}doc", data_dir).to_list()
    ]
    descriptions = load_relation_descriptions(data_dir, scierc="cross" in split)
    return Benchmark(_load_cached_documents(corpus, split, data_dir), episodes, descriptions)


@cache
def _load_validation_corpus(name: str, data_dir: str | Path | None) -> tuple[list[Document], list[range]]:
    """Return the documents, and the index range of each domain."""
    documents: list[Document] = []
    domain_ranges = []
    for domain in load_validation_domains(name, data_dir):
        domain_ranges.append(range(len(documents), len(documents) + len(domain)))
        documents += domain
    return documents, domain_ranges


def _sample_benchmark(name: str, support_size: int, data_dir: str | Path | None) -> Benchmark:
    """An episode has the same queries for every `support_size`, and the labels of its first support document."""
    documents, domain_ranges = _load_validation_corpus(name, data_dir)
    has_labels = [bool(get_labels(document)) for document in documents]
    episodes = []
    for episode_index in range(_SAMPLED_EPISODE_COUNT):
        rng, domain = random.Random(f"{name} {episode_index}"), domain_ranges[episode_index % len(domain_ranges)]
        first_index = rng.choice([index for index in domain if has_labels[index]])
        shuffled_indices = rng.sample([index for index in domain if index != first_index], len(domain) - 1)
        queries = shuffled_indices[:_SAMPLED_QUERY_COUNT]
        support = [first_index, *shuffled_indices[_SAMPLED_QUERY_COUNT:]][:support_size]
        episodes.append(Episode(tuple(support), tuple(queries), tuple(sorted(get_labels(documents[first_index])))))
    descriptions = load_relation_descriptions(data_dir) if name in WIKIDATA_VALIDATION_CORPORA else {}
    return Benchmark(documents, episodes, descriptions)
