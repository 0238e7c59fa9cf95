"""Loads a saved model with this package's classes. It never runs the code in the model's directory."""

from pathlib import Path
from typing import Any

from safetensors import SafetensorError
from transformers import PreTrainedConfig

from modeling_rapl.document import InputError
from modeling_rapl.hub_cache import load_cached_first
from modeling_rapl.modeling_base import RelationModel

from .auto import MODELS
from .shipping import BUNDLED_MODELS, DEFAULT_MODEL, load_default_model


def load_model(
    name: str | Path | None = None,
    encoder_settings: dict[str, Any] | None = None,
    *,
    revision: str | None = None,
    token: str | bool | None = None,
    cache_dir: str | Path | None = None,
    **settings: Any,
) -> RelationModel:
    """Load a bundled, local or Hub model.

    Args:
        name: A bundled model's name, a directory, or a Hub id. None is the default model. A `Path` is never a name.
        encoder_settings: Overrides of the encoder's config.
        revision: The branch, tag or commit of a Hub model.
        token: The Hub access token.
        cache_dir: The Hub cache directory.
        **settings: Overrides of the model's config.

    Returns:
        The model on the CPU, in evaluation mode.

    Raises:
        InputError: If the model cannot be found or read, is not a relation model, or a setting is invalid.
    """
    name = DEFAULT_MODEL if name is None else name
    hub_options: dict[str, Any] = {"token": token, "cache_dir": cache_dir}
    if isinstance(name, str) and name in BUNDLED_MODELS:
        if revision is not None:
            raise InputError(f"`revision` applies to Hub models, and {name!r} is bundled with the package.")
        return load_default_model(encoder_settings=encoder_settings, **hub_options, **BUNDLED_MODELS[name] | settings)

    def load_saved_model(name: str | Path, **options: Any) -> RelationModel:
        config, _ = PreTrainedConfig.get_config_dict(name, **options)
        if config.get("model_type") not in MODELS:
            raise InputError(
                f"{name} is not a relation model. Give a directory from `rapl fit` or `rapl export`, "
                "or a run's `best` directory."
            )
        model_class = MODELS[config["model_type"]]
        model_class.config_class.check_setting_names(settings)
        overrides = {"encoder_config": config["encoder_config"] | encoder_settings} if encoder_settings else {}
        return model_class.from_pretrained(name, **options, **settings | overrides)

    try:
        return load_cached_first(load_saved_model, name, revision=revision, **hub_options)
    except InputError:
        raise
    except (SafetensorError, RuntimeError) as error:  # a corrupt file, or shapes that differ from the config's
        raise InputError(f"The weights of {name} cannot be loaded: {error}") from error
    except (OSError, ValueError) as error:
        reason = " ".join(str(error).split())
        raise InputError(
            f"{name} is neither a model directory nor a Hub model that can be reached: {reason}"
        ) from error
