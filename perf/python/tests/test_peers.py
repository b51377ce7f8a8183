"""The peers' checks, with NumPy standing in for the card."""

import sys

import numpy as np
import pytest

from kernelgate_peers import measure as measuring
from kernelgate_peers import problems
from kernelgate_peers.__main__ import main
from kernelgate_peers.measure import Peer, measure
from kernelgate_report.results import load


class HostCard:
    l2_bytes = 1024
    share_stolen = 0.0
    upload = download = staticmethod(np.copy)

    def empty(self, shape):
        return np.zeros(shape, np.float32)

    def poison(self, array):
        array.fill(np.nan)

    def time_us(self, launch):
        launch()
        return 5.0

    def stolen(self):
        return self.share_stolen


def honest(a, b, c):
    return lambda: np.matmul(a, b, out=c)


def rounds_to_tf32(a, b, c):
    def rounded(x):
        return ((x.view(np.uint32) + 0x1000) & 0xFFFFE000).view(np.float32)

    return honest(rounded(a), rounded(b), c)


def skips_partial_tiles(a, b, c):
    rows = len(a) // 32 * 32
    return honest(a[:rows], b, c[:rows])


def computes_once(a, b, c):
    pending = [honest(a, b, c)]
    return lambda: pending and pending.pop()()


@pytest.fixture(autouse=True)
def no_warm_up(monkeypatch):
    monkeypatch.setattr(measuring, "WARM_UP_S", 0)


def measure_matmul(bind, card=None):
    random = np.random.default_rng(1)
    problem, ragged = problems.matmul(64, 64, 64, random), problems.matmul(67, 45, 101, random)
    return measure(card or HostCard(), Peer("sgemm/x", bind, Peer("cupy", honest)), problem, ragged)


def test_an_honest_peer_gives_a_case_of_a_run_file(write):
    case = measure_matmul(honest)
    assert len(case["kernel_us"]) == len(case["reference_us"]) >= measuring.FEWEST_SAMPLES
    timing = load([write([case])]).timings["sgemm/x/64x64x64"]
    assert (timing.flops, timing.percent, timing.disturbed) == (2 * 64**3, 100, False)


@pytest.mark.parametrize(
    ("bind", "message"),
    [
        (rounds_to_tf32, "at 67x45x101"),
        (skips_partial_tiles, "at 67x45x101, element [64, 0] is nan"),
        (computes_once, "at 64x64x64, element [0, 0] is nan"),
    ],
)
def test_a_faulty_peer_is_wrong_and_has_no_times(bind, message):
    case = measure_matmul(bind)
    assert case["status"] == "wrong"
    assert message in case["message"]
    assert "kernel_us" not in case


def test_a_neighbour_marks_the_case():
    card = HostCard()
    card.share_stolen = 0.5
    assert measure_matmul(honest, card)["disturbed"] is True


def test_a_copy_that_nearly_fits_the_l2_is_unsupported():
    small = problems.copy(511, np.random.default_rng(1))
    assert measure(HostCard(), Peer("copy/x", None), small, small)["status"] == "unsupported"


@pytest.mark.parametrize(("required", "code"), [("0", 77), ("1", 2)])
def test_without_cupy_it_says_what_to_install(tmp_path, monkeypatch, capsys, required, code):
    monkeypatch.setitem(sys.modules, "cupy", None)
    monkeypatch.setenv("KERNELGATE_REQUIRE_GPU", required)
    assert main(["--out", str(tmp_path / "run.json")]) == code
    assert "pip install" in capsys.readouterr().err
    assert not (tmp_path / "run.json").exists()
