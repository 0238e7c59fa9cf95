"""The relation corpora of the label scorer and the verifier, with each label's wordings and its confusable labels."""

import random
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from sklearn.feature_extraction.text import TfidfVectorizer

from modeling_rapl.datasets_scripts.model_written import generate_training_documents, load_training_labels
from modeling_rapl.datasets_scripts.relation_labels import (
    CATALOG_CORPORA,
    RelationLabel,
    is_development_relation,
    is_test_relation,
    load_label_catalog,
)
from modeling_rapl.document import Document, get_entity_name, get_labels
from modeling_rapl.label_text import is_noun_phrase
from modeling_rapl.task import get_description

from .corpora import stream_documents
from .distant_labels import KnowledgeBase

MODEL_WRITTEN = "model_written"
_MODEL_WRITTEN_COUNT, _CONFUSABLE_COUNT = 20_000, 6
_ALIAS_RATE, _INVERSE_RATE, _DESCRIPTION_RATE, _CODE_RATE = 0.35, 0.15, 0.35, 0.06
_SYMMETRIC = re.compile(
    r"spouse|married|partner|twin|sister|border|compet|collaborat|merge|adjacent|relative|diplomatic|connect|"
    r"interchange|same as|opposite|different from|coref|significant"
)


@dataclass(frozen=True)
class Wording:
    """A label's "name: description", and whether that reads from the tail to the head."""

    description: str
    is_inverse: bool


class LabelledCorpus:
    """Documents whose labels have English names.

    Args:
        documents: The annotated documents.
        labels: The labels to train on. Other labels are ignored.
        inverses: Names of the opposite direction, by label.
        symmetric: Labels that hold in both directions, beside those whose names say so.
    """

    def __init__(
        self,
        documents: Iterable[Document],
        labels: Mapping[str, RelationLabel],
        inverses: Mapping[str, list[str]] | None = None,
        symmetric: Collection[str] = (),
    ) -> None:
        self.labels, self.inverses = dict(labels), inverses or {}
        self.symmetric = {*symmetric, *(label for label in labels if _SYMMETRIC.search(labels[label].name))}
        self.documents: dict[str, list[Document]] = defaultdict(list)
        for document in documents:
            negatives = {negative["label"] for negative in document.get("negatives", [])}
            for label in sorted((get_labels(document) | negatives) & labels.keys()):
                self.documents[label].append(document)
        self.names = sorted(self.documents)
        self.weights = [len(self.documents[label]) ** 0.4 for label in self.names]
        self.confusable = self._find_confusable_labels()

    def sample(self, rng: random.Random) -> tuple[str, Document]:
        """Return a label, rare ones more often than their frequency, and a document that annotates it."""
        (label,) = rng.choices(self.names, self.weights)
        return label, rng.choice(self.documents[label])

    def sample_other_label(self, label: str, document: Document, rng: random.Random) -> str:
        """Return a label that is mostly confusable with `label`. The document may have it, too."""
        annotated = [name for name in document.get("annotated_labels") or [] if name in self.labels]
        return rng.choice(annotated or (self.confusable[label] if rng.random() < 0.65 else self.names))

    def sample_wording(self, label: str, rng: random.Random) -> Wording:
        """Word a label as users do: by another name, from the other side, with a description, or as a code."""
        entry = self.labels[label]
        name = rng.choice(entry.aliases) if entry.aliases and rng.random() < _ALIAS_RATE else entry.name
        inverses = self.inverses.get(label) or [f"{entry.name} of"] * is_noun_phrase(entry.name)
        if inverses and rng.random() < _INVERSE_RATE:
            return Wording(rng.choice(inverses), True)
        if entry.description and rng.random() < _CODE_RATE:
            return Wording(f"{rng.choice('rpl')}{rng.randrange(1, 30)}: {entry.description}", False)
        return Wording(
            f"{name}: {entry.description}" if entry.description and rng.random() < _DESCRIPTION_RATE else name, False
        )

    def get_pairs(self, document: Document, label: str) -> set[tuple[int, int]]:
        """Return the (head, tail) pairs that have `label`."""
        pairs = {
            (r["head"], r["tail"]) for r in document["relations"] if r["label"] == label and r["head"] != r["tail"]
        }
        return pairs | {pair[::-1] for pair in pairs if label in self.symmetric}

    def _find_confusable_labels(self) -> dict[str, list[str]]:
        """Labels are confusable if their arguments have the same types and words."""
        profiles = [
            " ".join(
                f"{role}_{word}"
                for document in self.documents[label][:200]
                for relation in document["relations"]
                if relation["label"] == label
                for role in ("head", "tail")
                for word in _list_argument_words(document, relation[role])
            )
            for label in self.names
        ]
        vectors = TfidfVectorizer(token_pattern=r"\S+").fit_transform(profiles)
        rankings = (-(vectors @ vectors.T).toarray()).argsort(axis=1, kind="stable")
        return {
            label: [self.names[index] for index in ranking if self.names[index] != label][:_CONFUSABLE_COUNT] or [label]
            for label, ranking in zip(self.names, rankings, strict=True)
        }


