"""Runs every model call of the annotation page on one background thread."""

import logging
import random
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import Any

from modeling_rapl.document import Document, DocumentError, InputError, get_labels
lazy from modeling_rapl.inference.extractor import Extractor

from .extraction_job import ExtractionJob
from .ordering import CANDIDATE_COUNT, sample_candidates, select_candidate
from .project import Entry, Project

_CANDIDATES_BEFORE_VALIDATION = 4  # Cross-validation cannot be interrupted, so some next documents are ready first.
_logger = logging.getLogger(__name__)


class ModelWorker:
    """Loads the model, refits it when the project's task changes, and predicts. No public method waits for it.

    Args:
        project: The documents and the task.
        load_extractor: Called once, on the worker thread.
    """

    def __init__(self, project: Project, load_extractor: Callable[[], Extractor]) -> None:
        self.extraction_job: ExtractionJob | None = None
        self._project = project
        self._load_extractor = load_extractor
        self._extractor: Extractor  # Assigned if `_is_loaded`.
        self._is_loaded = False
        self._activity = "loading"
        self._error: str | None = None
        self._has_task = False  # Whether the model can predict.
        self._has_saved_task = False  # Whether it still has the task that it was loaded with.
        self._fitted_version = -1  # The project's `task_version` at the last fit.
        self._needs_validation = False
        self._scores: dict[str, Any] | None = None
        self._rng = random.Random(0)
        self._candidates: deque[Entry] = deque()  # Not yet predicted since the last fit.
        self._candidate_count = 0  # Predicted since the last fit.
        self._predictions: dict[str, tuple[int, Document]] = {}  # Key -> (fitted version, prediction), oldest first.
        self._requests: deque[tuple[Document, Future[tuple[int, Document | None]]]] = deque()
        self._is_closed = False
        self._wake_event = threading.Event()
        self._thread = threading.Thread(target=self._run, name="rapl-model", daemon=True)

    def start(self) -> None:
        """Start the thread, which first loads the model."""
        self._thread.start()

    def close(self) -> None:
        """Stop the thread after its current model call."""
        self._is_closed = True
        self.notify()
        self._thread.join()

    def notify(self) -> None:
        """Make the thread check for new work, such as a changed task."""
        self._wake_event.set()

    def summarize_document(self) -> dict[str, Any]:
        """Return the model's state and the cross-validated scores, for the page."""
        is_outdated = self._activity == "idle" and self._fitted_version != self._project.task_version
        return {
            "activity": "fitting" if is_outdated else self._activity,
            "error": self._error,
            "has_task": self._has_task,
            "fitted_version": self._fitted_version,
            "scores": self._scores,
        }

    def get_cached_prediction(self, entry: Entry) -> tuple[int, Document | None]:
        """Return the version of the fit and its prediction for `entry`, or (-1, None)."""
        return self._predictions.get(entry.key, (-1, None))

    def request_prediction(self, document: Document) -> Future[tuple[int, Document | None]]:
        """Return a future for the version of the fit and its prediction, which is None if there is no task yet."""
        future: Future[tuple[int, Document | None]] = Future()
        self._requests.append((document, future))
        self.notify()
        return future

    def select_next_entry(self, current_key: str | None) -> Entry | None:
        """Select the next document from the predictions that are ready.

        Args:
            current_key: The document that the user is leaving. Without one, a draft is resumed first.

        Returns:
            None if every other document is finished or skipped.
        """
        entries = [entry for entry in self._project.get_entries() if entry.key != current_key]
        drafts = [entry for entry in entries if entry.status == "draft" and (entry.is_input or entry.finished)]
        new_entries = {entry.key: entry for entry in entries if entry.status == "new" and entry.is_input}
        if drafts and not (current_key and new_entries):
            return drafts[0]
        predictions = {key: document for key, (_, document) in self._predictions.items() if key in new_entries}
        if predictions:
            return new_entries[select_candidate(predictions, self._project.get_task()[0])]
        return next(iter(new_entries.values()), None)

    def start_extraction(self) -> None:
        """Extract from the whole input with the current task, in place of any earlier extraction."""
        self.extraction_job = ExtractionJob(self._project.input_entries, self._project.task_version)
        self.notify()

    def _run(self) -> None:
        self._run_job("loading", self._load_model)
        while not self._is_closed:
            self._wake_event.clear()
            if job := self._select_job():
                self._run_job(*job)
            else:
                self._activity = "idle" if self._is_loaded else "failed"
                self._wake_event.wait()

    def _select_job(self) -> tuple[str, Callable[[], None]] | None:
        """Return the activity and the function of the most urgent job."""
        job = self.extraction_job
        is_extracting = job is not None and not job.is_complete
        # A running extraction delays the next fit, so that one model predicts all of its documents.
        can_fit = self._is_loaded and not (job and is_extracting and job.documents)
        needs_fit = can_fit and self._fitted_version != self._project.task_version
        if self._requests and (self._has_task or not needs_fit):
            return "predicting", self._answer_request
        if needs_fit:
            return "fitting", self._fit_model
        if job and is_extracting:
            return "extracting", lambda: self._run_extraction_step(job)
        if self._needs_validation and (self._candidate_count >= _CANDIDATES_BEFORE_VALIDATION or not self._candidates):
            return "validating", self._cross_validate
        if self._candidates:
            return "ranking", self._predict_candidate
        return None

    def _run_job(self, activity: str, function: Callable[[], None]) -> None:
        self._activity = activity
        try:
            function()
        except Exception as error:  # The user can continue to annotate without the model.
            self._candidates.clear()
            self._error = str(error) or type(error).__name__
            _logger.error("error: %s", self._error, exc_info=not isinstance(error, InputError))

    def _load_model(self) -> None:
        self._extractor = self._load_extractor()
        self._is_loaded = True
        with suppress(InputError):  # Raised unless the model was saved with a task.
            self._extractor.predict([])
            self._has_task = self._has_saved_task = True

    def _fit_model(self) -> None:
        version = self._project.task_version
        support, relations = self._project.get_task()
        has_examples = any(map(get_labels, support))
        self._candidates.clear()
        self._needs_validation, self._error = False, None
        is_fitted = False
        try:
            if has_examples or relations:
                self._extractor.fit(support, relations)
                is_fitted, self._has_saved_task = True, False
        finally:  # An earlier fit must not be used after its support is gone, or after a newer fit fails.
            self._has_task, self._fitted_version = is_fitted or self._has_saved_task, version
        self._needs_validation = has_examples and sum(bool(document.get("entities")) for document in support) >= 2
        if not self._needs_validation:
            self._scores = None
        if self._has_task:
            new_entries = [entry for entry in self._project.input_entries if entry.status == "new"]
            self._candidates.extend(sample_candidates(new_entries, self._rng))
            self._candidate_count = 0

    def _cross_validate(self) -> None:
        self._needs_validation = False
        if self._fitted_version == self._project.task_version:
            scores = self._extractor.cross_validate(*self._project.get_task())
            self._scores = {key: scores[key] for key in ("macro_f1", "per_relation")}

    def _predict_candidate(self) -> None:
        entry = self._candidates.popleft()
        self._candidate_count += 1
        with suppress(DocumentError):  # The page reports this error if the user opens the document.
            (prediction,) = self._extractor.stream([entry.source])
            # Replaced and not mutated, since request threads iterate over it.
            others = [item for item in self._predictions.items() if item[0] != entry.key]
            self._predictions = dict([*others, (entry.key, (self._fitted_version, prediction))][-CANDIDATE_COUNT:])

    def _answer_request(self) -> None:
        document, future = self._requests.popleft()
        if future.set_running_or_notify_cancel():
            try:
                (prediction,) = self._extractor.stream([document]) if self._has_task else [None]
                future.set_result((self._fitted_version, prediction))
            except Exception as error:
                future.set_exception(error)

    def _run_extraction_step(self, job: ExtractionJob) -> None:
        try:
            if not self._has_task:
                raise InputError(self._error or "Finish a document with at least one relation before extracting.")
            job.run_step(self._extractor)
        except Exception:
            self.extraction_job = None
            raise
