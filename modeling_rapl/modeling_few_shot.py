"""The steps by which every few-shot model converts a support set to scores."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from torch import Tensor

from .document import Document, InputError
from .encoded_document import EncodedDocument
from .modeling_base import RelationModel
from .pairs import build_label_matrix
from .task import EmbeddedDocument, SupportEncoding, get_description


class FewShotModel[PairChunk, Summary](RelationModel[PairChunk]):
    """A model that is fitted to a support set. `Summary` is the type to which it reduces one support document.

    Only `fit_task` reads more than one document, so an evaluation can reuse the results of all other steps.
    """

    is_few_shot = True
    supports_zero_shot = False  # whether a description can replace a relation's examples

    def embed_relations(self, descriptions: dict[str, Tensor]) -> dict[str, Tensor]:
        """Embed the token ids of each label's description. The result is empty if the model reads no descriptions."""
        return {}

    def summarize_document(
        self,
        document: EncodedDocument,
        chunks: Iterable[PairChunk],
        labels: Sequence[str],
        relations: dict[str, Tensor],
    ) -> Summary:
        """Reduce one support document.

        Args:
            document: The output of `encode`.
            chunks: The output of `embed_pairs`.
            labels: The labels whose examples to collect.
            relations: The output of `embed_relations`.

        Returns:
            The document's input to `fit_task`.
        """
        raise NotImplementedError

    def get_instances(self, summary: Summary) -> dict[str, Tensor]:
        """Return the [examples, width] vectors of each label in `summary`."""
        raise NotImplementedError

    def fit_task(
        self, summaries: Sequence[Summary], labels: Sequence[str], relations: dict[str, Tensor]
    ) -> SupportEncoding:
        """Combine the support documents' summaries.

        Args:
            summaries: The output of `summarize_document` for each document.
            labels: The task's labels, in column order.
            relations: The output of `embed_relations`.

        Returns:
            The task.
        """
        raise NotImplementedError

    def build_task(
        self,
        support: Iterable[EmbeddedDocument[PairChunk, Summary]],
        descriptions: Mapping[str, str],
        relations: dict[str, Tensor],
    ) -> SupportEncoding:
        """Fit the task whose labels are the keys of `descriptions`. `relations` is the output of `embed_relations`."""
        task = self.fit_task([document.summary for document in support], list(descriptions), relations)
        task.descriptions = dict(descriptions)
        return task

    def update_descriptions(
        self, task: SupportEncoding, labels: Sequence[str], embeddings: dict[str, Tensor]
    ) -> SupportEncoding:
        """Replace descriptions of a fitted task and add described labels, preserving its examples.

        Args:
            task: The fitted task, which is not modified.
            labels: `task.labels`, followed by any new labels.
            embeddings: The output of `embed_relations` for the changed descriptions and for every new label.

        Returns:
            The task that the same support gives with these descriptions.

        Raises:
            InputError: If the model needs the support documents for the change.
        """
        if embeddings or list(labels) != task.labels:
            raise InputError(
                f"{type(self).__name__} cannot change the descriptions of a fitted task. Pass the support again."
            )
        return task

    def build_training_batch(self, documents: Sequence[Document], relations: Mapping[str, str]) -> dict[str, Any]:
        """Return `documents`, `descriptions`, and a [pairs, descriptions] matrix of `labels` for each document."""
        tokenized = self.processor(documents)
        labels = sorted({label for tokens in tokenized for label in tokens.positives})
        return {
            "documents": tokenized,
            "descriptions": self.processor.tokenize_descriptions(
                {label: get_description(label, relations) for label in labels}
            ),
            "labels": [build_label_matrix(t.positives, labels, t.entity_count, t.input_ids.device) for t in tokenized],
        }
