"""The one document encoder: any length, by overlapping windows."""

from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoConfig, AutoModel

from .attention_rows import RowRequest, create_unsupported_encoder_error, enable_attention_rows
from .configuration_rapl import RelationConfig
from .devices import has_bf16, move_to_device
from .encoded_document import AttentionTile, EncodedDocument, compute_group_means
from .processing_rapl import TokenizedDocument
from .windows import batch_padded_lengths, batch_similar_lengths, compute_window_spans


@dataclass
class _Window:
    input_ids: Tensor
    start: int  # the document's tokens start:end belong to the window; the rest are added special tokens
    end: int
    shift: int  # document position minus window position
    mentions: Tensor  # those whose opening marker lies in start:end
    markers: Tensor  # their positions in the window


class DocumentEncoder(nn.Module):
    """Runs a Transformer over windows, and merges their states and attention rows."""

    def __init__(self, config: RelationConfig) -> None:
        super().__init__()
        self.window, self.tight_windows, self.cpu_bf16 = config.window, config.tight_windows, config.cpu_bf16
        encoder_config = AutoConfig.for_model(**config.encoder_config or {})
        try:
            self.transformer = AutoModel.from_config(
                encoder_config, attn_implementation="sdpa", dtype=torch.get_default_dtype()
            )
        except ValueError as error:
            raise create_unsupported_encoder_error(encoder_config.model_type) from error
        if hasattr(self.transformer, "pooler"):
            self.transformer.pooler = None
        enable_attention_rows(self.transformer)

    @property
    def width(self) -> int:
        return self.transformer.config.hidden_size

    def forward(self, documents: Sequence[TokenizedDocument], attention: bool = True) -> list[EncodedDocument]:
        """Encode the processor's `documents`. `attention` also returns the entities' last-layer attention."""
        # Indices are computed on the host, and `Trainer` moves its batches to the device.
        documents = [d if d.input_ids.is_cpu else d.to(torch.device("cpu")) for d in documents]
        windows = [self._split_windows(document) for document in documents]
        outputs = iter(self._encode([window for document_windows in windows for window in document_windows], attention))
        encoded = []
        for document, document_windows in zip(documents, windows, strict=True):
            states, rows = zip(*(next(outputs) for _ in document_windows), strict=True)
            tiles = _build_tiles(document, document_windows, rows) if attention else []
            encoded.append(
                EncodedDocument(
                    document.to(states[0].device), document, _average_overlaps(document_windows, states), tiles
                )
            )
        return encoded

    def encode_first_tokens(self, texts: Sequence[Tensor]) -> Tensor:
        """Return [texts, width]: the first token's state for each sequence of token ids."""
        empty = torch.zeros(0, dtype=torch.long)
        documents = [TokenizedDocument(ids, empty.view(0, 2), empty, empty, []) for ids in texts]
        return torch.stack([encoded.hidden[0] for encoded in self(documents, attention=False)])

    def _split_windows(self, document: TokenizedDocument) -> list[_Window]:
        ids, markers = document.input_ids, document.mention_spans[:, 0]
        spans = compute_window_spans(len(ids) - 2, self.window - 2, self.tight_windows)
        windows = []
        for span in spans:
            shift, content = span.start, ids[1:-1][span]
            start = 0 if shift == 0 else shift + 1
            end = len(ids) if span == spans[-1] else shift + 1 + len(content)
            mentions = ((markers >= start) & (markers < end)).nonzero()[:, 0]
            window_ids = torch.cat([ids[:1], content, ids[-1:]])
            windows.append(_Window(window_ids, start, end, shift, mentions, markers[mentions] - shift))
        return windows

    def _encode(self, windows: list[_Window], attention: bool) -> list[tuple[Tensor, Tensor | None]]:
        """Return each window's states [tokens, width] and attention rows [mentions, heads, tokens]."""
        if not windows:
            return []
        device = self.transformer.device
        lengths = [len(window.input_ids) for window in windows]
        # One look-up for all batches: each look-up's gradient is as large as the vocabulary.
        ids = move_to_device(torch.cat([window.input_ids for window in windows]), device)
        embedded = self.transformer.get_input_embeddings()(ids).split(lengths)
        # Training sets its own precision.
        use_bf16 = not torch.is_grad_enabled() and (device.type != "cpu" or self.cpu_bf16) and has_bf16(device)
        batch_invariant = use_bf16 and device.type == "cpu"
        batches = (
            batch_padded_lengths(lengths, self.window)
            if batch_invariant
            else batch_similar_lengths(lengths, device.type)
        )
        outputs: dict[int, tuple[Tensor, Tensor | None]] = {}
        with torch.autocast(device.type, torch.bfloat16) if use_bf16 else nullcontext():  # casts each weight once
            for length, batch in batches:
                batch_outputs = self._encode_batch(
                    [windows[i] for i in batch], [embedded[i] for i in batch], length, attention
                )
                outputs.update(zip(batch, batch_outputs, strict=True))
        return [outputs[index] for index in range(len(windows))]

    def _encode_batch(
        self, windows: list[_Window], embedded: list[Tensor], length: int, attention: bool
    ) -> Iterator[tuple[Tensor, Tensor | None]]:
        inputs, device = pad_sequence(embedded, batch_first=True), self.transformer.device
        mask = torch.arange(length) < torch.tensor([len(window.input_ids) for window in windows])[:, None]
        request = RowRequest(
            move_to_device(pad_sequence([window.markers for window in windows], batch_first=True), device)
        )
        states = self.transformer(
            inputs_embeds=nn.functional.pad(inputs, (0, 0, 0, length - inputs.shape[1])),
            attention_mask=None if mask.all() else move_to_device(mask, device),
            row_request=request if attention else None,
        ).last_hidden_state.float()
        for index, window in enumerate(windows):
            token_slice, rows = slice(window.start - window.shift, window.end - window.shift), request.rows
            yield (
                states[index, token_slice],
                None if rows is None else rows[index, :, : len(window.markers), token_slice].transpose(0, 1),
            )


