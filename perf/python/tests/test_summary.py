"""The status, the summary and the comment, from synthetic artifacts and a stand-in for `gh`."""

import json
import os
import re
import sys
from pathlib import Path

import pytest

from kernelgate_summary import markdown
from kernelgate_summary.__main__ import main

pytestmark = pytest.mark.skipif(os.name == "nt", reason="these steps run on hosted Linux")

HEADER = ["case", "speed", "% of cublas", "baseline", "change", "verdict"]
PASSING = ["sgemm/steady", "100.2 GFLOPS", "", "100.0", "+0.2%", "pass"]
SLOWED = ["sgemm/mine", "1000 GFLOPS", "10.0%", "6000", "6.0x the time", "regression"]
FINDING = "regression: sgemm/mine: it is slower; registers 96 -> 168"
ACCEPT = "build/kernelgate record --filter sgemm/mine --filter sgemm/other --reason why"
HALVED = {
    "name": "sgemm/tiled/512x512x512",
    "old": "8552 GFLOPS",
    "new": "4276 GFLOPS",
    "change": "2.0x the time",
    "effect": "lower figure",
    "loosens": True,
    "reason": "now checks its bounds",
}
HOSTILE = [
    "@octocat and @org/team",
    "www.example.com https://example.com a@example.com",
    "#1 GH-2 owner/project#3 :tada:",
    "**bold** _it_ ~~gone~~ $x$ [a](b) ![a](b)",
    "<img src=x> </details> <!-- &amp;",
    "a|b \\| ` @one `` @two ``` @three\\",
    "`@one` `` `@two`@three` `a|b`: ` `",
    "line\n# heading\r\n::error::x \u202e",
]


def report_of(rows):
    changed = [row for row in rows if row[-1] != "pass"]
    failed = any(row[-1] != "improved" for row in changed)
    return {
        "format": 1,
        "device": {"name": "Card"},
        "headline": "a verdict",
        "exit_code": int(failed),
        "changed": {"header": HEADER, "rows": changed},
        "unchanged": {"header": HEADER, "rows": [row for row in rows if row[-1] == "pass"]},
        "cases": [{"name": row[0], "verdict": row[-1]} for row in rows],
    }


class Workflow:
    def __init__(self, folder, monkeypatch):
        self.artifacts, self.state, self.set = (
            folder / "reports",
            folder / "github.json",
            monkeypatch.setenv,
        )
        gh = folder / "gh"
        gh.write_text(
            f"#!{sys.executable} -S\n" + Path(__file__).with_name("fake_gh.py").read_text()
        )
        gh.chmod(0o755)
        self.on_github()
        for name, value in {
            "PATH": folder,
            "FAKE_GITHUB": self.state,
            "GITHUB_SERVER_URL": "https://github.test",
            "GITHUB_REPOSITORY": "owner/project",
            "GITHUB_RUN_ID": 42,
            "GITHUB_EVENT_NAME": "pull_request",
            "PULL": 7,
            "HEAD_SHA": "abc",
        }.items():
            self.set(name, str(value))

    def on_github(self, **state):
        self.state.write_text(json.dumps({"head": "abc", "comments": []} | state))

    def upload(self, rows, runner="rtx4060", folder="", lines=(), **report):
        artifact = self.artifacts / folder
        (artifact / "suite").mkdir(parents=True, exist_ok=True)
        job = {"format": 1, "runner": runner, "built": True}
        (artifact / "job.json").write_text(json.dumps(job))
        diff = {
            "format": 1,
            "exit_code": int(any(line["loosens"] and not line["reason"] for line in lines)),
            "headline": "loosened",
            "files": [{"path": "baselines/card.yaml", "lines": lines}] if lines else [],
        }
        (artifact / "diff.json").write_text(json.dumps(diff))
        (artifact / "suite/report.json").write_text(json.dumps(report_of(rows) | report))
        if any(row[-1] != "pass" for row in rows):
            (artifact / "suite/baseline.patch").write_text("a patch")
        else:
            (artifact / "suite/baseline.patch").unlink(missing_ok=True)

    def step(self, step, gpu, decision="run", plan="success"):
        for name, value in {"DECISION": decision, "PLAN_RESULT": plan, "GPU_RESULT": gpu}.items():
            self.set(name, value)
        return main([step, str(self.artifacts)])

    def comments(self, *results):
        assert self.step("comment", *results) == 0
        return [comment["body"] for comment in json.loads(self.state.read_text())["comments"]]


