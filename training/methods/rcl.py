"""Trains RCL on the seen relations, and clusters the sentences of the unseen ones."""

import random
from dataclasses import dataclass
from statistics import fmean
from typing import Any

import numpy as np

from modeling_rapl.document import InputError
from modeling_rapl.evaluation.clustering import run_k_means
from modeling_rapl.metrics.cluster_scores import compute_cluster_scores
from modeling_rapl.modeling_rcl import RclModel
from modeling_rapl.sentence_pairs import get_label
from modeling_rapl.training.config import Recipe, at_least_one, fraction
from modeling_rapl.training.data.sentences import SentenceData, split_sentences_randomly

from .base import TrainingMethod, freeze_lower_layers, get_shuffled_batch, set_recipe_labels


@dataclass
class RclData(SentenceData):
    """The `data` keys of the task `rcl`."""

    unseen: int = 0
    seen: int = 0
    draws: int = at_least_one(1)
    few_shot_share: float = fraction(0.0)
    per_relation: int = 0
    test_per_relation: int = 0
    sentences_per_batch: int = at_least_one(32)


class RclMethod(TrainingMethod):
    """Trains on shuffled sentences. It keeps the last checkpoint, since the unseen relations are the test set."""

    model_class, data_class, supports_epochs = RclModel, RclData, True
    model: RclModel
    data: RclData

    def __init__(self, recipe: Recipe) -> None:
        data = self.parse_data_config(recipe)  # the model's labels come from the data
        groups = data.load_sentences_by_label(data.train, recipe.data_dir, data.per_relation)
        rng = random.Random(f"{recipe.seed} split")
        labels = rng.sample(list(groups), len(groups))
        if data.unseen + max(1, data.seen) > len(labels):
            raise InputError(f"`data.train` has {len(labels)} relations. Lower `data.seen` or `data.unseen`.")
        seen_labels = labels[data.unseen :][: data.seen or None]
        unseen_labels = [label for label in labels if label not in seen_labels]
        self.unseen_label_sets = [unseen_labels[: data.unseen]]
        self.unseen_label_sets += [rng.sample(unseen_labels, data.unseen) for _ in range(data.draws - 1)]
        self.sentences, self.test_dataset = [*groups[label] for label in sorted(seen_labels)], []
        for label in dict.fromkeys(label for label_set in self.unseen_label_sets for label in label_set):
            train_sentences, test_sentences = split_sentences_randomly(groups[label], data.few_shot_share, recipe.seed)
            if not test_sentences:
                raise InputError(f"No test sentence is left for {label!r}. Lower `data.few_shot_share`.")
            self.sentences += train_sentences
            self.test_dataset += test_sentences[: data.test_per_relation or None]
        super().__init__(set_recipe_labels(recipe, map(get_label, self.sentences)))
        freeze_lower_layers(self.model, data.frozen_layers)

    def count_batches_per_epoch(self) -> float:
        return len(self.sentences) / self.data.sentences_per_batch

    def get_batch(self, batch_index: int) -> dict[str, Any]:
        indices = get_shuffled_batch(len(self.sentences), self.data.sentences_per_batch, batch_index, self.recipe.seed)
        return self.model.collate_sentences([self.sentences[index] for index in indices])

    def test(self) -> dict[str, Any]:
        """Cluster each set of unseen labels separately, and return the mean scores."""
        vectors = self.model.embed(self.test_dataset).float().cpu().numpy()
        labels = np.array(list(map(get_label, self.test_dataset)))
        scores = []
        for mask in (np.isin(labels, label_set) for label_set in self.unseen_label_sets):
            clusters = run_k_means(vectors[mask], self.data.unseen, self.recipe.seed).labels_
            scores.append(compute_cluster_scores(clusters, labels[mask].tolist()))
        mean_scores = {name: fmean(set_scores[name] for set_scores in scores) for name in scores[0]}
        return {"unseen": sorted(set(labels.tolist())), "sentences": len(self.test_dataset)} | mean_scores
