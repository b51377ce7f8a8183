"""SAXPY's bandwidth by block size and by length."""

from collections import defaultdict
from statistics import median

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from ..results import Results
from ..text import figure, reference_title
from .canvas import GREY, INK, legend_beside, new_figure, plot_series

FP32_BYTES = 12


def _draw(results: Results, pattern: str, title: str) -> tuple[Figure, Axes, list[int]] | None:
    """`pattern` captures the variant, the length `n` and the value `x` of the horizontal axis."""
    series: dict[str, dict[int, float]] = defaultdict(dict)
    references: dict[str, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
    for match, timing in results.named(pattern):
        if not timing.gbps:
            continue
        x = int(match["x"])
        series[match["variant"]][x] = timing.gbps
        if timing.percent and timing.bytes == FP32_BYTES * int(match["n"]):
            references[timing.reference][x].append(100 * timing.gbps / timing.percent)
    if not any(len(points) > 1 for points in series.values()):
        return None

    picture = new_figure(f"{title} on {results.device}")
    axes = picture.subplots()
    axes.set_xscale("log", base=2)
    for variant, points in series.items():
        plot_series(axes, variant, points)
    for name, speeds in references.items():
        xs = sorted(speeds)
        label = f"{reference_title(name)}, FP32"
        axes.plot(xs, [median(speeds[x]) for x in xs], "--", color=INK, label=label)
    if results.peak_gbps:
        axes.axhline(results.peak_gbps, color=GREY, linestyle=":", label="DRAM peak")
    axes.set_ylim(bottom=0)
    axes.set_ylabel("GB/s")
    axes.yaxis.set_major_locator(MaxNLocator(steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(FuncFormatter(lambda value, _: figure(value)))
    legend_beside(axes)
    return picture, axes, sorted({x for points in series.values() for x in points})


def by_block(results: Results) -> Figure | None:
    pattern = r"saxpy/(?P<variant>[^/]+)/block(?P<x>[1-9]\d{0,3})/(?P<n>\d{1,18})"
    if not (drawn := _draw(results, pattern, "SAXPY by block size")):
        return None
    picture, axes, blocks = drawn
    axes.set_xticks(blocks, [str(block) for block in blocks])
    axes.set_xlabel("Threads in a block")
    return picture


def by_length(results: Results) -> Figure | None:
    pattern = r"saxpy/(?P<variant>[^/]+)/(?P<n>(?P<x>[1-9]\d{0,17}))"
    if not (drawn := _draw(results, pattern, "SAXPY by length")):
        return None
    picture, axes, lengths = drawn
    powers = range(lengths[0].bit_length() - 1, lengths[-1].bit_length(), 2)
    axes.set_xticks([2**power for power in powers], [f"2^{power}" for power in powers])
    axes.set_xlabel("Elements")
    return picture
