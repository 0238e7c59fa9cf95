"""Loss functions. In `logits` of shape [pairs, 1 + relations], column 0 is the threshold or NOTA class."""

from collections.abc import Callable

import torch
from torch import Tensor
from torch.nn import functional


def compute_margin_cross_entropy(logits: Tensor, targets: Tensor) -> Tensor:
    """Compute the binary cross-entropy of each relation's margin over column 0.

    Args:
        logits: [pairs, 1 + relations].
        targets: [pairs, relations], boolean.

    Returns:
        The loss, summed over relations and averaged over pairs.
    """
    margins = logits[:, 1:] - logits[:, :1]
    return functional.binary_cross_entropy_with_logits(margins, targets.float(), reduction="sum") / max(1, len(logits))


def compute_adaptive_threshold_loss(logits: Tensor, targets: Tensor) -> Tensor:
    """Compute ATLOP's loss, which ranks the positive relations above column 0, and column 0 above the negative ones.

    Args:
        logits: [pairs, 1 + relations].
        targets: [pairs, relations], boolean.

    Returns:
        The loss, averaged over pairs.
    """
    is_positive = functional.pad(targets, (1, 0), value=False)
    is_positive_or_threshold = functional.pad(targets, (1, 0), value=True)
    log_probabilities = logits.masked_fill(~is_positive_or_threshold, -torch.inf).log_softmax(-1)
    positive_term = log_probabilities.masked_fill(~is_positive, 0).sum()
    return -(positive_term + _compute_negative_term(logits, targets)) / max(1, len(logits))


def compute_adaptive_focal_loss(logits: Tensor, targets: Tensor, gamma: float = 1.0, min_weight: float = 1.0) -> Tensor:
    """Compute KD-DocRE's loss, which ranks each positive relation above column 0 independently.

    Args:
        logits: [pairs, 1 + relations].
        targets: [pairs, relations], boolean.
        gamma: The focal exponent.
        min_weight: A positive with probability p has the weight `min_weight + (1 - p) ** gamma`.

    Returns:
        The loss, averaged over pairs.
    """
    margins = (logits[:, 1:] - logits[:, :1])[targets]
    weights = min_weight + (gamma * functional.logsigmoid(-margins)).exp()  # `pow` has an infinite gradient at p = 1
    positive_term = (weights * functional.logsigmoid(margins)).sum()
    return -(positive_term + _compute_negative_term(logits, targets)) / max(1, len(logits))


def _compute_negative_term(logits: Tensor, targets: Tensor) -> Tensor:
    """Sum the log-probability of column 0 against the negative relations."""
    return logits.masked_fill(functional.pad(targets, (1, 0), value=False), -torch.inf).log_softmax(-1)[:, 0].sum()


def _compute_kl_divergence(logits: Tensor, teacher_logits: Tensor) -> Tensor:
    target = teacher_logits.log_softmax(-1)
    return functional.kl_div(logits.log_softmax(-1), target, reduction="batchmean", log_target=True)


# Functions of the student's and the teacher's [pairs, classes] logits. "naive" ignores the teacher.
DISTILLATION_LOSSES: dict[str, Callable[[Tensor, Tensor], Tensor]] = {
    "mse": functional.mse_loss,
    "kl": _compute_kl_divergence,
    "naive": lambda logits, teacher_logits: logits.new_zeros(()),
}


def compute_contrastive_loss(
    vectors: Tensor, same_class: Tensor, temperature: float, weights: Tensor | None = None
) -> Tensor:
    """Compute the supervised contrastive loss.

    Args:
        vectors: [items, hidden_size].
        same_class: [items, items], true for positives.
        temperature: Divides the cosine similarities.
        weights: [items, items], the weights of the terms in the denominator.

    Returns:
        The loss, averaged over all anchors. An anchor without positives contributes 0.
    """
    if len(vectors) < 2:
        return vectors.sum() * 0
    similarities = _compute_similarities(vectors, temperature)
    diagonal = torch.eye(len(vectors), dtype=torch.bool, device=vectors.device)
    weighted = similarities if weights is None else similarities + weights.log()
    log_probabilities = similarities - weighted.masked_fill(diagonal, -torch.inf).logsumexp(-1, keepdim=True)
    positives = same_class & ~diagonal
    return -((log_probabilities * positives).sum(-1) / positives.sum(-1).clamp_min(1)).mean()


def compute_one_positive_loss(vectors: Tensor, classes: Tensor, temperature: float) -> Tensor:
    """Compute CP's contrastive loss, whose denominator has one positive and all of the anchor's negatives.

    Args:
        vectors: [items, hidden_size].
        classes: [items], the class ids.
        temperature: Divides the cosine similarities.

    Returns:
        The loss, averaged over the ordered pairs of items with the same class. It is 0 if there is none.
    """
    similarities, same_class = _compute_similarities(vectors, temperature), classes[:, None] == classes
    negatives = similarities.masked_fill(same_class, -1e4).logsumexp(1, keepdim=True)
    losses = functional.softplus(negatives - similarities)[same_class.clone().fill_diagonal_(False)]
    return losses.sum() / max(1, len(losses))


def _compute_similarities(vectors: Tensor, temperature: float) -> Tensor:
    unit_vectors = functional.normalize(vectors, dim=-1)
    return (unit_vectors @ unit_vectors.T).float() / temperature
