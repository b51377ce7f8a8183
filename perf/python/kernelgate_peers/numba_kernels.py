"""Numba versions of `sgemm/naive`, `sgemm/tiled` and the strided copy."""

import warnings
from collections.abc import Callable
from functools import partial
from math import ceil
from typing import Any, TypeAlias

import numpy as np

# numba-cuda 0.30 still refers to this alias, which NumPy 2.5 removed.
vars(np).setdefault("row_stack", np.vstack)

from numba import cuda, float32  # noqa: E402

# The ragged shapes are small on purpose.
warnings.filterwarnings("ignore", message=".*GPU under-utilization")

DeviceArray: TypeAlias = Any
kernel: Callable[[Callable[..., None]], Any] = cuda.jit

TILE = 32
COPY_THREADS = 256
IN_FLIGHT = 4


@kernel
def _naive(a: DeviceArray, b: DeviceArray, c: DeviceArray) -> None:
    # x runs along a warp, so a warp reads 32 different rows of a: uncoalesced.
    row, col = cuda.grid(2)
    if row < c.shape[0] and col < c.shape[1]:
        total = float32(0)  # a bare 0.0 would make every sum FP64
        for k in range(a.shape[1]):
            total += a[row, k] * b[k, col]
        c[row, col] = total


@kernel
def _tiled(a: DeviceArray, b: DeviceArray, c: DeviceArray) -> None:
    a_tile = cuda.shared.array((TILE, TILE), float32)
    b_tile = cuda.shared.array((TILE, TILE), float32)
    col, row = cuda.grid(2)
    x = cuda.threadIdx.x
    y = cuda.threadIdx.y
    rows, depth = a.shape
    cols = b.shape[1]
    total = float32(0)
    for start in range(0, depth, TILE):
        a_tile[y, x] = a[row, start + x] if row < rows and start + x < depth else float32(0)
        b_tile[y, x] = b[start + y, col] if start + y < depth and col < cols else float32(0)
        cuda.syncthreads()
        for k in range(TILE):
            total += a_tile[y, k] * b_tile[k, x]
        cuda.syncthreads()
    if row < rows and col < cols:
        c[row, col] = total


@kernel
def _strided(source: DeviceArray, target: DeviceArray, stride: int) -> None:
    place = cuda.blockIdx.x * COPY_THREADS * IN_FLIGHT + cuda.threadIdx.x
    first = place * stride + cuda.blockIdx.y
    step = COPY_THREADS * stride
    values = cuda.local.array(IN_FLIGHT, float32)
    for i in range(IN_FLIGHT):
        if first + i * step < source.size:
            values[i] = source[first + i * step]
    for i in range(IN_FLIGHT):
        if first + i * step < source.size:
            target[first + i * step] = values[i]


def _bind(configured: Callable[..., None], *arguments: Any) -> Callable[[], None]:
    """Wraps CuPy's arrays once: given one at a launch, Numba would wait for the GPU each time."""
    wrapped = [
        cuda.as_cuda_array(value) if hasattr(value, "__cuda_array_interface__") else value
        for value in arguments
    ]
    return partial(configured, *wrapped)


def naive_matmul(a: DeviceArray, b: DeviceArray, c: DeviceArray) -> Callable[[], None]:
    rows, cols = c.shape
    return _bind(_naive[(ceil(rows / TILE), ceil(cols / TILE)), (TILE, TILE)], a, b, c)


def tiled_matmul(a: DeviceArray, b: DeviceArray, c: DeviceArray) -> Callable[[], None]:
    rows, cols = c.shape
    return _bind(_tiled[(ceil(cols / TILE), ceil(rows / TILE)), (TILE, TILE)], a, b, c)


def strided_copy(stride: int, source: DeviceArray, target: DeviceArray) -> Callable[[], None]:
    blocks = ceil(source.size / (stride * COPY_THREADS * IN_FLIGHT))
    return _bind(_strided[(blocks, stride), COPY_THREADS], source, target, stride)
