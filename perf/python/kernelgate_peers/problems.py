"""Inputs and right answers, worked out on the host."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.floating]


@dataclass(frozen=True)
class Problem:
    label: str
    inputs: tuple[Floats, ...]
    expected: Floats
    allowed_error: Floats | float
    work: dict[str, int]  # a run file's `flops` or `bytes`

    def mismatch(self, got: Floats) -> str | None:
        """Names the first wrong element. The comparison is written so that NaN fails it."""
        wrong = ~(np.abs(got - self.expected) <= self.allowed_error)
        if not wrong.any():
            return None
        place = tuple(int(i) for i in np.unravel_index(wrong.argmax(), wrong.shape))
        return (
            f"at {self.label}, element {list(place)} is {got[place]:.9g}, expected "
            f"{self.expected[place]:.9g}; the first of {wrong.sum()}"
        )


def _uniform(random: np.random.Generator, *shape: int) -> Floats:
    return 2 * random.random(shape, np.float32) - 1


def matmul(m: int, n: int, k: int, random: np.random.Generator) -> Problem:
    a, b = _uniform(random, m, k), _uniform(random, k, n)
    expected = a.astype(np.float64) @ b.astype(np.float64)
    # Any order of FP32 sums stays within this, and TF32 does not.
    allowed = (8 + 2 * k**0.5) * 2.0**-23 * (np.abs(a) @ np.abs(b))
    return Problem(f"{m}x{n}x{k}", (a, b), expected, allowed, {"flops": 2 * m * n * k})


def copy(n: int, random: np.random.Generator) -> Problem:
    values = _uniform(random, n)
    return Problem(str(n), (values,), values, 0.0, {"bytes": 2 * values.nbytes})
