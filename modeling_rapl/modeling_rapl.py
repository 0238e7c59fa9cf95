"""RAPL: relation-aware prototype learning."""

from collections.abc import Iterator, Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from .configuration_rapl import RaplConfig
from .devices import move_to_device
from .encoded_document import EncodedDocument
from .losses import compute_contrastive_loss, compute_margin_cross_entropy
from .modeling_prototypes import (
    PrototypeModel,
    SupportPairs,
    build_prototype_task,
    group_instances_by_label,
    select_nota_pairs,
)
from .pairs import iter_pair_chunks
from .task import SupportEncoding


class RaplModel(PrototypeModel):
    """Few-shot document-level relation extraction with relation-aware prototypes (RAPL; Meng et al., EMNLP 2023)."""

    config_class = RaplConfig

    def __init__(self, config: RaplConfig) -> None:
        super().__init__(config)
        hidden_size = self.encoder.width
        self.relation_encoder = self.create_encoder()
        self.head = nn.Linear(2 * hidden_size, hidden_size)
        self.tail = nn.Linear(2 * hidden_size, hidden_size)
        self.query = nn.Linear(hidden_size, hidden_size)
        self.key = nn.Linear(hidden_size, hidden_size)
        self.post_init()

    def embed_relations(self, descriptions: dict[str, Tensor]) -> dict[str, Tensor]:
        vectors = self.relation_encoder.encode_first_tokens(list(descriptions.values())) if descriptions else []
        return dict(zip(descriptions, vectors, strict=True))

    def embed_pairs(self, document: EncodedDocument) -> Iterator[Tensor]:
        entities = self._project_entities(document)
        tokens = self._project_tokens(document.hidden)
        for pairs in iter_pair_chunks(document.tokens.entity_count):
            yield self._combine_entities(
                entities, move_to_device(pairs, self.device), document.compute_pair_context(pairs, tokens)
            )

    def embed_instances(
        self, document: EncodedDocument, pairs: Tensor, examples: dict[str, Tensor], relations: dict[str, Tensor]
    ) -> dict[str, Tensor]:
        if not self.config.relation_attention:
            return super().embed_instances(document, pairs, examples, relations)
        hidden, counts = document.hidden, [len(indices) for indices in examples.values()]
        queries = self.query(torch.stack([relations[label] for label in examples]))  # [labels, hidden_size]
        scores = (queries @ self.key.weight) @ hidden.T + (queries @ self.key.bias)[:, None]
        relation_attention = (scores.float() / hidden.shape[1] ** 0.5).softmax(-1)
        relation_attention = relation_attention.repeat_interleave(torch.tensor(counts, device=self.device), dim=0)
        example_pairs = torch.cat(list(examples.values()))
        pair_attention = document.compute_pair_attention(example_pairs)  # [examples, tokens]
        joint_attention = pair_attention * relation_attention
        top_k = max(1, int(len(hidden) * self.config.top_k_percent / 100))
        attention = pair_attention + relation_attention * (
            joint_attention >= joint_attention.topk(top_k).values[:, -1:]
        )
        context = self._project_tokens(attention / attention.sum(-1, keepdim=True) @ hidden)
        vectors = self._combine_entities(self._project_entities(document), example_pairs, context)
        return dict(zip(examples, vectors.split(counts), strict=True))

    def fit_task(
        self, summaries: Sequence[SupportPairs], labels: Sequence[str], relations: dict[str, Tensor]
    ) -> SupportEncoding:
        prototypes = torch.stack([instances.mean(0) for instances in group_instances_by_label(summaries, labels)])
        nota: Tensor = self.base_nota
        candidates = select_nota_pairs(summaries, labels)
        if len(candidates):
            with torch.no_grad():
                margins = candidates @ nota.T - (candidates @ prototypes.T).amax(1, keepdim=True)  # [candidates, N]
            nota = (1 - self.config.nota_mix) * nota + self.config.nota_mix * candidates[margins.argmax(0)]
        return build_prototype_task(labels, nota, prototypes.split(1))

    def compute_classification_loss(self, logits: Tensor, targets: Tensor) -> Tensor:
        return compute_margin_cross_entropy(logits, targets)

    def add_support_loss(
        self, loss: Tensor, support: list[SupportPairs], relations: dict[str, Tensor]
    ) -> tuple[Tensor, Tensor | None]:
        if not self.config.contrastive_weight or not any(summary.instances for summary in support):
            return loss, None
        if self.config.contrastive == "supervised":
            contrastive = self._contrast_pairs(support, list(relations))
        else:
            contrastive = self._contrast_instances(support, relations)
        # The term is capped at the classification loss, as in the authors' code.
        scale = torch.where(contrastive > loss, loss / contrastive, 1.0).detach()
        return loss + self.config.contrastive_weight * scale * contrastive, contrastive

    def _contrast_instances(self, support: list[SupportPairs], relations: dict[str, Tensor]) -> Tensor:
        labels = [label for label in relations if any(label in summary.instances for summary in support)]
        instances = group_instances_by_label(support, labels)
        label_indices = torch.repeat_interleave(
            torch.tensor([len(vectors) for vectors in instances], device=self.device)
        )
        description_embeddings = torch.stack([relations[label] for label in labels]).detach()
        description_embeddings = functional.normalize(description_embeddings, dim=-1)[label_indices]
        same_label = label_indices[:, None] == label_indices
        weights = torch.where(same_label, 1.0, 1 + (description_embeddings @ description_embeddings.T + 1) / 2)
        return compute_contrastive_loss(torch.cat(instances), same_label, self.config.temperature, weights)

    def _contrast_pairs(self, support: list[SupportPairs], labels: list[str]) -> Tensor:
        targets = torch.cat(
            [
                s.build_targets(labels) & torch.tensor([label in s.instances for label in labels], device=self.device)
                for s in support
            ]
        )
        is_related = targets.any(1)
        shared_label_counts = targets[is_related].float() @ targets[is_related].float().T
        return compute_contrastive_loss(
            torch.cat([s.pairs for s in support])[is_related], shared_label_counts > 0, self.config.temperature
        )

    # W [entity; context] is split in two, so that each entity and each token is projected once, not once per pair.
    def _project_entities(self, document: EncodedDocument) -> tuple[Tensor, Tensor]:
        entities, hidden_size = document.pool_markers(), self.encoder.width
        return (
            functional.linear(entities, self.head.weight[:, :hidden_size], self.head.bias),
            functional.linear(entities, self.tail.weight[:, :hidden_size], self.tail.bias),
        )

    def _project_tokens(self, states: Tensor) -> Tensor:
        hidden_size = self.encoder.width
        return torch.cat(
            [states @ self.head.weight[:, hidden_size:].T, states @ self.tail.weight[:, hidden_size:].T], -1
        ).float()

    def _combine_entities(self, entities: tuple[Tensor, Tensor], pairs: Tensor, context: Tensor) -> Tensor:
        heads, tails = entities[0].index_select(0, pairs[:, 0]), entities[1].index_select(0, pairs[:, 1])
        return torch.tanh(torch.cat([heads, tails], dim=-1) + context)
