"""What the GPU jobs uploaded. A pull request's code wrote it, so it is data and may be anything."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree

from kernelgate_report.fields import MOST_BYTES, InputError, read
from kernelgate_report.table import Table, verdict_table

DIFF = "diff.json"


@dataclass(frozen=True)
class Check:
    """One suite's report.json."""

    folder: str  # in the artifact
    device: str
    headline: str
    failed: bool
    severity: float  # higher for a worse verdict
    changed: Table | None
    unchanged: Table | None
    findings: list[str]
    remarks: list[str]
    passes: int
    unchecked: int  # cases whose values nothing checked
    accept: str
    has_patch: bool


@dataclass(frozen=True)
class Resources:
    """One suite's resources.json."""

    changes: list[list[str]]  # kernel, change, verdict
    accept: str


@dataclass(frozen=True)
class Diff:
    """What a pull request does to the baselines."""

    passed: bool
    headline: str
    loosenings: list[tuple[str, ...]]  # baseline, line, old, new, change, effect, reason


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


def _check(path: Path, artifact: Path) -> Check:
    report = read(path)
    cases = report.children("cases")
    return Check(
        folder=path.parent.relative_to(artifact).as_posix(),
        device=report.child("device").text("name"),
        headline=report.text("headline"),
        failed=report.number("exit_code") != 0,
        severity=report.number("severity") or 0,
        changed=verdict_table(report, "changed"),
        unchanged=verdict_table(report, "unchanged"),
        findings=report.texts("findings"),
        remarks=report.texts("warnings") + report.texts("notes"),
        passes=sum(case.text("verdict") == "pass" for case in cases),
        unchecked=sum(bool(case.text("unchecked", "")) for case in cases),
        accept=report.text("accept", ""),
        has_patch=path.with_name("baseline.patch").is_file(),
    )


def _resources(path: Path) -> Resources:
    report = read(path, versioned=False)
    changes = [
        [kernel.text("name"), kernel.text("cause"), kernel.text("verdict")]
        for kernel in report.children("cases")
        if kernel.text("cause", "")
    ]
    return Resources(changes, report.text("accept", ""))


def _diff(path: Path) -> Diff:
    report = read(path)
    keys = ("name", "old", "new", "change", "effect", "reason")
    loosenings = [
        (file.text("path"), *(line.text(key, "") for key in keys))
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
