import enum
from collections.abc import Callable, Sequence
from typing import final

class Unsupported(Exception): ...
class OverLimit(Unsupported): ...

class Role(enum.Enum):
    input = 0
    output = 1
    inout = 2

class Element(enum.Enum):
    float16 = 0
    bfloat16 = 1
    float32 = 2
    float64 = 3
    int8 = 4
    uint8 = 5
    int16 = 6
    uint16 = 7
    int32 = 8
    uint32 = 9
    int64 = 10
    uint64 = 11
    bool = 12
    float8_e4m3fn = 13
    float8_e5m2 = 14

@final
class Fill: ...

def normal(mean: float = 0.0, deviation: float = 1.0) -> Fill: ...
def uniform(low: float, high: float) -> Fill: ...
def indices(count: int) -> Fill: ...

@final
class Declaration:
    @property
    def timed(self) -> bool: ...
    @property
    def sanitized(self) -> bool: ...
    def add(
        self,
        role: Role,
        element: Element,
        name: str,
        sizes: Sequence[int],
        ld: int,
        tolerance: tuple[float, float] | None,
        fill: Fill | None,
        /,
    ) -> tuple[int, int, object]: ...
    def reset_buffers(self) -> None: ...
    def keep_contents(self, address: int, /) -> None: ...
    def constant(self, address: int, /) -> None: ...
    def check(self, is_right: Callable[[], bool], /) -> None: ...
    def launch(self, kernel: Callable[[], object], collect: Callable[[], object], /) -> None: ...
    def expect(self, answer: Callable[[], object], /) -> None: ...
    def reference(self, name: str, version: str, work: Callable[[], object], /) -> None: ...
    def unchecked(self, why: str, /) -> None: ...
    def flops(self, count: float, /) -> None: ...
    def bytes(self, count: float, /) -> None: ...

def register_case(
    kernel: str,
    label: str,
    kind: str,
    source: str,
    size: float,
    traits: Sequence[str],
    setup: Callable[[Declaration], None],
    /,
) -> None: ...
def serve() -> None: ...
