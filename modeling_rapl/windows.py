"""Splits token sequences into overlapping windows, and groups windows into batches."""

from collections.abc import Iterator, Sequence
from math import ceil

_CPU_TOKENS, _ACCELERATOR_TOKENS = 2048, 32768  # in a batch; on a CPU, larger ones fall out of the cache
_CPU_PADDING, _PADDING_MULTIPLE = 48, 16


def compute_window_spans(length: int, size: int, tight: bool = False) -> list[slice]:
    """Compute evenly spaced windows that overlap by at least a quarter of `size`.

    Args:
        length: The number of tokens to cover.
        size: The maximum window size.
        tight: Use the same number of windows, at the minimum size that this overlap requires.

    Returns:
        The windows' token ranges, in order.
    """
    if length <= size:
        return [slice(0, length)]
    overlap = size // 4
    steps = ceil((length - size) / (size - overlap))
    if tight:
        size = ceil((length + steps * overlap) / (steps + 1))
    starts = (step * (length - size) // steps for step in range(steps + 1))
    return [slice(start, start + size) for start in starts]


def batch_similar_lengths(lengths: Sequence[int], device_type: str) -> Iterator[tuple[int, list[int]]]:
    """Yield each batch's padded length and indices into `lengths`. On a CPU, where padding is costly, it is limited."""
    return _iter_length_batches(
        lengths, *((_CPU_TOKENS, _CPU_PADDING) if device_type == "cpu" else (_ACCELERATOR_TOKENS,) * 2)
    )


def batch_padded_lengths(lengths: Sequence[int], max_length: int) -> Iterator[tuple[int, list[int]]]:
    """Yield batches for bf16 on a CPU. Padding affects rounding, so it depends on a window's own length only."""
    return _iter_length_batches(
        [min(max_length, ceil(length / _PADDING_MULTIPLE) * _PADDING_MULTIPLE) for length in lengths], _CPU_TOKENS, 0
    )


def _iter_length_batches(lengths: Sequence[int], budget: int, max_padding: int) -> Iterator[tuple[int, list[int]]]:
    batch: list[int] = []
    padding = 0
    for index in sorted(range(len(lengths)), key=lambda index: -lengths[index]):
        if batch:
            padding += lengths[batch[0]] - lengths[index]
            if padding > max_padding or (len(batch) + 1) * lengths[batch[0]] > budget:
                yield lengths[batch[0]], batch
                batch, padding = [], 0
        batch.append(index)
    if batch:
        yield lengths[batch[0]], batch
