"""Trains the default model's encoder and pair vectors. Every document in a batch is support for all the others."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from torch import Tensor, nn

from modeling_rapl.datasets_scripts.episodes import group_documents_by_label
from modeling_rapl.document import Document, InputError, get_labels
from modeling_rapl.modeling_base import RelationOutput
from modeling_rapl.modeling_matcher import MatcherModel
from modeling_rapl.pairs import build_label_matrix
from modeling_rapl.processing_rapl import TokenizedDocument
from modeling_rapl.task import get_description
from modeling_rapl.training.config import Recipe, at_least_one, fraction
from modeling_rapl.training.data.augmentation import NameSwapper, add_distractor_entities, mask_entity_names
from modeling_rapl.training.data.corpora import CorpusData, load_descriptions, load_training_documents, remove_labels
from modeling_rapl.training.data.lexicon import build_lexicon
from modeling_rapl.training.data.unrelated_sentences import UnrelatedSentences

from .base import TrainingMethod, freeze_lower_layers

_SENTENCE_CORPUS_WEIGHT = 0.4


@dataclass
class PairData(CorpusData):
    couples: int = at_least_one(3)
    unrelated: int = 0
    blank_rate: float = fraction(0.1)
    swap_rate: float = fraction(0.0)
    frozen_layers: int = 2


class DocumentPairSampler:
    """Samples pairs of documents that share a relation, oversampling rare relations."""

    def __init__(self, documents: Sequence[Document], descriptions: dict[str, str], pair_count: int) -> None:
        self.documents, self.pair_count = documents, pair_count
        all_groups = group_documents_by_label(map(get_labels, documents))
        self.documents_by_label = {label: indices for label, indices in all_groups.items() if len(indices) > 1}
        if not self.documents_by_label:
            raise InputError("Training needs a relation that occurs in two documents. Annotate more documents.")
        self.descriptions = {label: get_description(label, descriptions) for label in all_groups}

    def sample_documents(self, rng: random.Random) -> list[Document]:
        """Return the distinct documents of `pair_count` sampled pairs."""
        weights = [len(group) ** 0.4 for group in self.documents_by_label.values()]
        groups = rng.choices(list(self.documents_by_label.values()), weights, k=self.pair_count)
        indices = dict.fromkeys(index for group in groups for index in rng.sample(group, 2))
        return [self.documents[index] for index in indices]


class PairMethod(TrainingMethod):
    """The recipe task `pairs`."""

    model_class = MatcherModel
    data_class = PairData
    model: MatcherModel
    data: PairData

    def __init__(
        self, recipe: Recipe, documents: Sequence[Document] = (), descriptions: dict[str, str] | None = None
    ) -> None:
        """`documents` and `descriptions` replace `data.train` and `data.relations`."""
        super().__init__(recipe)
        data = self.data
        self.objective = PairObjective(self.model)
        excluded_labels = [*data.exclude, *data.held_out]
        if not documents:
            documents, _ = data.split(recipe.data_dir)
            descriptions = load_descriptions(data.train, data.relations, recipe.data_dir)
        self.documents = remove_labels(documents, excluded_labels)
        self.samplers = [DocumentPairSampler(self.documents, descriptions or {}, data.couples)]
        for source, pair_count in data.sentences.items():
            sentences = remove_labels(load_training_documents(source, recipe.data_dir), excluded_labels)
            self.samplers.append(
                DocumentPairSampler(sentences, load_descriptions(source, "", recipe.data_dir), pair_count)
            )
        self.descriptions = [
            self.model.processor.tokenize_descriptions(sampler.descriptions) for sampler in self.samplers
        ]
        self.swap_names = NameSwapper(self.documents, data.swap_rate)
        self.unrelated = UnrelatedSentences(self.documents)
        freeze_lower_layers(self.model, data.frozen_layers, embeddings=True)  # frozen weights need not be bundled
        self.model.calibrator.requires_grad_(False)

    def start(self) -> None:
        if not self.recipe.start_from:
            build_lexicon(self.model, self.model.processor(self.documents))

    def get_batch(self, batch_index: int) -> dict[str, Any]:
        rng = self.create_batch_rng(batch_index)
        processor, groups = self.model.processor, []
        for sampler in self.samplers:
            documents = sampler.sample_documents(rng)
            augment = self.swap_names if sampler is self.samplers[0] else add_distractor_entities
            documents = [augment(document, rng) for document in documents]
            documents += [self.unrelated.sample_sentence(rng) for _ in range(self.data.unrelated)]
            mask_id = processor.tokenizer.mask_token_id
            groups.append([mask_entity_names(t, mask_id, self.data.blank_rate, rng) for t in processor(documents)])
        return {"groups": groups, "descriptions": self.descriptions}


class PairObjective(nn.Module):
    """The model's loss for each corpus's group of documents, with one encoder pass for all groups."""

    def __init__(self, model: MatcherModel) -> None:
        super().__init__()
        self.model = model

    def forward(self, groups: list[list[TokenizedDocument]], descriptions: list[dict[str, Tensor]]) -> RelationOutput:
        """Each of `groups` comes from one corpus, so a missing label is a negative only within it."""
        model, losses = self.model, []
        encoded = iter(model.encode([*group for group in groups]))
        for group, token_ids in zip(groups, descriptions, strict=True):
            documents = list(islice(encoded, len(group)))
            labels = [
                build_label_matrix(d.tokens.positives, list(token_ids), d.tokens.entity_count, model.device)
                for d in documents
            ]
            losses.append(model.compute_loss(documents, token_ids, labels))
        return RelationOutput(loss=losses[0] + _SENTENCE_CORPUS_WEIGHT * sum(losses[1:]))
