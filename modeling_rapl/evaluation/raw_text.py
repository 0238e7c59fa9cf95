"""Scores entity recognition and relation extraction from raw text, beside the same task with given entities."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from modeling_rapl.document import Document, get_labels, is_anaphor
from modeling_rapl.entity_recognizer import EntityRecognizer
from modeling_rapl.extraction import build_task, extract
from modeling_rapl.label_matching import align_types
from modeling_rapl.metrics.alignment import align_triples
from modeling_rapl.metrics.counts import RelationCounts, compute_precision_recall_f1, filter_triples
from modeling_rapl.modeling_few_shot import FewShotModel
from modeling_rapl.task import Descriptions, Episode, get_description

from .episodes import create_progress_bar


@dataclass
class MentionCounts:
    """Counts mentions whose span and type are exactly right."""

    correct: int = 0
    predicted: int = 0
    gold: int = 0
    ignore_types: bool = field(default=False, kw_only=True)

    def add(self, predicted: Document, gold: Document) -> None:
        """Count one document. A resolved pronoun is ignored unless the gold marks it."""
        gold_mentions = self._get_mentions(gold)
        mentions = {
            m for m in self._get_mentions(predicted) if m in gold_mentions or not is_anaphor(gold["text"][m[0] : m[1]])
        }
        self.correct += len(mentions & gold_mentions)
        self.predicted += len(mentions)
        self.gold += len(gold_mentions)

    @property
    def f1(self) -> float:
        return compute_precision_recall_f1(self.correct, self.predicted, self.gold)["f1"]

    def _get_mentions(self, document: Document) -> set[tuple[int, int, str | None]]:
        return {
            (mention["start"], mention["end"], None if self.ignore_types else entity.get("type"))
            for entity in document["entities"]
            for mention in entity["mentions"]
        }


def evaluate_raw_text(
    model: FewShotModel,
    recognizer: EntityRecognizer,
    documents: Sequence[Document],
    episodes: Sequence[Episode],
    descriptions: Mapping[str, str],
    threshold: float | None = None,
) -> dict[str, Any]:
    """Extract each episode's relations from its queries' text alone, and with their annotated entities.

    A recognized entity counts as the annotated one that it overlaps most.

    Args:
        model: A few-shot model.
        recognizer: Finds the entities.
        documents: The annotated documents that the episodes index.
        episodes: The episodes.
        descriptions: The description of each label that has one.
        threshold: Overrides the model's default threshold.

    Returns:
        The number of `episodes`, `mention_f1`, `macro_f1` and `micro_f1` from raw text, and the last two for
        `given_entities`.
    """
    mentions = MentionCounts(ignore_types=not all(e.get("type") for d in documents for e in d["entities"]))
    raw_counts, given_counts = RelationCounts(), RelationCounts()
    for episode in create_progress_bar(episodes, "Scoring raw text", "episode"):
        support = [_keep_labels(documents[index], episode.relations) for index in episode.support]
        labels = episode.relations if model.supports_zero_shot else {*get_labels(document) for document in support}
        task = build_task(
            model, support, Descriptions({label: get_description(label, descriptions) for label in labels})
        )
        task.corrections = None  # a query that repeats a support document must not be looked up
        queries = [documents[index] for index in episode.query]
        raw_results = extract(model, task, [query["text"] for query in queries], recognizer, threshold)
        for query, raw, given in zip(queries, raw_results, extract(model, task, queries, None, threshold), strict=True):
            gold = filter_triples(query, episode.relations)
            raw_counts.add(align_triples(raw, query), gold)
            given_counts.add(align_triples(given, query), gold)
            mentions.add(align_types(raw, task.entity_types), query)
    raw_scores, given_scores = (
        {name: counts.compute_scores()[name] for name in ("macro_f1", "micro_f1")}
        for counts in (raw_counts, given_counts)
    )
    return {"episodes": len(episodes), "mention_f1": mentions.f1, **raw_scores, "given_entities": given_scores}


def _keep_labels(document: Document, labels: Collection[str]) -> Document:
    return document.replace_fields(relations=[r for r in document.get("relations", []) if r["label"] in labels])
