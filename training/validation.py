"""Validates the `task`, `data`, `model` and `encoder_settings` of every stage before the first one trains."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

import torch
from huggingface_hub.errors import StrictDataclassError
from transformers import AutoConfig, PreTrainedConfig

from modeling_rapl.document import InputError
from modeling_rapl.modeling_base import RelationModel

from .config import Recipe, check_keys
from .methods.base import get_model_class, load_initial_model
from .methods.registry import get_method_class


def validate_stages(stages: Sequence[Recipe]) -> list[Any]:
    """Validate the sections of each stage that depend on its training method and its model.

    It loads the first stage's model, and builds each stage's model on the meta device. It reads no data.

    Args:
        stages: The result of `load_stages`.

    Returns:
        The validated `data` section of each stage.

    Raises:
        InputError: A key is unknown, a value is invalid, or a stage cannot start from the previous stage's model.
    """
    data_configs = []
    for stage in stages:
        with _add_stage_to_errors(stage, stages):
            method_class = get_method_class(stage.task)
            data_configs.append(method_class.parse_data_config(stage))
            if stage.epochs and not method_class.supports_epochs:
                raise InputError(f"The task {stage.task} samples its batches, so it takes `steps`, not `epochs`.")
    model: RelationModel | None = None
    for stage in stages:
        with _add_stage_to_errors(stage, stages):
            method_class = get_method_class(stage.task)
            if not method_class.inherits_weights:
                stage, model = replace(stage, start_from=""), None
            model = _build_stage_model(stage, model or _load_base_model(stage))
            method_class.check_model(stage, model)
    return data_configs


@contextmanager
def _add_stage_to_errors(stage: Recipe, stages: Sequence[Recipe]) -> Iterator[None]:
    try:
        yield
    except (InputError, StrictDataclassError) as error:
        prefix = f"Stage {Path(stage.output).name}: " if len(stages) > 1 else ""
        raise InputError(prefix + " ".join(str(error).split())) from None


def _load_base_model(stage: Recipe) -> RelationModel:
    """Load the stage's initial model, without the overrides that are not validated yet."""
    if stage.start_from:
        return load_initial_model(replace(stage, model={}, encoder_settings={}))
    config_class = get_model_class(stage.architecture).config_class
    _check_model_keys(stage, config_class)
    config_class(**stage.model)
    return load_initial_model(replace(stage, encoder_settings={}))


def _check_model_keys(stage: Recipe, config_class: type[PreTrainedConfig]) -> None:
    inherited_keys = {item.name for item in fields(PreTrainedConfig)}
    check_keys(stage.model, [item.name for item in fields(config_class) if item.name not in inherited_keys], "model.")


def _build_stage_model(stage: Recipe, base_model: RelationModel) -> RelationModel:
    """Build `base_model` with the stage's overrides on the meta device."""
    config_class, encoder_config = type(base_model.config), base_model.config.encoder_config
    _check_model_keys(stage, config_class)
    check_keys(stage.encoder_settings, AutoConfig.for_model(**encoder_config).to_dict(), "encoder_settings.")
    overrides = {"encoder_config": encoder_config | stage.encoder_settings} | stage.model
    config = config_class(**base_model.config.to_dict() | overrides)
    try:
        with torch.device("meta"):
            model = type(base_model)(config)
    except ValueError as error:  # such as a dropout probability above 1
        raise InputError(f"Invalid `model` or `encoder_settings`: {error.__cause__ or error}") from None
    base_shapes = {name: parameter.shape for name, parameter in base_model.named_parameters()}
    for name, parameter in model.named_parameters():
        if stage.start_from and base_shapes.get(name) != parameter.shape:
            raise InputError(
                f"`model` or `encoder_settings` adds or resizes the parameter {name}, "
                f"so the weights of {stage.start_from} do not fit. Set that value where training starts from `encoder`."
            )
    return model
