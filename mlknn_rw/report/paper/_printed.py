"""A paper's printed numbers, and the verdict on each."""

from typing import Any

import numpy as np
import pandas as pd

from mlknn_rw.harness._results import NOT_RUN, Results, mean_and_deviation
from mlknn_rw.harness.config._paper import AS_PRINTED, Paper

VERDICTS = ("exact", "close", "differs", NOT_RUN)


def paper_of(results: Results) -> Paper:
    assert results.study.config.paper is not None
    return results.study.config.paper


def printed(results: Results, what: str) -> pd.DataFrame:
    return paper_of(results).read(what)


def printed_scores(results: Results) -> pd.DataFrame:
    """With `config`, the method that stands for each printed column, and the mean as a number, `value`."""
    cells = printed(results, "scores")
    cells["config"] = cells["method"].map(paper_of(results).columns)
    cells["value"] = cells["mean"].astype(float)
    cells["std"] = cells["std"].astype(float) if "std" in cells else np.nan
    return cells


def verdict(text: str, deviation: float, folds: Any) -> str:
    """`text` is the printed mean, `deviation` the printed one or NaN, and `folds` our score on each."""
    mean, spread = mean_and_deviation(np.asarray(folds, dtype=float))
    gap = abs(mean - float(text))
    if gap <= 0.5 * 10.0 ** -len(text.partition(".")[2]) + 1e-12:
        return "exact"
    return (
        "close"
        if gap <= 2 * (spread / np.sqrt(len(folds)) if np.isnan(deviation) else deviation)
        else "differs"
    )


def _notes(results: Results, cell: Any, outcome: str) -> list[str]:
    key = (cell.dataset, cell.config)
    if outcome == NOT_RUN:
        if cell.dataset in results.unavailable:
            return ["The dataset could not be had."]
        if key in results.skipped:
            return [f"Skipped: {results.skipped[key]}."]
        return ["It failed; see failures.csv." if key in results.cells else "Not selected for this run."]
    notes = ["A reconstruction."] if results.methods[cell.config].reconstruction else []
    for entry in paper_of(results).notes:
        fields = ("method", "dataset", "metric", "table")
        applies = all(getattr(cell, name) in getattr(entry, name) for name in fields if getattr(entry, name))
        if applies and outcome in entry.verdict:
            notes.append(entry.text)
    return notes or (["The cause is not known."] if outcome == "differs" else [])


def paper_comparison(results: Results) -> pd.DataFrame:
    """One line for each printed cell."""
    rows = []
    for cell in printed_scores(results).itertuples():
        measured, outcome = np.nan, NOT_RUN
        if ours := results.complete(cell.dataset, cell.config):
            folds = ours.scores(AS_PRINTED, cell.metric)
            measured, outcome = mean_and_deviation(folds)[0], verdict(cell.mean, cell.std, folds)
        about = (cell.table, cell.dataset, cell.method, cell.config, cell.metric)
        rows.append((*about, cell.mean, measured, outcome, " ".join(_notes(results, cell, outcome))))
    columns = ["table", "dataset", "method", "config", "metric", "printed", "measured", "verdict", "note"]
    return pd.DataFrame(rows, columns=columns)
