"""Knowledge distillation: a teacher scores distantly labelled documents, and a new student learns from both."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

import torch
from torch import Tensor, nn

from modeling_rapl.document import Document, InputError, check_documents, get_labels
from modeling_rapl.hub.loading import load_model
from modeling_rapl.losses import DISTILLATION_LOSSES
from modeling_rapl.modeling_base import RelationOutput
from modeling_rapl.modeling_kd_docre import KdDocreModel
from modeling_rapl.processing_rapl import TokenizedDocument
from modeling_rapl.training.config import Recipe
from modeling_rapl.training.data.corpora import declare_source, stream_documents
from modeling_rapl.training.data.distant_labels import KnowledgeBase
from modeling_rapl.training.data.soft_labels import SoftLabels, write_soft_labels

from .base import TrainingMethod
from .supervised import SupervisedData, SupervisedMethod

_LOGITS_DIRECTORY = "logits"


@dataclass
class DistillationData(SupervisedData):
    """The `data` keys of all distillation stages. They share one schema, so that one override applies to each."""

    distant: str = declare_source("")
    match_names: bool = False
    distillation: Literal["mse", "kl", "naive"] = "mse"


class HumanLabelsMethod(SupervisedMethod):
    """Trains the teacher, or fine-tunes the student, on `data.train`."""

    data_class = DistillationData
    data: DistillationData

    def prepare(self) -> None:
        """Validate the distant documents against the teacher's labels before the teacher trains."""
        if not self.recipe.start_from:
            deque(_iter_distant_documents(self.data, self.recipe.data_dir, self.model.task.labels), maxlen=0)


class SoftLabelsMethod(TrainingMethod):
    """Stores the logits of the `start_from` model for `data.distant`, and takes no training step."""

    model_class, data_class, supports_epochs = KdDocreModel, DistillationData, True
    model: KdDocreModel
    data: DistillationData

    def __init__(self, recipe: Recipe) -> None:
        if not recipe.start_from:
            raise InputError("The task soft_labels requires a teacher in `start_from`.")
        super().__init__(replace(recipe, steps=0, epochs=0))

    def prepare(self) -> None:
        documents = _iter_distant_documents(self.data, self.recipe.data_dir, self.model.task.labels)
        write_soft_labels(self.model.eval(), documents, Path(self.recipe.output, _LOGITS_DIRECTORY))


def _iter_distant_documents(data: DistillationData, data_dir: str, labels: list[str]) -> Iterator[Document]:
    if not data.distant:
        raise InputError("`data.distant` is required, as in data.distant=more.jsonl.")
    documents = stream_documents(data.distant, data_dir)
    if data.match_names:
        documents = map(KnowledgeBase(stream_documents(data.train, data_dir)).label_document, documents)
    for document in documents:
        if "entities" not in document or "relations" not in document:
            raise InputError(
                f'{document.location}: a distant document needs "entities", and "relations" or data.match_names=true.'
            )
        if unknown_labels := get_labels(document).difference(labels):
            raise InputError(
                f"{document.location}: the teacher has no label {min(unknown_labels)!r}. Remove that relation."
            )
        if len(document["entities"]) > 1:
            yield document


class StudentMethod(SupervisedMethod):
    """Trains a new model on soft labels. `start_from` is a soft_labels stage's `best`, and provides only the schema."""

    data_class, inherits_weights = DistillationData, False
    data: DistillationData

    def __init__(self, recipe: Recipe) -> None:
        self.soft_labels = SoftLabels(Path(recipe.start_from).parent / _LOGITS_DIRECTORY)
        self.teacher_config = load_model(recipe.start_from).config
        super().__init__(replace(recipe, start_from=""))
        self.model.config.training_metadata = self.teacher_config.training_metadata
        self.objective = StudentObjective(self.model, self.data.distillation)

    def load_examples(self) -> Any:
        return self.soft_labels

    def get_schema(self) -> tuple[list[str], list[str]]:
        return self.soft_labels.labels, self.teacher_config.entity_types or []

    def collate_examples(self, examples: list[Any]) -> dict[str, Any]:
        records, logits = zip(*examples, strict=True)
        return super().collate_examples(list(check_documents(records))) | {"teacher_logits": torch.cat(logits)}


class StudentObjective(nn.Module):
    """The loss of `model` on the distant labels, plus the loss `distillation` from `DISTILLATION_LOSSES`."""

    def __init__(self, model: KdDocreModel, distillation: str) -> None:
        super().__init__()
        self.model, self.distillation_loss = model, DISTILLATION_LOSSES[distillation]

    def forward(
        self, documents: Sequence[TokenizedDocument], labels: Sequence[Tensor], teacher_logits: Tensor
    ) -> RelationOutput:
        """Compute the loss. `teacher_logits` is [pairs of all documents, 1 + labels]."""
        output = self.model(documents, labels)
        distillation_loss = self.distillation_loss(torch.cat(output.logits), teacher_logits.to(output.loss))
        return RelationOutput(loss=output.loss + distillation_loss)
