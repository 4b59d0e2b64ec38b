"""Draws a critical-difference diagram from any table of scores."""

import warnings
from math import ceil
from textwrap import fill
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from mlknn_rw.evaluation._statistics import critical_difference, ranks
from mlknn_rw.report.figures._figure import COLUMN_INCHES
from mlknn_rw.utils._types import Array
from mlknn_rw.utils._validation import check_choice

_FONT_SIZE, _LINE = 7.5, 10.0  # points, as are all heights here
_LONGEST_NAME = 34
_SHORTEST_AXIS = 100
_TEXT: dict[str, Any] = {"size": _FONT_SIZE, "parse_math": False, "clip_on": False}
_INK: dict[str, Any] = {"color": "black", "linewidth": 0.7, "clip_on": False}
_BAR: dict[str, Any] = {"color": "#b2182b", "linewidth": 2.2, "clip_on": False}


def cliques(ordered: Array, gap: float) -> list[tuple[int, int]]:
    """The first and last of each longest run of sorted ranks that lie within `gap` of each other."""
    ends = np.searchsorted(ordered, ordered + gap) - 1
    return [(at, int(end)) for at, end in enumerate(ends) if end > at and (at == 0 or end > ends[at - 1])]


def _width(texts: list[str]) -> float:
    font, lines = FontProperties(size=_FONT_SIZE), (line for text in texts for line in text.split("\n"))
    return 1.06 * max(
        [0, *(text_to_path.get_text_width_height_descent(line, font, False)[0] for line in lines)]
    )


def draw_ranks(
    axes: Any, mean: pd.Series, n_datasets: int, alpha: float, control: int | None, heading: str = ""
) -> float:
    """Fills the axes' width, and returns the height that it wants, in inches.

    `mean` has the sorted average ranks, by name, and `control` is a place in it.
    """
    k, values = len(mean), mean.to_numpy()
    gap = critical_difference(n_datasets, k, alpha, against_control=control is not None)
    names = [fill(str(name), _LONGEST_NAME) for name in mean.index]
    texts = [f"{name}  {rank:.2f}" for name, rank in zip(names, values, strict=True)]
    room, n_left = axes.get_position().width * axes.figure.bbox.width * 72 / axes.figure.dpi, ceil(k / 2)
    if room - _width(texts[:n_left]) - _width(texts[n_left:]) < _SHORTEST_AXIS:
        n_left = k  # names on both sides would leave the axis no room
    left, right = _width(texts[:n_left]) + 8, _width(texts[n_left:]) + 8
    end = max(k, 1 + gap)
    point = (end - 1) / max(room - left - right, room / 5)  # in ranks

    axes.plot([1, k], [0, 0], **_INK)
    for rank in range(1, k + 1, ceil(14 * point)):
        axes.plot([rank, rank], [0, -2.5], **_INK)
        axes.text(rank, -3.5, str(rank), ha="center", va="bottom", **_TEXT)
    axes.plot([1, 1 + gap], [-17, -17], marker="|", **_INK)
    middle, test = 1 + (room / 2 - left) * point, "Nemenyi" if control is None else "Bonferroni-Dunn"
    axes.text(1 - 4 * point, -17, f"CD = {gap:.2f}", ha="right", va="center", **_TEXT)
    axes.text(middle, -24, f"{test}, {n_datasets} datasets, α = {alpha:g}", ha="center", va="bottom", **_TEXT)
    heading = fill(heading, 46)
    axes.text(middle, -34, heading, ha="center", va="bottom", weight="bold", **_TEXT)

    if control is None:
        bars = [(values[first] - point, values[last] + point) for first, last in cliques(values, gap)]
    else:
        bars = [(max(1, values[control] - gap), min(k, values[control] + gap))]
    for at, ends in enumerate(bars):
        axes.plot(ends, [5 + 4 * at] * 2, **_BAR)
    bottom = 0.0
    for on_left, places in ((True, range(n_left)), (False, range(k - 1, n_left - 1, -1))):
        top, edge = 4.0 + 4 * len(bars), 1 - 4 * point if on_left else k + 4 * point
        for at in places:
            height = _LINE * (1 + names[at].count("\n"))
            line, top = top + height / 2, top + height
            axes.plot([values[at], values[at], edge], [0, line, line], **_INK)
            text = f"{texts[at]} " if on_left else f" {values[at]:.2f}  {names[at]}"
            colour = _BAR["color"] if at == control else "black"
            axes.text(edge, line, text, ha="right" if on_left else "left", va="center", color=colour, **_TEXT)
        bottom = max(bottom, top)
    top = -34 - _LINE * len(heading.splitlines())
    axes.set(xlim=(1 - left * point, end + right * point), ylim=(bottom, top))
    axes.set_axis_off()
    return (bottom - top) / 72


def plot_critical_difference(
    table: pd.DataFrame,
    ax: Any = None,
    *,
    lower_is_better: bool = False,
    alpha: float = 0.05,
    control: Any = None,
) -> Any:
    """Draw the methods' average ranks, with bars over those that a test does not tell apart.

    Parameters
    ----------
    table : DataFrame of shape (n_datasets, n_methods)
        Scores. A method with no score, and then a dataset that lacks any, is left out with a warning.
    ax : matplotlib Axes, default=None
        Where to draw. None makes a figure as wide as a journal's column.
    lower_is_better : bool, default=False
        Whether the scores are losses.
    alpha : float, default=0.05
        The level of the test.
    control : column name, default=None
        None gives Nemenyi's test of all pairs. A name gives the Bonferroni-Dunn test against that method.

    Returns
    -------
    ax : matplotlib Axes
        The diagram. Save it with `ax.figure.savefig`.
    """
    given = pd.DataFrame(table)
    table = given.dropna(axis=1, how="all").dropna()
    if min(table.shape) < 2:
        raise ValueError(
            "A critical-difference diagram needs at least 2 datasets (rows) and 2 methods (columns) with no "
            f"missing score, and there are {len(table)} and {table.shape[1]}."
        )
    mean = ranks(table, lower_is_better).mean().sort_values(kind="stable")
    if control is not None:
        check_choice("control", control, tuple(mean.index))
    if table.shape != given.shape:
        scored = given.notna().any()
        left_out = [*given.columns[~scored], *given.index[given.loc[:, scored].isna().any(axis=1)]]
        warnings.warn(f"Left out for want of a score: {', '.join(map(str, left_out))}.", stacklevel=2)
    place = None if control is None else list(mean.index).index(control)
    if ax is not None:
        draw_ranks(ax, mean, len(table), alpha, place)
        return ax
    from matplotlib import pyplot  # only here, so that a notebook shows the figure

    ax = pyplot.figure(figsize=(COLUMN_INCHES, 1)).add_axes((0, 0, 1, 1))
    ax.figure.set_figheight(draw_ranks(ax, mean, len(table), alpha, place))
    return ax
