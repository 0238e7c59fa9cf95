"""The model for pre-training an encoder on relations."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, linear

from .configuration_sentence import PretrainingConfig
from .document import Document, InputError
from .losses import compute_one_positive_loss
from .modeling_sentence import SentenceModel, SentenceOutput, get_opening_states
from .processing_rapl import TokenizedDocument

_UNCHANGED_RATE, _RANDOM_TOKEN_RATE = 0.1, 0.1  # fractions of the predicted tokens; the others become the mask token


class PretrainingModel(SentenceModel):
    """Contrastive pre-training (Peng et al., 2020) or matching the blanks (Baldini Soares et al., 2019), with masked
    language modelling. The subdirectory `encoder` of a saved model is a standard Transformer.
    """

    config_class = PretrainingConfig

    def __init__(self, config: PretrainingConfig) -> None:
        super().__init__(config)
        hidden_size = self.encoder.width
        self.word_transform = nn.Sequential(nn.Linear(hidden_size, hidden_size), nn.GELU(), nn.LayerNorm(hidden_size))
        self.word_bias = nn.Parameter(torch.zeros(self.encoder.transformer.config.vocab_size))
        self.post_init()

    def collate_sentences(self, sentences: Sequence[Document]) -> dict[str, Any]:
        """Convert labelled `sentences` to the keyword arguments of `forward`, or raise `InputError` for MTB."""
        if self.config.objective != "cp":
            raise InputError("MTB samples its sentence pairs from the whole corpus. Train it with `rapl train mtb`.")
        return super().collate_sentences(sentences)

    def forward(self, documents: Sequence[TokenizedDocument], labels: Tensor | None = None) -> SentenceOutput:
        """Embed sentences. With `labels`, random tokens are masked first.

        Args:
            documents: The processor's output for sentences. For MTB, sentences 2n and 2n + 1 form a pair.
            labels: For CP, [sentences] relation ids. For MTB, [pairs], with 1 where the two entities are the same.

        Returns:
            `embeddings`. With `labels`, `loss` is the sum of `contrastive_loss` and the language modelling loss.
        """
        if labels is None:
            return SentenceOutput(embeddings=self.compute_embeddings(documents))
        sentences = self.insert_markers(documents)
        masked_sentences, target_masks = zip(*map(self._mask_tokens, sentences), strict=True)
        encoded = self.encoder(masked_sentences, attention=False)
        embeddings, labels = get_opening_states(encoded).flatten(1), labels.to(self.device)
        if self.config.objective == "cp":
            contrastive_loss, mlm_weight = compute_one_positive_loss(embeddings, labels, self.config.temperature), 1
        else:
            products = (embeddings[::2] * embeddings[1::2]).sum(1).float()
            contrastive_loss, mlm_weight = binary_cross_entropy_with_logits(products, labels.float()), 2
        target_mask = torch.cat(target_masks).to(self.device)
        states = self.word_transform(torch.cat([sentence.hidden for sentence in encoded])[target_mask])
        logits = linear(states, self.encoder.transformer.get_input_embeddings().weight.float(), self.word_bias)
        target_ids = torch.cat([sentence.input_ids for sentence in sentences]).to(self.device)[target_mask]
        mlm_loss = cross_entropy(logits, target_ids, reduction="sum") / max(1, len(target_ids))
        loss = contrastive_loss + mlm_weight * mlm_loss
        return SentenceOutput(loss=loss, embeddings=embeddings, contrastive_loss=contrastive_loss)

    def _mask_tokens(self, sentence: TokenizedDocument) -> tuple[TokenizedDocument, Tensor]:
        """Return the corrupted sentence, and a [tokens] mask of the tokens to predict."""
        ids, tokenizer = sentence.input_ids, self.processor.tokenizer
        noise = torch.rand(len(ids))
        target_mask = torch.rand(len(ids)) < self.config.mask_rate
        target_mask[[0, -1, *sentence.mention_spans[:, 0].tolist()]] = False
        random_ids = torch.randint_like(ids, tokenizer.vocab_size)
        replacements = torch.where(noise < _UNCHANGED_RATE + _RANDOM_TOKEN_RATE, random_ids, tokenizer.mask_token_id)
        input_ids = torch.where(target_mask & (noise >= _UNCHANGED_RATE), replacements, ids)
        return replace(sentence, input_ids=input_ids), target_mask

    def save_pretrained(self, save_directory: str | Path, **options: Any) -> None:
        """Save the model to `save_directory`, and its encoder and tokenizer to the subdirectory `encoder`."""
        super().save_pretrained(save_directory, **options)
        self.encoder.transformer.save_pretrained(Path(save_directory, "encoder"))
        self.processor.tokenizer.save_pretrained(Path(save_directory, "encoder"))
