"""The base of the sentence-level models: one encoder, with distinct marker tokens around the head and the tail."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor
from transformers import PreTrainedModel, PreTrainedTokenizerBase
from transformers.utils import ModelOutput

from .batching import iter_batches
from .document import Document, InputError, check_documents
from .encoded_document import EncodedDocument
from .modeling_base import RelationModel
from .processing_rapl import TokenizedDocument
from .sentence_pairs import Pair, build_all_pair_sentences, build_labelled_sentences, find_adjacent_pairs, get_label

# Each marker's embedding is initialized from a similar token, which matters if the embeddings are frozen.
MARKERS = {"<e1>": "[", "</e1>": "]", "<e2>": "{", "</e2>": "}"}
_SENTENCES_PER_BATCH = 256


@dataclass
class SentenceOutput(ModelOutput):
    """The output of a sentence-level model.

    Args:
        loss: The training loss, if labels were passed.
        logits: The class scores, if the model computes any. Its `forward` documents the shape.
        embeddings: [sentences, 2 * hidden_size], the vector of each sentence's pair.
        contrastive_loss: The contrastive term of `loss` before its weighting, if there is one.
    """

    loss: Tensor | None = None
    logits: Tensor | None = None
    embeddings: Tensor | None = None
    contrastive_loss: Tensor | None = None


class SentenceModel(RelationModel):
    """A model of sentences: documents with two entities of one mention each, the head and then the tail."""

    supports_extraction = False
    model_card_example = "model.embed(sentences)  # a vector for each sentence's head and tail"

    @classmethod
    def adapt_encoder(cls, encoder: PreTrainedModel, tokenizer: PreTrainedTokenizerBase) -> None:
        new_markers = [marker for marker in MARKERS if marker not in tokenizer.get_vocab()]
        source_ids = [tokenizer.encode(MARKERS[marker], add_special_tokens=False)[-1] for marker in new_markers]
        tokenizer.add_tokens(new_markers, special_tokens=True)
        if len(tokenizer) > encoder.config.vocab_size:
            encoder.resize_token_embeddings(len(tokenizer), mean_resizing=False)
        with torch.no_grad():
            embeddings = encoder.get_input_embeddings().weight
            embeddings[tokenizer.convert_tokens_to_ids(new_markers)] = embeddings[source_ids]

    def build_training_batch(self, documents: Sequence[Document], relations: Mapping[str, str]) -> dict[str, Any]:
        """Convert annotated documents to the keyword arguments of `forward`, with one sentence per relation.

        Args:
            documents: Validated documents.
            relations: Unused, since the sentence-level models read no descriptions.

        Returns:
            `documents` and `labels`.

        Raises:
            InputError: The documents have no relation, or a label is not in `config.labels`.
        """
        if not (sentences := list(build_labelled_sentences(documents))):
            raise InputError("A training batch has no relation between two entities. Remove such documents.")
        return self.collate_sentences(sentences)

    def collate_sentences(self, sentences: Sequence[Document]) -> dict[str, Any]:
        """Convert labelled `sentences` to the keyword arguments of `forward`. The class ids are local to the batch."""
        labels = sorted(set(map(get_label, sentences)))
        class_ids = [labels.index(get_label(sentence)) for sentence in sentences]
        return {"documents": self.processor(sentences), "labels": torch.tensor(class_ids)}

    def get_label_index(self, sentence: Document) -> int:
        """Return the index of the label of `sentence` in `config.labels`, or raise `InputError` if it is not there."""
        if (label := get_label(sentence)) not in (self.config.labels or []):
            raise InputError(
                f"{sentence.location}: the label {label!r} is not in `config.labels`. "
                "Create the model with `labels=` set to all labels of the data."
            )
        return self.config.labels.index(label)

    def insert_markers(self, documents: Sequence[TokenizedDocument]) -> list[TokenizedDocument]:
        """Add the marker tokens, and truncate each sentence to the `config.max_length` tokens closest to them.

        Args:
            documents: The processor's output for sentences.

        Returns:
            The sentences, in which mention 0 is the head and mention 1 the tail, regardless of their text order.

        Raises:
            InputError: A document does not have exactly two entities with one mention each.
        """
        marker_ids, sentences = self.processor.tokenizer.convert_tokens_to_ids(list(MARKERS)), []
        for tokens in documents:
            if tokens.entity_count != 2 or len(tokens.mention_spans) != 2:
                raise InputError(
                    "A sentence must have 2 entities with one mention each, the head and then the tail, "
                    f"got {tokens.entity_count} entities and {len(tokens.mention_spans)} mentions."
                )
            boundaries = tokens.mention_spans[tokens.mention_entities.argsort()].flatten().tolist()
            ids, positions = _insert_tokens(tokens.input_ids.tolist(), boundaries, marker_ids)
            ids, positions = _truncate_tokens(ids, positions, self.config.max_length)
            spans, roles = torch.tensor(positions).view(2, 2) + torch.tensor([0, 1]), torch.arange(2)
            sentences.append(TokenizedDocument(torch.tensor(ids), spans, roles, 0 * roles, tokens.entity_types))
        return sentences

    def encode_markers(self, sentences: Sequence[TokenizedDocument]) -> Tensor:
        """Return the [sentences, 2, hidden_size] states at the opening markers of the output of `insert_markers`."""
        return get_opening_states(self.encoder(sentences, attention=False))

    def compute_embeddings(self, documents: Sequence[TokenizedDocument]) -> Tensor:
        """Return [sentences, 2 * hidden_size] for the processor's output `documents`."""
        return self.encode_markers(self.insert_markers(documents)).flatten(1)

    @torch.no_grad()
    def embed(self, sentences: Sequence[Any]) -> Tensor:
        """Embed any number of sentences, in batches and without gradients.

        Args:
            sentences: Documents with two entities of one mention each.

        Returns:
            [sentences, 2 * hidden_size].

        Raises:
            InputError: `sentences` is empty, or a sentence is invalid.
        """
        if not (documents := list(check_documents(sentences, "sentence"))):
            raise InputError("`sentences` is empty. Pass a list of documents.")
        batches = iter_batches(documents, _SENTENCES_PER_BATCH)
        return torch.cat([self.compute_embeddings(self.processor(batch)) for batch in batches])

    def compute_pair_vectors(
        self, documents: Sequence[Document], pairs: Sequence[list[Pair] | None]
    ) -> Iterator[tuple[list[Pair], Tensor]]:
        selected_pairs = [
            find_adjacent_pairs(document, 0) if requested_pairs is None else requested_pairs
            for document, requested_pairs in zip(documents, pairs, strict=True)
        ]
        sentences = build_all_pair_sentences(documents, selected_pairs)
        vectors = self.embed(sentences) if sentences else torch.zeros(0, 0)
        return zip(selected_pairs, vectors.split(list(map(len, selected_pairs))), strict=True)


