"""The verdict of a workflow run, and the one text that is both its summary and its comment."""

import re
from dataclasses import dataclass

from kernelgate_report.text import UNITS, change_text, four_digits, reference_title

from . import markdown
from .jobs import UNCHANGED, Case, Check, Job
from .markdown import code, prose

MOST_BYTES = 60_000  # GitHub refuses a comment past 65,536 characters
MOST_COMMANDS = 10
WORST_FIRST = ("wrong", "regression", "missing", "unrecorded", "inconclusive", "improved")
NOT_RUN = {
    "docs-only": "only documentation changed, so no GPU job ran",
    "no-runner": "no kernel ran, because the variable `KERNELGATE_RUNNERS` names no runner",
    "unapproved": "this is a fork's code. A maintainer reads it, adds the label `run-on-gpu`, and "
    "re-runs the failed jobs",
}


@dataclass(frozen=True)
class WorkflowRun:
    decision: str  # of ci/plan-gpu-jobs
    plan_result: str
    gpu_result: str
    jobs: list[Job]
    url: str
    id: str

    @property
    def passed(self) -> bool:
        if self.decision == "run":
            return self.gpu_result == "success"
        return self.plan_result == "success" and self.decision in ("docs-only", "no-runner")

    @property
    def checks(self) -> list[Check]:
        """Worst first."""
        checks = [check for job in self.jobs for check in job.checks]
        return sorted(checks, key=lambda check: min(map(_rank, check.changed), default=(99, 0)))

    @property
    def clean(self) -> bool:
        """Nothing to tell a reviewer, and no figure to accept."""
        changed = any(check.changed for check in self.checks)
        return self.passed and not changed and not any(job.unreadable for job in self.jobs)


def _rank(case: Case) -> tuple[int, float]:
    known = case.verdict in WORST_FIRST
    return WORST_FIRST.index(case.verdict) if known else -1, -abs(case.change or 0)


def _has_failure(checks: list[Check]) -> bool:
    return any(case.verdict != "improved" for check in checks for case in check.changed)


def _verdict(run: WorkflowRun) -> str:
    if run.decision != "run":
        return NOT_RUN.get(run.decision, "planning the GPU jobs failed")
    if _has_failure(run.checks) or (run.passed and not run.clean and run.checks):
        return prose(run.checks[0].headline)
    if run.passed:
        count = sum(case.verdict == "pass" for check in run.checks for case in check.cases)
        return f"pass: {count} within tolerance" if run.checks else "pass"
    for job in run.jobs:
        if not job.built:
            return f"the build failed on {code(job.runner)}"
        if job.failed_tests:
            return f"{code(next(iter(job.failed_tests)))} failed on {code(job.runner)}"
    return f"a GPU job ended in {code(run.gpu_result)} with no verdict: see its log"


def _mark(run: WorkflowRun) -> str:
    if not run.passed:
        return "❌"
    # CTest passes even where every test was skipped.
    unproven = any(job.unreadable or (job.skipped_tests and not job.checks) for job in run.jobs)
    return "⚠️" if unproven or run.decision == "no-runner" or _has_failure(run.checks) else "✅"


def _cases_table(cases: list[Case], most: int) -> str:
    references = {case.reference for case in cases if case.old_percent or case.new_percent}
    mixed = len(references) != 1

    def row(case: Case) -> list[str]:
        unit = UNITS.get(case.unit, "")
        share = " → ".join(f"{p:.1f}%" for p in (case.old_percent, case.new_percent) if p)
        if share and mixed:
            share += f" of {prose(reference_title(case.reference))}"
        return [
            code(case.name),
            *(f"{four_digits(value)} {unit}" if value else "" for value in (case.old, case.new)),
            change_text(case.change),
            share,
            prose(case.verdict),
            prose(case.resources),
        ]

    reference = "reference" if mixed else prose(reference_title(min(references)))
    header = ["Case", "Old", "New", "Change", f"% of {reference}", "Verdict", "Resources"]
    return markdown.table(header, [row(case) for case in cases], range(1, 5), most)


