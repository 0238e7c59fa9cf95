"""The threshold search that few-shot and supervised validation share."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from modeling_rapl.metrics.counts import RelationCounts, Triple


def search_thresholds(
    examples: Iterable[tuple[Mapping[Triple, float], set[Triple]]],
    thresholds: Sequence[float],
    metric: Literal["macro_f1", "micro_f1"],
) -> tuple[float, float]:
    """Score every candidate threshold in one pass over the predictions.

    Args:
        examples: For each document, the score of each triple above the lowest threshold, and the gold triples.
        thresholds: The candidates. A triple is predicted if its score is strictly greater.
        metric: The score to maximize.

    Returns:
        The best threshold and its score. The first candidate wins a tie.
    """
    counts_by_threshold = {threshold: RelationCounts() for threshold in thresholds}
    for scores, gold in examples:
        for threshold, counts in counts_by_threshold.items():
            counts.add({triple for triple, score in scores.items() if score > threshold}, gold)
    results = [(threshold, counts.compute_scores()[metric]) for threshold, counts in counts_by_threshold.items()]
    return max(results, key=lambda result: result[1])
