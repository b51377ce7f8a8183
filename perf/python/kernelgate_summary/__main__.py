"""Steps of .github/workflows/gate.yml, which sets the variables that they read."""

import argparse
import subprocess
import sys
from os import environ
from pathlib import Path

from . import comment, jobs, summary


def _workflow_run(artifacts: Path) -> summary.WorkflowRun:
    decision, run_id = environ["DECISION"], environ["GITHUB_RUN_ID"]
    pull_request = environ["GITHUB_EVENT_NAME"] == "pull_request"
    return summary.WorkflowRun(
        decision=decision,
        plan_result=environ["PLAN_RESULT"],
        gpu_result=environ["GPU_RESULT"],
        # Where no GPU job ran, the artifacts are an earlier attempt's.
        jobs=jobs.load(artifacts, pull_request=pull_request) if decision == "run" else [],
        url=f"{environ['GITHUB_SERVER_URL']}/{environ['GITHUB_REPOSITORY']}/actions/runs/{run_id}",
        id=run_id,
    )


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="kernelgate_summary", description=__doc__)
    parser.add_argument(
        "step",
        choices=("status", "comment"),
        help="print the summary and exit 1 unless the gate passed, or write it as the comment",
    )
    parser.add_argument("artifacts", type=Path, metavar="DIR", help="what the GPU jobs uploaded")
    options = parser.parse_args(arguments)
    if missing := [name for name in _variables(options.step) if name not in environ]:
        parser.error(f"set {', '.join(missing)}")
    run = _workflow_run(options.artifacts)
    if options.step == "status":
        sys.stdout.buffer.write(summary.text(run).encode())
        if not run.passed:
            print("::error::The GPU gate failed. The run's summary says why.", file=sys.stderr)
        elif run.loosening_diffs:  # a fork's pull request gets no comment
            print("::warning::A baseline was loosened. See the run's summary.", file=sys.stderr)
        return 0 if run.passed else 1
    try:
        pull = environ["GITHUB_REPOSITORY"], int(environ["PULL"]), environ["HEAD_SHA"]
        print(comment.publish(*pull, summary.text(run), clean=run.clean))
    except (subprocess.CalledProcessError, OSError) as error:
        print(f"No comment was written: {error}", file=sys.stderr)
        return 2
    return 0


def _variables(step: str) -> list[str]:
    github = ["GITHUB_EVENT_NAME", "GITHUB_RUN_ID", "GITHUB_SERVER_URL", "GITHUB_REPOSITORY"]
    pull = ["PULL", "HEAD_SHA"] if step == "comment" else []
    return ["DECISION", "PLAN_RESULT", "GPU_RESULT", *github, *pull]


if __name__ == "__main__":
    sys.exit(main())
