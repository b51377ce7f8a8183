"""Right and subtly wrong kernels, all under the default tolerance. tolerance.py runs them."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import torch
import torch.nn.functional as F

import kernelgate as kg

Tensor = Any
Function = Callable[..., Any]
Shapes = Sequence[tuple[int, ...]]

FP32, FP16, BF16 = torch.float32, torch.float16, torch.bfloat16
HALVES = (FP16, BF16)
ALL = (FP32, *HALVES)
EPSILON = 1e-5
BLOCK = 256

# cuDNN compiles each attention that it meets.
torch.backends.cuda.enable_cudnn_sdp(False)
# Otherwise cuBLAS may add partial sums in 16 bits, which is one of the faults below.
torch.backends.cuda.matmul.allow_fp16_reduced_precision_reduction = False
torch.backends.cuda.matmul.allow_bf16_reduced_precision_reduction = False


class Problem:
    """A formula and its inputs. Each kernel is held to the formula in FP64, unless `plain`."""

    def __init__(
        self, name: str, formula: Function, shapes: Shapes, fill: kg.Fill | None = None
    ) -> None:
        self.name, self.formula, self.shapes = name, formula, shapes
        self.fill = kg.normal() if fill is None else fill

    def right(self, kernel: Function, *dtypes: Any) -> None:
        self._add(f"right/{self.name}", kernel, dtypes)

    def right_by_plain_formula(self, kernel: Function, *dtypes: Any) -> None:
        self._add(f"right/{self.name}_by_plain_formula", kernel, dtypes, plain=True)

    def wrong(self, fault: str, kernel: Function, *dtypes: Any) -> None:
        self._add(f"wrong/{self.name}_{fault}", kernel, dtypes)

    def _add(self, name: str, kernel: Function, dtypes: Sequence[Any], plain: bool = False) -> None:
        @kg.kernel(name, test={"dtype": dtypes}, label="{dtype}")
        def setup(c: kg.Case, dtype: Any) -> None:
            xs = [c.input(f"x{i}", shape, dtype, self.fill) for i, shape in enumerate(self.shapes)]
            c.launch(lambda: kernel(*xs))
            c.expect(lambda: self.formula(*(x if plain else x.double() for x in xs)))


def fused(formula: Function) -> Function:
    """Computes in FP32 and rounds once, as one kernel would."""
    return lambda *xs: formula(*(x.float() for x in xs)).to(xs[0].dtype)


def gradients(forward: Function) -> Function:
    """Takes one more input, the gradient of the result."""

    def backward(*xs: Tensor) -> Any:
        leaves = [x.detach().requires_grad_() for x in xs[:-1]]
        return torch.autograd.grad(forward(*leaves), leaves, xs[-1])

    return backward


def last_element_off(kernel: Function, error: float) -> Function:
    def spoiled(*xs: Tensor) -> Tensor:
        result = kernel(*xs)
        result.view(-1)[-1:].add_(error)
        return result

    return spoiled


def accumulated(parts: Tensor, dtype: Any) -> Tensor:
    """Adds along the first axis, and rounds to `dtype` after each term."""
    total = torch.zeros_like(parts[0], dtype=dtype)
    for part in parts:
        total.add_(part)
    return total


# Reductions


def row_sum(x: Tensor) -> Tensor:
    return x.sum(-1)


def atomic_sum(x: Tensor) -> Tensor:
    blocks = x.reshape(len(x), -1, BLOCK).sum(-1)
    slots = torch.zeros(blocks.shape[1], dtype=torch.long, device=x.device)
    return x.new_zeros(len(x), 1).index_add_(1, slots, blocks)[:, 0]


def difference_of_sums(x: Tensor, y: Tensor) -> Tensor:
    return x.sum(-1) - y.sum(-1)


def variance(x: Tensor) -> Tensor:
    return (x - x.mean(-1, keepdim=True)).square().mean(-1)


p = Problem("row_sum", row_sum, [(512, 1024)])
p.right(row_sum, FP32, BF16)
p.wrong("drops_a_term", lambda x: row_sum(x[:, :-1]), FP32, FP16)
p.wrong(
    "16_bit_accumulator", lambda x: accumulated(x.view(512, -1, 4).float().sum(-1).T, BF16), BF16
)

Problem("atomic_sum", row_sum, [(1, 1 << 20)]).right(atomic_sum, FP32)
p = Problem("atomic_row_sum", row_sum, [(16, 1 << 16)])
p.right(atomic_sum, FP32)
p.wrong("drops_a_block", lambda x: atomic_sum(x[:, :-BLOCK]), FP32)

p = Problem("sums_that_cancel", difference_of_sums, [(64, 1024)] * 2, kg.uniform(0, 1))
p.right(fused(difference_of_sums), FP32)
p.wrong("rounded_first", difference_of_sums, FP16)

p = Problem("variance", variance, [(256, 1000)])
p.right(lambda x: x.var(-1, correction=0), FP32)
p.wrong("n_minus_1", lambda x: x.var(-1, correction=1), FP32)


# Scans


def scan(x: Tensor) -> Tensor:
    return x.cumsum(-1)


p = Problem("long_scan", scan, [(1 << 18,)])
p.right(scan, FP32)
p.wrong("exclusive", lambda x: scan(x) - x, FP32)

p = Problem("row_scan", scan, [(128, 512)])
p.right(fused(scan), *HALVES)
p.wrong("exclusive", fused(lambda x: scan(x) - x), BF16)
p.wrong("drops_the_carry", fused(lambda x: scan(x.view(128, -1, BLOCK)).view_as(x)), FP16)


# Norms


def layer_norm(x: Tensor, w: Tensor, b: Tensor, spread: Function = variance) -> Tensor:
    return (x - x.mean(-1, keepdim=True)) * (spread(x)[:, None] + EPSILON).rsqrt() * w + b


def torch_layer_norm(x: Tensor, w: Tensor, b: Tensor) -> Tensor:
    return F.layer_norm(x, w.shape, w, b, EPSILON)


def rms_norm(x: Tensor, w: Tensor, terms: slice = slice(None)) -> Tensor:
    mean_square = x[:, terms].square().sum(-1, keepdim=True) / x.shape[-1]
    return x * (mean_square + EPSILON).rsqrt() * w


def rms_gradients_without_last_row(x: Tensor, w: Tensor, dy: Tensor) -> tuple[Tensor, Tensor]:
    backward = gradients(fused(rms_norm))
    return backward(x, w, dy)[0], backward(x[:-1], w, dy[:-1])[1]


def layer_gradients_with_zero_dw(*xs: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    dx, dw, db = gradients(torch_layer_norm)(*xs)
    return dx, torch.zeros_like(dw), db


ROWS, WEIGHTS = (256, 768), (768,)
unbiased_layer_norm = fused(partial(layer_norm, spread=lambda x: x.var(-1, correction=1)))

p = Problem("layer_norm", layer_norm, [ROWS, WEIGHTS, WEIGHTS])
p.right(torch_layer_norm, FP32, BF16)
p.right_by_plain_formula(torch_layer_norm, FP32)
p.wrong("n_minus_1", unbiased_layer_norm, FP32)

# In rows of 768, n - 1 moves the result by about one rounding of FP16.
p = Problem("narrow_layer_norm", layer_norm, [(1024, 32), (32,), (32,)])
p.right(torch_layer_norm, FP16)
p.wrong("n_minus_1", unbiased_layer_norm, FP16)

p = Problem("rms_norm", rms_norm, [ROWS, WEIGHTS])
p.right(fused(rms_norm), FP16)
p.right_by_plain_formula(fused(rms_norm), BF16)
p.wrong("drops_a_term", partial(rms_norm, terms=slice(-1)), FP32)
p.wrong("drops_a_warp", fused(partial(rms_norm, terms=slice(-32))), FP16)

p = Problem("layer_norm_backward", gradients(layer_norm), [ROWS, WEIGHTS, WEIGHTS, ROWS])
p.right(gradients(torch_layer_norm), FP32, BF16)
fixed_variance = fused(partial(layer_norm, spread=lambda x: variance(x).detach()))
p.wrong("drops_a_term", gradients(fixed_variance), FP16)
p.wrong("zeros", layer_gradients_with_zero_dw, BF16)

p = Problem("rms_norm_backward", gradients(rms_norm), [ROWS, WEIGHTS, ROWS])
p.right(gradients(fused(rms_norm)), FP16)
p.wrong("drops_a_row", rms_gradients_without_last_row, BF16)


# Softmax


def softmax(x: Tensor) -> Tensor:
    powers = (x - x.detach().amax(-1, keepdim=True)).exp()
    return powers / powers.sum(-1, keepdim=True)


def torch_softmax(x: Tensor) -> Tensor:
    return x.softmax(-1)


p = Problem("softmax", softmax, [ROWS])
p.right(torch_softmax, FP32, BF16)
p.right_by_plain_formula(torch_softmax, FP16)
p.wrong("scale_2_percent_off", fused(lambda x: 1.02 * torch_softmax(x)), BF16)
p.wrong("drops_a_term", lambda x: x.exp() / x[:, :-1].exp().sum(-1, keepdim=True), FP32)
p.wrong("zeros", torch.zeros_like, FP16)

p = Problem("softmax_backward", lambda x, dy: gradients(softmax)(x, dy)[0], [ROWS, ROWS])
p.right(gradients(torch_softmax), FP32, BF16)
p.wrong("drops_a_term", fused(lambda x, dy: torch_softmax(x) * dy), BF16)


# Matrix products


def in_tf32(a: Tensor, b: Tensor) -> Tensor:
    torch.backends.cuda.matmul.allow_tf32 = True
    try:
        return a @ b
    finally:
        torch.backends.cuda.matmul.allow_tf32 = False


def with_16_bit_accumulator(a: Tensor, b: Tensor) -> Tensor:
    a_slabs = a.float().unflatten(1, (-1, 8)).transpose(0, 1)
    return accumulated(a_slabs @ b.float().unflatten(0, (-1, 8)), a.dtype)


p = Problem("matmul", torch.mm, [(128, 2048), (2048, 128)])
p.right(torch.mm, *ALL)
p.wrong("tf32", in_tf32, FP32)
p.wrong("16_bit_accumulator", with_16_bit_accumulator, FP16)
p.wrong("drops_a_term", fused(lambda a, b: a[:, :-1] @ b[:-1]), BF16)


# Attention


def attention(q: Tensor, k: Tensor, v: Tensor, ahead: int | None = None) -> Tensor:
    """Each query sees the keys up to `ahead` places after its own, or all of them."""
    scores = q @ k.mT * q.shape[-1] ** -0.5
    if ahead is not None:
        hidden = torch.ones(scores.shape[-2:], dtype=torch.bool, device=q.device).triu(ahead + 1)
        scores = scores.masked_fill(hidden, -torch.inf)
    return scores.softmax(-1) @ v


HEADS = (1, 4, 256, 64)
sdpa = F.scaled_dot_product_attention
causal, causal_sdpa = partial(attention, ahead=0), partial(sdpa, is_causal=True)
sees_next_key = fused(partial(attention, ahead=1))
scaled_sdpa = partial(sdpa, scale=1.02 * HEADS[-1] ** -0.5)

p = Problem("attention", attention, [HEADS] * 3)
p.right(sdpa, *ALL)
p.wrong("scale_2_percent_off", scaled_sdpa, BF16)
p.wrong("drops_a_key", lambda q, k, v: sdpa(q, k[:, :, :-1], v[:, :, :-1]), FP16)
p.wrong("in_fp16", lambda *xs: sdpa(*(x.half() for x in xs)).float(), FP32)

p = Problem("causal_attention", causal, [HEADS] * 3)
p.right(causal_sdpa, *HALVES)
p.right_by_plain_formula(causal_sdpa, FP16)
p.wrong("mask_off_by_one", sees_next_key, BF16)

p = Problem("attention_backward", gradients(attention), [HEADS] * 4)
p.right(gradients(sdpa), FP16)
p.wrong("scale_2_percent_off", gradients(scaled_sdpa), FP16)

p = Problem("causal_attention_backward", gradients(causal), [HEADS] * 4)
p.right(gradients(causal_sdpa), BF16)
p.wrong("mask_off_by_one", gradients(sees_next_key), BF16)


# Pointwise


def gelu(x: Tensor) -> Tensor:
    return x / 2 * (1 + (x * 0.5**0.5).erf())


def swiglu(gate: Tensor, x: Tensor) -> Tensor:
    return gate * gate.sigmoid() * x


p = Problem("gelu", gelu, [ROWS])
p.right(F.gelu, FP32, FP16)
p.wrong("by_tanh", partial(F.gelu, approximate="tanh"), FP32)
p.wrong("one_element", last_element_off(F.gelu, 0.01), FP32)
p.wrong("one_element_by_half", last_element_off(F.gelu, 0.5), FP16)

Problem("swiglu", swiglu, [ROWS, ROWS]).right(lambda gate, x: F.silu(gate) * x, BF16)
