"""F1 from counts of correct, predicted and gold triples."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from typing import Any

Triple = tuple[int, int, str]  # head index, tail index, label


def compute_precision_recall_f1(correct: int, predicted: int, gold: int) -> dict[str, float]:
    """Return `precision`, `recall` and `f1` from the three counts. All are 0 if `correct` is 0."""
    return {
        "precision": correct / predicted if correct else 0.0,
        "recall": correct / gold if correct else 0.0,
        "f1": 2 * correct / (predicted + gold) if correct else 0.0,
    }


def get_triples(relations: Iterable[Mapping[str, Any]]) -> set[Triple]:
    """Return the distinct triples of a document's `relations`."""
    return {(relation["head"], relation["tail"], relation["label"]) for relation in relations}


def filter_triples(document: Mapping[str, Any], labels: Collection[str]) -> set[Triple]:
    """Return the triples of `document` that have one of `labels`."""
    return get_triples(relation for relation in document.get("relations", []) if relation["label"] in labels)


class RelationCounts:
    """Accumulates each label's counts over all documents, as the few-shot benchmarks do."""

    def __init__(self) -> None:
        self.correct: Counter[str] = Counter()
        self.predicted: Counter[str] = Counter()
        self.gold: Counter[str] = Counter()

    def add(self, predicted: set[Triple], gold: set[Triple]) -> None:
        """Count the `predicted` and the `gold` triples of one document."""
        self.correct.update(label for _, _, label in predicted & gold)
        self.predicted.update(label for _, _, label in predicted)
        self.gold.update(label for _, _, label in gold)

    def compute_scores(self) -> dict[str, Any]:
        """Compute the scores of the accumulated counts.

        Returns:
            `macro_f1`, the mean over the labels that have gold triples; `micro_f1`; `gold`, the number of gold
            triples; and `per_relation`, each such label's precision, recall, F1 and counts.
        """
        per_relation = {
            label: compute_precision_recall_f1(self.correct[label], self.predicted[label], gold_count)
            | {"predicted": self.predicted[label], "gold": gold_count}
            for label, gold_count in sorted(self.gold.items())
        }
        micro_scores = compute_precision_recall_f1(self.correct.total(), self.predicted.total(), self.gold.total())
        return {
            "macro_f1": sum(row["f1"] for row in per_relation.values()) / max(1, len(per_relation)),
            "micro_f1": micro_scores["f1"],
            "gold": self.gold.total(),
            "per_relation": per_relation,
        }
