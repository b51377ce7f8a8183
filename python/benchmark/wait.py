"""The Python twin of wait.cu."""

from pathlib import Path

import cupy

import kernelgate as kg

kernel = cupy.RawKernel(Path(__file__).with_suffix(".cuh").read_text(), "wait_then_write")


@kg.kernel("wait", time={"us": [10, 100]})
def waits(c: kg.Case, us: int) -> None:
    done = c.output("done", 1, cupy.int32)
    c.launch(lambda: kernel((1,), (1,), (cupy.int32(us), done)))
    c.expect(lambda: cupy.array([1]))
