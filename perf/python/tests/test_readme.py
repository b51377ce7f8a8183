"""The README shows the committed run, and code that the package tests build."""

from pathlib import Path

from kernelgate_report.ladder import ladders
from kernelgate_report.results import load
from kernelgate_report.tables import ladder_table

ROOT = Path(__file__).parents[3]
README = (ROOT / "README.md").read_text(encoding="utf-8")


def test_readme_shows_the_committed_run():
    results = load([ROOT / "docs/results/h100-sgemm.json"])
    sgemm = next(ladder for ladder in ladders(results) if ladder.family == "sgemm")
    assert ladder_table(sgemm, results.device).markdown() in README


def test_readme_quotes_the_example():
    quoted = README.split("```cuda\n")[1].split("```")[0].splitlines()
    example = (ROOT / "examples/plain_sgemm.cu").read_text(encoding="utf-8").splitlines()
    assert quoted == [line for line in example if "kernelgate" in line and "//" not in line]
