"""Cross-validation on a support set, and fine-tuning on it."""

import random
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from modeling_rapl.document import Document, InputError, get_labels
from modeling_rapl.entity_recognizer import EntityRecognizer
from modeling_rapl.evaluation.episodes import EmbeddedCorpus
from modeling_rapl.evaluation.raw_text import evaluate_raw_text
from modeling_rapl.hub.loading import load_model
from modeling_rapl.metrics.counts import RelationCounts, get_triples
from modeling_rapl.metrics.episode_scores import count_predictions
from modeling_rapl.modeling_few_shot import FewShotModel
from modeling_rapl.task import Episode
lazy from modeling_rapl.training.config import load_stages
lazy from modeling_rapl.training.methods.pairs import PairMethod
lazy from modeling_rapl.training.trainer import train

FOLD_COUNT, FINE_TUNING_FOLD_COUNT = 5, 3
MIN_FINE_TUNING_DOCUMENTS = 10
_RAW_QUERIES_PER_FOLD = 20
_STEPS_PER_DOCUMENT, _MIN_STEPS, _MAX_STEPS = 2, 40, 600


def cross_validate(
    model: FewShotModel,
    documents: Sequence[Document],
    descriptions: dict[str, str],
    *,
    fine_tune: bool = False,
    recognizer: EntityRecognizer | None = None,
) -> dict[str, Any]:
    """Predict each fold with the other folds as support.

    Args:
        model: A few-shot model. It is not modified.
        documents: Annotated documents with entities.
        descriptions: The description of each label of the task.
        fine_tune: Whether to fine-tune a copy of the model on the support of each fold.
        recognizer: Also score the folds from raw text, with this recognizer and without fine-tuning.

    Returns:
        `macro_f1`, `micro_f1` and `per_relation`, and with a recognizer `raw_text` (see `evaluate_raw_text`).

    Raises:
        InputError: There are too few documents to fine-tune on.
    """
    if fine_tune:
        check_enough_to_fine_tune(documents)
    fold_count = FINE_TUNING_FOLD_COUNT if fine_tune else FOLD_COUNT
    order = random.Random(0).sample(range(len(documents)), len(documents))
    counts, episodes = RelationCounts(), []
    for fold in range(min(fold_count, len(documents))):
        query_indices = sorted(order[fold::fold_count])
        support_indices = sorted(set(order) - set(query_indices))
        support_labels = {*get_labels(documents[index]) for index in support_indices}
        labels = [label for label in descriptions if label in support_labels or model.supports_zero_shot]
        for index in query_indices:  # a gold label that the model cannot predict is a false negative
            counts.add(set(), {t for t in get_triples(documents[index].get("relations", [])) if t[2] not in labels})
        if labels:
            episodes.append(Episode(tuple(support_indices), tuple(query_indices), tuple(labels)))
    for group in [[episode] for episode in episodes] if fine_tune else [episodes]:
        fold_model = model
        if fine_tune:
            fold_model = fine_tune_model(model, [documents[index] for index in group[0].support], descriptions)
        count_predictions(
            EmbeddedCorpus(fold_model, documents, group, descriptions).predict_episodes(group), documents, counts
        )
    if recognizer is None:
        return counts.compute_scores()
    episodes = [replace(episode, query=episode.query[:_RAW_QUERIES_PER_FOLD]) for episode in episodes]
    return counts.compute_scores() | {
        "raw_text": evaluate_raw_text(model, recognizer, documents, episodes, descriptions)
    }


def check_enough_to_fine_tune(documents: Sequence[Document]) -> None:
    """Raise `InputError` if fewer than `MIN_FINE_TUNING_DOCUMENTS` of `documents` have relations."""
    if (annotated_count := sum(bool(get_labels(document)) for document in documents)) < MIN_FINE_TUNING_DOCUMENTS:
        raise InputError(
            f"Fine-tuning needs {MIN_FINE_TUNING_DOCUMENTS} documents with relations, and the support has "
            f"{annotated_count}. Annotate more, or fit without fine-tuning."
        )


def fine_tune_model(model: FewShotModel, documents: Sequence[Document], descriptions: dict[str, str]) -> FewShotModel:
    """Train the encoder and the pair embedder on a support set.

    Args:
        model: A matcher. It is not modified.
        documents: Annotated documents.
        descriptions: The description of each label.

    Returns:
        A fine-tuned copy of the model, on the same device.
    """
    (recipe,) = load_stages("matcher-fine-tune")
    steps = min(max(_STEPS_PER_DOCUMENT * len(documents), _MIN_STEPS), _MAX_STEPS)
    with tempfile.TemporaryDirectory() as directory:
        model.save_pretrained(Path(directory, "start"))
        recipe = replace(
            recipe, start_from=str(Path(directory, "start")), output=str(Path(directory, "run")), steps=steps
        )
        tuned = load_model(train(recipe, lambda recipe: PairMethod(recipe, documents, descriptions)))
        # The loaded weights may be memory-mapped from a file in the temporary directory.
        tuned.load_state_dict({name: value.clone() for name, value in tuned.state_dict().items()}, assign=True)
    for name in ("mention_detector", "label_scorer", "verifier"):  # unchanged; the copies would read deleted files
        setattr(tuned, name, getattr(model, name))
    metadata = {"Fine-tuning on the support": {"documents": len(documents), "steps": steps}}
    tuned.config.training_metadata = (model.config.training_metadata or {}) | metadata
    return tuned.to(model.device)
