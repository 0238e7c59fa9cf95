"""Returns a support document's own annotation when its text is a query, so that a correction is never undone."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import torch
from torch import Tensor

from .document import Document, get_labels


@dataclass
class Corrections:
    """The annotation of a support, without its text.

    Args:
        labels: The labels that the support annotates.
        annotations: The SHA-256 of each text -> its entities' types and offsets and its relations, as compact JSON.
    """

    labels: list[str] = field(default_factory=list)
    annotations: dict[str, str] = field(default_factory=dict)

    @classmethod
    def from_support(cls, support: Iterable[Document]) -> Corrections:
        """Record the documents of `support` that have entities and relations."""
        documents = [document for document in support if "entities" in document and "relations" in document]
        labels = sorted({label for document in documents for label in get_labels(document)})
        annotations = {}
        for document in documents:
            entities = [[e.get("type"), _list_spans(e)] for e in document["entities"]]
            relations = [
                [r["head"], r["tail"], labels.index(r["label"])]
                for r in document["relations"]
                if r["head"] != r["tail"]
            ]
            annotations[_hash_text(document)] = json.dumps([entities, relations], separators=(",", ":"))
        return cls(labels, annotations)

    def get_entities(self, document: Document) -> list[dict[str, Any]] | None:
        """Return the annotated entities of `document`, or None if its text is not in the support."""
        if (annotation := self.annotations.get(_hash_text(document))) is None:
            return None
        return [
            ({"type": name} if name else {})
            | {"mentions": [{"start": start, "end": end, "text": document["text"][start:end]} for start, end in spans]}
            for name, spans in json.loads(annotation)[0]
        ]

    def apply(self, document: Document, labels: Sequence[str], scores: Tensor) -> Tensor:
        """Return the [entities, entities, labels] `scores` with 1 or 0 for each pair that the support annotates."""
        if (annotation := self.annotations.get(_hash_text(document))) is None:
            return scores
        entities, relations = json.loads(annotation)
        annotated = [{(start, end) for start, end in spans} for _, spans in entities]
        queried = [set(_list_spans(entity)) for entity in document["entities"]]
        # Entities can share a mention, so one with the same mentions takes precedence.
        matches = [
            {i for i, other in enumerate(annotated) if other == spans}
            or {i for i, other in enumerate(annotated) if other & spans}
            for spans in queried
        ]
        is_matched = torch.tensor([bool(indices) for indices in matches], dtype=torch.bool)
        is_annotated = torch.tensor([label in self.labels for label in labels], dtype=torch.bool)
        scores = scores.masked_fill(is_matched[:, None, None] & is_matched[:, None] & is_annotated, 0)
        for head, tail, label_index in relations:
            heads, tails = ([i for i, indices in enumerate(matches) if end in indices] for end in (head, tail))
            for row, column in ((row, column) for row in heads for column in tails if row != column):
                scores[row, column, labels.index(self.labels[label_index])] = 1
        return scores


def _hash_text(document: Document) -> str:
    return hashlib.sha256(document["text"].encode()).hexdigest()


def _list_spans(entity: dict[str, Any]) -> list[tuple[int, int]]:
    return [(mention["start"], mention["end"]) for mention in entity["mentions"]]
