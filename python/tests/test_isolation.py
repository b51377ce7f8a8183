"""A case is the same in every process, whichever cases have run before it."""

import os
import subprocess
import sys
from contextlib import nullcontext
from types import SimpleNamespace

import pytest

from kernelgate._isolation import Isolation

DRAW = """
from kernelgate._isolation import Seeder
import sys
sys.meta_path.insert(0, seeder := Seeder())
import random, {0}
for seed in (5, 6, 5, 5):
    print(float({1}), random.random())
    seeder.seed(seed)
"""


@pytest.mark.parametrize(
    ("library", "draw"), [("numpy", "numpy.random.rand()"), ("torch", "torch.rand(1)")]
)
def test_random_numbers_follow_the_seed_from_the_import_on(library, draw):
    pytest.importorskip(library)
    command = [sys.executable, "-c", DRAW.format(library, draw)]
    first, second = (subprocess.check_output(command, text=True).splitlines() for _ in range(2))
    assert first == second
    assert first[1] == first[3] != first[2]


def test_a_timed_case_is_tuned_and_compiled_afresh(monkeypatch):
    class Autotuner:
        base_fn = os.getcwd

    resets = []
    monkeypatch.setitem(
        sys.modules, "triton.runtime.autotuner", SimpleNamespace(Autotuner=Autotuner)
    )
    monkeypatch.setitem(
        sys.modules,
        "torch._dynamo",
        SimpleNamespace(reset=lambda: resets.append(1), config=SimpleNamespace(patch=nullcontext)),
    )
    isolation, tuner = Isolation(), Autotuner()
    tuner.cache = {(4096,): "BLOCK: 64"}
    isolation.before_case("verify")
    assert (isolation.tuning(), resets) == ("getcwd: BLOCK: 64", [])
    isolation.before_case("time")
    assert (isolation.tuning(), resets) == ("", [1])


def test_a_setting_of_one_case_does_not_reach_the_next():
    torch = pytest.importorskip("torch")
    isolation = Isolation()
    isolation.before_case("verify")
    torch.set_float32_matmul_precision("high")
    torch.set_default_dtype(torch.float64)
    isolation.before_case("verify")
    assert torch.get_float32_matmul_precision() == "highest"
    assert torch.get_default_dtype() == torch.float32
