"""What the GPU jobs uploaded. A pull request's code wrote it, so it is data and may be anything."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree

from kernelgate_report.fields import MOST_BYTES, Fields, InputError, read

DIFF = "diff.json"
UNCHANGED = ("pass", "unsupported")


@dataclass(frozen=True)
class Case:
    name: str
    verdict: str
    cause: str
    unit: str
    old: float | None
    new: float | None
    change: float | None  # of speed, as a fraction
    reference: str
    old_percent: float | None
    new_percent: float | None
    resources: str
    can_be_accepted: bool
    unchecked: bool  # its values


@dataclass(frozen=True)
class Check:
    """One suite's report.json."""

    folder: str  # in the artifact
    device: str
    headline: str
    cases: list[Case]
    remarks: list[str]
    accept: str
    has_patch: bool

    @property
    def changed(self) -> list[Case]:
        return [case for case in self.cases if case.verdict not in UNCHANGED]


@dataclass(frozen=True)
class ResourceChange:
    kernel: str
    verdict: str
    change: str


@dataclass(frozen=True)
class Resources:
    """One suite's resources.json."""

    changes: list[ResourceChange]
    accept: str


@dataclass(frozen=True)
class Loosening:
    baseline: str
    name: str
    old: str
    new: str
    change: str
    effect: str
    reason: str


@dataclass(frozen=True)
class Diff:
    """What a pull request does to the baselines."""

    passed: bool
    headline: str
    loosenings: list[Loosening]


@dataclass
class Job:
    runner: str = ""
    built: bool = True
    checks: list[Check] = field(default_factory=list)
    resources: list[Resources] = field(default_factory=list)
    diff: Diff | None = None
    failed_tests: dict[str, str] = field(default_factory=dict)  # name -> cause, where known
    skipped_tests: list[str] = field(default_factory=list)
    untested_labels: list[str] = field(default_factory=list)
    unreadable: list[str] = field(default_factory=list)  # or missing


def _case(case: Fields) -> Case:
    return Case(
        name=case.text("name"),
        verdict=case.text("verdict"),
        cause=case.text("cause", ""),
        unit=case.text("unit", ""),
        old=case.amount("baseline"),
        new=case.amount("figure"),
        change=case.number("change"),
        reference=case.text("reference", ""),
        old_percent=case.amount("baseline_percent_of_reference"),
        new_percent=case.amount("percent_of_reference"),
        resources=case.text("remark", ""),
        can_be_accepted=bool(case.text("accept", "")),
        unchecked=bool(case.text("unchecked", "")),
    )


def _check(path: Path, artifact: Path) -> Check:
    report = read(path)
    return Check(
        folder=path.parent.relative_to(artifact).as_posix(),
        device=report.child("device").text("name"),
        headline=report.text("headline"),
        cases=[_case(case) for case in report.children("cases")],
        remarks=report.texts("warnings") + report.texts("notes"),
        accept=report.text("accept", ""),
        has_patch=path.with_name("baseline.patch").is_file(),
    )


def _resources(path: Path) -> Resources:
    report = read(path, versioned=False)
    changes = [
        ResourceChange(kernel.text("name"), kernel.text("verdict"), kernel.text("cause"))
        for kernel in report.children("cases")
        if kernel.text("cause", "")
    ]
    return Resources(changes, report.text("accept", ""))


def _diff(path: Path) -> Diff:
    report = read(path)
    keys = ("name", "old", "new", "change", "effect", "reason")
    loosenings = [
        Loosening(file.text("path"), **{key: line.text(key, "") for key in keys})
        for file in report.children("files")
        for line in file.children("lines")
        if line.values.get("loosens") is not False
    ]
    return Diff(report.number("exit_code") == 0, report.text("headline"), loosenings)


def _add_tests(job: Job, path: Path) -> None:
    if path.stat().st_size > MOST_BYTES:
        raise InputError("too large")
    tests = list(ElementTree.parse(path).iter("testcase"))
    if not any(test.get("status") in ("run", "fail") for test in tests):
        job.untested_labels.append(path.stem.removeprefix("ctest-"))
    for test in tests:
        name, skip = test.get("name", ""), test.find("skipped")
        # CTest also calls a test skipped whose program is missing, and fails for it.
        if skip is not None and skip.get("message", "").startswith("SKIP_"):
            job.skipped_tests.append(name)
        elif test.get("status") in ("fail", "notrun"):
            cause = re.search(r"(?m)^(wrong|kernelgate):.*", test.findtext("system-out", ""))
            job.failed_tests[name] = cause[0] if cause else ""


def _job(artifact: Path, required: list[str]) -> Job:
    job = Job(unreadable=[name for name in required if not (artifact / name).exists()])

    def describe(path: Path) -> None:
        facts = read(path)
        job.runner, job.built = facts.text("runner"), facts.values.get("built") is True

    def add_diff(path: Path) -> None:
        job.diff = _diff(path)

    readers: dict[str, Callable[[Path], None]] = {
        "job.json": describe,
        DIFF: add_diff,
        "ctest-*.xml": lambda path: _add_tests(job, path),
        "**/report.json": lambda path: job.checks.append(_check(path, artifact)),
        "**/resources.json": lambda path: job.resources.append(_resources(path)),
    }
    for pattern, reader in readers.items():
        for path in sorted(artifact.glob(pattern)):
            try:
                reader(path)
            except (InputError, OSError, ElementTree.ParseError, LookupError, ValueError):
                job.unreadable.append(path.relative_to(artifact).as_posix())
    return job


def load(folder: Path, *, pull_request: bool) -> list[Job]:
    """GitHub unpacks a lone artifact into `folder`, and each of several into a folder in it."""
    required = ["job.json", DIFF] if pull_request else ["job.json"]
    several = [] if (folder / "job.json").exists() else sorted(folder.glob("*"))
    return [_job(artifact, required) for artifact in several or [folder]]
