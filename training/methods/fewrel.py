"""N-way K-shot training on sentences, as in FewRel."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from typing import Any

import torch

from modeling_rapl.document import InputError
from modeling_rapl.modeling_sentence_prototypes import SentencePrototypeModel, compute_episode_logits
from modeling_rapl.training.config import Recipe, at_least_one
from modeling_rapl.training.data.corpora import declare_source
from modeling_rapl.training.data.sentences import SentenceData

from .base import TrainingMethod, freeze_lower_layers

_EPISODES_PER_CHUNK = 500


@dataclass
class FewRelData(SentenceData):
    """The `data` keys of the task `fewrel`."""

    dev: list[str] = declare_source([])
    test: list[str] = declare_source([])
    ways: int = field(default=5, metadata={"ge": 2})
    train_ways: int = 0
    shots: int = at_least_one(1)
    queries: int = at_least_one(1)
    episodes_per_batch: int = at_least_one(4)
    test_episodes: int = at_least_one(10_000)
    test_per_relation: int = 0

    def __post_init__(self) -> None:
        if self.train_ways == 1:
            raise InputError("`data.train_ways` must be >= 2, or 0 to use `data.ways`, got 1.")


class _SentenceEpisodeSampler:
    def __init__(
        self, data: FewRelData, sources: Sequence[str], data_dir: str, ways: int, max_per_label: int = 0
    ) -> None:
        self.ways, self.sentences_per_way = ways, data.shots + data.queries
        sentences_by_label = data.load_sentences_by_label(sources, data_dir, max_per_label)
        groups = [group for group in sentences_by_label.values() if len(group) >= self.sentences_per_way]
        if len(groups) < ways:
            raise InputError(
                f"{', '.join(sources)} must have {ways} relations with {self.sentences_per_way} sentences each, "
                f"got {len(groups)}."
            )
        self.sentences = [*group for group in groups]
        self.label_ranges = [range(*bounds) for bounds in pairwise(accumulate(map(len, groups), initial=0))]

    def sample_episodes(self, episode_count: int, rng: random.Random) -> torch.Tensor:
        """Return [episodes, ways, shots + queries] indices into `sentences`."""
        return torch.tensor(
            [
                [rng.sample(indices, self.sentences_per_way) for indices in rng.sample(self.label_ranges, self.ways)]
                for _ in range(episode_count)
            ]
        )


class FewRelMethod(TrainingMethod):
    """Trains on sampled episodes, and validates by accuracy."""

    model_class, data_class = SentencePrototypeModel, FewRelData
    model: SentencePrototypeModel
    data: FewRelData

    def __init__(self, recipe: Recipe) -> None:
        super().__init__(recipe)
        data, data_dir = self.data, recipe.data_dir
        self.sampler = _SentenceEpisodeSampler(data, data.train, data_dir, data.train_ways or data.ways)
        self.dev_dataset, self.test_dataset = (
            _SentenceEpisodeSampler(data, sources, data_dir, data.ways, data.test_per_relation) if sources else None
            for sources in (data.dev, data.test)
        )
        freeze_lower_layers(self.model, data.frozen_layers)

    def get_batch(self, batch_index: int) -> dict[str, Any]:
        sampled = self.sampler.sample_episodes(self.data.episodes_per_batch, self.create_batch_rng(batch_index))
        indices, episodes = sampled.unique(return_inverse=True)
        documents = self.model.processor([self.sampler.sentences[index] for index in indices.tolist()])
        return {"documents": documents, "episodes": episodes, "shots": self.data.shots}

    def validate(self) -> float | None:
        return self._compute_accuracy(self.dev_dataset) if self.dev_dataset else None

    def test(self) -> dict[str, Any]:
        return {"episodes": self.data.test_episodes, "accuracy": self._compute_accuracy(self.test_dataset)}

    def _compute_accuracy(self, sampler: _SentenceEpisodeSampler) -> float:
        """Each sentence is encoded once, and the episodes do not depend on the recipe's seed."""
        vectors = self.model.embed(sampler.sentences).cpu()
        chunks = sampler.sample_episodes(self.data.test_episodes, random.Random(0)).split(_EPISODES_PER_CHUNK)
        predictions = [compute_episode_logits(vectors[chunk], self.data.shots).argmax(-1) for chunk in chunks]
        return (torch.cat(predictions) == torch.arange(self.data.ways)[:, None]).double().mean().item()
