"""A Triton kernel that arithmetic bounds. MORE_WORK=0.03 in the environment slows it by 3%.

As a script it prints what `do_bench` reads in each of N processes: python iterate.py N
"""

import json
import multiprocessing
import os
import statistics
import sys

import torch
import triton
import triton.language as tl
import triton.testing

import kernelgate as kg

COUNT = 1 << 20
BLOCK = 1024
# By an H100's peak rate, about 10 us and 1 ms.
STEPS = [160, 32_000]
WORK = 1 + float(os.environ.get("MORE_WORK", "0"))


@triton.jit(do_not_specialize=["steps"])  # type: ignore[untyped-decorator]
def approach_double(x, y, steps, block: tl.constexpr):  # type: ignore[no-untyped-def]
    i = tl.program_id(0) * block + tl.arange(0, block)
    start = tl.load(x + i)
    value = start
    for _ in range(steps):
        value = 0.5 * value + start
    tl.store(y + i, value)


def launch(x: torch.Tensor, y: torch.Tensor, steps: int) -> None:
    approach_double[(COUNT // BLOCK,)](x, y, round(WORK * steps), BLOCK)


@kg.kernel("iterate", time={"steps": STEPS})
def iterate(c: kg.Case, steps: int) -> None:
    x, y = c.input("x", COUNT, torch.float32), c.output("y", COUNT, torch.float32)
    c.launch(lambda: launch(x, y, steps))
    c.expect(lambda: 2 * x)
    c.flops(2 * steps * COUNT)


def bench(steps: int) -> dict[str, float]:
    x = 2 * torch.rand(COUNT, device="cuda") - 1
    y = torch.empty_like(x)
    ms = triton.testing.do_bench(lambda: launch(x, y, steps), return_mode="all")
    return {"mean": 1e3 * statistics.mean(ms), "median": 1e3 * statistics.median(ms)}


def bench_all() -> None:
    print(json.dumps({f"iterate/steps={steps}": bench(steps) for steps in STEPS}), flush=True)


if __name__ == "__main__":
    # Forked before CUDA starts: each has a context of its own, and none repeats the imports.
    for _ in range(int(sys.argv[1])):
        process = multiprocessing.get_context("fork").Process(target=bench_all)
        process.start()
        process.join()
        if process.exitcode != 0:
            sys.exit(1)
