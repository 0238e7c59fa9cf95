"""The extraction from the whole input, in steps between which the worker can do other jobs."""

from dataclasses import dataclass, field
from typing import Any

from modeling_rapl.document import Document, DocumentError
from modeling_rapl.server.views import serialize_document
lazy from modeling_rapl.inference.extractor import Extractor

from .project import Entry

_DOCUMENTS_PER_STEP = 8
_MAX_REPORTED_ERRORS = 20
MAX_PREVIEW_RELATIONS = 5000


@dataclass
class ExtractionJob:
    """Finished documents keep the user's annotations. All others get the model's predictions."""

    entries: list[Entry]
    task_version: int
    documents: list[Document] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)

    @property
    def is_complete(self) -> bool:
        return len(self.documents) == len(self.entries)

    def run_step(self, extractor: Extractor) -> None:
        """Process the next few documents. One that the model rejects gets no relations, and is listed in `errors`."""
        entries = self.entries[len(self.documents) : len(self.documents) + _DOCUMENTS_PER_STEP]
        finished = [entry.finished for entry in entries]
        sources = [entry.source for entry, document in zip(entries, finished, strict=True) if document is None]
        predictions = iter(self._predict(extractor, sources))
        self.documents += [document or next(predictions) for document in finished]

    def summarize_document(self) -> dict[str, Any]:
        """Return the progress, for the page."""
        return {
            "processed_count": len(self.documents),
            "document_count": len(self.entries),
            "task_version": self.task_version,
            "error_count": len(self.errors),
            "errors": self.errors[:_MAX_REPORTED_ERRORS],
        }

    def create_preview(self) -> dict[str, Any]:
        """Return the first documents with relations, up to about `MAX_PREVIEW_RELATIONS`, and the total count."""
        preview, relation_count = [], 0
        for entry, document in zip(self.entries, self.documents, strict=False):
            if document.get("relations") and relation_count < MAX_PREVIEW_RELATIONS:
                preview.append(serialize_document(document, entry.name) | {"key": entry.key})
            relation_count += len(document.get("relations", []))
        return {"documents": preview, "relation_count": relation_count}

    def _predict(self, extractor: Extractor, documents: list[Document]) -> list[Document]:
        try:
            return list(extractor.stream(documents))
        except DocumentError as error:
            if len(documents) > 1:
                return [self._predict(extractor, [document])[0] for document in documents]
            self.errors.append(str(error))
            return [document.replace_fields(relations=[]) for document in documents]
