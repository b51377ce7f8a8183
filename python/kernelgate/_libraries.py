"""What the harness needs of each array library. None is imported until a case names it."""

import importlib.util
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

Array = Any


@dataclass(frozen=True)
class View:
    address: int
    span: object  # the bytes from the first element to the last, by DLPack
    shape: tuple[int, ...]
    strides: tuple[int, ...]  # in elements


class Library(ABC):
    @abstractmethod
    def version(self) -> str: ...

    @abstractmethod
    def use_default_stream(self) -> None:
        """Makes the stream that the worker times the current one."""

    @abstractmethod
    def dtype_name(self, dtype: Any) -> str: ...

    @abstractmethod
    def dtype_named(self, name: str) -> Any: ...

    @abstractmethod
    def wrap(self, view: View, dtype: Any) -> Array: ...

    @abstractmethod
    def address(self, array: Array) -> int: ...

    @abstractmethod
    def copy(self, value: Any) -> Array:
        """A new array, from an array on either side or a number. The GPU's own are only queued."""

    @abstractmethod
    def assign(self, target: Array, value: Array) -> None:
        """Rounds to the target's type."""

    @abstractmethod
    def holds(self, target: Array, value: Array) -> bool:
        """After `assign`: whether the values have survived it."""

    @abstractmethod
    def release_memory(self) -> None: ...

    @abstractmethod
    def use_pool(self, pooled: bool) -> None:
        """Without its pool, it gets each array from cudaMalloc."""


class Torch(Library):
    def __init__(self) -> None:
        import torch

        self.torch = torch

    def version(self) -> str:
        # torch.compile generates Triton, so either can change a reference.
        found = importlib.util.find_spec("triton")
        if found is None or found.origin is None:  # or just a folder of the user's kernels
            return str(self.torch.__version__)
        import triton

        return f"{self.torch.__version__} with Triton {triton.__version__}"

    def use_default_stream(self) -> None:
        self.torch.cuda.set_stream(self.torch.cuda.default_stream())

    def dtype_name(self, dtype: Any) -> str:
        return str(dtype).removeprefix("torch.")

    def dtype_named(self, name: str) -> Any:
        return getattr(self.torch, name)

    def wrap(self, view: View, dtype: Any) -> Array:
        return self.torch.from_dlpack(view.span).view(dtype).as_strided(view.shape, view.strides)

    def address(self, array: Array) -> int:
        return int(array.data_ptr())

    def copy(self, value: Any) -> Array:
        # A Python number would become FP32.
        dtype = {float: self.torch.float64, complex: self.torch.complex128}.get(type(value))
        return self.torch.as_tensor(value, dtype=dtype).detach().clone()

    def assign(self, target: Array, value: Array) -> None:
        with self.torch.no_grad():
            target.copy_(value)

    def holds(self, target: Array, value: Array) -> bool:
        return bool(self.torch.equal(target.to(value), value))

    def release_memory(self) -> None:
        self.torch.cuda.empty_cache()

    def use_pool(self, pooled: bool) -> None:
        if hasattr(self.torch.cuda.memory, "caching_allocator_enable"):  # from 2.6
            self.torch.cuda.memory.caching_allocator_enable(pooled)


