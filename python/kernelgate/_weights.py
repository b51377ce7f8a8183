"""Gives two `nn.Module`s the same weights, for one call at a time, so that neither is changed."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import torch

Place = tuple[dict[str, Any], str]  # a module's table of parameters or of buffers, and a key


@dataclass
class Weight:
    name: str
    tensor: torch.Tensor
    is_parameter: bool
    places: list[Place] = field(default_factory=list)  # several where weights are tied


def shared_weights(mine: object, reference: object) -> list[Weight]:
    """With the reference's values. A function may use those of the module on the other side."""
    modules = [getattr(side, "__self__", side) for side in (reference, mine)]
    sides = [_weights_of(module) for module in modules if isinstance(module, torch.nn.Module)]
    if len(sides) < 2:
        return sides[0] if sides else []
    weights, own = sides
    pairs = _paired(*([w for w in side if w.is_parameter] for side in sides))
    buffers = {_form(w, named=True): w for w in weights if not w.is_parameter}
    for buffer in (w for w in own if not w.is_parameter):
        if twin := buffers.get(_form(buffer, named=True)):
            pairs.append((twin, buffer))
        else:
            weights.append(buffer)
    for weight, twin in pairs:
        weight.places += twin.places
    return weights


class Installed:
    """Within it, the modules have these tensors for weights.

    torch.func.functional_call would add tens of microseconds to the launch's host time.
    """

    def __init__(self, weights: list[Weight], tensors: Sequence[torch.Tensor]) -> None:
        self._swaps = [
            (table, key, tensor, table[key])
            for weight, tensor in zip(weights, tensors, strict=True)
            for table, key in weight.places
        ]

    def __enter__(self) -> None:
        for table, key, tensor, _ in self._swaps:
            table[key] = tensor

    def __exit__(self, *_: object) -> None:
        for table, key, _tensor, original in self._swaps:
            table[key] = original


def _weights_of(module: torch.nn.Module) -> list[Weight]:
    found: dict[int, Weight] = {}
    for prefix, part in module.named_modules():
        tables: list[dict[str, Any]] = [part._parameters, part._buffers]
        for table in tables:
            for key, tensor in table.items():
                if tensor is None:
                    continue
                # torch.compile wraps a module in another.
                name = f"{prefix}.{key}".removeprefix(".").replace("_orig_mod.", "")
                weight = Weight(name, tensor, is_parameter=table is part._parameters)
                found.setdefault(id(tensor), weight).places.append((table, key))
    return list(found.values())


def _form(weight: Weight, *, named: bool) -> str:
    return f"{weight.name if named else ''} {tuple(weight.tensor.shape)} {weight.tensor.dtype}"


def _paired(theirs: list[Weight], own: list[Weight]) -> list[tuple[Weight, Weight]]:
    by_name = {_form(weight, named=True): weight for weight in own}
    if by_name.keys() == {_form(weight, named=True) for weight in theirs}:
        return [(weight, by_name[_form(weight, named=True)]) for weight in theirs]
    if [_form(w, named=False) for w in theirs] == [_form(w, named=False) for w in own]:
        return list(zip(theirs, own, strict=True))
    lists = (", ".join(_form(w, named=True) for w in side) or "none" for side in (own, theirs))
    raise ValueError(
        "the modules' parameters match neither by name nor in order: {} against the reference's "
        "{}. Compare functions that take the weights as inputs".format(*lists)
    )
