"""Which peers run on which problems."""

from collections.abc import Callable
from functools import partial

import cupy

import kernelgate as kg
from kernelgate._kernel import Entry, registered

from . import numba_kernels
from .numba_kernels import DeviceArray

Bind = Callable[[DeviceArray, DeviceArray, DeviceArray], Callable[[], object]]

RAGGED = {"m": 67, "n": 45, "k": 101}
SQUARES = [dict.fromkeys("mnk", size) for size in (512, 1024, 2048)]
COPY_LENGTH = 2**25


def cupy_matmul(a: DeviceArray, b: DeviceArray, c: DeviceArray) -> Callable[[], object]:
    return partial(cupy.matmul, a, b, out=c)


def sgemm(bind: Bind, c: kg.Case, m: int, n: int, k: int) -> None:
    a, b = c.input("A", (m, k), cupy.float32), c.input("B", (k, n), cupy.float32)
    product = c.output("C", (m, n), cupy.float32)
    c.launch(bind(a, b, product))
    c.expect(lambda: a.astype(cupy.float64) @ b.astype(cupy.float64))
    c.flops(2 * m * n * k)
    if bind is not cupy_matmul:
        # CuPy's matmul is a cuBLAS call, so either version can move this yardstick.
        cublas = cupy.cuda.cublas.getVersion(cupy.cuda.Device().cublas_handle)
        c.reference(
            "cupy", cupy_matmul(a, b, product), version=f"{cupy.__version__}+cublas{cublas}"
        )


def copy(stride: int, c: kg.Case, n: int) -> None:
    if n == COPY_LENGTH and 8 * n < 4 * cupy.cuda.Device().attributes["L2CacheSize"]:
        c.unsupported("it touches less than four times this card's L2")
    source, target = c.input("in", n, cupy.float32), c.output("out", n, cupy.float32, rtol=0)
    c.launch(numba_kernels.strided_copy(stride, source, target))
    c.expect(lambda: source)
    c.bytes(8 * n)
    driver = cupy.cuda.runtime.driverGetVersion()
    device_copy = partial(target.data.copy_from_device_async, source.data, source.nbytes)
    c.reference("device_copy", device_copy, version=f"{driver // 1000}.{driver % 1000 // 10}")


class Peer(Entry):
    """Labelled 67x45x101, as a C++ case is, since the report pairs the two by name."""

    @property
    def label(self) -> str:
        return "x".join(map(str, self.point.values()))


first = len(registered)
for name, bind in (
    ("numba_naive", numba_kernels.naive_matmul),
    ("numba_tiled", numba_kernels.tiled_matmul),
    ("cupy", cupy_matmul),
):
    kg.kernel(f"sgemm/{name}", test=RAGGED, time=SQUARES)(partial(sgemm, bind))
for stride in (1, 2, 4, 8, 16, 32):
    register = kg.kernel(
        f"copy/numba_stride_{stride}", test={"n": 100_003}, time={"n": COPY_LENGTH}
    )
    register(partial(copy, stride))
registered[first:] = [Peer(**vars(entry)) for entry in registered[first:]]
