"""Makes a case the same in every process, whichever cases have run before it."""

import gc
import os
import random
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import partial
from importlib.abc import MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from operator import attrgetter
from types import ModuleType
from typing import Any, cast

from kernelgate._libraries import in_use

Get = Callable[[], object]
Put = Callable[[Any], object]

SEEDERS: dict[str, Callable[[Any, int], object]] = {
    "torch": lambda torch, seed: torch.manual_seed(seed),
    "numpy.random": lambda numpy_random, seed: numpy_random.seed(seed % 2**32),
    # Its `seed` would load cuRAND at once. A new state reads CUPY_SEED.
    "cupy.random": lambda cupy_random, _: cupy_random.reset_states(),
}
# Of torch.backends.
FLAGS = [
    "cuda.matmul.allow_fp16_reduced_precision_reduction",
    "cuda.matmul.allow_bf16_reduced_precision_reduction",
    "cudnn.allow_tf32",
    "cudnn.benchmark",
    "cudnn.deterministic",
]


class Seeder(MetaPathFinder):
    """Also seeds a library as it is imported, since a file may make its modules at its top."""

    def __init__(self) -> None:
        self.seed(1)

    def seed(self, seed: int) -> None:
        self._seed = seed
        random.seed(seed)
        os.environ["CUPY_SEED"] = str(seed)
        for name in SEEDERS.keys() & sys.modules.keys():
            SEEDERS[name](sys.modules[name], seed)

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name in SEEDERS else None
        if spec is None or spec.loader is None or spec.origin is None:
            return None
        execute = spec.loader.exec_module

        def execute_and_seed(module: ModuleType) -> None:
            execute(module)
            SEEDERS[name](module, self._seed)

        spec.loader.exec_module = execute_and_seed  # type: ignore[method-assign]
        return spec


class Isolation:
    """Made once the suite is imported, which is the state that each case starts from."""

    def __init__(self) -> None:
        # The collector is about to stop seeing these.
        self._imported_tuners = _autotuners_among(gc.get_objects())
        self._restore_settings: list[Callable[[], object]] | None = None

    def before_case(self, op: str) -> None:
        if torch := sys.modules.get("torch"):
            self._restore_settings = self._restore_settings or list(_settings_of(torch))
            for restore in self._restore_settings:
                restore()
        unlimited_recompiles().__enter__()
        # To verify, any tuning will do, and so does the kernel for all shapes that torch.compile
        # makes once it has seen two. Starting afresh would take seconds for each case.
        if op in ("verify", "size"):
            return
        for tuner in self._autotuners():
            tuner.cache.clear()
        if dynamo := sys.modules.get("torch._dynamo"):
            dynamo.reset()

    def tuning(self) -> str:
        """What Triton's autotuners have chosen for this case."""
        return "; ".join(
            sorted(
                f"{tuner.base_fn.__name__}: {config}"
                for tuner in self._autotuners()
                for config in tuner.cache.values()
            )
        )

    def _autotuners(self) -> list[Any]:
        return self._imported_tuners + _autotuners_among(gc.get_objects())


def unlimited_recompiles() -> AbstractContextManager[object]:
    """After eight, torch.compile would run a function as it is, and leave its kernel unchecked."""
    dynamo = sys.modules.get("torch._dynamo")
    limits = {"cache_size_limit": 1 << 20, "accumulated_cache_size_limit": 1 << 20}
    return (
        cast("AbstractContextManager[object]", dynamo.config.patch(limits))
        if dynamo
        else nullcontext()
    )


def release_memory() -> None:
    """The harness's buffers cannot use what an earlier case has left in a library's pool."""
    for library in in_use.values():
        library.release_memory()


def _autotuners_among(objects: list[Any]) -> list[Any]:
    module = sys.modules.get("triton.runtime.autotuner")
    return [each for each in objects if issubclass(type(each), module.Autotuner)] if module else []


def _settings_of(torch: Any) -> Iterator[Callable[[], object]]:
    """For each global setting, what puts it back."""
    settings: list[tuple[Get, Put]] = [
        (torch.get_default_dtype, torch.set_default_dtype),
        (torch.is_grad_enabled, torch.set_grad_enabled),
        (torch.get_float32_matmul_precision, torch.set_float32_matmul_precision),
    ]
    for flag in FLAGS:
        owner, _, name = flag.rpartition(".")
        backend = attrgetter(owner)(torch.backends)
        settings.append((partial(getattr, backend, name), partial(setattr, backend, name)))
    for get, put in settings:
        # PyTorch refuses to read TF32's settings once their newer spelling has been used.
        with suppress(RuntimeError):
            yield partial(_put_back, get, put, get())


def _put_back(get: Get, put: Put, value: object) -> None:
    with suppress(RuntimeError):
        if get() == value:
            return
    put(value)
