"""A ladder against its reference, one panel a size."""

from matplotlib.figure import Figure

from ..ladder import Ladder, shape_title
from ..text import figure, percent, reference_title
from .canvas import BLUE, GREEN, INK, new_figure


def draw(ladder: Ladder, device: str) -> Figure:
    shapes = ladder.shapes(4)
    picture = new_figure(f"{ladder.title} on {device}", 1.5 + 0.27 * len(ladder.rungs))
    panels = picture.subplots(1, len(shapes), sharey=True, squeeze=False)[0]
    for axes, shape in zip(panels, shapes, strict=True):
        widest = reference = (ladder.reference_gflops(shape) or 0) / 1e3
        for row, rung in enumerate(ladder.rungs.values()):
            if not (timing := rung.get(shape)):
                continue
            tflops, share = (timing.gflops or 0) / 1e3, ladder.percent(timing)
            axes.barh(row, tflops, height=0.7, color=GREEN if share and share > 100 else BLUE)
            axes.annotate(
                percent(share) or figure(tflops),
                (tflops, row),
                xytext=(3, 0),
                textcoords="offset points",
                va="center",
                fontsize=8,
                bbox={"color": "white", "pad": 0.5},
            )
            widest = max(widest, tflops)
        title = shape_title(shape)
        if reference:
            axes.axvline(reference, color=INK, linestyle="--", linewidth=1)
            title += f"\n{reference_title(ladder.reference)} (dashed): {figure(reference)}"
        axes.set(xlim=(0, 1.3 * widest), xlabel="TFLOPS")
        axes.set_title(title, fontsize=9)
        axes.grid(False)
        axes.tick_params(axis="y", length=0)
    panels[0].set_yticks(range(len(ladder.rungs)), list(ladder.rungs))
    panels[0].set_ylim(len(ladder.rungs) - 0.4, -0.6)
    return picture
