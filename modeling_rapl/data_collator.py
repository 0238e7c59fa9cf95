"""The collator with which `transformers.Trainer` fine-tunes a relation model."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from .document import Document, InputError, check_documents
from .task import check_relations


class TrainableModel(Protocol):
    """The part of `RelationModel` that the collator calls."""

    def build_training_batch(self, documents: Sequence[Document], relations: Mapping[str, str]) -> dict[str, Any]: ...


class RelationCollator:
    """Converts annotated documents to the keyword arguments of a model's `forward`, including `labels`.

    Args:
        model: The model to train.
        relations: A description for each label. A label without one is described by its name.
    """

    def __init__(self, model: TrainableModel, relations: Mapping[str, Any] | None = None) -> None:
        self.model = model
        self.relations = check_relations(relations or {})

    def __call__(self, features: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
        """Collate one batch.

        Args:
            features: Documents with `text`, `entities` and `relations`.

        Returns:
            The keyword arguments of `model.forward`.

        Raises:
            InputError: If a document is invalid, or `Trainer` has removed its keys.
        """
        if any(isinstance(feature, Mapping) and "text" not in feature for feature in features):
            raise InputError('A training document has no "text". Set `remove_unused_columns=False` in the arguments.')
        return self.model.build_training_batch(list(check_documents(features, "training document")), self.relations)
