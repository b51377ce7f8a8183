"""Right and wrong ways to call one Triton kernel. test_on_gpu.py says what each must give."""

import functools
import os

import torch
import triton
import triton.language as tl

import kernelgate as kg

BLOCK = 256
SIZES = {"test": {"n": 1000}, "time": {"n": 1 << 22}}


@triton.jit
def double(x, y, n, block: tl.constexpr):
    i = tl.program_id(0) * block + tl.arange(0, block)
    tl.store(y + i, 2 * tl.load(x + i, mask=i < n), mask=i < n)


@triton.jit
def double_without_mask(x, y, n, block: tl.constexpr):
    i = tl.program_id(0) * block + tl.arange(0, block)
    tl.store(y + i, 2 * tl.load(x + i, mask=i < n, other=0))


@triton.jit
def double_reading_all(x, y, n, block: tl.constexpr):
    i = tl.program_id(0) * block + tl.arange(0, block)
    tl.store(y + i, 2 * tl.load(x + i, volatile=True), mask=i < n)


@triton.jit
def product(a, b, c, precision: tl.constexpr):
    at = tl.arange(0, 32)[:, None] * 32 + tl.arange(0, 32)[None, :]
    tl.store(c + at, tl.dot(tl.load(a + at), tl.load(b + at), input_precision=precision))


tuned = triton.autotune([triton.Config({"block": b}) for b in (128, 256)], key=["n"])(double)


def launch(x, y, n, kernel=double):
    kernel[(triton.cdiv(n, BLOCK),)](x, y, n, BLOCK)
    return y


@functools.cache
def side_stream():
    return torch.cuda.Stream()


def on_side_stream(x, y, n):
    with torch.cuda.stream(side_stream()):
        return launch(x, y, n)


def on_joined_stream(x, y, n):
    side_stream().wait_stream(torch.cuda.current_stream())
    on_side_stream(x, y, n)
    torch.cuda.current_stream().wait_stream(side_stream())
    return y


def cached(x, y, n, cache={}):  # noqa: B006
    if x.data_ptr() not in cache:
        cache[x.data_ptr()] = launch(x, torch.empty_like(x), n)
    return y.copy_(cache[x.data_ptr()])


def register(name, call, returns=False, **grids):
    @kg.kernel(name, **(grids or {"test": SIZES["test"]}))
    def setup(c, n):
        x = c.input("x", n, torch.float32)
        y = None if returns else c.output("y", n, torch.float32)
        c.launch(lambda: call(x, torch.empty_like(x) if returns else y, n))
        c.expect(lambda: 2 * x)
        c.reference("torch", lambda: 2 * x)
        c.bytes(8 * n)


register("right/writes", launch, **SIZES)
register("right/returns", launch, returns=True, **SIZES)
register("right/joins", on_joined_stream, **SIZES)
register("right/tuned", lambda x, y, n: tuned[lambda m: (triton.cdiv(n, m["block"]),)](x, y, n))
register("returned_tail", lambda x, y, n: launch(x, y, n - 1), returns=True)
register("tail", lambda x, y, n: launch(x, y, n - 1))
register("no_mask", lambda x, y, n: launch(x, y, n, double_without_mask))
register("side_stream", on_side_stream)
register("returned_side_stream", on_side_stream, returns=True)
register("cached", cached, time={"n": 1000})
register("exception", lambda x, y, n: 1 / 0)
register("illegal_address", lambda x, y, n: launch(x, y, 1 << 30))
register("crash", lambda x, y, n: os.abort())


@kg.kernel("dot", test={"precision": ["ieee", "tf32"]})
def dot(c, precision):
    a, b = c.input("a", (32, 32), torch.float32), c.input("b", (32, 32), torch.float32)
    out = c.output("c", (32, 32), torch.float32)
    c.launch(lambda: product[(1,)](a, b, out, precision))
    c.expect(lambda: a.double() @ b.double())


@kg.kernel("right/strided", test={"rows": [0, 7], "dtype": [torch.bfloat16, torch.int64]})
def strided(c, rows, dtype):
    x = c.input("x", (rows, 33), dtype, ld=40)
    y = c.inout("y", (33, rows), dtype)
    c.launch(lambda: (y.add_(x.T), x.amax(1)))
    c.expect(lambda: (y.double() + x.T, x.double().amax(1)))


@kg.kernel("right/other_current_stream", test={})
def other_current_stream(c):
    torch.cuda.set_stream(side_stream())
    x = c.input("x", 1000, torch.float32)
    c.launch(lambda: x + x)
    c.expect(lambda: 2 * x)


@kg.kernel("declines", test={})
def declines(c):
    c.unsupported("needs another card")


def largest_of_ties(c, pick):
    x = c.input("x", data=torch.tensor([[3.0, 7.0, 1.0, 7.0], [5.0, 5.0, 2.0, 0.0]]).T)
    c.launch(lambda: pick(x))
    c.check(lambda at: torch.equal(x.gather(0, at[None])[0], x.new_tensor([7.0, 5.0])))


@kg.kernel("last_of_ties", test={})
def last_of_ties(c):
    largest_of_ties(c, lambda x: 3 - x.flip(0).argmax(0))


@kg.kernel("least_of_ties", test={})
def least_of_ties(c):
    largest_of_ties(c, lambda x: x.argmin(0))


@kg.kernel("random_data", test={})
def random_data(c):
    weights = torch.randn(100, device="cuda")
    w = c.input("w", data=weights)
    c.constant(w)
    c.launch(lambda: 2 * w)
    c.expect(lambda: 2 * weights)


@kg.kernel("no_maximum", test={"bounded": [0, 1]})
def no_maximum(c, bounded):
    x = c.input("x", (4, 100), torch.float32, kg.uniform(-1, 1) if bounded else None)
    c.launch(lambda: x.exp() / x.exp().sum(-1, keepdim=True))
    c.expect(lambda: x.double().softmax(-1))


@kg.kernel("dropped_read", test={"n": 1000})
def dropped_read(c, n):
    x, y = c.input("x", n, torch.float32), c.output("y", n, torch.float32)
    c.launch(lambda: launch(x, y, n, double_reading_all))
    c.expect(lambda: 2 * x)


@kg.kernel("positives", test={})
def positives(c):
    x = c.input("x", 1000, torch.float32)
    c.launch(lambda: x[x > 0])
    c.expect(lambda: x.masked_select(x > 0))


@kg.kernel("sine", test={"percent": [100, 105]})
def sine(c, percent):
    angle = c.input("angle", 4096, torch.float32, kg.uniform(0, 4096))
    c.launch(lambda: (angle.sin() * (percent / 100)).bfloat16(), dtype=torch.bfloat16)
    c.expect(lambda: angle.double().sin())
