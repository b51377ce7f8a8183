"""A case's checks, inside a test that a project already has."""

import warnings
from collections.abc import Callable
from typing import Any

from kernelgate import _native
from kernelgate._buffers import Buffers
from kernelgate._isolation import unlimited_recompiles
from kernelgate._launch import declare_launch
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

    from kernelgate._compare import Comparison, Request

    if not torch.cuda.is_available():
        raise RuntimeError("assert_matches needs a CUDA device, and PyTorch finds none")
    passes = Passes.both if backward else Passes.inference
    request = Request(mine, reference, inputs, passes, Demands(rtol, atol), jitters=False)
    notes: set[str] = set()

    def declare(declaration: _native.Declaration) -> None:
        buffers = Buffers(declaration)
        buffers.note = notes.add
        declare_launch(Comparison(request, buffers).launch(has_check=False), buffers)

    device = next((each.device for each in inputs if getattr(each, "is_cuda", False)), None)
    records_gradients = backward or torch.is_grad_enabled()
    with (
        torch.cuda.device(device),
        torch.cuda.stream(torch.cuda.default_stream()),
        torch.inference_mode(False),
        torch.set_grad_enabled(records_gradients),
        torch.autocast("cuda", enabled=False),  # each forward pass has the caller's
        unlimited_recompiles(),
    ):
        verdict, message = _native.verify(declare)
    for note in sorted(notes):
        warnings.warn(note, stacklevel=2)
    if verdict == _native.Verdict.wrong:
        raise AssertionError(message)
    if verdict != _native.Verdict.passed:
        raise RuntimeError(f"the comparison could not run: {message}")
