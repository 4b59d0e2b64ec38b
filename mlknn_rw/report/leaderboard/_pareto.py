"""Rank against time."""

import numpy as np
from matplotlib.figure import Figure as Canvas

from mlknn_rw.report._registry import BOARD, FIGURE, output
from mlknn_rw.report._selection import Selection
from mlknn_rw.report.figures._figure import PAGE_INCHES, Figure
from mlknn_rw.report.figures._plots import log_axis
from mlknn_rw.report.leaderboard._standings import Standings, pareto_front
from mlknn_rw.report.tables._facts import machine_notes
from mlknn_rw.report.tables._tests import rank_notes

_FRONT, _REST, _LEADER = "#b2182b", "#33475b", "#c5ccd3"
_INCHES_FOR_A_NAME = 0.125


@output("pareto", BOARD, each_metric=True, files=FIGURE)
def pareto_plot(part: Selection) -> Figure | None:
    """The names stand in a column, in order of rank, so that none hides another."""
    found = Standings.of(part)
    if found is None or (seconds := found.seconds().dropna()).empty:
        return None
    rank, newcomers, elsewhere = found.rank, found.newcomers(), found.timed_elsewhere()
    front = pareto_front(seconds, rank)
    canvas = Canvas(figsize=(PAGE_INCHES, max(2.0, 0.6 + _INCHES_FOR_A_NAME * len(seconds))))
    axes = canvas.add_axes((0.08, 0.1, 0.6, 0.88))
    axes.plot(seconds[front], rank[front], drawstyle="steps-post", color=_FRONT)
    for height, method in zip(np.linspace(0.98, 0.02, len(seconds)), seconds.index, strict=True):
        colour, point = _FRONT if method in front else _REST, (seconds[method], rank[method])
        is_newcomer = method in newcomers
        marker = ">" if found.unfinished[method].any() else "o"
        axes.plot(
            *point, marker, color=colour, markersize=4.5, mfc="white" if is_newcomer else colour, zorder=5
        )
        axes.annotate(
            part.title(method) + "‡" * (method in elsewhere),
            point,
            (1.04, height),
            textcoords="axes fraction",
            va="center",
            color=colour,
            weight="bold" if is_newcomer else "normal",
            arrowprops={
                "arrowstyle": "-",
                "color": _LEADER,
                "linewidth": 0.4,
                "relpos": (0, 0.5),
                "patchA": None,
            },
        )
    axes.invert_yaxis()
    log_axis(axes)
    axes.set_xlabel("Seconds for one fold, geometric mean over datasets")
    axes.set_ylabel(f"Average rank: {part.metric_title()}")
    notes = ["The red line is the Pareto front: no other method is both faster and better."]
    notes += ["A triangle did not finish every dataset, so it needs longer."] * bool(
        found.unfinished.any(axis=None)
    )
    if newcomers:
        notes.append("A hollow point was fitted in this run.")
    notes += machine_notes(part) + rank_notes(part, found.places)
    return Figure(f"Score against time: {found.subject}", canvas, notes)
