"""Right and wrong uses of PyTorch. test_on_gpu.py says what each must give."""

import numpy as np
import torch
import torch.nn.functional as F
from faults import double_reading_all, double_without_mask, launch
from torch import nn

import kernelgate as kg
from kernelgate._kernel import registered

registered.clear()  # of the other suite, only the kernels are wanted
BOTH = {"test": {}, "time": {}}


@kg.kernel("right/derived", **BOTH)
def derived(c):
    a = c.input("a", (256, 64), torch.bfloat16, kg.normal())
    b = c.input("b", (256, 64), torch.bfloat16, kg.normal()).T.contiguous()
    c.launch(lambda: a @ b)
    c.expect(lambda: a.double() @ b.double())


@kg.kernel("right/derived_sum_cancels", test={})
def derived_sum_cancels(c):
    x = c.input("x", 1 << 16, torch.float32)
    both = torch.cat([x, -c.input("y", data=x.flip(0))])
    c.launch(lambda: both.cumsum(0)[-1:].clone())
    c.expect(lambda: both.double().sum()[None])


@kg.kernel("right/written", **BOTH)
def written(c):
    x = c.input("x", 1000, torch.float32).abs_().add_(1)
    c.launch(lambda: x.sqrt() ** 2)
    c.expect(lambda: x.abs())


@kg.kernel("right/sized_by_values", **BOTH)
def sized_by_values(c):
    count = int(c.input("lengths", 9, torch.int64, kg.indices(50)).sum())
    x = c.input("x", count, torch.float32)
    c.launch(lambda: x + x)
    c.expect(lambda: 2 * x)


@kg.kernel("right/forward_in_setup", **BOTH)
def forward_in_setup(c):
    x, dy = c.input("x", 999, torch.float32).requires_grad_(), c.input("dy", 999, torch.float32)
    y = x.sigmoid()
    c.launch(lambda: torch.autograd.grad(y, x, dy, retain_graph=True))
    c.expect(lambda: dy * x.double().sigmoid() * (-x.double()).sigmoid())


@kg.kernel("right/host_time", time={})
def host_time(c):
    x = c.input("x", 1000, torch.bfloat16)
    c.launch(lambda: x.sum().item())
    c.expect(lambda: x.double().sum())
    c.include_host_time()


@kg.kernel("unseeded", test={})
def unseeded(c):
    x = (
        c.input("x", 1000, torch.bfloat16)
        + torch.tensor(np.random.default_rng().random(1000)).cuda().bfloat16()
    )
    c.launch(lambda: 1.05 * x)
    c.expect(lambda: x.double())


@kg.kernel("copy_in_setup", test={})
def copy_in_setup(c):
    x = c.input("x", (8, 9), torch.float32).T.contiguous()
    c.launch(lambda: x**3)
    c.expect(lambda: x.double())


def twice(c, mine):
    c.compare(mine, lambda x: 2 * x, c.input("x", 1000, torch.float32))


@kg.kernel("overrun", test={"of": ["result", "temporary"]})
def overrun(c, of):
    def mine(x):
        y = launch(x, torch.empty_like(x), 1000, double_without_mask)
        return y if of == "result" else y.clone()

    twice(c, mine)


@kg.kernel("reads_past_temporary", test={})
def reads_past_temporary(c):
    def mine(x):
        doubled = torch.empty(1001, device="cuda")
        launch(x.clone(), doubled, 1001, double_reading_all)
        return doubled[:1000] + 0 * doubled[1000]

    twice(c, mine)


@kg.kernel("changes_input", test={})
def changes_input(c):
    twice(c, lambda x: x.mul_(2).clone())


def block(dtype):
    return nn.Sequential(nn.Linear(64, 256), nn.GELU(), nn.Linear(256, 64), nn.LayerNorm(64)).to(
        dtype
    )


@kg.kernel(
    "right/block", test={"dtype": [torch.float32, torch.float16]}, time={"dtype": torch.bfloat16}
)
def right_block(c, dtype):
    c.compare(block(dtype), block(dtype), c.input("x", (300, 64), dtype), backward=True)


@kg.kernel("right/convolution", test={})
def convolution(c):
    mine, reference = (nn.Sequential(nn.Conv2d(16, 32, 3), nn.BatchNorm2d(32)) for _ in range(2))
    c.compare(mine, reference, c.input("x", (4, 16, 20, 20), torch.float32), backward=True)


@kg.kernel("right/loss", test={"rows": [3, 64]})
def loss(c, rows):
    x, w = c.input("x", (rows, 64), torch.bfloat16), c.input("w", (99, 64), torch.bfloat16)
    target = c.input("target", rows, torch.int64, kg.indices(99))
    c.compare(
        lambda x, w, t: F.cross_entropy((x / 3 @ w.T).float(), t),
        lambda x, w, t: F.cross_entropy((x @ w.T / 3).float(), t),
        x,
        w,
        target,
        backward=True,
    )


class SteepTanh(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x):
        ctx.save_for_backward(x)
        return x.tanh()

    @staticmethod
    def backward(ctx, dy):
        return (1.03 * dy / ctx.saved_tensors[0].float().cosh() ** 2).to(dy.dtype)


@kg.kernel("steep_gradient", **BOTH)
def steep_gradient(c):
    c.compare(SteepTanh.apply, torch.tanh, c.input("x", 4096, torch.bfloat16), backward=True)


@kg.kernel("gradient_overflows", test={})
def gradient_overflows(c):
    x = c.input("x", 1000, torch.float32)
    c.compare(lambda x: 1 / (1 + (-x).exp()), torch.sigmoid, x, backward=True)


@kg.kernel("dropout", test={})
def dropout(c):
    c.compare(nn.Dropout(), nn.Dropout(), c.input("x", 4096, torch.float32))
