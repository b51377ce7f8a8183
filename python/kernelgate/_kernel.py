"""The `kernel` decorator, and the cases that it has registered."""

import itertools
import math
import numbers
import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from kernelgate._passes import Passes, mentions_backward

# As many as a run file holds.
MOST_CASES = 25_000

Grid = Mapping[str, Any]
Grids = Grid | Sequence[Grid]
Setup = TypeVar("Setup", bound=Callable[..., object])


@dataclass(frozen=True)
class Entry:
    kernel: str
    kind: str
    point: dict[str, Any]
    setup: Callable[..., object]
    source: Path
    line: int
    importers: frozenset[Path]  # the files whose import led to it, its own among them
    label_format: str | None = None
    timed_pass: Passes | None = None  # where each pass of a `compare` is a case of its own
    beats: tuple[tuple[str, float], ...] = ()

    @property
    def traits(self) -> list[str]:
        return [f"{axis}={_text_of(value)}" for axis, value in self.point.items()]

    @property
    def label(self) -> str:
        return self._label_of_point + (",backward" if self.timed_pass is Passes.backward else "")

    @property
    def _label_of_point(self) -> str:
        if self.label_format is None:
            return ",".join(self.traits) or self.kind
        texts = {axis: _text_of(value) for axis, value in self.point.items()}
        try:
            return self.label_format.format_map(texts)
        except KeyError as axis:
            raise ValueError(f"the label of {self.kernel} names {axis}, which is no axis") from None

    @property
    def name(self) -> str:
        return f"{self.kernel}/{self.label}"

    @property
    def size(self) -> float:
        return math.prod(float(value) for value in self.point.values() if type(value) is int)


registered: list[Entry] = []


def kernel(
    name: str,
    *,
    test: Grids = (),
    time: Grids = (),
    sweep: Grids = (),
    label: str | None = None,
    beats: str | Mapping[str, float] | None = None,
    backward: bool | None = None,
) -> Callable[[Setup], Setup]:
    """Makes `setup(c, **point)` a case for each point of a grid, or of a list of grids.

    `test` cases are verified. `time` cases are also timed and gated, and `sweep` cases are timed
    on request. The grid `{"rows": [1, 7], "cols": 33}` has two points, and `{}` has one.

    A case is named `name/rows=7,cols=33`. With `label="{rows}x{cols}"` it is `name/7x33`.

    `beats` names a kernel that must take longer at each `time` point, or gives a factor for each
    of several. `backward` says whether the setup calls `compare` with backward=True, and is needed
    only where its own code and its helpers' do not show that.
    """
    if not isinstance(name, str) or not name:
        raise TypeError('a kernel needs a name, as in @kernel("softmax/mine", test={"n": [1, 7]})')

    rivals = {beats: 1.0} if isinstance(beats, str) else dict(beats or {})
    if rivals and not list(_points(name, time)):
        raise ValueError(f"{name} needs a `time` case to beat another kernel at")

    def register(setup: Setup) -> Setup:
        frames = traceback.extract_stack()[:-1]
        source, line = Path(frames[-1].filename).resolve(), frames[-1].lineno or 1
        importers = frozenset(Path(f.filename).resolve() for f in frames if f.name == "<module>")
        entries: dict[str, Entry] = {}
        has_backward = mentions_backward(setup) if backward is None else backward
        timed_passes = [Passes.forward, Passes.backward] if has_backward else [None]
        for kind, grids in (("test", test), ("time", time), ("sweep", sweep)):
            passes = [None] if kind == "test" else timed_passes
            rules = tuple(rivals.items()) if kind == "time" else ()
            for point, timed_pass in itertools.product(_points(name, grids), passes):
                entry = Entry(
                    name, kind, point, setup, source, line, importers, label, timed_pass, rules
                )
                if entries.setdefault(entry.name, entry) is not entry:
                    raise ValueError(f"{entry.name} is given twice. A timed case is verified too")
        if not entries:
            raise ValueError(f"{name} has no case: give it `test`, `time` or `sweep`")
        registered.extend(entries.values())
        return setup

    return register


def _points(name: str, grids: Grids) -> Iterator[dict[str, Any]]:
    for grid in [grids] if isinstance(grids, Mapping) else grids:
        if not isinstance(grid, Mapping):
            raise TypeError(f'a grid of {name} is {grid!r}, not a dict such as {{"n": [1, 7]}}')
        axes = [_values(values) for values in grid.values()]
        count = math.prod(map(len, axes))
        if not 0 < count <= MOST_CASES:
            raise ValueError(f"a grid of {name} must have from 1 to {MOST_CASES} points")
        for values in itertools.product(*axes):
            yield dict(zip(grid, values, strict=True))


def _values(axis: object) -> list[object]:
    if isinstance(axis, str) or not isinstance(axis, Iterable):
        return [axis]
    return list(itertools.islice(axis, MOST_CASES + 1))


def _text_of(value: object) -> str:
    """The same in every process, since a baseline finds its cases by name."""
    if isinstance(value, tuple | list):
        return "x".join(map(_text_of, value))
    if value is None or isinstance(value, str | numbers.Number):
        return str(value)
    text = getattr(value, "__name__", None) or str(value).removeprefix("torch.")
    if not text.replace(".", "").isidentifier():
        raise TypeError(f"{value!r} cannot name a case. Put a string in the grid, and look it up")
    return text
