"""Runs the label scorer and the verifier, whose results depend on no support and can therefore be cached."""

from __future__ import annotations

import hashlib
from collections import OrderedDict
from collections.abc import Sequence

import torch
from torch import Tensor

from .batching import batch_by_budget
from .document import Document
from .label_scorer import LabelQuery, LabelScorer
from .pairs import to_grid
from .verifier import Claim, Verifier

# In float32 values, 100 MB: enough for all episodes of a FREDo task, or for refitting a growing support.
_CACHE_CAPACITY, _ENTRY_OVERHEAD = 25_000_000, 150
_CHARACTERS_PER_CALL, _CLAIMS_PER_CALL = 60_000, 1024


class SignalReader:
    """Computes the logits of `label_scorer` and `verifier` on the host, and keeps the most recently used ones."""

    def __init__(self, label_scorer: LabelScorer, verifier: Verifier) -> None:
        self.label_scorer, self.verifier = label_scorer, verifier
        self._cache: OrderedDict[bytes, Tensor] = OrderedDict()
        self._cache_size = 0

    @torch.no_grad()
    def score_labels(self, documents: Sequence[Document], descriptions: Sequence[str]) -> list[Tensor]:
        """Return the label scorer's [entities, entities, descriptions] logits for each of `documents`."""
        digests = [
            _hash(d["text"], [[(m["start"], m["end"]) for m in e["mentions"]] for e in d["entities"]])
            for d in documents
        ]
        keys = [[_hash(digest, description) for description in descriptions] for digest in digests]
        grids = self._look_up([key for row in keys for key in row])
        missing = {
            key: (index, description)
            for index, row in enumerate(keys)
            for key, description in zip(row, descriptions, strict=True)
            if key not in grids
        }
        for batch in batch_by_budget(
            missing, lambda key: len(documents[missing[key][0]]["text"]), _CHARACTERS_PER_CALL
        ):
            keys_by_document: dict[int, list[bytes]] = {}
            for key in batch:
                keys_by_document.setdefault(missing[key][0], []).append(key)
            queries = [
                LabelQuery(documents[i], [missing[key][1] for key in row]) for i, row in keys_by_document.items()
            ]
            for row, (tokens, logits) in zip(
                keys_by_document.values(), self.label_scorer.compute_logits(queries), strict=True
            ):
                for key, grid in zip(row, to_grid(logits.cpu(), tokens.entity_count).unbind(2), strict=True):
                    grids[key] = self._store(key, grid)
        return [torch.stack([grids[key] for key in row], dim=2) for row in keys]

    @torch.no_grad()
    def verify(self, claims: Sequence[Claim]) -> Tensor:
        """Return the verifier's [claims] logits."""
        keys = [_hash(claim.premise, claim.statement) for claim in claims]
        logits = self._look_up(keys)
        missing = {key: claim for key, claim in zip(keys, claims, strict=True) if key not in logits}
        for batch in batch_by_budget(missing, lambda _: 1, _CLAIMS_PER_CALL):
            for key, logit in zip(batch, self.verifier.compute_logits([missing[k] for k in batch]).cpu(), strict=True):
                logits[key] = self._store(key, logit)
        return torch.stack([logits[key] for key in keys]) if keys else torch.zeros(0)

    def _look_up(self, keys: Sequence[bytes]) -> dict[bytes, Tensor]:
        cached = {key: self._cache[key] for key in keys if key in self._cache}
        for key in cached:
            self._cache.move_to_end(key)
        return cached

    def _store(self, key: bytes, value: Tensor) -> Tensor:
        self._cache[key] = value = value.clone()  # a view would keep its whole batch alive
        self._cache_size += value.numel() + _ENTRY_OVERHEAD
        while self._cache_size > _CACHE_CAPACITY:
            self._cache_size -= self._cache.popitem(last=False)[1].numel() + _ENTRY_OVERHEAD
        return value


def _hash(*values: object) -> bytes:
    return hashlib.blake2b(ascii(values).encode(), digest_size=16).digest()
