"""Numba versions of `sgemm/naive`, `sgemm/tiled` and the strided copy, timed beside CuPy.

pip install "./perf/python[peers]"
kernelgate check --suite perf/python/numba_peers.py --baselines baselines/python
"""

import warnings
from collections.abc import Callable
from functools import partial
from math import ceil
from typing import Any, TypeAlias

import cupy
import numpy as np

import kernelgate as kg

# numba-cuda 0.30 still refers to this alias, which NumPy 2.5 removed.
vars(np).setdefault("row_stack", np.vstack)

from numba import cuda, float32  # noqa: E402

# The ragged shapes are small on purpose.
warnings.filterwarnings("ignore", message=".*GPU under-utilization")

DeviceArray: TypeAlias = Any
Bind = Callable[[DeviceArray, DeviceArray, DeviceArray], Callable[[], object]]
jit: Callable[[Callable[..., None]], Any] = cuda.jit

TILE = 32
COPY_THREADS = 256
IN_FLIGHT = 4

RAGGED = {"m": 67, "n": 45, "k": 101}
SQUARES = [dict.fromkeys("mnk", size) for size in (512, 1024, 2048)]
COPY_LENGTH = 2**25


@jit
def _naive(a: DeviceArray, b: DeviceArray, c: DeviceArray) -> None:
    # x runs along a warp, so a warp reads 32 different rows of a: uncoalesced.
    row, col = cuda.grid(2)
    if row < c.shape[0] and col < c.shape[1]:
        total = float32(0)  # a bare 0.0 would make every sum FP64
        for k in range(a.shape[1]):
            total += a[row, k] * b[k, col]
        c[row, col] = total


@jit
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


@jit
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


def cupy_matmul(a: DeviceArray, b: DeviceArray, c: DeviceArray) -> Callable[[], object]:
    return partial(cupy.matmul, a, b, out=c)


def sgemm(bind: Bind, c: kg.Case, m: int, n: int, k: int) -> None:
    a, b = c.input("A", (m, k), cupy.float32), c.input("B", (k, n), cupy.float32)
    product = c.output("C", (m, n), cupy.float32)
    c.launch(bind(a, b, product))
    c.expect(lambda: a.astype(cupy.float64) @ b.astype(cupy.float64))
    c.flops(2 * m * n * k)
    if bind is not cupy_matmul:
        # CuPy's matmul is a cuBLAS call, so either version can move this reference.
        cublas = cupy.cuda.cublas.getVersion(cupy.cuda.Device().cublas_handle)
        c.reference(
            "cupy", cupy_matmul(a, b, product), version=f"{cupy.__version__}+cublas{cublas}"
        )


def copy(stride: int, c: kg.Case, n: int) -> None:
    if n == COPY_LENGTH and 8 * n < 4 * cupy.cuda.Device().attributes["L2CacheSize"]:
        c.unsupported("it touches less than four times this card's L2")
    source, target = c.input("in", n, cupy.float32), c.output("out", n, cupy.float32, rtol=0)
    c.launch(strided_copy(stride, source, target))
    c.expect(lambda: source)
    c.bytes(8 * n)
    driver = cupy.cuda.runtime.driverGetVersion()
    device_copy = partial(target.data.copy_from_device_async, source.data, source.nbytes)
    c.reference("device_copy", device_copy, version=f"{driver // 1000}.{driver % 1000 // 10}")


# The labels are those of the C++ cases, since the report pairs the two by name.
for name, bind in (
    ("numba_naive", naive_matmul),
    ("numba_tiled", tiled_matmul),
    ("cupy", cupy_matmul),
):
    register = kg.kernel(f"sgemm/{name}", test=RAGGED, time=SQUARES, label="{m}x{n}x{k}")
    register(partial(sgemm, bind))
for stride in (1, 2, 4, 8, 16, 32):
    register = kg.kernel(
        f"copy/numba_stride_{stride}", test={"n": 100_003}, time={"n": COPY_LENGTH}, label="{n}"
    )
    register(partial(copy, stride))
