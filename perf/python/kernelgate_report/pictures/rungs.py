"""A ladder against its reference, one panel a size. Of a sweep, each size's fastest few."""

from math import ceil
from textwrap import fill

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..ladder import Ladder, Shape, shape_title
from ..text import figure, percent, reference_title
from .canvas import BLUE, GREEN, INK, PHONE_WIDTH, WIDTH, new_figure

BEST_FEW = 5
MOST_LADDER_PANELS, MOST_SWEEP_PANELS = 4, 12
PHONE_TITLE_CHARACTERS = 36


def _panel(axes: Axes, ladder: Ladder, shape: Shape, names: list[str]) -> None:
    widest = reference = (ladder.reference_gflops(shape) or 0) / 1e3
    for row, name in enumerate(names):
        axes.axhspan(row - 0.35, row + 0.35, color="#f0f3f6", linewidth=0, zorder=0)
        if not (timing := ladder.rungs[name].get(shape)):
            continue
        tflops, share = (timing.gflops or 0) / 1e3, ladder.percent(timing)
        axes.barh(row, tflops, height=0.7, color=GREEN if share and share > 100 else BLUE)
        # Beside the panel, where neither a bar nor the reference's line can be.
        axes.annotate(
            percent(share) or figure(tflops),
            (1, row),
            xycoords=("axes fraction", "data"),
            xytext=(3, 0),
            textcoords="offset points",
            va="center",
            fontsize=8,
        )
        widest = max(widest, tflops)
    title = shape_title(shape)
    if reference:
        axes.axvline(reference, color=INK, linestyle="--", linewidth=1)
        title += f"\n{reference_title(ladder.reference)} (dashed): {figure(reference)}"
    axes.set(xlim=(0, 1.04 * widest), ylim=(len(names) - 0.4, -0.6), xlabel="TFLOPS")
    axes.set_yticks(range(len(names)), names)
    axes.set_title(title, fontsize=9)
    axes.grid(False)
    axes.tick_params(axis="y", length=0)


def draw(ladder: Ladder, device: str, *, phone: bool = False) -> Figure:
    title = f"{ladder.title} on {device}"
    if ladder.is_sweep:
        title += f": the best {BEST_FEW} of {len(ladder.rungs)}"
        shapes = ladder.shapes(MOST_SWEEP_PANELS)
        panels = {shape: ladder.fastest_first(shape)[:BEST_FEW] for shape in shapes}
    else:
        panels = {shape: list(ladder.rungs) for shape in ladder.shapes(MOST_LADDER_PANELS)}
    columns = 1 if phone else min(len(panels), 3 if ladder.is_sweep else MOST_LADDER_PANELS)
    rows = ceil(len(panels) / columns)
    height = 0.5 + rows * (1 + 0.24 * max(map(len, panels.values())))
    if phone:
        title = fill(title, PHONE_TITLE_CHARACTERS)
    picture = new_figure(title, height, PHONE_WIDTH if phone else WIDTH)
    grid = picture.add_gridspec(rows, columns, wspace=0.06, hspace=0.04)
    for i, (shape, names) in enumerate(panels.items()):
        axes = picture.add_subplot(grid[i])
        _panel(axes, ladder, shape, names)
        axes.tick_params(labelleft=ladder.is_sweep or i % columns == 0)
    return picture
