"""Converts documents with character spans to token ids with entity markers."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import torch
from torch import Tensor
from transformers import PreTrainedTokenizerBase, ProcessorMixin

from .devices import move_to_device
from .document import Document, InputError, check_documents
from .sentences import find_sentence_index, split_sentences
from .vocabulary import VocabularyCheck

Span = tuple[int, int]


@dataclass
class TokenizedDocument:
    """Mentions are sorted by position, so that nothing here depends on the order in which they were listed."""

    input_ids: Tensor  # [tokens], of any length, with one special token at each end
    mention_spans: Tensor  # [mentions, 2]: the opening marker, and one past the closing marker
    mention_entities: Tensor  # [mentions]
    mention_sentences: Tensor  # [mentions]
    entity_types: list[str | None]
    positives: dict[str, Tensor] = field(default_factory=dict)  # label -> [examples, 2] head and tail
    sentence_spans: list[Span] = field(default_factory=list)  # in characters
    source: Document | None = None

    @property
    def entity_count(self) -> int:
        return len(self.entity_types)

    def to(self, device: torch.device) -> TokenizedDocument:
        """Return a copy whose tensors are on `device`."""
        tensors: dict[str, Any] = {
            name: move_to_device(v, device) for name, v in vars(self).items() if isinstance(v, Tensor)
        }
        return replace(
            self, **tensors, positives={label: move_to_device(v, device) for label, v in self.positives.items()}
        )


class RaplProcessor(ProcessorMixin):
    """Puts `marker` around each mention, and aligns the spans through the fast tokenizer's offsets.

    With an empty marker, a mention's span covers its own tokens.
    """

    def __init__(self, tokenizer: PreTrainedTokenizerBase, marker: str = "*") -> None:
        if not tokenizer.is_fast or tokenizer.num_special_tokens_to_add() != 2:
            raise InputError("The encoder needs a fast tokenizer that puts one special token at each end, like BERT's.")
        self.marker = marker
        super().__init__(tokenizer)
        self._check_vocabulary = VocabularyCheck(
            tokenizer, "Use a multilingual model: `rapl train matcher-multilingual` makes one (docs/training.md)."
        )

    def to_dict(self) -> dict[str, Any]:
        return {key: value for key, value in super().to_dict().items() if not key.startswith("_")}

    def __call__(self, documents: Sequence[Any]) -> list[TokenizedDocument]:
        """Tokenize documents of any length.

        Args:
            documents: Documents or plain texts.

        Returns:
            The tokens of each document, on the host.

        Raises:
            InputError: If a document is invalid, or the vocabulary cannot represent its text.
        """
        checked = list(check_documents(documents))
        if not checked:
            return []
        marked = [self._insert_markers(document) for document in checked]
        encodings = self._tokenize([text for text, _ in marked], return_offsets_mapping=True)
        tokenized = []
        for document, (text, marked_spans), ids, offsets in zip(
            checked, marked, encodings["input_ids"], encodings["offset_mapping"], strict=True
        ):
            self._check_vocabulary(text, ids, offsets, document.location)
            tokenized.append(_align_mentions(document, marked_spans, ids, offsets))
        return tokenized

    def tokenize_descriptions(self, texts: dict[str, str]) -> dict[str, Tensor]:
        """Return the token ids of each label's description in `texts`."""
        encodings = self._tokenize(list(texts.values()))["input_ids"] if texts else []
        return {label: torch.tensor(ids) for label, ids in zip(texts, encodings, strict=True)}

    def _tokenize(self, texts: list[str], **options: Any) -> Any:
        # A "[SEP]" in a user's text is text.
        return self.tokenizer(
            texts, truncation=False, padding=False, split_special_tokens=True, verbose=False, **options
        )

    def _insert_markers(self, document: Document) -> tuple[str, dict[Span, Span]]:
        """Return the text with markers, and each span's offsets in it, including the markers."""
        text = document["text"]
        spans = {(m["start"], m["end"]) for entity in document.get("entities", []) for m in entity["mentions"]}
        # At one offset, spans close before others open; the inner one closes first and opens last.
        boundaries = sorted(
            [(start, True, -end, (start, end)) for start, end in spans]
            + [(end, False, -start, (start, end)) for start, end in spans]
        )
        pieces: list[str] = []
        marked_spans: dict[Span, Span] = {}
        length = cursor = 0
        for offset, opens, _, span in boundaries:
            # Single spaces keep markers out of the words, and split a word that a mention starts or ends in.
            for piece in filter(None, [text[cursor:offset].strip()]):
                pieces.append(piece)
                length += len(piece) + 1
            start = length
            if self.marker:
                pieces.append(self.marker)
                length += len(self.marker) + 1
            marked_spans[span] = (start, start) if opens else (marked_spans[span][0], length - 1)
            cursor = offset
        return " ".join([*pieces, text[cursor:].strip()]).rstrip(), marked_spans


def _align_mentions(
    document: Document, marked_spans: dict[Span, Span], ids: list[int], offsets: list[Span]
) -> TokenizedDocument:
    entities = document.get("entities", [])
    mentions = sorted(
        {(m["start"], m["end"], index) for index, entity in enumerate(entities) for m in entity["mentions"]}
    )
    characters = np.array([marked_spans[start, end] for start, end, _ in mentions], dtype=np.int64).reshape(-1, 2)
    tokens = np.array(offsets[1:-1], dtype=np.int64).reshape(-1, 2)
    first = np.searchsorted(tokens[:, 1], characters[:, 0], side="right") + 1
    last = np.searchsorted(tokens[:, 0], characters[:, 1], side="left") + 1
    sentences = split_sentences(document)
    examples = defaultdict(set)
    for relation in document.get("relations", []):
        if relation["head"] != relation["tail"]:  # only pairs of two entities are scored
            examples[relation["label"]].add((relation["head"], relation["tail"]))
    return TokenizedDocument(
        input_ids=torch.tensor(ids),
        mention_spans=torch.from_numpy(np.stack([first, np.maximum(last, first + 1)], axis=1)),
        mention_entities=torch.tensor([index for _, _, index in mentions], dtype=torch.long),
        mention_sentences=torch.tensor(
            [find_sentence_index(sentences, start) for start, _, _ in mentions], dtype=torch.long
        ),
        entity_types=[entity.get("type") or None for entity in entities],
        positives={label: torch.tensor(sorted(pairs)) for label, pairs in sorted(examples.items())},
        sentence_spans=sentences,
        source=document,
    )
