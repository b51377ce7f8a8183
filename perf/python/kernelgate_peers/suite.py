"""Which peers run on which problems. Labels are those of the C++ cases."""

from collections.abc import Iterator
from datetime import UTC, datetime
from functools import partial
from statistics import median
from typing import Any

import numba
import numpy as np

from . import numba_kernels, problems
from .card import CupyCard, cupy_matmul, device_copy
from .measure import Peer, measure

METHOD = "python-events-cold-1"
SIZES = (512, 1024, 2048)
COPY_LENGTH = 2**25

CEILING = Peer("cupy", cupy_matmul)
MATMULS = (
    Peer("sgemm/numba_naive", numba_kernels.naive_matmul, CEILING),
    Peer("sgemm/numba_tiled", numba_kernels.tiled_matmul, CEILING),
    Peer("sgemm/cupy", cupy_matmul),
)
COPIES = tuple(
    Peer(
        f"copy/numba_stride_{stride}",
        partial(numba_kernels.strided_copy, stride),
        Peer("device_copy", device_copy),
    )
    for stride in (1, 2, 4, 8, 16, 32)
)


def _cases(card: CupyCard, random: np.random.Generator) -> Iterator[dict[str, Any]]:
    ragged = problems.matmul(67, 45, 101, random)
    for size in SIZES:
        problem = problems.matmul(size, size, size, random)
        yield from (measure(card, peer, problem, ragged) for peer in MATMULS)
    ragged, problem = problems.copy(100_003, random), problems.copy(COPY_LENGTH, random)
    yield from (measure(card, peer, problem, ragged) for peer in COPIES)


def run(seed: int) -> dict[str, Any]:
    """Measures every peer, printing a line for each, and returns the run file's contents."""
    card = CupyCard()
    result = {
        "format": 1,
        "method": METHOD,
        "date": datetime.now(UTC).date().isoformat(),
        "seed": seed,
        "device": card.identity(),
        "software": card.software() | {"numba": numba.__version__},
    }
    cases = []
    for case in _cases(card, np.random.default_rng(seed)):
        if case["status"] == "ok":
            outcome = f"{median(case['kernel_us']):10.1f} us"
        else:
            outcome = f"{case['status']}: {case['message']}"
        print(f"{case['name']:36}{outcome}", flush=True)
        cases.append(case)
    return result | {"cases": cases}
