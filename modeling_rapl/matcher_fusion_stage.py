"""Fits and runs the fusion around the matcher, which it reaches through two functions."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import cast

import torch
from torch import Tensor

from .batching import batch_by_budget
from .document import Document
from .matcher_fusion import DocumentSignals, FusionTask, fuse_logits
from .matcher_fusion_fitting import FusionSettings, LabelStatistics, build_fusion_task, measure_label
from .matcher_pair_features import PairFeatures
from .matcher_queries import EmbeddedQuery
from .matcher_signals import SignalReader
from .matcher_support import SupportSummary
from .matcher_task_learner import MIN_LEARNER_DOCUMENTS, fit_task_learner, record_corrections
from .task import EmbeddedDocument, SupportEncoding

Support = EmbeddedDocument[PairFeatures, SupportSummary]
FitMatcher = Callable[[Iterable[Support]], SupportEncoding]
RunMatcher = Callable[[SupportEncoding, Iterable[EmbeddedQuery]], list[Tensor]]

MAX_FUSED_CANDIDATES = 30_000_000  # the fusion keeps several grids of a document
_CANDIDATES_PER_BATCH, _MIN_DOCUMENT_SIZE = 1_000_000, 16_000
# The learner reads this much of a support, which bounds the time and the memory of a fit.
_MAX_LEARNER_PAIRS, _MAX_LEARNER_PASSES, _FOLD_COUNT = 100_000, 2_000, 5


class Fusion:
    """Combines the matcher with the signals of `reader`."""

    def __init__(self, reader: SignalReader, settings: FusionSettings) -> None:
        self.reader, self.settings = reader, settings

    def fit(self, support: Iterable[Support], fit_matcher: FitMatcher, run_matcher: RunMatcher) -> SupportEncoding:
        """Return the matcher's task for `support`, with each label's fusion weights added."""
        documents, pair_count = [], 0
        for document in support:
            pair_count += document.tokens.entity_count**2
            documents.append(document if pair_count <= _MAX_LEARNER_PAIRS else replace(document, chunks=[]))
        task = fit_matcher(documents)
        tokens = [document.tokens for document in documents]
        statistics = [measure_label(self.reader, tokens, label, task.descriptions[label]) for label in task.labels]
        fusion_task = build_fusion_task(self.settings, statistics)
        examples = [d for d in documents if d.chunks][: _MAX_LEARNER_PASSES // len(task.labels)]
        if len(examples) >= MIN_LEARNER_DOCUMENTS:
            folds = [examples[fold::_FOLD_COUNT] for fold in range(_FOLD_COUNT)]
            signals = []
            for fold in folds:  # the matcher would recognize its own examples
                held_out = set(map(id, fold))
                fold_task = fit_matcher(document for document in documents if id(document) not in held_out)
                queries = [(document.tokens, document.chunks) for document in fold]
                signals += self._fuse(fold_task, fusion_task, queries, run_matcher)
            queries = [(document.tokens, document.chunks) for fold in folds for document in fold]
            fusion_task = fit_task_learner(fusion_task, task.labels, queries, signals)
        task.tensors |= fusion_task.to_tensors()
        return task

    def reset_labels(
        self, task: FusionTask, old_labels: Sequence[str], labels: Sequence[str], changed: Collection[str]
    ) -> FusionTask:
        """Extend `task` to `labels`, and forget what the support showed about the `changed` labels' descriptions."""
        counts = [*task.example_counts.tolist(), *[0] * (len(labels) - len(old_labels))]
        reset = build_fusion_task(
            self.settings, [LabelStatistics(int(count)) for count in counts], task.pair_weights.shape[1]
        )
        rows = [index for index, label in enumerate(old_labels) if label not in changed]
        for name, tensor in vars(reset).items():
            tensor[rows] = getattr(task, name)[rows]
        return reset

    def compute_logits(
        self,
        task: SupportEncoding,
        fusion_task: FusionTask,
        documents: Iterable[EmbeddedQuery],
        run_matcher: RunMatcher,
    ) -> Iterator[Tensor]:
        """Yield each document's fused [entities, entities, labels] logits, on the host."""

        def measure_size(document: EmbeddedQuery) -> int:
            return max(document[0].entity_count ** 2 * len(task.labels), _MIN_DOCUMENT_SIZE)

        for batch in batch_by_budget(documents, measure_size, _CANDIDATES_PER_BATCH):
            yield from (signals.fused for signals in self._fuse(task, fusion_task, batch, run_matcher))

    def _fuse(
        self, task: SupportEncoding, fusion_task: FusionTask, queries: Sequence[EmbeddedQuery], run_matcher: RunMatcher
    ) -> list[DocumentSignals]:
        corrections = [torch.zeros(t.entity_count, t.entity_count, len(task.labels)) for t, _ in queries]
        if fusion_task.pair_weights.numel():
            queries = [
                (t, record_corrections(c, fusion_task, grid)) for (t, c), grid in zip(queries, corrections, strict=True)
            ]
        documents = [cast(Document, tokens.source) for tokens, _ in queries]
        descriptions = [task.descriptions[label] for label in task.labels]
        return fuse_logits(self.reader, fusion_task, descriptions, documents, run_matcher(task, queries), corrections)
