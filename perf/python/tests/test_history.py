import pytest

from kernelgate_report.__main__ import main
from kernelgate_report.fields import InputError
from kernelgate_report.history import climbs
from kernelgate_report.results import load

COMMITS = [{"hash": f"abc000{i}", "date": "2027-01-04", "subject": f"step {i}"} for i in range(3)]


def case(name, *percents, **fields):
    line = {"unit": "gflops", "reference": "cublas", **fields}
    steps = [
        {"commit": commit} | (line | {"figure": 10 * p, "percent_of_reference": p} if p else {})
        for commit, p in enumerate(percents)
    ]
    return {"name": name, "steps": steps}


def test_a_family_is_plotted_at_the_largest_cube_that_its_kernels_share(write):
    cases = [
        {"name": "scan/1024", "steps": [{"commit": 1, "unit": "us", "figure": 8}]},
        case("sgemm/mine/8192x8192x8192", 3),
        *(
            case(f"sgemm/mine/{shape}", 2, 30, 90)
            for shape in ("512x512x512", "64x64x64", "9000x9000x8")
        ),
        *(
            case(f"sgemm/gone/{shape}", 5, None)
            for shape in ("512x512x512", "64x64x64", "9000x9000x8")
        ),
    ]
    sgemm, scan = climbs(load([], history=write(cases, commits=COMMITS)).history)
    assert (sgemm.title, sgemm.reference) == ("sgemm 512x512x512", "cublas")
    assert sgemm.kernels == {"mine": {0: 2, 1: 30, 2: 90}, "gone": {0: 5, 1: None}}
    assert (scan.unit, scan.kernels) == ("us", {"scan": {1: 8}})


def test_a_history_alone_gives_the_plot_and_the_reasons(write, tmp_path):
    pytest.importorskip("matplotlib")
    cases = [case("sgemm/mine/512x512x512", 2, 90), case("sgemm/safe/512x512x512", 9, reason="why")]
    history = write(cases, commits=COMMITS, notes=["this clone is shallow"])
    assert main(["--history", str(history), "--out", str(tmp_path / "out")]) == 0
    assert "mine: 90%" in (tmp_path / "out/history.svg").read_text(encoding="utf-8")
    page = (tmp_path / "out/report.html").read_text(encoding="utf-8")
    assert "sgemm/safe/512x512x512: why" in page
    assert "this clone is shallow" in page


def test_a_file_that_is_no_history_is_named(write):
    with pytest.raises(InputError, match="kernelgate history --json"):
        load([], history=write([]))
    with pytest.raises(InputError, match=r"steps\[0\]: `commit`"):
        load([], history=write([case("a", 1)], commits=[]))
