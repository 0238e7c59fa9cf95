"""Groups a stream into batches, reading at most one item ahead."""

from collections.abc import Callable, Iterable, Iterator
from itertools import batched

import torch

from .document import Document

DOCUMENTS_PER_BATCH = 16
_ACCELERATOR_FACTOR = 8
_TYPICAL_CHARACTER_COUNT = 2000


def iter_batches[Item](items: Iterable[Item], size: int = DOCUMENTS_PER_BATCH) -> Iterator[list[Item]]:
    """Yield lists of `size` items. The last list may be shorter."""
    return map(list, batched(items, size))  # noqa: B911 (`strict` needs Python 3.13)


def batch_by_budget[Item](items: Iterable[Item], size: Callable[[Item], int], budget: int) -> Iterator[list[Item]]:
    """Group consecutive items by their total size.

    Args:
        items: The stream to group.
        size: Returns the size of an item.
        budget: The maximum total size of a batch. A larger item forms a batch by itself.

    Yields:
        The batches, in order.
    """
    batch: list[Item] = []
    total_size = 0
    for item in items:
        if batch and total_size + size(item) > budget:
            yield batch
            batch, total_size = [], 0
        batch.append(item)
        total_size += size(item)
        if total_size >= budget:
            yield batch
            batch, total_size = [], 0
    if batch:
        yield batch


def batch_documents(documents: Iterable[Document], device: torch.device) -> Iterator[list[Document]]:
    """Group `documents` by character count. Batches are larger if `device` is an accelerator."""
    batch_size = DOCUMENTS_PER_BATCH * (1 if device.type == "cpu" else _ACCELERATOR_FACTOR)
    return batch_by_budget(
        documents,
        lambda document: max(len(document["text"]), _TYPICAL_CHARACTER_COUNT),
        batch_size * _TYPICAL_CHARACTER_COUNT,
    )
