"""Pre-trains an encoder with CP or MTB. The sentences are streamed to disk, and only their ids stay in memory."""

import json
import random
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import datasets
import torch

from modeling_rapl.document import Document, InputError, create_document, get_entity_name
from modeling_rapl.modeling_pretraining import PretrainingModel
from modeling_rapl.sentence_pairs import find_adjacent_pairs, get_label, get_mention_span
from modeling_rapl.sentences import split_sentences
from modeling_rapl.training.config import Recipe, at_least_one, fraction
from modeling_rapl.training.data.input_modes import mask_entities
from modeling_rapl.training.data.pretraining_pairs import (
    SentencePair,
    sample_same_entity_pairs,
    sample_same_relation_pairs,
)
from modeling_rapl.training.data.sentences import SentenceData, stream_sources

from .base import TrainingMethod, freeze_lower_layers

_PLACEHOLDER_LABEL = "unlabelled"


@dataclass
class PretrainingData(SentenceData):
    """The `data` keys of the task `pretrain`."""

    couples_per_batch: int = at_least_one(32)
    blank_rate: float = fraction(0.7)


class PretrainingMethod(TrainingMethod):
    """Trains on sentence pairs that are resampled in each epoch. It has no dev data."""

    model_class, data_class, supports_epochs = PretrainingModel, PretrainingData, True
    model: PretrainingModel
    data: PretrainingData

    def __init__(self, recipe: Recipe) -> None:
        super().__init__(recipe)
        self.is_cp = self.model.config.objective == "cp"
        self.label_ids: list[int] = []
        self.entity_pairs: list[tuple[int, int]] = []
        Path(recipe.output).mkdir(parents=True, exist_ok=True)
        self.cache_directory = tempfile.TemporaryDirectory(prefix=".sentences", dir=recipe.output)
        try:
            self.rows = datasets.Dataset.from_generator(
                self._generate_rows, cache_dir=self.cache_directory.name, fingerprint="sentences"
            )
        except datasets.exceptions.DatasetGenerationError as error:
            raise (error.__cause__ or error) from None
        self.get_epoch_pairs = lru_cache(maxsize=2)(self._sample_epoch_pairs)
        if not self.get_epoch_pairs(0):
            requirement = "relation" if self.is_cp else "head and tail, and two that share only one of them"
            raise InputError(f"Pre-training requires two sentences with the same {requirement}. Add documents.")
        freeze_lower_layers(self.model, self.data.frozen_layers)

    def _generate_rows(self) -> Iterator[dict[str, str]]:
        documents = stream_sources(self.data.train, self.recipe.data_dir)
        ids: dict[str, int] = {}
        sentence_hashes = set()
        for sentence in self.data.extract_sentences(documents if self.is_cp else map(_add_unlabelled_pairs, documents)):
            spans = [get_mention_span(sentence, role) for role in (0, 1)]
            head, tail = (_get_entity_key(sentence, role) for role in (0, 1))
            sentence_hash, is_disjoint = hash((sentence["text"], *spans)), min(spans)[1] <= max(spans)[0]
            if sentence_hash not in sentence_hashes and head != tail and is_disjoint and _is_one_sentence(sentence):
                sentence_hashes.add(sentence_hash)
                self.label_ids.append(ids.setdefault(get_label(sentence), len(ids)))
                self.entity_pairs.append((ids.setdefault(head, len(ids)), ids.setdefault(tail, len(ids))))
                yield {"sentence": json.dumps({key: sentence[key] for key in ("text", "entities")}, default=str)}
        if not sentence_hashes:
            raise InputError(f"{', '.join(self.data.train)} has no related pair in one sentence. Pass other documents.")

    def _sample_epoch_pairs(self, epoch: int) -> list[SentencePair]:
        rng = random.Random(f"{self.recipe.seed} epoch {epoch}")
        if self.is_cp:
            return sample_same_relation_pairs(self.label_ids, rng)
        return sample_same_entity_pairs(self.entity_pairs, rng)

    def count_batches_per_epoch(self) -> float:
        return len(self.get_epoch_pairs(0)) / self.data.couples_per_batch

    def get_batch(self, batch_index: int) -> dict[str, Any]:
        batch_size, pair_count = self.data.couples_per_batch, len(self.get_epoch_pairs(0))
        positions = range(batch_index * batch_size, (batch_index + 1) * batch_size)
        pairs = [self.get_epoch_pairs(position // pair_count)[position % pair_count] for position in positions]
        rng, sentences = self.create_batch_rng(batch_index), []
        for row in self.rows[[*pair[:2] for pair in pairs]]["sentence"]:
            masked_roles = [role for role in (0, 1) if rng.random() < self.data.blank_rate]
            sentences.append(mask_entities(create_document(json.loads(row), "a sentence"), masked_roles))
        labels = torch.tensor([target for _, _, target in pairs]).repeat_interleave(2 if self.is_cp else 1)
        return {"documents": self.model.processor(sentences), "labels": labels}


def _add_unlabelled_pairs(document: Document) -> Document:
    """MTB needs no labels: an unannotated document contributes each pair in a sentence, ordered by entity key."""
    if "relations" in document:
        return document
    pairs = [sorted(pair, key=lambda index: _get_entity_key(document, index)) for pair in find_adjacent_pairs(document)]
    return document.replace_fields(
        relations=[{"head": head, "tail": tail, "label": _PLACEHOLDER_LABEL} for head, tail in pairs]
    )


def _get_entity_key(document: Document, index: int) -> str:
    return str(document["entities"][index].get("concept") or get_entity_name(document, index).casefold())


def _is_one_sentence(sentence: Document) -> bool:
    first_start, last_start = sorted(get_mention_span(sentence, role)[0] for role in (0, 1))
    return not any(first_start < start <= last_start for start, _ in split_sentences(sentence))
