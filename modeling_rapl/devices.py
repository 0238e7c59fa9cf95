"""Device transfers and precision. Indices are computed on the host, to avoid device synchronization."""

from collections.abc import Iterable, Iterator

import torch
from torch import Tensor

from .batching import batch_by_budget

_VALUES_PER_TRANSFER = 1 << 22


def move_to_device(tensor: Tensor, device: torch.device) -> Tensor:
    """Return `tensor` on `device`, without blocking if that is a CUDA device."""
    return tensor.to(device, non_blocking=device.type == "cuda")


def copy_to_host(tensors: Iterable[Tensor]) -> Iterator[Tensor]:
    """Yield `tensors` on the host, with one device synchronization for many of them."""
    for group in batch_by_budget(tensors, Tensor.numel, _VALUES_PER_TRANSFER):
        flat = group[0].flatten() if len(group) == 1 else torch.cat([tensor.flatten() for tensor in group])
        for values, tensor in zip(flat.cpu().split([tensor.numel() for tensor in group]), group, strict=True):
            yield values.view(tensor.shape)


def get_default_device() -> torch.device:
    """Return the available accelerator, or else the CPU."""
    return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")


def get_fastest_dtype(device: torch.device) -> torch.dtype:
    """Return bfloat16 if `device` supports it in hardware, or else float32."""
    return torch.bfloat16 if has_bf16(device) else torch.float32


def has_bf16(device: torch.device) -> bool:
    """Return whether `device` supports bf16 in hardware. Emulation is far slower than float32."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return device.type == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_bf16"))
