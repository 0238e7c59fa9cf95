"""The few-shot model for FewRel's episodes."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, dropout, one_hot

from .configuration_sentence import SentencePrototypeConfig
from .modeling_sentence import SentenceModel, SentenceOutput
from .processing_rapl import TokenizedDocument


class SentencePrototypeModel(SentenceModel):
    """N-way K-shot relation classification, by the dot product of a sentence with the mean of each relation's
    examples (Han et al., 2018; Peng et al., 2020).
    """

    config_class = SentencePrototypeConfig

    def __init__(self, config: SentencePrototypeConfig) -> None:
        super().__init__(config)
        self.post_init()

    def forward(
        self,
        documents: Sequence[TokenizedDocument],
        labels: Tensor | None = None,
        episodes: Tensor | None = None,
        shots: int = 1,
    ) -> SentenceOutput:
        """Embed sentences, and classify them if `labels` or `episodes` assigns them to classes.

        Args:
            documents: The processor's output for sentences.
            labels: [sentences] class ids. Each sentence is then a query, with all other sentences as its support.
            episodes: [episodes, ways, shots + queries] indices into `documents`. It takes precedence over `labels`.
            shots: The number of support sentences per way in `episodes`.

        Returns:
            `embeddings`, and with classes also `loss` and `logits`. The logits are [sentences, classes] for `labels`,
            and [episodes, ways, queries, ways] for `episodes`.
        """
        embeddings = self.compute_embeddings(documents)
        vectors = dropout(embeddings, self.config.dropout, self.training)
        if episodes is not None:
            logits = compute_episode_logits(vectors[episodes], shots)
            with_nota = torch.cat([logits, logits.amin(-1, keepdim=True) - 1], dim=-1)
            targets = torch.arange(episodes.shape[1], device=self.device)[:, None].expand(logits.shape[:3])
            return SentenceOutput(cross_entropy(with_nota.flatten(0, 2), targets.flatten()), logits, embeddings)
        if labels is None:
            return SentenceOutput(embeddings=embeddings)
        labels = labels.to(self.device)
        one_hot_labels = one_hot(labels).float()
        support_counts = one_hot_labels.sum(0) - one_hot_labels  # [sentences, classes], without the sentence itself
        products = (vectors @ vectors.T).float().fill_diagonal_(0)
        logits = (products @ one_hot_labels / support_counts.clamp_min(1)).masked_fill(support_counts == 0, -torch.inf)
        has_support = (support_counts * one_hot_labels).any(1)
        loss = cross_entropy(logits[has_support], labels[has_support], reduction="sum") / has_support.sum().clamp_min(1)
        return SentenceOutput(loss, logits, embeddings)


def compute_episode_logits(vectors: Tensor, shots: int) -> Tensor:
    """Score each query against each way's prototype.

    Args:
        vectors: [episodes, ways, shots + queries, hidden_size].
        shots: The number of support sentences per way.

    Returns:
        [episodes, ways, queries, ways].
    """
    return torch.einsum("enqd,emd->enqm", vectors[:, :, shots:], vectors[:, :, :shots].mean(2)).float()
