"""Scores a supervised or fitted model on annotated documents, through the same code path as extraction."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from modeling_rapl.document import Document
from modeling_rapl.extraction import choose_task, extract
from modeling_rapl.metrics.counts import get_triples
from modeling_rapl.metrics.triple_scores import build_reference, compute_triple_scores, get_named_triples
from modeling_rapl.modeling_base import RelationModel

from .episodes import create_progress_bar
from .thresholds import search_thresholds


def evaluate_documents(
    model: RelationModel,
    gold: Sequence[Document],
    train: Iterable[Document] | None = None,
    threshold: float | None = None,
) -> dict[str, Any]:
    """Compute DocRED's scores.

    Args:
        model: A supervised or fitted model.
        gold: The annotated documents to predict and score.
        train: The human-annotated training documents, for Ign F1. Do not pass distantly labelled ones.
        threshold: Overrides the model's default threshold.

    Returns:
        The number of `documents`, and the results of `compute_triple_scores`.

    Raises:
        InputError: The model is not fitted, or a document exceeds its limits.
    """
    training_triples = None if train is None else get_named_triples(train)
    predictions = map(get_triples, _predict_relations(model, gold, threshold))
    examples = zip(predictions, map(build_reference, gold), strict=True)
    return {"documents": len(gold)} | compute_triple_scores(examples, training_triples)


def find_best_threshold(
    model: RelationModel, gold: Sequence[Document], thresholds: Sequence[float]
) -> tuple[float, float]:
    """Select the threshold with the highest micro F1.

    Args:
        model: A supervised or fitted model.
        gold: The annotated documents to predict and score.
        thresholds: The candidates. The first one wins a tie.

    Returns:
        The threshold and its micro F1.
    """
    examples = (
        ({(r["head"], r["tail"], r["label"]): r["score"] for r in relations}, get_triples(d.get("relations", [])))
        for relations, d in zip(_predict_relations(model, gold, min(thresholds)), gold, strict=True)
    )
    return search_thresholds(examples, thresholds, "micro_f1")


def _predict_relations(
    model: RelationModel, gold: Sequence[Document], threshold: float | None
) -> Iterator[list[dict[str, Any]]]:
    documents = create_progress_bar(gold, "Scoring", "document")
    for document in extract(model, choose_task(model, None, None), documents, None, threshold):
        yield document["relations"]
