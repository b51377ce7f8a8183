"""The README's results are those of the committed run."""

from pathlib import Path

from kernelgate_report.ladder import ladders
from kernelgate_report.results import load
from kernelgate_report.tables import ladder_table

ROOT = Path(__file__).parents[3]


def test_readme_shows_the_committed_run():
    results = load(
        [ROOT / "docs/results/h100.json"], profile=ROOT / "docs/results/h100-counters.json"
    )
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    sgemm = next(ladder for ladder in ladders(results) if ladder.family == "sgemm")
    assert ladder_table(sgemm, results.device).markdown() in readme

    naive, coalesced = (
        results.profiles[f"sgemm/{rung}/1024x1024x1024"].counters["sectors_per_request"]
        for rung in ("naive", "coalesced")
    )
    assert f"{naive:g} sectors per request in `naive`, and {coalesced:g} in" in readme
