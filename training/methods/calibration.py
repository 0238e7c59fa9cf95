"""Trains the default model's calibrator on episodes, over a frozen encoder."""

import random
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn

from modeling_rapl.document import Document, InputError, get_labels
from modeling_rapl.matcher_support import summarize_support
from modeling_rapl.modeling_base import RelationOutput
from modeling_rapl.modeling_matcher import MatcherModel
from modeling_rapl.task import get_description
from modeling_rapl.training.config import Recipe, at_least_one
from modeling_rapl.training.data.augmentation import sample_excerpt
from modeling_rapl.training.data.calibration_corpora import (
    CalibrationCorpus,
    build_documents_from_sentences,
    build_wording_corpus,
    embed_documents,
    restrict_to_sentences,
)
from modeling_rapl.training.data.calibration_episodes import CalibrationEpisode, sample_episode
from modeling_rapl.training.data.corpora import CorpusData, load_descriptions, load_training_documents, remove_labels
from modeling_rapl.training.data.unrelated_sentences import UnrelatedSentences

from .base import TrainingMethod

_CORPUS_WEIGHTS = {
    "unseen": 40,
    "seen": 10,
    "unseen nearby": 8,
    "wording": 9,
    "unseen short": 8,
    "seen short": 8,
    "any length": 8,
}
_SENTENCE_CORPUS_WEIGHT = 9
_EXCERPTS_PER_DOCUMENT, _UNRELATED_PER_DOCUMENT = 3, 1.5


@dataclass
class CalibrationData(CorpusData):
    episodes_per_batch: int = at_least_one(4)


class CalibrationMethod(TrainingMethod):
    """The recipe task `calibrate`."""

    model_class = MatcherModel
    data_class = CalibrationData
    model: MatcherModel
    data: CalibrationData

    def __init__(self, recipe: Recipe) -> None:
        super().__init__(recipe)
        self.objective = CalibrationObjective(self.model)
        self.model.requires_grad_(False).calibrator.requires_grad_(True)
        self.corpora: list[tuple[CalibrationCorpus, int]] = []

    def prepare(self) -> None:
        data, directory = self.data, self.recipe.data_dir
        trained_on, held_out = data.split(directory)
        documents = held_out or trained_on
        texts = _get_descriptions(documents, load_descriptions(data.train, data.relations, directory))
        unseen = {label: text for label, text in texts.items() if label in data.held_out}
        seen = {label: text for label, text in texts.items() if label not in unseen}
        rng, unrelated = random.Random(f"{self.recipe.seed} short"), UnrelatedSentences(documents)
        excerpts = [sample_excerpt(document, rng) for document in documents for _ in range(_EXCERPTS_PER_DOCUMENT)]
        excerpts += [unrelated.sample_sentence(rng) for _ in range(round(_UNRELATED_PER_DOCUMENT * len(documents)))]
        embedded, short = embed_documents(self.model, documents), embed_documents(self.model, excerpts)
        corpora = {
            "unseen": CalibrationCorpus(embedded, unseen, allow_inverse_relations=False),
            "seen": CalibrationCorpus(embedded, seen, allow_inverse_relations=False),
            "unseen short": CalibrationCorpus(short, unseen, allow_inverse_relations=False, hard_negative_count=4),
            "seen short": CalibrationCorpus(short, seen, allow_inverse_relations=False, hard_negative_count=4),
            "any length": CalibrationCorpus(
                short + embedded[::2], texts, allow_inverse_relations=False, hard_negative_count=3
            ),
            "unseen nearby": CalibrationCorpus(restrict_to_sentences(embedded), unseen, allow_inverse_relations=False),
            "wording": build_wording_corpus(embedded, self.model),
        }
        self.corpora = [(corpus, _CORPUS_WEIGHTS[name]) for name, corpus in corpora.items()]
        for source, count in data.sentences.items():
            sentences = remove_labels(load_training_documents(source, directory), data.exclude)
            documents = build_documents_from_sentences(sentences, count, random.Random(f"{self.recipe.seed} {source}"))
            texts = _get_descriptions(documents, load_descriptions(source, "", directory))
            self.corpora.append(
                (
                    CalibrationCorpus(embed_documents(self.model, documents), texts, allow_inverse_relations=True),
                    _SENTENCE_CORPUS_WEIGHT,
                )
            )
        self.corpora = [(corpus, weight) for corpus, weight in self.corpora if corpus.documents_by_label]
        if not self.corpora:
            raise InputError("Calibration needs a relation that occurs in four documents. Give more documents.")

    def get_batch(self, batch_index: int) -> dict[str, Any]:
        rng = self.create_batch_rng(batch_index)
        corpora, weights = zip(*self.corpora, strict=True)
        return {
            "episodes": [sample_episode(p, rng) for p in rng.choices(corpora, weights, k=self.data.episodes_per_batch)]
        }


def _get_descriptions(documents: list[Document], descriptions: dict[str, str]) -> dict[str, str]:
    return {
        label: get_description(label, descriptions)
        for label in sorted({*get_labels(document) for document in documents})
    }


class CalibrationObjective(nn.Module):
    """Fits each episode's support without gradients, and sums the calibration loss of its queries."""

    def __init__(self, model: MatcherModel) -> None:
        super().__init__()
        self.model = model

    def forward(self, episodes: list[CalibrationEpisode]) -> RelationOutput:
        model = self.model
        losses: list[Tensor] = []
        for episode in episodes:
            labels = list(episode.descriptions)
            with torch.no_grad():
                relations = model.embed_relations(model.processor.tokenize_descriptions(episode.descriptions))
                summaries = [summarize_support(d.tokens, d.chunks, labels) for d in episode.support]
                task = model.fit_task(summaries, labels, relations)
            losses.append(model.compute_calibration_loss(task, ((d.tokens, d.chunks) for d in episode.queries)))
        return RelationOutput(loss=torch.stack(losses).sum() / len(episodes) / 20)
