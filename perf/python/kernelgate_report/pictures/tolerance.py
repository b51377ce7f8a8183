"""Each case's change against its baseline, inside or outside its tolerance band."""

from matplotlib.figure import Figure

from ..results import Results
from ..tables import natural
from .canvas import BLUE, GREEN, ORANGE, RED, new_figure

COLOURS = {"pass": BLUE, "improved": GREEN, "regression": RED, "wrong": RED}
# Past this a change is drawn at the edge, so that one disaster does not flatten every band.
WIDEST_PERCENT = 25
MOST_ROWS = 150


def draw(results: Results) -> Figure | None:
    if all(case.change is None for case in results.verdicts):
        return None
    worst_first = sorted(results.verdicts, key=lambda c: (c.verdict == "pass", c.change or 0))
    cases = sorted(worst_first[:MOST_ROWS], key=lambda case: natural(case.name))
    title = "Each case against its tolerance"
    if len(cases) < len(worst_first):
        title += f" (the worst {len(cases)} of {len(worst_first)})"
    picture = new_figure(title, 1.2 + 0.19 * len(cases))
    axes = picture.subplots()

    reach = max(max(abs(case.change or 0), case.tolerance or 0) for case in cases)
    edge = min(max(110 * reach, 1), WIDEST_PERCENT)
    for row, case in enumerate(cases):
        colour = COLOURS.get(case.verdict, ORANGE)
        remark = "" if case.verdict == "pass" else case.verdict
        if case.tolerance:
            axes.barh(row, 200 * case.tolerance, 0.8, -100 * case.tolerance, color="#dde6ee")
        if case.change is not None:
            change = 100 * case.change
            marker = "<" if change < -edge else ">" if change > edge else "o"
            axes.plot(max(-edge, min(change, edge)), row, marker, color=colour, clip_on=False)
            remark = ", ".join(filter(None, (case.change_text, remark)))
        axes.text(1.02 * edge, row, remark, va="center", fontsize=8, color=colour)
    axes.axvline(0, color="#999", linewidth=0.8)
    axes.set_yticks(range(len(cases)), [case.name for case in cases], fontsize=8)
    axes.set(xlim=(-edge, edge), ylim=(len(cases) - 0.4, -0.6))
    axes.set_xlabel("Change in speed against the baseline (%); left is slower")
    axes.tick_params(axis="y", length=0)
    axes.grid(False, axis="y")
    return picture
