"""Brings what a launch and its `expect` return into the harness's buffers, where it is judged."""

import numbers
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from kernelgate._buffers import Buffers
from kernelgate._libraries import Array, Library, library_of_array
from kernelgate._native import Role
from kernelgate._tolerances import (
    SIGNIFICANT_BITS,
    Demands,
    Tolerance,
    drops_precision,
    type_of_number,
)


class Named(dict[str, Any]):
    """Results by their whole names, in their order. An answer of None is left to `check`."""


@dataclass(frozen=True)
class Result:
    name: str
    array: Array
    library: Library
    chose_its_type: bool = False  # so that type must be checked against the answer's


def leaves(returned: object, path: str = "result") -> Iterator[tuple[str, Any]]:
    """Each array and number with its name, such as "result[0][scale]"."""
    if isinstance(returned, Named):
        yield from returned.items()
    elif isinstance(returned, Mapping):
        # So that two dicts match by their keys, in whatever order they were written.
        for key in sorted(returned, key=str):
            yield from leaves(returned[key], f"{path}[{key}]")
    elif isinstance(returned, tuple | list):
        for index, item in enumerate(returned):
            yield from leaves(item, f"{path}[{index}]")
    # Triton's launch returns its compiled kernel, which is no result.
    elif hasattr(returned, "shape") or isinstance(returned, numbers.Number):
        yield path, returned


def described(value: Any) -> str:
    return f"{value.dtype} of shape {tuple(value.shape)}" if library_of_array(value) else "a number"


