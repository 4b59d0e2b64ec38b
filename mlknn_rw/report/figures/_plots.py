"""Figures of scores against time, label frequency, parameters and steps."""

from typing import Any

import numpy as np
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullFormatter

from mlknn_rw.evaluation._metrics import f_measure
from mlknn_rw.harness._results import METRIC_TITLES, Selection
from mlknn_rw.report.figures._figure import Figure, legend, look, panels
from mlknn_rw.report.tables._scores import view_notes


def log_axis(axes: Any) -> None:
    """With plain numbers, since mathematical text is off."""
    axes.set_xscale("log")
    low, high = axes.get_xlim()
    steps = (1,) if high > 100 * low else (1, 2, 5)
    axes.xaxis.set_major_locator(LogLocator(subs=steps) if high > 5 * low else MaxNLocator(4))
    axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
    axes.xaxis.set_minor_formatter(NullFormatter())


def time_plot(part: Selection) -> Figure | None:
    means = part.means(part.metric).dropna(axis=1, how="all").dropna()
    if means.empty:
        return None
    canvas, (axes,) = panels(1, height=3.4)
    canvas.set_figwidth(8)
    handles = {}
    for at, method in enumerate(means):
        seconds = sum(part.results.cells[dataset, method].seconds() for dataset in means.index)
        style = {**look(at), "markersize": 7, "linestyle": ""}
        (handles[part.title(method)],) = axes.plot(seconds, means[method].mean(), **style)
    log_axis(axes)
    axes.set_xlabel(f"Seconds to fit and predict one fold of each dataset ({len(means)})")
    axes.set_ylabel(f"{METRIC_TITLES[part.metric]}, mean over datasets")
    legend(canvas, handles)
    return Figure(f"{METRIC_TITLES[part.metric]} against time", canvas)


def per_label_plot(part: Selection) -> Figure | None:
    datasets, handles = part.measured_datasets(), {}
    if not datasets:
        return None
    canvas, grid = panels(len(datasets), 4 if len(datasets) > 6 else 3, height=2.3)
    for axes, dataset in zip(grid, datasets, strict=True):
        data = part.results.datasets[dataset]
        assert data is not None
        for at, method in enumerate(part.methods):
            if cell := part.results.complete(dataset, method):
                seen = cell.label_counts[1] > 0
                points = data.Y.mean(axis=0)[seen], f_measure(*cell.label_counts)[seen]
                style = {**look(at), "markersize": 3.5, "alpha": 0.7, "linestyle": ""}
                (handles[part.title(method)],) = axes.plot(*points, **style)
        axes.set(title=dataset, ylim=(-0.04, 1.04), xlabel="Label frequency", ylabel="F")
        if data.Y.any():
            log_axis(axes)
    legend(canvas, handles)
    return Figure("Each label's F against its frequency", canvas, ["F is from the counts of all test folds."])


def sweep_plot(part: Selection) -> Figure | None:
    """Each metric against the parameter that a group of variants varies."""
    datasets = part.measured_datasets()
    if not datasets:
        return None
    values = [part.results.methods[method].value for method in part.methods]
    canvas, grid = panels(len(part.metrics) * len(datasets))
    pairs = ((dataset, metric) for dataset in datasets for metric in part.metrics)
    for axes, (dataset, metric) in zip(grid, pairs, strict=True):
        axes.plot(values, part.means(metric).loc[dataset], **look(0))
        axes.set(title=dataset, xlabel=part.options["axis"], ylabel=METRIC_TITLES[metric])
        axes.ticklabel_format(axis="y", useOffset=False)
        if part.options.get("log"):
            log_axis(axes)
        else:
            axes.xaxis.set_major_locator(MaxNLocator(8, steps=[1, 2, 5, 10]))
    return Figure(f"Scores against {part.options['axis']}", canvas, view_notes(part.only(methods=[])))


def objective_plot(part: Selection) -> Figure | None:
    """The history of the objective on the first fold."""
    datasets, handles = part.measured_datasets(), {}
    if not datasets:
        return None
    canvas, grid = panels(len(datasets), height=3)
    for axes, dataset in zip(grid, datasets, strict=True):
        for at, method in enumerate(part.methods):
            if cell := part.results.complete(dataset, method):
                loss = 1 - np.array(cell.each("choices")[0]["objective"])
                (handles[part.title(method)],) = axes.plot(loss, markevery=10, **look(at))
        axes.set(title=dataset, xlabel="Step", ylabel="1 - smoothed macro F")
    legend(canvas, handles)
    return Figure("The objective during learning", canvas)


def bar_plot(part: Selection) -> Figure | None:
    datasets, handles = part.measured_datasets(), {}
    if not datasets:
        return None
    canvas, grid = panels(len(datasets), 2)
    width, places = 0.8 / len(part.methods), np.arange(len(part.metrics))
    for axes, dataset in zip(grid, datasets, strict=True):
        for at, method in enumerate(part.methods):
            means, deviations = np.array(
                [part.statistic(dataset, method, metric) for metric in part.metrics]
            ).T
            style = {
                "color": look(at)["color"],
                "yerr": np.nan_to_num(deviations),
                "error_kw": {"linewidth": 0.7},
            }
            handles[part.title(method)] = axes.bar(places - 0.4 + (at + 0.5) * width, means, width, **style)
        axes.set_title(dataset)
        axes.set_xticks(places, [METRIC_TITLES[metric].replace(" ", "\n") for metric in part.metrics])
    legend(canvas, handles)
    notes = ["Mean and standard deviation over folds.", *view_notes(part.only(methods=[]))]
    return Figure("Scores", canvas, notes)
