"""Checkpoints: saved models that also store the optimizer state. Each directory is written atomically."""

import json
import shutil
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file, save_file

from modeling_rapl.document import InputError
from modeling_rapl.hub.saving import create_directory_atomically
from modeling_rapl.modeling_base import RelationModel

from .config import Recipe

_OPTIMIZER_FILE, _PROGRESS_FILE = "optimizer.safetensors", "progress.json"
RESULTS_FILE = "results.json"


@dataclass
class Progress:
    """The state of a run, as stored in each checkpoint's progress.json."""

    settings: dict[str, Any]  # the recipe values that affect the weights
    fingerprints: dict[str, str] = field(default_factory=dict)  # "key=source" -> digest of the source's content
    step: int = 0
    seconds: float = 0.0
    best_step: int | None = None
    best_score: float | None = None
    scores: dict[str, float] = field(default_factory=dict)
    loss_scaler: dict[str, Any] | None = None

    @property
    def selected_step(self) -> int:
        """The step with the best dev score, or the last step if there is no dev data."""
        return self.step if self.best_step is None else self.best_step


class Checkpoints:
    """Keeps the latest and the best checkpoint of a run in `output_directory`."""

    def __init__(self, output_directory: str | Path) -> None:
        self.output_directory = Path(output_directory)
        self.best_directory = self.output_directory / "best"

    def get_directory(self, step: int) -> Path:
        """Return the path of the checkpoint of `step`."""
        return self.output_directory / f"checkpoint-{step}"

    def list_steps(self) -> list[int]:
        """Return the steps of the existing checkpoints, in ascending order."""
        paths = self.output_directory.glob(f"checkpoint-*/{_PROGRESS_FILE}")
        return sorted(int(path.parent.name.split("-")[1]) for path in paths)

    def load_latest_progress(self) -> Progress | None:
        """Return the state of the latest checkpoint, or None if there is no checkpoint."""
        if not (steps := self.list_steps()):
            return None
        return Progress(**json.loads((self.get_directory(steps[-1]) / _PROGRESS_FILE).read_bytes()))

    def resume_progress(self, settings: dict[str, Any], fingerprints: dict[str, str]) -> Progress:
        """Load the state to continue from, after checking that the stored run had the same inputs.

        Args:
            settings: The recipe values that affect the weights.
            fingerprints: The digest of each data source and initial model.

        Returns:
            The state of the latest checkpoint, or the state at step 0 if there is none.

        Raises:
            InputError: The directory contains a run whose values or inputs differ or cannot be verified.
        """
        directory, remedy = self.output_directory, "To train again, set another `output` or delete that directory."
        if (progress := self.load_latest_progress()) is None:
            if self.best_directory.exists():
                raise InputError(f"{directory} contains a model but no checkpoint that records its inputs. {remedy}")
            return Progress(settings, fingerprints)
        for key, value in settings.items():
            if (stored_value := progress.settings.get(key, getattr(Recipe, key, None))) != value:
                raise InputError(
                    f"{directory} contains a run with {key}={stored_value}, not {value}. "
                    f"To resume it, repeat its values. {remedy}"
                )
        for source, digest in fingerprints.items():
            if progress.fingerprints.get(source) != digest:
                raise InputError(f"The content of {source} has changed since the run in {directory}. {remedy}")
        return progress

    def save(self, model: RelationModel, optimizer: torch.optim.Optimizer, progress: Progress) -> None:
        """Write the checkpoint of `progress.step`, and delete all others except the best one.

        Args:
            model: The model to save.
            optimizer: The optimizer whose state is saved with it.
            progress: The state of the run.
        """
        state = optimizer.state_dict()["state"]
        tensors = {f"{index}.{name}": tensor for index in state for name, tensor in state[index].items()}
        with create_directory_atomically(self.get_directory(progress.step)) as directory:
            model.save_pretrained(directory)
            save_file(tensors, directory / _OPTIMIZER_FILE)
            (directory / _PROGRESS_FILE).write_text(json.dumps(asdict(progress), indent=2))
        for step in set(self.list_steps()) - {progress.step, progress.best_step}:
            # Rename first, so that an interrupted deletion leaves no partial checkpoint.
            shutil.rmtree(self.get_directory(step).rename(self.output_directory / f".removed-{step}"))

    def restore(self, step: int, model: RelationModel, optimizer: torch.optim.Optimizer) -> None:
        """Load a checkpoint in place.

        Args:
            step: The step of the checkpoint.
            model: Receives the weights.
            optimizer: Receives the optimizer state.
        """
        model.load_state_dict(load_file(self.get_directory(step) / "model.safetensors"))
        state: dict[int, dict[str, torch.Tensor]] = {}
        for key, tensor in load_file(self.get_directory(step) / _OPTIMIZER_FILE).items():
            index, name = key.split(".")
            state.setdefault(int(index), {})[name] = tensor.clone()
        optimizer.load_state_dict(optimizer.state_dict() | {"state": state})

    def export_best(self, progress: Progress, results: dict[str, Any] | None) -> None:
        """Copy the model of `progress.selected_step` to `best_directory`.

        Args:
            progress: The state of the finished run.
            results: The test scores to store with the model, if any.
        """
        ignore = shutil.ignore_patterns(_OPTIMIZER_FILE, _PROGRESS_FILE)
        with create_directory_atomically(self.best_directory) as directory:
            shutil.copytree(self.get_directory(progress.selected_step), directory, ignore=ignore, dirs_exist_ok=True)
            if results:
                (directory / RESULTS_FILE).write_text(json.dumps(results, indent=2))
