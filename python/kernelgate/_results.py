"""Brings what a launch and its `expect` return into the harness's buffers, where it is judged."""

import numbers
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from kernelgate._libraries import Array, Library, library_of_array


@dataclass(frozen=True)
class Result:
    name: str
    array: Array
    library: Library


def leaves(returned: object, path: str = "") -> Iterator[tuple[str, Any]]:
    """Each with its place, such as "[0][scale]"."""
    if isinstance(returned, Mapping):
        # So that two dicts match by their keys, in whatever order they were written.
        for key in sorted(returned, key=str):
            yield from leaves(returned[key], f"{path}[{key}]")
    elif isinstance(returned, tuple | list):
        for index, item in enumerate(returned):
            yield from leaves(item, f"{path}[{index}]")
    else:
        yield path, returned


def described(array: Array) -> str:
    return f"{array.dtype} of shape {tuple(array.shape)}"


class Results:
    def __init__(self, kernel: Callable[[], object]) -> None:
        self._kernel = kernel
        self._returned: object = None
        self._uncollected = False
        self._returned_count = 0
        self._copied: dict[int, Result] = {}  # by their place among the returned arrays
        self._expected: list[Result] = []

    def launch(self) -> None:
        # Freed first, so that the allocator never needs a second block.
        self._returned = None
        self._returned = self._kernel()
        self._uncollected = True

    def plan(
        self,
        declared: list[tuple[Result, range]],
        add_output: Callable[[str, Array, Library], Array],
    ) -> None:
        """After a launch: adds an output for each returned array that lies in no `declared` one."""
        returned = self._returned_arrays()
        self._returned_count = len(returned)
        unreturned = [result for result, _ in declared]
        for place, own in enumerate(returned):
            address = own.library.address(own.array)
            home = next((result for result, addresses in declared if address in addresses), None)
            if home is not None:
                unreturned = [result for result in unreturned if result is not home]
                self._expected.append(Result(home.name, own.array, own.library))
                continue
            output = add_output(own.name, own.array, own.library)
            self._copied[place] = Result(own.name, output, own.library)
            self._expected.append(self._copied[place])
        self._expected += unreturned

    def collect(self) -> None:
        if not self._uncollected or not self._copied:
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
        return [result.array for result in self._expected[: self._returned_count]]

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
        pairs = [(r, r.library.copy(v)) for r, v in zip(self._expected, values, strict=True)]
        for result, value in pairs:
            if tuple(value.shape) != tuple(result.array.shape):
                raise ValueError(
                    f"{result.name} has the shape {tuple(result.array.shape)}, "
                    f"but `expect` gives {tuple(value.shape)}"
                )
            result.library.assign(result.array, value)

    def _values_of(self, answer: object) -> list[Any]:
        names = [result.name for result in self._expected]
        if isinstance(answer, Mapping) and answer.keys() == set(names):
            return [answer[name] for name in names]
        found = (value for _, value in leaves(answer))
        return [v for v in found if hasattr(v, "shape") or isinstance(v, numbers.Number)]

    def _returned_arrays(self) -> list[Result]:
        # Triton's launch returns its compiled kernel, which is no result.
        return [
            Result(f"result{path}", value, library)
            for path, value in leaves(self._returned)
            if (library := library_of_array(value))
        ]

    def _copy_returned(self) -> None:
        arrays = [own.array for own in self._returned_arrays()]
        if len(arrays) != self._returned_count:
            raise ValueError(
                f"the launch returned {self._returned_count} arrays at first, and now {len(arrays)}"
            )
        for place, result in self._copied.items():
            first, now = described(result.array), described(arrays[place])
            if first != now:
                raise ValueError(f"the launch returned {first} at first, and now {now}")
            result.library.assign(result.array, arrays[place])
