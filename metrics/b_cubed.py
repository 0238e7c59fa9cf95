"""B-cubed, as an `evaluate` module."""

from typing import Any

from .cluster_scores import b_cubed
from .module_base import LabelMetric


class BCubed(LabelMetric):
    """B-cubed precision, recall and F1 (Bagga and Baldwin, 1998) of each item's cluster, against its class."""

    def _compute(self, predictions: list[Any], references: list[Any]) -> dict[str, float]:
        return b_cubed(predictions, references)
