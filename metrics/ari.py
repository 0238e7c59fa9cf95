"""The adjusted Rand index, as an `evaluate` module."""

from typing import Any

from sklearn.metrics import adjusted_rand_score

from .module_base import LabelMetric


class Ari(LabelMetric):
    """The adjusted Rand index of the items' clusters and their classes."""

    def _compute(self, predictions: list[Any], references: list[Any]) -> dict[str, float]:
        return {"ari": float(adjusted_rand_score(references, predictions))}
