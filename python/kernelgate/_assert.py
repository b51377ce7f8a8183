"""A case's checks, inside a test that a project already has."""

from collections.abc import Callable
from typing import Any

from kernelgate import _native
from kernelgate._buffers import Buffers
from kernelgate._launch import compared, declare_launch
from kernelgate._passes import Passes
from kernelgate._tolerances import Demands, EachResult


def assert_matches(
    mine: Callable[..., Any],
    reference: Callable[..., Any],
    *inputs: Any,
    backward: bool = False,
    rtol: EachResult = None,
    atol: EachResult = None,
) -> None:
    """Raises AssertionError unless `mine(*inputs)` is right, as `Case.compare` judges it.

    It works on copies, so the inputs, the modules and their gradients stay as they are.
    """
    __tracebackhide__ = True
    import torch

    if not torch.cuda.is_available():
        raise RuntimeError("assert_matches needs a CUDA device, and PyTorch finds none")
    device = next((each.device for each in inputs if getattr(each, "is_cuda", False)), None)
    passes, demands = Passes.both if backward else Passes.inference, Demands(rtol, atol)

    def declare(declaration: _native.Declaration) -> None:
        buffers = Buffers(declaration)
        launch = compared((mine, reference), inputs, passes, demands, buffers, jitters=False)
        declare_launch(launch, buffers)

    with (
        torch.cuda.device(device),
        torch.cuda.stream(torch.cuda.default_stream()),
        torch.inference_mode(False),
        torch.enable_grad(),
    ):
        verdict, message = _native.verify(declare)
    if verdict == _native.Verdict.wrong:
        raise AssertionError(message)
    if verdict != _native.Verdict.passed:
        raise RuntimeError(f"the comparison could not run: {message}")