def load_labelled_corpus(
    source: str, development: bool, exclude_documents: Collection[str] = (), data_dir: str = ""
) -> LabelledCorpus:
    """Load a corpus without FREDo's test relations, their synonyms and their inverses.

    Args:
        source: `model_written`, a dataset and its splits such as `core:train+test`, or a path, whose labels all count.
        development: Whether to keep FREDo's development relations.
        exclude_documents: The ids of documents to omit.
        data_dir: The data directory.
    """

    def is_allowed(label: RelationLabel) -> bool:
        return not is_test_relation(label) and (development or not is_development_relation(label))

    if source == MODEL_WRITTEN:
        entries = {name: e for name, e in load_training_labels().items() if development or not e.development}
        labels = {name: RelationLabel(name, entry.description) for name, entry in entries.items()}
        return LabelledCorpus(
            stream_labelled_documents(source, data_dir),
            {
                name: replace(label, aliases=tuple(a for a in entries[name].aliases if is_allowed(RelationLabel(a))))
                for name, label in labels.items()
                if is_allowed(label)
            },
            {name: [i for i in entry.inverses if is_allowed(RelationLabel(i))] for name, entry in entries.items()},
            {name for name, entry in entries.items() if entry.symmetric},
        )
    documents = [d for d in stream_labelled_documents(source, data_dir) if d.get("id") not in exclude_documents]
    name = source.partition(":")[0]
    if name == "docred":  # its annotators miss in one document what they mark in another
        documents = list(map(KnowledgeBase(documents).label_document, documents))
    if name in CATALOG_CORPORA:
        catalog = load_label_catalog(name, data_dir)
        return LabelledCorpus(documents, {label: entry for label, entry in catalog.items() if is_allowed(entry)})
    return LabelledCorpus(
        documents, {label: RelationLabel(get_description(label, {})) for d in documents for label in get_labels(d)}
    )


def stream_labelled_documents(source: str, data_dir: str) -> Iterator[Document]:
    """Yield the documents of a `source` of `load_labelled_corpus`."""
    name, _, splits = source.partition(":")
    if source == MODEL_WRITTEN:
        yield from generate_training_documents(_MODEL_WRITTEN_COUNT, seed=0)
    else:
        for part in [f"{name}:{split}" for split in splits.split("+")] if name in CATALOG_CORPORA else [source]:
            yield from stream_documents(part, data_dir)


def _list_argument_words(document: Document, entity: int) -> list[str]:
    name = re.sub(r"\d", "0", get_entity_name(document, entity))
    return [*name.split(), f"type:{document['entities'][entity].get('type')}", f"capitalized:{name[:1].isupper()}"]
