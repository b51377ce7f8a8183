"""Turns one peer and one problem into a case of a run file."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol, TypeAlias

from .problems import Floats, Problem

Launch: TypeAlias = Callable[[], object]

WARM_UP_S = 0.05
BUDGET_S = 0.2
FEWEST_SAMPLES = 7
MOST_SAMPLES = 48
# A busy neighbour takes half the time, a display a few percent.
MOST_STOLEN = 0.1


class Card(Protocol):
    l2_bytes: int

    def upload(self, values: Floats) -> Any: ...
    def download(self, array: Any) -> Floats: ...
    def empty(self, shape: tuple[int, ...]) -> Any: ...
    def poison(self, array: Any) -> None: ...
    def time_us(self, launch: Launch) -> float: ...
    def stolen(self) -> float: ...


@dataclass(frozen=True)
class Peer:
    name: str
    bind: Callable[..., Launch]  # takes the inputs and then the output, on the device
    reference: "Peer | None" = None


def _verify(card: Card, peer: Peer, problem: Problem) -> str | None:
    output = card.empty(problem.expected.shape)
    launch = peer.bind(*map(card.upload, problem.inputs), output)
    card.poison(output)
    launch()
    return problem.mismatch(card.download(output))


def _sample_in_turns(card: Card, launches: list[Launch]) -> list[list[float]]:
    for launch in launches:
        launch()  # a first call compiles, and waits for the GPU
    end = time.monotonic() + WARM_UP_S
    while time.monotonic() < end:
        card.time_us(launches[0])
    samples: list[list[float]] = [[] for _ in launches]
    end = time.monotonic() + BUDGET_S
    while len(samples[0]) < (MOST_SAMPLES if time.monotonic() < end else FEWEST_SAMPLES):
        for launch, times in zip(launches, samples, strict=True):
            times.append(round(card.time_us(launch), 3))
    return samples


def measure(card: Card, peer: Peer, problem: Problem, ragged: Problem) -> dict[str, Any]:
    """Verifies the peer on `ragged`, times it on `problem`, and verifies that output too."""
    case: dict[str, Any] = {"name": f"{peer.name}/{problem.label}", **problem.work}
    if "bytes" in case and case["bytes"] < 4 * card.l2_bytes:
        return case | {"status": "unsupported", "message": "it touches under four times the L2"}
    if message := _verify(card, peer, ragged):
        return case | {"status": "wrong", "message": message}

    inputs = [card.upload(values) for values in problem.inputs]
    output = card.empty(problem.expected.shape)
    launches = [peer.bind(*inputs, output)]
    if peer.reference:
        launches.append(peer.reference.bind(*inputs, card.empty(problem.expected.shape)))
    stolen_before = card.stolen()
    samples = _sample_in_turns(card, launches)
    disturbed = max(stolen_before, card.stolen()) > MOST_STOLEN

    card.poison(output)
    card.time_us(launches[0])
    if message := problem.mismatch(card.download(output)):
        return case | {"status": "wrong", "message": message}
    case |= {"status": "ok", "disturbed": disturbed, "kernel_us": samples[0]}
    if peer.reference:
        case |= {"reference": peer.reference.name, "reference_us": samples[1]}
    return case
