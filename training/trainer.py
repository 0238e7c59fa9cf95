"""The training loop that all methods share."""

import json
import os
import sys
import time
from collections.abc import Callable, Mapping
from contextlib import nullcontext
from dataclasses import asdict, replace
from math import ceil, inf
from pathlib import Path
from typing import Any

import torch
from accelerate import Accelerator, DistributedDataParallelKwargs
from accelerate.utils import set_seed
from torch import nn
from torch.optim import Optimizer
from tqdm.auto import tqdm

from modeling_rapl.adapted_encoder import AdaptedEncoder
from modeling_rapl.devices import has_bf16
from modeling_rapl.document import InputError
from modeling_rapl.encoder import DocumentEncoder
from modeling_rapl.hub.loading import load_model
from modeling_rapl.kd_docre_axial_attention import AxialAttention

from .checkpoints import Checkpoints, Progress
from .config import Recipe
from .fingerprints import compute_model_fingerprints
from .methods.base import TrainingMethod

_KEYS_NOT_AFFECTING_WEIGHTS = ("output", "data_dir", "save_every", "trackers")


def train(
    recipe: Recipe,
    create_method: Callable[[Recipe], TrainingMethod],
    data_fingerprints: Mapping[str, str] | None = None,
) -> Path:
    """Run or resume one stage.

    Args:
        recipe: The stage.
        create_method: Builds the model and the batches. It is not called if the stage has already finished.
        data_fingerprints: The digest of each data source, which `run_stages` computes. Without them, a changed
            source is not detected, so `recipe.output` must be a new directory.

    Returns:
        The directory of the best model.

    Raises:
        InputError: `recipe.output` contains a run with other values or inputs, or the loss is not finite.
    """
    accelerator = _create_accelerator(recipe)
    checkpoints = Checkpoints(recipe.output)
    settings = {key: value for key, value in asdict(recipe).items() if key not in _KEYS_NOT_AFFECTING_WEIGHTS}
    progress = checkpoints.resume_progress(
        settings | {"processes": accelerator.num_processes},
        {**(data_fingerprints or {}), **compute_model_fingerprints(recipe)},
    )
    if checkpoints.best_directory.exists():
        return checkpoints.best_directory
    accelerator.wait_for_everyone()

    set_seed(recipe.seed)
    with accelerator.main_process_first():
        method = create_method(recipe)
    method.recipe = recipe = replace(method.recipe, steps=_compute_step_count(method, accelerator.num_processes))
    model = method.model.to(accelerator.device)
    method.prepare()
    optimizer = create_optimizer(model, recipe)
    if progress.step:
        checkpoints.restore(progress.step, model, optimizer)
        if accelerator.scaler and progress.loss_scaler:
            accelerator.scaler.load_state_dict(progress.loss_scaler)
    else:
        method.start()
    prepared_objective, prepared_optimizer = accelerator.prepare(method.objective, optimizer)
    accelerator.init_trackers("rapl", {key: str(value) for key, value in settings.items()})
    start_time = time.monotonic() - progress.seconds
    previous_stages = model.config.training_metadata or {}

    def save_checkpoint() -> None:
        progress.seconds = time.monotonic() - start_time
        progress.loss_scaler = accelerator.scaler.state_dict() if accelerator.scaler else None
        title = f"Stage {len(previous_stages) + 1}: {recipe.task}"
        model.config.training_metadata = previous_stages | {title: _build_run_metadata(progress, accelerator)}
        checkpoints.save(model, optimizer, progress)

    steps = range(progress.step + 1, recipe.steps + 1)
    bar = tqdm(steps, recipe.task, recipe.steps, initial=progress.step, disable=not accelerator.is_main_process)
    for progress.step in bar:
        loss = take_step(accelerator, method, prepared_objective, prepared_optimizer, progress.step)
        bar.set_postfix(loss=f"{loss:.4f}", refresh=False)
        accelerator.log({"loss": loss}, step=progress.step)
        should_validate = progress.step % recipe.validate_every == 0 or progress.step == recipe.steps
        if should_validate or progress.step % recipe.save_every == 0:
            if accelerator.is_main_process:
                if should_validate:
                    _run_validation(accelerator, method, progress)
                save_checkpoint()
            accelerator.wait_for_everyone()
    if accelerator.is_main_process:
        if not checkpoints.list_steps():
            save_checkpoint()
        checkpoints.export_best(progress, _run_test(method, checkpoints.get_directory(progress.selected_step)))
        for tracker in accelerator.trackers:
            tracker.finish()
    accelerator.wait_for_everyone()
    accelerator.free_memory()
    return checkpoints.best_directory


def _create_accelerator(recipe: Recipe) -> Accelerator:
    return Accelerator(
        cpu=not torch.accelerator.is_available(),
        # Accelerate fixes its precision for the whole process, so it gets only fp16, which needs its loss scaler.
        mixed_precision="fp16" if recipe.mixed_precision == "fp16" else None,
        log_with=recipe.trackers or None,
        project_dir=recipe.output,
        # The parameters that receive a gradient depend on the relations in the batch.
        kwargs_handlers=[DistributedDataParallelKwargs(find_unused_parameters=True, broadcast_buffers=False)],
    )


def _compute_step_count(method: TrainingMethod, process_count: int) -> int:
    recipe = method.recipe
    if not recipe.epochs:
        return recipe.steps
    return ceil(recipe.epochs * method.count_batches_per_epoch() / (recipe.accumulation * process_count))


