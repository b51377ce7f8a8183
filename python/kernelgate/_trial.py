"""Runs both sides of a comparison once, to see what they return, change and differentiate."""

from typing import Any

import torch

from kernelgate._buffers import Buffers
from kernelgate._libraries import library_of_dtype
from kernelgate._native import Role, uniform
from kernelgate._operands import Operands
from kernelgate._side import Side, copy_of


class Trial:
    """`mine` has the operands' tensors, and `theirs` has copies."""

    def __init__(
        self, mine: Side, theirs: Side, operands: Operands, buffers: Buffers, *, backward: bool
    ) -> None:
        self._operands = operands
        self._buffers = buffers
        self._library = library_of_dtype(torch.float32)
        self.changed = self._run_reference(theirs)  # the places of the inputs that it changes
        self.upstream: dict[int, torch.Tensor] = {}  # by the place of its output
        self.graded: list[int] = []  # the places of the tensors that get a gradient
        # Of the results of both passes, in their order. A number has none.
        self.dtypes = {name: getattr(out, "dtype", None) for name, out in theirs.outputs.items()}
        own = self._run_mine(mine, list(self.dtypes))
        if backward:
            self._add_upstream(own, theirs)
            own += self._run_backward(mine, theirs)

        names, tensors = operands.names, operands.tensors
        self.dtypes |= {f"new {names[place]}": tensors[place].dtype for place in self.changed}
        self.forward_names = list(self.dtypes)
        gradients = {f"{names[place]}.grad": tensors[place].dtype for place in self.graded}
        self.gradient_names = list(gradients)
        self.dtypes |= gradients
        # Not a fault: a kernel may save memory by leaving a result where an input was.
        own += (tensors[place] for place in self.changed)
        self._allow_overwriting([*own, *self.upstream.values(), *operands.module_buffers])

    def _run_reference(self, theirs: Side) -> list[int]:
        inputs = theirs.tensors[: self._operands.input_count]
        versions, draws = [tensor._version for tensor in inputs], _random_draws()
        theirs.forward()
        if _random_draws() != draws:
            raise ValueError(
                "the reference draws random numbers, as dropout does, so no answer is the right "
                "one. Call .eval() on the modules, or pass the random values as an input"
            )
        # A write need not change the values, and not every write counts as a new version.
        return [
            place
            for place, (now, before) in enumerate(zip(inputs, self._operands.tensors, strict=False))
            if now._version != versions[place] or not torch.equal(_bytes_of(now), _bytes_of(before))
        ]

    def _run_mine(self, mine: Side, names: list[str]) -> list[Any]:
        own = mine.forward()
        stands_alone = len(own) == len(names) and "result" in (*own, *names)
        if list(own) != names and not stands_alone:
            raise ValueError(f"it returns {list(own)}, but the reference {names}")
        return list(own.values())

    def _add_upstream(self, own: list[Any], theirs: Side) -> None:
        for place, (got, (name, want)) in enumerate(zip(own, theirs.outputs.items(), strict=True)):
            if not getattr(want, "requires_grad", False):
                continue
            if not getattr(got, "requires_grad", False):
                raise ValueError(
                    f"no gradient flows back from {name}, but one does from the reference's. "
                    "If that is meant, detach it there too"
                )
            if got.shape != want.shape:
                raise ValueError(
                    f"{name} has the shape {tuple(got.shape)}, "
                    f"but the reference's has {tuple(want.shape)}"
                )
            self.upstream[place] = self._buffers.add(
                Role.input, f"{name}.grad", self._library, want.shape, want.dtype, uniform(-1, 1)
            ).array
            if not _leaves_below(want) <= set(map(id, theirs.tensors)):
                self._buffers.note(
                    "The reference uses a trainable tensor that is not among the inputs, so that "
                    "gradient is not checked."
                )
        if not self.upstream:
            raise ValueError("with backward=True, a result must have a gradient, but none does")

    def _run_backward(self, mine: Side, theirs: Side) -> list[torch.Tensor | None]:
        wanted = theirs.backward({place: copy_of(dy) for place, dy in self.upstream.items()})
        found = mine.backward(self.upstream)
        for place, (want, got) in enumerate(zip(wanted, found, strict=True)):
            if got is None and want is not None and want.any():
                raise ValueError(
                    f"it gives no gradient for {self._operands.names[place]}, but the reference "
                    "does. If that is meant, mark the inputs that have one with .requires_grad_()"
                )
            if got is not None or want is not None:
                self.graded.append(place)
        return found

    def _allow_overwriting(self, results: list[Any]) -> None:
        for result in filter(torch.is_tensor, results):
            if result.numel() and (home := self._buffers.home_of(self._library, result)):
                self._buffers.declaration.allow_overwriting(home.addresses.start)


def _bytes_of(tensor: torch.Tensor) -> torch.Tensor:
    flat = tensor.detach().resolve_conj().clone(memory_format=torch.contiguous_format).view(-1)
    return flat.view(torch.uint8)


def _leaves_below(output: torch.Tensor) -> set[int]:
    """The ids of the tensors that its gradient reaches."""
    seen, waiting = set(), [output.grad_fn]
    while waiting:
        if (node := waiting.pop()) is not None and node not in seen:
            seen.add(node)
            waiting += (following for following, _ in node.next_functions)
    return {id(node.variable) for node in seen if hasattr(node, "variable")}


def _random_draws() -> int:
    return sum(generator.get_offset() for generator in torch.cuda.default_generators)
