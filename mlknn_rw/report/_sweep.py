"""The combined table and figures of a sweep."""

import re
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from matplotlib import rc_context

from mlknn_rw.evaluation._metrics import Metric
from mlknn_rw.report._folder import MANIFEST
from mlknn_rw.report._registry import FIGURE, TABLE
from mlknn_rw.report._selection import main_selection
from mlknn_rw.report.figures._figure import STYLE, Figure, legend, panels
from mlknn_rw.report.figures._plots import ERROR_BARS, log_axis, with_error_bars
from mlknn_rw.report.tables._formats import save_frame, save_table
from mlknn_rw.report.tables._scores import by_dataset_table
from mlknn_rw.report.tables._table import Table
from mlknn_rw.run._results import Results

_METRICS_SHOWN = 4
_LABELLED_CELLS = 8  # a heat map with more columns or rows has no room for its numbers

Point = dict[str, str]  # a job's value of each swept key


def _parameters(point: Point) -> list[str]:
    return [key for key in point if key not in ("dataset", "method")]


def _figure_name(key: str) -> str:
    return re.sub(r"\W", "_", f"sweep_{key.removeprefix('methods.')}")


def _figures(point: Point) -> dict[str, tuple[str, ...]]:
    """Each figure's name, and the one or two keys on its axes."""
    keys = _parameters(point)
    lines: dict[str, tuple[str, ...]] = {_figure_name(key): (key,) for key in keys or point}
    return lines | {
        _figure_name("heat_map_" + "_".join(map(_short, pair))): pair for pair in combinations(keys, 2)
    }


def sweep_files(point: Point) -> set[str]:
    figures = {file.format(name) for name in _figures(point) for file in FIGURE}
    return {"sweep.csv", MANIFEST, *(file.format("sweep") for file in TABLE), *figures}


def _short(key: str) -> str:
    return key.rpartition(".")[2]


def _series(frame: pd.DataFrame, axes: tuple[str, ...], keys: list[str]) -> list[tuple[str, pd.DataFrame]]:
    """The rows for each setting of everything that is not on an axis, and its name."""
    on_axes = ["_title" if key == "method" else key for key in axes]
    names = [name for name in ("dataset", "_title", *keys) if name not in on_axes]
    return [
        (", ".join(f"{_short(n)}={v}" if n in keys else v for n, v in zip(names, values, strict=True)), rows)
        for values, rows in frame.groupby(names, sort=False)
    ]


def _lines(frame: pd.DataFrame, key: str, keys: list[str], metrics: list[Metric]) -> Figure:
    numbers = pd.to_numeric(frame[key], errors="coerce")
    is_numeric = numbers.notna().all()
    frame = (
        frame.assign(x=numbers).sort_values("x", kind="stable") if is_numeric else frame.assign(x=frame[key])
    )
    canvas, grid = panels(len(metrics))
    handles = {}
    for at, (name, rows) in enumerate(_series(frame, (key,), keys)):
        for axes, metric in zip(grid, metrics, strict=True):
            line = rows[rows["metric"] == metric.name]
            handles[name] = with_error_bars(axes, line["x"], line["mean"], line["std"], at, is_numeric)
    for axes, metric in zip(grid, metrics, strict=True):
        axes.set(xlabel=_short(key), ylabel=metric.title)
        if is_numeric and numbers.max() >= 100 * numbers.min() > 0:
            log_axis(axes)
    legend(canvas, handles)
    return Figure(f"Scores against {key}", canvas, [ERROR_BARS])


def _ordered(values: pd.Series) -> list[str]:
    distinct = list(values.unique())
    return sorted(distinct, key=float) if pd.to_numeric(values, errors="coerce").notna().all() else distinct


def _heat_map(frame: pd.DataFrame, pair: tuple[str, ...], keys: list[str], metric: Metric) -> Figure:
    """The first metric over two keys. Brighter is better."""
    (across, up), series = pair, _series(frame[frame["metric"] == metric.name], pair, keys)
    columns, rows = _ordered(frame[across]), _ordered(frame[up])
    canvas, grid = panels(len(series), 2)
    for axes, (name, part) in zip(grid, series, strict=True):
        means = part.pivot_table("mean", up, across).reindex(index=rows, columns=columns).to_numpy()
        image = axes.imshow(
            means, cmap="viridis" + "_r" * metric.lower_is_better, origin="lower", aspect="auto"
        )
        axes.set(title=name, xlabel=_short(across), ylabel=_short(up))
        axes.set_xticks(range(len(columns)), columns, rotation=90 * (len("".join(columns)) > 30))
        axes.set_yticks(range(len(rows)), rows)
        canvas.colorbar(image, ax=axes, label=metric.title)
        for (y, x), mean in np.ndenumerate(means) if max(means.shape) <= _LABELLED_CELLS else []:
            is_dark = np.isfinite(mean) and (image.norm(mean) < 0.5) != metric.lower_is_better
            style: dict[str, Any] = {
                "ha": "center",
                "va": "center",
                "size": 7,
                "color": "w" if is_dark else "k",
            }
            axes.text(x, y, f"{mean:.3f}".removeprefix("0") if np.isfinite(mean) else "n/a", **style)
    return Figure(f"{metric.title} over {across} and {up}", canvas)


def _metrics(jobs: list[Results]) -> list[Metric]:
    shown = {name: results.study.metrics[name] for results in jobs for name in results.study.shown}
    return [m for m in shown.values() if all(m.name in job.study.metrics for job in jobs)][:_METRICS_SHOWN]


def sweep_table(jobs: list[Results], points: list[Point]) -> Table:
    keys, metrics = _parameters(points[0]), _metrics(jobs)
    header = [*(key.removeprefix("methods.") for key in keys), "Dataset", "Method"]
    table = Table("Sweep", header + [metric.title for metric in metrics], keys=len(header))
    table.notes = ["Mean ± standard deviation over folds."]
    for results, point in zip(jobs, points, strict=True):
        for method in results.main_methods():
            part = main_selection(results).only(methods=[method], metrics=[metric.name for metric in metrics])
            table.rows += [[*(point[key] for key in keys), *row] for row in by_dataset_table(part).rows]
        table.notes += [note for note in main_selection(results).notes() if note not in table.notes]
    return table


def write_sweep(jobs: list[Results], points: list[Point], folder: Path) -> None:
    """Writes sweep.csv, the table, a plot for each swept key and a heat map for each pair."""
    keys, metrics, frames = _parameters(points[0]), _metrics(jobs), []
    for results, point in zip(jobs, points, strict=True):
        summary = results.summary(results.main_methods())
        titles = [results.methods[name].title for name in summary["method"]]
        frames.append(summary.assign(**{key: point[key] for key in keys}, _title=titles))
    frame = pd.concat(frames, ignore_index=True)
    save_frame(frame[[*keys, "dataset", "method", "metric", "mean", "std"]], folder / "sweep.csv")
    save_table(sweep_table(jobs, points), folder / "tables" / "sweep")
    with rc_context(STYLE):
        for name, axes in _figures(points[0]).items() if len(frame) and metrics else []:
            figure = (
                _lines(frame, axes[0], keys, metrics)
                if len(axes) == 1
                else _heat_map(frame, axes, keys, metrics[0])
            )
            figure.save(folder / "figures" / name)
