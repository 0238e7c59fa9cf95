"""The agreement of clusters with gold classes."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.metrics import adjusted_rand_score, normalized_mutual_info_score, precision_recall_fscore_support
from sklearn.metrics.cluster import contingency_matrix


def b_cubed(clusters: Sequence[Any], classes: Sequence[Any]) -> dict[str, float]:
    """Return the B-cubed `precision`, `recall` and `f1` of each item's cluster in `clusters` against `classes`."""
    table = contingency_matrix(classes, clusters, sparse=True)  # [classes, clusters]
    squares = table.multiply(table)
    precision, recall = (float((squares.sum(axis) / table.sum(axis)).sum() / len(classes)) for axis in (0, 1))
    return {"precision": precision, "recall": recall, "f1": 2 * precision * recall / (precision + recall)}


def compute_cluster_scores(clusters: Sequence[Any], classes: Sequence[Any]) -> dict[str, float]:
    """Compute all clustering scores.

    Args:
        clusters: The cluster of each item.
        classes: The gold class of each item.

    Returns:
        `nmi`, `ari`, and precision, recall and F1 with the prefixes `b_cubed_` and `majority_`. The latter are macro
        averages after each cluster is assigned its most frequent class.
    """
    majority_classes = np.unique(classes)[contingency_matrix(classes, clusters).argmax(0)]
    predictions = majority_classes[np.unique(clusters, return_inverse=True)[1]]
    scores = precision_recall_fscore_support(classes, predictions, average="macro", zero_division=0)[:3]
    return {
        **{f"b_cubed_{name}": value for name, value in b_cubed(clusters, classes).items()},
        "nmi": float(normalized_mutual_info_score(classes, clusters)),
        "ari": float(adjusted_rand_score(classes, clusters)),
        **{f"majority_{name}": float(value) for name, value in zip(("precision", "recall", "f1"), scores, strict=True)},
    }
