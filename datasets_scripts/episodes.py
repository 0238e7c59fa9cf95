"""Seeded episodes, as indices into a list of documents."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from modeling_rapl.document import InputError, get_labels
from modeling_rapl.task import Episode


def group_documents_by_label(document_labels: Iterable[Iterable[str]], min_documents: int = 1) -> dict[str, list[int]]:
    """Index documents by their labels.

    Args:
        document_labels: The labels of each document, such as `map(get_labels, documents)`.
        min_documents: Labels that occur in fewer documents are omitted.

    Returns:
        For each label, in sorted order, the ascending indices of the documents that have it.
    """
    documents_by_label = defaultdict(list)
    for index, labels in enumerate(document_labels):
        for label in set(labels):
            documents_by_label[label].append(index)
    return {label: indices for label, indices in sorted(documents_by_label.items()) if len(indices) >= min_documents}


class EpisodeSampler:
    """An infinite sequence of episodes. Each depends only on its index and the seed, so none is stored.

    The labels take turns as an episode's anchor, which occurs in all its support documents and in its first query.

    Args:
        documents: The annotated documents.
        support: The number of support documents in an episode.
        queries: The number of query documents in an episode.
        schema: Whether an episode's labels are all those in its support, or only the anchor.
        seed: The random seed.

    Raises:
        InputError: If there are too few documents for one episode.
    """

    def __init__(
        self, documents: Sequence[Mapping[str, Any]], support: int, queries: int, schema: bool = True, seed: int = 0
    ) -> None:
        self._support_size, self._query_count, self._schema, self._seed = support, queries, schema, seed
        self._document_labels = [get_labels(document) for document in documents]
        self._documents_by_label = group_documents_by_label(self._document_labels, min_documents=support + 1)
        if not self._documents_by_label or len(documents) < support + queries:
            raise InputError(
                f"Episodes with {support} support and {queries} query documents need {support + queries} documents, "
                f"and a relation that occurs in {support + 1} of them; got {len(documents)} documents and "
                f"{len(self._documents_by_label)} such relations. Annotate more documents, or reduce the episode size."
            )

    def __getitem__(self, episode_index: int) -> Episode:
        labels = list(self._documents_by_label)
        cycle_index, label_index = divmod(episode_index, len(labels))
        anchor = random.Random(f"{self._seed} turn {cycle_index}").sample(labels, len(labels))[label_index]
        rng = random.Random(f"{self._seed} episode {episode_index}")
        indices = rng.sample(self._documents_by_label[anchor], self._support_size + 1)
        while len(indices) < self._support_size + self._query_count:
            if (index := rng.randrange(len(self._document_labels))) not in indices:
                indices.append(index)
        support, queries = indices[: self._support_size], indices[self._support_size :]
        episode_labels = {*self._document_labels[index] for index in support} if self._schema else {anchor}
        return Episode(tuple(support), tuple(queries), tuple(sorted(episode_labels)))

    def swap_support_and_query(self, episode: Episode) -> Episode:
        """Return a second episode on the documents of `episode`, with its first query as the support."""
        labels = tuple(sorted(self._document_labels[episode.query[0]])) if self._schema else episode.relations
        return Episode(episode.query[:1], episode.support, labels)

    def take(self, count: int, start: int = 0) -> Iterator[Episode]:
        """Yield `count` consecutive episodes, from the index `start`."""
        return (self[index] for index in range(start, start + count))
