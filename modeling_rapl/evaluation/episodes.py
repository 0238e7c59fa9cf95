"""Scores few-shot episodes, encoding each document once."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import torch
from torch import Tensor
from tqdm.auto import tqdm

from modeling_rapl.batching import iter_batches
from modeling_rapl.datasets_scripts.benchmarks import Benchmark
from modeling_rapl.devices import copy_to_host
from modeling_rapl.document import Document
from modeling_rapl.extraction import check_few_shot, choose_threshold, select_relations
from modeling_rapl.metrics.counts import Triple, filter_triples
from modeling_rapl.metrics.episode_scores import (
    EpisodePredictions,
    analyze_predictions,
    count_predictions,
    merge_episodes,
)
from modeling_rapl.modeling_few_shot import FewShotModel
from modeling_rapl.task import EmbeddedDocument, Episode, SupportEncoding, get_description

from .thresholds import search_thresholds
lazy from .clustering import project_sample


class EmbeddedCorpus:
    """Caches the pair features of the documents that a set of episodes uses.

    Args:
        model: A few-shot model in evaluation mode.
        documents: The documents that the episodes index.
        episodes: All episodes that will be scored.
        descriptions: The description of each label that has one.

    Raises:
        InputError: `model` is not a few-shot model.
    """

    @torch.no_grad()
    def __init__(
        self,
        model: FewShotModel,
        documents: Sequence[Document],
        episodes: Iterable[Episode],
        descriptions: Mapping[str, str],
    ) -> None:
        check_few_shot(model)
        self.model, self.documents = model, documents
        support_indices: set[int] = set()
        query_indices: set[int] = set()
        labels: set[str] = set()
        for episode in episodes:
            support_indices.update(episode.support)
            query_indices.update(episode.query)
            labels.update(episode.relations)
        self.descriptions = texts = {label: get_description(label, descriptions) for label in sorted(labels)}
        self.relations = model.embed_relations(model.processor.tokenize_descriptions(texts))
        self.embedded: dict[int, EmbeddedDocument] = {}
        indices = sorted(support_indices | query_indices, key=lambda index: (len(documents[index]["text"]), index))
        for batch in iter_batches(create_progress_bar(indices, "Encoding", "document")):
            encodings = model.encode(model.processor([documents[index] for index in batch]))
            for index, encoded in zip(batch, encodings, strict=True):
                chunks = list(model.embed_pairs(encoded))
                is_support = index in support_indices
                summary = model.summarize_document(encoded, chunks, list(texts), self.relations) if is_support else None
                self.embedded[index] = EmbeddedDocument(encoded.tokens, chunks, summary)

    @torch.no_grad()
    def score_episode(self, episode: Episode) -> tuple[SupportEncoding, Iterator[Tensor]]:
        """Fit an episode's support set and score its queries.

        Args:
            episode: An episode over the embedded documents.

        Returns:
            The support encoding, and an iterator over each query's [entities, entities, labels] scores on the host.
        """
        descriptions = {label: self.descriptions[label] for label in episode.relations}
        task = self.model.build_task([self.embedded[index] for index in episode.support], descriptions, self.relations)
        return task, self._score_queries(task, [self.embedded[index] for index in episode.query])

    @torch.no_grad()
    def _score_queries(self, task: SupportEncoding, queries: list[EmbeddedDocument]) -> Iterator[Tensor]:
        yield from copy_to_host(
            self.model.compute_all_scores(task, ((query.tokens, query.chunks) for query in queries))
        )

    def predict_episodes(
        self, episodes: Sequence[Episode], threshold: float | None = None
    ) -> Iterator[EpisodePredictions]:
        """Predict the triples of each query.

        Args:
            episodes: Episodes over the embedded documents. Those with the same support and labels are merged.
            threshold: Overrides the model's default threshold.

        Yields:
            The predictions of each merged episode.
        """
        for episode, query_scores in self._iter_scored_triples(episodes, threshold):
            yield EpisodePredictions(episode, [set(scores) for scores in query_scores])

    def find_best_threshold(self, episodes: Sequence[Episode], thresholds: Sequence[float]) -> tuple[float, float]:
        """Select the threshold with the highest macro F1.

        Args:
            episodes: Episodes over the embedded documents.
            thresholds: The candidates. The first one wins a tie.

        Returns:
            The threshold and its macro F1.
        """
        examples = (
            (scores, filter_triples(self.documents[index], episode.relations))
            for episode, query_scores in self._iter_scored_triples(episodes, min(thresholds))
            for index, scores in zip(episode.query, query_scores, strict=True)
        )
        return search_thresholds(examples, thresholds, "macro_f1")

    @torch.no_grad()
    def _iter_scored_triples(
        self, episodes: Sequence[Episode], threshold: float | None
    ) -> Iterator[tuple[Episode, list[dict[Triple, float]]]]:
        """Yield each merged episode with, for each of its queries, the scores of the triples above `threshold`."""
        for episode in create_progress_bar(merge_episodes(episodes), "Scoring", "task"):
            query_indices = tuple(set(episode.query))
            task, grids = self.score_episode(replace(episode, query=query_indices))
            cutoff = choose_threshold(self.model, task, threshold)
            scores = {
                index: {relation[:3]: relation[3] for relation in select_relations(grid, task.labels, cutoff)}
                for index, grid in zip(query_indices, grids, strict=True)
            }
            yield episode, [scores[index] for index in episode.query]

    def project_support(self, episodes: Sequence[Episode]) -> list[dict[str, Any]]:
        """Project a sample of the support instances to two dimensions with t-SNE.

        Args:
            episodes: Episodes over the embedded documents.

        Returns:
            The `label` and the `position` of each sampled instance.
        """
        keys = {(index, label) for episode in episodes for index in episode.support for label in episode.relations}
        groups = [
            (label, vectors)
            for index, label in sorted(keys)
            if (vectors := self.model.get_instances(self.embedded[index].summary).get(label)) is not None
        ]
        labels = [label for label, vectors in groups for _ in vectors]
        points = torch.cat([vectors for _, vectors in groups]).float().cpu().numpy()
        return [{"label": labels[index], "position": position} for index, position in project_sample(points).items()]


def create_progress_bar[Item](items: Iterable[Item], title: str, unit: str) -> Iterable[Item]:
    """Wrap `items` in a progress bar that is shown only on a terminal. `unit` is a singular noun."""
    return tqdm(items, desc=title, unit=f" {unit}s", leave=False, disable=None)


def summarize_predictions(
    predictions: Iterable[EpisodePredictions], benchmark: Benchmark, analysis: bool = False
) -> dict[str, Any]:
    """Score the predictions for a benchmark.

    Args:
        predictions: The predictions for all its episodes.
        benchmark: Provides the gold documents.
        analysis: Add the results of `analyze_predictions`.

    Returns:
        The number of `episodes`, and the results of `RelationCounts.compute_scores`.
    """
    documents = benchmark.documents
    scores = (
        analyze_predictions(predictions, documents)
        if analysis
        else count_predictions(predictions, documents).compute_scores()
    )
    return {"episodes": len(benchmark.episodes), **scores}


def evaluate_benchmarks(
    model: FewShotModel, benchmarks: Mapping[str, Benchmark], threshold: float | None = None, analysis: bool = False
) -> dict[str, dict[str, Any]]:
    """Evaluate a few-shot model. Benchmarks that share a list of documents share its encoding.

    Args:
        model: A few-shot model in evaluation mode.
        benchmarks: The benchmarks by name.
        threshold: Overrides the model's default threshold.
        analysis: Add the results of `analyze_predictions`, and those of `project_support` as `support_map`.

    Returns:
        The results of `summarize_predictions` by benchmark name.

    Raises:
        InputError: `model` is not a few-shot model, or `threshold` is out of range.
    """
    names_by_corpus = defaultdict(list)
    for name, benchmark in benchmarks.items():
        names_by_corpus[id(benchmark.documents)].append(name)
    results: dict[str, dict[str, Any]] = {}
    for names in names_by_corpus.values():
        first, all_episodes = benchmarks[names[0]], [*benchmarks[name].episodes for name in names]
        corpus = EmbeddedCorpus(model, first.documents, all_episodes, first.descriptions)
        for name in names:
            episodes = benchmarks[name].episodes
            results[name] = summarize_predictions(
                corpus.predict_episodes(episodes, threshold), benchmarks[name], analysis
            )
            if analysis:
                results[name]["support_map"] = corpus.project_support(episodes)
        del corpus  # free its features before the next corpus is encoded
    return {name: results[name] for name in benchmarks}
