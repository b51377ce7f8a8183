"""Which passes of a `compare` a case launches."""

import enum
import inspect
from collections.abc import Callable
from types import CodeType


class Passes(enum.Enum):
    inference = enum.auto()  # a forward pass that needs no gradients
    both = enum.auto()
    forward = enum.auto()  # the one that a backward pass would follow
    backward = enum.auto()  # after an untimed forward pass

    @property
    def has_backward(self) -> bool:
        return self is not Passes.inference

    @property
    def judges_forward(self) -> bool:
        return self is not Passes.backward

    @property
    def judges_backward(self) -> bool:
        return self in (Passes.both, Passes.backward)


def mentions_backward(setup: Callable[..., object], depth: int = 2) -> bool:
    """Whether it, or a function that it calls, passes `backward=` to `compare`.

    Cases are listed without a GPU, where no setup can run, so its code must tell.
    """
    function = inspect.unwrap(setup)
    if not inspect.isfunction(function):
        return False
    if _passes_backward(function.__code__):
        return True
    names = function.__code__.co_names
    used = [function.__globals__.get(name) for name in names]
    used += [vars(each).get(name) for each in filter(inspect.ismodule, used) for name in names]
    helpers = filter(inspect.isfunction, used)
    return depth > 0 and any(mentions_backward(helper, depth - 1) for helper in helpers)


def _passes_backward(code: CodeType) -> bool:
    # Most calls keep their keywords in a tuple.
    groups = (each if isinstance(each, tuple) else (each,) for each in code.co_consts)
    return "compare" in code.co_names and any("backward" in group for group in groups)
