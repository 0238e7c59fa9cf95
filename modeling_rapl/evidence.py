"""Selects the evidence sentence of a relation."""

from bisect import bisect_right
from collections.abc import Sequence

import torch

from .layout import compute_layout
from .processing_rapl import TokenizedDocument


def find_evidence_spans(
    tokens: TokenizedDocument, pairs: list[tuple[int, int]], page_spans: Sequence[Sequence[int]] = ()
) -> list[dict[str, int]]:
    """Find the sentence that contains the closest mentions of each pair, or the later one if they are in two.

    Args:
        tokens: The tokenized document.
        pairs: The head and tail entity indices.
        page_spans: The [start, end] character span of each page, if the document has pages.

    Returns:
        For each pair, the sentence's `start` and `end`. With `page_spans`, also the 1-based `page` on which it starts.
    """
    if not pairs:
        return []
    mentions = compute_layout(tokens, torch.tensor(pairs)).mentions  # [pairs, 2]
    spans = (tokens.sentence_spans[index] for index in tokens.mention_sentences[mentions].amax(1).tolist())
    evidence = [{"start": start, "end": end} for start, end in spans]
    if page_ends := [end for _, end in page_spans]:
        for span in evidence:
            span["page"] = min(bisect_right(page_ends, span["start"]) + 1, len(page_ends))
    return evidence
