"""Wall-clock time, peak memory, and the float32 encoder-only baseline that times are compared with."""

import resource
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoConfig, AutoModel, PreTrainedModel

from modeling_rapl.document import Document
from modeling_rapl.modeling_base import RelationModel
from modeling_rapl.windows import batch_similar_lengths, compute_window_spans

_WINDOW_SIZE = 512

type Timer = Callable[[], float]  # runs a workload and returns its seconds


def time_call(function: Callable[..., object], *args: Any) -> float:
    """Return the wall-clock seconds of `function(*args)`."""
    start_time = time.perf_counter()
    function(*args)
    return time.perf_counter() - start_time


def create_baseline_encoder(model: RelationModel) -> PreTrainedModel:
    """Return a float32 copy of the encoder of `model` as a `transformers` model, with the same layers trainable."""
    encoder = AutoModel.from_config(AutoConfig.for_model(**model.config.encoder_config), dtype=torch.float32)
    encoder.load_state_dict(model.encoder.transformer.state_dict(), strict=False)  # `model` has no pooler
    trainable_names = {name for name, weight in model.encoder.transformer.named_parameters() if weight.requires_grad}
    for name, parameter in encoder.named_parameters():
        parameter.requires_grad_(name in trainable_names)
    return encoder.to(model.device).eval()


def create_baseline_timer(model: RelationModel, documents: Sequence[Document]) -> Timer:
    """Return a timer of the encoder of `model` alone, on the tokens of `documents` with their entity markers."""
    encoder, sequences = create_baseline_encoder(model), [tokens.input_ids for tokens in model.processor(documents)]
    return lambda: time_encoder(encoder, sequences)


def time_encoder(
    encoder: PreTrainedModel, sequences: Iterable[Tensor], loss_head: Callable[[Tensor], Tensor] = torch.square
) -> float:
    """Time one pass of an encoder, in windows of 512 tokens.

    Args:
        encoder: A `transformers` model without a head.
        sequences: The [tokens] ids of each document.
        loss_head: Maps the hidden states to a loss. If gradients are enabled, its backward pass is timed too.

    Returns:
        The seconds.
    """
    windows = [ids[span] for ids in sequences for span in compute_window_spans(len(ids), _WINDOW_SIZE)]

    def run_encoder() -> None:
        for _, indices in batch_similar_lengths([len(window) for window in windows], encoder.device.type):
            ids = pad_sequence([windows[i] for i in indices], batch_first=True, padding_value=-1).to(encoder.device)
            states = encoder(ids.clamp_min(0), attention_mask=ids >= 0).last_hidden_state
            if states.requires_grad:
                loss_head(states).mean().backward()
        states.sum().item()  # device synchronization

    if encoder.device.type != "cpu":
        run_encoder()  # an accelerator loads its kernels on first use
    return time_call(run_encoder)


def get_peak_gigabytes(scope: int = resource.RUSAGE_SELF) -> float:
    """Return the highest resident memory so far of this process, or with `RUSAGE_CHILDREN` of any subprocess."""
    return resource.getrusage(scope).ru_maxrss / 1e6


def compare_times(baseline: Timer, timers: Mapping[str, Timer], scope: int = resource.RUSAGE_SELF) -> None:
    """Print each timer's ratio to a baseline.

    Args:
        baseline: Runs before and after each timer. The mean of both runs offsets drift in a shared machine's speed.
        timers: The workloads by name. Each runs once.
        scope: As for `get_peak_gigabytes`.
    """
    seconds_before = baseline()
    for name, timer in timers.items():
        seconds, seconds_after = timer(), baseline()
        print_ratio(name, seconds, (seconds_before + seconds_after) / 2, get_peak_gigabytes(scope))
        seconds_before = seconds_after


def print_ratio(name: str, seconds: float, baseline_seconds: float, peak_gigabytes: float | None = None) -> None:
    """Print one result line. `peak_gigabytes` defaults to this process's peak."""
    times = f"{seconds:.2f} s, baseline {baseline_seconds:.2f} s, ratio {seconds / baseline_seconds:.2f}"
    print(f"  {name}: {times}, peak {peak_gigabytes or get_peak_gigabytes():.1f} GB", flush=True)
