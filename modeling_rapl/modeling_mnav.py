"""The FREDo baselines: DL-MNAV, +SIE, +SBN and DL-Base."""

from collections.abc import Iterator, Sequence

import torch
from torch import Tensor

from .configuration_rapl import MnavConfig
from .devices import move_to_device
from .encoded_document import EncodedDocument, compute_span_means
from .losses import compute_adaptive_threshold_loss
from .modeling_prototypes import (
    PrototypeModel,
    SupportPairs,
    build_prototype_task,
    group_instances_by_label,
    select_nota_pairs,
)
from .pairs import iter_pair_chunks
from .processing_rapl import TokenizedDocument
from .task import SupportEncoding

NOTA_PER_PROTOTYPE_IN_TRAINING = 5
NOTA_PER_PROTOTYPE_AT_INFERENCE = 20


class MnavModel(PrototypeModel):
    """Few-shot document-level relation extraction with several NOTA vectors (Popovic and Färber, NAACL 2022)."""

    config_class = MnavConfig

    def __init__(self, config: MnavConfig) -> None:
        super().__init__(config)
        self.post_init()

    def encode(self, documents: Sequence[TokenizedDocument]) -> list[EncodedDocument]:
        return self.encoder(documents, attention=False)

    def embed_pairs(self, document: EncodedDocument) -> Iterator[Tensor]:
        hidden, starts = document.hidden, document.tokens.mention_spans[:, 0]
        mentions = hidden[starts] if self.config.marker else compute_span_means(hidden, document.host.mention_spans)
        entities = document.average_by_entity(mentions)
        for pairs in iter_pair_chunks(len(entities)):
            yield entities[move_to_device(pairs, self.device)].flatten(1)

    def fit_task(
        self, summaries: Sequence[SupportPairs], labels: Sequence[str], relations: dict[str, Tensor]
    ) -> SupportEncoding:
        prototypes = group_instances_by_label(summaries, labels)
        if self.training or not self.config.support_instances:
            prototypes = [instances.mean(0, keepdim=True) for instances in prototypes]
        nota: Tensor = self.base_nota
        if self.config.support_nota and len(candidates := select_nota_pairs(summaries, labels)):
            nota_count = NOTA_PER_PROTOTYPE_IN_TRAINING if self.training else NOTA_PER_PROTOTYPE_AT_INFERENCE
            similarities = torch.cat(prototypes) @ candidates.T
            nearest_indices = similarities.topk(min(nota_count, len(candidates))).indices.unique()
            nota = torch.cat([nota, candidates[nearest_indices]]) if self.training else candidates[nearest_indices]
        return build_prototype_task(labels, nota, prototypes)

    def compute_classification_loss(self, logits: Tensor, targets: Tensor) -> Tensor:
        return compute_adaptive_threshold_loss(logits, targets)
