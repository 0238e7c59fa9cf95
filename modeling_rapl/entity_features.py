"""Runs the mention detector over documents of any length."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise

import torch
from torch import Tensor

from .document import Document
from .entity_detector import MentionDetector
from .entity_words import Span, find_overlapping_ranges, split_words
from .sentences import split_sentences

# The detector is trained on one to three sentences.
_CHUNK_WORDS, _MAX_CHUNK_WORDS, _CHUNKS_PER_CALL = 70, 120, 64
_FEATURE_LAYERS = (1 / 6, 1 / 2, 2 / 3, 1)  # as fractions of the encoder's depth


@dataclass
class WordFeatures:
    """The detector's output for the words of one document, on the host."""

    words: list[Span]
    sentence_starts: list[int]  # word indices
    spelling_indices: Tensor  # [words]: equal for words that differ only in case
    states: Tensor  # [words, features], in bfloat16 since a long document has many
    logits: Tensor  # [words, columns of the detector's head]


@torch.no_grad()
def compute_word_features(detector: MentionDetector, documents: Sequence[Document]) -> list[WordFeatures]:
    """Encode `documents` in chunks of whole sentences. A document's result does not depend on the others."""
    words = [split_words(document["text"]) for document in documents]
    starts = [
        sorted({0, *find_overlapping_ranges(spans, split_sentences({"text": d["text"]}))[:, 0].tolist()} - {len(spans)})
        for d, spans in zip(documents, words, strict=True)
    ]
    chunks = [
        [_extract_chunk(document["text"], spans[start:end]) for start, end in _pack_sentences(indices, len(spans))]
        for document, spans, indices in zip(documents, words, starts, strict=True)
    ]
    encoded = _encode_chunks(detector, [chunk for document_chunks in chunks for chunk in document_chunks])
    empty = (
        torch.zeros(0, len(_FEATURE_LAYERS) * detector.hidden_size, dtype=torch.bfloat16),
        torch.zeros(0, detector.head.out_features),
    )
    features = []
    for document, spans, indices, document_chunks in zip(documents, words, starts, chunks, strict=True):
        states, logits = map(torch.cat, zip(empty, *islice(encoded, len(document_chunks)), strict=True))
        spellings: dict[str, int] = {}
        keys = [spellings.setdefault(document["text"][start:end].lower(), len(spellings)) for start, end in spans]
        features.append(WordFeatures(spans, indices, torch.tensor(keys, dtype=torch.long), states, logits))
    return features


def _pack_sentences(starts: list[int], word_count: int) -> list[Span]:
    chunks: list[Span] = []
    for start, end in pairwise([*starts, word_count]):
        if chunks and end - chunks[-1][0] <= _CHUNK_WORDS:
            chunks[-1] = (chunks[-1][0], end)
        else:
            count = -(-(end - start) // _MAX_CHUNK_WORDS)
            chunks += pairwise(start + (end - start) * index // count for index in range(count + 1))
    return chunks


def _extract_chunk(text: str, words: list[Span]) -> tuple[str, list[Span]]:
    """Return the words' text with single spaces, and their spans in it. Upper-case text is read in lower case."""
    is_upper_case = len(words) > 3 and text[words[0][0] : words[-1][1]].isupper()
    chunk, spans, cursor = "", [], words[0][0]
    for start, end in words:
        word = text[start:end].replace("\xad", "")[:40]  # a longer word is an identifier, which takes many tokens
        chunk += " " * (start > cursor) + (word.lower() if is_upper_case else word)
        spans.append((len(chunk) - len(word.lower() if is_upper_case else word), len(chunk)))
        cursor = end
    return chunk, spans


def _encode_chunks(detector: MentionDetector, chunks: list[tuple[str, list[Span]]]) -> Iterator[tuple[Tensor, Tensor]]:
    for start in range(0, len(chunks), _CHUNKS_PER_CALL):
        texts, words = zip(*chunks[start : start + _CHUNKS_PER_CALL], strict=True)
        for states in detector.encode(texts, words):
            layers = [round(depth * (states.shape[1] - 1)) for depth in _FEATURE_LAYERS]
            yield states[:, layers].flatten(1).bfloat16().cpu(), detector.head(states[:, -1]).cpu()
