"""The matcher's losses: one for the encoder and the pair vectors, and one for the calibrator."""

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, one_hot, softplus

_SCALE, _MARGIN = 15.0, 0.5  # from a cosine similarity to a logit
_ABSOLUTE_WEIGHT, _DESCRIPTION_WEIGHT, _PAIRWISE_WEIGHT = 0.3, 0.5, 0.5


def compute_pair_loss(
    vectors: Tensor, relatedness: Tensor, targets: Tensor, document_indices: Tensor, description_vectors: Tensor
) -> Tensor:
    """Compute the in-batch few-shot loss, in which every document is the support of all the others.

    Args:
        vectors: The [pairs, width] semantic vectors of all pairs in the batch.
        relatedness: Their [pairs, 2] logits of any relation, in both directions.
        targets: [pairs, labels], true where the pair has the label.
        document_indices: [pairs].
        description_vectors: The [labels, width] projected descriptions.

    Returns:
        A scalar.
    """
    is_related, label_count = targets.any(1), targets.shape[1]
    loss = binary_cross_entropy_with_logits(relatedness[:, 0], is_related.float(), reduction="sum")
    loss = loss / is_related.sum().clamp_min(1) / 4
    examples, labels = targets.nonzero().unbind(1)
    if not len(examples):
        return loss
    prior = relatedness.logsumexp(1, keepdim=True) / 2

    # One column for each document and label: an episode with that document as its support.
    episodes, columns = (document_indices[examples] * label_count + labels).unique(return_inverse=True)
    one_hot_episodes = one_hot(columns).float()  # [examples, episodes]
    odds = (_SCALE * ((vectors @ vectors[examples].T).float() - _MARGIN)).exp()
    logits = (odds @ (one_hot_episodes / one_hot_episodes.sum(0))).float().log() + prior
    is_query = document_indices[:, None] != episodes // label_count
    loss = loss + _compute_ranking_loss(logits, targets[:, episodes % label_count], is_query)

    logits = _SCALE * ((vectors @ description_vectors.T).float() - _MARGIN) + prior
    return loss + _DESCRIPTION_WEIGHT * _compute_ranking_loss(logits, targets, torch.ones_like(targets))


def _compute_ranking_loss(logits: Tensor, targets: Tensor, mask: Tensor) -> Tensor:
    """In each column, rank every positive above 0 and all negatives below it. All arguments are [pairs, columns]."""
    negatives = logits.masked_fill(targets | ~mask, -1e4).logsumexp(0)
    positives = (targets & mask).float()
    weights = positives / positives.sum(0).clamp_min(1).pow(0.75)  # a frequent relation must not dominate
    losses = softplus(negatives - logits) + _ABSOLUTE_WEIGHT * softplus(-logits)
    return (losses * weights).sum() / weights.sum().clamp_min(1) + _ABSOLUTE_WEIGHT * softplus(negatives).mean()


def compute_calibration_loss(
    pairwise_logits: Tensor, logits: Tensor, expected_logits: Tensor, targets: Tensor
) -> Tensor:
    """Sum the cross-entropies of one query document. Positives get no extra weight, so the scores are probabilities.

    Args:
        pairwise_logits: The calibrator's first-stage [pairs, labels] logits.
        logits: Its final [pairs, labels] logits.
        expected_logits: Its [labels] predictions of the mean score of a label's true pairs.
        targets: [pairs, labels], 1.0 where the pair has the label.

    Returns:
        A scalar.
    """
    positive_counts = targets.sum(0)
    mean_scores = (logits.detach().sigmoid() * targets).sum(0) / positive_counts.clamp_min(1)
    return (
        _PAIRWISE_WEIGHT * binary_cross_entropy_with_logits(pairwise_logits, targets, reduction="sum")
        + binary_cross_entropy_with_logits(logits.clamp_min(-30), targets, reduction="sum")
        + binary_cross_entropy_with_logits(expected_logits, mean_scores, positive_counts.sqrt(), reduction="sum")
    )
