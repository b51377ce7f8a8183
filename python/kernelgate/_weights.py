"""Gives two `nn.Module`s the same weights, for one call at a time, so that neither is changed."""

import inspect
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal

import torch

Kind = Literal["parameter", "state", "constant"]  # the last two are buffers, saved or not
Place = tuple[torch.nn.Module, str, str]  # with the name of one of its tables, and a key


@dataclass(eq=False)
class Weight:
    name: str
    tensor: torch.Tensor
    kind: Kind
    places: list[Place] = field(default_factory=list)  # several where weights are tied

    @property
    def form(self) -> str:
        return f"{tuple(self.tensor.shape)} {self.tensor.dtype}"


def modules_of(side: object) -> Iterator[torch.nn.Module]:
    """The module that it is, or those that it wraps."""
    side = getattr(side, "__self__", side)
    if isinstance(side, torch.nn.Module):
        yield side
    elif isinstance(side, partial):
        for part in (side.func, *side.args, *side.keywords.values()):
            yield from modules_of(part)
    elif inspect.isfunction(function := inspect.unwrap(side) if callable(side) else None):
        used = inspect.getclosurevars(function)
        values = (*used.nonlocals.values(), *used.globals.values())
        yield from (value for value in values if isinstance(value, torch.nn.Module))


def shared_weights(
    mine: Iterable[torch.nn.Module], reference: Iterable[torch.nn.Module]
) -> list[Weight]:
    """With the reference's values. A constant is each module's own work, so each keeps its own."""
    found: dict[int, Weight] = {}
    theirs = _new_weights(reference, found)
    own = _new_weights(mine, found)
    for kind in ("parameter", "state"):
        left, right = ([weight for weight in side if weight.kind == kind] for side in (theirs, own))
        pairs = _paired(left, right)
        if kind == "parameter" and left and right and not len(pairs) == len(left) == len(right):
            raise ValueError(
                f"the modules' parameters match neither by name nor in order: {_listed(right)} "
                f"against the reference's {_listed(left)}. Compare functions that take the weights "
                "as inputs"
            )
        for weight, twin in pairs:
            weight.places += twin.places
            own.remove(twin)
    taken = {weight.name for weight in theirs}
    for weight in own:
        weight.name = f"own {weight.name}" if weight.name in taken else weight.name
    return theirs + own


class Installed:
    """Within it, the modules have these tensors for weights, and caches of their own.

    torch.func.functional_call would add tens of microseconds to the launch's host time.
    """

    def __init__(
        self,
        modules: Iterable[torch.nn.Module],
        weights: list[Weight],
        tensors: Sequence[torch.Tensor],
    ) -> None:
        parts = {id(part): part for module in modules for part in module.modules()}
        own = {key: _attributes_of(part) for key, part in parts.items()}
        for weight, tensor in zip(weights, tensors, strict=True):
            for part, table, key in weight.places:
                own[id(part)][table][key] = tensor
        self._swaps = [(part, own[key], vars(part)) for key, part in parts.items()]

    def __enter__(self) -> None:
        for part, own, _ in self._swaps:
            object.__setattr__(part, "__dict__", own)

    def __exit__(self, *_: object) -> None:
        for part, _own, original in self._swaps:
            object.__setattr__(part, "__dict__", original)


def _attributes_of(part: torch.nn.Module) -> dict[str, Any]:
    return {name: dict(v) if type(v) is dict else v for name, v in vars(part).items()} | {
        table: vars(part)[table].copy() for table in ("_parameters", "_buffers")
    }


def _new_weights(modules: Iterable[torch.nn.Module], found: dict[int, Weight]) -> list[Weight]:
    known = len(found)
    for number, module in enumerate(dict.fromkeys(modules)):
        for prefix, part in module.named_modules(prefix=f"module{number}" if number else ""):
            for table in ("_parameters", "_buffers"):
                for key, tensor in vars(part)[table].items():
                    if tensor is None:
                        continue
                    # torch.compile wraps a module in another.
                    name = f"{prefix}.{key}".removeprefix(".").replace("_orig_mod.", "")
                    weight = Weight(name, tensor, _kind_of(part, table, key))
                    found.setdefault(id(tensor), weight).places.append((part, table, key))
    return list(found.values())[known:]


def _kind_of(part: torch.nn.Module, table: str, key: str) -> Kind:
    if table == "_parameters":
        return "parameter"
    return "constant" if key in part._non_persistent_buffers_set else "state"


def _paired(theirs: list[Weight], own: list[Weight]) -> list[tuple[Weight, Weight]]:
    """By name as far as that goes, and the rest in order if all their forms agree."""
    by_name = {(weight.name, weight.form): weight for weight in own}
    pairs = [(w, by_name.pop((w.name, w.form))) for w in theirs if (w.name, w.form) in by_name]
    # Where the layers of two Sequentials are numbered differently, equal names mean nothing.
    if len(pairs) < len(theirs) and any(weight.name[0].isdigit() for weight in theirs):
        pairs, by_name = [], {(weight.name, weight.form): weight for weight in own}
    left = [weight for weight in theirs if all(weight is not paired for paired, _ in pairs)]
    right = list(by_name.values())
    in_order = [weight.form for weight in left] == [weight.form for weight in right]
    return pairs + (list(zip(left, right, strict=True)) if in_order else [])


def _listed(weights: list[Weight]) -> str:
    return ", ".join(f"{weight.name} {weight.form}" for weight in weights)
