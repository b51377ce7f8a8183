"""One of the two functions of a comparison, with its own tensors."""

from contextlib import nullcontext
from typing import Any

import torch

from kernelgate._operands import Operands, is_real
from kernelgate._results import leaves

Types = tuple[torch.dtype, torch.dtype]  # a real one and a complex one


class Side:
    def __init__(
        self,
        function: Any,
        operands: Operands,
        tensors: list[torch.Tensor],
        autocast: torch.dtype | None,
    ) -> None:
        self._function = function
        self._arguments, self._weights = operands.bind(tensors)
        self._autocast = torch.autocast("cuda", autocast) if autocast else nullcontext()
        self.tensors = tensors
        self.outputs: dict[str, Any] = {}

    def forward(self) -> dict[str, Any]:
        self.outputs = {}  # frees the last graph first
        with self._weights, self._autocast:
            self.outputs = dict(leaves(self._function(*self._arguments)))
        return self.outputs

    def backward(self, upstream: dict[int, torch.Tensor]) -> list[torch.Tensor | None]:
        """Of each tensor. It uses up the forward pass, whose tensors a kernel may overwrite."""
        outputs, self.outputs = list(self.outputs.values()), {}
        outputs = [outputs[place] for place in upstream]
        wanted = [tensor for tensor in self.tensors if tensor.requires_grad]
        # Handing over to autograd's own thread would add its delay to the host time.
        with self._weights, torch.autograd.set_multithreading_enabled(False):
            found = iter(
                torch.autograd.grad(outputs, wanted, list(upstream.values()), allow_unused=True)
            )
        return [next(found) if tensor.requires_grad else None for tensor in self.tensors]


def copy_of(tensor: torch.Tensor, types: Types | None = None) -> torch.Tensor:
    dtype = types[tensor.is_complex()] if types and is_real(tensor) else tensor.dtype
    return tensor.detach().to(dtype, copy=True)