@pytest.fixture
def workflow(tmp_path, monkeypatch):
    return Workflow(tmp_path, monkeypatch)


def test_one_comment_opens_at_the_first_change_and_turns_green(workflow):
    workflow.upload([PASSING])
    assert workflow.comments("success") == []

    workflow.upload(
        [PASSING, SLOWED], headline="regression: it is slower", accept=ACCEPT, findings=[FINDING]
    )
    (red,) = workflow.comments("failure")
    shown, patch, folded = red.split("<details>")
    assert shown.splitlines()[1] == "### ❌ kernelgate: regression: it is slower"
    assert "| case | speed | % of cublas | baseline | change | verdict |" in shown
    assert "| `sgemm/mine` | 1000 GFLOPS | 10.0% | 6000 | 6.0x the time | regression |" in shown
    assert "- regression: `sgemm/mine`: it is slower; registers 96 -> 168\n" in shown
    assert shown.split("```")[1::2] == [f"\n{ACCEPT}\n"]
    assert "gh run download 42 --name gpu-rtx4060 --dir build/run-42-rtx4060\n" in patch
    assert "git apply build/run-42-rtx4060/suite/baseline.patch\n" in patch
    assert "`reason:`" in patch
    assert "steady" not in shown
    assert "| `sgemm/steady` | 100.2 GFLOPS |  | 100.0 | +0.2% | pass |" in folded

    workflow.upload([PASSING])
    (green,) = workflow.comments("success")
    assert "✅ kernelgate: pass" in green
    assert "accept" not in green


def test_unchecked_values_are_counted_apart(workflow, capfd):
    cases = [{"verdict": "pass"}, {"verdict": "pass", "unchecked": "its order is random"}]
    workflow.upload([PASSING, PASSING], cases=cases)
    workflow.step("status", "success")
    assert "2 within tolerance, 1 with unchecked values" in capfd.readouterr().out


def test_a_gain_opens_a_comment_and_needs_no_reason(workflow):
    workflow.upload([[*SLOWED[:-2], "2.5x the speed", "improved"]])
    (comment,) = workflow.comments("success")
    assert all(text in comment for text in ("✅", "2.5x the speed", "git apply"))
    assert "`reason:`" not in comment


def test_a_loosening_with_a_reason_passes_and_is_shown_once(workflow, capfd):
    gain = HALVED | {"name": "sgemm/faster", "loosens": False, "reason": ""}
    for runner in ("a", "b"):
        workflow.upload([PASSING], runner, f"gpu-{runner}", [gain])
    assert workflow.comments("success") == []

    for runner in ("a", "b"):
        workflow.upload([PASSING], runner, f"gpu-{runner}", [gain, HALVED])
    assert workflow.step("status", "success") == 0
    assert "::warning::" in capfd.readouterr().err
    (comment,) = workflow.comments("success")
    row = (
        "| `baselines/card.yaml` | `sgemm/tiled/512x512x512` | 8552 GFLOPS | 4276 GFLOPS "
        "| 2.0x the time | lower figure | now checks its bounds |"
    )
    assert "### ✅ kernelgate: loosened\n" in comment
    assert comment.count(row) == 1
    assert "sgemm/faster" not in comment


