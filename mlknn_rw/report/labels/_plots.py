"""Figures of each label's F, of precision against recall, and of how well the scores are calibrated."""

from collections.abc import Callable
from typing import Any

import numpy as np
from sklearn.metrics import precision_recall_curve

from mlknn_rw.report._registry import ERRORS, FIGURE, output
from mlknn_rw.report._selection import Selection
from mlknn_rw.report.figures._figure import Figure, legend, look, panels
from mlknn_rw.report.figures._plots import log_axis
from mlknn_rw.run._labels import label_scores, pooled
from mlknn_rw.run._results import Cell

_MOST_METHODS = 6
_CURVE_POINTS, _BINS, _FEWEST_IN_A_BIN = 200, 10, 10
_UNIT = (-0.04, 1.04)

Draw = Callable[[Any, Cell, dict[str, Any]], Any]  # on some axes, in a style; it returns the line, if any


def _figure(
    part: Selection, title: str, note: str, draw: Draw, needs_predictions: bool, **axes_text: Any
) -> Figure | None:
    """A panel for each dataset. Of many methods it draws the control, those fitted here, and the best."""
    cells = {
        (d, m): cell
        for d in part.datasets
        for m in part.methods
        if (cell := part.results.complete(d, m)) and cell.labels and not (needs_predictions and cell.made_on)
    }
    datasets, methods = (list(dict.fromkeys(pair[at] for pair in cells)) for at in (0, 1))
    if not datasets:
        return None
    means = part.means(part.metric).mean() * (1 if part.lower_is_better() else -1)
    fitted = {m for (_, m), cell in cells.items() if not cell.made_on}
    chosen = sorted(methods, key=lambda m: (m != part.control, m not in fitted, means[m]))[:_MOST_METHODS]
    if len(chosen) < len(methods):
        note += f" Of {len(methods)} methods it shows {len(chosen)}: first those fitted here, then the best."
    canvas, grid = panels(len(datasets), height=2.4 if len(datasets) == 1 else None)
    handles = {}
    for axes, dataset in zip(grid, datasets, strict=True):
        for at, method in enumerate(m for m in methods if m in chosen):
            if (dataset, method) in cells and (line := draw(axes, cells[dataset, method], look(at))):
                handles[part.title(method)] = line
        axes.set(title=dataset, ylim=_UNIT, **axes_text)
    legend(canvas, handles)
    return Figure(title, canvas, [note]) if handles else None


def _draw_labels(axes: Any, cell: Cell, style: dict[str, Any]) -> Any:
    scores = label_scores(cell.labels).assign(rows=cell.labels["rows"]).query("positives > 0")
    style |= {"markersize": 2.5, "alpha": 0.7, "linestyle": ""}
    return axes.plot(scores["positives"] / scores["rows"], scores["f"], **style)[0] if len(scores) else None


@output("per_label", ERRORS, files=FIGURE)
def per_label_plot(part: Selection) -> Figure | None:
    note = "F is from the counts of all test folds."
    title = "Each label's F against its frequency"
    figure = _figure(part, title, note, _draw_labels, False, xlabel="Label frequency", ylabel="F")
    for axes in (axes for axes in (figure.canvas.axes if figure else []) if axes.lines):
        log_axis(axes)
    return figure


def _draw_curve(axes: Any, cell: Cell, style: dict[str, Any]) -> Any:
    tested = pooled(cell.predictions())
    if not tested.truth.any():
        return None
    scores = np.nan_to_num(tested.scores[tested.known])
    precision, recall, _ = precision_recall_curve(tested.truth[tested.known], scores, drop_intermediate=True)
    kept = np.unique(np.linspace(0, len(recall) - 2, _CURVE_POINTS).astype(int))
    axes.plot(recall[kept], precision[kept], color=style["color"])
    hits, predicted = (tested.truth & tested.predictions).sum(), tested.predictions.sum()
    point = hits / tested.truth.sum(), hits / predicted if predicted else np.nan
    return axes.plot(
        *point, **style | {"markersize": 5.5, "markeredgecolor": "white", "markeredgewidth": 0.5, "zorder": 5}
    )[0]


@output("precision_recall", ERRORS, files=FIGURE)
def precision_recall_plot(part: Selection) -> Figure | None:
    note = (
        "A line moves one cut over all labels' scores. The marker is the cut that the method chose; "
        "it lies off the line if each label has a cut of its own."
    )
    return _figure(
        part,
        "Precision against recall",
        note,
        _draw_curve,
        True,
        xlabel="Recall",
        ylabel="Precision",
        xlim=_UNIT,
    )


def _draw_reliability(axes: Any, cell: Cell, style: dict[str, Any]) -> Any:
    tested = pooled(cell.predictions())
    scores, truth = tested.scores[tested.known], tested.truth[tested.known]
    if not ((scores >= 0) & (scores <= 1)).all():
        return None
    if not axes.lines:
        axes.plot([0, 1], [0, 1], color="0.7", linestyle=":")
    bins = np.minimum(scores * _BINS, _BINS - 1).astype(int)
    sizes = np.bincount(bins)
    said, seen = (
        np.bincount(bins, values)[sizes >= _FEWEST_IN_A_BIN] / sizes[sizes >= _FEWEST_IN_A_BIN]
        for values in (scores, truth)
    )
    return axes.plot(said, seen, **style)[0]


@output("reliability", ERRORS, files=FIGURE)
def reliability_plot(part: Selection) -> Figure | None:
    note = (
        "On the dotted line, a score of 0.8 is right 80% of the time. Each point is a tenth of the "
        f"scale that holds at least {_FEWEST_IN_A_BIN} scores. Scores outside 0 to 1 are not drawn."
    )
    return _figure(
        part,
        "Reliability of the scores",
        note,
        _draw_reliability,
        True,
        xlabel="Mean score",
        ylabel="Share that is true",
        xlim=_UNIT,
    )
