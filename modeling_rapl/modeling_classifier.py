"""The supervised sentence-level model."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy
from transformers import PreTrainedModel

from .classifier_cnn_encoder import CnnEncoder
from .configuration_sentence import SentenceClassifierConfig
from .document import Document
from .modeling_sentence import SentenceModel, SentenceOutput
from .processing_rapl import TokenizedDocument
from .sentence_pairs import add_negative_pairs, build_all_pair_sentences, find_adjacent_pairs, get_mention_span
from .task import SupportEncoding


class SentenceClassifier(SentenceModel):
    """Supervised relation classification of a pair in one sentence (Peng et al., 2020).

    The classes are `config.labels`. With `config.directions`, the input has its entities in text order, and the labels
    are repeated as a second block of classes in which the later entity is the head.
    """

    config_class = SentenceClassifierConfig
    supports_extraction = True
    model_card_example = ""

    def __init__(self, config: SentenceClassifierConfig) -> None:
        super().__init__(config)
        self.classifier = nn.Linear(2 * self.encoder.width, max(1, len(config.labels or [])) * (1 + config.directions))
        self.post_init()

    def create_encoder(self) -> Any:
        if not self.config.cnn:
            return super().create_encoder()
        encoder_config = self.config.encoder_config
        return CnnEncoder(encoder_config["vocab_size"], encoder_config["hidden_size"], self.config.max_length)

    def copy_encoder(self, pretrained: PreTrainedModel) -> None:
        super().copy_encoder(pretrained)
        if self.config.cnn:
            self.encoder.words.load_state_dict(pretrained.get_input_embeddings().state_dict())

    @property
    def task(self) -> SupportEncoding:
        return SupportEncoding([label for label in self.config.labels or [] if label != self.config.none_label], {})

    def compute_embeddings(self, documents: Sequence[TokenizedDocument]) -> Tensor:
        if self.config.cnn:
            return self.encoder(self.insert_markers(documents)).float()
        return super().compute_embeddings(documents)

    def forward(self, documents: Sequence[TokenizedDocument], labels: Tensor | None = None) -> SentenceOutput:
        """Classify sentences.

        Args:
            documents: The processor's output for sentences.
            labels: [sentences] class indices.

        Returns:
            [sentences, classes] `logits` and `embeddings`. With `labels`, `loss` is the mean cross-entropy.
        """
        embeddings = self.compute_embeddings(documents)
        logits = self.classifier(embeddings).float()
        loss = None if labels is None else cross_entropy(logits, labels.to(self.device))
        return SentenceOutput(loss=loss, logits=logits, embeddings=embeddings)

    def build_training_batch(self, documents: Sequence[Document], relations: Mapping[str, str]) -> dict[str, Any]:
        """Extend the inherited batch by the unrelated pairs in each sentence, as examples of `config.none_label`."""
        documents = [add_negative_pairs(document, self.config.none_label) for document in documents]
        return super().build_training_batch(documents, relations)

    def collate_sentences(self, sentences: Sequence[Document]) -> dict[str, Any]:
        """Convert labelled `sentences` to the keyword arguments of `forward`."""
        inputs, class_indices = zip(*map(self.build_example, sentences), strict=True)
        return {"documents": self.processor(inputs), "labels": torch.tensor(class_indices)}

    def build_example(self, sentence: Document) -> tuple[Document, int]:
        """Split a labelled sentence into the model's input and its target.

        Args:
            sentence: A sentence with one relation.

        Returns:
            The result of `build_input`, and the class index.

        Raises:
            InputError: The label is not in `config.labels`.
        """
        labels, label_index = self.config.labels, self.get_label_index(sentence)
        is_reversed = self._needs_reordering(sentence) and labels[label_index] != self.config.none_label
        return self.build_input(sentence), label_index + len(labels) * is_reversed

    def build_input(self, sentence: Document) -> Document:
        """Return `sentence` without its relations, and under `config.directions` with its entities in text order."""
        entities = sentence["entities"][::-1] if self._needs_reordering(sentence) else sentence["entities"]
        return sentence.replace_fields(entities=entities, relations=[])

    def _needs_reordering(self, sentence: Document) -> bool:
        return self.config.directions and get_mention_span(sentence, 1) < get_mention_span(sentence, 0)

    @torch.no_grad()
    def classify(self, sentences: Sequence[Any]) -> Tensor:
        """Return the [sentences, classes] probabilities of `sentences`, which `embed` validates."""
        return self.classifier(self.embed(sentences)).softmax(-1)

    def score_documents(
        self, task: SupportEncoding, documents: Sequence[Document]
    ) -> Iterator[tuple[TokenizedDocument, Tensor]]:
        """Score the pairs that share a sentence. All other pairs score 0."""
        labels, has_directions = self.config.labels, self.config.directions
        pairs_by_document = [find_adjacent_pairs(document) for document in documents]
        if not has_directions:
            pairs_by_document = [pairs + [(tail, head) for head, tail in pairs] for pairs in pairs_by_document]
        sentences = build_all_pair_sentences(documents, pairs_by_document)
        probabilities = self.classify(sentences) if sentences else torch.zeros(0, self.classifier.out_features)
        label_indices = [labels.index(label) for label in task.labels]
        probabilities = probabilities.unflatten(1, (-1, len(labels)))[..., label_indices]  # [pairs, directions, labels]
        chunks = probabilities.cpu().split(list(map(len, pairs_by_document)))
        for tokens, pairs, chunk in zip(self.processor(documents), pairs_by_document, chunks, strict=True):
            scores = torch.zeros(tokens.entity_count, tokens.entity_count, len(task.labels))
            heads, tails = torch.tensor(pairs, dtype=torch.long).view(-1, 2).T
            scores[heads, tails] = chunk[:, 0]
            if has_directions:
                scores[tails, heads] = chunk[:, 1]
            yield tokens, scores
