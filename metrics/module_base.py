"""The base classes of the `evaluate` modules. They are abstract, since `evaluate.load` takes the first concrete one."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any

import datasets
import evaluate

RELATIONS = datasets.List(
    {"head": datasets.Value("int64"), "tail": datasets.Value("int64"), "label": datasets.Value("string")}
)


def strip_relation_fields(relations: Iterable[dict[str, Any]]) -> list[dict[str, Any]]:
    """Return `relations` without the fields that `RELATIONS` lacks, such as `score` and `evidence`."""
    return [{key: relation[key] for key in RELATIONS.feature} for relation in relations]


class BaseMetric(evaluate.Metric, ABC):
    """A metric that converts its inputs to its features before it stores them."""

    @abstractmethod
    def _compute(self, predictions: list[Any], references: list[Any]) -> dict[str, Any]: ...

    @abstractmethod
    def convert_prediction(self, prediction: Any) -> Any:
        """Convert one `prediction` to the module's features."""

    def convert_reference(self, reference: Any) -> Any:
        """Convert one `reference` to the module's features. By default it has the type of a prediction."""
        return self.convert_prediction(reference)

    def add_batch(self, *, predictions: Any = None, references: Any = None, **options: Any) -> None:
        """Add several `predictions` with their `references`."""
        super().add_batch(
            predictions=list(map(self.convert_prediction, predictions)),
            references=list(map(self.convert_reference, references)),
            **options,
        )

    def add(self, *, prediction: Any = None, reference: Any = None, **options: Any) -> None:
        """Add one `prediction` with its `reference`."""
        self.add_batch(predictions=[prediction], references=[reference], **options)


class DocumentMetric(BaseMetric):
    """A prediction is one document's `relations`."""

    def convert_prediction(self, prediction: Any) -> Any:
        return strip_relation_fields(prediction)


class LabelMetric(BaseMetric):
    """A prediction and a reference are each one string or number."""

    def _info(self) -> evaluate.MetricInfo:
        features = datasets.Features(predictions=datasets.Value("string"), references=datasets.Value("string"))
        return evaluate.MetricInfo(description=self.__doc__, citation="", features=features)

    def convert_prediction(self, prediction: Any) -> Any:
        return str(prediction.item() if hasattr(prediction, "item") else prediction)