class Results:
    def __init__(self, kernel: Callable[[], object], buffers: Buffers) -> None:
        self._kernel = kernel
        self._buffers = buffers
        self._returned: object = None
        self._uncollected = False
        self._with_numbers = True
        self._first: list[str] = []  # each returned value, described
        self._copied: dict[int, Result] = {}  # by their place among the returned values
        self._expected: list[Result] = []
        types = (
            buffer.library.dtype_name(buffer.array.dtype)
            for buffer in buffers.all
            if buffer.role != Role.output
        )
        self._input_bits = min(filter(None, map(SIGNIFICANT_BITS.get, types)), default=None)

    def launch(self) -> None:
        # Freed first, so that the allocator never needs a second block.
        self._returned = None
        self._returned = self._kernel()
        self._uncollected = True

    def plan(self, demands: Demands, answer: Callable[[], object] | None) -> None:
        """After a launch: adds an output for each returned value that lies in no declared one."""
        declared = [buffer for buffer in self._buffers.all if buffer.role != Role.input]
        homes = [self._home_of(value) for _, value in self._values()]
        unreturned = [buffer for buffer in declared if buffer not in homes]
        if not all(library_of_array(value) for _, value in self._values()):
            # A number may also be a status. It is a result if it has an answer, or stands alone.
            count = len(homes) + len(unreturned)
            self._with_numbers = count == (len(list(leaves(answer()))) if answer else 1)
        values = self._values()
        self._first = [described(value) for _, value in values]
        demanded = demands.by_name([name for name, _ in values])
        for place, (name, value) in enumerate(values):
            home = self._home_of(value)
            if home in declared:
                self._expected.append(Result(home.name, value, home.library))
                continue
            self._copied[place] = self._add_output(name, value, *demanded[name])
            self._expected.append(self._copied[place])
        self._expected += [
            Result(buffer.name, buffer.array, buffer.library) for buffer in unreturned
        ]

    def collect(self) -> None:
        if not self._uncollected:
            return
        self._uncollected = False
        # The outputs hold poison now. It also goes into the memory that the launch gives back:
        # otherwise the next one's `empty` would find the right answer there, from another kernel.
        poison = [(r.library, r.library.copy(r.array)) for r in self._copied.values()]
        self._copy_returned()
        self._returned = None
        poison += [(library, library.copy(array)) for library, array in poison]

    def returned(self) -> list[Array]:
        """What the last launch returned, once it is collected."""
        return [result.array for result in self._expected[: len(self._first)]]

    def name_at(self, address: int) -> str:
        for name, value in self._values():
            if (library := library_of_array(value)) and library.address(value) == address:
                return name
        return ""

    def store_expected(self, answer: object) -> None:
        if not self._expected:
            raise ValueError(
                "there is nothing to compare with `expect`: the launch returns no array, tuple or "
                "dict of arrays, and the case has no output"
            )
        values = self._values_of(answer)
        if not values and not self._copied:
            return  # it has written the outputs itself
        if len(values) != len(self._expected):
            names = ", ".join(result.name for result in self._expected)
            raise ValueError(f"`expect` must return {names}, but returned {len(values)} arrays")
        # Copied first, since one may be a buffer that another replaces.
        given = zip(self._expected, values, strict=True)
        pairs = [(r, r.library.copy(v)) for r, v in given if v is not None]
        for result, value in pairs:
            if tuple(value.shape) != tuple(result.array.shape):
                raise ValueError(
                    f"{result.name} has the shape {tuple(result.array.shape)}, "
                    f"but `expect` gives {tuple(value.shape)}"
                )
            result.library.assign(result.array, value)
            if result.chose_its_type:
                self._check_type(result, value)

    def _values(self) -> list[tuple[str, Any]]:
        with_numbers = self._with_numbers and bool(self._buffers.all)
        return [
            (name, value)
            for name, value in leaves(self._returned)
            if library_of_array(value) or (with_numbers and isinstance(value, numbers.Number))
        ]

    def _home_of(self, value: Any) -> Any:
        library = library_of_array(value)
        return library and self._buffers.home_of(library, value)

    def _add_output(self, name: str, value: Any, tolerance: Tolerance, dtype: Any) -> Result:
        library, chose_its_type = library_of_array(value), dtype is None
        if library is None:
            library, shape = self._buffers.libraries[0], ()
            type_name, usual = type_of_number(value, self._input_bits)
            if chose_its_type:
                dtype, tolerance = library.dtype_named(type_name), tolerance or usual
        elif chose_its_type or library.dtype_name(dtype) == library.dtype_name(value.dtype):
            shape, dtype = value.shape, value.dtype
        else:
            raise TypeError(f"{name} is {value.dtype}, but must be {dtype}")
        output = self._buffers.add(Role.output, name, library, shape, dtype, tolerance=tolerance)
        return Result(name, output.array, library, chose_its_type)

    def _check_type(self, result: Result, answer: Array) -> None:
        """The type chooses the tolerance, and the answer is rounded to it."""
        library = result.library
        own, wanted = library.dtype_name(result.array.dtype), library.dtype_name(answer.dtype)
        if own == wanted:
            return
        if "complex" in wanted and "complex" not in own:
            raise TypeError(f"{result.name} is {own}, but `expect` gives complex numbers")
        if own not in SIGNIFICANT_BITS and not library.holds(result.array, answer):
            raise TypeError(f"{result.name} is {own}, which cannot hold what `expect` gives")
        if drops_precision(own, wanted, self._input_bits):
            raise TypeError(
                f"{result.name} is {own}, which is less precise than the inputs and than the "
                f"{wanted} of `expect`. If that is meant, say so with c.launch(..., dtype=...)"
            )

    def _values_of(self, answer: object) -> list[Any]:
        names = [result.name for result in self._expected]
        if isinstance(answer, Mapping) and answer.keys() == set(names):
            return [answer[name] for name in names]
        return [value for _, value in leaves(answer)]

    def _copy_returned(self) -> None:
        values = [value for _, value in self._values()]
        if len(values) != len(self._first):
            raise ValueError(
                f"the launch returned {len(self._first)} results at first, and now {len(values)}"
            )
        for place, result in self._copied.items():
            value, first = values[place], self._first[place]
            if described(value) != first:
                raise ValueError(
                    f"the launch returned {first} at first, and now {described(value)}"
                )
            library = result.library
            library.assign(result.array, value if library_of_array(value) else library.copy(value))
