"""The critical-difference diagram."""

from math import ceil
from typing import Any

import numpy as np
from matplotlib.figure import Figure as Canvas

from mlknn_rw.evaluation._statistics import critical_difference, ranks
from mlknn_rw.report._selection import Selection
from mlknn_rw.report.figures._figure import Figure
from mlknn_rw.report.tables._table import Table
from mlknn_rw.report.tables._tests import too_few
from mlknn_rw.utils._types import Array


def cliques(ordered: Array, gap: float) -> list[tuple[int, int]]:
    """The first and last of each longest run of sorted ranks that lie within `gap` of each other."""
    ends = np.searchsorted(ordered, ordered + gap) - 1
    return [(at, int(end)) for at, end in enumerate(ends) if end > at and (at == 0 or end > ends[at - 1])]


def nemenyi_diagram(part: Selection) -> Figure | Table:
    title, table = f"Average ranks: {part.metric_title()}", part.rankable(part.metric)
    if reason := too_few("a critical-difference diagram", table, 2):
        return Table(title, notes=[reason])
    (n, k), alpha = table.shape, part.alpha
    mean, gap = (
        ranks(table, part.lower_is_better()).mean().sort_values(),
        critical_difference(n, k, alpha),
    )
    bars, left = cliques(mean.to_numpy(), gap), ceil(k / 2)
    first_line = 0.9 + 0.4 * len(bars)
    bottom, margin = first_line + left - 0.4, 0.04 * (k - 1)

    canvas = Canvas(figsize=(4.2, 0.2 * (bottom + 3.6)))
    axes = canvas.add_axes((0, 0, 1, 1), xlim=(1 - margin, k + margin), ylim=(bottom, -3.6))
    axes.set_axis_off()
    ink: dict[str, Any] = {"color": "black", "linewidth": 0.8, "clip_on": False}
    axes.plot([1, k], [0, 0], **ink)
    for rank in range(1, k + 1, ceil(k / 16)):
        axes.plot([rank, rank], [0, -0.25], **ink)
        axes.text(rank, -0.4, str(rank), ha="center", va="bottom")
    axes.plot([1, 1 + gap], [-1.7, -1.7], marker="|", **ink)
    view = f", {part.view_title()}" if len(part.results.study.views) > 1 else ""
    axes.text(1, -2, f"CD = {gap:.2f} ({n} datasets, α = {alpha:g})", va="bottom")
    axes.text(1, -3, part.metric_title() + view, va="bottom", weight="bold")
    for at, (method, rank) in enumerate(mean.items()):
        on_left = at < left
        edge, line = (1 - margin, first_line + at) if on_left else (k + margin, first_line + k - 1 - at)
        axes.plot([rank, rank, edge], [0, line, line], **ink)
        name = part.title(str(method))
        text = f"{name}  {rank:.2f} " if on_left else f" {rank:.2f}  {name}"
        axes.text(edge, line, text, ha="right" if on_left else "left", va="center")
    for at, (first, last) in enumerate(bars):
        ends = [mean.iloc[first] - margin / 5, mean.iloc[last] + margin / 5]
        axes.plot(ends, [0.5 + 0.4 * at] * 2, color="#b2182b", linewidth=2.6)
    note = "Lower is better. A bar joins methods that Nemenyi's test does not tell apart."
    return Figure(title, canvas, [note, *part.notes()])
