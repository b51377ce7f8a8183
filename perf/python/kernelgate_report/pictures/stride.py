"""Useful bandwidth against stride, beside what sectors alone predict."""

from collections import defaultdict

from matplotlib.figure import Figure

from ..results import Results
from .canvas import INK, legend_beside, log_axes, new_figure, plot_series

FLOATS_IN_SECTOR = 8
TITLES = {"": "GPU, C++", "numba_": "GPU, Numba", "cpu_": "one CPU core"}


def _tick(stride: int) -> str:
    waste = min(stride, FLOATS_IN_SECTOR)
    return f"{stride}\n{4 * waste} sectors\n{100 / waste:g}% used"


def draw(results: Results) -> Figure | None:
    series: dict[str, dict[int, float]] = defaultdict(dict)
    for match, timing in results.named(r"copy/(\w+_|)stride_([1-9]\d{0,5})/[^/]+"):
        if timing.gbps:
            series[match[1]][int(match[2])] = timing.gbps
    strides = sorted({stride for points in series.values() for stride in points})
    if len(strides) < 2:
        return None

    picture = new_figure(f"A strided copy on {results.device}")
    axes = picture.subplots()
    log_axes(axes)
    for prefix, points in sorted(series.items()):
        plot_series(axes, TITLES.get(prefix, prefix.rstrip("_")), points)
    if full := series.get("", {}).get(1):
        bends = sorted({*strides, min(FLOATS_IN_SECTOR, strides[-1])})
        predicted = [full / min(stride, FLOATS_IN_SECTOR) for stride in bends]
        axes.plot(bends, predicted, "--", color=INK, label="predicted:\nstride 1 x share used")
    axes.set_xticks(strides, [_tick(stride) for stride in strides])
    axes.set_xlabel("Stride in floats, and the 32-byte sectors that a warp touches for 128 bytes")
    axes.set_ylabel("Useful GB/s")
    legend_beside(axes)
    return picture
