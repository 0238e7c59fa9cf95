"""The bundled models: only the tensors that training changed, over a pinned encoder from the Hub."""

import hashlib
import json
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file, save_file

from modeling_rapl.configuration_rapl import MatcherConfig, RelationConfig
from modeling_rapl.document import InputError
from modeling_rapl.migrations import migrate_config, migrate_tensor_name
from modeling_rapl.modeling_matcher import MatcherModel

SHIPPED = Path(__file__).parent / "weights" / "default"
# Each name's overrides of the bundled settings.
BUNDLED_MODELS: dict[str, dict[str, Any]] = {
    "shipped": {},
    "fast": {"label_scorer": None, "verifier": None, "fusion": None, "store_name_vectors": True},
}
DEFAULT_MODEL = "shipped"
_SETTINGS_FILE, _MATCHER_FILE = "settings.json", "changes"
_STAGES = ("mention_detector", "label_scorer", "verifier")  # each has its own file


def pack(model: MatcherModel, directory: Path) -> None:
    """Write a model's settings, and its tensors that differ from its encoder's on the Hub, in float16.

    Args:
        model: A model to release. The result counts as public, so its training data must be.
        directory: The output directory, which is created if necessary.
    """
    config = model.config
    base_state = MatcherModel.from_encoder(config.encoder_name, encoder_revision=config.encoder_revision).state_dict()
    weight_delta = {
        name: tensor.half() if tensor.is_floating_point() else tensor
        for name, tensor in model.state_dict().items()
        if not (name.startswith("encoder.") and torch.equal(tensor, base_state[name]))
    }
    names = [*MatcherConfig.__annotations__, *RelationConfig.__annotations__]
    settings = {name: getattr(config, name) for name in names if name != "encoder_config"}
    settings = {"base_sha256": _hash_base_weights(base_state, weight_delta)} | settings | {"is_fine_tuned": False}
    directory.mkdir(parents=True, exist_ok=True)
    for stem in {*map(_get_file_stem, weight_delta)}:
        tensors = {name: tensor for name, tensor in weight_delta.items() if _get_file_stem(name) == stem}
        save_file(tensors, directory / f"{stem}.safetensors")
    (directory / _SETTINGS_FILE).write_text(json.dumps(settings, indent=2) + "\n")


def load_default_model(directory: Path = SHIPPED, **overrides: Any) -> MatcherModel:
    """Load a model that `pack` wrote.

    Args:
        directory: The output of `pack`.
        **overrides: Config fields, and the options of `MatcherModel.from_encoder`.

    Returns:
        The model in evaluation mode.

    Raises:
        InputError: If the encoder is neither cached nor downloadable, or its weights have changed.
    """
    settings = migrate_config(json.loads((directory / _SETTINGS_FILE).read_bytes())) | overrides
    expected_hash, encoder_name = settings.pop("base_sha256"), settings["encoder_name"]
    try:
        model = MatcherModel.from_encoder(encoder_name, **settings)
    except InputError as error:
        if not isinstance(error.__cause__, OSError):
            raise
        raise InputError(
            f"The default model needs {encoder_name} from the Hugging Face Hub, once. "
            "Connect, or use a directory that `rapl export` wrote on another machine."
        ) from error
    weight_delta = {
        migrate_tensor_name(name): tensor
        for stem in (_MATCHER_FILE, *filter(settings.get, _STAGES))
        for name, tensor in load_file(directory / f"{stem}.safetensors").items()
    }
    if _hash_base_weights(model.state_dict(), weight_delta) != expected_hash:
        raise InputError(
            f"{encoder_name} is not the encoder that the default model was trained over. Upgrade the package."
        )
    model.load_state_dict(model.state_dict() | weight_delta)
    return model


def _get_file_stem(tensor_name: str) -> str:
    module_name = tensor_name.partition(".")[0]
    return module_name if module_name in _STAGES else _MATCHER_FILE


def _hash_base_weights(state: dict[str, torch.Tensor], weight_delta: dict[str, torch.Tensor]) -> str:
    digest = hashlib.sha256()
    for name in sorted(state.keys() - weight_delta.keys()):
        digest.update(state[name].contiguous().numpy().data)
    return digest.hexdigest()
