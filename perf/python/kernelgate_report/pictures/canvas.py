"""The look that the pictures share, and SVG that is the same for the same input."""

import io
import warnings
from collections.abc import Callable, Mapping

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, NullFormatter

from ..text import figure

WIDTH, PHONE_WIDTH = 9.0, 3.8  # inches
BLUE, ORANGE, GREEN, RED, INK, GREY = "#0072b2", "#e69f00", "#009e73", "#d55e00", "#222", "#777"

STYLE = {
    "svg.fonttype": "none",  # text stays text, a tenth of the size of its outlines
    "svg.hashsalt": "kernelgate",
    "text.parse_math": False,  # a case's name may hold $
    "font.size": 9,
    "font.sans-serif": ["DejaVu Sans", "Verdana"],
    "axes.axisbelow": True,
    "axes.grid": True,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": 10,
    "axes.prop_cycle": f"cycler(color={[BLUE, ORANGE, GREEN, '#cc79a7', '#56b4e9', RED]})",
    "grid.color": "#e6e6e6",
    "legend.frameon": False,
    "lines.markersize": 5,
}


def new_figure(title: str, height: float = 4.2, width: float = WIDTH) -> Figure:
    picture = Figure(figsize=(width, height), layout="constrained")
    picture.suptitle(title, x=0.01, ha="left", fontsize=11, fontweight="bold")
    return picture


def log_axes(axes: Axes) -> None:
    axes.set_xscale("log", base=2)
    axes.set_yscale("log")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(FuncFormatter(lambda value, _: figure(value)))
        axis.set_minor_formatter(NullFormatter())


def plot_series(axes: Axes, label: str, points: Mapping[int, float]) -> None:
    xs = sorted(points)
    axes.plot(xs, [points[x] for x in xs], marker="o", label=label)


def legend_beside(axes: Axes) -> None:
    # Given explicitly, or a label that starts with an underscore would be dropped.
    lines = [line for line in axes.lines if not str(line.get_label()).startswith("_child")]
    labels = [str(line.get_label()) for line in lines]
    axes.legend(lines, labels, loc="upper left", bbox_to_anchor=(1.01, 1))


def svg(draw: Callable[[], Figure | None]) -> str | None:
    with matplotlib.style.context(["default", STYLE]), warnings.catch_warnings():
        # The reader's browser supplies the glyphs.
        warnings.filterwarnings("ignore", message="Glyph .* missing")
        picture = draw()
        if picture is None:
            return None
        text = io.StringIO()
        picture.savefig(text, format="svg", metadata={"Date": None, "Creator": None})
    return "".join(line.strip() + "\n" for line in text.getvalue().splitlines())