def test_a_loosening_without_a_reason_fails_and_comes_first(workflow):
    workflow.upload([PASSING], lines=[HALVED, HALVED | {"name": "other", "reason": ""}])
    assert workflow.step("status", "success") == 1
    (comment,) = workflow.comments("failure")
    assert "### ❌ kernelgate: loosened\n" in comment
    assert comment.index("| NEEDS A REASON |") < comment.index("now checks its bounds")


@pytest.mark.parametrize("lost", ["diff.json", "job.json"])
def test_every_runner_of_a_pull_request_must_leave_its_results(workflow, lost):
    assert workflow.step("status", "success") == 1
    for runner in ("a", "b"):
        workflow.upload([PASSING], runner, f"gpu-{runner}")
    (workflow.artifacts / "gpu-b" / lost).unlink()
    assert workflow.step("status", "success") == 1
    assert f"- Missing or unreadable: `{lost}`" in workflow.comments("success")[0]
    workflow.set("GITHUB_EVENT_NAME", "push")
    assert workflow.step("status", "success") == (lost == "job.json")


def test_a_regression_that_only_reports_is_not_green(workflow):
    workflow.upload([SLOWED])
    assert "⚠️" in workflow.comments("success")[0]


def test_only_our_own_comment_is_edited_on_whichever_page(workflow):
    quoted = {"user": {"login": "visitor"}, "body": "<!-- kernelgate -->\nmine"}
    other = {"user": {"login": "github-actions[bot]"}, "body": "coverage"}
    earlier = [quoted, other, {"user": None, "body": ""}] * 40
    workflow.on_github(comments=[comment | {"id": i} for i, comment in enumerate(earlier)])
    workflow.upload([SLOWED])
    workflow.comments("failure")
    *theirs, ours = workflow.comments("skipped", "docs-only")
    assert theirs == [comment["body"] for comment in earlier]
    assert "✅ kernelgate: only documentation" in ours


def test_an_older_commit_writes_nothing_and_a_refusal_is_an_error(workflow):
    workflow.upload([SLOWED])
    workflow.on_github(head="newer")
    assert workflow.comments("failure") == []
    workflow.on_github(read_only=True)
    assert workflow.step("comment", "failure") == 2


@pytest.mark.parametrize("text", HOSTILE)
def test_names_stay_text(workflow, text):
    table = {"header": [text] * 7, "rows": [[text] * 7]}
    report = {"headline": text, "accept": text, "notes": [text], "device": {"name": text}}
    report |= {"changed": table, "findings": [text]}
    line = dict.fromkeys(HALVED, text) | {"loosens": True}
    workflow.upload([SLOWED], runner=text, lines=[line], **report)
    (comment,) = workflow.comments("failure")
    outside_code = re.sub(r"(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)", "", comment, flags=re.DOTALL)
    ours = r"<!-- kernelgate -->|^#+ |\*\*To accept these figures\*\*|</?summary>|\[The run\]\(\S+"
    rest = re.sub(ours, "", outside_code, flags=re.MULTILINE).replace("<details>", "", 1)
    assert not re.search(
        r"[@#*_~$\[<&`\\\r\u202e]|example|GH-|:\w", rest.replace("</details>", "", 1)
    )
    assert "gh run download" not in comment
    rows = [line for line in comment.splitlines() if line.startswith("|")]
    assert {len(re.findall(r"(?<!\\)\|", row)) for row in rows} == {8}


def test_plain_words_stay_out_of_code():
    assert markdown.prose("a/b: 3.1% slower (`x`)") == "`a/b`: 3.1% slower `` (`x`) ``"


def test_a_command_in_a_note_stays_whole(workflow):
    command = "kernelgate profile --filter '@a *b*' --suite " + "long/" * 70
    workflow.upload([SLOWED], notes=[f"To see more, run `{command}`. Or not"])
    assert f"- Note: To see more, run `{command}`. Or not\n" in workflow.comments("failure")[0]


def test_a_command_too_long_for_a_comment_is_not_cut(workflow):
    workflow.upload([SLOWED], accept=ACCEPT * 1000)
    (comment,) = workflow.comments("failure")
    assert "under `accept` in the report" in comment
    assert ACCEPT not in comment


