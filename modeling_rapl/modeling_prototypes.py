"""The base of RAPL and DL-MNAV: a pair's logit for a class is its largest dot product with the class's prototypes.

NOTA ("none of the above") is the class of the pairs that have none of the episode's relations.
"""

import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from transformers import initialization

from .configuration_rapl import MnavConfig, RaplConfig
from .encoded_document import EncodedDocument
from .modeling_base import RelationOutput
from .modeling_few_shot import FewShotModel
from .pairs import build_label_matrix, compute_margin_scores, to_grid
from .processing_rapl import TokenizedDocument
from .task import Episode, SupportEncoding, get_description


@dataclass
class SupportPairs:
    """The pair vectors of one support document."""

    tokens: TokenizedDocument
    pairs: Tensor  # [pairs, 2 * hidden_size]
    instances: dict[str, Tensor]  # label -> [examples, 2 * hidden_size]

    def build_targets(self, labels: Sequence[str]) -> Tensor:
        """Return a boolean [pairs, labels] matrix of the document's relations."""
        return build_label_matrix(self.tokens.positives, labels, self.tokens.entity_count, self.pairs.device)


def concatenate_chunks(chunks: Iterable[Tensor]) -> Tensor:
    """Concatenate `chunks` along dimension 0, without copying a single chunk."""
    tensors = list(chunks)
    return tensors[0] if len(tensors) == 1 else torch.cat(tensors)


def group_instances_by_label(summaries: Sequence[SupportPairs], labels: Sequence[str]) -> list[Tensor]:
    """Return the [examples, 2 * hidden_size] instances of each of `labels` in `summaries`."""
    return [concatenate_chunks(s.instances[label] for s in summaries if label in s.instances) for label in labels]


def select_nota_pairs(summaries: Sequence[SupportPairs], labels: Sequence[str]) -> Tensor:
    """Return the vectors of the pairs in `summaries` that have none of `labels`."""
    return concatenate_chunks(
        s.pairs.index_select(0, (~s.build_targets(labels).any(1)).nonzero()[:, 0]) for s in summaries
    )


def build_prototype_task(labels: Sequence[str], nota: Tensor, prototypes: Sequence[Tensor]) -> SupportEncoding:
    """Pack the prototypes of all classes into a support encoding.

    Args:
        labels: The relations.
        nota: [prototypes, 2 * hidden_size], for NOTA.
        prototypes: One such tensor for each label.

    Returns:
        An encoding with the tensors `prototypes`, and `columns` for the logit column of each.
    """
    classes = [nota, *prototypes]
    columns = [torch.full((len(vectors),), float(index), device=nota.device) for index, vectors in enumerate(classes)]
    return SupportEncoding(list(labels), {"prototypes": torch.cat(classes), "columns": torch.cat(columns)})


