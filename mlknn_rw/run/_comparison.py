"""A finished run's results, as users get them."""

from dataclasses import dataclass

import pandas as pd

from mlknn_rw.run._results import Results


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
    """

    scores: pd.DataFrame
    summary: pd.DataFrame
    failures: pd.DataFrame
    not_run: list[str]


def comparison(results: Results, methods: list[str], datasets: list[str]) -> Comparison:
    frames = results.scores(methods), results.summary(methods), results.failures()
    scores, summary, failures = (
        frame[frame["dataset"].isin(datasets) & frame["method"].isin(methods)].reset_index(drop=True)
        for frame in frames
    )
    return Comparison(scores, summary, failures, results.unavailable)
