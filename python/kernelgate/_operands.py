"""The tensors that both sides of a comparison get: the inputs, and the modules' weights."""

from collections.abc import Sequence
from typing import Any

import torch
from torch.utils._pytree import tree_leaves, tree_map_only

from kernelgate._buffers import Buffers
from kernelgate._libraries import library_of_dtype
from kernelgate._weights import Installed, Weight, modules_of, shared_weights

# Of a weight that starts as all ones or all zeros, which would hide a kernel that ignores it.
JITTER = 0.25


class Operands:
    """`tensors` has each once, the inputs first. All but CPU tensors lie in the case's buffers."""

    def __init__(
        self,
        sides: tuple[object, object],
        inputs: tuple[Any, ...],
        buffers: Buffers,
        *,
        jitters: bool,
    ) -> None:
        self._inputs = inputs
        self._buffers = buffers
        self._library = library_of_dtype(torch.float32)
        given = tree_leaves(inputs)
        self._given = list({id(each): each for each in filter(torch.is_tensor, given)}.values())
        mine, reference = (list(modules_of(side)) for side in sides)
        reference += (each for each in given if isinstance(each, torch.nn.Module))
        self._modules = mine + reference
        self._weights = shared_weights(mine, reference)
        # Beside tensors on the GPU, one on the CPU is meant to stay there.
        moves_all = not any(tensor.is_cuda for tensor in self._given)
        self.names: list[str] = []
        self.tensors: list[torch.Tensor] = []
        for place, tensor in enumerate(self._given):
            self.names.append(name := self._name_of(place, tensor))
            self.tensors.append(
                self._adopt(name, tensor) if tensor.is_cuda or moves_all else tensor
            )
        for weight in self._weights:
            tensor = _varied(weight) if jitters else weight.tensor
            self.names.append(weight.name)
            self.tensors.append(self._adopt(weight.name, tensor))

    @property
    def input_count(self) -> int:
        return len(self._given)

    @property
    def module_buffers(self) -> list[torch.Tensor]:
        weights = zip(self._weights, self.tensors[self.input_count :], strict=True)
        return [tensor for weight, tensor in weights if weight.kind != "parameter"]

    def wanting_gradients(self, *, backward: bool) -> list[bool]:
        """Every floating input does, unless the user has marked some."""
        given = self._given
        marks = [
            t.requires_grad and t.is_leaf and not isinstance(t, torch.nn.Parameter) for t in given
        ]
        inputs = (
            [t.requires_grad if any(marks) else is_real(t) for t in given] if backward else marks
        )
        return inputs + [backward and weight.tensor.requires_grad for weight in self._weights]

    def bind(self, tensors: Sequence[torch.Tensor]) -> tuple[tuple[Any, ...], Installed]:
        """The arguments and the weights, with these in place of `self.tensors`."""
        by_id = {id(given): tensor for given, tensor in zip(self._given, tensors, strict=False)}
        arguments = tree_map_only(torch.Tensor, lambda given: by_id[id(given)], self._inputs)
        return arguments, Installed(self._modules, self._weights, tensors[self.input_count :])

    def _name_of(self, place: int, tensor: torch.Tensor) -> str:
        home = self._buffers.home_of(self._library, tensor)
        # Two views of one buffer each have a gradient.
        taken = [*self.names, *(weight.name for weight in self._weights)]
        return home.name if home and home.name not in taken else f"inputs[{place}]"

    def _adopt(self, name: str, tensor: torch.Tensor) -> torch.Tensor:
        """With its strides, which a kernel may well get wrong."""
        tensor = tensor.detach()
        if self._buffers.home_of(self._library, tensor) is not None:
            return tensor
        data = tensor
        if not tensor.is_contiguous():
            steps = zip(tensor.shape, tensor.stride(), strict=True)
            data = tensor.as_strided([1 + sum((size - 1) * step for size, step in steps)], [1])
        copy = self._buffers.add_copy(name, self._library, data, tensor.dtype).array
        adopted: torch.Tensor = copy.as_strided(tensor.shape, tensor.stride())
        return adopted


def is_real(tensor: torch.Tensor) -> bool:
    return bool(tensor.is_floating_point() or tensor.is_complex())


def _varied(weight: Weight) -> torch.Tensor:
    values = weight.tensor.detach()
    is_learnt = weight.kind == "parameter" or weight.name.endswith(("running_mean", "running_var"))
    if not is_learnt or not values.is_floating_point() or values.dtype.itemsize < 2:
        return values
    if not ((values == 0).all() or (values == 1).all()):
        return values
    return values + JITTER * (2 * torch.rand_like(values) - 1)
