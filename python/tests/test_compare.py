"""`compare`, on the CPU."""

from collections import namedtuple
from functools import partial

import pytest
from host_worker import Worker

import kernelgate as kg
from kernelgate._kernel import registered
from kernelgate._native import Unsupported
from kernelgate._passes import Passes

torch = pytest.importorskip("torch")
nn = torch.nn
pytestmark = pytest.mark.usefixtures("torch_on_host")


def compared(mine, reference, count=1, passes=None, **options):
    def setup(c):
        inputs = [c.input(name, (2, 3), torch.float32) for name in "xy"[:count]]
        c.compare(mine, reference, *inputs, **options)

    return Worker(setup, passes)


class Square(torch.autograd.Function):
    """Leaves its gradient where its input was."""

    @staticmethod
    def forward(ctx, x, slope):
        ctx.x, ctx.slope = x.detach(), slope
        return x * x

    @staticmethod
    def backward(ctx, dy):
        ctx.x.numpy()[...] *= ctx.slope * dy.numpy()
        return ctx.x, None


@pytest.mark.parametrize(
    ("passes", "names"),
    [
        (None, ["result", "x.grad"]),
        (Passes.forward, ["result"]),
        (Passes.backward, ["x.grad"]),
    ],
)
def test_each_pass_is_judged_on_its_own_results(passes, names):
    worker = compared(lambda x: Square.apply(x, 2), torch.square, passes=passes, backward=True)
    assert list(worker.agreed()) == list(worker.agreed()) == names
    assert worker.buffers["x"].scratch


def test_a_wrong_gradient_differs_from_the_answer():
    worker = compared(lambda x: Square.apply(x, 2.5), torch.square, backward=True)
    got, want = worker.launched(), worker.after(worker.answer)
    assert got["result"] == want["result"]
    assert got["x.grad"] == [1.25 * value for value in want["x.grad"]] != want["x.grad"]


def test_the_answer_is_in_fp64_and_the_references_own_results_are_not():
    def loses_x(x):
        return (x + 2**30) - 2**30

    worker = compared(torch.clone, loses_x)
    assert worker.agreed() == {"result": [0, 1, 2, 3, 4, 5]}
    assert worker.after(worker.hooks.reference_results) == {"result": [0] * 6}
    assert not worker.buffers["x"].scratch


def test_a_reference_that_refuses_fp64_is_noted():
    matrix = torch.eye(3)
    worker = compared(torch.clone, lambda x: x @ matrix)
    worker.agreed()
    assert "fails on torch.float64" in worker.notes[0]


def test_modules_get_the_same_weights_and_keep_their_own():
    reference = nn.Sequential(nn.Linear(3, 4), nn.LayerNorm(4))
    mine = nn.Sequential(nn.Identity(), nn.Linear(3, 4), nn.LayerNorm(4))
    before = [(p, p.clone()) for p in (*mine.parameters(), *reference.parameters())]
    worker = compared(mine, reference, backward=True)
    gradients = [f"{name}.grad" for name in ("x", "0.weight", "0.bias", "1.weight", "1.bias")]
    assert list(worker.agreed()) == ["result", *gradients]
    for now, (then, values) in zip(
        (*mine.parameters(), *reference.parameters()), before, strict=True
    ):
        assert now is then
        assert now.grad is None
        assert torch.equal(now, values)


def test_a_bias_that_starts_as_zeros_cannot_be_ignored():
    norm = nn.LayerNorm(3)
    worker = compared(lambda x: nn.functional.layer_norm(x, [3], norm.weight), norm)
    with pytest.raises(AssertionError, match="Not equal"):
        worker.agreed()


def test_a_tensor_of_the_setups_own_keeps_its_strides():
    strides = set()

    def mine(x, options):
        strides.add(x.stride())
        return x * options["scale"][0]

    x = torch.arange(24.0).view(4, 6)[:, ::2].T
    worker = Worker(
        lambda c: c.compare(mine, lambda x, _: x + x, x, {"scale": [torch.tensor(2.0)]})
    )
    assert worker.agreed()["result"] == (2 * x).flatten().tolist()
    assert strides == {(2, 6)}


def test_an_input_that_the_reference_changes_is_a_result():
    def add(x, y):
        x.add_(y)

    assert compared(add, add, count=2).agreed() == {"new x": [1, 3, 5, 7, 9, 11]}


def test_marked_inputs_alone_need_a_gradient():
    def setup(c):
        x, y = c.input("x", 3, torch.float32).requires_grad_(), c.input("y", 3, torch.float32)
        c.compare(lambda x, y: x * y.detach(), torch.mul, x, y, backward=True, rtol={"x.grad": 0.5})

    worker = Worker(setup, Passes.backward)
    assert list(worker.agreed()) == ["x.grad"]
    assert worker.buffers["x.grad"].tolerance == (0.5, 0)


