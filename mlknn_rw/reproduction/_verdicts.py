"""A paper's printed numbers, and the verdict on each."""

from decimal import Decimal
from typing import Any

import numpy as np
import pandas as pd

from mlknn_rw.reproduction._schema import AFTER_THE_FACT, INFERRED, Note
from mlknn_rw.reproduction._study import PaperStudy, Reproduction
from mlknn_rw.run._results import NOT_RUN, Results

VERDICTS = (EXACT := "exact", CLOSE := "close", DIFFERS := "differs", NOT_RUN)
_SLACK = 1e-12  # so that rounding in a float does not decide a tie


def paper_of(results: Results) -> Reproduction:
    assert isinstance(results.study, PaperStudy)
    return results.study.paper


def column_title(results: Results, column: str) -> str:
    method = results.methods.get(paper_of(results).columns[column])
    return f"{column} (reconstruction)" if method and method.reconstruction else column


def is_within(text: str, value: float, tolerance: float) -> bool:
    """A value that rounds to the printed `text` is within any tolerance, even NaN."""
    rounding = 0.5 * 10.0 ** int(Decimal(text).as_tuple().exponent)
    return bool(abs(value - float(text)) <= np.fmax(rounding, tolerance) + _SLACK)


def verdict(text: str, value: float, deviation: float) -> str:
    if np.isnan(value):
        return NOT_RUN
    return EXACT if is_within(text, value, 0) else CLOSE if is_within(text, value, 2 * deviation) else DIFFERS


def measured(results: Results, dataset: str, method: str, view: str, metric: str) -> float:
    cell = results.complete(dataset, method)
    return cell.statistic(view, metric)[0] if cell else np.nan


def standard_error(results: Results, dataset: str, method: str, view: str, metric: str) -> float:
    cell = results.complete(dataset, method)
    return float(pd.Series(cell.scores(view, metric)).sem()) if cell else np.nan


def readings(results: Results) -> pd.DataFrame:
    """The printed cells, each with our values for it and those of the controls.

    `unit` is the printed deviation or, where there is none, the standard error of our mean. It judges every
    reading of the cell alike. A cell is `repeated` if an earlier table prints the same number for it.
    """
    paper = paper_of(results)
    cells, inferred_view = paper.cells.copy(), INFERRED if paper.inferred else paper.view
    rows = []
    for cell in cells.itertuples():
        runs = [
            (cell.config, paper.view),
            (paper.substitute(cell.config, inferred_view), inferred_view),
            (paper.plain_votes.get(cell.config, ""), paper.view),
        ]
        unit = cell.deviation
        if np.isnan(unit):
            unit = standard_error(results, cell.dataset, cell.config, paper.view, cell.metric)
        rows.append([unit, *(measured(results, cell.dataset, *run, cell.metric) for run in runs)])
    cells[["unit", "measured", "inferred", "plain_vote"]] = rows
    by_row = cells.groupby(["table", "dataset", "metric"])["value"]
    for name, middle in {"row_mean": np.mean, "row_median": np.median}.items():
        cells[name] = by_row.transform(_of_the_others, middle)
    cells["repeated"] = cells.duplicated(["dataset", "method", "metric", "value"])
    for name, reading in {"verdict": "measured", "inferred_verdict": "inferred"}.items():
        cells[name] = list(map(verdict, cells["mean"], cells[reading], cells["unit"]))
    return cells


def _of_the_others(row: pd.Series, middle: Any) -> list[float]:
    return [middle(np.delete(row.to_numpy(), at)) if len(row) > 1 else np.nan for at in range(len(row))]


def cell_notes(results: Results, cell: Any) -> list[Note]:
    """What the experiment says of a cell that was run."""
    fields = ("method", "dataset", "metric", "table")
    return [
        note
        for note in paper_of(results).notes
        if cell.verdict in note.verdict
        and all(getattr(cell, name) in getattr(note, name) for name in fields if getattr(note, name))
    ]


def _why_not_run(results: Results, dataset: str, method: str) -> str:
    if dataset in results.unavailable:
        return "The dataset could not be had."
    if (dataset, method) in results.skipped:
        return f"Skipped: {results.skipped[dataset, method]}."
    if (cell := results.cells.get((dataset, method))) is None:
        return "Not selected for this run."
    return "It failed; see failures.csv." if cell.errors else "The run has no value of this metric."


def _note(results: Results, cell: Any) -> str:
    if cell.verdict == NOT_RUN:
        return _why_not_run(results, cell.dataset, cell.config)
    notes = ["A reconstruction."] * results.methods[cell.config].reconstruction
    notes += [note.text for note in cell_notes(results, cell)]
    return " ".join(notes) or ("The cause is not known." if cell.verdict == DIFFERS else "")


def paper_comparison(results: Results) -> pd.DataFrame:
    """One line for each printed cell."""
    cells = results.derived(readings).copy()
    cells["note"] = [_note(results, cell) for cell in cells.itertuples()]
    is_changed = cells["config"].isin(paper_of(results).inferred)
    cells["inferred_note"] = np.where(is_changed, f"{AFTER_THE_FACT.capitalize()}.", "The run as described.")
    cells = cells.rename(columns={"mean": "printed", "std": "printed_std"})
    columns = ["table", "dataset", "method", "config", "metric", "printed", "measured", "verdict", "note"]
    columns += ["inferred", "inferred_verdict", "inferred_note", "printed_std", "unit"]
    return cells[[*columns, "plain_vote", "row_mean", "row_median", "repeated"]]