def _average_overlaps(windows: list[_Window], states: Sequence[Tensor]) -> Tensor:
    if len(windows) == 1:
        return states[0]
    positions = torch.cat([torch.arange(window.start, window.end) for window in windows])
    return compute_group_means(torch.cat(list(states)), positions, windows[-1].end)


def _build_tiles(document: TokenizedDocument, windows: list[_Window], rows: Sequence[Tensor]) -> list[AttentionTile]:
    """Add each marker's rows over the windows, rescale them to sum 1, and average them over each entity."""
    entity_indices, heads, device = document.mention_entities, rows[0].shape[1], rows[0].device
    mass = rows[0].new_zeros(len(entity_indices), heads)
    for window, row in zip(windows, rows, strict=True):
        mass = mass.index_add(0, move_to_device(window.mentions, device), row.sum(-1))
    weights = 1 / (
        mass.clamp_min(1e-10) * move_to_device(entity_indices.bincount()[entity_indices, None], device)
    )  # [mentions, heads]
    tiles = []
    for start, end in pairwise([*(window.start for window in windows), windows[-1].end]):
        covering = [(w, row) for w, row in zip(windows, rows, strict=True) if w.start <= start < w.end]
        entities = torch.cat([entity_indices[window.mentions] for window, _ in covering]).unique()
        tile = rows[0].new_zeros(len(entities), heads, end - start)
        for window, row in covering:
            weighted_rows = (
                row[..., start - window.start : end - window.start]
                * weights[move_to_device(window.mentions, device), :, None]
            )
            tile_indices = move_to_device(torch.searchsorted(entities, entity_indices[window.mentions]), device)
            tile = tile.index_add(
                0, tile_indices, nn.functional.pad(weighted_rows, (0, end - start - weighted_rows.shape[-1]))
            )
        tiles.append(AttentionTile(start, entities, tile.permute(2, 0, 1).contiguous()))
    return tiles
