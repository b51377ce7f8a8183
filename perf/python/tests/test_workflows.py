"""The workflows: what actionlint cannot know, and a GPU job's steps on recorded runs."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
WORKFLOWS = {
    path.relative_to(ROOT).as_posix(): re.sub(r"(^| )#.*", "", path.read_text(), flags=re.MULTILINE)
    for path in (*ROOT.glob(".github/workflows/*.yml"), ROOT / "examples/gpu.yml")
}
JOBS = {
    f"{Path(file).stem}/{job.split(':')[0]}" + ("/example" if "examples" in file else ""): job
    for file, text in WORKFLOWS.items()
    for job in re.split(r"\n  (?=\w)", text.split("\njobs:")[1])[1:]
}


def test_no_step_is_a_ps1_file():
    windows = [name for name, job in JOBS.items() if re.search("runs-on:.*(windows|self-h)", job)]
    assert sorted(windows) == ["gate/gpu", "hosted/windows", "record/record"]
    for name in windows:
        assert re.search(r"defaults:\s+run:\s+shell: (cmd|cmake -P)", JOBS[name])
        assert JOBS[name].count("shell:") == 1


@pytest.mark.parametrize("file", WORKFLOWS)
def test_no_label_starts_a_run_and_no_matrix_is_empty(file):
    assert "labeled" not in WORKFLOWS[file]
    assert all("|| '[\"" in call for call in re.findall(r"fromJSON\(.*", WORKFLOWS[file]))


def test_only_the_comment_job_can_write_and_it_has_none_of_the_pull_request():
    writers = [name for name, job in JOBS.items() if name.startswith("gate/") and ": write" in job]
    assert writers == ["gate/comment"]
    job = JOBS["gate/comment"]
    assert "runs-on: ubuntu" in job
    assert re.findall(r"- \*(\S+)", job) == ["trusted-scripts", "reports"]
    assert "actions/checkout" not in job


def test_a_pull_request_cannot_edit_the_scripts_that_admit_it_and_judge_it():
    trusted = JOBS["gate/plan"].split("- &trusted-scripts")[1].split("\n      - ")[0]
    assert "== github.repository && github.event.pull_request.base.sha ||" in trusted
    for name in ("gate/plan", "gate/status"):
        assert re.findall(r"- [&*](\S*scripts)", JOBS[name]) == ["trusted-scripts"]


PROJECT = """
cmake_minimum_required(VERSION 3.25)
project(adopter NONE)
enable_testing()
file(WRITE "${CMAKE_BINARY_DIR}/launcher" "$ENV{CMAKE_CUDA_COMPILER_LAUNCHER}")
file(WRITE "${CMAKE_BINARY_DIR}/option" "${OPTION}")
add_test(suite/correctness/mine sh -c "echo 'wrong: mine/7x7x7' && exit ${WRONG}")
add_test(suite/perf "${PROGRAM}" check --run "${RUN}" --baseline "${CMAKE_SOURCE_DIR}/card.yaml"
  --reports "${CMAKE_BINARY_DIR}/reports/suite")
