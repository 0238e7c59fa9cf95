"""Batches concurrent extraction requests on one worker thread."""

import threading
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import islice

from modeling_rapl.document import Document
lazy from modeling_rapl.inference.extractor import Extractor

MAX_PENDING_REQUESTS = 64
_MAX_BATCH_DOCUMENTS = 128


class QueueFullError(Exception):
    """The queue already contains its maximum number of requests."""


@dataclass(frozen=True)
class ExtractionOptions:
    """The arguments of `Extractor.stream`. Requests with equal options can share a batch."""

    support: list[Document] | None = None
    relations: dict[str, str] | None = None
    threshold: float | None = None


@dataclass(eq=False)
class _Request:
    documents: list[Document]
    options: ExtractionOptions
    future: Future[list[Document]] = field(default_factory=Future)


class RequestQueue:
    """A bounded queue. The requests that arrive while the model is busy form the next batch.

    Args:
        extractor: Called only from the worker thread.
        capacity: The maximum number of requests that are queued or running.
    """

    def __init__(self, extractor: Extractor, capacity: int = MAX_PENDING_REQUESTS) -> None:
        self.pending_count = 0
        self._extractor = extractor
        self._capacity = capacity
        self._queued_requests: list[_Request] = []
        self._lock = threading.Lock()
        self._executor = ThreadPoolExecutor(max_workers=1, thread_name_prefix="rapl-model")

    def submit(self, documents: list[Document], options: ExtractionOptions) -> Future[list[Document]]:
        """Queue a request.

        Args:
            documents: Validated documents.
            options: The task and the threshold.

        Returns:
            A future for the documents with their predicted relations.

        Raises:
            QueueFullError: If `capacity` requests are pending.
        """
        request = _Request(documents, options)
        with self._lock:
            if self.pending_count >= self._capacity:
                raise QueueFullError(f"The queue is full ({self._capacity} pending requests). Retry later.")
            self.pending_count += 1
            self._queued_requests.append(request)
        request.future.add_done_callback(self._release_slot)
        self._executor.submit(lambda: self._run_batch(self._take_batch()))
        return request.future

    def close(self) -> None:
        """Wait for the running batch, and stop the worker thread."""
        self._executor.shutdown(cancel_futures=True)

    def _release_slot(self, future: Future[list[Document]]) -> None:
        with self._lock:
            self.pending_count -= 1

    def _take_batch(self) -> list[_Request]:
        """Remove the oldest request and those with equal options. Empty if an earlier batch took them all."""
        batch: list[_Request] = []
        document_count = 0
        with self._lock:
            for request in self._queued_requests:
                has_capacity = document_count + len(request.documents) <= _MAX_BATCH_DOCUMENTS
                if not batch or (has_capacity and request.options == batch[0].options):
                    batch.append(request)
                    document_count += len(request.documents)
            self._queued_requests = [request for request in self._queued_requests if request not in batch]
        return [request for request in batch if request.future.set_running_or_notify_cancel()]

    def _run_batch(self, batch: list[_Request]) -> None:
        if not batch:
            return
        options = batch[0].options
        documents = [document for request in batch for document in request.documents]
        try:
            predictions = iter(self._extractor.stream(documents, options.support, options.relations, options.threshold))
            for request in batch:
                request.future.set_result(list(islice(predictions, len(request.documents))))
        except Exception as error:
            if len(batch) == 1:
                batch[0].future.set_exception(error)
                return
            # Retry each request alone, so that no client receives an error about another client's document.
            for request in batch:
                if not request.future.done():
                    self._run_batch([request])
