"""Turns a PyTorch function and its reference into a case's launch, answer and timed reference."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import Any

import torch

from kernelgate._buffers import Buffers
from kernelgate._libraries import library_of_dtype
from kernelgate._native import Role, uniform
from kernelgate._operands import Operands, is_real
from kernelgate._passes import Passes
from kernelgate._results import Named, leaves

# The types in which the answer is tried, since the reference may not take the first.
WIDER = [(torch.float64, torch.complex128), (torch.float32, torch.complex64)]


class Side:
    """A function with its tensors. Its results are a list, in the order of the reference's."""

    def __init__(self, function: Any, operands: Operands, tensors: list[torch.Tensor]) -> None:
        self._function = function
        self._arguments, self._weights = operands.bind(tensors)
        self.tensors = tensors
        self.outputs: list[Any] = []

    def forward(self) -> dict[str, Any]:
        self.outputs = []  # frees the last graph first
        with self._weights:
            named = dict(leaves(self._function(*self._arguments)))
        self.outputs = list(named.values())
        return named

    def backward(self, upstream: dict[int, torch.Tensor]) -> list[torch.Tensor | None]:
        """Of each tensor. It uses up the forward pass, whose tensors a kernel may overwrite."""
        outputs, self.outputs = [self.outputs[place] for place in upstream], []
        wanted = [tensor for tensor in self.tensors if tensor.requires_grad]
        # Handing over to autograd's own thread would add its delay to the host time.
        with self._weights, torch.autograd.set_multithreading_enabled(False):
            found = iter(
                torch.autograd.grad(outputs, wanted, list(upstream.values()), allow_unused=True)
            )
        return [next(found) if tensor.requires_grad else None for tensor in self.tensors]


