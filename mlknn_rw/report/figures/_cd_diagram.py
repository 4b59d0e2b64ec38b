"""A run's critical-difference diagrams."""

import pandas as pd
from matplotlib.figure import Figure as Canvas

from mlknn_rw.evaluation._statistics import ranks
from mlknn_rw.report._registry import FIGURE, RANKS, output
from mlknn_rw.report._selection import Selection
from mlknn_rw.report.figures._figure import COLUMN_INCHES, PAGE_INCHES, Figure
from mlknn_rw.report.figures._rank_axes import draw_ranks
from mlknn_rw.report.tables._table import Table
from mlknn_rw.report.tables._tests import rank_notes, ranks_for_control, too_few

_FILES = (*FIGURE, "tables/{}.md")  # the last says why there is no figure
_MOST_IN_A_COLUMN = 16  # methods


def _canvas(part: Selection, table: pd.DataFrame, control: str | None) -> Canvas:
    mean = ranks(table, part.lower_is_better()).mean().sort_values(kind="stable")
    place = None if control is None else list(mean.index).index(control)
    heading = part.metric_title() + f", {part.view_title()}" * (len(part.results.study.views) > 1)
    canvas = Canvas(figsize=(COLUMN_INCHES if len(mean) <= _MOST_IN_A_COLUMN else PAGE_INCHES, 1))
    axes = canvas.add_axes((0, 0, 1, 1))
    canvas.set_figheight(draw_ranks(axes, mean.rename(part.title), len(table), part.alpha, place, heading))
    return canvas


@output("cd", RANKS, each_metric=True, files=_FILES)
def nemenyi_diagram(part: Selection) -> Figure | Table:
    title, table = f"Average ranks: {part.metric_title()}", part.rankable(part.metric)
    if reason := too_few("a critical-difference diagram", table, 2):
        return Table(title, notes=[reason])
    note = "Lower is better. A bar joins methods that Nemenyi's test does not tell apart."
    return Figure(title, _canvas(part, table, None), [note, *rank_notes(part, table)])


@output("bonferroni_dunn_cd", RANKS, each_metric=True, files=_FILES)
def bonferroni_dunn_diagram(part: Selection) -> Figure | Table:
    title = f"Average ranks against the control: {part.metric_title()}"
    table, reason = ranks_for_control(part, "the Bonferroni-Dunn diagram")
    if reason:
        return Table(title, notes=[reason])
    note = f"Lower is better. A method outside the bar differs from {part.title(str(part.control))}."
    return Figure(title, _canvas(part, table, part.control), [note, *rank_notes(part, table)])
