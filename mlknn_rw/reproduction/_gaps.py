"""Where, and under which rules, our scores are far from the printed ones."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from matplotlib import colormaps

from mlknn_rw.config._errors import check_known
from mlknn_rw.config._study import Study
from mlknn_rw.report._registry import FIGURE, PAPER, output
from mlknn_rw.report._selection import Selection
from mlknn_rw.report.figures._figure import Figure, panels
from mlknn_rw.report.tables._table import Bold, Table, number
from mlknn_rw.reproduction._agreement import CONTROLS, shares_text
from mlknn_rw.reproduction._options import PaperOutput
from mlknn_rw.reproduction._verdicts import column_title, paper_of, readings
from mlknn_rw.run._results import NOT_RUN, mean_and_deviation


def _rescored(part: Selection, cells: pd.DataFrame, method: str, view: str) -> pd.DataFrame:
    """The cells, with `measured` taken from another method or view."""
    runs = (part.results.complete(dataset, method) for dataset in cells["dataset"])
    values = [
        mean_and_deviation(run.scores(view, metric)[: part.options(GapsOutput).folds])[0] if run else np.nan
        for run, metric in zip(runs, cells["metric"], strict=True)
    ]
    return cells.assign(measured=np.array(values, dtype=float))


def _gap_cells(columns: list[pd.DataFrame]) -> list[str]:
    gaps = pd.Series([(cells["measured"] - cells["value"]).abs().mean() for cells in columns])
    return [
        NOT_RUN
        if np.isnan(gap)
        else (Bold if len(gaps) > 1 and gap == gaps.min() else str)(shares_text(cells, "measured"))
        for cells, gap in zip(columns, gaps, strict=True)
    ]


@dataclass(frozen=True, kw_only=True)
class GapsOutput(PaperOutput):
    compare: list[str] = field(default_factory=list)
    column: str | None = None
    against: str | None = None
    folds: int | None = None
    header: list[str] | None = None

    def check(self, where: str, study: Study) -> None:
        super().check(where, study)
        check_known(f"view in {where}:", self.compare, study.names.views)
        check_known(f"method in {where}:", filter(None, [self.column]), study.names.columns)
        check_known(f"group of variants in {where}:", filter(None, [self.against]), study.names.groups)


@output("gaps", PAPER, GapsOutput)
def gaps_table(part: Selection) -> Table:
    """How near each printed column comes under several views, or with a group of variants."""
    results, options = part.results, part.options(GapsOutput)
    folds, group, views = options.folds, options.against, options.compare or [part.view]
    cells, rows = results.derived(readings), []
    cells = cells[
        cells["metric"].isin(part.metrics) & cells["dataset"].isin(part.datasets) & ~cells["repeated"]
    ]
    for method in part.methods:
        others = (
            [name for name in results.group(group) if results.methods[name].base == method] if group else []
        )
        if others or not group:
            printed = cells[cells["config"] == (options.column or results.methods[method].base)]
            columns = [_rescored(part, printed, name, view) for name in [method, *others] for view in views]
            rows.append(
                [part.title(method), *_gap_cells(columns), *(shares_text(columns[0], c) for c in CONTROLS)]
            )
    header = ["Method", *(options.header or map(part.view_title, views)), *CONTROLS.values()]
    metrics = ", ".join(part.metric_title(metric) for metric in part.metrics)
    note = f"Shares within two deviations and within one, and the mean absolute gap, in {metrics}"
    return Table(
        "Gaps", header, rows, [note + (f". Ours are from the first {folds} folds." if folds else ".")]
    )


@output("repeated_cells", PAPER, PaperOutput)
def repeated_cells_table(part: Selection) -> Table:
    """Printed cells that have the same mean and deviation in at least four tables."""
    rows = []
    for (dataset, method, mean, std), group in (
        paper_of(part.results).cells.query("std != ''").groupby(["dataset", "method", "mean", "std"])
    ):
        if len(group) >= 4:
            ours = (part.statistic(dataset, cell.config, cell.metric)[0] for cell in group.itertuples())
            rows.append(
                [dataset, method, ", ".join(group["table"]), f"{mean} ± {std}", ", ".join(map(number, ours))]
            )
    return Table(
        "Repeated cells", ["Dataset", "Method", "Tables", "Printed in each", "Measured"], rows, keys=3
    )


@output("heat_map", PAPER, PaperOutput, files=FIGURE)
def heat_map(part: Selection) -> Figure | None:
    paper = paper_of(part.results)
    cells = paper.cells.assign(config=[paper.substitute(name, part.view) for name in paper.cells["config"]])
    cells["gap"] = [
        part.statistic(cell.dataset, cell.config, cell.metric)[0] - cell.value for cell in cells.itertuples()
    ]
    cells = cells[cells["config"].isin(part.methods)].drop_duplicates(
        ["dataset", "method", "metric"], keep="last"
    )
    metrics = [metric for metric in part.metrics if cells.loc[cells["metric"] == metric, "gap"].notna().any()]
    if not metrics:
        return None
    datasets, methods = pd.unique(cells["dataset"]), pd.unique(cells["method"])
    canvas, grid = panels(len(metrics), 2, height=0.19 * len(methods) + 1.3)
    canvas.set_figwidth(10)
    colours = colormaps["RdBu_r"].with_extremes(bad="0.7")
    for axes, metric in zip(grid, metrics, strict=True):
        gaps = cells[cells["metric"] == metric].pivot(index="method", columns="dataset", values="gap")
        gaps = gaps.reindex(index=methods, columns=datasets)
        limit = max(0.01, float(np.nanquantile(gaps.abs(), 0.97)))
        image = axes.imshow(gaps, cmap=colours, vmin=-limit, vmax=limit, aspect="auto")
        axes.set_title(part.metric_title(metric))
        axes.set_xticks(range(len(datasets)), datasets, rotation=45, ha="right", rotation_mode="anchor")
        axes.set_yticks(range(len(methods)), [column_title(part.results, name) for name in methods])
        canvas.colorbar(image, ax=axes, extend="both", label="Ours minus printed")
    return Figure("Ours minus printed", canvas, ["Grey cells were not run.", *part.notes()])
