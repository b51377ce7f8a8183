"""Turns a PyTorch function and its reference into a case's launch, answer and timed reference."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, partial
from typing import Any

import torch

from kernelgate._buffers import Buffers
from kernelgate._launch import Launch
from kernelgate._libraries import library_of_array
from kernelgate._operands import Operands, is_real
from kernelgate._passes import Passes
from kernelgate._results import Named
from kernelgate._side import Side, Types, copy_of
from kernelgate._tolerances import Demands
from kernelgate._trial import Trial

# The types in which the answer is tried, since the reference may not take the first.
WIDER = [(torch.float64, torch.complex128), (torch.float32, torch.complex64)]


def _autocast_now() -> torch.dtype | None:
    return torch.get_autocast_dtype("cuda") if torch.is_autocast_enabled() else None


@dataclass(frozen=True)
class Request:
    mine: Callable[..., Any]
    reference: Callable[..., Any]
    inputs: tuple[Any, ...]
    passes: Passes
    demands: Demands
    jitters: bool
    autocast: torch.dtype | None = field(default_factory=_autocast_now)


class Comparison:
    def __init__(self, request: Request, buffers: Buffers) -> None:
        if any(library_of_array(each) and not torch.is_tensor(each) for each in request.inputs):
            raise TypeError(
                "`compare` takes PyTorch tensors. For others, use `launch` and `expect`"
            )
        self._request = request
        self._passes = request.passes
        self._buffers = buffers
        sides = request.mine, request.reference
        self._operands = Operands(sides, request.inputs, buffers, jitters=request.jitters)
        self._mine = self._side(request.mine, self._operands.tensors)
        theirs = self._side(request.reference, self._copies())
        backward = self._passes.has_backward
        self._trial = Trial(self._mine, theirs, self._operands, buffers, backward=backward)

    def launch(self, *, has_check: bool) -> Launch:
        reference, trial = self._request.reference, self._trial
        theirs = self._side(reference, self._operands.tensors)
        alone = self._passes is Passes.backward
        return Launch(
            partial(self._results, self._mine, trial.upstream),
            replace(self._request.demands, dtype=trial.dtypes, known=list(trial.dtypes)),
            answer=partial(self._answer, has_check=has_check),
            reference=("reference", partial(self._results, theirs, trial.upstream), None),
            reference_results=partial(self._results_on_copies, reference),
            prepare=self._mine.forward if alone else None,
            prepare_reference=theirs.forward if alone else None,
            gradients=trial.gradient_names,
        )

    def _answer(self, *, has_check: bool) -> Named:
        """The wide answer, but for what no tolerance would cover."""
        answer = self._wide_answer()
        theirs = cache(partial(self._results_on_copies, self._request.reference))
        own = cache(partial(self._results_on_copies, self._request.mine))
        for name, wide in answer.items():
            dtype = self._trial.dtypes[name]
            if dtype is None:
                continue
            if is_real(wide):
                # A mask of finfo(x.dtype).min is finite in each type.
                overflows = wide.abs() > torch.finfo(dtype).max
                if overflows.any():
                    answer[name] = torch.where(overflows, theirs()[name].to(wide.dtype), wide)
            elif has_check:
                answer[name] = None  # as for indices, where any of several ties is right
            else:
                # Near a boundary, a value may be rounded either way.
                answer[name] = torch.where(own()[name] == theirs()[name], theirs()[name], wide)
        return answer

    def _wide_answer(self) -> Named:
        for types in WIDER:
            with suppress(Exception):
                return self._results_on_copies(self._request.reference, types)
            self._buffers.note(
                f"The reference fails on {types[0]} inputs, so its answer is less exact. "
                "Pass it each of its tensors as an input."
            )
        return self._results_on_copies(self._request.reference)

    def _side(self, function: Any, tensors: list[torch.Tensor], *, wide: bool = False) -> Side:
        wants = self._operands.wanting_gradients(backward=self._passes.has_backward)
        own = [t.detach().requires_grad_(wanted) for t, wanted in zip(tensors, wants, strict=True)]
        return Side(function, self._operands, own, None if wide else self._request.autocast)

    def _copies(self, types: Types | None = None) -> list[torch.Tensor]:
        return [copy_of(tensor, types) for tensor in self._operands.tensors]

    def _results_on_copies(self, function: Any, types: Types | None = None) -> Named:
        side = self._side(function, self._copies(types), wide=types is not None)
        if not self._passes.judges_forward:
            side.forward()
        upstream = {place: copy_of(dy, types) for place, dy in self._trial.upstream.items()}
        return self._results(side, upstream)

    def _results(self, side: Side, upstream: dict[int, torch.Tensor]) -> Named:
        results, trial = Named(), self._trial
        if self._passes.judges_forward:
            values = list(side.forward().values())
            if self._passes.judges_backward:  # which may leave a gradient where an output was
                values = [copy_of(each) if torch.is_tensor(each) else each for each in values]
            values += (side.tensors[place] for place in trial.changed)
            results.update(zip(trial.forward_names, values, strict=True))
        if self._passes.judges_backward:
            gradients = side.backward(upstream)
            for name, place in zip(trial.gradient_names, trial.graded, strict=True):
                found = gradients[place]
                results[name] = torch.zeros_like(side.tensors[place]) if found is None else found
        side.outputs = {}
        return results