@pytest.mark.parametrize(
    ("mine", "reference", "complaint"),
    [
        (lambda x, y: x * y.detach(), torch.mul, "no gradient for y"),
        (lambda x, y: (x * y).detach(), torch.mul, "no gradient flows back from result"),
        (lambda x, y: (x * y).half(), torch.mul, "result is torch.float16, but must be"),
        (lambda x, y: (x * y)[0], torch.mul, r"has the shape \(3,\)"),
        (lambda x, y: (None, x), lambda x, y: (x, None), r"returns \[.result\[1\].\], but"),
        (nn.Bilinear(3, 3, 1), nn.Bilinear(3, 3, 1, bias=False), "neither by name nor in order"),
    ],
)
def test_a_mismatch_of_form_is_named(mine, reference, complaint):
    with pytest.raises((TypeError, ValueError), match=complaint):
        compared(mine, reference, count=2, backward=True)


@pytest.mark.parametrize(
    "wrap",
    [
        partial,
        lambda module: lambda x: module(x),
        lambda module: module.forward,
        lambda module: torch.compile(module, backend="aot_eager"),
    ],
)
def test_a_wrapped_module_still_has_its_weights_checked(wrap):
    worker = compared(wrap(nn.Linear(3, 2)), nn.Linear(3, 2), backward=True)
    assert list(worker.agreed()) == ["result", "x.grad", "weight.grad", "bias.grad"]


def test_a_tensor_that_is_derived_from_a_parameter_is_no_mark():
    pair = namedtuple("pair", "x w")(torch.ones(3), nn.Parameter(torch.ones(1, 3))[0])
    worker = Worker(lambda c: c.compare(*[lambda p: p.x * p.w] * 2, pair, backward=True))
    assert list(worker.agreed()) == ["result", "inputs[0].grad", "inputs[1].grad"]


def test_a_trainable_tensor_outside_the_inputs_is_noted():
    w = nn.Parameter(torch.ones(3))
    assert "not checked" in compared(lambda x: x * w, lambda x: x * w, backward=True).notes[-1]


class Scale(nn.Module):
    def __init__(self, factor):
        super().__init__()
        self.weight = nn.Parameter(torch.ones(1))
        self.register_buffer("factor", torch.tensor(factor), persistent=False)

    def forward(self, x):
        self.cached = getattr(self, "cached", self.weight.view(1))
        return x * self.cached * self.factor


def test_a_module_keeps_its_constants_and_none_of_our_memory():
    mine = Scale(2.0)
    assert compared(mine, Scale(2.0)).agreed()["result"][1] != 2
    assert not hasattr(mine, "cached")
    with pytest.raises(AssertionError, match="Not equal"):
        compared(Scale(3.0), Scale(2.0)).agreed()


def test_running_statistics_are_shared_and_cannot_be_ignored():
    norm = partial(nn.BatchNorm1d, 3, affine=False)
    compared(nn.Sequential(norm()).eval(), norm().eval()).agreed()
    with pytest.raises(AssertionError, match="Not equal"):
        compared(torch.clone, norm().eval()).agreed()


def test_a_write_that_autograd_does_not_count_is_still_a_result():
    with pytest.raises(AssertionError, match="Not equal"):
        compared(lambda x, y: None, lambda x, y: x.data.add_(y).is_cuda or None, count=2).agreed()


def test_an_integer_may_follow_either_precision_of_the_reference():
    def floor(x):
        return (x - 1e-12).floor().long()

    for mine in (floor, lambda x: floor(x.double())):
        compared(mine, floor).agreed()
    with pytest.raises(AssertionError, match="Not equal"):
        compared(lambda x: floor(x) + 1, floor).agreed()


def test_a_mask_of_the_types_own_minimum_is_finite():
    def mask(x):
        return x.masked_fill(x > 2, torch.finfo(x.dtype).min)

    compared(mask, mask).agreed()


def test_a_second_comparison_is_refused():
    with pytest.raises(RuntimeError, match="one launch"):
        Worker(lambda c: [c.compare(torch.sin, torch.sin) for _ in range(2)])


def test_a_backward_case_without_that_pass_is_unsupported():
    with pytest.raises(Unsupported, match="no backward pass"):
        compared(torch.sin, torch.sin, passes=Passes.backward)


def with_gradients(c, *inputs):
    c.compare(torch.sin, torch.sin, *inputs, backward=True)


@pytest.mark.parametrize(
    ("setup", "options", "labels"),
    [
        (lambda c: c.compare(abs, abs, backward=True), {}, ["time", "time,backward"]),
        (lambda c: with_gradients(c, 1), {}, ["time", "time,backward"]),
        (lambda c: c.compare(abs, lambda y: y.backward()), {}, ["time"]),
        (print, {"backward": True}, ["time", "time,backward"]),
    ],
)
def test_a_timed_backward_pass_is_listed_as_a_case(setup, options, labels):
    start = len(registered)
    kg.kernel("k", test={}, time={}, **options)(setup)
    found = [entry.label for entry in registered[start:]]
    del registered[start:]
    assert found == ["test", *labels]
