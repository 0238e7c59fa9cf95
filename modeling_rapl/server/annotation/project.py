"""The documents of an annotation project, with their drafts and their finished versions."""

import hashlib
import json
import threading
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from modeling_rapl.document import Document, check_document, get_labels, normalize_name
from modeling_rapl.io.triples import get_document_name
from modeling_rapl.task import Descriptions, check_relations

from .files import ProjectFiles

Status = Literal["new", "draft", "skipped", "finished"]
Category = Literal["labels", "types"]
_DESCRIPTIONS_STATE = "descriptions"


class ConflictError(Exception):
    """The document was saved by another client after this client loaded it."""


@dataclass
class Entry:
    """One document of the input or of the support file."""

    key: str  # A hash of the text and an occurrence number, so that drafts survive a reordered input.
    name: str
    source: Document
    is_input: bool
    finished: Document | None = None  # The version in the support file.
    draft: dict[str, Any] | None = None  # `status` and `annotation`, if they differ from `finished` or `source`.

    @property
    def status(self) -> Status:
        if self.draft:
            return self.draft["status"]
        return "new" if self.finished is None else "finished"

    @property
    def annotation(self) -> dict[str, Any]:
        """The user's `entities` and `relations`, and the `rejected` suggestions."""
        if self.draft:
            return self.draft["annotation"]
        document = self.finished or self.source
        # The input's relations with a score are predictions, which the page shows as suggestions.
        relations = [item for item in document.get("relations", []) if self.finished or "score" not in item]
        return {"entities": document.get("entities", []), "relations": relations, "rejected": []}

    @property
    def revision(self) -> str:
        """A hash of the content, so that it stays valid when the server restarts."""
        return _compute_revision(self.status, self.annotation)