def _uses_bf16(mixed_precision: str, device: torch.device) -> bool:
    return mixed_precision == "bf16" or (mixed_precision == "auto" and has_bf16(device))


def take_step(
    accelerator: Accelerator, method: TrainingMethod, objective: nn.Module, optimizer: Optimizer, step: int
) -> float:
    """Accumulate the gradients of one step's batches, and update the weights.

    Args:
        accelerator: Provides the device, the process index and the loss scaler.
        method: Provides the recipe and the batches.
        objective: `method.objective`, after `accelerator.prepare` if there are several processes.
        optimizer: The result of `create_optimizer`.
        step: The step, counted from 1. It determines the batches, the dropout masks and the learning rate.

    Returns:
        The mean loss of this process's batches.

    Raises:
        InputError: The loss is not finite.
    """
    recipe, device = method.recipe, accelerator.device
    warmup_steps = recipe.warmup * recipe.steps
    factor = min(step / max(1, warmup_steps), (recipe.steps - step + 1) / max(1, recipe.steps - warmup_steps), 1)
    for group in optimizer.param_groups:
        group["lr"] = group["peak_lr"] * factor
    objective.train()
    total_loss = torch.zeros((), device=device)
    for micro_batch_index in range(recipe.accumulation):
        local_batch_index = (step - 1) * recipe.accumulation + micro_batch_index
        batch_index = local_batch_index * accelerator.num_processes + accelerator.process_index
        torch.manual_seed(recipe.seed * 1_000_003 + batch_index)  # so that resuming needs no generator state
        with accelerator.no_sync(objective) if micro_batch_index < recipe.accumulation - 1 else nullcontext():
            with torch.autocast(device.type, torch.bfloat16, enabled=_uses_bf16(recipe.mixed_precision, device)):
                loss = objective(**method.get_batch(batch_index)).loss / recipe.accumulation
            accelerator.backward(loss)
        total_loss += loss.detach()
    if not accelerator.scaler and not total_loss.isfinite():
        raise InputError(
            f"The loss is {total_loss.item()} at step {step}. "
            "Lower `learning_rate` and `head_learning_rate`, and set a new `output`."
        )
    accelerator.clip_grad_norm_(objective.parameters(), recipe.clip or inf)  # clip=0 disables clipping
    optimizer.step()
    optimizer.zero_grad()
    return total_loss.item()


def create_optimizer(model: nn.Module, recipe: Recipe) -> Optimizer:
    """Create AdamW for the trainable parameters.

    Args:
        model: Its encoders and axial layers get `recipe.learning_rate`, and the rest `recipe.head_learning_rate`.
        recipe: Provides the learning rates, and the weight decay of all parameters but biases and norms.

    Returns:
        An optimizer whose parameter groups store their maximum learning rate as `peak_lr`.
    """
    encoders = [
        module for module in model.modules() if isinstance(module, DocumentEncoder | AdaptedEncoder | AxialAttention)
    ]
    encoder_parameters = {*module.parameters() for module in encoders}
    groups: dict[tuple[float, float], list[nn.Parameter]] = {}
    for parameter in model.parameters():
        if parameter.requires_grad:
            rate = recipe.learning_rate if parameter in encoder_parameters else recipe.head_learning_rate
            groups.setdefault((rate, recipe.weight_decay if parameter.dim() > 1 else 0.0), []).append(parameter)
    return torch.optim.AdamW(
        [{"params": group, "peak_lr": rate, "weight_decay": decay} for (rate, decay), group in groups.items()],
        eps=1e-6,
        fused=True,
    )


def _run_validation(accelerator: Accelerator, method: TrainingMethod, progress: Progress) -> None:
    method.model.eval()
    score = method.validate()
    if score is not None:
        progress.scores[str(progress.step)] = round(score, 4)
        accelerator.log({"dev_score": score}, step=progress.step)
        tqdm.write(f"step {progress.step}: dev score {score:.4f}", file=sys.stderr)
        if progress.best_score is None or score >= progress.best_score:
            progress.best_step, progress.best_score = progress.step, score


def _run_test(method: TrainingMethod, checkpoint: Path) -> dict[str, Any] | None:
    if not method.test_dataset:
        return None
    method.model = load_model(checkpoint).to(method.model.device)
    results = method.test()
    tqdm.write(f"test: {json.dumps(results)}", file=sys.stderr)
    return results


def _build_run_metadata(progress: Progress, accelerator: Accelerator) -> dict[str, Any]:
    """Summarize the run for the model card."""
    settings, device_type = progress.settings, accelerator.device.type
    unused_key = "steps" if settings.get("epochs") else "epochs"
    metadata = {key: value for key, value in settings.items() if value not in ("", {}) and key != unused_key}
    uses_bf16 = _uses_bf16(settings["mixed_precision"], accelerator.device)
    return _strip_local_paths(metadata) | {
        "mixed_precision": "bf16" if uses_bf16 else accelerator.mixed_precision,
        "step": progress.step,
        "dev score by step": dict(progress.scores),
        "minutes": round(progress.seconds / 60, 1),
        "hardware": f"{torch.get_num_threads()} CPU threads" if device_type == "cpu" else device_type,
    }


def _strip_local_paths(value: Any) -> Any:
    """Reduce each local path to its last component, since the model card is published."""
    if isinstance(value, dict):
        # The keys of `data.sentences` are sources.
        return {_strip_local_paths(key): _strip_local_paths(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_strip_local_paths, value))
    return Path(value).name if isinstance(value, str) and os.path.exists(value) else value
