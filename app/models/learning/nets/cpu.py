"""What it takes to train quickly on a CPU."""

import ctypes
import platform

import torch
from torch import Tensor, nn

_M_TRIM_THRESHOLD, _M_MMAP_MAX = -1, -4


class _FullPrecisionConv(nn.Conv2d):
    def forward(self, input: Tensor) -> Tensor:
        with torch.autocast("cpu", enabled=False):
            return super().forward(input.float()).to(input.dtype)


def avoid_slow_kernels(net: nn.Module) -> None:
    """In bfloat16 the gradient of a strided depthwise convolution has only a reference kernel."""
    for layer in net.modules():
        if type(layer) is nn.Conv2d and layer.groups > 1 and layer.stride[0] > 1:
            layer.__class__ = _FullPrecisionConv


def keep_freed_memory() -> None:
    """glibc hands each large tensor back to the kernel, and the next step faults it in again."""
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(_M_MMAP_MAX, 0)
        libc.mallopt(_M_TRIM_THRESHOLD, 2**31 - 1)


def has_bfloat16() -> bool:
    """Emulated bfloat16 is slower than float32."""
    return bool(torch.cpu._is_avx512_bf16_supported())
