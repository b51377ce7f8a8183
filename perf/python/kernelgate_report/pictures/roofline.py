"""Each kernel under the card's two roofs, at its predicted and its measured FLOP per byte."""

from dataclasses import dataclass

from matplotlib import colormaps
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from ..results import Results, Timing
from ..text import figure
from .canvas import GREY, INK, log_axes, new_figure

# Marker, filling and meaning. A prediction counts the loads that a kernel issues, before any cache.
KINDS = {
    "predicted": ("o", "none", "predicted"),
    "l2_to_sm_bytes": ("D", "full", "measured, L2 to SM"),
    "dram_bytes": ("s", "full", "measured, DRAM"),
}
MOST_KERNELS = 20  # as many as there are colours


@dataclass(frozen=True)
class Point:
    name: str
    flops: float
    gflops: float
    intensities: dict[str, float]  # by the keys of KINDS


def _point(results: Results, timing: Timing) -> Point | None:
    flops = timing.flops or (timing.bytes or 0) * (timing.intensity or 0)
    intensities = {"predicted": timing.intensity} if timing.intensity else {}
    if profile := results.profiles.get(timing.name):
        for key in KINDS:
            if (traffic := profile.counters.get(key) or 0) >= 1:
                intensities[key] = flops / traffic
    if not flops or not intensities:
        return None
    return Point(timing.name, flops, flops / timing.us / 1e3, intensities)


def points(results: Results) -> list[Point]:
    """For each kernel, the largest of the cases about which most is known. Fastest first."""
    found = [point for timing in results.timings.values() if (point := _point(results, timing))]
    found.sort(key=lambda point: (len(point.intensities), point.flops))
    by_kernel = {point.name.rpartition("/")[0] or point.name: point for point in found}
    # Swept variants, such as saxpy/scalar/block32, would bury the kernels.
    kept = [point for kernel, point in by_kernel.items() if kernel.count("/") < 2]
    return sorted(kept, key=lambda point: -point.gflops)


def draw(results: Results) -> Figure | None:
    kernels = points(results)
    if not kernels or not results.peak_gflops or not results.peak_gbps:
        return None
    title = f"Roofline of {results.device}"
    if len(kernels) > MOST_KERNELS:
        title += f" (the fastest {MOST_KERNELS} of {len(kernels)} kernels)"
        kernels = kernels[:MOST_KERNELS]
    picture = new_figure(title, max(5, 1.8 + 0.2 * len(kernels)))
    axes = picture.subplots()
    log_axes(axes)

    ridge = results.peak_gflops / results.peak_gbps
    xs = [ridge, *(x for point in kernels for x in point.intensities.values())]
    left, right = min(xs) / 2, max(xs) * 2
    roofs = f"{figure(results.peak_gbps)} GB/s, {figure(results.peak_gflops)} GFLOPS FP32"
    heights = [left * results.peak_gbps, results.peak_gflops, results.peak_gflops]
    keys = axes.plot([left, ridge, right], heights, color=INK, label=roofs)
    for kind, (marker, fill, label) in KINDS.items():
        if any(kind in point.intensities for point in kernels):
            keys.append(Line2D([], [], marker=marker, color=INK, linestyle="", label=label))
            keys[-1].set_markerfacecolor("none" if fill == "none" else INK)

    for i, point in enumerate(kernels):
        colour = colormaps["tab20"]((2 * i + i // 10) % 20)
        span = sorted(point.intensities.values())
        keys += axes.plot(span, [point.gflops] * len(span), color=colour, label=point.name)
        for kind, x in point.intensities.items():
            marker, fill, _ = KINDS[kind]
            size = 8 if fill == "none" else 4.5
            axes.plot(x, point.gflops, marker=marker, fillstyle=fill, color=colour, markersize=size)
    axes.set(xlim=(left, right), xlabel="FLOP per byte", ylabel="GFLOPS")
    picture.supxlabel(
        "Caches carry a kernel above the slope, which is DRAM's, and tensor cores above the flat.",
        x=0.01,
        ha="left",
        fontsize=8,
        color=GREY,
    )
    labels = [str(key.get_label()) for key in keys]
    axes.legend(keys, labels, loc="upper left", bbox_to_anchor=(1.01, 1), fontsize=8)
    return picture