def test_thousands_of_cases_fit_with_the_worst_first(workflow):
    rows = [[f"{i}" + "é" * 400, *SLOWED[1:]] for i in range(3000)]
    workflow.upload([SLOWED], "slowed", "gpu-a", severity=6)
    workflow.upload(rows, "busy", "gpu-b", headline="the worst", severity=7)
    (comment,) = workflow.comments("failure")
    assert "kernelgate: the worst" in comment
    assert "| `0é" in comment
    assert len(comment) < 65_536
    assert "more, in the run's artifacts" in comment
    assert "gpu-busy" in comment


@pytest.mark.parametrize("text", ["", "[" * 10**5, '{"format": 1, "cases": 3}'], ids=len)
@pytest.mark.parametrize("file", ["suite/report.json", "ctest-perf.xml", "diff.json"])
def test_an_unreadable_report_is_named_and_fails(workflow, file, text):
    workflow.upload([PASSING])
    (workflow.artifacts / file).write_text(text)
    assert workflow.step("status", "success") == 1
    (comment,) = workflow.comments("success")
    assert f"❌ kernelgate: `rtx4060` left no readable `{file}`" in comment


@pytest.mark.parametrize("rows", [[["a"]], [[1] * 6], ["abcdef"], 3])
def test_a_table_that_is_not_rows_of_text_is_unreadable(workflow, rows):
    workflow.upload([PASSING], changed={"header": HEADER, "rows": rows})
    assert "left no readable `suite/report.json`" in workflow.comments("success")[0]


def test_a_failed_check_without_tables_still_gives_its_verdict_and_command(workflow):
    workflow.upload([SLOWED], changed=None, unchanged=None, accept=ACCEPT)
    (comment,) = workflow.comments("success")
    assert all(text in comment for text in ("⚠️ kernelgate: a verdict", ACCEPT))


def test_changed_resources_are_listed(workflow):
    workflow.upload([PASSING])
    kernels = [
        {"name": "sm_89/mine", "verdict": "regression", "cause": "new spills: spills 0 -> 64"},
        {"name": "sm_89/steady", "verdict": "pass", "cause": None},
    ]
    report = {"cases": kernels, "accept": "build/kernelgate record --resources"}
    (workflow.artifacts / "suite/resources.json").write_text(json.dumps(report))
    (comment,) = workflow.comments("failure")
    assert "| `sm_89/mine` | new spills: spills 0 -> 64 | regression |" in comment
    assert "sm_89/steady" not in comment
    assert "```\nbuild/kernelgate record --resources\n```" in comment


@pytest.mark.parametrize(
    ("decision", "plan", "gpu", "code", "verdict"),
    [
        ("run", "success", "success", 0, "✅ kernelgate: pass"),
        ("run", "success", "failure", 1, "❌ kernelgate: a GPU job ended in `failure`"),
        ("run", "success", "cancelled", 1, "`cancelled`"),
        ("run", "success", "skipped", 1, "`skipped`"),
        ("docs-only", "success", "skipped", 0, "only documentation"),
        ("no-runner", "success", "skipped", 0, "⚠️ kernelgate: no kernel ran"),
        ("no-runner", "failure", "skipped", 1, "❌ kernelgate: no kernel ran"),
        ("unreviewed", "failure", "skipped", 1, "❌ kernelgate: a baseline changed"),
        ("unapproved", "failure", "skipped", 1, "run-on-gpu"),
        ("", "failure", "skipped", 1, "planning the GPU jobs failed"),
    ],
)
def test_a_passing_report_does_not_outweigh_a_job_that_failed(
    workflow, capfd, decision, plan, gpu, code, verdict
):
    workflow.upload([PASSING])
    assert workflow.step("status", gpu, decision, plan) == code
    assert verdict in capfd.readouterr().out.splitlines()[0]
