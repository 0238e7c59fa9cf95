"""Digests of a stage's inputs, which tell a repeated command whether they have changed."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields
from functools import cache
from pathlib import Path
from typing import Any

from safetensors.torch import save
from torch import nn

from modeling_rapl.document import InputError
from modeling_rapl.hub.shipping import BUNDLED_MODELS, SHIPPED

from .config import Recipe
from .data.corpora import SourceReader


def hash_records(records: Iterable[Any]) -> str:
    """Return the SHA-256 digest of a stream of JSON-serializable `records`."""
    digest = hashlib.sha256()
    for record in records:
        digest.update(json.dumps(record, default=str).encode())
    return digest.hexdigest()


def hash_weights(model: nn.Module) -> str:
    """Return the SHA-256 digest of the tensors of `model`."""
    return hash_records(
        hashlib.sha256(save({name: t.contiguous()})).hexdigest() for name, t in model.state_dict().items()
    )


def compute_data_fingerprints(stages: Sequence[Recipe], data_configs: Sequence[Any]) -> list[dict[str, str]]:
    """Read each data source of a recipe once, and hash its parsed content.

    Args:
        stages: The stages of the recipe.
        data_configs: The validated `data` section of each stage. Its sources are declared with `declare_source`.

    Returns:
        For each stage, a mapping from "data.key=source" to a digest.

    Raises:
        InputError: A required source is not set, or a source cannot be read.
    """

    @cache
    def hash_source(reader: SourceReader, source: str, data_dir: str) -> str:
        path = Path(source)
        if source == "-" or (path.exists() and not path.is_file() and not path.is_dir()):
            raise InputError(f"Training reads its data more than once, so {source} cannot be a pipe. Pass a file.")
        return hash_records(reader(source, data_dir))

    return [
        {
            f"data.{key}={source}": hash_source(reader, source, stage.data_dir)
            for key, source, reader in _iter_sources(data)
        }
        for stage, data in zip(stages, data_configs, strict=True)
    ]


def _iter_sources(data_config: Any) -> Iterator[tuple[str, str, SourceReader]]:
    for source_field in fields(data_config):
        if "reader" in source_field.metadata:
            key, value = source_field.name, getattr(data_config, source_field.name)
            if source_field.metadata["required"] and not value:
                raise InputError(f"`data.{key}` is required, as in data.{key}=my-documents.jsonl.")
            for source in [value] if isinstance(value, str) and value else value:
                yield key, source, source_field.metadata["reader"]


def compute_model_fingerprints(recipe: Recipe) -> dict[str, str]:
    """Hash the files of the model or encoder that a stage starts from.

    Args:
        recipe: The stage.

    Returns:
        A mapping from "start_from=name" or "encoder=name" to a digest. It is empty for a Hub id.
    """
    key, name = ("start_from", recipe.start_from) if recipe.start_from else ("encoder", recipe.encoder)
    directory = SHIPPED if recipe.start_from in BUNDLED_MODELS else Path(name)
    if not name or not directory.is_dir():
        return {}
    paths = sorted(path for path in directory.iterdir() if path.suffix in (".safetensors", ".bin", ".json", ".txt"))
    return {f"{key}={name}": hash_records(map(_hash_file, paths))}


def _hash_file(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
