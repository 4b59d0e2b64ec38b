"""Figures of scores against time, label frequency, parameters and steps."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullFormatter

from mlknn_rw.config._columns import Method
from mlknn_rw.config._errors import check_known
from mlknn_rw.config._study import Study
from mlknn_rw.report._options import Output
from mlknn_rw.report._registry import COST, FIGURE, STUDIES, output
from mlknn_rw.report._selection import Selection
from mlknn_rw.report.figures._figure import Figure, legend, look, panels
from mlknn_rw.report.tables._facts import machine_notes

ERROR_BARS = "A bar is one standard deviation over folds, each way."


def with_error_bars(axes: Any, x: Any, y: Any, deviations: Any, series: int, is_joined: bool) -> Any:
    style = {"linestyle": "-" if is_joined else "", "elinewidth": 0.6, **look(series)}
    return axes.errorbar(x, y, np.nan_to_num(deviations), **style)


def log_axis(axes: Any) -> None:
    """With plain numbers, since mathematical text is off."""
    axes.set_xscale("log")
    low, high = axes.get_xlim()
    steps = (1,) if high > 100 * low else (1, 3)
    axes.xaxis.set_major_locator(LogLocator(subs=steps, numticks=5) if high > 10 * low else MaxNLocator(3))
    axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
    axes.xaxis.set_minor_formatter(NullFormatter())


@output("time", COST, files=FIGURE)
def time_plot(part: Selection) -> Figure | None:
    part = part.only(methods=[name for name in part.methods if not part.results.methods[name].outside])
    means = part.means(part.metric).dropna(axis=1, how="all").dropna()
    if means.empty:
        return None
    canvas, (axes,) = panels(1)
    handles = {}
    for at, method in enumerate(means):
        seconds = sum(part.results.cells[dataset, method].seconds() for dataset in means.index)
        style = {**look(at), "markersize": 5, "linestyle": ""}
        mark = "‡" * any(part.results.cells[dataset, method].has_foreign_seconds for dataset in means.index)
        (handles[part.title(method) + mark],) = axes.plot(seconds, means[method].mean(), **style)
    log_axis(axes)
    axes.set_xlabel(f"Seconds for one fold of each dataset ({len(means)})")
    axes.set_ylabel(f"{part.metric_title()}, mean")
    legend(canvas, handles)
    return Figure(
        f"{part.metric_title()} against time",
        canvas,
        ["The seconds are to fit and predict.", *machine_notes(part)],
    )


@dataclass(frozen=True, kw_only=True)
class SweepOutput(Output):
    methods: list[str] = field()  # groups of variants with `vary`
    axis: str | None = None
    log: bool = False

    def check(self, where: str, study: Study) -> None:
        super().check(where, study)
        varied = [group for group, block in study.config.variants.items() if block and block.vary]
        check_known(f"group of variants with `vary` in {where}:", self.methods, varied)


@output("sweep", STUDIES, SweepOutput, files=FIGURE)
def sweep_plot(part: Selection) -> Figure | None:
    """Each metric against the parameter that a group of variants varies, with a line for each method."""
    datasets, options, handles = part.measured_datasets(), part.options(SweepOutput), {}
    if not datasets:
        return None
    lines: dict[str, list[Method]] = {}
    for method in (part.results.methods[name] for name in part.methods):
        lines.setdefault(method.base, []).append(method)
    values = [part.results.methods[name].value for name in part.methods]
    is_numeric = all(type(value) in (int, float) for value in values)
    block = part.results.study.config.variants[options.methods[0]]
    assert block is not None
    axis = options.axis or next(iter(block.vary)).rpartition(".")[2]
    canvas, grid = panels(len(part.metrics) * len(datasets))
    pairs = ((dataset, metric) for dataset in datasets for metric in part.metrics)
    for axes, (dataset, metric) in zip(grid, pairs, strict=True):
        for at, (base, variants) in enumerate(lines.items()):
            points = [
                (m.value if is_numeric else str(m.value), *part.statistic(dataset, m.name, metric))
                for m in variants
            ]
            x, y, deviations = zip(*(sorted(points) if is_numeric else points), strict=True)
            handles[part.title(base)] = with_error_bars(axes, x, y, deviations, at, is_numeric)
        axes.set(title=dataset, xlabel=axis, ylabel=part.metric_title(metric))
        axes.ticklabel_format(axis="y", useOffset=False)
        if is_numeric and (options.log or (options.axis is None and max(values) >= 100 * min(values) > 0)):
            log_axis(axes)
        elif is_numeric:
            axes.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    if len(handles) > 1:
        legend(canvas, handles)
    return Figure(f"Scores against {axis}", canvas, [ERROR_BARS, *part.notes()])


@output("objective", STUDIES, files=FIGURE)
def objective_plot(part: Selection) -> Figure | None:
    """The history of the objective on the first fold."""
    datasets, handles = part.measured_datasets(), {}
    if not datasets:
        return None
    canvas, grid = panels(len(datasets))
    for axes, dataset in zip(grid, datasets, strict=True):
        for at, method in enumerate(part.methods):
            cell = part.results.complete(dataset, method)
            if cell and cell.each("choices") and (history := cell.each("choices")[0].get("objective")):
                loss = 1 - np.array(history)
                (handles[part.title(method)],) = axes.plot(loss, markevery=10, **look(at))
        axes.set(title=dataset, xlabel="Step", ylabel="1 - smoothed macro F")
    legend(canvas, handles)
    return Figure("The objective during learning", canvas)


@output("bars", STUDIES, files=FIGURE)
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
        axes.set_xticks(places, [part.metric_title(metric).replace(" ", "\n") for metric in part.metrics])
    legend(canvas, handles)
    notes = ["Mean and standard deviation over folds.", *part.notes()]
    return Figure("Scores", canvas, notes)
