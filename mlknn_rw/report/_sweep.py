"""The combined table and plots of a sweep."""

import re
from pathlib import Path

import pandas as pd
from matplotlib import rc_context

from mlknn_rw.harness._results import METRIC_TITLES, Results, Selection
from mlknn_rw.report.figures._figure import STYLE, Figure, legend, look, panels
from mlknn_rw.report.figures._plots import log_axis
from mlknn_rw.report.tables._scores import by_dataset_table
from mlknn_rw.report.tables._table import Table, save_frame

_METRICS_SHOWN = 4


def _plot(frame: pd.DataFrame, key: str, others: list[str], metrics: list[str]) -> Figure:
    """Each metric against one swept key, with a line for each setting of everything else."""
    numbers = pd.to_numeric(frame[key], errors="coerce")
    is_numeric = numbers.notna().all()
    frame = frame.assign(x=numbers).sort_values("x") if is_numeric else frame.assign(x=frame[key])
    series = [name for name in ("dataset", "title", *others) if name != {"method": "title"}.get(key, key)]
    canvas, grid = panels(len(metrics))
    handles = {}
    for at, (values, lines) in enumerate(frame.groupby(series, sort=False)):
        words = (
            f"{n.rpartition('.')[2]}={v}" if n in others else v for n, v in zip(series, values, strict=True)
        )
        name = ", ".join(words)
        for axes, metric in zip(grid, metrics, strict=True):
            line = lines[lines["metric"] == metric]
            (handles[name],) = axes.plot(
                line["x"], line["mean"], linestyle="-" if is_numeric else "", **look(at)
            )
    for axes, metric in zip(grid, metrics, strict=True):
        axes.set(xlabel=key.rpartition(".")[2], ylabel=METRIC_TITLES[metric])
        if is_numeric and numbers.max() >= 100 * numbers.min() > 0:
            log_axis(axes)
    legend(canvas, handles)
    return Figure(f"Scores against {key}", canvas)


def write_sweep(jobs: list[Results], swept: list[dict[str, str]], folder: Path) -> str:
    """Writes sweep.csv, a table and a plot for each swept key. Returns the table for the terminal."""
    keys = [key for key in swept[0] if key not in ("dataset", "method")]
    metrics = jobs[0].config["metrics"][:_METRICS_SHOWN]
    header = [*(key.removeprefix("methods.") for key in keys), "Dataset", "Method"]
    table = Table("Sweep", header + [METRIC_TITLES[metric] for metric in metrics], keys=len(header))
    table.notes = ["Mean ± standard deviation over folds."]
    frames = []
    for results, point in zip(jobs, swept, strict=True):
        methods, values = results.main_methods(), {key: point[key] for key in keys}
        summary = results.summary(methods)
        frames.append(
            summary.assign(**values, title=[results.methods[name].title for name in summary["method"]])
        )
        for method in methods:
            rows = by_dataset_table(Selection(results, list(results.datasets), [method], metrics)).rows
            table.rows += [[*values.values(), *row] for row in rows]
    frame = pd.concat(frames, ignore_index=True)
    save_frame(frame[[*keys, "dataset", "method", "metric", "mean", "std"]], folder / "sweep.csv")
    table.save(folder / "tables" / "sweep")
    with rc_context(STYLE):
        for key in (keys or list(swept[0])) if len(frame) else []:
            figure = _plot(frame, key, [other for other in keys if other != key], metrics)
            figure.save(folder / "figures" / re.sub(r"\W", "_", f"sweep_{key.removeprefix('methods.')}"))
    return table.plain()