class PrototypeModel(FewShotModel[Tensor, SupportPairs]):
    """A few-shot model with learned NOTA vectors. Subclasses define the pair vectors, the prototypes and the loss."""

    def __init__(self, config: RaplConfig | MnavConfig) -> None:
        super().__init__(config)
        self.base_nota = nn.Parameter(torch.zeros(config.base_nota, 2 * self.encoder.width))

    def _init_weights(self, module: nn.Module) -> None:
        super()._init_weights(module)
        if module is self:
            initialization.normal_(self.base_nota, std=0.02)

    def forward(
        self,
        documents: Sequence[TokenizedDocument],
        episodes: Sequence[Episode] | None = None,
        descriptions: dict[str, Tensor] | None = None,
        labels: Sequence[Tensor] | None = None,
    ) -> RelationOutput:
        """Score query documents against the relations that are annotated in support documents.

        Args:
            documents: The processor's output. Each document is encoded once.
            episodes: The indices of each episode's support and queries, and its relations. By default, each document
                is the query of one episode whose support is all other documents.
            descriptions: The output of `processor.descriptions`. By default, each annotated label describes itself.
            labels: For each document, a boolean [pairs, descriptions] matrix. With `episodes`, it defaults to the
                queries' annotated relations, if they have any.

        Returns:
            `logits` has one [pairs, 1 + relations] matrix per query, with NOTA in column 0. The relations are the
            episode's, or by default those of `descriptions`, with -inf for one without a support example. With
            labels, `loss` is the mean over the episodes.
        """
        if descriptions is None:
            names = sorted({label for document in documents for label in document.positives})
            descriptions = self.processor.tokenize_descriptions({label: get_description(label, {}) for label in names})
        names = list(descriptions)
        if labels is None and any(documents[index].positives for e in episodes or [] for index in e.query):
            labels = [build_label_matrix(d.positives, names, d.entity_count, self.device) for d in documents]
        is_leave_one_out = episodes is None
        episodes = _build_leave_one_out_episodes(documents, names) if episodes is None else episodes

        relations, encoded = self.embed_relations(descriptions), self.encode(documents)
        pairs = [concatenate_chunks(self.embed_pairs(document)) for document in encoded]
        # Leave-one-out episodes share their summaries, so that no instance is contrasted with a copy of itself.
        support = [
            self.summarize_document(d, [p], names, relations)
            for d, p in zip(encoded, pairs, strict=True)
            if is_leave_one_out
        ]
        logits, losses = [], []
        for episode in episodes:
            if is_leave_one_out:
                summaries = [support[index] for index in episode.support]
            else:
                summaries = [
                    self.summarize_document(encoded[i], [pairs[i]], episode.relations, relations)
                    for i in episode.support
                ]
                support += summaries
            columns = [names.index(label) for label in episode.relations]
            task = self.fit_task(summaries, episode.relations, relations) if columns else self._build_nota_task()
            for index in episode.query:
                query_logits = self._compute_logits(task, pairs[index])
                logits.append(_expand_columns(query_logits, columns, len(names)) if is_leave_one_out else query_logits)
                if labels is not None:
                    losses.append(
                        self.compute_classification_loss(query_logits, labels[index].to(self.device)[:, columns])
                    )
        if labels is None:
            return RelationOutput(logits=logits)
        loss, contrastive_loss = self.add_support_loss(torch.stack(losses).sum(), support, relations)
        return RelationOutput(loss=loss / len(episodes), logits=logits, contrastive_loss=contrastive_loss)

    def _build_nota_task(self) -> SupportEncoding:
        return build_prototype_task([], self.base_nota, [])

    @torch.no_grad()
    def initialize_nota(self, documents: Sequence[TokenizedDocument], episodes: Sequence[Episode]) -> None:
        """Set the learned NOTA vectors to random NOTA pairs of the support. Call it once, before the first step.

        Args:
            documents: The processor's output.
            episodes: Episodes that index `documents`.
        """
        encoded = self.encode(documents)
        candidates = concatenate_chunks(
            select_nota_pairs(
                [self.summarize_document(encoded[i], self.embed_pairs(encoded[i]), [], {})], episode.relations
            )
            for episode in episodes
            for i in episode.support
        )
        selected = candidates[torch.randperm(len(candidates))[: len(self.base_nota)]]
        self.base_nota[: len(selected)] = selected

    def summarize_document(
        self, document: EncodedDocument, chunks: Iterable[Tensor], labels: Sequence[str], relations: dict[str, Tensor]
    ) -> SupportPairs:
        pairs = concatenate_chunks(chunks)
        examples = {label: indices for label, indices in document.tokens.positives.items() if label in labels}
        instances = self.embed_instances(document, pairs, examples, relations) if examples else {}
        return SupportPairs(document.tokens, pairs, instances)

    def get_instances(self, summary: SupportPairs) -> dict[str, Tensor]:
        return summary.instances

    def score(self, task: SupportEncoding, document: TokenizedDocument, chunks: Iterable[Tensor]) -> Tensor:
        logits = concatenate_chunks(self._compute_logits(task, chunk) for chunk in chunks)
        return to_grid(compute_margin_scores(logits, self.config.max_labels), document.entity_count)

    def _compute_logits(self, task: SupportEncoding, pairs: Tensor) -> Tensor:
        """Return [pairs, 1 + labels], with NOTA in column 0."""
        with torch.autocast(pairs.device.type, enabled=False):  # the margins are small relative to the products
            products = pairs.float() @ task.tensors["prototypes"].float().T
        columns = task.tensors["columns"].long().expand_as(products)
        logits = products.new_zeros(len(pairs), 1 + len(task.labels))
        return logits.scatter_reduce(1, columns, products, "amax", include_self=False)

    def embed_instances(
        self, document: EncodedDocument, pairs: Tensor, examples: dict[str, Tensor], relations: dict[str, Tensor]
    ) -> dict[str, Tensor]:
        """Embed the examples in a support document. By default, an example's vector is that of its pair.

        Args:
            document: The support document.
            pairs: [pairs, 2 * hidden_size], from `embed_pairs`.
            examples: For each label, the [examples, 2] head and tail indices.
            relations: The output of `embed_relations`.

        Returns:
            [examples, 2 * hidden_size] for each label.
        """
        targets = build_label_matrix(examples, list(examples), document.tokens.entity_count, pairs.device)
        return {label: pairs[targets[:, column]] for column, label in enumerate(examples)}

    def compute_classification_loss(self, logits: Tensor, targets: Tensor) -> Tensor:
        """Return the loss of one query's [pairs, 1 + labels] `logits` against boolean [pairs, labels] `targets`."""
        raise NotImplementedError

    def add_support_loss(
        self, loss: Tensor, support: list[SupportPairs], relations: dict[str, Tensor]
    ) -> tuple[Tensor, Tensor | None]:
        """Add a loss term over the support instances. By default there is none.

        Args:
            loss: The sum of the queries' classification losses.
            support: The summaries of the batch's support documents.
            relations: The output of `embed_relations`.

        Returns:
            The total loss, and the added term before its weighting.
        """
        return loss, None


def _build_leave_one_out_episodes(documents: Sequence[TokenizedDocument], labels: Sequence[str]) -> list[Episode]:
    if len(documents) == 1:
        warnings.warn("A batch of one document has no support. Pass at least 2 documents per batch.", stacklevel=2)
    episodes = []
    for query_index in range(len(documents)):
        support = tuple(index for index in range(len(documents)) if index != query_index)
        relations = tuple(label for label in labels if any(label in documents[index].positives for index in support))
        episodes.append(Episode(support, (query_index,), relations))
    return episodes


def _expand_columns(logits: Tensor, label_indices: list[int], label_count: int) -> Tensor:
    """[pairs, 1 + len(label_indices)] -> [pairs, 1 + label_count], with -inf for the other labels."""
    expanded = logits.new_full((len(logits), 1 + label_count), -torch.inf)
    expanded[:, [0, *(1 + index for index in label_indices)]] = logits
    return expanded
