"""The scores of sentence-level classification, where each sentence has one label."""

import re
from collections.abc import Sequence

from .counts import RelationCounts, Triple

_DIRECTION = re.compile(r"\(e[12],e[12]\)$")


def compute_label_scores(predictions: Sequence[str], references: Sequence[str], none_label: str) -> dict[str, float]:
    """Score one predicted label per sentence.

    Args:
        predictions: The predicted labels. A label may end in a direction, (e1,e2) or (e2,e1), which must also match.
        references: The gold labels.
        none_label: The label for no relation, which both F1 scores exclude.

    Returns:
        `accuracy`; `macro_f1`, the official score of SemEval-2010 Task 8; and `micro_f1`, that of TACRED.
    """

    def build_triples(labels: Sequence[str]) -> set[Triple]:
        return {
            (index, label.endswith("(e2,e1)"), _DIRECTION.sub("", label))
            for index, label in enumerate(labels)
            if label != none_label
        }

    counts = RelationCounts()
    counts.add(build_triples(predictions), build_triples(references))
    correct_count = sum(predicted == reference for predicted, reference in zip(predictions, references, strict=True))
    scores = counts.compute_scores()
    return {"accuracy": correct_count / len(references), "macro_f1": scores["macro_f1"], "micro_f1": scores["micro_f1"]}
