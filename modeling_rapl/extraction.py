"""Encodes a support set as a task and extracts its relations from documents. Every interface calls these functions."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import repeat
from typing import TYPE_CHECKING, Any, cast

import torch
from torch import Tensor

from .batching import batch_documents
from .corrections import Corrections
from .document import (
    MAX_LABELS,
    Document,
    DocumentError,
    InputError,
    OnInvalid,
    check_documents,
    get_labels,
    raise_error,
)
from .entity_recognizer import EntityRecognizer, create_tagger_factory
from .evidence import find_evidence_spans
from .label_matching import NameIndex, align_types, is_negative_label, unify_descriptions, unify_documents
from .language import get_language_check
from .sources import to_iterable
from .task import EmbeddedDocument, SupportEncoding, check_relations, get_description
from .triple_rows import group_rows

if TYPE_CHECKING:
    from .modeling_base import RelationModel
    from .modeling_few_shot import FewShotModel

_MAX_KEPT_ENTITIES = 200


def _check_supports_extraction(model: RelationModel) -> None:
    if not model.supports_extraction:
        raise InputError(
            f"{type(model).__name__} computes vectors and extracts no relations. Use it with `rapl discover`."
        )


def check_few_shot(model: RelationModel) -> FewShotModel:
    """Return `model` as a few-shot model.

    Raises:
        InputError: The model takes no support set.
    """
    _check_supports_extraction(model)
    if not model.is_few_shot:
        raise InputError(
            f"{type(model).__name__} predicts the relations that it was trained on, and takes no support or "
            "descriptions. Omit them, or train it on them with `rapl train` (docs/training.md)."
        )
    return cast("FewShotModel", model)


def parse_task_inputs(support: Any, relations: Mapping[str, Any] | None) -> tuple[list[Document], dict[str, str]]:
    """Validate a support set and its descriptions, and unify the spelling of their labels and types.

    Args:
        support: Annotated documents, table rows, a DataFrame or None.
        relations: A description for each label, or None.

    Returns:
        The documents and the descriptions, without negative labels such as `no_relation`.

    Raises:
        InputError: A document or a description is invalid.
    """
    labels = NameIndex()
    records = group_rows(to_iterable(support), "support row")
    documents = unify_documents(check_documents(records, "support document"), labels)
    return documents, unify_descriptions(check_relations(relations or {}), labels)


def build_task_descriptions(
    model: RelationModel, example_labels: set[str], relations: Mapping[str, str], location: str
) -> dict[str, str]:
    """Select the labels of a task.

    Args:
        model: A few-shot model.
        example_labels: The labels that have examples.
        relations: Validated descriptions. Labels without examples are included if the model supports zero-shot labels.
        location: The support's name in error messages.

    Returns:
        The description of each label, sorted by label.

    Raises:
        InputError: No label remains.
    """
    supports_zero_shot = check_few_shot(model).supports_zero_shot
    zero_shot_labels = relations.keys() - example_labels
    if not example_labels and not zero_shot_labels:
        raise InputError(
            f"{location}: the task has neither an example nor a described relation. "
            'Add "relations" between two entities to a support document, or describe one in a relations file.'
        )
    if (label_count := len(example_labels | zero_shot_labels)) > MAX_LABELS:
        raise InputError(f"{location}: {label_count:,} labels is over the limit of {MAX_LABELS:,}. Split the task.")
    if zero_shot_labels and not supports_zero_shot:
        problem = f"{type(model).__name__} needs an example of each relation, and the support has none of"
        if not example_labels:
            raise InputError(f"{location}: {problem} {min(zero_shot_labels)!r}. Add one, or use the default model.")
        warnings.warn(f"{problem} {len(zero_shot_labels)} described ones. They are omitted.", stacklevel=2)
        zero_shot_labels = set()
    return {label: get_description(label, relations) for label in sorted(example_labels | zero_shot_labels)}


@torch.no_grad()
def build_task(
    model: RelationModel, support: Iterable[Any] | None = None, relations: Mapping[str, Any] | None = None
) -> SupportEncoding:
    """Encode a support set. Each pair in it that lacks a label is a negative example of that label.

    Args:
        model: A few-shot model.
        support: Annotated documents.
        relations: A description for each label.

    Returns:
        The task.

    Raises:
        InputError: The inputs are invalid or define no label, or the model takes no support set.
    """
    model = check_few_shot(model)
    documents, relations = parse_task_inputs(support, relations)
    example_labels = {label for document in documents for label in get_labels(document)}
    location = documents[0].location if documents else "support"
    descriptions = build_task_descriptions(model, example_labels, relations, location)
    labels, embeddings = list(descriptions), model.embed_relations(model.processor.tokenize_descriptions(descriptions))
    task = model.build_task(_embed_support(model, documents, labels, embeddings), descriptions, embeddings)
    if getattr(model.config, "store_corrections", False):
        task.corrections = Corrections.from_support(documents)
    if model.mention_detector:
        task.get_tagger = create_tagger_factory(model.mention_detector, documents)
    return task


def _embed_support(
    model: FewShotModel, documents: Sequence[Document], labels: Sequence[str], embeddings: dict[str, Tensor]
) -> Iterator[EmbeddedDocument]:
    for batch in batch_documents((document for document in documents if document.get("entities")), model.device):
        for encoded in model.encode(model.processor(batch)):
            # The features of a very large document are summarized a chunk at a time, and not kept.
            chunks = list(model.embed_pairs(encoded)) if encoded.tokens.entity_count <= _MAX_KEPT_ENTITIES else []
            summary = model.summarize_document(encoded, chunks or model.embed_pairs(encoded), labels, embeddings)
            yield EmbeddedDocument(encoded.tokens, chunks, summary)


@torch.no_grad()
def _update_task(model: FewShotModel, task: SupportEncoding, relations: Mapping[str, Any]) -> SupportEncoding:
    """Return `task` with its examples, the new descriptions, and the labels that are only described."""
    relations = unify_descriptions(check_relations(relations), NameIndex(task.labels))
    labels = build_task_descriptions(model, set(task.labels), relations, "relations")
    descriptions = {label: relations[label] for label in labels if label in relations}
    if not (
        descriptions := {label: text for label, text in descriptions.items() if text != task.descriptions.get(label)}
    ):
        return task
    embeddings = model.embed_relations(model.processor.tokenize_descriptions(descriptions))
    updated = model.update_descriptions(task, list(dict.fromkeys([*task.labels, *labels])), embeddings)
    return replace(updated, descriptions=task.descriptions | descriptions)


def choose_task(
    model: RelationModel, support: Iterable[Any] | None, relations: Mapping[str, Any] | None
) -> SupportEncoding:
    """Select the task to extract.

    Args:
        model: Any model that extracts relations.
        support: Annotated documents, which replace a fitted model's examples. With None, those examples are used.
        relations: A description for each label. It updates the descriptions of a fitted model and adds labels.

    Returns:
        The task. The model is not modified.

    Raises:
        InputError: The inputs are invalid, or neither they nor the model define a task.
    """
    _check_supports_extraction(model)
    if support is None and (task := model.task) is not None:
        return task if relations is None else _update_task(check_few_shot(model), task, relations)
    if support is None and relations is None:
        raise InputError(
            "The task has neither an example nor a described relation. "
            "Pass `support` or `relations`, or use a fitted model."
        )
    return build_task(model, support, relations)


def choose_threshold(model: RelationModel, task: SupportEncoding, threshold: float | None) -> Tensor:
    """Return `threshold`, or the model's default for `task` if it is None, as a scalar or [labels] tensor.

    Raises:
        InputError: `threshold` is outside [0, 1].
    """
    if threshold is not None and not 0 <= threshold <= 1:
        raise InputError(f"`threshold` must be between 0 and 1, got {threshold}.")
    return torch.as_tensor(model.get_default_threshold(task) if threshold is None else threshold).cpu()


def select_relations(scores: Tensor, labels: Sequence[str], threshold: Tensor) -> list[tuple[int, int, str, float]]:
    """Return (head, tail, label, score) for each of the [entities, entities, labels] `scores` above `threshold`."""
    indices = (scores > threshold).nonzero()
    return [
        (head, tail, labels[label_index], score)
        for (head, tail, label_index), score in zip(indices.tolist(), scores[indices.unbind(1)].tolist(), strict=True)
    ]


def check_size(model: RelationModel, document: Document, task: SupportEncoding) -> None:
    """Check the entity count of `document` against the limits of `model` and `task`.

    Raises:
        DocumentError: The document exceeds a limit.
    """
    entity_count = len(document.get("entities", []))
    if entity_count > model.max_entities:
        raise DocumentError(
            f"{document.location}: {entity_count:,} entities is over this model's limit of {model.max_entities:,}. "
            "Split the document."
        )
    if entity_count**2 * len(task.labels) > model.max_candidates:
        raise DocumentError(
            f"{document.location}: {entity_count:,} entities with {len(task.labels):,} labels is over the limit of "
            f"{model.max_candidates:,} candidate relations. Split the document, or use fewer labels."
        )


def filter_readable(
    model: RelationModel,
    documents: Iterable[Document],
    task: SupportEncoding | None = None,
    on_invalid: OnInvalid = raise_error,
) -> Iterator[Document]:
    """Check the language and the size of documents without running the model.

    Args:
        model: The model that will read the documents.
        documents: Validated documents.
        task: The task whose size limits apply. With None, only the language is checked.
        on_invalid: Receives the `DocumentError` of each unreadable document, which is skipped if it returns.

    Yields:
        The readable documents, in order.
    """
    check_language = get_language_check(model.processor.tokenizer)
    for document in documents:
        try:
            check_language(document)
            if task is not None:
                check_size(model, document, task)
        except DocumentError as error:
            on_invalid(error)
        else:
            yield document


@torch.no_grad()
def extract(
    model: RelationModel,
    task: SupportEncoding,
    documents: Iterable[Any],
    entity_recognizer: EntityRecognizer | None,
    threshold: float | None = None,
    on_invalid: OnInvalid = raise_error,
) -> Iterator[Document]:
    """Predict the relations of a task, one batch at a time.

    Args:
        model: Any model that extracts relations.
        task: The result of `choose_task`.
        documents: Documents or texts.
        entity_recognizer: Recognizes the entities of documents without `entities`. With None, they have none.
        threshold: The score above which a relation is returned. With None, the model's default is used.
        on_invalid: Receives the `DocumentError` of each document whose entities cannot be recognized or exceed a
            limit. The document is skipped if it returns.

    Yields:
        Each document, in order, with the predictions as its `relations`.

    Raises:
        InputError: A document or `threshold` is invalid.
    """
    thresholds = choose_threshold(model, task, threshold)
    corrections = task.corrections or Corrections()
    for input_documents in batch_documents(check_documents(documents), model.device):
        batch, queries = [], []
        for document, query in _add_entities(model, task, input_documents, entity_recognizer, on_invalid):
            try:
                check_size(model, document, task)
            except DocumentError as error:
                on_invalid(error)
            else:
                batch.append(document)
                queries.append(query)
        if not batch:
            continue
        for document, (tokens, scores) in zip(batch, model.score_documents(task, queries), strict=True):
            scores = corrections.apply(document, task.labels, scores)
            # A supervised model can have been trained with a negative label as one of its classes.
            predictions = [p for p in select_relations(scores, task.labels, thresholds) if not is_negative_label(p[2])]
            pairs = [(head, tail) for head, tail, _, _ in predictions]
            evidence = find_evidence_spans(tokens, pairs, document.get("page_spans") or ())
            yield document.replace_fields(
                relations=[
                    {"head": head, "tail": tail, "label": label, "score": round(score, 6), "evidence": span}
                    for (head, tail, label, score), span in zip(predictions, evidence, strict=True)
                ]
            )


def _add_entities(
    model: RelationModel,
    task: SupportEncoding,
    documents: Sequence[Document],
    recognizer: EntityRecognizer | None,
    on_invalid: OnInvalid,
) -> Iterator[tuple[Document, Document]]:
    """Yield each document with its entities, and the same with the types that the model is to read."""
    if task.corrections:
        documents = [
            d
            if "entities" in d or (known := task.corrections.get_entities(d)) is None
            else d.replace_fields(entities=known)
            for d in documents
        ]
    raw_documents = [document for document in documents if "entities" not in document]
    tagger = task.get_tagger() if raw_documents and task.get_tagger and recognizer and not recognizer.name else None
    recognized = recognizer.recognize(model, raw_documents, tagger) if recognizer else repeat([])
    for document in documents:
        # A learned tagger gives another type only to a name that has none of the support's types.
        has_task_types = "entities" not in document and tagger is not None and set(tagger.types) <= {*task.entity_types}
        if "entities" not in document:
            if isinstance(entities := next(recognized), DocumentError):
                on_invalid(entities)
                continue
            document = document.replace_fields(entities=entities)
        yield document, document if has_task_types else align_types(document, task.entity_types)
