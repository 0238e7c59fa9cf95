"""The Python interface: load, fit, predict, save and push."""

import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, Self

import torch

from modeling_rapl.devices import get_default_device
from modeling_rapl.document import Document, InputError, OnInvalid, get_labels, raise_error
from modeling_rapl.entity_recognizer import EntityRecognizer
from modeling_rapl.extraction import (
    build_task_descriptions,
    check_few_shot,
    choose_task,
    extract,
    filter_readable,
    parse_task_inputs,
)
from modeling_rapl.hub.loading import load_model
from modeling_rapl.hub.saving import create_directory_atomically
from modeling_rapl.io.reading import read_documents, read_relations
from modeling_rapl.io.support import read_support
from modeling_rapl.label_matching import NameIndex, unify_documents
from modeling_rapl.modeling_base import RelationModel
from modeling_rapl.sources import is_single_document
from modeling_rapl.task import check_relations

lazy from . import fitting
lazy from .audit import audit
lazy from .discovery import Cluster, discover

type Relations = str | os.PathLike[str] | Mapping[str, Any] | None


class Extractor:
    """Extracts the relations of a few annotated documents from new documents.

    ```python
    extractor = Extractor.load().fit("support.jsonl")
    extractor.predict("Henri Nestlé founded Nestlé in Vevey.")
    extractor.save_pretrained("my-extractor")
    ```

    Args:
        model: A loaded model.
        ner: A token-classification model for documents without `entities`. With None, the entity types are learned
            from the support.
    """

    def __init__(self, model: RelationModel, ner: str | None = None) -> None:
        self.model = model
        self.entity_recognizer = EntityRecognizer(ner)

    @classmethod
    def load(
        cls,
        name: str | Path | None = None,
        *,
        ner: str | None = None,
        device: str | int | torch.device | None = None,
        revision: str | None = None,
        token: str | bool | None = None,
        cache_dir: str | Path | None = None,
    ) -> Self:
        """Load a model.

        Args:
            name: A directory, a Hub id or `"fast"`. None selects the default model.
            ner: A token-classification model to use in place of the entity types that the support teaches.
            device: A PyTorch device. None selects an accelerator if there is one.
            revision: The branch, tag or commit of a Hub model.
            token: The Hub access token.
            cache_dir: The directory of downloaded files.

        Returns:
            The extractor.

        Raises:
            InputError: `name` is not a relation model, or `device` is not available.
        """
        device = get_default_device() if device is None else _check_device(device)
        return cls(load_model(name, revision=revision, token=token, cache_dir=cache_dir).to(device), ner)

    from_pretrained = load

    def fit(
        self, support: Any = None, relations: Relations = None, *, documents: Any = None, fine_tune: bool = False
    ) -> Self:
        """Store a task in the model.

        Args:
            support: A path, or a list, `Dataset` or DataFrame of annotated documents or rows. It replaces the
                examples of a fitted model. With None, those examples are kept.
            relations: A description for each label, or the path of a relations file.
            documents: The documents that a support table without a text column refers to. A string is a path.
            fine_tune: Whether to also train the encoder on the support.

        Returns:
            This extractor.

        Raises:
            InputError: The inputs are invalid or define no label, or the model takes no support.
        """
        model = check_few_shot(self.model)
        support, descriptions = self._read_task_inputs(support, relations, documents)
        if fine_tune:
            fitting.check_enough_to_fine_tune(support or [])
            self.model = fitting.fine_tune_model(model, support, descriptions or {})
        self.model.set_task(choose_task(self.model, support, descriptions))
        return self

    def cross_validate(
        self,
        support: Any,
        relations: Relations = None,
        *,
        documents: Any = None,
        fine_tune: bool = False,
        raw_text: bool = False,
    ) -> dict[str, Any]:
        """Estimate the F1 of `fit` with the same arguments. The model is not modified.

        Returns:
            `macro_f1`, `micro_f1` and `per_relation`, with the support's entities. With `raw_text`, that key has the
            `mention_f1`, and the `macro_f1` and `micro_f1` with recognized entities.

        Raises:
            InputError: The inputs are invalid, or fewer than two support documents have entities.
        """
        support, descriptions = self._read_task_inputs(support, relations, documents)
        support = [document for document in support or [] if document.get("entities")]
        if len(support) < 2:
            raise InputError(f"Cross-validation needs two support documents with entities, got {len(support)}.")
        labels = {*get_labels(document) for document in support}
        descriptions = build_task_descriptions(self.model, labels, descriptions or {}, support[0].location)
        recognizer = self.entity_recognizer if raw_text else None
        return fitting.cross_validate(
            check_few_shot(self.model), support, descriptions, fine_tune=fine_tune, recognizer=recognizer
        )

    def check_documents(
        self, documents: Any, on_invalid: OnInvalid = raise_error, *, text_column: str | None = None
    ) -> Iterator[Document]:
        """Validate documents, including their language and the model's limits, without running the model.

        Args:
            documents: As for `predict`.
            on_invalid: Receives the error of each invalid annotation or document, which is skipped if it returns.
            text_column: The text column of a table or DataFrame.

        Returns:
            An iterator over the readable documents.
        """
        return filter_readable(
            self.model, _read_queries(documents, on_invalid, text_column), self.model.task, on_invalid
        )

    def predict(
        self,
        documents: Any,
        support: Any = None,
        relations: Relations = None,
        threshold: float | None = None,
        *,
        text_column: str | None = None,
        on_invalid: OnInvalid = raise_error,
    ) -> Any:
        """Validate all documents, then extract their relations.

        Args:
            documents: A text or a document; a list, `Dataset` or DataFrame of them; or a `Path`. A string is a text.
            support: As for `fit`, for this call only.
            relations: As for `fit`, for this call only.
            threshold: The score above which a relation is returned. None selects the model's default.
            text_column: The text column of a table or DataFrame.
            on_invalid: Receives the error of each invalid annotation or document, which is skipped if it returns.

        Returns:
            A list of documents. For a single text or document, one document, or None if it was skipped.

        Raises:
            InputError: An input is invalid, over a limit, or in a language that the model cannot read.
        """
        queries = list(_read_queries(documents, on_invalid, text_column))
        task = choose_task(self.model, *self._read_task_inputs(support, relations, queries))
        queries = list(filter_readable(self.model, queries, task, on_invalid))
        results = list(map(dict, extract(self.model, task, queries, self.entity_recognizer, threshold, on_invalid)))
        return next(iter(results), None) if is_single_document(documents) else results

    def stream(
        self,
        documents: Any,
        support: Any = None,
        relations: Relations = None,
        threshold: float | None = None,
        *,
        text_column: str | None = None,
        on_invalid: OnInvalid = raise_error,
    ) -> Iterator[Document]:
        """Like `predict`, but return an iterator that reads, validates and processes one batch at a time."""
        task = choose_task(self.model, *self._read_task_inputs(support, relations))
        queries = filter_readable(self.model, _read_queries(documents, on_invalid, text_column), task, on_invalid)
        return extract(self.model, task, queries, self.entity_recognizer, threshold, on_invalid)

    def discover(self, documents: Any, clusters: int | None = None) -> tuple[list[Document], list[Cluster]]:
        """Cluster the related entity pairs of a corpus.

        Args:
            documents: As for `predict`.
            clusters: The number of clusters. None selects it by silhouette.

        Returns:
            The documents with cluster names as labels, and the clusters from largest to smallest.

        Raises:
            InputError: A document is invalid, or there are too few or too many pairs.
        """
        return discover(self.model, self.check_documents(documents), self.entity_recognizer, clusters)

    def audit(
        self, documents: Any, support: Any = None, relations: Relations = None, threshold: float | None = None
    ) -> dict[str, Any]:
        """Measure the F1 on annotated documents with their names, their context or both masked.

        Args:
            documents: Annotated documents. A string is a path.
            support: As for `predict`.
            relations: As for `predict`.
            threshold: As for `predict`.

        Returns:
            `documents`, the scores of each of the `modes`, `context_share` and `names_share`.

        Raises:
            InputError: An input is invalid, or the documents have none of the task's labels.
        """
        gold = list(filter_readable(self.model, _read_documents(documents)))
        support, descriptions = self._read_task_inputs(support, relations, gold)
        labels = NameIndex(choose_task(self.model, support, descriptions).labels)
        return audit(self.model, unify_documents(gold, labels), support, descriptions, threshold)

    def save_pretrained(self, directory: str | Path) -> None:
        """Write a self-contained model to `directory`, atomically.

        Raises:
            InputError: `directory` is not empty, or cannot be written.
        """
        with create_directory_atomically(Path(directory)) as temporary_directory:
            self.model.save_pretrained(temporary_directory)

    def push_to_hub(self, repo_id: str, **options: Any) -> Any:
        """Upload the model to the Hub.

        Args:
            repo_id: The repository, as `NAME/REPO`.
            **options: `private`, `token` and the options of `upload_folder`. A fitted model is private by default.

        Returns:
            The commit.

        Raises:
            InputError: The push is private, and the repository exists and is public.
        """
        return self.model.push_to_hub(repo_id, **options)

    def _read_task_inputs(
        self, support: Any, relations: Relations, documents: Any = None
    ) -> tuple[list[Document] | None, dict[str, str] | None]:
        """Return the validated support and descriptions. An argument that is None stays None."""
        if isinstance(relations, str | os.PathLike):
            relations = read_relations(Path(relations))
        descriptions = None if relations is None else check_relations(relations)
        if support is None:
            return None, descriptions
        if not _is_document_list(support):
            support = read_support(support, None if documents is None else _read_documents(documents))
        support, descriptions = parse_task_inputs(support, descriptions)
        support = list(filter_readable(self.model, support))
        return self.entity_recognizer.complete_support(self.model, support), descriptions


def _check_device(name: str | int | torch.device) -> torch.device:
    try:
        return torch.empty(0, device=name).device
    except (RuntimeError, AssertionError, ImportError) as error:  # the type depends on the missing backend
        raise InputError(f"The device {name!r} is not available. Use one such as 'cpu' or 'cuda:0'.") from error


def _is_document_list(source: Any) -> bool:
    """Return whether a reader has already validated `source`."""
    return isinstance(source, list) and all(isinstance(item, Document) for item in source)


def _read_documents(
    source: Any, on_invalid: OnInvalid = raise_error, text_column: str | None = None
) -> Iterable[Document]:
    return source if _is_document_list(source) else read_documents(source, None, on_invalid, text_column=text_column)


def _read_queries(source: Any, on_invalid: OnInvalid, text_column: str | None) -> Iterable[Document]:
    """Like `_read_documents`, except that a string is a text and not a path."""
    return _read_documents([source] if is_single_document(source) else source, on_invalid, text_column)