def get_opening_states(sentences: Sequence[EncodedDocument]) -> Tensor:
    """Return the [sentences, 2, hidden_size] states at the opening markers of encoded `sentences`."""
    return torch.stack([sentence.hidden[sentence.tokens.mention_spans[:, 0]] for sentence in sentences])


def _insert_tokens(ids: list[int], boundaries: list[int], marker_ids: list[int]) -> tuple[list[int], list[int]]:
    """Return the ids with a marker at each boundary, and the markers' positions. At a tie, closing markers go first."""
    ids, positions = list(ids), [0] * len(boundaries)
    order = sorted(range(len(boundaries)), key=lambda index: (boundaries[index], index % 2 == 0))
    for inserted_count, index in enumerate(order):
        positions[index] = min(boundaries[index] + inserted_count, len(ids) - 1)
        ids.insert(positions[index], marker_ids[index])
    return ids, positions


def _truncate_tokens(ids: list[int], positions: list[int], max_length: int) -> tuple[list[int], list[int]]:
    if len(ids) <= max_length:
        return ids, positions
    by_distance = sorted(range(1, len(ids) - 1), key=lambda index: min(abs(index - position) for position in positions))
    indices = [0, *sorted(by_distance[: max_length - 2]), len(ids) - 1]
    return [ids[index] for index in indices], [indices.index(position) for position in positions]
