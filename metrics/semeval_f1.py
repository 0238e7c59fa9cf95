"""SemEval-2010 Task 8's official score, as an `evaluate` module."""

from typing import Any

# `evaluate.load` copies only the direct imports, and it reads a comment on an import's line as a URL.
from .counts import RelationCounts as RelationCounts
from .label_scores import compute_label_scores
from .module_base import LabelMetric


class SemevalF1(LabelMetric):
    """Macro F1 over the nine relations, for labels such as Cause-Effect(e2,e1) and Other."""

    def _compute(self, predictions: list[Any], references: list[Any]) -> dict[str, float]:
        return compute_label_scores(predictions, references, "Other")
