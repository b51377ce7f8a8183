"""The report's tables, as plain text in cells."""

import re

from .ladder import Ladder, shape_title
from .results import AMOUNTS, FLAGS, Results, Timing
from .table import Table
from .text import figure, percent, reference_title

COUNTERS = {
    "sectors_per_request": "Sectors per load",
    "store_sectors_per_request": "Sectors per store",
    "conflicts_per_request": "Conflicts per load",
    "occupancy_percent": "Occupancy %",
    "dram_percent": "DRAM %",
    "sm_percent": "SM %",
    "l2_hit_percent": "L2 hit %",
}


def _speed(timing: Timing | None) -> str:
    return figure(timing.gflops or timing.gbps) if timing else ""


def _sweep_table(sweep: Ladder, device: str) -> Table:
    rows = []
    for shape in sweep.shapes():
        for name in sweep.fastest_first(shape):
            timing = sweep.rungs[name][shape]
            rows.append(
                [f"{shape_title(shape)}: {name}", _speed(timing), percent(sweep.percent(timing))]
            )
    header = [
        "Shape and kernel",
        "GFLOPS",
        f"% of {reference_title(sweep.reference or 'reference')}",
    ]
    return Table(f"Each shape's fastest first, on {device}.", header, rows)


def ladder_table(ladder: Ladder, device: str) -> Table:
    if ladder.is_sweep:
        return _sweep_table(ladder, device)
    shapes = ladder.shapes(6)

    def cell(timing: Timing | None) -> str:
        share = ladder.percent(timing) if timing else None
        return _speed(timing) + (f" ({percent(share)})" if share else "")

    rows = [[name, *(cell(rung.get(s)) for s in shapes)] for name, rung in ladder.rungs.items()]
    unit = "GFLOPS"
    if reference := reference_title(ladder.reference):
        rows.append([reference, *(figure(ladder.reference_gflops(shape)) for shape in shapes)])
        unit += f" (% of {reference})"
    return Table(f"{unit} on {device}.", ["Kernel", *map(shape_title, shapes)], rows)


def peers_table(results: Results) -> Table | None:
    """Each Numba case beside the C++ case of the same name, and beside its CuPy reference."""
    rows = []
    peers = results.named(r"(sgemm|copy)/numba_(naive|tiled|stride_\d+)/(.+)")
    for match, numba in sorted(peers, key=lambda peer: natural(peer[1].name)):
        name = "/".join(match.groups())
        cpp = results.timings.get(name)
        speed = numba.gflops or numba.gbps
        rows.append(
            [
                name,
                _speed(cpp),
                _speed(numba),
                figure(speed and numba.percent and 100 * speed / numba.percent),
                percent(100 * cpp.us / numba.us if cpp else None),
            ]
        )
    caption = (
        f"GFLOPS for sgemm and GB/s for copy, on {results.device}. "
        "CuPy is the ceiling: its matmul, or its plain copy."
    )
    return Table(caption, ["Case", "C++", "Numba", "CuPy", "Numba / C++"], rows) if rows else None


def counters_table(results: Results) -> Table | None:
    rows = [
        [name, *(figure(_tenths(p.counters.get(key))) or "absent" for key in COUNTERS), p.bound]
        for name, p in sorted(results.profiles.items(), key=lambda item: natural(item[0]))
    ]
    header = ["Case", *COUNTERS.values(), "Bound"]
    return (
        Table("Measured by Nsight Compute.", header, rows, text_columns=(0, -1)) if rows else None
    )


def reasons_table(results: Results) -> Table | None:
    names: dict[tuple[int, str], list[str]] = {}
    for name, steps in results.history.cases.items():
        for step in steps:
            if step.reason:
                moved = f"{name} ({step.moves})" if step.moves else name
                names.setdefault((step.commit, step.reason), []).append(moved)
    rows = []
    for (position, reason), (first, *rest) in sorted(names.items()):
        commit = results.history.commits[position]
        cases = first + (f" and {len(rest)} more" if rest else "")
        rows.append([f"{commit.hash} {commit.date}", f"{cases}: {reason}"])
    caption = "Each reason in the baseline's history."
    return Table(caption, ["Commit", "Reason"], rows, text_columns=(0, -1)) if rows else None


def cases_table(results: Results) -> Table | None:
    header = ["Case", "Time (us)", "GFLOPS", "GB/s", "% of peak", "% of reference", "Reference"]
    rows = [[name, "", "", "", "", "", why] for name, why in results.untimed.items()]
    for t in results.timings.values():
        speed, peak = (t.gflops, results.peak_gflops) if t.flops else (t.gbps, results.peak_gbps)
        rows.append(
            [
                t.name + (" (disturbed)" if t.disturbed else ""),
                *map(figure, (t.us, t.gflops, t.gbps)),
                percent(speed and peak and 100 * speed / peak),
                percent(t.percent),
                reference_title(t.reference),
            ]
        )
    rows.sort(key=lambda row: natural(row[0]))
    return (
        Table("Of several runs, the median.", header, rows, text_columns=(0, -1)) if rows else None
    )


def launches_table(results: Results) -> Table | None:
    def cell(timing: Timing, key: str) -> str:
        value = timing.others.get(key)
        return ("yes" if value else "no") if key in FLAGS and value is not None else figure(value)

    titles = AMOUNTS | FLAGS
    if not any("reference_memory_bytes" in t.others for t in results.timings.values()):
        del titles["reference_memory_bytes"]
    rows = [
        [t.name, figure(t.us), *(cell(t, key) for key in titles)]
        for t in sorted(results.timings.values(), key=lambda t: natural(t.name))
        if t.others
    ]
    caption = (
        "Cold is one launch on a cold L2, and warm each launch of a loop. Host is the launcher's "
        "time on the CPU, memory what it allocates, and error the RMS error in machine epsilons."
    )
    return Table(caption, ["Case", "Cold (us)", *titles.values()], rows) if rows else None


def _tenths(value: float | None) -> float | None:
    return value and round(value, 1)


def natural(name: str) -> str:
    """A sort key that puts 512 before 1024."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name)
