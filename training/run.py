"""Train a model: `accelerate launch training/run.py RECIPE [name=value ...]`, or `rapl train` with these arguments."""

import sys
from collections.abc import Sequence
from pathlib import Path

import torch
from accelerate import PartialState

from modeling_rapl.document import InputError
from modeling_rapl.training.config import Recipe, load_stages
from modeling_rapl.training.fingerprints import compute_data_fingerprints
from modeling_rapl.training.methods.registry import METHODS
from modeling_rapl.training.trainer import train
from modeling_rapl.training.validation import validate_stages


def run_recipe(recipe: str, overrides: Sequence[str] = ()) -> Path:
    """Load a recipe and pass it to `run_stages`.

    Args:
        recipe: The path of a YAML file, or the name of a bundled recipe.
        overrides: Command-line overrides, such as `steps=10`.

    Returns:
        The directory of the last stage's best model.

    Raises:
        InputError: As `load_stages` and `run_stages`.
    """
    return run_stages(load_stages(recipe, overrides))


def run_stages(stages: Sequence[Recipe]) -> Path:
    """Validate all stages and read all their data, then run or resume each stage.

    Args:
        stages: The result of `load_stages`.

    Returns:
        The directory of the last stage's best model.

    Raises:
        InputError: A value or a data source is invalid, or an output directory contains a run with other inputs.
    """
    fingerprints = compute_data_fingerprints(stages, validate_stages(stages))
    for stage, data_fingerprints in zip(stages, fingerprints, strict=True):
        best_directory = train(stage, METHODS[stage.task], data_fingerprints)
    return best_directory


def main(recipe: str, overrides: Sequence[str]) -> None:
    """Call `run_recipe` with deterministic CPU kernels, and print the directory of the trained model."""
    # With several CPU threads, the backward pass of indexing otherwise sums in a nondeterministic order.
    torch.use_deterministic_algorithms(not torch.accelerator.is_available())
    torch.utils.deterministic.fill_uninitialized_memory = False  # type: ignore[attr-defined]
    best_directory = run_recipe(recipe, overrides)
    state = PartialState()
    state.print(best_directory)
    state.destroy_process_group()


if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[1].startswith("-"):
        sys.exit(__doc__)
    try:
        main(sys.argv[1], sys.argv[2:])
    except InputError as error:
        sys.exit(f"error: {error}")
