"""Finds the ladders: kernels timed at shapes MxNxK, grouped by the first part of their names."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from math import prod
from statistics import median
from typing import TypeAlias
from urllib.parse import quote

from .results import Results, Timing
from .text import reference_title

Shape: TypeAlias = tuple[int, ...]

# These have a table of their own.
PEERS = ("numba_naive", "numba_tiled", "cupy")
# A family with more is a search over settings, whose order differs from one shape to the next.
MOST_RUNGS = 20


@dataclass(frozen=True)
class Ladder:
    family: str
    rungs: dict[str, dict[Shape, Timing]]  # slowest first

    @property
    def stem(self) -> str:
        return "ladder" if self.family == "sgemm" else f"ladder-{quote(self.family, safe='')}"

    @property
    def is_sweep(self) -> bool:
        return len(self.rungs) > MOST_RUNGS

    @cached_property
    def reference(self) -> str:
        """The commonest reference's name; a rung that has another shows no percentage."""
        names = Counter(t.reference for r in self.rungs.values() for t in r.values() if t.percent)
        return names.most_common(1)[0][0] if names else ""

    @property
    def title(self) -> str:
        against = f" against {reference_title(self.reference)}" if self.reference else ""
        return f"{self.family}{against}"

    def percent(self, timing: Timing) -> float | None:
        return timing.percent if timing.reference == self.reference else None

    def reference_gflops(self, shape: Shape) -> float | None:
        timings = [rung[shape] for rung in self.rungs.values() if shape in rung]
        speeds = [100 * t.gflops / p for t in timings if t.gflops and (p := self.percent(t))]
        return median(speeds) if speeds else None

    def fastest_first(self, shape: Shape) -> list[str]:
        names = [name for name, rung in self.rungs.items() if shape in rung]
        return sorted(names, key=lambda name: self.rungs[name][shape].us)

    def shapes(self, most: int | None = None) -> list[Shape]:
        """Cubes first. A ladder leaves out one with under half as many rungs as the commonest."""
        counts = Counter(shape for rung in self.rungs.values() for shape in rung)
        least = 0 if self.is_sweep else max(counts.values()) / 2
        shared = [shape for shape in counts if counts[shape] >= least]
        shared.sort(key=lambda shape: (not _is_cube(shape), -counts[shape], -prod(shape)))
        return sorted(shared[:most], key=lambda shape: (not _is_cube(shape), prod(shape)))


def _is_cube(shape: Shape) -> bool:
    return len(set(shape)) == 1


def shape_title(shape: Shape) -> str:
    return f"{shape[0]}³" if _is_cube(shape) else "x".join(map(str, shape))


def _slowest_first(rungs: dict[str, dict[Shape, Timing]]) -> dict[str, dict[Shape, Timing]]:
    # A rung's swept variants, such as pipelined/128x256, would crowd out the other rungs.
    kept = [name for name in rungs if "/" not in name or name.split("/")[0] not in rungs]
    kept.sort(key=lambda name: max(timing.gflops or 0 for timing in rungs[name].values()))
    return {name: rungs[name] for name in kept}


def ladders(results: Results) -> list[Ladder]:
    families: dict[str, dict[str, dict[Shape, Timing]]] = defaultdict(lambda: defaultdict(dict))
    for match, timing in results.named(r"([^/]+)/(?:(.+)/)?(\d{1,9})x(\d{1,9})x(\d{1,9})"):
        family, rung, *sizes = match.groups()
        if timing.flops and not (family == "sgemm" and rung in PEERS):
            families[family][rung or family][tuple(map(int, sizes))] = timing
    found = [Ladder(family, _slowest_first(rungs)) for family, rungs in families.items()]
    return sorted(found, key=lambda ladder: (ladder.is_sweep, ladder.stem))
