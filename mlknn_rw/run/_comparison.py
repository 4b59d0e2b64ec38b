"""A finished run's results, as users get them."""

from dataclasses import dataclass, field
from functools import cached_property

import pandas as pd

from mlknn_rw.config._outside import PREDICTED, SCORE, TRUE
from mlknn_rw.run._results import Results
from mlknn_rw.run._store import Predictions


@dataclass(frozen=True)
class Comparison:
    """What `compare` returns, and what the function of your own table or figure is given.

    Attributes
    ----------
    scores : DataFrame
        `dataset, method, repeat, fold, metric, value`.
    summary : DataFrame
        `dataset, method, metric, mean, std`. A method that failed on a fold has no rows for that dataset.
    failures : DataFrame
        `dataset, method, repeat, fold, error`.
    not_run : list of str
        Datasets that could not be had.
    per_label : DataFrame
        `dataset, method, label, positives, precision, recall, f, auc`, from all folds' test rows together.
    """

    scores: pd.DataFrame
    summary: pd.DataFrame
    failures: pd.DataFrame
    not_run: list[str]
    per_label: pd.DataFrame
    _folds: list[tuple[str, str, list[str], Predictions]] = field(repr=False)  # dataset, method and labels

    @cached_property
    def predictions(self) -> pd.DataFrame:
        """A line for each method and test row: `dataset, method, repeat, fold, row`, and for each label
        `true:LABEL`, `predicted:LABEL` and `score:LABEL`. `row` is the row's position in its dataset."""
        frames = []
        for dataset, method, labels, fold in self._folds:
            keys = {
                "dataset": dataset,
                "method": method,
                "repeat": fold.info["repeat"],
                "fold": fold.info["fold"],
            }
            tables = {TRUE: fold.truth, PREDICTED: fold.predictions, SCORE: fold.scores}
            parts = (
                pd.DataFrame(table, columns=labels).add_prefix(prefix) for prefix, table in tables.items()
            )
            frames.append(pd.concat([pd.DataFrame({**keys, "row": fold.rows}), *parts], axis=1))
        empty = pd.DataFrame(columns=["dataset", "method", "repeat", "fold", "row"])
        return pd.concat(frames or [empty], ignore_index=True)


def comparison(results: Results, methods: list[str], datasets: list[str]) -> Comparison:
    frames = results.scores(methods), results.summary(methods), results.failures(), results.per_label(methods)
    scores, summary, failures, per_label = (
        frame[frame["dataset"].isin(datasets) & frame["method"].isin(methods)].reset_index(drop=True)
        for frame in frames
    )
    folds = [
        (dataset, method, cell.labels["label"], fold)
        for (dataset, method), cell in results.cells.items()
        if dataset in datasets and method in methods and cell.labels
        for fold in cell.predictions()
    ]
    return Comparison(scores, summary, failures, results.unavailable, per_label, folds)
