"""Scores over few-shot episodes, and the analyses of Meng et al. (2023)."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from modeling_rapl.task import Episode

from .counts import RelationCounts, Triple, filter_triples

Documents = Sequence[Mapping[str, Any]]
_NOTA_BOUNDARIES, _NOTA_GROUPS = (0.95, 0.97, 0.99), ("under 95 %", "95 to 97 %", "97 to 99 %", "99 to 100 %")
_SUPPORT_GROUPS = (*map(str, range(10)), "10 or more")
_BOOTSTRAP_SAMPLES = 1000


@dataclass
class EpisodePredictions:
    """The triples that a model predicted for one episode."""

    episode: Episode
    predicted: list[set[Triple]]  # one set per query

    def iter_queries(self, documents: Documents) -> Iterator[tuple[int, set[Triple], set[Triple]]]:
        """Yield each query's index in `documents`, its predictions, and its gold triples of the episode's labels."""
        for index, predicted in zip(self.episode.query, self.predicted, strict=True):
            yield index, predicted, filter_triples(documents[index], self.episode.relations)


def merge_episodes(episodes: Iterable[Episode]) -> list[Episode]:
    """Concatenate the queries of `episodes` with the same support and labels, so that each support is fitted once."""
    queries: dict[tuple[tuple[int, ...], tuple[str, ...]], list[int]] = defaultdict(list)
    for episode in episodes:
        queries[episode.support, episode.relations] += episode.query
    return [Episode(support, tuple(indices), labels) for (support, labels), indices in queries.items()]


def count_predictions(
    predictions: Iterable[EpisodePredictions], documents: Documents, counts: RelationCounts | None = None
) -> RelationCounts:
    """Count the correct, predicted and gold triples of all queries.

    Args:
        predictions: The predictions of each episode.
        documents: The gold documents that the episodes index.
        counts: Existing counts to update in place.

    Returns:
        The accumulated counts.
    """
    counts = counts or RelationCounts()
    for episode_predictions in predictions:
        for _, predicted, gold in episode_predictions.iter_queries(documents):
            counts.add(predicted, gold)
    return counts


def analyze_predictions(predictions: Iterable[EpisodePredictions], documents: Documents) -> dict[str, Any]:
    """Compute the scores with a confidence interval and two breakdowns.

    Args:
        predictions: The predictions of each episode.
        documents: The gold documents that the episodes index.

    Returns:
        Those of `RelationCounts.compute_scores`; `macro_f1_interval`; `by_nota_rate`, by the fraction of a query's
        pairs without a relation; and `by_support_instances`, by a label's number of support examples.
    """
    total_counts, episode_counts = RelationCounts(), []
    by_nota, by_support = ({name: RelationCounts() for name in names} for names in (_NOTA_GROUPS, _SUPPORT_GROUPS))
    for episode_predictions in predictions:
        episode = episode_predictions.episode
        example_counts = Counter(
            label for index in episode.support for _, _, label in filter_triples(documents[index], episode.relations)
        )
        episode_counts.append(RelationCounts())
        for index, predicted, gold in episode_predictions.iter_queries(documents):
            entity_count = len(documents[index]["entities"])
            nota_rate = 1 - len({triple[:2] for triple in gold}) / max(1, entity_count * (entity_count - 1))
            nota_group = _NOTA_GROUPS[bisect_right(_NOTA_BOUNDARIES, nota_rate)]
            for counts in (total_counts, episode_counts[-1], by_nota[nota_group]):
                counts.add(predicted, gold)
            for label in episode.relations:
                support_group = _SUPPORT_GROUPS[min(example_counts[label], len(_SUPPORT_GROUPS) - 1)]
                by_support[support_group].add(*({t for t in triples if t[2] == label} for triples in (predicted, gold)))
    return total_counts.compute_scores() | {
        "macro_f1_interval": _bootstrap_interval(episode_counts, sorted(total_counts.gold)),
        "by_nota_rate": _summarize_groups(by_nota),
        "by_support_instances": _summarize_groups(by_support),
    }


def _summarize_groups(groups: dict[str, RelationCounts]) -> dict[str, dict[str, float]]:
    results = {name: counts.compute_scores() for name, counts in groups.items() if counts.gold}
    return {name: {key: scores[key] for key in ("macro_f1", "micro_f1", "gold")} for name, scores in results.items()}


def _bootstrap_interval(episode_counts: list[RelationCounts], labels: list[str]) -> list[float]:
    """Return the 95 % interval of macro F1. It resamples episodes, since the queries of one are not independent."""
    table = np.array(  # [episodes, 3, labels]
        [[[row[label] for label in labels] for row in (c.correct, c.predicted, c.gold)] for c in episode_counts], float
    )
    rng, scores = np.random.default_rng(0), []
    for _ in range(_BOOTSTRAP_SAMPLES):
        weights = np.bincount(rng.integers(len(table), size=len(table)), minlength=len(table))
        correct, predicted, gold = np.tensordot(weights, table, 1)
        f1 = 2 * correct[gold > 0] / (predicted + gold)[gold > 0]
        scores.append(f1.mean() if len(f1) else 0.0)
    return np.quantile(scores, [0.025, 0.975]).tolist()
