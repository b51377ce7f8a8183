"""Memory and timing on the GPU, through CuPy. All work goes to the default stream."""

from collections.abc import Callable
from functools import partial
from typing import Any

import cupy
import numpy as np
from cupy.cuda import runtime

from .problems import Floats

INSTRUMENTS = r"""
__device__ unsigned long long now_ns() {
  unsigned long long ns;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(ns));
  return ns;
}

// Waits, and gives the share of that time in which another program had the GPU.
extern "C" __global__ void wait_for(unsigned long long ns, float* stolen) {
  const unsigned long long start = now_ns();
  unsigned long long last = start, lost = 0;
  while (last - start < ns) {
    const unsigned long long now = now_ns();
    if (now - last > 50000) lost += now - last;
    last = now;
  }
  *stolen = (float)lost / (float)(last - start);
}

// Reads, because writes would leave dirty lines for the timed kernel to evict.
extern "C" __global__ void flush(const float4* zeros, float* never) {
  const float4 v = zeros[blockIdx.x * blockDim.x + threadIdx.x];
  if (v.x + v.y + v.z + v.w != 0) *never = 1;
}
"""
FLUSH_THREADS = 256
HOLDS_MS = (0.5, 2, 8, 32, 128)
PROBE_MS = 20


def _dotted(version: int) -> str:
    return f"{version // 1000}.{version % 1000 // 10}"


def why_no_gpu() -> str | None:
    try:
        runtime.getDeviceCount()
    except runtime.CUDARuntimeError as error:
        return str(error)
    return None


class CupyCard:
    def __init__(self) -> None:
        self._device = cupy.cuda.Device()
        self.l2_bytes: int = self._device.attributes["L2CacheSize"]
        instruments = cupy.RawModule(code=INSTRUMENTS)
        self._wait_for = instruments.get_function("wait_for")
        self._flush = instruments.get_function("flush")
        self._flush_blocks = 2 * self.l2_bytes // (16 * FLUSH_THREADS)
        self._zeros = cupy.zeros(self._flush_blocks * FLUSH_THREADS * 4, np.float32)
        self._reading = cupy.zeros(1, np.float32)

    def identity(self) -> dict[str, Any]:
        card = self._device.attributes
        capability = self._device.compute_capability
        lanes = card["MultiProcessorCount"] * (64 if int(capability) <= 80 else 128)
        return {
            "name": runtime.getDeviceProperties(self._device.id)["name"].decode(),
            "arch": f"sm_{capability}",
            "peak_gflops": 2e-6 * lanes * card["ClockRate"],
            "peak_gbps": 2e-6 * card["MemoryClockRate"] * card["GlobalMemoryBusWidth"] / 8,
        }

    def software(self) -> dict[str, str]:
        driver = _dotted(runtime.driverGetVersion())
        cublas = cupy.cuda.cublas.getVersion(self._device.cublas_handle)
        return {
            "cuda": _dotted(runtime.runtimeGetVersion()),
            "driver": driver,
            "device_copy": driver,
            # CuPy's matmul is a cuBLAS call, so either version can move this yardstick.
            "cupy": f"{cupy.__version__}+cublas{cublas}",
        }

    def upload(self, values: Floats) -> Any:
        return cupy.asarray(values)

    def download(self, array: Any) -> Floats:
        return np.asarray(array.get())

    def empty(self, shape: tuple[int, ...]) -> Any:
        return cupy.empty(shape, np.float32)

    def poison(self, array: Any) -> None:
        array.data.memset_async(0xFF, array.nbytes)  # NaN

    def time_us(self, launch: Callable[[], object]) -> float:
        """Queues the launch behind a waiting kernel, so Python's own delay is never timed."""
        start, stop = cupy.cuda.Event(), cupy.cuda.Event()
        for hold_ms in HOLDS_MS:
            self._wait(hold_ms)
            self._flush((self._flush_blocks,), (FLUSH_THREADS,), (self._zeros, self._reading))
            start.record()
            launch()
            stop.record()
            queued_in_time = not start.done
            stop.synchronize()
            if queued_in_time:
                return 1e3 * float(cupy.cuda.get_elapsed_time(start, stop))
        raise RuntimeError("the launch waits for the GPU, so its delay cannot be left out")

    def stolen(self) -> float:
        self._wait(PROBE_MS)
        return float(self._reading.get()[0])

    def _wait(self, milliseconds: float) -> None:
        self._wait_for((1,), (1,), (np.uint64(int(milliseconds * 1e6)), self._reading))


def cupy_matmul(a: Any, b: Any, c: Any) -> Callable[[], object]:
    return partial(cupy.matmul, a, b, out=c)


def device_copy(source: Any, target: Any) -> Callable[[], object]:
    return partial(target.data.copy_from_device_async, source.data, source.nbytes)
