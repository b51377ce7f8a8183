"""A test for each correctness case, and one for each file's speed. `kernelgate` judges them all."""

import inspect
import json
import os
import pickle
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
from types import ModuleType
from typing import Any

import pytest

from kernelgate._kernel import Entry, registered

WRONG = 3
INCONCLUSIVE = 4
UNRECORDED = 5
NO_GPU = 77


@dataclass
class Outcome:
    exit: int
    report: str
    progress: str
    verdicts: dict[str, Any]  # the file of --json

    @cached_property
    def cases(self) -> dict[str, dict[str, str]]:
        return {case["name"]: case for case in self.verdicts.get("cases", [])}

    def warn_of(self, label: str) -> None:
        """pytest hides the output of a test that passes."""
        texts = re.findall(rf"^{label}: (.*)", self.report, re.MULTILINE)
        texts += re.findall(r"^\| note: (.*)", self.progress, re.MULTILINE)
        for text in dict.fromkeys(texts):
            warnings.warn(text, pytest.PytestWarning, stacklevel=1)

    def lacks_only_a_baseline(self) -> bool:
        if self.exit != UNRECORDED or Path(self.verdicts["baseline"]).exists():
            return False
        return all(case["verdict"] in ("unrecorded", "unsupported") for case in self.cases.values())

    def conclude(self) -> None:
        if self.exit == NO_GPU:
            pytest.skip(self.progress.strip())
        if self.exit != 0:
            pytest.fail(self.report + self.progress, pytrace=False)


def describe_run(config: pytest.Config) -> bytes:
    """For the worker's own pytest: where the configuration is, and the options of conftest.py."""
    option = config.option
    arguments = [
        f"--rootdir={config.rootpath}",
        *(f"-o{each}" for each in option.override_ini or []),
    ]
    arguments += ["-c", str(config.inipath)] if config.inipath else []
    arguments += [f"--confcutdir={option.confcutdir}"] if option.confcutdir else []
    arguments += ["--noconftest"] if option.noconftest else []
    options: dict[str, bytes | None] = {}
    for name, value in vars(option).items():
        try:
            options[name] = pickle.dumps(value)
        except Exception:  # a value's own __reduce__ may raise anything
            options[name] = None
    return pickle.dumps((arguments, options))


def run(command: str, node: pytest.Item | pytest.Module, *words: str) -> Outcome:
    with tempfile.TemporaryDirectory() as folder:
        file, pytest_run = Path(folder) / "verdicts.json", Path(folder) / "pytest.pickle"
        pytest_run.write_bytes(describe_run(node.config))
        program = [sys.executable, "-P", "-m", "kernelgate", command, "--suite", str(node.path)]
        # The file finds its imports where it found them under pytest.
        added = {"PYTHONPATH": os.pathsep.join(sys.path), "KERNELGATE_PYTEST_RUN": str(pytest_run)}
        finished = subprocess.run(
            [*program, "--json", str(file), *words],
            env=os.environ | added,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
        verdicts = json.loads(file.read_bytes()) if file.exists() else {}
    return Outcome(finished.returncode, finished.stdout, finished.stderr, verdicts)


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
        outcome = run("verify", self._module, *(filters if len(names) < self._count else []))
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
        outcome = run("check", self)
        # In CI, a gate with nothing to compare must not be green.
        if outcome.lacks_only_a_baseline() and os.environ.get("KERNELGATE_REQUIRE_GPU") != "1":
            record = outcome.verdicts["accept"]  # none where no case can run on this card
            pytest.skip(f"no baseline yet. To record one: {record}" if record else outcome.report)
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


def entries_of(module: ModuleType) -> list[Entry]:
    """Also those of a module that it imports, where a conftest.py or a test has done so first."""
    held = {id(value) for value in vars(module).values()}
    modules = [module, *filter(inspect.ismodule, vars(module).values())]
    # A module of the last good build is compiled from its copy.
    files = (vars(each).get(key) for each in modules for key in ("__file__", "__kept_file__"))
    paths = {Path(file).resolve() for file in files if file}
    return [e for e in registered if id(e.setup) in held or not paths.isdisjoint(e.importers)]


def tests_of(module: pytest.Module) -> list[pytest.Item]:
    entries = entries_of(module.obj)
    cases = [entry for entry in entries if entry.kind == "test"]
    batch = Batch(module, len(cases))
    tests: list[pytest.Item] = [
        CaseTest.from_parent(module, name=entry.name, entry=entry, batch=batch) for entry in cases
    ]
    if any(entry.kind == "time" for entry in entries):
        tests.append(PerfTest.from_parent(module, name="perf"))
        tests[-1].add_marker("perf")
    return tests
