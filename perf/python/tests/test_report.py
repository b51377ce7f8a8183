from xml.etree import ElementTree

import pytest
from conftest import gemm, timed

from kernelgate_report import sections
from kernelgate_report.__main__ import main
from kernelgate_report.ladder import ladders
from kernelgate_report.results import load
from kernelgate_report.tables import ladder_table

PICTURES = {"ladder", "stride", "saxpy-block", "saxpy-length", "roofline", "tolerance", "history"}
ODD = "_<b>$x^$|*&\x01"


@pytest.fixture
def everything(write):
    """Arguments that give every picture, with a kernel whose name is markup in three languages."""
    pytest.importorskip("matplotlib")
    odd = gemm(f"sgemm/{ODD}", 512, 9000, intensity=8)
    cases = [odd]
    for x in (32, 64):
        cases.append(timed(f"copy/stride_{x // 32}/1000", x, bytes=8000))
        cases.append(timed(f"saxpy/{ODD}/block{x}/1000", x, 30, bytes=12000))
        cases.append(timed(f"saxpy/{ODD}/{x}", x, 30, bytes=12 * x))
    verdicts = [
        {
            "name": odd["name"],
            "verdict": "regression",
            "change": -0.6,
            "change_text": "2.5x the time",
            "tolerance": 0.02,
        },
        {"name": "new", "verdict": "unrecorded", "change": None, "tolerance": None},
    ]
    counters = [{"name": odd["name"], "counters": {"dram_bytes": 2**21, "sm_percent": None}}]
    check = write(verdicts, "check.json", headline=ODD, changed={"header": [ODD], "rows": [[ODD]]})
    steps = [{"commit": 0, "figure": 9000, "unit": "gflops", "reason": ODD}]
    commits = [{"hash": "1a2b3c4", "date": "2027-01-04", "subject": ODD}]
    history = write(
        [{"name": odd["name"], "steps": steps}], "history.json", commits=commits, notes=[ODD]
    )
    profile = write(counters, "profile.json")
    return [str(write(cases)), f"--check={check}", f"--profile={profile}", f"--history={history}"]


def sweep(family):
    """Settings whose order at one size is the reverse of that at the other, where few are timed."""
    small = [gemm(f"{family}/{i}", 512, 1000 + 100 * i) for i in range(30)]
    return small + [gemm(f"{family}/{i}", 4096, 9000 - 100 * i) for i in range(10)]


def report(arguments, folder):
    assert main([*arguments, "--out", str(folder)]) == 0
    return {path.name: path.read_text(encoding="utf-8") for path in folder.iterdir()}


def test_every_picture_is_written_the_same_each_time_and_names_stay_text(everything, tmp_path):
    files = report(everything, tmp_path / "first")
    assert files == report(everything, tmp_path / "second")
    assert {name[:-4] for name in files if name.endswith(".svg")} == PICTURES
    for stem in PICTURES - {"stride"}:
        assert ODD[:-1] in "".join(ElementTree.fromstring(files[f"{stem}.svg"]).itertext())
    assert "2.5x the time, regression" in files["tolerance.svg"]
    assert r"\_\<b\>\$x^\$\|\*\&" in files["ladder.md"]
    assert "<b>" not in files["report.html"]
    assert files["report.html"].count("src=") == files["report.html"].count('src="data:') == 7


def test_the_page_opens_with_the_verdict_its_cases_and_the_ladder(write, tmp_path, monkeypatch):
    monkeypatch.setattr(sections, "find_spec", lambda name: None)
    run = write([gemm("sgemm/mine", 512, 900), *sweep("a_plan")])
    verdicts = [
        {"name": "kept", "verdict": "pass", "change": 0},
        {"name": "slowed", "verdict": "regression", "change": -0.078},
    ]
    changed = {"header": ["case", "change", "verdict"], "rows": [["slowed", "-7.8%", "regression"]]}
    check = write(
        verdicts, "check.json", verdict="regression", headline="regression: slowed", changed=changed
    )
    page = report([str(run), f"--check={check}"], tmp_path / "out")["report.html"]
    order = ['bad">regression: slowed', "-7.8%", "sgemm against", "<nav>", "<details>", "512³: 29"]
    places = [page.index(text) for text in order]
    assert places == sorted(places)
    assert "kept" not in page


def test_a_sweep_shows_the_best_few_of_each_shape_and_lists_all(write):
    pytest.importorskip("matplotlib")
    from kernelgate_report.pictures.rungs import draw

    (ladder,) = ladders(load([write(sweep("plan"))]))
    names = [[tick.get_text() for tick in p.get_yticklabels()] for p in draw(ladder, "").axes]
    assert names == [["29", "28", "27", "26", "25"], ["0", "1", "2", "3", "4"]]
    rows = ladder_table(ladder, "").rows
    assert (len(rows), rows[0], rows[30][0]) == (40, ["512³: 29", "3,900", "7.8%"], "4096³: 0")


