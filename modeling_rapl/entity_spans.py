"""Decodes word logits into mentions."""

import numpy as np
from torch import Tensor
from torch.nn.functional import logsigmoid

_MAX_MENTION_WORDS = 16


def decode_spans(gains: Tensor, boundary_logits: Tensor, sentence_starts: list[int]) -> list[tuple[int, int, int]]:
    """Select the non-overlapping typed spans with the highest total score. No span crosses a sentence boundary.

    Args:
        gains: [words, types]: the logit of each type against no mention.
        boundary_logits: [words, 2]: that a word in a mention is its first, and its last.
        sentence_starts: The index of each sentence's first word.

    Returns:
        The (first word, one past the last word, type index) of each span, in order.
    """
    count = len(gains)
    if not count or not gains.shape[1]:
        return []
    inside = (gains + logsigmoid(-boundary_logits).sum(1, keepdim=True)).double().numpy()
    totals = np.vstack([np.zeros(inside.shape[1]), inside.cumsum(0)])
    first, last = boundary_logits.double().numpy().T
    sentences = np.searchsorted(sentence_starts, np.arange(count), side="right")
    candidates: list[list[tuple[int, int, float]]] = [[] for _ in range(count + 1)]  # by end
    for length in range(1, min(_MAX_MENTION_WORDS, count) + 1):
        sums, start_count = totals[length:] - totals[:-length], count - length + 1
        scores = sums.max(1) + first[:start_count] + last[length - 1 :]
        for start in np.flatnonzero((scores > 0) & (sentences[:start_count] == sentences[length - 1 :])).tolist():
            candidates[start + length].append((start, int(sums[start].argmax()), float(scores[start])))
    best_scores = [0.0] * (count + 1)
    best_spans: list[tuple[int, int, int] | None] = [None] * (count + 1)
    for end in range(1, count + 1):
        best_scores[end] = best_scores[end - 1]
        for start, type_index, score in candidates[end]:
            if best_scores[start] + score > best_scores[end]:
                best_scores[end], best_spans[end] = best_scores[start] + score, (start, end, type_index)
    spans, end = [], count
    while end:
        spans += [span] if (span := best_spans[end]) else []
        end = span[0] if span else end - 1
    return spans[::-1]
