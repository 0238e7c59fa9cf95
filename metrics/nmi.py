"""Normalized mutual information, as an `evaluate` module."""

from typing import Any

from sklearn.metrics import normalized_mutual_info_score

from .module_base import LabelMetric


class Nmi(LabelMetric):
    """The normalized mutual information of the items' clusters and their classes."""

    def _compute(self, predictions: list[Any], references: list[Any]) -> dict[str, float]:
        return {"nmi": float(normalized_mutual_info_score(references, predictions))}
