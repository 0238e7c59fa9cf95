"""Fills a model's lexicon from its encoder, before the encoder is trained."""

from collections.abc import Sequence

import torch
from torch.nn.functional import normalize

from modeling_rapl.evaluation.episodes import create_progress_bar
from modeling_rapl.modeling_matcher import MatcherModel
from modeling_rapl.processing_rapl import TokenizedDocument

_HALF_WEIGHT_FREQUENCY = 1e-3


@torch.no_grad()
def build_lexicon(model: MatcherModel, corpus: Sequence[TokenizedDocument]) -> None:
    """Encode each token as a separate text, and keep the principal components. `corpus` gives the frequencies."""
    tokenizer, lexicon = model.processor.tokenizer, model.lexicon
    opening, closing = tokenizer("")["input_ids"]
    ids = torch.arange(len(lexicon.vectors), device=model.device)
    texts = torch.stack([torch.full_like(ids, opening), ids, torch.full_like(ids, closing)], dim=1)
    transformer = model.encoder.transformer.eval()
    batches = create_progress_bar(texts.split(512), "Lexicon", "batch")
    vectors = normalize(torch.cat([transformer(batch).last_hidden_state.mean(1) for batch in batches]), dim=-1)
    vectors -= vectors.mean(0)
    components = torch.linalg.eigh(vectors.T @ vectors).eigenvectors.flip(1)[:, : lexicon.vectors.shape[1]]
    vectors = vectors @ components
    lexicon.vectors[:, : vectors.shape[1]] = (127 * normalize(vectors, p=torch.inf, dim=-1)).round().to(torch.int8)
    marker = tokenizer(f" {model.config.marker}", add_special_tokens=False)["input_ids"]
    lexicon.vectors[[*marker, *tokenizer.all_special_ids]] = 0
    counts = torch.cat([tokens.input_ids for tokens in corpus]).bincount(minlength=len(ids))
    lexicon.weights.copy_(_HALF_WEIGHT_FREQUENCY / (_HALF_WEIGHT_FREQUENCY + counts / counts.sum()))
