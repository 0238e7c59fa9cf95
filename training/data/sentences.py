"""The labelled sentences that the sentence-level methods train and test on."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from math import ceil

from modeling_rapl.datasets_scripts.episodes import group_documents_by_label
from modeling_rapl.document import Document, InputError
from modeling_rapl.sentence_pairs import build_labelled_sentences, get_label

from .corpora import declare_source, remove_labels, stream_documents


@dataclass
class SentenceData:
    """The `data` keys that all sentence-level tasks share."""

    train: list[str] = declare_source([], required=True)  # noqa: RUF009
    exclude: list[str] = field(default_factory=list)
    frozen_layers: int = 0

    def extract_sentences(self, documents: Iterable[Document]) -> Iterator[Document]:
        """Yield one sentence for each relation in `documents` whose label is not in `exclude`."""
        return build_labelled_sentences(remove_labels([document], self.exclude)[0] for document in documents)

    def load_sentences_by_label(
        self, sources: Sequence[str], data_dir: str, max_per_label: int = 0
    ) -> dict[str, list[Document]]:
        """Read the labelled sentences of several sources.

        Args:
            sources: The sources to read.
            data_dir: The directory of the datasets.
            max_per_label: Keep only the first sentences of each label. 0 keeps all.

        Returns:
            The sentences of each label, with the labels sorted.

        Raises:
            InputError: The sources contain no relation.
        """
        if not (groups := group_by_label(self.extract_sentences(stream_sources(sources, data_dir)))):
            raise InputError(f"{', '.join(sources)} has no relation between two entities. Pass annotated documents.")
        return {label: sentences[: max_per_label or None] for label, sentences in groups.items()}


def stream_sources(sources: Sequence[str], data_dir: str) -> Iterator[Document]:
    """Chain `stream_documents` over `sources`."""
    return (document for source in sources for document in stream_documents(source, data_dir))


def group_by_label(sentences: Iterable[Document]) -> dict[str, list[Document]]:
    """Group labelled `sentences` by label, with the labels sorted."""
    sentences = list(sentences)
    indices_by_label = group_documents_by_label([get_label(sentence)] for sentence in sentences)
    return {label: [sentences[index] for index in indices] for label, indices in indices_by_label.items()}


def split_sentences_randomly(
    sentences: Sequence[Document], fraction: float, seed: int
) -> tuple[list[Document], list[Document]]:
    """Split off a random sample. With the same seed, a smaller sample is a subset of a larger one.

    Args:
        sentences: The sentences to split.
        fraction: The size of the sample, which is rounded up.
        seed: The seed of the permutation.

    Returns:
        The sample, and the remaining sentences.
    """
    shuffled = random.Random(f"{seed} share").sample(list(sentences), len(sentences))
    sample_size = ceil(round(fraction * len(sentences), 6))
    return shuffled[:sample_size], shuffled[sample_size:]