def _causes(changed: list[Case], most: int) -> str:
    """Only where the table cannot say it, and once for all cases that share it."""
    names: dict[str, list[str]] = {}
    for case in changed:
        told = case.verdict in ("regression", "improved") and case.accept
        if case.cause and not told:
            names.setdefault(case.cause, []).append(case.name)
    items = [
        code(first) + (f" and {len(rest)} more" if rest else "") + f": {prose(cause)}"
        for cause, (first, *rest) in names.items()
    ]
    return markdown.bullets(items, most)


def _how_to_accept(run: WorkflowRun, job: Job, check: Check) -> list[str]:
    parts = []
    # Both go into a command unquoted.
    if check.has_patch and re.fullmatch(r"[\w./-]{1,200}", job.runner + check.folder, re.ASCII):
        folder = f"build/run-{run.id}-{job.runner}"
        fetch = f"gh run download {run.id} --name gpu-{job.runner} --dir {folder}"
        advice = "**To accept these figures**, run this in your clone and commit."
        if any(case.verdict in ("regression", "missing") for case in check.changed):
            advice += " Give each lower figure a `reason:` in the baseline."
        apply = f"git apply {folder}/{check.folder}/baseline.patch"
        parts += [advice, markdown.commands([fetch, apply])]
    record = list(dict.fromkeys(c.accept for c in check.changed if 0 < len(c.accept) <= 1000))
    if record and not (parts and len(record) > MOST_COMMANDS):
        advice = "Or measure them" if parts else "**To accept these figures**, record them"
        rest = markdown.left_out(len(record) - MOST_COMMANDS)
        parts += [f"{advice} on that card:", markdown.commands(record[:MOST_COMMANDS]) + rest]
    return parts


def _check_parts(run: WorkflowRun, job: Job, check: Check, most: int) -> list[str]:
    parts = [f"#### {code(check.folder)} on {code(check.device)}"]
    if changed := sorted(check.changed, key=_rank):
        parts += [_cases_table(changed, most), _causes(changed, most)]
        parts += _how_to_accept(run, job, check)
    if rest := [case for case in check.cases if case.verdict in UNCHANGED]:
        parts.append(markdown.folded(f"Unchanged: {len(rest)}", _cases_table(rest, most)))
    if check.remarks:
        notes = markdown.bullets([f"Note: {prose(remark)}" for remark in check.remarks], most)
        parts.append(markdown.folded(f"Notes: {len(check.remarks)}", notes))
    return parts


def _job_parts(run: WorkflowRun, job: Job, most: int) -> list[str]:
    # A failed perf test whose table follows needs no line of its own.
    tabled = {f"{check.folder}/perf" for check in job.checks if check.changed}
    troubles = [
        *([] if job.built else ["The build failed."]),
        *(
            f"Failed: {code(name)} {prose(line)}".strip()
            for name, line in job.failed_tests.items()
            if name not in tabled
        ),
        *(f"Unreadable: {code(name)}" for name in job.unreadable),
        *(f"Skipped: {code(name)}" for name in job.skipped_tests),
    ]
    parts = (
        [f"#### Runner {code(job.runner)}", markdown.bullets(troubles, most)] if troubles else []
    )
    for check in sorted(job.checks, key=lambda check: not check.changed)[:most]:
        parts += _check_parts(run, job, check, most)
    if job.resources:
        rows = [[code(r.kernel), prose(r.change), prose(r.verdict)] for r in job.resources]
        parts += [
            f"#### Resources on {code(job.runner)}",
            markdown.table(["Kernel", "Change", "Verdict"], rows, range(0), most),
            "**To accept these**, run the log's `record --resources` command. It needs no GPU.",
        ]
    return parts


def text(run: WorkflowRun) -> str:
    """As many rows as a comment can hold."""
    jobs = sorted(run.jobs, key=lambda job: not job.failed_tests and job.built)
    body = ""
    for most in (400, 200, 100, 50, 20, 5, 1, 0):
        parts = [
            f"### {_mark(run)} kernelgate: {_verdict(run)}",
            *(part for job in jobs[:most] for part in _job_parts(run, job, most)),
            "A change is net of the machine's own drift, so it can differ from new over old."
            if run.checks
            else "",
            f"[The run]({run.url}) has the logs, and the reports as artifacts.",
        ]
        body = "\n\n".join(filter(None, parts)) + "\n"
        if len(body.encode()) <= MOST_BYTES:
            break
    return body
