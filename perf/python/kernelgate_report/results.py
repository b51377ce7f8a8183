"""What the report is made from: run files, and the JSON of `check`, `profile` and `history`."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from statistics import median

from .fields import Fields, InputError, read
from .history import History
from .history import parse as parse_history
from .table import Table, verdict_table

# A run's figures beside the cold time, by their keys, with their titles.
AMOUNTS = {
    "warm_us": "Warm (us)",
    "host_us": "Host (us)",
    "memory_bytes": "Memory (bytes)",
    "reference_memory_bytes": "Reference's memory (bytes)",
    "error_eps": "Error (eps)",
}
FLAGS = {"repeatable": "Repeatable", "capturable": "Capturable"}


@dataclass(frozen=True)
class Timing:
    name: str
    us: float
    flops: float | None = None
    bytes: float | None = None
    intensity: float | None = None
    reference: str = ""
    reference_us: float | None = None
    disturbed: bool = False
    others: dict[str, float] = field(default_factory=dict)  # of AMOUNTS and FLAGS

    @property
    def gflops(self) -> float | None:
        return self.flops and self.flops / self.us / 1e3

    @property
    def gbps(self) -> float | None:
        return self.bytes and self.bytes / self.us / 1e3

    @property
    def percent(self) -> float | None:
        """Speed as a percentage of the reference's."""
        return self.reference_us and 100 * self.reference_us / self.us


@dataclass(frozen=True)
class Verdict:
    name: str
    verdict: str
    change: float | None  # of speed, as a fraction
    change_text: str
    tolerance: float | None


@dataclass(frozen=True)
class Profile:
    counters: dict[str, float | None]
    bound: str


@dataclass
class Results:
    device: str
    peak_gflops: float | None = None
    peak_gbps: float | None = None
    timings: dict[str, Timing] = field(default_factory=dict)
    untimed: dict[str, str] = field(default_factory=dict)  # name -> why
    verdict: str = ""
    headline: str = ""
    changed: Table | None = None
    findings: list[str] = field(default_factory=list)
    verdicts: list[Verdict] = field(default_factory=list)
    profiles: dict[str, Profile] = field(default_factory=dict)
    history: History = field(default_factory=History)

    def named(self, pattern: str) -> Iterator[tuple[re.Match[str], Timing]]:
        for timing in self.timings.values():
            if match := re.fullmatch(pattern, timing.name):
                yield match, timing


def _others(case: Fields) -> dict[str, float]:
    warm_us = case.samples("warm_us")
    values = {
        "warm_us": case.amount("warm_estimate_us") or (median(warm_us) if warm_us else None),
        **{key: case.number(key) for key in AMOUNTS if key != "warm_us"},
        **{key: case.flag(key) for key in FLAGS},
    }
    return {key: value for key, value in values.items() if value is not None}


def _timing(case: Fields) -> Timing:
    """The gate's own estimates, so that both show one figure; without them, the medians."""
    kernel_us, reference_us = case.samples("kernel_us"), case.samples("reference_us")
    if not kernel_us:
        raise case.error("kernel_us", "a list of times, as in the file of `kernelgate run --out`")
    return Timing(
        name=case.text("name"),
        us=case.amount("estimate_us") or median(kernel_us),
        flops=case.amount("flops"),
        bytes=case.amount("bytes"),
        intensity=case.amount("intensity"),
        reference=case.text("reference", ""),
        reference_us=case.amount("reference_estimate_us")
        or (median(reference_us) if reference_us else None),
        disturbed=case.values.get("disturbed") is True,
        others=_others(case),
    )


def _across_runs(timings: list[Timing]) -> Timing:
    kept = [timing for timing in timings if not timing.disturbed] or timings
    references = [timing.reference_us for timing in kept if timing.reference_us]
    return replace(
        kept[0],
        us=median(timing.us for timing in kept),
        reference_us=median(references) if references else None,
        others={
            key: min(values) if key in FLAGS else median(values)
            for key in AMOUNTS | FLAGS
            if (values := [timing.others[key] for timing in kept if key in timing.others])
        },
    )


def _add_runs(results: Results, runs: list[Fields]) -> None:
    timings = defaultdict(list)
    wrong = set()
    for case in (case for run in runs for case in run.children("cases")):
        name, status = case.text("name"), case.text("status", "ok")
        if status == "ok":
            timings[name].append(_timing(case))
        elif name not in wrong:
            results.untimed[name] = f"{status}: {case.text('message', '')}"
            if status != "unsupported":
                wrong.add(name)
    # The speed of a kernel that was wrong even once means nothing.
    for name in sorted(timings.keys() - wrong):
        results.timings[name] = _across_runs(timings[name])
        results.untimed.pop(name, None)


def _add_check(results: Results, check: Fields) -> None:
    results.verdict = check.text("verdict", "")
    results.headline = check.text("headline", "")
    results.changed = verdict_table(check, "changed")
    results.findings = check.texts("findings")
    results.verdicts = [
        Verdict(
            c.text("name"),
            c.text("verdict"),
            c.number("change"),
            c.text("change_text", ""),
            c.amount("tolerance"),
        )
        for c in check.children("cases")
    ]


def _add_profile(results: Results, profile: Fields) -> None:
    for case in profile.children("cases"):
        if "counters" not in case.values:
            raise case.error("counters", "there, as in the file of `kernelgate profile --json`")
        counters = case.child("counters")
        if case.text("status", "ok") == "ok":
            figures = {key: counters.number(key) for key in counters.values}
            results.profiles[case.text("name")] = Profile(figures, case.text("bound", ""))


def load(
    runs: Sequence[Path],
    check: Path | None = None,
    profile: Path | None = None,
    history: Path | None = None,
) -> Results:
    """Each case is the median of its runs' times. All files must be of one model of card."""
    files = {path: read(path) for path in (*runs, check, profile, history) if path}
    first = next(iter(files))
    results = Results(files[first].child("device").text("name"))
    for path, file in files.items():
        device = file.child("device")
        if (name := device.text("name")) != results.device:
            raise InputError(f"{path} is of {name}, but {first} is of {results.device}")
        results.peak_gflops = results.peak_gflops or device.amount("peak_gflops")
        results.peak_gbps = results.peak_gbps or device.amount("peak_gbps")
    _add_runs(results, [files[path] for path in runs])
    if check:
        _add_check(results, files[check])
    if profile:
        _add_profile(results, files[profile])
    if history:
        results.history = parse_history(files[history])
    return results