class CuPy(Library):
    def __init__(self) -> None:
        import cupy

        self.cupy = cupy
        self.allocator = cupy.cuda.get_allocator()

    def version(self) -> str:
        return str(self.cupy.__version__)

    def use_default_stream(self) -> None:
        self.cupy.cuda.Stream.null.use()

    def dtype_name(self, dtype: Any) -> str:
        return str(self.cupy.dtype(dtype).name)

    def dtype_named(self, name: str) -> Any:
        return self.cupy.dtype(name)

    def wrap(self, view: View, dtype: Any) -> Array:
        strides = tuple(stride * self.cupy.dtype(dtype).itemsize for stride in view.strides)
        return self.cupy.ndarray(view.shape, dtype, self.cupy.from_dlpack(view.span).data, strides)

    def address(self, array: Array) -> int:
        return int(array.data.ptr)

    def copy(self, value: Any) -> Array:
        return self.cupy.array(value)

    def assign(self, target: Array, value: Array) -> None:
        self.cupy.copyto(target, value, casting="unsafe")

    def holds(self, target: Array, value: Array) -> bool:
        return bool((target == value).all())

    def release_memory(self) -> None:
        self.cupy.get_default_memory_pool().free_all_blocks()

    def use_pool(self, pooled: bool) -> None:
        self.cupy.cuda.set_allocator(self.allocator if pooled else None)


class Numba(Library):
    """It has neither DLPack nor arithmetic on the GPU, so answers pass through the host."""

    def __init__(self) -> None:
        import numba.cuda
        import numpy

        self.numba = numba
        self.cuda = numba.cuda
        self.numpy = numpy

    def version(self) -> str:
        return str(self.numba.__version__)

    def use_default_stream(self) -> None:
        """It has no current stream."""

    def dtype_name(self, dtype: Any) -> str:
        return str(dtype)

    def dtype_named(self, name: str) -> Any:
        return self.numpy.dtype(name)

    def wrap(self, view: View, dtype: Any) -> Array:
        element = self.numpy.dtype(str(dtype))
        interface = {
            "version": 3,
            "data": (view.address, False),
            "typestr": element.str,
            "shape": view.shape,
            "strides": tuple(stride * element.itemsize for stride in view.strides),
        }
        return self.cuda.from_cuda_array_interface(interface)

    def address(self, array: Array) -> int:
        return int(array.__cuda_array_interface__["data"][0])

    def copy(self, value: Any) -> Array:
        if not self.cuda.is_cuda_array(value):
            return self.numpy.array(value)
        copy = self.cuda.device_array_like(value)
        copy.copy_to_device(value)
        return copy

    def assign(self, target: Array, value: Array) -> None:
        if self.cuda.is_cuda_array(value) and value.dtype != target.dtype:
            value = value.copy_to_host()
        if not self.cuda.is_cuda_array(value):
            value = value.astype(target.dtype, order="C")
        target.copy_to_device(value)

    def holds(self, target: Array, value: Array) -> bool:
        wanted = value.copy_to_host() if self.cuda.is_cuda_array(value) else value
        return bool((target.copy_to_host() == wanted).all())

    def release_memory(self) -> None:
        """It keeps no pool."""

    def use_pool(self, pooled: bool) -> None:
        """It keeps no pool."""


in_use: dict[str, Library] = {}


def _library(package: str) -> Library:
    if package not in in_use:
        in_use[package] = (
            Torch() if package == "torch" else Numba() if package == "numba" else CuPy()
        )
    return in_use[package]


def _package_of(thing: object, *packages: str) -> str | None:
    classes = (thing if isinstance(thing, type) else type(thing)).__mro__
    homes = (c.__module__.partition(".")[0] for c in classes)
    return next((home for home in homes if home in packages), None)


def library_of_dtype(dtype: object) -> Library:
    # CuPy's types are NumPy's.
    package = _package_of(dtype, "torch", "numba", "numpy")
    if package is None:
        raise TypeError(f"{dtype!r} is no dtype: use torch.float32, cupy.float32 or numba.float32")
    if package == "numpy" and "cupy" not in in_use and importlib.util.find_spec("cupy") is None:
        raise TypeError(
            f"{dtype!r} asks for a CuPy array, and CuPy is not installed. "
            "For another library, use a dtype such as torch.float32 or numba.float32"
        )
    return _library("cupy" if package == "numpy" else package)


def library_of_array(thing: object) -> Library | None:
    package = _package_of(thing, "torch", "numba", "cupy")
    return _library(package) if package and hasattr(thing, "shape") else None
