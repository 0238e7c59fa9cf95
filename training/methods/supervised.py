"""Trains KD-DocRE on annotated documents."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from modeling_rapl.document import Document, InputError, get_labels
from modeling_rapl.evaluation.supervised import evaluate_documents, find_best_threshold
from modeling_rapl.extraction import check_size
from modeling_rapl.modeling_kd_docre import KdDocreModel
from modeling_rapl.sentence_pairs import check_annotated
from modeling_rapl.training.config import Recipe, at_least_one
from modeling_rapl.training.data.corpora import declare_source, load_training_documents, stream_documents

from .base import TrainingMethod, freeze_lower_layers, get_shuffled_batch

_TYPE_DROPOUT_RATE = 0.1  # so that the model also works on documents without entity types
_THRESHOLDS = (0.5, 0.45, 0.4, 0.35, 0.3, 0.25, 0.2, 0.15, 0.1, 0.6, 0.7)  # the first wins a tie


@dataclass
class SupervisedData:
    """The `data` keys of the task `supervised`."""

    train: str = declare_source("", required=True)
    dev: str = declare_source("")
    test: str = declare_source("")
    documents_per_batch: int = at_least_one(4)
    frozen_layers: int = 0
    choose_threshold: bool = False


class SupervisedMethod(TrainingMethod):
    """Trains on shuffled documents, and validates by micro F1.

    Args:
        recipe: The stage to train.
        documents: Replace `data.train`.
        model: Replaces the model that the recipe names.

    Raises:
        InputError: A training document is not annotated or exceeds the model's limits, or a source has no relation.
    """

    model_class, data_class, supports_epochs = KdDocreModel, SupervisedData, True
    model: KdDocreModel
    data: SupervisedData

    def __init__(self, recipe: Recipe, documents: Sequence[Document] = (), model: KdDocreModel | None = None) -> None:
        super().__init__(recipe, model)
        self.examples = documents or self.load_examples()
        self.model.set_schema(*self.get_schema())
        self.dev_dataset, self.test_dataset = self._load_gold(self.data.dev), self._load_gold(self.data.test)
        freeze_lower_layers(self.model, self.data.frozen_layers)

    def _load_gold(self, source: str) -> list[Document]:
        documents = load_training_documents(source, self.recipe.data_dir) if source else []
        if source and not any(map(get_labels, documents)):
            raise InputError(f"{source} has no labels to score against. Pass annotated documents, or omit it.")
        return documents

    def load_examples(self) -> Sequence[Any]:
        """Return the documents of `data.train` that have a pair of entities."""
        documents = stream_documents(self.data.train, self.recipe.data_dir)
        examples = [document for document in documents if len(document.get("entities", [])) > 1]
        for document in examples:
            check_annotated(document)
            check_size(self.model, document, self.model.task)
        return examples

    def get_schema(self) -> tuple[list[str], list[str]]:
        """Return the sorted labels and entity types that the model is trained on."""
        if not (labels := sorted({*get_labels(document) for document in self.examples})):
            raise InputError(f"{self.data.train} has no relation between two entities. Pass annotated documents.")
        types = {entity["type"] for document in self.examples for entity in document["entities"] if entity.get("type")}
        return labels, sorted(types.union(self.model.task.entity_types))

    def count_batches_per_epoch(self) -> float:
        return len(self.examples) / self.data.documents_per_batch

    def get_batch(self, batch_index: int) -> dict[str, Any]:
        indices = get_shuffled_batch(len(self.examples), self.data.documents_per_batch, batch_index, self.recipe.seed)
        rng, batch = self.create_batch_rng(batch_index), self.collate_examples([self.examples[i] for i in indices])
        batch["documents"] = [
            replace(tokens, entity_types=[None] * tokens.entity_count) if rng.random() < _TYPE_DROPOUT_RATE else tokens
            for tokens in batch["documents"]
        ]
        return batch

    def collate_examples(self, examples: list[Any]) -> dict[str, Any]:
        """Convert items of `load_examples` to the keyword arguments of `objective`."""
        return self.model.build_training_batch(examples, {})

    def validate(self) -> float | None:
        if not self.dev_dataset:
            return None
        config = self.model.config
        thresholds = _THRESHOLDS if self.data.choose_threshold else [config.threshold]
        config.threshold, score = find_best_threshold(self.model, self.dev_dataset, thresholds)
        return score

    def test(self) -> dict[str, Any]:
        train_documents = stream_documents(self.data.train, self.recipe.data_dir)
        return evaluate_documents(self.model, self.test_dataset, train_documents)
