"""Batches short query documents, because one has too few pairs to saturate even a single core."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

import torch
from torch import Tensor

from .batching import batch_by_budget
from .devices import move_to_device
from .matcher_pair_features import PairFeatures
from .pairs import PAIRS_PER_CHUNK
from .processing_rapl import TokenizedDocument

EmbeddedQuery = tuple[TokenizedDocument, Iterable[PairFeatures]]


@dataclass
class QueryBatch:
    """Several documents in one chunk, or one document in any number. Entities are numbered across the documents."""

    documents: list[TokenizedDocument]
    document_indices: Tensor  # [entities]
    chunks: Iterable[PairFeatures]

    def build_grids(self, blocks: Iterable[tuple[Tensor, slice, Tensor]], label_count: int) -> list[Tensor]:
        """Scatter values into one grid for each document.

        Args:
            blocks: [pairs, 2] entity indices, a range of labels, and their [labels, pairs] values.
            label_count: The total number of labels.

        Returns:
            Each document's [entities, entities, label_count] values, with 0 where no block has one.
        """
        counts, indices = [document.entity_count for document in self.documents], self.document_indices
        sizes = move_to_device(torch.tensor(counts), indices.device)
        columns = torch.arange(len(indices), device=sizes.device) - (sizes.cumsum(0) - sizes)[indices]
        row_offsets = sizes[indices].cumsum(0) - sizes[indices]
        cells = torch.zeros(sum(count * count for count in counts), label_count, device=sizes.device)
        for pairs, labels, values in blocks:
            cells[:, labels].index_copy_(0, row_offsets[pairs[:, 0]] + columns[pairs[:, 1]], values.T)
        grids = cells.split([count * count for count in counts])
        return [grid.view(count, count, label_count) for grid, count in zip(grids, counts, strict=True)]


def batch_queries(documents: Iterable[EmbeddedQuery]) -> Iterator[QueryBatch]:
    """Yield `documents` in order, in batches whose pairs fit in one chunk. A larger document is a batch of its own."""
    batches = batch_by_budget(documents, lambda document: document[0].entity_count ** 2, PAIRS_PER_CHUNK)
    return map(_concatenate_queries, batches)


def _concatenate_queries(batch: Sequence[EmbeddedQuery]) -> QueryBatch:
    documents = [tokens for tokens, _ in batch]
    counts = [tokens.entity_count for tokens in documents]
    document_indices = move_to_device(torch.repeat_interleave(torch.tensor(counts)), documents[0].input_ids.device)
    if len(batch) == 1:
        return QueryBatch(documents, document_indices, batch[0][1])
    chunks = [chunk for _, (chunk,) in batch]
    features = PairFeatures(
        pairs=_concatenate_by_direction(
            chunk.pairs + offset for chunk, offset in zip(chunks, accumulate(counts, initial=0), strict=False)
        ),
        views={name: _concatenate_by_direction(chunk.views[name] for chunk in chunks) for name in chunks[0].views},
        entities={name: torch.cat([chunk.entities[name] for chunk in chunks]) for name in chunks[0].entities},
        relatedness=_concatenate_by_direction(chunk.relatedness for chunk in chunks),
        structure=_concatenate_by_direction(chunk.structure for chunk in chunks),
        distance_buckets=_concatenate_by_direction(chunk.distance_buckets for chunk in chunks),
    )
    return QueryBatch(documents, document_indices, [features])


def _concatenate_by_direction(tensors: Iterable[Tensor]) -> Tensor:
    """Concatenate all first halves, then all second halves, so that a pair's reverse stays half a chunk away."""
    return torch.cat([tensor.unflatten(0, (2, len(tensor) // 2)) for tensor in tensors], dim=1).flatten(0, 1)
