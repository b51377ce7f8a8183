"""These tests need the package installed, as Wheel.cmake does it."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import kernelgate
from kernelgate import _libraries

# Where pip puts it with --target, or else on PATH.
SCRIPTS = Path(kernelgate.__file__).parents[1] / "bin"
COMMAND = shutil.which("kernelgate", path=f"{SCRIPTS}{os.pathsep}{os.environ['PATH']}")
SUITE = """\
import kernelgate as kg

@kg.kernel("copy/mine", test={"n": [1, 7, 33]}, time={"n": 4096})
def copy(c, n):
    c.launch(lambda: None)
"""
# No setup runs without a GPU, so the file's `serving` is called where one would be.
SERVING = """\
from kernelgate import _native
_native.serve = lambda hook, serve=_native.serve: (serving(), serve(hook))
"""


class Project:
    needs_gpu = True

    def __init__(self, folder, monkeypatch):
        self.folder = folder
        self.setenv = monkeypatch.setenv
        self.write("test_copy.py", SUITE)

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())

    def run(self, exit_code, *words):
        finished = subprocess.run(
            words, cwd=self.folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        )
        if self.needs_gpu and finished.returncode == 77:
            pytest.skip(finished.stdout)
        assert finished.returncode == exit_code, finished.stdout
        return finished.stdout

    def kernelgate(self, exit_code, *words):
        return self.run(exit_code, COMMAND, *words)

    def pytest(self, exit_code, *words):
        return self.run(exit_code, sys.executable, "-m", "pytest", "-q", "-rs", *words)

    def act_out(self, name="test_copy.py", us=1000, **scripts):
        """The scripted worker of the C++ tests takes the interpreter's place, and has a card."""
        self.setenv("KERNELGATE_PYTHON", os.environ["KERNELGATE_FAKE_SUITE"])
        cases = {
            f"copy/mine/n={n}": {"kind": "test", **scripts.get(f"n{n}", {})} for n in (1, 7, 33)
        }
        cases["copy/mine/n=4096"] = {"us": us, **scripts.get("timed", {})}
        self.write(f"{name}.yaml", json.dumps({"cases": cases}))

    def log(self):
        return (self.folder / "test_copy.py.log").read_text().splitlines()


@pytest.fixture
def on_gpu(tmp_path, monkeypatch):
    for name in ("GITHUB_ACTIONS", "GITHUB_STEP_SUMMARY", "KERNELGATE_PYTHON"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("KERNELGATE_CACHE_DIR", str(tmp_path / "cache"))
    return Project(tmp_path / "my projéct", monkeypatch)


@pytest.fixture
def project(on_gpu, tmp_path, monkeypatch):
    monkeypatch.delenv("KERNELGATE_REQUIRE_GPU", raising=False)
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    monkeypatch.setenv("KERNELGATE_LOCK_DIR", str(tmp_path))
    on_gpu.needs_gpu = False
    return on_gpu


@pytest.fixture
def torch_on_host(monkeypatch):
    monkeypatch.setattr(_libraries.Torch, "use_default_stream", lambda self: None)
    yield
    _libraries.in_use.clear()
