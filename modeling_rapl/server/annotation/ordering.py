"""Selects the document to annotate next. `benchmarks/annotation.py` compares the orders."""

import math
import random
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

CANDIDATE_COUNT = 24  # The documents predicted after each fit, whatever the size of the input.

Priority = Callable[[Mapping[str, Any], Counter[str]], float]


def compute_uncertainty(prediction: Mapping[str, Any], label_counts: Counter[str]) -> float:
    """Sum the Bernoulli variances of the predicted relations, with more weight on labels with few examples.

    Args:
        prediction: A document with its predicted relations.
        label_counts: The number of examples of each label in the support.

    Returns:
        A priority >= 0.
    """
    return sum(
        relation["score"] * (1 - relation["score"]) / math.sqrt(1 + label_counts[relation["label"]])
        for relation in prediction["relations"]
    )


def get_constant_priority(prediction: Mapping[str, Any], label_counts: Counter[str]) -> float:
    """Return 0. The candidates are a random sample, so equal priorities give a random order."""
    return 0.0


ORDERS: dict[str, Priority] = {"uncertainty": compute_uncertainty, "random": get_constant_priority}
DEFAULT_ORDER = "random"


def sample_candidates[Key](keys: Sequence[Key], rng: random.Random, count: int = CANDIDATE_COUNT) -> list[Key]:
    """Return up to `count` of `keys`, in random order."""
    return rng.sample(keys, min(count, len(keys)))


def select_candidate[Key](
    predictions: Mapping[Key, Mapping[str, Any]], support: Iterable[Mapping[str, Any]], order: str = DEFAULT_ORDER
) -> Key:
    """Select the candidate with the highest priority.

    Args:
        predictions: The predicted document of each candidate. It must not be empty.
        support: The finished documents.
        order: A key of `ORDERS`.

    Returns:
        A key of `predictions`; the first one among equal priorities.
    """
    label_counts = Counter(relation["label"] for document in support for relation in document.get("relations", []))
    return max(predictions, key=lambda key: ORDERS[order](predictions[key], label_counts))
