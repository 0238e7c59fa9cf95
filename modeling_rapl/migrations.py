"""Converts the configs and tensor names of saved formats 1 to 3 to the current format.

Formats 2 and 3 only added settings whose defaults preserve older scores. Format 4 renamed the keys listed here.
"""

import re
from collections.abc import Mapping
from typing import Any

from .document import InputError
from .version import FORMAT_VERSION

_CONFIG_KEYS = {"run": "training_metadata"}
_TASK_TENSORS = {
    "owners": "label_indices",
    "rivals": "hard_negatives",
    "facts": "label_statistics",
    "meaning": "description_embeddings",
    "described": "projected_description_embeddings",
    "cell_totals": "bucket_totals",
}
_CALIBRATOR_MODULES = {
    "alone": "pair_scorer",
    "rivals": "competitor_projection",
    "label_among_rivals": "competitor_label_projection",
    "sureness": "confidence_head",
}

# Pattern -> replacement, as `from_pretrained(key_mapping=...)` takes them. No current name matches a pattern.
TENSOR_KEY_MAPPING = {
    **{rf"^task_tensors\.{old}$": f"task_tensors.{new}" for old, new in _TASK_TENSORS.items()},
    **{rf"^calibrator\.{old}\.": f"calibrator.{new}." for old, new in _CALIBRATOR_MODULES.items()},
}


def migrate_config(saved_config: Mapping[str, Any]) -> dict[str, Any]:
    """Convert a saved config to the current format.

    Args:
        saved_config: The content of `config.json`, or of a bundled model's `settings.json`.

    Returns:
        A copy in the current format.

    Raises:
        InputError: If its format is newer than this release's.
    """
    version = saved_config.get("format_version", FORMAT_VERSION)
    if version > FORMAT_VERSION:
        raise InputError(
            f"This model is saved in format {version}, and this release reads up to {FORMAT_VERSION}. "
            "Upgrade the package."
        )
    if version == FORMAT_VERSION:
        return dict(saved_config)
    config = {_CONFIG_KEYS.get(key, key): value for key, value in saved_config.items()}
    if task := config.get("task"):
        shapes = {_TASK_TENSORS.get(name, name): shape for name, shape in task["shapes"].items()}
        config["task"] = task | {"shapes": shapes}
    # Older formats do not record whose data trained the weights, so they count as confidential.
    return {"is_fine_tuned": True} | config | {"format_version": FORMAT_VERSION}


def migrate_tensor_name(name: str) -> str:
    """Return the current name of the state dict key `name` of any format."""
    for pattern, replacement in TENSOR_KEY_MAPPING.items():
        name = re.sub(pattern, replacement, name)
    return name
