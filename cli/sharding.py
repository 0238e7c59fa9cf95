"""Distributes batches over the processes of `accelerate launch`. The batches do not depend on the process count."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from accelerate import PartialState
from accelerate.utils import broadcast_object_list, gather_object

from modeling_rapl.batching import batch_documents, iter_batches
from modeling_rapl.document import Document, InputError

from .journal import Journal


def process_in_order(
    documents: Iterable[Document], process_batch: Callable[[list[Document]], list[Any]], journal: Journal
) -> Iterator[Any]:
    """Process each batch in one process, and gather the results in all of them.

    Args:
        documents: The whole input, the same in every process.
        process_batch: Returns the results of a batch.
        journal: The main process's record of completed batches, which are not processed again.

    Yields:
        The results, in input order.

    Raises:
        InputError: `process_batch` raised it in any process.
    """
    state = PartialState()
    for batches in iter_batches(batch_documents(documents, state.device), state.num_processes):
        replayed = broadcast_object_list([journal.replay(batch) for batch in batches])
        local_results: list[Any] | InputError | None = None
        if state.process_index < len(batches) and replayed[state.process_index] is None:
            try:
                local_results = process_batch(batches[state.process_index])
            except InputError as error:  # gathered, so that the other processes also stop
                local_results = error
        for batch, replayed_results, results in zip(batches, replayed, gather_object([local_results]), strict=False):
            if isinstance(results, InputError):
                raise results
            if replayed_results is None:
                journal.record(batch, results)
            yield from results if replayed_results is None else replayed_results
