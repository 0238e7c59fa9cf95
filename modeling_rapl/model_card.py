"""Renders the model card from a model's config."""

import html
import inspect
import json
import re
from collections.abc import Mapping
from typing import Any, Protocol

import torch
import transformers
from huggingface_hub import ModelCardData

from .configuration_rapl import RelationConfig
from .task import SupportEncoding
from .version import VERSION

_DOCUMENT_FORMAT = (
    'A document is `{"text", "entities": [{"type", "mentions": [{"start", "end"}]}], '
    '"relations": [{"head", "tail", "label"}]}`. Offsets count code points; `head` and `tail` index `entities`.'
)
_FILES = "This directory contains the weights, the tokenizer, the config, and the code that runs the model."
_FITTED_CONTENT = (
    "It also contains a task fitted to support documents: the labels with their descriptions, the entity types, each "
    "document's SHA-256 digest with its offsets and relations, and vectors of the examples. **The examples' entity "
    "names and the words between and around them can be recovered from such vectors.** Treat the directory as being "
    "as confidential as the support documents."
)
_FINE_TUNED_CONTENT = (
    "The weights may have been trained on the owner's documents, and trained weights can reveal their training data. "
    "The config records the training settings."
)


class DocumentedModel(Protocol):
    """The part of `RelationModel` that the model card reads."""

    config: RelationConfig
    supports_extraction: bool
    model_card_example: str

    @property
    def task(self) -> SupportEncoding | None: ...

    def num_parameters(self) -> int: ...


def render_model_card(model: DocumentedModel, repo_id: str = "path/or/hub-id") -> str:
    """Render the model card.

    Args:
        model: The model to describe.
        repo_id: The name under which the example loads the model.

    Returns:
        Markdown with a YAML header.
    """
    config = model.config
    metadata = ModelCardData(
        library_name="transformers",
        base_model=config.encoder_name,
        # The owner of a fine-tuned model chooses its licence.
        license=None if config.is_fine_tuned else config.weights_license,
        tags=["relation-extraction", config.model_type],
    )
    sections = [
        f"---\n{metadata.to_yaml()}\n---",
        f"# {type(model).__name__} for relation extraction",
        (inspect.getdoc(type(model)) or "").split("\n\n")[0],
        f"It has {model.num_parameters() / 1e6:.1f} M parameters, over {config.encoder_name or 'a local encoder'}.",
        "## Use",
        f"```python\n{_render_example(model, repo_id)}\n```",
        _DOCUMENT_FORMAT,
        "## Contents",
        _FILES,
        *([_FITTED_CONTENT] if config.task else []),
        *([_FINE_TUNED_CONTENT] if config.is_fine_tuned else []),
        "## Licences",
        *_render_licenses(config),
    ]
    if model.task:
        sections += ["## Relations", "\n".join(f"- {_escape_markdown(label)}" for label in model.task.labels)]
    for title, values in (config.training_metadata or {}).items():
        sections += [f"## {_escape_markdown(title)}", _render_table(values)]
    versions = {"rapl": VERSION, "transformers": transformers.__version__, "torch": torch.__version__}
    return "\n\n".join([*sections, "## Versions", _render_table(versions)]) + "\n"


def _render_example(model: DocumentedModel, repo_id: str) -> str:
    if not model.supports_extraction:
        return (
            "from transformers import AutoModel\n\n"
            f'model = AutoModel.from_pretrained("{repo_id}", trust_remote_code=True)\n{model.model_card_example}'
        )
    call = "extract(documents)" if model.task else "extract(documents, support=examples)"
    return (
        "from transformers import pipeline\n\n"
        f'extract = pipeline("relation-extraction", model="{repo_id}", trust_remote_code=True)\n{call}'
    )


def _render_licenses(config: RelationConfig) -> list[str]:
    paragraphs = ["The code is licensed under Apache-2.0: see `LICENSE`."]
    if config.weights_license is None:
        paragraphs.append("The weights have no stated licence. Those of the encoder and the training data apply.")
    else:
        subject = "The weights that training started from" if config.is_fine_tuned else "The weights"
        paragraphs.append(f"{subject} are licensed under {_escape_markdown(config.weights_license)}.")
    if config.training_corpora:
        paragraphs.append(_render_table(config.training_corpora, "| Training corpus | Licence |"))
    return paragraphs


def _render_table(values: Mapping[str, Any], header: str = "| | |") -> str:
    rows = [header, "|---|---|"]
    for key, value in values.items():
        text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
        rows.append(f"| {_escape_markdown(key)} | {_escape_markdown(text)} |")
    return "\n".join(rows)


def _escape_markdown(text: str) -> str:
    """Labels are user input, and must not be interpreted as Markdown or HTML."""
    return re.sub(r"([\\`*\[\]|])", r"\\\1", html.escape(" ".join(text.split()), quote=False))
