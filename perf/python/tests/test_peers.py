"""The peers without a card: the array libraries and the compiled module are mocks."""

import importlib
import json
import os
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path
from unittest.mock import MagicMock, patch

import pytest

from kernelgate_report.results import load

ROOT = Path(__file__).resolve().parents[3]
SUITE = ROOT / "perf/python/numba_peers.py"
BASELINE = ROOT / "baselines/python/h100.yaml"
OLD_BASELINE = ROOT / "tests/data/format1/peers.yaml"
NAMES = re.findall(r"(?m)^  ((?:copy|sgemm)/\S+):", BASELINE.read_text(encoding="utf-8"))
PROGRAM = os.environ.get("KERNELGATE_PROGRAM")
needs_program = pytest.mark.skipif(not PROGRAM, reason="CTest names the built programs")


@pytest.fixture
def kinds(monkeypatch):
    """The kind of each case that the suite registers, by its name."""
    monkeypatch.syspath_prepend(ROOT / "python")
    mocked = ("cupy", "numba", "numpy", "kernelgate._native")
    with patch.dict(sys.modules, {name: MagicMock(__file__=name) for name in mocked}):
        runpy.run_path(str(SUITE))
        return {e.name: e.kind for e in importlib.import_module("kernelgate._kernel").registered}


@pytest.fixture
def copied_suite(kinds, tmp_path, monkeypatch):
    """The scripted worker of the C++ tests acts as the interpreter, with the same cases."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("KERNELGATE_LOCK_DIR", str(tmp_path))
    monkeypatch.setenv("KERNELGATE_PYTHON", os.environ["KERNELGATE_FAKE_SUITE"])
    for name in ("GITHUB_ACTIONS", "GITHUB_STEP_SUMMARY"):
        monkeypatch.delenv(name, raising=False)
    cases = {name: {"kind": kind} for name, kind in kinds.items()}
    Path(f"{SUITE.name}.yaml").write_text(json.dumps({"cases": cases}))
    return shutil.copy(SUITE, tmp_path)


def test_the_timed_cases_are_those_of_the_baseline(kinds):
    assert sorted(name for name, kind in kinds.items() if kind == "time") == NAMES


def test_every_peer_is_also_verified_at_a_ragged_size(kinds):
    tested = {name.rpartition("/")[0] for name, kind in kinds.items() if kind == "test"}
    assert tested == {name.rpartition("/")[0] for name in NAMES}


@needs_program
def test_the_report_reads_a_run_and_the_old_baseline_asks_for_a_record(copied_suite):
    subprocess.run([PROGRAM, "run", "--suite", copied_suite, "--out", "run.json"], check=True)
    assert sorted(load([Path("run.json")]).timings) == NAMES

    run = json.loads(Path("run.json").read_bytes())
    run["device"] |= {"name": "NVIDIA H100 80GB HBM3", "arch": "sm_90"}
    Path("run.json").write_text(json.dumps(run))
    words = [PROGRAM, "check", "--run", "run.json", "--baseline", OLD_BASELINE]
    check = subprocess.run(words, capture_output=True, encoding="utf-8")
    assert check.returncode == 5
    assert "python-events-cold-1, is not comparable" in check.stdout
    assert " record --baseline " in check.stdout
