"""The peers without a card: the array libraries and the compiled module are mocks."""

import importlib
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from unittest.mock import MagicMock, patch

import pytest

from kernelgate_report.results import load

ROOT = Path(__file__).resolve().parents[3]
OLD_BASELINE = ROOT / "tests/data/format1/peers.yaml"
NAMES = re.findall(r"(?m)^  ((?:copy|sgemm)/\S+):", OLD_BASELINE.read_text(encoding="utf-8"))
PROGRAM = os.environ.get("KERNELGATE_PROGRAM")
needs_program = pytest.mark.skipif(not PROGRAM, reason="CTest names the built programs")


@pytest.fixture
def main(tmp_path, monkeypatch):
    """Of a copy, since the scripted worker keeps its files beside the suite."""
    shutil.copytree(ROOT / "perf/python/kernelgate_peers", tmp_path / "kernelgate_peers")
    monkeypatch.syspath_prepend(ROOT / "python")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("KERNELGATE_LOCK_DIR", str(tmp_path))
    for name in ("GITHUB_ACTIONS", "GITHUB_STEP_SUMMARY"):
        monkeypatch.delenv(name, raising=False)
    mocked = ("cupy", "numba", "numpy", "kernelgate._native")
    mocks = {name: MagicMock(__file__=name) for name in mocked}
    with patch.dict(sys.modules, mocks):
        yield importlib.import_module("kernelgate_peers.__main__").main


@pytest.fixture
def act_out(main, monkeypatch):
    """The scripted worker of the C++ tests stands in for the interpreter, with the same cases."""
    monkeypatch.setattr("kernelgate.__main__.PROGRAM", PROGRAM)
    monkeypatch.setattr(sys, "executable", os.environ["KERNELGATE_FAKE_SUITE"])
    entries = importlib.import_module("kernelgate_peers.suite").registered

    def write_script(wrong=None):
        cases = {entry.name: {"kind": entry.kind} for entry in entries}
        if wrong:
            cases[wrong]["does"] = "wrong"
        Path("kernelgate_peers/suite.py.yaml").write_text(json.dumps({"cases": cases}))

    return write_script


@needs_program
def test_the_run_has_the_old_names_and_the_old_baseline_asks_for_a_record(main, act_out):
    act_out()
    assert main(["--out", "run.json", "--seed", "7"]) == 0
    assert sorted(load([Path("run.json")]).timings) == NAMES
    run = json.loads(Path("run.json").read_bytes())
    assert run["seed"] == 7

    run["device"] |= {"name": "NVIDIA H100 80GB HBM3", "arch": "sm_90"}
    Path("run.json").write_text(json.dumps(run))
    words = [PROGRAM, "check", "--run", "run.json", "--baseline", OLD_BASELINE]
    check = subprocess.run(words, capture_output=True, encoding="utf-8")
    assert check.returncode == 5
    assert "python-events-cold-1, is not comparable" in check.stdout
    assert " record --baseline " in check.stdout


@needs_program
@pytest.mark.parametrize(("shape", "written"), [("67x45x101", False), ("512x512x512", True)])
def test_a_wrong_peer_is_exit_3(main, act_out, shape, written):
    act_out(wrong=f"sgemm/numba_tiled/{shape}")
    Path("run.json").write_text("an earlier run")
    assert main(["--out", "run.json"]) == 3
    assert Path("run.json").exists() == written


@pytest.mark.parametrize("absent", ["cupy", "numba", "kernelgate"])
@pytest.mark.parametrize(("required", "code"), [("0", 77), ("1", 2)])
def test_without_a_package_it_says_what_to_install(
    main, monkeypatch, capsys, absent, required, code
):
    sys.modules[absent] = None
    monkeypatch.setenv("KERNELGATE_REQUIRE_GPU", required)
    assert main(["--out", "run.json"]) == code
    assert "pip install" in capsys.readouterr().err
    assert not Path("run.json").exists()
