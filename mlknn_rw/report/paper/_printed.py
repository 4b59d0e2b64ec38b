"""A paper's printed numbers, and the verdict on each."""

from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np
import pandas as pd

from mlknn_rw.harness._results import NOT_RUN, Results, mean_and_deviation

AS_PRINTED = "as_printed"
VERDICTS = ("exact", "close", "differs", NOT_RUN)


@cache
def _read(name: str) -> pd.DataFrame:
    with (files("mlknn_rw._experiments") / "printed" / f"{name}.csv").open(encoding="utf-8") as file:
        return pd.read_csv(file, dtype=str)  # as text, which keeps the number of decimals


def printed(results: Results, what: str) -> pd.DataFrame:
    return _read(f"{results.config['paper']['printed']}_{what}").copy()


def printed_scores(results: Results) -> pd.DataFrame:
    """With `config`, the method that stands for each printed column, and the mean as a number, `value`."""
    cells = printed(results, "scores")
    cells["config"] = cells["method"].map(results.config["paper"]["columns"])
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
        if results.datasets.get(cell.dataset, "") is None:
            return ["The dataset could not be had."]
        if key in results.skipped:
            return [f"Skipped: {results.skipped[key]}."]
        return ["It failed; see failures.csv." if key in results.cells else "Not selected for this run."]
    notes = ["A reconstruction."] if results.methods[cell.config].reconstruction else []
    for entry in results.config["paper"].get("notes", []):
        fields = ("method", "dataset", "metric", "table")
        applies = all(getattr(cell, name) in map(str, entry[name]) for name in fields if name in entry)
        if applies and outcome in entry.get("verdict", ["close", "differs"]):
            notes.append(entry["text"])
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
