"""The default model."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import product
from typing import Self

import torch
from torch import Tensor, nn
from transformers import initialization

from .configuration_rapl import MatcherConfig
from .devices import copy_to_host, move_to_device
from .document import MAX_CANDIDATES, Document, InputError
from .encoded_document import EncodedDocument
from .entity_detector import MentionDetector
from .label_scorer import LabelScorer
from .matcher_calibrator import Calibrator, PreparedTask
from .matcher_discovery_pairs import build_discovery_table, select_rows
from .matcher_fusion import FusionTask
from .matcher_fusion_fitting import FusionSettings
from .matcher_fusion_stage import MAX_FUSED_CANDIDATES, Fusion
from .matcher_lexicon import Lexicon
from .matcher_losses import compute_calibration_loss, compute_pair_loss
from .matcher_pair_features import PairEmbedder, PairFeatures
from .matcher_queries import EmbeddedQuery, batch_queries
from .matcher_signals import SignalReader
from .matcher_support import SupportSummary, fit_support, summarize_support
from .matcher_support_rates import SupportRates
from .matcher_task import MatcherTask
from .modeling_base import RelationOutput
from .modeling_few_shot import FewShotModel
from .pairs import build_label_matrix, compute_pair_indices, from_grid, iter_pair_chunks
from .processing_rapl import TokenizedDocument
from .sentence_pairs import Pair
from .task import EmbeddedDocument, SupportEncoding
from .verifier import Verifier


class MatcherModel(FewShotModel[PairFeatures, SupportSummary]):
    """Few-shot document-level relation extraction. It compares each pair of entities with the support's examples
    in several views, and a small calibrated network converts the comparisons to a probability.
    """

    config_class = MatcherConfig
    supports_zero_shot = True

    def __init__(self, config: MatcherConfig) -> None:
        super().__init__(config)
        self.lexicon = Lexicon(self.encoder.transformer.config.vocab_size, config.lexicon_width)
        self.embedder = PairEmbedder(self.encoder.width, config.pair_width, config.lexicon_width)
        self.calibrator = Calibrator(config.calibrator_width)
        self.mention_detector = MentionDetector(config.mention_detector) if config.mention_detector else None
        self.label_scorer = LabelScorer(config.label_scorer) if config.label_scorer else None
        self.verifier = Verifier(config.verifier) if config.verifier else None
        self.post_init()

    @cached_property
    def fusion(self) -> Fusion | None:
        """What adds the label scorer and the verifier to the matcher, if the config asks for it."""
        if self.config.fusion is None or not (self.label_scorer and self.verifier):
            return None
        return Fusion(SignalReader(self.label_scorer, self.verifier), FusionSettings(**self.config.fusion))

    @property
    def max_candidates(self) -> int:  # type: ignore[override]
        return MAX_FUSED_CANDIDATES if self.fusion else MAX_CANDIDATES

    def train(self, mode: bool = True) -> Self:
        if mode:
            self.__dict__.pop("fusion", None)  # its cached logits are valid only for the present weights
        return super().train(mode)

    def _init_weights(self, module: nn.Module) -> None:
        super()._init_weights(module)
        if isinstance(module, nn.Linear):  # the inherited 0.02 is too small for narrow layers
            initialization.normal_(module.weight, std=(3 * module.in_features) ** -0.5)

    def forward(
        self,
        documents: Sequence[TokenizedDocument],
        descriptions: dict[str, Tensor] | None = None,
        labels: Sequence[Tensor] | None = None,
        support: Sequence[TokenizedDocument] | None = None,
    ) -> RelationOutput:
        """Score the documents' entity pairs, or with `labels` compute the training loss.

        Args:
            documents: The output of `self.processor`.
            descriptions: The output of `processor.tokenize_descriptions`. Its keys are the relations, in column order.
                None selects the fitted task, which is the only one that uses the label scorer and the verifier.
            labels: For each document, [pairs, descriptions], true where the pair has the relation. Each document is
                then the support of the others. In training mode this removes the fitted task, which is only valid
                for the weights that produced it.
            support: The processor's output for annotated documents with examples of the `descriptions`.

        Returns:
            With `labels`, the `loss`. Otherwise each document's [pairs, 1 + relations] `logits`, with the pairs in
            head-major order. Column 0 is 0, and the sigmoid of any other is the score.

        Raises:
            InputError: If `descriptions` is required and missing.
        """
        if labels is not None:
            if descriptions is None or support is not None:
                raise InputError("`labels` requires `descriptions`, and no `support`. Use `RelationCollator`.")
            if self.training and self.config.task:
                self.set_task(None)
            return RelationOutput(loss=self.compute_loss(self.encode(documents), descriptions, labels))
        task = self.task if support is None else None
        if descriptions:
            relations = self.embed_relations(descriptions)
            summaries = [
                self.summarize_document(encoded, self.embed_pairs(encoded), list(relations), relations)
                for encoded in self.encode(support or [])
            ]
            task = self.fit_task(summaries, list(relations), relations)
        if task is None:
            raise InputError("`forward` requires `descriptions`, unless the model is fitted and `support` is None.")
        queries = ((encoded.tokens, self.embed_pairs(encoded)) for encoded in self.encode(documents))
        grids = self._compute_fused_grids(task, queries, apply_sigmoid=False)
        return RelationOutput(logits=[nn.functional.pad(from_grid(grid), (1, 0)) for grid in grids])

    def compute_loss(
        self, documents: Sequence[EncodedDocument], descriptions: dict[str, Tensor], labels: Sequence[Tensor]
    ) -> Tensor:
        """Return the loss of `forward` for encoded `documents`. It trains all weights but the calibrator's."""
        rows = []
        for index, (document, matrix) in enumerate(zip(documents, labels, strict=True)):
            matrix = move_to_device(matrix, self.device).bool()
            for chunk in self.embed_pairs(document):
                targets = matrix[compute_pair_indices(chunk.pairs, document.tokens.entity_count)]
                document_indices = torch.full_like(chunk.distance_buckets, index)
                rows.append((chunk.views["semantic"], chunk.relatedness, targets, document_indices))
        vectors, relatedness, targets, document_indices = (torch.cat(column) for column in zip(*rows, strict=True))
        _, description_vectors = self._stack_descriptions(self.embed_relations(descriptions), list(descriptions))
        return compute_pair_loss(vectors, relatedness, targets, document_indices, description_vectors)

    def compute_calibration_loss(self, task: SupportEncoding, documents: Iterable[EmbeddedQuery]) -> Tensor:
        """Return the calibrator's summed loss on the annotated query `documents` of one episode, whose support gave
        `task`.
        """
        matcher_task, label_count = MatcherTask.from_tensors(task.tensors), len(task.labels)
        expected_logits = self.calibrator.predict_expected_logits(matcher_task)
        prepared_task, losses = PreparedTask(matcher_task, task.entity_types), []
        for queries in batch_queries(documents):
            blocks = list(self.calibrator(prepared_task, queries))
            pairwise_grids = queries.build_grids(
                ((chunk.pairs, labels, chunk.pairwise_logits[labels]) for chunk, labels, _ in blocks), label_count
            )
            grids = queries.build_grids(((c.pairs, labels, logits) for c, labels, logits in blocks), label_count)
            for tokens, pairwise_grid, grid in zip(queries.documents, pairwise_grids, grids, strict=True):
                targets = build_label_matrix(tokens.positives, task.labels, tokens.entity_count, self.device).float()
                losses.append(
                    compute_calibration_loss(from_grid(pairwise_grid), from_grid(grid), expected_logits, targets)
                )
        return torch.stack(losses).sum()

    def embed_relations(self, descriptions: dict[str, Tensor]) -> dict[str, Tensor]:
        return {label: self.lexicon.embed_description(ids[1:-1]) for label, ids in descriptions.items()}

    def embed_pairs(self, document: EncodedDocument) -> Iterator[PairFeatures]:
        return self.embedder(document, self.lexicon)

    def summarize_document(
        self,
        document: EncodedDocument,
        chunks: Iterable[PairFeatures],
        labels: Sequence[str],
        relations: dict[str, Tensor],
    ) -> SupportSummary:
        return summarize_support(document.tokens, chunks, labels)

    def get_instances(self, summary: SupportSummary) -> dict[str, Tensor]:
        return {label: rows["semantic"] for label, rows in summary.examples.items()}

    def fit_task(
        self, summaries: Sequence[SupportSummary], labels: Sequence[str], relations: dict[str, Tensor]
    ) -> SupportEncoding:
        task, entity_types = fit_support(
            summaries,
            self._get_empty_summary(),
            labels,
            self.config.ridge,
            *self._stack_descriptions(relations, labels),
        )
        if not self.config.store_name_vectors:
            for vectors, view in product((task.examples, task.means), ("head_name", "tail_name")):
                vectors[view] = torch.zeros_like(vectors[view])
        return SupportEncoding(list(labels), task.to_tensors(), entity_types)

    def build_task(
        self,
        support: Iterable[EmbeddedDocument[PairFeatures, SupportSummary]],
        descriptions: Mapping[str, str],
        relations: dict[str, Tensor],
    ) -> SupportEncoding:
        fit_matcher = partial(super().build_task, descriptions=descriptions, relations=relations)
        return self.fusion.fit(support, fit_matcher, self._compute_host_logits) if self.fusion else fit_matcher(support)

    def update_descriptions(
        self, task: SupportEncoding, labels: Sequence[str], embeddings: dict[str, Tensor]
    ) -> SupportEncoding:
        matcher_task = MatcherTask.from_tensors(task.tensors)
        stored_embeddings = dict(zip(task.labels, matcher_task.description_embeddings, strict=True))
        vectors, projected_vectors = self._stack_descriptions(stored_embeddings | embeddings, labels)
        matcher_task = replace(
            matcher_task.append_labels(len(labels) - len(task.labels)),
            description_embeddings=vectors,
            projected_description_embeddings=projected_vectors,
        )
        tensors = matcher_task.to_tensors()
        if self.fusion and (fusion_task := FusionTask.from_tensors(task.tensors)):
            tensors |= self.fusion.reset_labels(fusion_task, task.labels, labels, embeddings.keys()).to_tensors()
        return replace(task, labels=list(labels), tensors=tensors)

    def compute_all_scores(self, task: SupportEncoding, documents: Iterable[EmbeddedQuery]) -> Iterator[Tensor]:
        return self._compute_fused_grids(task, documents, apply_sigmoid=True)

    def _compute_fused_grids(
        self, task: SupportEncoding, documents: Iterable[EmbeddedQuery], apply_sigmoid: bool
    ) -> Iterator[Tensor]:
        if not (self.fusion and (fusion_task := FusionTask.from_tensors(task.tensors))):
            return self._compute_grids(task, documents, apply_sigmoid)
        grids = self.fusion.compute_logits(task, fusion_task, documents, self._compute_host_logits)
        return map(torch.sigmoid, grids) if apply_sigmoid else grids

    def _compute_host_logits(self, task: SupportEncoding, documents: Iterable[EmbeddedQuery]) -> list[Tensor]:
        return list(copy_to_host(self._compute_grids(task, documents, apply_sigmoid=False)))

    def _compute_grids(
        self, task: SupportEncoding, documents: Iterable[EmbeddedQuery], apply_sigmoid: bool
    ) -> Iterator[Tensor]:
        matcher_task = MatcherTask.from_tensors(task.tensors)
        prepared_task = PreparedTask(matcher_task, task.entity_types)
        rates = SupportRates(matcher_task, self.config.rate_weight)
        activation = torch.sigmoid if apply_sigmoid else nn.Identity()
        for queries in batch_queries(documents):
            blocks = (
                (c.pairs, labels, activation(rates.interpolate_logits(logits, labels, c.bucket_indices, c.is_typed)))
                for c, labels, logits in self.calibrator(prepared_task, queries)
            )
            yield from queries.build_grids(blocks, len(task.labels))

    def compute_pair_vectors(
        self, documents: Sequence[Document], pairs: Sequence[list[Pair] | None]
    ) -> Iterator[tuple[list[Pair], Tensor]]:
        encodings = self.encode(self.processor(documents))
        tables = copy_to_host(
            build_discovery_table(chunk) for encoded in encodings for chunk in self.embed_pairs(encoded)
        )
        for encoded, requested_pairs in zip(encodings, pairs, strict=True):
            count = encoded.tokens.entity_count
            rows = [select_rows(next(tables), requested_pairs, count) for _ in iter_pair_chunks(count)]
            selected_pairs, vectors = (torch.cat(column) for column in zip(*rows, strict=True))
            yield [(head, tail) for head, tail in selected_pairs.tolist()], vectors

    def get_default_threshold(self, task: SupportEncoding) -> float | Tensor:
        if self.config.threshold is not None:
            return self.config.threshold
        if self.fusion and (fusion_task := FusionTask.from_tensors(task.tensors)):
            return fusion_task.thresholds
        expected_scores = self.calibrator.predict_expected_logits(MatcherTask.from_tensors(task.tensors)).sigmoid()
        return self.config.threshold_base + self.config.threshold_slope * expected_scores

    def _stack_descriptions(self, embeddings: dict[str, Tensor], labels: Sequence[str]) -> tuple[Tensor, Tensor]:
        """Return the [labels, lexicon width] embeddings, and their [labels, pair width] projections."""
        empty = torch.zeros(0, self.config.lexicon_width, device=self.device)
        vectors = torch.stack([embeddings[label] for label in labels]) if labels else empty
        return vectors, self.embedder.project_descriptions(vectors)

    def _get_empty_summary(self) -> SupportSummary:
        if self.device not in self._empty_summaries:
            empty = torch.zeros(0, dtype=torch.long)
            tokens = TokenizedDocument(empty, empty.view(0, 2), empty, empty, [], {"": empty.view(0, 2)})
            document = EncodedDocument(
                tokens.to(self.device), tokens, torch.zeros(0, self.encoder.width, device=self.device), []
            )
            with torch.no_grad():
                self._empty_summaries[self.device] = summarize_support(
                    document.tokens, self.embed_pairs(document), [""]
                )
        return self._empty_summaries[self.device]

    @cached_property
    def _empty_summaries(self) -> dict[torch.device, SupportSummary]:
        return {}
