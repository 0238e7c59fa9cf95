"""The learner that fits a task's entity types and its corrections."""

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy


def fit_logistic_regression(
    features: Tensor, targets: Tensor, prior_logits: Tensor, penalty: float, weights: Tensor | None = None
) -> Tensor:
    """Fit a multinomial logistic regression that corrects a prior. The result is deterministic.

    Args:
        features: [examples, features]
        targets: [examples]: the index of each class.
        prior_logits: [examples, classes]: the logits before the correction.
        penalty: The L2 penalty. Scale a feature up to penalize it less.
        weights: [examples]: the weight of each example's loss.

    Returns:
        [features, classes]: the logits are `prior_logits + features @ result`.
    """
    # A pipeline runs in inference mode, whose tensors autograd cannot use.
    with torch.inference_mode(False), torch.enable_grad():
        weights = torch.ones(len(targets), device=features.device) if weights is None else weights
        features, targets, prior_logits, weights = (
            tensor.clone() if tensor.is_inference() else tensor for tensor in (features, targets, prior_logits, weights)
        )
        coefficients = features.new_zeros(features.shape[1], prior_logits.shape[1], requires_grad=True)
        optimizer = torch.optim.LBFGS([coefficients], max_iter=30, history_size=8, line_search_fn="strong_wolfe")

        def compute_loss() -> Tensor:
            optimizer.zero_grad()
            losses = cross_entropy(prior_logits + features @ coefficients, targets, reduction="none")
            loss = losses @ weights + penalty / 2 * coefficients.square().sum()
            loss.backward()
            return loss

        optimizer.step(compute_loss)
    return coefficients.detach()
