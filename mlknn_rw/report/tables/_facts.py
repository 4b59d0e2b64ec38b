"""Tables of what the fits cost and chose, and of the datasets."""

from collections import Counter
from dataclasses import dataclass
from itertools import compress

import numpy as np

from mlknn_rw.report._options import Output
from mlknn_rw.report._registry import COST, DATA, STUDIES, output
from mlknn_rw.report._selection import Selection
from mlknn_rw.report.tables._table import Table, number
from mlknn_rw.run._results import NOT_RUN, Cell

_TIMING = "The median over folds, on one thread, shared work included."


def _run_here(part: Selection) -> Selection:
    methods = [name for name in part.methods if not part.results.methods[name].outside]
    datasets = [name for name in part.datasets if name in part.results.study.sources]
    return part.only(methods=methods, datasets=datasets if methods else [])


def _cost(cell: Cell | None, memory: bool) -> float:
    if cell is None:
        return np.nan
    return max(cell.each("peak_bytes"), default=np.nan) / 2**20 if memory else cell.seconds()


def _mark(part: Selection, dataset: str, method: str) -> str:
    return "‡" if part.results.cells[dataset, method].has_foreign_seconds else ""


def machine_notes(part: Selection) -> list[str]:
    cells = [cell for (d, m), cell in part.results.cells.items() if d in part.datasets and m in part.methods]
    processors = sorted({str(cell.made_on) for cell in cells if cell.has_foreign_seconds})
    notes = ["Seconds are scaled to the standard machine."] * any(
        cell.each("slowness") != [] for cell in cells
    )
    if processors:
        notes.append(
            f"‡ Unscaled seconds from another machine ({'; '.join(processors)}), which compare only roughly."
        )
    return notes


@dataclass(frozen=True, kw_only=True)
class CostOutput(Output):
    memory: bool = False


@output("cost", COST, CostOutput)
def cost_table(part: Selection) -> Table | None:
    """Seconds, or with `memory` peak megabytes, to fit and predict one fold."""
    part, memory = _run_here(part), part.options(CostOutput).memory
    if not part.datasets:
        return None
    costs = np.array(
        [[_cost(part.results.complete(d, m), memory) for m in part.methods] for d in part.datasets]
    )
    rows = [
        [
            name,
            *(
                number(v, 3) + _mark(part, name, m) if v >= 0 else part.absence(name, m)
                for m, v in zip(part.methods, row, strict=True)
            ),
        ]
        for name, row in zip(part.datasets, costs, strict=True)
    ]
    is_complete = ~np.isnan(costs).any(axis=1)
    summed = list(compress(part.datasets, is_complete))
    if has_total := len(summed) > 1 and not memory:
        rows.append(
            [f"Total ({len(summed)} datasets)"]
            + [
                number(total, 3) + max(_mark(part, name, m) for name in summed)
                for m, total in zip(part.methods, costs[is_complete].sum(axis=0), strict=True)
            ]
        )
    title = f"{'Peak megabytes allocated' if memory else 'Seconds'} to fit and predict one fold"
    note = "The largest over folds, for variants with measure: memory." if memory else _TIMING
    return Table(
        title,
        ["Dataset", *map(part.title, part.methods)],
        rows,
        [note, *machine_notes(part)],
        footer=int(has_total),
        across="Method",
    )


@output("phases", COST)
def phases_table(part: Selection) -> Table | None:
    part, rows = _run_here(part), []
    for dataset in part.datasets:
        for method in part.methods:
            texts = [part.absence(dataset, method)] * 3
            if (cell := part.results.complete(dataset, method)) and cell.made_on:
                texts = ["not given"] * 3
            elif cell:
                tuning, both, predicting = (
                    cell.each(f"{phase}_seconds") for phase in ("tune", "fit", "predict")
                )
                phases = tuning, np.subtract(both, tuning), predicting
                texts = [number(float(np.median(seconds)), 3) for seconds in phases]
            rows.append([dataset, part.title(method), *texts])
    notes = [
        _TIMING,
        "Tuning is the search of a grid; a search that an estimator makes itself counts as fitting.",
    ]
    header = ["Dataset", "Method", "Tuning", "Fitting", "Prediction"]
    return Table("Seconds for one fold, by phase", header, rows, notes, keys=2) if rows else None


@dataclass(frozen=True, kw_only=True)
class ChoicesOutput(Output):
    parameters: list[str] | None = None


@output("choices", STUDIES, ChoicesOutput)
def choices_table(part: Selection) -> Table:
    """What the fits chose for themselves: searched values of k, and tuned parameters."""
    rows = []
    for dataset in part.datasets:
        for method in part.methods:
            cell = part.results.cells.get((dataset, method))
            choices = cell.each("choices") if cell else []
            for name in part.options(ChoicesOutput).parameters or (choices[0] if choices else []):
                values = [choice.get(name) for choice in choices]
                if values and not any(value is None or isinstance(value, list | dict) for value in values):
                    counts = Counter(
                        f"{v:.4g}" if isinstance(v, float) else str(v) for v in values
                    ).most_common(4)
                    texts = [f"{value} ({count})" for value, count in counts]
                    more = sum(count for _, count in counts) < len(values)
                    rows.append([dataset, part.title(method), name, ", ".join(texts + ["..."] * more)])
    return Table("What the fits chose", ["Dataset", "Method", "Parameter", "Value (folds)"], rows, keys=4)


@output("datasets", DATA)
def datasets_table(part: Selection) -> Table:
    header = [
        "Dataset",
        "Rows",
        "Features",
        "Numeric",
        "Nominal",
        "Labels",
        "Cardinality",
        "Density",
        "MeanIR",
    ]
    header += ["Mean neg/pos", "Rows with no label"]
    rows = []
    for name in (name for name in part.datasets if name in part.results.study.sources):
        if (found := part.results.statistics(name)) is None:
            rows.append([name, *[NOT_RUN] * (len(header) - 1)])
            continue
        shape = [found.rows, found.features, found.features - found.nominal, found.nominal, found.labels]
        ratios = [found.cardinality, found.density, found.mean_ir, found.mean_neg_pos]
        rows.append([name, *map(str, shape), *(number(v, 3) for v in ratios), str(found.rows_with_no_label)])
    note = "MeanIR is the mean over labels of the largest label count over the label's count."
    return Table("Datasets", header, rows, [note] if rows else [])
