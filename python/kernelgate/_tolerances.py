"""What a result is held to: a type, and a tolerance that by default follows from that."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

Tolerance = tuple[float, float] | None
# One value for every result, one for each in their order, or a dict by their names.
EachResult = float | Sequence[float | None] | Mapping[str, float | None] | None

SIGNIFICANT_BITS = {
    "float8_e5m2": 3,
    "float8_e4m3fn": 4,
    "bfloat16": 8,
    "float16": 11,
    "float32": 24,
    "complex64": 24,
    "float64": 53,
    "complex128": 53,
}


@dataclass(frozen=True)
class Demands:
    """Of the results that a launch returns."""

    rtol: EachResult = None
    atol: EachResult = None
    dtype: Any = None
    # The names that the options refer to, where this launch returns only a part of them.
    known: list[str] | None = None

    def __post_init__(self) -> None:
        for option in (self.rtol, self.atol):
            if not isinstance(option, Sequence | Mapping):
                tolerance_of(option, None)

    def by_name(self, names: list[str]) -> dict[str, tuple[Tolerance, Any]]:
        names = self.known or names
        rtols, atols = _each("rtol", self.rtol, names), _each("atol", self.atol, names)
        dtypes = _each("dtype", self.dtype, names)
        return dict(
            zip(names, zip(map(tolerance_of, rtols, atols), dtypes, strict=True), strict=True)
        )


def tolerance_of(rtol: float | None, atol: float | None) -> Tolerance:
    if rtol is None and atol is None:
        return None
    tolerance = rtol or 0.0, atol or 0.0
    if not all(0 <= part < math.inf for part in tolerance):
        raise ValueError("rtol and atol must be finite, and 0 or more")
    return tolerance


def type_of_number(number: object, input_bits: int | None) -> tuple[str, Tolerance]:
    """A Python number has forgotten the type that it was computed in, so the inputs decide."""
    kind = type(getattr(number, "item", lambda: number)())
    if kind in (bool, int):
        return "bool" if kind is bool else "int64", None
    single, double = ("complex64", "complex128") if kind is complex else ("float32", "float64")
    if input_bits is None or input_bits == SIGNIFICANT_BITS["float32"]:
        return single, None
    if input_bits == SIGNIFICANT_BITS["float64"]:
        return double, None
    return single, (4 * 2.0**-input_bits, 0.0)


def drops_precision(result: str, answer: str, input_bits: int | None) -> bool:
    """An answer may be wider than its result, but then an input must have the result's type."""
    bits, answer_bits = SIGNIFICANT_BITS.get(result), SIGNIFICANT_BITS.get(answer, 0)
    if bits is None or bits >= answer_bits:
        return False
    return answer_bits < SIGNIFICANT_BITS["float64"] if input_bits is None else bits < input_bits


def _each(option: str, given: Any, names: list[str]) -> list[Any]:
    if isinstance(given, Mapping):
        by_name = {key if key in names else f"result[{key}]": value for key, value in given.items()}
        if by_name.keys() <= set(names):
            return [by_name.get(name) for name in names]
    elif not isinstance(given, tuple | list):
        return [given] * len(names)
    elif len(given) == len(names):
        return list(given)
    raise ValueError(f"`{option}` does not fit the results, which are {', '.join(names)}")
