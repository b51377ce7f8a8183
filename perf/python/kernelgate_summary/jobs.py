"""What the GPU jobs uploaded. A pull request's code wrote it, so it is data and may be anything."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree

from kernelgate_report.fields import MOST_BYTES, Fields, InputError, read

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
    accept: str


@dataclass(frozen=True)
class Check:
    """One suite's report.json."""

    folder: str  # in the artifact
    device: str
    headline: str
    cases: list[Case]
    remarks: list[str]
    has_patch: bool

    @property
    def changed(self) -> list[Case]:
        return [case for case in self.cases if case.verdict not in UNCHANGED]


@dataclass(frozen=True)
class ResourceChange:
    kernel: str
    verdict: str
    change: str


@dataclass
class Job:
    runner: str = ""
    built: bool = True
    checks: list[Check] = field(default_factory=list)
    resources: list[ResourceChange] = field(default_factory=list)
    failed_tests: dict[str, str] = field(default_factory=dict)  # name -> cause, where known
    skipped_tests: list[str] = field(default_factory=list)
    unreadable: list[str] = field(default_factory=list)


def _case(case: Fields, checkout: str) -> Case:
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
        accept=_relative(case.text("accept", ""), checkout),
    )


def _relative(text: str, checkout: str) -> str:
    """Without the runner's folder, so that a command works in any clone."""
    if not checkout:
        return text
    top, *rest = (re.escape(part) for part in checkout.split("/"))
    below = "".join(rf"[/\\]{part}" for part in rest) + r"[/\\]"
    # Windows' program is C:"\My Files\build\kernelgate.exe", and must not open with the quote.
    return re.sub(f'{top}("?){below}', lambda found: '.\\"' if found[1] and top else found[1], text)


def _check(path: Path, artifact: Path, checkout: str) -> Check:
    report = read(path)
    # The note on the patch names a file on the runner; the summary has its own way to get it.
    notes = [note for note in report.texts("notes") if "baseline.patch" not in note]
    return Check(
        folder=path.parent.relative_to(artifact).as_posix(),
        device=report.child("device").text("name"),
        headline=report.text("headline"),
        cases=[_case(case, checkout) for case in report.children("cases")],
        remarks=[_relative(text, checkout) for text in report.texts("warnings") + notes],
        has_patch=path.with_name("baseline.patch").is_file(),
    )


def _resource_changes(path: Path) -> list[ResourceChange]:
    return [
        ResourceChange(kernel.text("name"), kernel.text("verdict"), kernel.text("cause"))
        for kernel in read(path, versioned=False).children("cases")
        if kernel.text("cause", "")
    ]


def _add_tests(job: Job, path: Path) -> None:
    if path.stat().st_size > MOST_BYTES:
        raise InputError("too large")
    for test in ElementTree.parse(path).iter("testcase"):
        name, skip = test.get("name", ""), test.find("skipped")
        # CTest also calls a test skipped whose program is missing, and fails for it.
        if skip is not None and skip.get("message", "").startswith("SKIP_"):
            job.skipped_tests.append(name)
        elif test.get("status") in ("fail", "notrun"):
            cause = re.search(r"(?m)^(wrong|kernelgate):.*", test.findtext("system-out", ""))
            job.failed_tests[name] = cause[0] if cause else ""


def _job(artifact: Path) -> Job:
    job, checkout = Job(), ""

    def describe(path: Path) -> None:
        nonlocal checkout
        facts = read(path)
        job.runner, job.built = facts.text("runner"), facts.values.get("built") is True
        checkout = facts.text("checkout")[:1000]

    readers: dict[str, Callable[[Path], None]] = {
        "job.json": describe,
        "ctest-*.xml": lambda path: _add_tests(job, path),
        "**/report.json": lambda path: job.checks.append(_check(path, artifact, checkout)),
        "**/resources.json": lambda path: job.resources.extend(_resource_changes(path)),
    }
    for pattern, reader in readers.items():
        for path in sorted(artifact.glob(pattern)):
            try:
                reader(path)
            except (InputError, OSError, ElementTree.ParseError, LookupError, ValueError):
                job.unreadable.append(path.relative_to(artifact).as_posix())
    return job


def load(folder: Path) -> list[Job]:
    """GitHub unpacks a lone artifact into `folder`, and each of several into a folder in it."""
    found = list(folder.glob("job.json")) or sorted(folder.glob("*/job.json"))
    return [_job(path.parent) for path in found]
