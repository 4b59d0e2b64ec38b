"""Tables and figures that set our numbers beside a paper's."""

import numpy as np
import pandas as pd
from matplotlib import colormaps

from mlknn_rw.evaluation._statistics import rank_z_tests
from mlknn_rw.harness._results import NOT_RUN, mean_and_deviation
from mlknn_rw.harness.config._outputs import GapsOutput, PrintedChoiceOutput, PrintedDatasetsOutput
from mlknn_rw.report._selection import Selection
from mlknn_rw.report.figures._figure import Figure, panels
from mlknn_rw.report.paper._printed import (
    VERDICTS,
    paper_comparison,
    paper_of,
    printed,
    printed_scores,
    verdict,
)
from mlknn_rw.report.tables._facts import datasets_table
from mlknn_rw.report.tables._table import Bold, Table, number
from mlknn_rw.report.tables._tests import too_few

_DATASET_COLUMNS = {
    "instances": "Rows",
    "features": "Features",
    "continuous": "Numeric",
    "discrete": "Nominal",
    "labels": "Labels",
    "cardinality": "Cardinality",
    "density": "Density",
    "mean_ir": "Mean neg/pos",
}


def _column_title(part: Selection, column: str) -> str:
    method = part.results.methods.get(paper_of(part.results).columns.get(column, ""))
    return f"{column} (reconstruction)" if method and method.reconstruction else column


def verdicts_table(part: Selection) -> Table:
    cells = paper_comparison(part.results)
    groups = [(_column_title(part, str(name)), group) for name, group in cells.groupby("method", sort=False)]
    rows = []
    for name, group in [*groups, ("All", cells)]:
        counts = [int((group["verdict"] == outcome).sum()) for outcome in VERDICTS]
        share = f"{sum(counts[:2]) / sum(counts[:3]):.0%}" if any(counts[:3]) else "n/a"
        rows.append([name, *map(str, counts), share])
    note = (
        "Exact: all printed decimals. Close: within twice the printed deviation or, where none is printed, "
        "twice the standard error of our mean. The share is of the cells that were run."
    )
    return Table(
        "Printed cells by verdict",
        ["Method", *map(str.capitalize, VERDICTS), "Close or better"],
        rows,
        [note],
    )


def printed_datasets_table(part: Selection) -> Table:
    ours, theirs = datasets_table(part), printed(part.results, "datasets").set_index("dataset")
    shown = {_DATASET_COLUMNS[name]: name for name in theirs if name in _DATASET_COLUMNS}
    header = [
        name for name in ours.header if name in ("Dataset", *shown, *part.options(PrintedDatasetsOutput).also)
    ]
    rows = []
    for row in ours.rows:
        texts = dict(zip(ours.header, row, strict=True))
        for name in shown if row[0] in theirs.index else []:
            text = theirs.loc[row[0], shown[name]]
            if texts[name] == NOT_RUN or round(float(text), 3) != float(texts[name]):
                texts[name] += f" (printed {text})"
        rows.append([texts[name] for name in header])
    return Table("Datasets", header, rows, ["The printed value is shown where it differs."])


def printed_choice_table(part: Selection) -> Table:
    """A parameter that the paper prints for each dataset, beside what our search finds."""
    theirs, method = (
        printed(part.results, "datasets").set_index("dataset")[part.options(PrintedChoiceOutput).column],
        part.methods[0],
    )
    base, rows = part.results.methods[method].base, []
    for dataset in (name for name in part.datasets if name in theirs):
        cell = part.results.complete(dataset, method)
        found = (
            [choice[part.options(PrintedChoiceOutput).parameter] for choice in cell.each("choices")]
            if cell
            else []
        )
        texts = [f"{np.median(found):g}", f"{min(found)} to {max(found)}"] if found else [NOT_RUN] * 2
        means = (number(part.statistic(dataset, name, part.metric)[0]) for name in (base, method))
        rows.append([dataset, theirs[dataset], *texts, *means])
    metric = part.metric_title()
    header = [
        "Dataset",
        "Printed",
        "Found (median)",
        "Range over folds",
        f"{metric}, printed K",
        f"{metric}, found K",
    ]
    return Table("Printed and found", header, rows)