@pytest.mark.parametrize("phone", [False, True])
def test_no_label_crosses_the_references_line(write, phone):
    pytest.importorskip("matplotlib")
    from kernelgate_report.pictures.rungs import draw

    cases = [gemm(f"sgemm/{share}", 512, 500 * share) for share in (1, 80, 99, 100, 101, 400)]
    picture = draw(ladders(load([write(cases)]))[0], "", phone=phone)
    picture.draw_without_rendering()
    (panel,) = picture.axes
    line = panel.lines[0].get_window_extent().x0
    assert [label.get_window_extent().containsx(line) for label in panel.texts] == [False] * 6


def test_a_picture_without_data_names_its_command(write, tmp_path, capsys):
    pytest.importorskip("matplotlib")
    files = report([str(write([timed("softmax/mine/4096", 10)]))], tmp_path / "out")
    assert set(files) == {"report.html", "cases.md"}
    assert "kernelgate check --json" in files["report.html"]
    assert 'kernelgate run --sweeps --filter "copy/*"' in capsys.readouterr().out


def test_without_matplotlib_the_tables_are_still_written(write, tmp_path, monkeypatch):
    monkeypatch.setattr(sections, "find_spec", lambda name: None)
    files = report([str(write([gemm("sgemm/mine", 512, 900)]))], tmp_path / "out")
    assert set(files) == {"report.html", "ladder.md", "cases.md"}
    assert "pip install matplotlib" in files["report.html"]


def test_the_roofline_divides_work_by_measured_traffic(write):
    pytest.importorskip("matplotlib")
    from kernelgate_report.pictures.roofline import points

    run = write([gemm("sgemm/tiled", size, 9000, intensity=8) for size in (512, 1024)])
    profile = write([{"name": "sgemm/tiled/512x512x512", "counters": {"dram_bytes": 2**21}}], "p")
    (point,) = points(load([run], profile=profile))
    assert point.intensities == {"predicted": 8, "dram_bytes": 128}
    assert point.gflops == pytest.approx(9000)


@pytest.mark.parametrize(
    ("text", "cause"),
    [(None, "No such file"), ('{"format": 1,\n', "line 2"), ('{"format": 2}', '"format": 1')],
)
def test_a_bad_file_is_exit_2_and_writes_nothing(tmp_path, capsys, text, cause):
    if text:
        (tmp_path / "run.json").write_text(text)
    assert main([str(tmp_path / "run.json"), "--out", str(tmp_path / "out")]) == 2
    message = capsys.readouterr().err
    assert "run.json" in message
    assert cause in message
    assert not (tmp_path / "out").exists()


def test_the_references_memory_stands_beside_the_kernels(write, tmp_path, monkeypatch):
    monkeypatch.setattr(sections, "find_spec", lambda _: None)
    run = write([timed("k/a", 8, memory_bytes=16, reference_memory_bytes=48)], "run.json")
    table = report([str(run)], tmp_path / "out")["launches.md"]
    assert "| k/a | 8 |  |  | 16 | 48 |  |  |  |" in table


def test_the_page_shows_the_other_figures_and_names_their_losses(write, tmp_path, monkeypatch):
    monkeypatch.setattr(sections, "find_spec", lambda _: None)
    figures = {"warm_us": [3.4, 3.4, 9], "host_us": 203, "memory_bytes": 0}
    runs = [
        write([timed("k/a", 8, repeatable=holds, **figures)], f"{holds}.json")
        for holds in (True, False)
    ]
    changed = {"header": ["case"], "rows": [["k/a"]], "legend": "warm: each launch of a loop"}
    check = write([], "check.json", changed=changed, findings=["k/a: no longer <repeatable>"])
    commits = [{"hash": "1a2b3c4", "date": "2027-01-04", "subject": "atomics"}]
    steps = [{"commit": 0, "reason": "faster", "moves": "no longer repeatable"}]
    history = write([{"name": "k/a", "steps": steps}], "history.json", commits=commits)
    files = report([*map(str, runs), f"--check={check}", f"--history={history}"], tmp_path / "out")
    assert "| k/a | 8 | 3.4 | 203 | 0 |  | no |  |" in files["launches.md"]
    assert "warm: each launch of a loop" in files["report.html"]
    assert "<li>k/a: no longer &lt;repeatable&gt;</li>" in files["report.html"]
    assert "k/a (no longer repeatable): faster" in files["report.html"]
