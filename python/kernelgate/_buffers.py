"""A case's buffers: the worker's memory, as arrays of the user's libraries."""

import math
import operator
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from kernelgate._libraries import Array, Library, View
from kernelgate._native import Declaration, Element, Fill, Role
from kernelgate._tolerances import Tolerance

Shape = int | Iterable[int]
# The worker sees a complex number as two real ones.
PARTS = {"complex64": "float32", "complex128": "float64"}


@dataclass(frozen=True, eq=False)
class Buffer:
    name: str
    role: Role
    array: Array
    library: Library
    addresses: range


class Buffers:
    def __init__(self, declaration: Declaration) -> None:
        self.declaration = declaration
        self.all: list[Buffer] = []
        self.note: Callable[[str], object] = declaration.note

    @property
    def libraries(self) -> list[Library]:
        return list(dict.fromkeys(buffer.library for buffer in self.all))

    def add(
        self,
        role: Role,
        name: str,
        library: Library,
        shape: Shape,
        dtype: Any,
        fill: Fill | None = None,
        ld: int = 0,
        tolerance: Tolerance = None,
    ) -> Buffer:
        type_name = library.dtype_name(dtype)
        element = Element.__members__.get(PARTS.get(type_name, type_name))
        if element is None:
            known = ", ".join([*Element.__members__, *PARTS])
            raise TypeError(f"{name} is {dtype}, but a buffer holds {known}")
        if not isinstance(fill, Fill | None):
            raise TypeError(
                f"the fill of {name} must come from kernelgate.normal, uniform or indices"
            )
        if ld and type_name in PARTS:
            raise TypeError(f"{name} is complex, so it cannot have an `ld`")
        sizes = tuple(map(operator.index, shape if isinstance(shape, Iterable) else [shape]))
        real_sizes = (*sizes, 2) if type_name in PARTS else sizes
        address, span_bytes, span = self.declaration.add(
            role, element, name, real_sizes, ld, tolerance, fill
        )
        padded = (*sizes[:-1], ld) if ld else sizes
        strides = tuple(math.prod(padded[axis + 1 :]) for axis in range(len(sizes)))
        array = library.wrap(View(address, span, sizes, strides), dtype)
        if self.declaration.sanitized:
            library.use_pool(False)  # a sanitizer sees only the ends of the pool's own blocks
        start = library.address(array)
        self.all.append(
            Buffer(name, role, array, library, range(start, start + max(span_bytes, 1)))
        )
        return self.all[-1]

    def add_copy(self, name: str, library: Library, data: Array, dtype: Any, ld: int = 0) -> Buffer:
        buffer = self.add(Role.input, name, library, tuple(data.shape), dtype, ld=ld)
        if math.prod(data.shape) > 0:
            library.assign(buffer.array, library.copy(data))
            self.declaration.keep_contents(buffer.addresses.start)
        return buffer

    def home_of(self, library: Library, array: Array) -> Buffer | None:
        """The buffer of which it is a view."""
        address = library.address(array)
        homes = [buffer for buffer in self.all if address in buffer.addresses]
        # Empty arrays may all have one address. Of those, a result is the one that matters.
        return min(homes, key=lambda buffer: buffer.role == Role.input, default=None)