class Comparison:
    """Runs both sides once, to see what they return, change and differentiate."""

    def __init__(
        self, mine: Any, reference: Any, operands: Operands, buffers: Buffers, passes: Passes
    ) -> None:
        self._reference = reference
        self._operands = operands
        self._buffers = buffers
        self._passes = passes
        self._library = library_of_dtype(torch.float32)
        self._wants = operands.wanting_gradients(backward=passes.has_backward)
        self._upstream: dict[int, torch.Tensor] = {}  # by the place of its output
        self._graded: list[int] = []  # the places of the tensors that get a gradient
        self.mine = self._side(mine, operands.tensors)
        self.theirs = self._side(reference, operands.tensors)

        trial = self._side(reference, self._copies())
        self._names, self._changed = self._try_reference(trial)
        self._dtypes = [getattr(value, "dtype", None) for value in trial.outputs]
        own = list(self.mine.forward().values())
        if len(own) != len(trial.outputs):
            raise ValueError(
                f"it returns {len(own)} results, but the reference {len(trial.outputs)}"
            )
        if passes.has_backward:
            own = own + self._try_backward(trial)
        changed = [operands.tensors[place] for place in self._changed]
        # Not a fault: a kernel may save memory by leaving a result where an input was.
        self._allow_overwriting(
            [*own, *changed, *self._upstream.values(), *operands.module_buffers]
        )

    @cached_property
    def names(self) -> list[str]:
        """Of the results of both passes."""
        names = self._operands.names
        changed = [f"new {names[place]}" for place in self._changed]
        return self._names + changed + [f"{names[place]}.grad" for place in self._graded]

    @property
    def gradients(self) -> list[str]:
        return self.names[len(self._names) + len(self._changed) :]

    def dtypes(self) -> dict[str, Any]:
        tensors = [self._operands.tensors[place] for place in self._changed + self._graded]
        return dict(zip(self.names, self._dtypes + [t.dtype for t in tensors], strict=True))

    def launch_of(self, side: Side) -> Callable[[], Named]:
        return lambda: self._results(side, self._upstream)

    def reference_results(self) -> Named:
        return self._results_on_copies(None)

    def answer(self) -> Named:
        for types in WIDER:
            with suppress(Exception):
                return self._results_on_copies(types)
            self._buffers.declaration.note(
                f"The reference fails on {types[0]} inputs, so its answer is less exact. "
                "Pass it each of its tensors as an input."
            )
        return self.reference_results()

    def _side(self, function: Any, tensors: list[torch.Tensor]) -> Side:
        own = [
            t.detach().requires_grad_(wants) for t, wants in zip(tensors, self._wants, strict=True)
        ]
        return Side(function, self._operands, own)

    def _copies(self, types: tuple[torch.dtype, torch.dtype] | None = None) -> list[torch.Tensor]:
        return [_copy(tensor, types) for tensor in self._operands.tensors]

    def _results_on_copies(self, types: tuple[torch.dtype, torch.dtype] | None) -> Named:
        side = self._side(self._reference, self._copies(types))
        if not self._passes.judges_forward:
            side.forward()
        return self._results(
            side, {place: _copy(dy, types) for place, dy in self._upstream.items()}
        )

    def _results(self, side: Side, upstream: dict[int, torch.Tensor]) -> Named:
        values: list[Any] = []
        names = self.names
        if self._passes.judges_forward:
            values += side.forward().values()
            if self._passes.judges_backward:  # which may leave a gradient where an output was
                values = [_copy(each) if torch.is_tensor(each) else each for each in values]
            values += (side.tensors[place] for place in self._changed)
        else:
            names = self.gradients
        if self._passes.judges_backward:
            gradients = side.backward(upstream)
            for place in self._graded:
                gradient = gradients[place]
                values.append(
                    torch.zeros_like(side.tensors[place]) if gradient is None else gradient
                )
        else:
            names = names[: len(self._names) + len(self._changed)]
        side.outputs = []
        return Named(zip(names, values, strict=True))

    def _try_reference(self, trial: Side) -> tuple[list[str], list[int]]:
        """Returns the names of its results, and the places of the inputs that it changes."""
        inputs = trial.tensors[: self._operands.input_count]
        versions, draws = [tensor._version for tensor in inputs], _random_draws()
        named = trial.forward()
        if _random_draws() != draws:
            raise ValueError(
                "the reference draws random numbers, as dropout does, so no answer is the right "
                "one. Call .eval() on the modules, or pass the random values as an input"
            )
        return list(named), [
            at for at, tensor in enumerate(inputs) if tensor._version != versions[at]
        ]

    def _try_backward(self, trial: Side) -> list[torch.Tensor | None]:
        for place, name in enumerate(self._names):
            theirs, own = trial.outputs[place], self.mine.outputs[place]
            if not getattr(theirs, "requires_grad", False):
                continue
            if not getattr(own, "requires_grad", False):
                self._buffers.declaration.note(f"No gradient flows back from {name}.")
                continue
            if own.shape != theirs.shape:
                raise ValueError(
                    f"{name} has the shape {tuple(own.shape)}, "
                    f"but the reference's has {tuple(theirs.shape)}"
                )
            self._upstream[place] = self._buffers.add(
                Role.input,
                f"{name}.grad",
                self._library,
                theirs.shape,
                theirs.dtype,
                uniform(-1, 1),
            ).array
        if not self._upstream:
            raise ValueError("with backward=True, a result must have a gradient, but none does")
        wanted = trial.backward({place: _copy(dy) for place, dy in self._upstream.items()})
        found = self.mine.backward(self._upstream)
        for place, (want, got) in enumerate(zip(wanted, found, strict=True)):
            if got is None and want is not None and want.any():
                raise ValueError(
                    f"it gives no gradient for {self._operands.names[place]}, but the reference "
                    "does. If that is meant, mark the inputs that have one with .requires_grad_()"
                )
            if got is not None or want is not None:
                self._graded.append(place)
        return found

    def _allow_overwriting(self, results: list[Any]) -> None:
        for result in filter(torch.is_tensor, results):
            if result.numel() and (home := self._buffers.home_of(self._library, result)):
                self._buffers.declaration.allow_overwriting(home.addresses.start)


def _copy(
    tensor: torch.Tensor, types: tuple[torch.dtype, torch.dtype] | None = None
) -> torch.Tensor:
    dtype = types[tensor.is_complex()] if types and is_real(tensor) else tensor.dtype
    return tensor.detach().to(dtype, copy=True)


def _random_draws() -> int:
    generators = torch.cuda.default_generators
    return sum(generator.get_offset() for generator in generators)
