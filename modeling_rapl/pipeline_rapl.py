"""The "relation-extraction" pipeline."""

from collections.abc import Iterator
from typing import Any

from transformers import Pipeline

from .document import Document, check_documents
from .entity_recognizer import EntityRecognizer
from .extraction import choose_task, extract, filter_readable, parse_task_inputs
from .sources import is_single_document, to_iterable

_OPTIONS = ("support", "relations", "threshold", "ner")


class RelationExtractionPipeline(Pipeline):
    """Extracts relations: `pipeline(documents, support=examples)`."""

    # The model loads its own processor.
    _load_processor = _load_tokenizer = _load_image_processor = _load_feature_extractor = False
    _entity_recognizer: EntityRecognizer | None = None

    def __call__(self, documents: Any, **options: Any) -> Any:
        """Validate all documents, then extract their relations.

        Args:
            documents: A text or a document, or a list, `Dataset` or DataFrame of them.
            **options: `support` (annotated documents; a fitted model needs none), `relations` (a description for
                each label), `threshold` (the score above which a relation is returned) and `ner` (the
                token-classification model for documents without `entities`).

        Returns:
            One document for a single text or document, otherwise a list.

        Raises:
            InputError: An input is invalid, over a limit, or in a language that the model cannot read.
            TypeError: An option is unknown.
        """
        if unknown_options := sorted(options.keys() - {*_OPTIONS, "batch_size"}):
            raise TypeError(f"There is no option {unknown_options[0]!r}. Use: {', '.join(_OPTIONS)}.")
        # The base class receives one item, so that the support is encoded once. `extract` batches the documents.
        results = super().__call__({"documents": iter(to_iterable(documents))}, **options | {"batch_size": 1})
        return results[0] if is_single_document(documents) else results

    def push_to_hub(self, repo_id: str, **options: Any) -> Any:
        """Call the model's `push_to_hub`. The inherited method would publish a fitted model and replace its card."""
        return self.model.push_to_hub(repo_id, **options)

    def _sanitize_parameters(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any], dict[str, Any]]:
        return {}, {name: options[name] for name in _OPTIONS if name in options}, {}

    def preprocess(self, inputs: dict[str, Iterator[Any]]) -> dict[str, Iterator[Any]]:
        return inputs

    def _forward(
        self,
        inputs: dict[str, Iterator[Any]],
        support: Any = None,
        relations: Any = None,
        threshold: float | None = None,
        ner: str | None = None,
    ) -> Iterator[Document]:
        entity_recognizer = EntityRecognizer(ner)
        if self._entity_recognizer is None or self._entity_recognizer.name != entity_recognizer.name:
            self._entity_recognizer = entity_recognizer
        if support is not None:
            support, relations = parse_task_inputs(support, relations)
            support = self._entity_recognizer.complete_support(self.model, list(filter_readable(self.model, support)))
        task = choose_task(self.model, support, relations)
        documents = list(filter_readable(self.model, check_documents(inputs["documents"]), task))
        return extract(self.model, task, documents, self._entity_recognizer, threshold)

    def postprocess(self, documents: Iterator[Document]) -> list[dict[str, Any]]:
        return [dict(document) for document in documents]
