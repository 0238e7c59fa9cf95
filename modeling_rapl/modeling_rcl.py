"""The model for relation discovery."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, dropout, normalize

from .configuration_sentence import RclConfig
from .document import Document
from .modeling_sentence import SentenceModel, SentenceOutput
from .processing_rapl import TokenizedDocument

_CLASSIFIER_DROPOUT = 0.5


class RclModel(SentenceModel):
    """RCL (Wang et al., 2022): sentence vectors in which unseen relations form clusters."""

    config_class = RclConfig

    def __init__(self, config: RclConfig) -> None:
        super().__init__(config)
        self.projection = nn.Linear(self.encoder.width, self.encoder.width) if config.projection else nn.Identity()
        self.classifier = nn.Linear(2 * self.encoder.width, max(1, len(config.labels or [])))
        self.post_init()

    def compute_embeddings(self, documents: Sequence[TokenizedDocument]) -> Tensor:
        return self._project_states(self.encode_markers(self.insert_markers(documents)))

    def collate_sentences(self, sentences: Sequence[Document]) -> dict[str, Any]:
        """Convert labelled `sentences` to the keyword arguments of `forward`."""
        labels = torch.tensor([self.get_label_index(sentence) for sentence in sentences])
        return {"documents": self.processor(sentences), "labels": labels}

    def forward(self, documents: Sequence[TokenizedDocument], labels: Tensor | None = None) -> SentenceOutput:
        """Embed sentences, and classify them into the seen relations.

        Args:
            documents: The processor's output for sentences.
            labels: [sentences] indices into `config.labels`.

        Returns:
            [sentences, config.labels] `logits` and `embeddings`. With `labels`, `loss` is the weighted sum of the
            cross-entropy and of the `contrastive_loss` between two views of each sentence.
        """
        config, sentences = self.config, self.insert_markers(documents)
        uses_dropout = "dropout" in config.augmentation or not config.contrastive_weight
        self.encoder.train(self.training and uses_dropout)
        states = self.encode_markers(sentences)
        logits = self.classifier(dropout(states.flatten(1).tanh(), _CLASSIFIER_DROPOUT, self.training))
        outputs = {"logits": logits, "embeddings": self._project_states(states)}
        if labels is None:
            return SentenceOutput(**outputs)
        loss = config.classification_weight * cross_entropy(logits, labels.to(self.device))
        if not config.contrastive_weight:
            return SentenceOutput(loss=loss, **outputs)
        views = states, self.encode_markers(sentences) if uses_dropout else states
        anchors, positives = (normalize(self._project_states(self._augment_states(view)), dim=-1) for view in views)
        similarities = (anchors @ positives.T).float() / config.temperature
        contrastive_loss = cross_entropy(similarities, torch.arange(len(sentences), device=self.device))
        loss = loss + config.contrastive_weight * contrastive_loss
        return SentenceOutput(loss=loss, contrastive_loss=contrastive_loss, **outputs)

    def _project_states(self, states: Tensor) -> Tensor:
        return self.projection(states).tanh().flatten(1)

    def _augment_states(self, states: Tensor) -> Tensor:
        """A cutoff zeroes the same dimensions at both markers of a sentence. A mask zeroes independent elements."""
        augmentation = self.config.augmentation.rpartition("+")[2]
        if augmentation not in ("cutoff", "mask"):
            return states
        noise = torch.rand_like(states[:, :1] if augmentation == "cutoff" else states)
        return states * (noise >= self.config.augmentation_rate)