add_test(suite/memcheck sh -c "exit 77")
set_tests_properties(suite/correctness/mine PROPERTIES LABELS correctness)
set_tests_properties(suite/perf PROPERTIES LABELS perf)
set_tests_properties(suite/memcheck PROPERTIES LABELS sanitizer SKIP_RETURN_CODE 77)
"""


@pytest.fixture
def run(tmp_path):
    """Runs a command in an adopter's checkout, as a job would."""
    program = os.environ.get("KERNELGATE_PROGRAM")
    if not program or os.name == "nt":
        pytest.skip("needs KERNELGATE_PROGRAM and a POSIX shell")
    project, tools = tmp_path / "my project", tmp_path / "José"
    project.mkdir()
    tools.mkdir()
    (tools / "ccache").touch(0o755)
    (tools / "kernelgate").symlink_to(program)
    (project / ".kernelgate").symlink_to(ROOT)
    (project / "CMakeLists.txt").write_text(PROJECT)
    shutil.copy(ROOT / "tests/data/replay/baseline.yaml", project / "card.yaml")
    variables = {
        "PATH": os.pathsep.join(map(str, (tools, Path(sys.executable).parent, os.environ["PATH"]))),
        "PYTHONPATH": str(ROOT / "perf/python"),
        "RUNNER_LABEL": "rtx4060",
        "GITHUB_SERVER_URL": "https://github.test",
        "GITHUB_REPOSITORY": "owner/project",
        "GITHUB_RUN_ID": "42",
        "DECISION": "run",
        "PLAN_RESULT": "success",
    }

    def run_command(code, *command, **more):
        done = subprocess.run(
            command, cwd=project, env=variables | more, capture_output=True, text=True
        )
        assert done.returncode == code, done.stdout + done.stderr
        return done.stdout

    def gpu_job(code, options, labels, built=True):
        """Returns the run's summary."""
        options += f" '-DPROGRAM={tools}/kernelgate' '-DRUN={ROOT}/tests/data/replay/slowed.json'"
        steps = re.findall(r"run: (include.*)", JOBS["gate/gpu"])
        for step, expected in zip(steps, (0, code) if built else (1,), strict=built):
            (tmp_path / "step").write_text(step)
            run_command(
                expected, "cmake", "-P", tmp_path / "step", CMAKE_OPTIONS=options, LABELS=labels
            )
        status = (sys.executable, "-m", "kernelgate_summary", "status", "build/reports")
        return run_command(code, *status, GPU_RESULT="failure" if code else "success")

    run_command.gpu_job, run_command.project = gpu_job, project
    run_command(0, "git", "init", "--quiet")
    run_command(0, "git", "add", "card.yaml")
    run_command(
        0, "git", "-c", "user.name=test", "-c", "user.email=test@localhost", "commit", "-m", "first"
    )
    return run_command


def test_a_slowed_kernel_goes_from_the_runner_to_the_summary_and_the_html_report(run):
    summary = run.gpu_job(1, "-DWRONG=0", "correctness perf")
    assert summary.startswith("### ❌ kernelgate: regression:")
    assert re.search(
        r"\| `\S+` \| [\d,]+ GFLOPS \| [\d,]+ GFLOPS \|.*% → .*\| regression \|", summary
    )
    assert str(run.project) not in summary
    assert (run.project / "build/launcher").read_text().endswith("/ccache")

    assert (run.project / "build/reports/suite/history.json").exists()
    pytest.importorskip("matplotlib")
    run(0, ".kernelgate/ci/draw-reports", "build/reports", "html")
    assert "% of cuBLAS" in (run.project / "html/suite/history.svg").read_text(encoding="utf-8")


def test_a_windows_runner_keeps_backslashes_and_its_patch_applies_on_linux(run):
    card = run.project / "card.yaml"
    (run.project / ".gitattributes").write_text("*.yaml text=auto\n")
    run(0, "git", "config", "core.autocrlf", "true")
    run(0, "git", "config", "core.eol", "crlf")
    card.unlink()
    settings = dict(re.findall(r'(GIT_CONFIG_\w+): "?([\w.]+)', JOBS["gate/gpu"]))
    run(0, "git", "checkout", "card.yaml", **settings)
    run.gpu_job(1, r'"-DOPTION=C:\My Tools\new;89"', "perf")
    assert (run.project / "build/option").read_text() == r"C:\My Tools\new;89"

    shutil.rmtree(run.project / ".git")
    shutil.copy(ROOT / "tests/data/replay/baseline.yaml", card)
    run(0, "git", "apply", "build/reports/suite/baseline.patch")
    assert "gflops: 7718," in card.read_text()


def test_a_wrong_kernel_is_named_and_not_timed(run):
    summary = run.gpu_job(1, "-DWRONG=3", "correctness perf")
    assert "- Failed: `suite/correctness/mine` wrong: `mine/7x7x7`" in summary
    assert not (run.project / "build/reports/suite").exists()


def test_a_skipped_test_is_named_and_a_label_without_tests_fails(run):
    summary = run.gpu_job(0, "", "sanitizer|counters")
    assert summary.startswith("### ⚠️")
    assert "- Skipped: `suite/memcheck`" in summary
    run.gpu_job(1, "", "counters")


def test_a_failed_build_is_the_verdict(run):
    assert "the build failed on `rtx4060`" in run.gpu_job(
        1, "--no-such-option", "perf", built=False
    )
