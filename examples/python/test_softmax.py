"""A Triton softmax that returns its result: pytest test_softmax.py"""

import torch
import triton
import triton.language as tl

import kernelgate as kg


@triton.jit
def softmax_row(x, y, x_stride, cols, block: tl.constexpr):
    row, col = tl.program_id(0), tl.arange(0, block)
    values = tl.load(x + row * x_stride + col, mask=col < cols, other=-float("inf")).to(tl.float32)
    powers = tl.exp(values - tl.max(values, 0))
    tl.store(y + row * cols + col, powers / tl.sum(powers, 0), mask=col < cols)


def my_softmax(x):
    rows, cols = x.shape
    y = x.new_empty(rows, cols)
    softmax_row[(rows,)](x, y, x.stride(0), cols, triton.next_power_of_2(cols))
    return y


@kg.kernel(
    "softmax/triton",
    test={"rows": [1, 7], "cols": [1, 33]},
    time={"rows": [4096], "cols": [1024, 8192]},
)
def softmax(c, rows, cols):
    x = c.input("x", (rows, cols), torch.bfloat16, kg.normal())
    c.launch(lambda: my_softmax(x))
    c.expect(lambda: torch.softmax(x.double(), -1))
    c.reference("torch", lambda: torch.softmax(x, -1))
    c.bytes(4 * rows * cols)
