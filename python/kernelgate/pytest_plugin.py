"""A test for each correctness case, and one for each file's speed. `kernelgate` judges them all."""

import inspect
import json
import os
import re
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Generator
from dataclasses import asdict, dataclass
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any

import pytest

from kernelgate._kernel import Entry, registered

WRONG = 3
INCONCLUSIVE = 4
NO_GPU = 77


@dataclass
class Outcome:
    exit: int
    report: str
    progress: str
    cases: dict[str, dict[str, str]]

    def warn_of(self, label: str) -> None:
        """pytest hides the output of a test that passes."""
        for text in re.findall(rf"^{label}: (.*)", self.report, re.MULTILINE):
            warnings.warn(text, pytest.PytestWarning, stacklevel=1)

    def conclude(self) -> None:
        if self.exit == NO_GPU:
            pytest.skip(self.progress.strip())
        if self.exit != 0:
            pytest.fail(self.report + self.progress, pytrace=False)


def run(command: str, suite: Path, *words: str) -> Outcome:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "verdicts.json"
        program = [sys.executable, "-P", "-m", "kernelgate", command, "--suite", str(suite)]
        finished = subprocess.run(
            [*program, "--json", str(file), *words],
            # The file finds its imports where it found them under pytest.
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
        cases = json.loads(file.read_bytes())["cases"] if file.exists() else []
    by_name = {case["name"]: case for case in cases}
    return Outcome(finished.returncode, finished.stdout, finished.stderr, by_name)


class Batch:
    """The correctness cases of a file. The first test to run verifies all that are selected."""

    def __init__(self, module: pytest.Module, count: int) -> None:
        self._module = module
        self._count = count

    @cached_property
    def outcome(self) -> Outcome:
        config = self._module.config
        if not hasattr(config, "workerinput"):
            return self._verify()
        # Under xdist each process has every test, and a temporary folder beside the others'.
        from filelock import FileLock

        shared = Path(config.option.basetemp).parent / sha256(bytes(self._module.path)).hexdigest()
        with FileLock(shared.with_suffix(".lock")):
            if not shared.exists():
                shared.write_text(json.dumps(asdict(self._verify())))
            return Outcome(**json.loads(shared.read_bytes()))

    @cached_property
    def names(self) -> list[str]:
        items = self._module.session.items
        return [i.name for i in items if isinstance(i, CaseTest) and i.batch is self]

    def _verify(self) -> Outcome:
        names = self.names
        filters = ["--filter=" + re.sub(r"[*?]", r"\\\g<0>", name) for name in names]
        outcome = run("verify", self._module.path, *(filters if len(names) < self._count else []))
        outcome.warn_of("note")
        return outcome


class CaseTest(pytest.Item):
    def __init__(self, *, entry: Entry, batch: Batch, **rest: Any) -> None:
        super().__init__(**rest)
        self.entry = entry
        self.batch = batch

    def runtest(self) -> None:
        outcome = self.batch.outcome
        case = outcome.cases.get(self.name)
        if case is None or outcome.exit not in (0, WRONG, INCONCLUSIVE, NO_GPU):
            outcome.conclude()
        if case is None:
            pytest.fail(f"`kernelgate verify` has no case {self.name}", pytrace=False)
        # `verify` adds a timed case to a kernel's tests, and no test has that case's name.
        if self.name == self.batch.names[-1]:
            for name, other in outcome.cases.items():
                if name not in self.batch.names and other["verdict"] in ("wrong", "inconclusive"):
                    text = f"{name}: {other['message']}\nRepeat: {other['repeat']}"
                    pytest.fail(text, pytrace=False)
        if case["verdict"] == "unsupported":
            pytest.skip(case["message"])
        if case["verdict"] == "unchecked":
            pytest.skip(f"it ran, but its values are unchecked: {case['message']}")
        if case["verdict"] != "pass":
            pytest.fail(f"{case['message']}\nRepeat: {case['repeat']}", pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.entry.source, self.entry.line - 1, self.name


class PerfTest(pytest.Item):
    def runtest(self) -> None:
        outcome = run("check", self.path)
        outcome.conclude()
        outcome.warn_of("warning")
        print(outcome.report)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "perf: runs `kernelgate check` on the file's timed cases")


@pytest.hookimpl(tryfirst=True)
def pytest_pycollect_makeitem(name: str, obj: object) -> list[pytest.Item] | None:
    """A setup function is no test of pytest's, even where it has the name of one."""
    is_setup = name.startswith("test") and any(obj is entry.setup for entry in registered)
    return [] if is_setup else None


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(
    collector: pytest.Collector,
) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
    report = yield
    # Not the subclass by which --doctest-modules reads the file a second time.
    if type(collector) is pytest.Module and report.passed and registered:
        report.result.extend(tests_of(collector))
    return report


def entries_of(module: pytest.Module) -> list[Entry]:
    """Also those of a module that it imports, where a conftest.py or a test has done so first."""
    held = {id(value) for value in vars(module.obj).values()}
    modules = [module.obj, *filter(inspect.ismodule, vars(module.obj).values())]
    files = (vars(each).get("__file__") for each in modules)
    paths = {Path(file).resolve() for file in files if file}
    return [e for e in registered if id(e.setup) in held or not paths.isdisjoint(e.importers)]


def tests_of(module: pytest.Module) -> list[pytest.Item]:
    entries = entries_of(module)
    cases = [entry for entry in entries if entry.kind == "test"]
    batch = Batch(module, len(cases))
    tests: list[pytest.Item] = [
        CaseTest.from_parent(module, name=entry.name, entry=entry, batch=batch) for entry in cases
    ]
    if any(entry.kind == "time" for entry in entries):
        tests.append(PerfTest.from_parent(module, name="perf"))
        tests[-1].add_marker("perf")
    return tests