def printed_posthoc_table(part: Selection) -> Table:
    """Our z values beside the printed ones, and beside those recomputed on the datasets we have."""
    title, ours = f"Average ranks against the best: {part.metric_title()}", part.rankable(part.metric)
    cells = printed_scores(part.results).query("metric == @part.metric")
    theirs = cells.pivot(index="dataset", columns="config", values="value")
    ours = ours.loc[ours.index.intersection(theirs.index), ours.columns.intersection(theirs.columns)]
    if reason := too_few("the z test of ranks", ours, 2):
        return Table(title, notes=[reason])
    lower = part.lower_is_better()
    measured, again = rank_z_tests(ours, lower), rank_z_tests(theirs.loc[ours.index, ours.columns], lower)
    listed = printed(part.results, "posthoc").query("metric == @part.metric")
    z = dict(zip(listed["method"].map(paper_of(part.results).columns), listed["z"], strict=True))
    rows = [
        [
            part.title(method),
            number(measured.loc[method, "rank"], 3),
            *(number(measured.loc[method, name], 6) if at else "control" for name in ("z", "p")),
            number(again.loc[method, "z"], 6) if method != again.index[0] else "control",
            z.get(method, "control"),
        ]
        for at, method in enumerate(measured.index)
    ]
    header = [
        "Method",
        "Average rank",
        "z",
        "p",
        f"z from the printed means ({len(ours)} datasets)",
        "Printed z",
    ]
    return Table(title, header, rows, ["p is two-sided, with no correction.", *part.notes()])


def _gaps(part: Selection, method: str, view: str, folds: int | None) -> list[tuple[float, str]]:
    """Measured minus printed, and the verdict, for the cells of the column that `method` derives from."""
    results = part.results
    base = part.options(GapsOutput).column or results.methods[method].base
    cells, gaps = printed_scores(results), []
    wanted = (
        (cells["config"] == base) & cells["metric"].isin(part.metrics) & cells["dataset"].isin(part.datasets)
    )
    for cell in cells[wanted].itertuples():
        if ours := results.complete(cell.dataset, method):
            values = ours.scores(view, cell.metric)[:folds]
            gaps.append((mean_and_deviation(values)[0] - cell.value, verdict(cell.mean, cell.std, values)))
    return gaps


def _gap_cells(columns: list[list[tuple[float, str]]]) -> list[str]:
    means = [np.mean([abs(gap) for gap, _ in gaps]) if gaps else np.inf for gaps in columns]
    cells: list[str] = []
    for gaps, mean in zip(columns, means, strict=True):
        text = (
            f"{mean:.4f} ({np.mean([outcome != 'differs' for _, outcome in gaps]):.0%})" if gaps else NOT_RUN
        )
        cells.append(Bold(text) if gaps and len(columns) > 1 and mean == min(means) else text)
    return cells


def gaps_table(part: Selection) -> Table:
    """How near each printed column comes under several views, or with a group of variants."""
    results, options = part.results, part.options(GapsOutput)
    folds, group, views = options.folds, options.against, options.compare or [part.view]
    rows = []
    for method in part.methods:
        others = (
            [name for name in results.group(group) if results.methods[name].base == method] if group else []
        )
        if others or not group:
            columns = [_gaps(part, name, view, folds) for name in [method, *others] for view in views]
            rows.append([part.title(method), *_gap_cells(columns)])
    header = options.header or list(map(part.view_title, views))
    metrics = ", ".join(part.metric_title(metric) for metric in part.metrics)
    note = f"Mean absolute gap to the printed cells (share close or better) in {metrics}"
    return Table(
        "Gaps", ["Method", *header], rows, [note + (f", from the first {folds} folds." if folds else ".")]
    )


def repeated_cells_table(part: Selection) -> Table:
    """Printed cells that have the same mean and deviation in at least four tables."""
    rows = []
    for (dataset, method, mean, std), group in printed_scores(part.results).groupby(
        ["dataset", "method", "mean", "std"]
    ):
        if len(group) >= 4:
            ours = (part.statistic(dataset, cell.config, cell.metric)[0] for cell in group.itertuples())
            rows.append(
                [dataset, method, ", ".join(group["table"]), f"{mean} ± {std}", ", ".join(map(number, ours))]
            )
    return Table(
        "Repeated cells", ["Dataset", "Method", "Tables", "Printed in each", "Measured"], rows, keys=3
    )


def heat_map(part: Selection) -> Figure | None:
    cells = printed_scores(part.results)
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
    for at, (axes, metric) in enumerate(zip(grid, metrics, strict=True)):
        gaps = cells[cells["metric"] == metric].pivot(index="method", columns="dataset", values="gap")
        gaps = gaps.reindex(index=methods, columns=datasets)
        limit = max(0.01, float(np.nanquantile(gaps.abs(), 0.97)))
        image = axes.imshow(gaps, cmap=colours, vmin=-limit, vmax=limit, aspect="auto")
        axes.set_title(part.metric_title(metric))
        axes.set_xticks(range(len(datasets)), datasets, rotation=45, ha="right", rotation_mode="anchor")
        axes.set_yticks(
            range(len(methods)), [_column_title(part, name) if at % 2 == 0 else "" for name in methods]
        )
        canvas.colorbar(image, ax=axes, extend="both")
    return Figure("Measured minus printed", canvas, ["Grey cells were not run.", *part.notes()])
