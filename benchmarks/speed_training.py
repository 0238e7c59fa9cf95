"""Times training steps against the forward and backward pass of the encoder alone."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import torch
from accelerate import Accelerator
from speed_inputs import SpeedConfig
from timing import create_baseline_encoder, get_peak_gigabytes, print_ratio, time_call, time_encoder
from torch import Tensor

from modeling_rapl import PretrainingModel
from modeling_rapl.devices import get_default_device
from modeling_rapl.processing_rapl import TokenizedDocument
from modeling_rapl.training.config import load_stages
from modeling_rapl.training.methods.base import TrainingMethod
from modeling_rapl.training.methods.registry import METHODS
from modeling_rapl.training.trainer import create_optimizer, take_step, train

# Each entry is RECIPE[:TASK] [OVERRIDE...]. Without TASK, the first stage is timed.
RECIPES = [
    "matcher",
    "matcher:calibrate data.train=fredo:train[:150] data.sentences=",
    *("rapl-cpu", "dl-mnav-cpu", "kd-docre-docred"),
    "kd-docre-ablation:student data.distant=docred:train[:32] data.dev= data.test=",
    *("rcl-semeval", "cp", "mtb", "classifier-semeval", "fewrel"),
]
_TIMED_STEPS = range(2, 6)  # step 1 is the warm-up


@torch.enable_grad()
def measure_training(config: SpeedConfig) -> None:
    """Time four float32 steps of each recipe, including sampling, tokenization and the optimizer."""
    for index, entry in enumerate(config.recipes):
        method = _create_method(*entry.split(), f"output={config.directory / str(index)}", "mixed_precision=no")
        _time_steps(entry, method)


def _time_steps(name: str, method: TrainingMethod) -> None:
    model, accelerator = method.model, Accelerator(cpu=not torch.accelerator.is_available())
    run_step = partial(take_step, accelerator, method, method.objective, create_optimizer(model, method.recipe))
    run_step(1)
    batches: list[Sequence[TokenizedDocument]] = []
    model.encoder.register_forward_pre_hook(lambda _, args: batches.append(args[0]))
    seconds, peak_gigabytes = sum(time_call(run_step, step) for step in _TIMED_STEPS), get_peak_gigabytes()
    if method.recipe.task == "calibrate":  # it encodes before its first step, so the baseline reads its queries
        batches = [
            [query.tokens for episode in method.get_batch(step - 1)["episodes"] for query in episode.queries]
            for step in _TIMED_STEPS
        ]
    encoder = create_baseline_encoder(model).train()
    loss_head: Callable[[Tensor], Tensor] = torch.square
    if isinstance(model, PretrainingModel):
        loss_head = partial(_apply_language_model_head, model)
    baseline_seconds = sum(time_encoder(encoder, [d.input_ids for d in batch], loss_head) for batch in batches)
    print_ratio(f"{name}, {len(_TIMED_STEPS)} steps", seconds, baseline_seconds, peak_gigabytes)


def _create_method(name: str, *overrides: str) -> TrainingMethod:
    """Return the method of RECIPE[:TASK], prepared for its first step. Earlier stages run with 0 steps."""
    recipe, _, task = name.partition(":")
    for stage in load_stages(recipe, [*overrides, "steps=0"]):
        if task in ("", stage.task):
            method = METHODS[stage.task](replace(stage, steps=100))
            method.model.to(get_default_device())
            method.prepare()
            method.start()
            return method
        train(stage, METHODS[stage.task])
    raise SystemExit(f"The recipe {recipe!r} has no stage whose `task` is {task!r}.")


def _apply_language_model_head(model: PretrainingModel, states: Tensor) -> Tensor:
    """Apply the head to a random `mask_rate` of the [batch, tokens, hidden size] `states`."""
    masked_states = model.word_transform(states[torch.rand(states.shape[:2]) < model.config.mask_rate])
    return (masked_states @ model.encoder.transformer.get_input_embeddings().weight.T).logsumexp(-1)
