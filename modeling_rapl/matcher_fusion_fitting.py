"""Sets each label's fusion weights by how well its name explains the support's own examples."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf, log
from statistics import fmean
from typing import cast

import torch

from .document import Document
from .label_text import is_code
from .matcher_fusion import FusionTask
from .matcher_signals import SignalReader
from .processing_rapl import TokenizedDocument
from .verifier_premises import PremiseBuilder

_MAX_MEASURED_DOCUMENTS, _MAX_VERIFIED_EXAMPLES = 8, 4
_REVERSAL_MARGIN = 3.0  # in logits, and more with few examples
_TYPICAL_LOGIT, _TYPICAL_RANK = -2.0, 0.3  # of a true pair

Weights = tuple[float, float, float, float, float]


@dataclass(frozen=True)
class FusionSettings:
    """Each tuple has the weights of the matcher, the scorer and the verifier, the bias, and the threshold.

    A label with examples lies between `untrusted` and `trusted`. The defaults were chosen on the validation corpora.

    Args:
        untrusted: For a label whose name says nothing, such as a code.
        trusted: For a label whose name alone finds its examples.
        zero_shot: For a label without examples.
        prior_trust: The trust in a name before the support is seen, from 0 to 1.
        trust_slope: How fast the trust falls with the examples' rank under the label scorer.
    """

    untrusted: Weights = (1.25, 0.0, 0.17, -1.0, 0.24)
    trusted: Weights = (0.55, 0.3, 0.65, -0.7, 0.33)
    zero_shot: Weights = (0.0, 0.5, 0.6, -1.2, 0.35)
    prior_trust: float = 0.65
    trust_slope: float = 1.35


@dataclass(frozen=True)
class LabelStatistics:
    """How the label scorer sees a label's examples."""

    example_count: int
    mean_logit: float = _TYPICAL_LOGIT
    mean_rank: float = _TYPICAL_RANK  # on a log scale: 0 above all negatives of the document, 1 below all
    is_reversed: bool = False


def measure_label(
    reader: SignalReader, support: Sequence[TokenizedDocument], label: str, description: str
) -> LabelStatistics:
    """Score the examples of `label` by its `description`, in the direction that fits them better."""
    documents = [tokens for tokens in support if label in tokens.positives][:_MAX_MEASURED_DOCUMENTS]
    if not documents:
        return LabelStatistics(0)
    if is_code(description):  # a small support has too few negatives to show it
        return LabelStatistics(sum(len(tokens.positives[label]) for tokens in documents), mean_rank=inf)
    sources = [cast(Document, tokens.source) for tokens in documents]
    grids = [grid[..., 0] for grid in reader.score_labels(sources, [description])]
    examples = [(index, head, tail) for index, t in enumerate(documents) for head, tail in t.positives[label].tolist()]
    reversal_gain = fmean(float(grids[index][tail, head] - grids[index][head, tail]) for index, head, tail in examples)
    if reversal_gain > 0:
        sample = examples[:: max(1, len(examples) // _MAX_VERIFIED_EXAMPLES)][:_MAX_VERIFIED_EXAMPLES]
        premises = [PremiseBuilder(sources[index]).build_premise(head, tail) for index, head, tail in sample]
        logits = reader.verify(
            [premise.build_claim(description, reverse) for premise in premises for reverse in (False, True)]
        )
        reversal_gain += float(logits.view(-1, 2).diff().mean())
    is_reversed = reversal_gain > _REVERSAL_MARGIN * (1 + 1 / len(examples))
    example_logits, ranks = [], []
    for tokens, grid in zip(documents, grids, strict=True):
        grid, index = grid.T if is_reversed else grid, tokens.positives[label].cpu().unbind(1)
        negatives = grid[torch.eye(len(grid), dtype=torch.bool).index_put_(index, torch.tensor(True)).logical_not()]
        example_logits += grid[index].tolist()
        ranks += [log(1 + int((negatives > logit).sum())) / log(max(len(negatives), 2) + 1) for logit in grid[index]]
    return LabelStatistics(len(examples), fmean(example_logits), fmean(ranks), is_reversed)


def build_fusion_task(
    settings: FusionSettings, statistics: Sequence[LabelStatistics], feature_count: int = 0
) -> FusionTask:
    """Return the weights for labels with these `statistics`, and a task learner of `feature_count` zeros."""
    rows = []
    for label in statistics:
        confidence = label.example_count / (label.example_count + 0.5)
        trust = settings.prior_trust + confidence * settings.trust_slope * (_TYPICAL_RANK - label.mean_rank)
        row = torch.tensor(settings.untrusted).lerp(torch.tensor(settings.trusted), min(max(trust, 0), 1))
        row = row if label.example_count else torch.tensor(settings.zero_shot)
        # The weights apply to each logit's distance from a true pair's. The scorer's is measured on the examples.
        scorer_center = _TYPICAL_LOGIT + confidence * (label.mean_logit - _TYPICAL_LOGIT)
        row[3] -= row[0] * _TYPICAL_LOGIT + row[1] * scorer_center
        rows.append(torch.cat([row, torch.tensor([label.is_reversed, label.example_count])]))
    table = torch.stack(rows)
    return FusionTask(table[:, :4], table[:, 5], table[:, 4], table[:, 6], torch.zeros(len(rows), feature_count))
