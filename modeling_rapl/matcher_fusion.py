"""Adds the logits of the matcher, the label scorer and the verifier, with each label's own weights."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields

import torch
from torch import Tensor

from .document import Document
from .matcher_signals import SignalReader
from .verifier_premises import PremiseBuilder

# A pair is verified if this verifier logit would lift it over the threshold. Any other pair gets the lower one.
_OPTIMISTIC_LOGIT, _UNVERIFIED_LOGIT = 1.5, -2.0
_MIN_VERIFIED_PAIRS = 6  # a label's budget in a document, which grows with its entities
# The matcher is as confident about a denial as about a fact, so its logit saturates, and a clear rejection counts more.
_MATCHER_RANGE, _SCORER_RANGE, _REJECTION_SLOPE = (-10.0, 0.2), (-10.0, 4.5), 0.7


@dataclass
class FusionTask:
    """What the fusion stores of a support. Each tensor has a row for each label."""

    weights: Tensor  # [labels, 4]: of the matcher, the scorer and the verifier, and the bias
    is_reversed: Tensor  # [labels]: 1 if the label's name reads from the tail to the head
    thresholds: Tensor  # [labels]
    example_counts: Tensor  # [labels]
    pair_weights: Tensor  # [labels, features]: the task learner's correction

    @classmethod
    def from_tensors(cls, tensors: Mapping[str, Tensor]) -> FusionTask | None:
        """Invert `to_tensors`, on the host. Return None for a task without a fusion."""
        names = [f"fusion_{field.name}" for field in fields(cls)]
        return cls(*(tensors[name].cpu() for name in names)) if names[0] in tensors else None

    def to_tensors(self) -> dict[str, Tensor]:
        """Return the tensors under the names with which they are saved."""
        return {f"fusion_{name}": tensor for name, tensor in vars(self).items()}


@dataclass
class DocumentSignals:
    """The [entities, entities, labels] logits of one document."""

    matcher: Tensor
    scorer: Tensor
    verifier: Tensor
    fused: Tensor


def fuse_logits(
    reader: SignalReader,
    task: FusionTask,
    descriptions: Sequence[str],
    documents: Sequence[Document],
    matcher_logits: Sequence[Tensor],
    corrections: Sequence[Tensor],
) -> list[DocumentSignals]:
    """Score a batch of documents. A label's result depends on neither the other documents nor the label order.

    Args:
        reader: Runs the label scorer and the verifier.
        task: The weights.
        descriptions: The "name: description" of each label.
        documents: The documents, with entities.
        matcher_logits: The matcher's [entities, entities, labels] logits of each document, on the host.
        corrections: The task learner's term for each document, in the same shape.

    Returns:
        The signals of each document. The fused logit of an entity with itself is minus infinity.
    """
    matcher_weight, scorer_weight, verifier_weight, bias = task.weights.unbind(1)
    is_reversed, cutoffs = task.is_reversed.bool(), task.thresholds.logit(1e-4)
    signals, candidates, claims = [], [], []
    scorer_logits = reader.score_labels(documents, descriptions)
    for document, matcher, scorer, correction in zip(
        documents, matcher_logits, scorer_logits, corrections, strict=True
    ):
        matcher = matcher.clamp(*_MATCHER_RANGE)
        scorer = scorer.transpose(0, 1).where(is_reversed, scorer).clamp(*_SCORER_RANGE)
        fused = matcher_weight * matcher + scorer_weight * scorer + bias + correction
        fused.diagonal().fill_(-torch.inf)
        signals.append(DocumentSignals(matcher, scorer, torch.full_like(fused, _UNVERIFIED_LOGIT), fused))
        candidates.append(_select_candidates(fused - cutoffs, verifier_weight))
        builder = PremiseBuilder(document) if len(candidates[-1]) else None
        claims += [
            builder.build_premise(head, tail).build_claim(descriptions[label], bool(is_reversed[label]))
            for head, tail, label in candidates[-1].tolist()
            if builder
        ]
    verified = reader.verify(claims).split([len(indices) for indices in candidates])
    for document_signals, indices, logits in zip(signals, candidates, verified, strict=True):
        document_signals.verifier[indices.unbind(1)] = logits + _REJECTION_SLOPE * (
            logits - _UNVERIFIED_LOGIT
        ).clamp_max(0)
        document_signals.fused += verifier_weight * document_signals.verifier
    return signals


def _select_candidates(margins: Tensor, verifier_weight: Tensor) -> Tensor:
    """Return the [candidates, 3] indices of the pairs and labels whose outcome the verifier could change."""
    count, flat = len(margins), margins.flatten(0, 1)
    budget = min(max(_MIN_VERIFIED_PAIRS, count // 2), len(flat))
    is_in_budget = flat >= flat.topk(budget, dim=0).values[-1:]
    is_open = is_in_budget & (flat + _OPTIMISTIC_LOGIT * verifier_weight > 0)
    is_selected = is_open | (flat + _UNVERIFIED_LOGIT * verifier_weight > 0)  # nothing is output unverified
    return is_selected.view_as(margins).nonzero()
