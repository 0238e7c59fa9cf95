"""A pretrained Transformer from the Hub with low-rank updates (LoRA). Only the updates are parameters."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from functools import cached_property, partial
from pathlib import Path, PurePosixPath
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoConfig, AutoModel, AutoModelForSequenceClassification, AutoTokenizer

from .deberta import compute_hidden_states, is_deberta_v3
from .devices import has_bf16, move_to_device
from .document import InputError
from .hub_cache import load_cached_first
from .windows import batch_padded_lengths, batch_similar_lengths


def describe_encoder(name: str, revision: str | None = None, rank: int = 16, frozen_layers: int = 0) -> dict[str, Any]:
    """Build the config of an `AdaptedEncoder`.

    Args:
        name: The Hub id or directory of the pretrained model.
        revision: Its commit on the Hub.
        rank: The rank of the update of each linear layer.
        frozen_layers: The number of lower layers without updates, which need no backward pass.

    Returns:
        The arguments, and the sizes that creating the parameters needs.
    """
    transformer = AutoModel.from_pretrained(name, revision=revision)
    layers = _get_linear_layers(transformer)
    return {
        "name": str(name),
        "revision": revision,
        "rank": rank,
        "hidden_size": transformer.config.hidden_size,
        "layer_count": len(layers),
        "frozen_layers": min(frozen_layers, len(layers) - 1),
        "shapes": [list(linear.weight.shape) for linear in layers[0]],
    }


class AdaptedEncoder(nn.Module):
    """The pretrained weights load on first use, so a stage that never runs costs no download and no time.

    Args:
        config: The result of `describe_encoder`.
    """

    def __init__(self, config: dict[str, Any]) -> None:
        super().__init__()
        self.config = config
        self.source: str = config["name"]
        self.hub_options: dict[str, Any] = {"revision": config["revision"]}
        self.subfolder = f"encoders/{Path(config['name']).name}"  # in a saved model
        count, rank = config["layer_count"] - config["frozen_layers"], config["rank"]
        self.down = nn.ParameterList(torch.randn(count, rank, size) * size**-0.5 for _, size in config["shapes"])
        self.up = nn.ParameterList(torch.zeros(count, size, rank) for size, _ in config["shapes"])
        self._loaded: dict[torch.device, Any] = {}

    @property
    def device(self) -> torch.device:
        return self.up[0].device

    @cached_property
    def tokenizer(self) -> Any:
        return self._load(AutoTokenizer)

    @property
    def transformer(self) -> Any:
        if self.device not in self._loaded:
            # Loading a checkpoint without its head would log a warning.
            has_classifier = "ForSequenceClassification" in str(self._load(AutoConfig).architectures)
            model = self._load(AutoModelForSequenceClassification if has_classifier else AutoModel, dtype=torch.float32)
            transformer = model.base_model.requires_grad_(False).to(self.device)
            for layer_index, layer in enumerate(_get_linear_layers(transformer)[self.config["frozen_layers"] :]):
                for index, linear in enumerate(layer):
                    linear.register_forward_hook(partial(self._add_update, layer_index, index))
            self._loaded = {self.device: transformer}
        return self._loaded[self.device]

    def tokenize(self, *texts: Sequence[str], **options: Any) -> Any:
        """Tokenize texts or text pairs, with offsets. A special token's spelling in a text is plain text."""
        options = {"split_special_tokens": True, "return_offsets_mapping": True, "verbose": False} | options
        return self.tokenizer(*map(list, texts), **options)

    def forward(
        self, input_ids: Sequence[Sequence[int]], token_type_ids: Sequence[Sequence[int]] | None = None
    ) -> Iterator[tuple[list[int], Sequence[Tensor]]]:
        """Run the sequences in batches of similar length.

        Args:
            input_ids: The token ids of each sequence.
            token_type_ids: The segment ids of each sequence, for a model that has them.

        Yields:
            The indices of a batch's sequences, and their [sequences, tokens, hidden] states at each layer.
        """
        lengths, device = [len(ids) for ids in input_ids], self.device
        use_bf16 = not torch.is_grad_enabled() and has_bf16(device)
        if use_bf16 and device.type == "cpu":
            batches = batch_padded_lengths(lengths, 512)
        else:
            batches = batch_similar_lengths(lengths, device.type)
        columns = {"input_ids": input_ids, "attention_mask": [[1] * length for length in lengths]}
        columns |= {"token_type_ids": token_type_ids} if token_type_ids else {}
        for length, indices in batches:
            inputs = {name: _pad([rows[i] for i in indices], length, device) for name, rows in columns.items()}
            with torch.autocast(device.type, torch.bfloat16) if use_bf16 else nullcontext():
                if is_deberta_v3(self.transformer.config):
                    states = compute_hidden_states(self.transformer, inputs["input_ids"], inputs["attention_mask"])
                else:
                    states = self.transformer(**inputs, output_hidden_states=True).hidden_states
            yield indices, states

    def save_base(self, model_directory: Path) -> None:
        """Write the pretrained model and its tokenizer, without the updates, into a saved model's directory."""
        self.transformer.save_pretrained(model_directory / self.subfolder)
        self.tokenizer.save_pretrained(model_directory / self.subfolder)

    def use_saved_base(self, name: str | Path, hub_options: dict[str, Any]) -> None:
        """Load what `save_base` wrote, from the saved model `name`, in place of the original on the Hub."""
        self.source = str(Path(name).resolve() if Path(name).exists() else name)
        self.hub_options = hub_options | {
            "subfolder": PurePosixPath(hub_options.get("subfolder") or "", self.subfolder).as_posix()
        }

    def _load(self, loader: Any, **options: Any) -> Any:
        try:
            return load_cached_first(loader.from_pretrained, self.source, **self.hub_options, **options)
        except OSError as error:
            raise InputError(
                f"The model needs {self.config['name']}, which cannot be loaded from {self.source}. "
                "Connect, or use a directory that `rapl export` wrote on another machine."
            ) from error

    def _add_update(self, layer: int, index: int, _: nn.Module, inputs: tuple[Tensor], output: Tensor) -> Tensor:
        down, up = self.down[index][layer].to(output.dtype), self.up[index][layer].to(output.dtype)
        projected = nn.functional.linear(inputs[0], down).flatten(0, -2)
        return torch.addmm(output.flatten(0, -2), projected, up.T).view_as(output)


def _get_linear_layers(transformer: nn.Module) -> list[list[nn.Linear]]:
    layers = next(module for module in transformer.modules() if isinstance(module, nn.ModuleList))
    return [[module for module in layer.modules() if isinstance(module, nn.Linear)] for layer in layers]


def _pad(rows: Sequence[Sequence[int]], length: int, device: torch.device) -> Tensor:
    padded = pad_sequence([torch.as_tensor(row) for row in rows], batch_first=True)
    return move_to_device(nn.functional.pad(padded, (0, length - padded.shape[1])), device)
