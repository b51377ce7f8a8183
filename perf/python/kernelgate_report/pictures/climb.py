"""Each kernel's speed by commit, one panel a family."""

from math import ceil, nan

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..history import Climb, History, climbs
from ..results import Results
from ..text import UNITS, figure, percent, reference_title
from .canvas import INK, legend_beside, new_figure

MOST_PANELS, MOST_LINES, MOST_TICKS = 4, 12, 24
COLOURS = 6  # in the canvas's cycle


def _latest(values: dict[int, float | None]) -> float:
    return values[max(values)] or 0


def _short(subject: str) -> str:
    return subject if len(subject) <= 22 else subject[:21] + "…"


def _panel(axes: Axes, climb: Climb, history: History) -> None:
    kernels = sorted(climb.kernels.items(), key=lambda kernel: -_latest(kernel[1]))[:MOST_LINES]
    commits = sorted({commit for _, values in kernels for commit in values})
    place = {commit: x for x, commit in enumerate(commits)}
    end = len(commits) - 0.6
    for number, (name, values) in enumerate(kernels):
        latest = _latest(values)
        now = (percent if climb.reference else figure)(latest) if latest else "removed"
        axes.plot(
            [*(place[commit] for commit in values), end],
            [*(value or nan for value in values.values()), latest or nan],
            drawstyle="steps-post",  # a figure holds until the next one is recorded
            marker=("o" if number < COLOURS else "s") if len(commits) <= 60 else "",
            markevery=slice(len(values)),
            linestyle="-" if number < COLOURS else ":",
            label=f"{name[:40]}: {now}",
        )
    legend_beside(axes)
    if climb.reference:
        axes.axhline(100, color=INK, linestyle="--", linewidth=1)
    unit = f"% of {reference_title(climb.reference)}" if climb.reference else UNITS.get(climb.unit)
    title = climb.title
    if len(kernels) < len(climb.kernels):
        title += f" ({len(kernels)} of {len(climb.kernels)} kernels)"
    axes.set(title=title, ylabel=unit, xlim=(-0.4, end), ylim=(0, None))
    ticks = range(len(commits) - 1, -1, -ceil(len(commits) / MOST_TICKS))
    shown = [history.commits[commits[x]] for x in ticks]
    labels = [f"{commit.hash[:12]} {_short(commit.subject)}" for commit in shown]
    axes.set_xticks(ticks, labels, rotation=35, ha="right", rotation_mode="anchor", fontsize=8)


def draw(results: Results) -> Figure | None:
    panels = climbs(results.history)[:MOST_PANELS]
    if not panels:
        return None
    picture = new_figure(f"The baseline by commit on {results.device}", 0.4 + 3.9 * len(panels))
    all_axes = picture.subplots(len(panels), squeeze=False)[:, 0]
    for axes, climb in zip(all_axes, panels, strict=True):
        _panel(axes, climb, results.history)
    return picture
