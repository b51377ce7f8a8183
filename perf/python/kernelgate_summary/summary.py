"""The verdict of a workflow run, and the one text that is both its summary and its comment."""

import re
from dataclasses import dataclass

from kernelgate_report.table import Table

from . import markdown
from .jobs import DIFF, Check, Diff, Job
from .markdown import code, prose

MOST_BYTES = 60_000  # GitHub refuses a comment past 65,536 characters
LONGEST_COMMAND = 10_000
NOT_RUN = {
    "docs-only": "only documentation changed, so no GPU job ran",
    "no-runner": "no kernel ran, because the variable `KERNELGATE_RUNNERS` names no runner",
    "unreviewed": "a baseline changed, and the variable `KERNELGATE_RUNNERS` names no runner to "
    "review it on",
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
            readable = not any(job.unreadable for job in self.jobs)
            excused = all(diff.passed for diff in self.loosening_diffs)
            return self.gpu_result == "success" and readable and excused
        return self.plan_result == "success" and self.decision in ("docs-only", "no-runner")

    @property
    def loosening_diffs(self) -> list[Diff]:
        diffs = [job.diff for job in self.jobs if job.diff]
        return [diff for diff in diffs if diff.loosenings or not diff.passed]

    @property
    def checks(self) -> list[Check]:
        """Worst first."""
        checks = [check for job in self.jobs for check in job.checks]
        return sorted(
            checks, key=lambda check: (not check.failed, not check.changed, -check.severity)
        )

    @property
    def has_failed_check(self) -> bool:
        return any(check.failed for check in self.checks)

    @property
    def clean(self) -> bool:
        """Nothing to tell a reviewer, and no figure to accept."""
        changed = any(check.failed or check.changed for check in self.checks)
        return self.passed and not changed and not self.loosening_diffs


def _failure(run: WorkflowRun) -> str:
    for job in run.jobs:
        if not job.built:
            return f"the build failed on {code(job.runner)}"
        if job.failed_tests:
            return f"{code(next(iter(job.failed_tests)))} failed on {code(job.runner)}"
        if job.diff and not job.diff.passed:
            return prose(job.diff.headline)
        if job.untested_labels:
            return f"no test of {code(job.untested_labels[0])} ran on {code(job.runner)}"
        if job.runner and job.unreadable:
            return f"{code(job.runner)} left no readable {code(job.unreadable[0])}"
    return f"a GPU job ended in {code(run.gpu_result)} with no verdict: see its log"


def _verdict(run: WorkflowRun) -> str:
    if run.decision != "run":
        return NOT_RUN.get(run.decision, "planning the GPU jobs failed")
    if run.has_failed_check:
        return prose(run.checks[0].headline)
    if not run.passed:
        return _failure(run)
    if not run.clean:
        return prose((run.loosening_diffs or run.checks)[0].headline)
    count = sum(check.passes for check in run.checks)
    skipped = sum(len(job.skipped_tests) for job in run.jobs)
    passed = f"pass: {count} within tolerance" if run.checks else "pass"
    if unchecked := sum(check.unchecked for check in run.checks):
        passed += f", {unchecked} with unchecked values"
    return f"{passed}; tests skipped: {skipped}" if skipped else passed


def _mark(run: WorkflowRun) -> str:
    if not run.passed:
        return "❌"
    # Only because the project asked for it, with runner-optional or --report-only.
    return "⚠️" if run.decision == "no-runner" or run.has_failed_check else "✅"


def _loosening_parts(diffs: list[Diff], most: int) -> list[str]:
    # Every runner compares the same files.
    lines = dict.fromkeys(line for diff in diffs for line in diff.loosenings)
    if not lines:
        return []
    unexplained_first = sorted(lines, key=lambda line: bool(line[-1]))
    rows = [[*cells, reason or "NEEDS A REASON"] for *cells, reason in unexplained_first]
    header = ["Baseline", "Line", "Old", "New", "Change", "Effect", "Reason"]
    excused = all(diff.passed for diff in diffs)
    return [
        "#### This pull request loosens the gate",
        markdown.table(Table("", header, rows, text_columns=(0, 1, 5, 6)), most),
        "" if excused else "Restore each line that has no reason, or give it a `reason:`.",
    ]


def _command_parts(advice: str, command: str) -> list[str]:
    if len(command) > LONGEST_COMMAND:
        return [f"{advice} the command is under `accept` in the report, in the run's artifacts."]
    return [advice, markdown.commands([command])] if command else []


def _how_to_accept(run: WorkflowRun, job: Job, check: Check) -> list[str]:
    advice = "**To accept these figures**, record them on that card and commit the baseline:"
    parts = _command_parts(advice, check.accept)
    # Both go into a command unquoted.
    if check.has_patch and re.fullmatch(r"[\w./-]{1,200}", job.runner + check.folder, re.ASCII):
        folder = f"build/run-{run.id}-{job.runner}"
        fetch = f"gh run download {run.id} --name gpu-{job.runner} --dir {folder}"
        apply = f"git apply {folder}/{check.folder}/baseline.patch"
        advice = "Take the runner's figures in your clone, and commit."
        if " --reason " in check.accept:
            advice += " Give each lower figure a `reason:` in the baseline."
        body = f"{advice}\n\n{markdown.commands([fetch, apply])}"
        parts.append(markdown.folded("To accept them without that card", body))
    return parts


def _check_parts(run: WorkflowRun, job: Job, check: Check, most: int) -> list[str]:
    parts = [f"#### {code(check.folder)} on {code(check.device)}"]
    if check.changed:
        parts.append(markdown.table(check.changed, most))
        parts.append(markdown.bullets([prose(finding) for finding in check.findings], most))
    parts += _how_to_accept(run, job, check)
    if rest := check.unchanged:
        parts.append(markdown.folded(f"Unchanged: {len(rest.rows)}", markdown.table(rest, most)))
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
        *(f"No test ran with the label {code(label)}" for label in job.untested_labels),
        *(f"Missing or unreadable: {code(name)}" for name in job.unreadable),
        *(["The baselines were not compared with the base's."] if DIFF in job.unreadable else []),
        *(f"Skipped: {code(name)}" for name in job.skipped_tests),
    ]
    parts = (
        [f"#### Runner {code(job.runner)}", markdown.bullets(troubles, most)] if troubles else []
    )
    for check in sorted(job.checks, key=lambda check: not check.changed)[:most]:
        parts += _check_parts(run, job, check, most)
    advice = "**To accept these resources**, run this with the runner's compiler. It needs no GPU:"
    for suite in [suite for suite in job.resources if suite.changes or suite.accept][:most]:
        table = Table("", ["Kernel", "Change", "Verdict"], suite.changes, text_columns=(0, 1, 2))
        parts += [
            f"#### Resources on {code(job.runner)}",
            markdown.table(table, most) if table.rows else "",
            *_command_parts(advice, suite.accept),
        ]
    return parts


def text(run: WorkflowRun) -> str:
    """As many rows as a comment can hold."""
    jobs = sorted(run.jobs, key=lambda job: not job.failed_tests and job.built)
    body = ""
    for most in (400, 200, 100, 50, 20, 5, 1, 0):
        parts = [
            f"### {_mark(run)} kernelgate: {_verdict(run)}",
            *_loosening_parts(run.loosening_diffs, most),
            *(part for job in jobs[:most] for part in _job_parts(run, job, most)),
            f"[The run]({run.url}) has the logs, and the reports as artifacts.",
        ]
        body = "\n\n".join(filter(None, parts)) + "\n"
        if len(body.encode()) <= MOST_BYTES:
            break
    return body
