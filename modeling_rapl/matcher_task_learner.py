"""Learns from a support's own errors: a logistic regression for each label, on top of the fused logit."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import torch
from torch import Tensor
from torch.nn.functional import pad

from .logistic_regression import fit_logistic_regression
from .matcher_fusion import DocumentSignals, FusionTask
from .matcher_pair_features import PairFeatures
from .processing_rapl import TokenizedDocument

MIN_LEARNER_DOCUMENTS = 5
# A feature's scale is the standard deviation of its weight under the prior.
_SCALES = {"structure": 0.5, "semantic": 1.0, "between": 1.0, "context": 1.0, "state": 1.0, "signal": 0.15, "bias": 1.0}
_MIN_LOGIT = -7.0  # an easier negative adds nothing to the loss


def build_learner_features(chunk: PairFeatures) -> Tensor:
    """Return [pairs, features] on the host. It has no name vectors, from which names could be recovered."""
    states = chunk.entities["state"][chunk.pairs].flatten(1)
    columns = {"structure": chunk.structure, **chunk.views, "state": states}
    return torch.cat([_SCALES[name] * values for name, values in columns.items()], dim=1).cpu()


def record_corrections(chunks: Iterable[PairFeatures], task: FusionTask, grid: Tensor) -> Iterator[PairFeatures]:
    """Pass `chunks` through, and write the learner's term into the [entities, entities, labels] `grid`."""
    for chunk in chunks:
        grid[chunk.pairs.cpu().unbind(1)] = build_learner_features(chunk) @ task.pair_weights.T
        yield chunk


def fit_task_learner(
    task: FusionTask,
    labels: Sequence[str],
    documents: Sequence[tuple[TokenizedDocument, Sequence[PairFeatures]]],
    signals: Sequence[DocumentSignals],
) -> FusionTask:
    """Correct the weights of each label that has examples.

    Args:
        task: The weights that gave `signals`.
        labels: The task's labels.
        documents: The support documents and their pair features.
        signals: Their logits, each from a matcher that was fitted without the document.

    Returns:
        The task with new `weights` and `pair_weights`.
    """
    features, logits, targets = [], [], []
    for (tokens, chunks), document_signals in zip(documents, signals, strict=True):
        is_positive = torch.zeros_like(document_signals.fused, dtype=torch.bool)
        for column, label in enumerate(labels):
            if label in tokens.positives:
                heads, tails = tokens.positives[label].cpu().unbind(1)
                is_positive[heads, tails, column] = True
        for chunk in chunks:
            index = chunk.pairs.cpu().unbind(1)
            features.append(build_learner_features(chunk))
            logits.append(torch.stack([grid[index] for grid in vars(document_signals).values()], dim=2))
            targets.append(is_positive[index])
    pair_features, pair_logits, pair_targets = map(torch.cat, (features, logits, targets))
    weights, pair_weights = task.weights.clone(), torch.zeros(len(labels), pair_features.shape[1])
    for column in pair_targets.any(0).nonzero()[:, 0].tolist():
        rows = pair_targets[:, column] | (pair_logits[:, column, -1] > _MIN_LOGIT)
        *label_signals, prior = pair_logits[rows, column].unbind(1)
        inputs = torch.cat([_SCALES["signal"] * torch.stack(label_signals, dim=1), pair_features[rows]], dim=1)
        center = inputs[pair_targets[rows, column]].mean(0)
        inputs = pad(inputs - center, (0, 1), value=_SCALES["bias"])
        # Each of the two classes' weights has this penalty, so their difference has a penalty of 1.
        slopes = fit_logistic_regression(
            inputs, pair_targets[rows, column].long(), pad(prior[:, None], (1, 0)), 2
        ).diff()[:, 0]
        weights[column, :3] = (weights[column, :3] + _SCALES["signal"] * slopes[:3]).clamp_min(0)
        weights[column, 3] += _SCALES["bias"] * slopes[-1] - center @ slopes[:-1]
        pair_weights[column] = slopes[3:-1]
    return replace(task, weights=weights, pair_weights=pair_weights)
