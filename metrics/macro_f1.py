"""The few-shot benchmarks' macro F1, as an `evaluate` module."""

from typing import Any

import datasets
import evaluate

from .counts import RelationCounts, get_triples
from .module_base import RELATIONS, DocumentMetric


class MacroF1(DocumentMetric):
    """Each prediction and reference is one document's `relations`: a list of {head, tail, label}."""

    def _info(self) -> evaluate.MetricInfo:
        return evaluate.MetricInfo(
            description="F1 of each relation over all documents, averaged over the relations that have gold triples.",
            citation="Popovic and Färber. Few-Shot Document-Level Relation Extraction. NAACL 2022.",
            inputs_description=self.__doc__,
            features=datasets.Features(predictions=RELATIONS, references=RELATIONS),
        )

    def _compute(self, predictions: list[Any], references: list[Any]) -> dict[str, Any]:
        counts = RelationCounts()
        for predicted, gold in zip(predictions, references, strict=True):
            counts.add(get_triples(predicted), get_triples(gold))
        return counts.compute_scores()
