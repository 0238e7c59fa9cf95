"""Trains the sentence classifier."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from modeling_rapl.configuration_sentence import SentenceClassifierConfig
from modeling_rapl.document import Document, InputError
from modeling_rapl.metrics.label_scores import compute_label_scores
from modeling_rapl.modeling_classifier import SentenceClassifier
from modeling_rapl.sentence_pairs import add_negative_pairs, get_label
from modeling_rapl.training.config import Recipe, at_least_one, fraction
from modeling_rapl.training.data.corpora import declare_source
from modeling_rapl.training.data.input_modes import InputMode, apply_input_mode
from modeling_rapl.training.data.sentences import SentenceData, group_by_label, split_sentences_randomly, stream_sources

from .base import TrainingMethod, freeze_lower_layers, get_shuffled_batch, set_recipe_labels


@dataclass
class ClassificationData(SentenceData):
    """The `data` keys of the task `classify`."""

    dev: list[str] = declare_source([])
    test: list[str] = declare_source([])
    test_per_relation: int = 0
    share: float = fraction(1.0)
    mode: InputMode = "C+M"
    metric: Literal["accuracy", "macro_f1", "micro_f1"] = "micro_f1"
    sentences_per_batch: int = at_least_one(32)


class ClassificationMethod(TrainingMethod):
    """Trains on shuffled sentences, and validates by `data.metric`."""

    model_class, data_class, supports_epochs = SentenceClassifier, ClassificationData, True
    model: SentenceClassifier
    data: ClassificationData

    def __init__(self, recipe: Recipe) -> None:
        self.recipe, self.data = recipe, self.parse_data_config(recipe)  # the model's labels come from the data
        data = self.data
        groups = group_by_label(self._load_sentences(data.train)).values()
        self.sentences = [*split_sentences_randomly(group, data.share, recipe.seed)[0] for group in groups]
        if len(labels := set(map(get_label, self.sentences))) < 2:
            raise InputError(
                f"Classification requires at least 2 classes, got {len(labels)}. Annotate more, or raise `data.share`."
            )
        super().__init__(set_recipe_labels(recipe, labels))
        self.dev_dataset = self._load_sentences(data.dev)
        test_groups = group_by_label(self._load_sentences(data.test)).values()
        self.test_dataset = [*group[: data.test_per_relation or None] for group in test_groups]
        freeze_lower_layers(self.model, data.frozen_layers)

    def _load_sentences(self, sources: Sequence[str]) -> list[Document]:
        none_label = self.recipe.model.get("none_label", SentenceClassifierConfig.none_label)
        documents = (add_negative_pairs(d, none_label) for d in stream_sources(sources, self.recipe.data_dir))
        sentences = [apply_input_mode(sentence, self.data.mode) for sentence in self.data.extract_sentences(documents)]
        if sources and not sentences:
            raise InputError(f"{', '.join(sources)} has no relation between two entities. Pass annotated documents.")
        return sentences

    def count_batches_per_epoch(self) -> float:
        return len(self.sentences) / self.data.sentences_per_batch

    def get_batch(self, batch_index: int) -> dict[str, Any]:
        indices = get_shuffled_batch(len(self.sentences), self.data.sentences_per_batch, batch_index, self.recipe.seed)
        return self.model.collate_sentences([self.sentences[index] for index in indices])

    def validate(self) -> float | None:
        return self._compute_scores(self.dev_dataset)[self.data.metric] if self.dev_dataset else None

    def test(self) -> dict[str, Any]:
        return {"sentences": len(self.test_dataset)} | self._compute_scores(self.test_dataset)

    def _compute_scores(self, sentences: Sequence[Document]) -> dict[str, float]:
        labels, none_label = self.model.config.labels, self.model.config.none_label
        class_names = labels + [label if label == none_label else f"{label}(e2,e1)" for label in labels]
        references = [  # a label that the model lacks is kept, and counts as an error
            class_names[self.model.build_example(sentence)[1]] if get_label(sentence) in labels else get_label(sentence)
            for sentence in sentences
        ]
        inputs = list(map(self.model.build_input, sentences))
        predictions = [class_names[index] for index in self.model.classify(inputs).argmax(1).tolist()]
        return compute_label_scores(predictions, references, none_label)