class Project:
    """Thread-safe access to the documents. Every change is on disk before its method returns.

    Args:
        documents: The validated input.
        files: The support file and the state directory.
        relations: The label descriptions of `--relations`.

    Raises:
        InputError: If an existing file is invalid.
    """

    def __init__(
        self, documents: Iterable[Document], files: ProjectFiles, relations: Mapping[str, str] | None = None
    ) -> None:
        self.files = files
        self.entries: dict[str, Entry] = {}
        self.task_version = 0  # Incremented whenever the result of `get_task` may have changed.
        self._lock = threading.RLock()
        self._entries_by_text: defaultdict[str, list[Entry]] = defaultdict(list)
        self._records: dict[str, Any] = {}  # The support file's records, by key, in file order.
        self._relations = check_relations(relations or {})
        self._stored_states = files.read_states()
        self._descriptions = self._stored_states.get(_DESCRIPTIONS_STATE, {"labels": {}, "types": {}})
        self.input_entries = [self._add_entry(document, is_input=True) for document in documents]
        self.reload_support()
        for key, state in self._stored_states.items():  # Drafts of documents that are in neither file any more.
            if key != _DESCRIPTIONS_STATE and key not in self.entries:
                self._add_entry(check_document(state["source"]), is_input=False)

    def reload_support(self) -> None:
        """Read the support file if another program changed it, so that the next write keeps those changes."""
        with self._lock:
            if not self.files.has_support_changed():
                return
            records = self.files.read_support()
            for key in self._records:
                self.entries[key].finished = None
            self._records = {}
            for record, document in records:
                entry = self._find_unmatched_entry(document) or self._add_entry(document, is_input=False)
                self._records[entry.key] = record
                if "entities" in document or "relations" in document:  # `read_support` ignores the others too.
                    entry.finished = document
                else:
                    entry.source = entry.source.replace_fields(**document)
            self.task_version += 1

    def get_entries(self) -> list[Entry]:
        """Return the input's entries, followed by those that are only in the support file."""
        with self._lock:
            return list(self.entries.values())

    def serialize_entry(self, entry: Entry) -> dict[str, Any]:
        """Return a consistent snapshot of `entry` for the page."""
        with self._lock:
            return {
                "key": entry.key,
                "name": entry.name,
                "text": entry.source["text"],
                "status": entry.status,
                "in_support": entry.finished is not None,
                "revision": entry.revision,
                "annotation": entry.annotation,
            }

    def save(self, entry: Entry, revision: str, status: Status, annotation: Mapping[str, Any]) -> None:
        """Store a new version of a document.

        Args:
            entry: The document.
            revision: The revision that the client edited.
            status: "finished" writes the document to the support file, and "skipped" removes it from there.
                "draft" leaves the support file unchanged.
            annotation: `entities`, `relations` and `rejected`.

        Raises:
            ConflictError: If `revision` is outdated.
            InputError: If `annotation` is invalid.
        """
        with self._lock:
            self.reload_support()
            fields = {"entities": annotation["entities"], "relations": annotation["relations"]}
            source = {**entry.source, **(entry.finished or (entry.draft or {}).get("source", {}))}
            document = check_document(source | fields, entry.source.origin)
            annotation = {key: document[key] for key in fields} | {
                "rejected": [] if status == "finished" else annotation["rejected"]
            }
            if _compute_revision(status, annotation) == entry.revision:
                return  # A retry of a request whose response was lost.
            if revision != entry.revision:
                raise ConflictError
            if status == "finished":
                self._write_finished(entry, document)
                self.files.delete_state(entry.key)
                entry.draft = None
                return
            # With `source`, a draft is complete even if its document leaves the input and the support file.
            draft = {"status": status, "annotation": annotation, "source": source}
            self.files.write_state(entry.key, draft)
            entry.draft = draft
            if status == "skipped" and entry.finished is not None:
                self._write_finished(entry, None)

    def set_description(self, category: Category, name: str, description: str) -> None:
        """Store the description of the label or entity type `name`."""
        with self._lock:
            updated = self._descriptions[category] | {normalize_name(name): normalize_name(description)}
            self.files.write_state(_DESCRIPTIONS_STATE, self._descriptions | {category: updated})
            _, previous_relations = self.get_task()
            self._descriptions[category] = updated
            if self.get_task()[1] != previous_relations:
                self.task_version += 1

    def get_task(self) -> tuple[list[Document], dict[str, str]]:
        """Return the support and the label descriptions, as arguments for `Extractor.fit`."""
        with self._lock:
            support = [document for key in self._records if (document := self.entries[key].finished)]
            labels = {*get_labels(document) for document in support} | self._relations.keys()
            typed = {label: text for label, text in self._descriptions["labels"].items() if text and label in labels}
            return support, Descriptions(self._relations | check_relations(typed))

    def summarize_schema(self) -> dict[Category, list[dict[str, Any]]]:
        """Return the labels and the entity types in use, each with its description and its count in the support."""
        with self._lock:
            counts: dict[Category, Counter[str]] = {"labels": Counter(dict.fromkeys(self._relations, 0))}
            counts["types"] = Counter()
            for entry in self.entries.values():
                for annotation, weight in ((entry.finished, 1), (entry.draft and entry.annotation, 0)):
                    for relation in annotation.get("relations", []) if annotation else ():
                        counts["labels"][relation["label"]] += weight
                    for entity in annotation.get("entities", []) if annotation else ():
                        counts["types"][entity.get("type") or ""] += weight
            descriptions = self._descriptions | {"labels": self._relations | self._descriptions["labels"]}
            # Names typed in the page come last, in creation order, so that colours and shortcuts stay the same.
            return {
                category: [
                    {"name": name, "description": descriptions[category].get(name, ""), "count": counter[name]}
                    for name in [*sorted(counter.keys() - descriptions[category].keys()), *descriptions[category]]
                    if name and name in counter
                ]
                for category, counter in counts.items()
            }

    def _add_entry(self, document: Document, is_input: bool) -> Entry:
        duplicates = self._entries_by_text[document["text"]]
        key = f"{_compute_hash(document['text'])}-{len(duplicates)}"
        name = get_document_name(document, len(self.entries) + 1)
        entry = self.entries[key] = Entry(key, name, document, is_input, draft=self._stored_states.get(key))
        duplicates.append(entry)
        return entry

    def _find_unmatched_entry(self, document: Document) -> Entry | None:
        """Return an entry with the same text and no record in the support file, preferably one with the same id."""
        duplicates = self._entries_by_text.get(document["text"], [])
        candidates = [entry for entry in duplicates if entry.key not in self._records]
        return min(candidates, key=lambda entry: entry.source.get("id") != document.get("id"), default=None)

    def _write_finished(self, entry: Entry, document: Document | None) -> None:
        records = self._records | {entry.key: document}
        if document is None:
            del records[entry.key]
        self.files.write_support(list(records.values()))
        self._records, entry.finished = records, document
        self.task_version += 1


def _compute_revision(status: Status, annotation: Mapping[str, Any]) -> str:
    return _compute_hash(json.dumps([status, annotation], sort_keys=True, default=str))


def _compute_hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:20]
