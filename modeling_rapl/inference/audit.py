"""Measures how much of a model's score comes from the context, and how much from the entity names."""

from collections.abc import Mapping, Sequence
from typing import Any

from modeling_rapl.document import Document, InputError, get_labels
from modeling_rapl.evaluation.episodes import create_progress_bar
from modeling_rapl.extraction import choose_task, extract
from modeling_rapl.metrics.counts import RelationCounts, filter_triples, get_triples
from modeling_rapl.modeling_base import RelationModel
from modeling_rapl.training.data.input_modes import MODES, apply_input_mode


def audit(
    model: RelationModel,
    gold: Sequence[Document],
    support: Sequence[Document] | None = None,
    relations: Mapping[str, str] | None = None,
    threshold: float | None = None,
) -> dict[str, Any]:
    """Score a model in each input mode.

    Args:
        model: A model that extracts relations.
        gold: The annotated documents to score on.
        support: The support set, which is rewritten in each mode like `gold`. A fitted task is not.
        relations: The relation descriptions.
        threshold: Overrides the model's default threshold.

    Returns:
        The number of `documents`, the scores in each of the `modes`, and the micro F1 of OnlyC and OnlyM relative to
        C+M as `context_share` and `names_share`. Those are None if C+M scores 0.

    Raises:
        InputError: `gold` has none of the task's labels.
    """
    modes = {}
    for mode in MODES:
        task = choose_task(model, support and [apply_input_mode(document, mode) for document in support], relations)
        task.corrections = None  # looking up a support document's annotation would score 100 % in every mode
        if {*get_labels(document) for document in gold}.isdisjoint(task.labels):
            raise InputError("The documents have none of the task's relations. Pass annotated documents to audit on.")
        masked_documents = (apply_input_mode(d, mode) for d in create_progress_bar(gold, mode, "document"))
        counts = RelationCounts()
        for document, result in zip(gold, extract(model, task, masked_documents, None, threshold), strict=True):
            counts.add(get_triples(result["relations"]), filter_triples(document, task.labels))
        modes[mode] = counts.compute_scores()
    full_f1 = modes["C+M"]["micro_f1"]
    return {
        "documents": len(gold),
        "modes": modes,
        "context_share": modes["OnlyC"]["micro_f1"] / full_f1 if full_f1 else None,
        "names_share": modes["OnlyM"]["micro_f1"] / full_f1 if full_f1 else None,
    }
