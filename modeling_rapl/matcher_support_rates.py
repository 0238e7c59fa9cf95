"""A prior from the support's label frequencies, for relations that the encoder does not recognise."""

import torch
from torch import Tensor
from torch.nn.functional import pad

from .matcher_pair_features import get_relatedness
from .matcher_task import MatcherTask

_DISTANCE_PRIOR = (1, 0.3, 0.05, 0.02)  # the frequency of relations at each distance, relative to adjacent mentions
_PRIOR_PAIRS, _UNSEEN_PAIRS, _MIN_RATE = 4, 2, 0.01
# The prior gets half of its weight with this many examples, or if their mean relatedness logit is this low.
_HALF_WEIGHT_EXAMPLES, _HALF_WEIGHT_RELATEDNESS = 1, -3.5


class SupportRates:
    """How often the support's pairs of each type pair and distance have each label."""

    def __init__(self, task: MatcherTask, max_weight: float) -> None:
        self.logits = (_compute_rates(task).flatten(0, 1).T + _MIN_RATE).logit(_MIN_RATE)  # [labels, buckets]
        self.weights = max_weight * _compute_prior_weights(task)[:, None]

    def interpolate_logits(self, logits: Tensor, labels: slice, bucket_indices: Tensor, is_typed: Tensor) -> Tensor:
        """Average a block of logits with the prior's.

        Args:
            logits: [labels, pairs].
            labels: The block's range of labels.
            bucket_indices: [pairs], as in `PairContext`.
            is_typed: [pairs]. The rates of untyped pairs are uninformative, and get no weight.

        Returns:
            [labels, pairs] logits.
        """
        prior_logits = self.logits[labels].gather(1, bucket_indices.expand_as(logits))
        return logits.lerp(prior_logits, self.weights[labels] * is_typed)


def _compute_rates(task: MatcherTask) -> Tensor:
    """Return smoothed [type pairs + 1, distance buckets, labels] frequencies. The last row is for other types."""
    positives, totals = task.type_positives, task.type_totals[..., None]
    distance_prior = positives.new_tensor(_DISTANCE_PRIOR).repeat_interleave(2)[:, None]
    weighted_totals = (totals * distance_prior).sum(1, keepdim=True)
    prior_rates = distance_prior * positives.sum(1, keepdim=True) / (weighted_totals + _UNSEEN_PAIRS)
    return pad((positives + _PRIOR_PAIRS * prior_rates) / (totals + _PRIOR_PAIRS), (0, 0, 0, 0, 0, 1))


def _compute_prior_weights(task: MatcherTask) -> Tensor:
    """Return [labels] weights between 0 and 1."""
    type_counts = task.type_positives.sum(1)  # [type pairs, labels]
    example_counts = type_counts.sum(0)
    relatedness = get_relatedness(task.examples["structure"]).amax(1)
    relatedness_sums = torch.zeros_like(example_counts).index_add(0, task.label_indices.long(), relatedness)
    mean_relatedness = relatedness_sums / example_counts.clamp_min(1)
    typed_counts = (task.type_pairs >= 0).all(1).float() @ type_counts
    unfamiliarity = torch.sigmoid(_HALF_WEIGHT_RELATEDNESS - mean_relatedness)
    return typed_counts / (example_counts + _HALF_WEIGHT_EXAMPLES) * unfamiliarity
