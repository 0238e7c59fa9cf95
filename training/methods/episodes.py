"""Episodic training, for RAPL and the DL-MNAV family."""

from dataclasses import dataclass
from typing import Any

from modeling_rapl.datasets_scripts.episodes import EpisodeSampler
from modeling_rapl.evaluation.episodes import EmbeddedCorpus
from modeling_rapl.modeling_prototypes import PrototypeModel
from modeling_rapl.task import Episode, get_description
from modeling_rapl.training.config import Recipe, at_least_one
from modeling_rapl.training.data.corpora import (
    declare_source,
    load_descriptions,
    load_development_set,
    load_training_documents,
    read_description_records,
    read_development_records,
)

from .base import TrainingMethod, freeze_lower_layers

_THRESHOLDS = (0.5, 0.4, 0.3, 0.2, 0.15, 0.1, 0.05, 0.02)  # the first wins a tie


@dataclass
class EpisodeData:
    """The `data` keys of the task `episodes`."""

    train: str = declare_source("fredo:train", required=True)
    dev: str = declare_source("fredo-dev-1doc", read_development_records)
    relations: str = declare_source("", read_description_records)
    support: int = at_least_one(1)
    queries: int = at_least_one(3)
    schema: bool = False
    mirrored: bool = False
    episodes_per_batch: int = at_least_one(4)
    dev_episodes: int = at_least_one(500)
    choose_threshold: bool = False
    frozen_layers: int = 0


class EpisodeMethod(TrainingMethod):
    """Trains on sampled episodes, and validates by macro F1."""

    model_class, data_class = PrototypeModel, EpisodeData
    model: PrototypeModel
    data: EpisodeData

    def __init__(self, recipe: Recipe) -> None:
        super().__init__(recipe)
        data = self.data
        self.documents = load_training_documents(data.train, recipe.data_dir)
        self.descriptions = load_descriptions(data.train, data.relations, recipe.data_dir)
        self.sampler = EpisodeSampler(self.documents, data.support, data.queries, data.schema, recipe.seed)
        self.dev_dataset = load_development_set(
            data.dev, data.dev_episodes, data.support, self.descriptions, recipe.data_dir
        )
        freeze_lower_layers(self.model, data.frozen_layers)

    def get_batch(self, batch_index: int) -> dict[str, Any]:
        batch_size = self.data.episodes_per_batch
        episodes = list(self.sampler.take(batch_size, start=batch_index * batch_size))
        if self.data.mirrored:
            episodes += [self.sampler.swap_support_and_query(episode) for episode in episodes]
        indices = sorted({index for episode in episodes for index in episode.support + episode.query})
        labels = sorted({*episode.relations for episode in episodes})
        processor = self.model.processor
        return {
            "documents": processor([self.documents[index] for index in indices]),
            "episodes": [
                Episode(tuple(map(indices.index, e.support)), tuple(map(indices.index, e.query)), e.relations)
                for e in episodes
            ],
            "descriptions": processor.tokenize_descriptions(
                {label: get_description(label, self.descriptions) for label in labels}
            ),
        }

    def start(self) -> None:
        if self.recipe.steps and not self.recipe.start_from:
            batch = self.get_batch(0)
            self.model.initialize_nota(batch["documents"], batch["episodes"])

    def validate(self) -> float | None:
        if (dev := self.dev_dataset) is None:
            return None
        corpus = EmbeddedCorpus(self.model, dev.documents, dev.episodes, dev.descriptions)
        config = self.model.config
        thresholds = _THRESHOLDS if self.data.choose_threshold else [config.threshold]
        config.threshold, score = corpus.find_best_threshold(dev.episodes, thresholds)
        return score
