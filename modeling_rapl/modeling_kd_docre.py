"""The supervised document-level model."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import torch
from torch import Tensor, nn
from transformers import initialization

from .configuration_rapl import KdDocreConfig
from .devices import move_to_device
from .document import Document, InputError, get_labels
from .encoded_document import EncodedDocument
from .kd_docre_axial_attention import AxialAttention
from .layout import LAYOUT_FEATURES, compute_layout
from .losses import compute_adaptive_focal_loss, compute_adaptive_threshold_loss
from .modeling_base import RelationModel, RelationOutput, copy_matching_rows
from .pairs import build_label_matrix, compute_margin_scores, from_grid, iter_pair_chunks, to_grid
from .processing_rapl import TokenizedDocument
from .sentence_pairs import check_annotated
from .task import SupportEncoding

_PRODUCTS_PER_CHUNK = 1 << 21
# Few pairs have a given label. Learning that prior through the features would collapse them, so the bias encodes it.
_INITIAL_THRESHOLD_LOGIT = 7.0


class KdDocreModel(RelationModel[Tensor]):
    """KD-DocRE (Tan et al., 2022): supervised document-level relation extraction for a fixed set of relations."""

    config_class = KdDocreConfig
    max_entities = 1000  # the whole grid of pairs is in memory

    def __init__(self, config: KdDocreConfig) -> None:
        super().__init__(config)
        hidden_size = self.encoder.width
        pair_width, grid_width = config.get_widths(hidden_size)
        self.entity = nn.Linear(hidden_size, 2 * pair_width)  # as head and as tail
        self.context = nn.Linear(hidden_size, 2 * pair_width, bias=False)
        if config.hints:
            self.layout = nn.Linear(LAYOUT_FEATURES, 2 * pair_width, bias=False)
            self.types = nn.Embedding(1 + len(config.entity_types or []), 2 * pair_width)  # row 0: unknown type
        self.bilinear = nn.Linear(pair_width * config.group_size, grid_width, bias=False)
        self.axial = nn.Sequential(*(AxialAttention(grid_width) for _ in range(config.axial_layers)))
        self.classifier = nn.Linear(grid_width, 1 + len(config.labels or []))  # row 0: the threshold
        self.post_init()

    def _init_weights(self, module: nn.Module) -> None:
        super()._init_weights(module)
        if isinstance(module, nn.Linear):
            initialization.normal_(module.weight, std=(3 * module.in_features) ** -0.5)
        if module is getattr(self, "types", None):
            initialization.normal_(module.weight, std=0.5)
        if module is self.classifier:
            initialization.copy_(module.bias, _INITIAL_THRESHOLD_LOGIT * (torch.arange(len(module.bias)) == 0))

    @property
    def task(self) -> SupportEncoding:
        return SupportEncoding(self.config.labels or [], {}, self.config.entity_types or [])

    def set_schema(self, labels: Sequence[str], entity_types: Sequence[str]) -> None:
        """Replace the labels and entity types. Those that the model already has keep their weights.

        Args:
            labels: The relations to predict.
            entity_types: The types that get an embedding, if `config.hints` is set.
        """
        previous_task = self.task
        classifier = nn.Linear(self.classifier.in_features, 1 + len(labels))
        previous_classifier, self.classifier = self.classifier, classifier.to(self.device)
        self._init_weights(self.classifier)
        copy_matching_rows(self.classifier, [None, *labels], previous_classifier, [None, *previous_task.labels])
        self.config.labels = list(labels)
        if self.config.hints:
            types = nn.Embedding(1 + len(entity_types), self.types.embedding_dim)
            previous_types, self.types = self.types, types.to(self.device)
            self._init_weights(self.types)
            copy_matching_rows(self.types, [None, *entity_types], previous_types, [None, *previous_task.entity_types])
            self.config.entity_types = list(entity_types)

    def build_training_batch(self, documents: Sequence[Document], relations: Mapping[str, str]) -> dict[str, Any]:
        """Convert annotated documents to the keyword arguments of `forward`.

        Args:
            documents: Validated documents. A pair without a relation is a negative example.
            relations: Unused, since this model reads no descriptions.

        Returns:
            `documents` and `labels`.

        Raises:
            InputError: A document is not annotated, or has a label that is not in `config.labels`.
        """
        labels = self.task.labels
        for document in documents:
            check_annotated(document)
            if unknown_labels := get_labels(document).difference(labels):
                raise InputError(
                    f"{document.location}: the label {min(unknown_labels)!r} is not in `config.labels`. "
                    "Add it with `model.set_schema`."
                )
        tokenized, host = self.processor(documents), torch.device("cpu")
        matrices = [build_label_matrix(tokens.positives, labels, tokens.entity_count, host) for tokens in tokenized]
        return {"documents": tokenized, "labels": matrices}

    def forward(self, documents: Sequence[TokenizedDocument], labels: Sequence[Tensor] | None = None) -> RelationOutput:
        """Score all entity pairs.

        Args:
            documents: The processor's output.
            labels: For each document, a boolean [pairs, config.labels] matrix.

        Returns:
            `logits` has one [pairs, 1 + config.labels] matrix per document, with the threshold in column 0. With
            `labels`, `loss` is the mean over all pairs.
        """
        logits = [self.compute_pair_logits(document) for document in self.encode(documents)]
        if labels is None:
            return RelationOutput(logits=logits)
        config, targets = self.config, torch.cat(list(labels)).to(self.device)
        if config.loss == "adaptive_threshold":
            loss = compute_adaptive_threshold_loss(torch.cat(logits), targets)
        else:
            min_weight = 0.0 if config.loss == "paper_focal" else 1.0
            loss = compute_adaptive_focal_loss(torch.cat(logits), targets, config.gamma, min_weight)
        return RelationOutput(loss=loss, logits=logits)

    def embed_pairs(self, document: EncodedDocument) -> Iterator[Tensor]:
        yield self.compute_pair_logits(document)

    def score(self, task: SupportEncoding, document: TokenizedDocument, chunks: Iterable[Tensor]) -> Tensor:
        (logits,) = chunks
        return to_grid(compute_margin_scores(logits, self.config.max_labels), document.entity_count)

    def compute_pair_logits(self, document: EncodedDocument) -> Tensor:
        """Return the [pairs, 1 + labels] logits of `document`, with the threshold in column 0."""
        entity_count = document.tokens.entity_count
        if entity_count < 2:
            # Through the classifier, so that a batch without any pair still has a differentiable loss.
            return self.classifier(document.hidden.new_zeros(0, self.classifier.in_features)).float()
        entities = self.entity(document.pool_markers())
        if self.config.hints:
            type_indices = {name: index for index, name in enumerate(self.task.entity_types, start=1)}
            types = torch.tensor([type_indices.get(name or "", 0) for name in document.tokens.entity_types])
            entities = entities + self.types(move_to_device(types, self.device))
        features = [
            self._compute_pair_features(document, entities, pairs)
            for pairs in iter_pair_chunks(entity_count, diagonal=True)
        ]
        grid = torch.cat(features).unflatten(0, (entity_count, entity_count))
        if self.config.axial_layers:
            grid = grid + self.axial(grid)
        return from_grid(self.classifier(grid)).float()

    def _compute_pair_features(self, document: EncodedDocument, entities: Tensor, pairs: Tensor) -> Tensor:
        """Return [pairs, grid_width]: the grouped bilinear form of head and tail, each with the pair's context."""
        as_head, as_tail = entities.chunk(2, dim=1)
        heads, tails = move_to_device(pairs, self.device).unbind(1)
        sides = torch.cat([as_head.index_select(0, heads), as_tail.index_select(0, tails)], dim=1)
        sides = sides + self.context(document.compute_pair_context(pairs, document.hidden))
        if self.config.hints:
            sides = sides + self.layout(
                move_to_device(compute_layout(document.host, pairs).compute_features(document.host), self.device)
            )
        # The group dimension is last, so that the products read contiguous memory.
        sides = sides.tanh().unflatten(1, (2, self.config.group_size, -1))  # [pairs, 2, group size, groups]
        chunks = sides.split(max(1, _PRODUCTS_PER_CHUNK // self.bilinear.in_features))
        return torch.cat([self.bilinear((chunk[:, 0, :, None] * chunk[:, 1, None]).flatten(1)) for chunk in chunks])
