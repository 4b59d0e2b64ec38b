"""What a run measured: all that tables and figures are made from."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from mlknn_rw.data._dataset import Dataset
from mlknn_rw.evaluation._metrics import METRICS, Conventions
from mlknn_rw.utils._types import Array

LIKE_FOR_LIKE = "like_for_like"
NOT_RUN, FAILED = "not run", "failed"
METRIC_TITLES = {
    "ranking_loss": "Ranking loss",
    "one_error": "One-error",
    "coverage": "Coverage",
    "average_precision": "Average precision",
    "f_macro": "Macro F",
    "f_micro": "Micro F",
    "f_example": "Example F",
    "g_macro": "Macro G",
    "g_micro": "Micro G",
    "g_example": "Example G",
    "hamming_loss": "Hamming loss",
    "subset_accuracy": "Subset accuracy",
}


@dataclass(frozen=True)
class Method:
    """A column of the comparison. A variant has a `group`, and the `base` method that it changes."""

    name: str
    label: str
    base: str
    note: str = ""
    reconstruction: bool = False
    ranked: bool = True
    group: str | None = None
    value: Any = None  # of the parameter that its group varies

    @property
    def title(self) -> str:
        return f"{self.label} (reconstruction)" if self.reconstruction else self.label


@dataclass(frozen=True)
class View:
    """A way of scoring the same predictions."""

    title: str
    rules: dict[str, Any] = field(default_factory=dict)  # fields of Conventions, for every method
    by_method: dict[str, dict[str, Any]] = field(default_factory=dict)
    folds: int | None = None  # score only the first so many

    def conventions(self, method: Method) -> Conventions:
        return Conventions(**{**self.rules, **self.by_method.get(method.base, {})})


@dataclass
class Cell:
    """One method on one dataset. Lists and rows follow `folds`; a fold that failed has no info."""

    folds: list[tuple[int, int]]
    test_to_train: float
    values: dict[str, Array]  # view -> (folds, METRICS)
    infos: list[dict[str, Any] | None]
    label_counts: Array  # true positives, positives and predicted positives of each label, over all folds
    errors: dict[int, str] = field(default_factory=dict)

    def scores(self, view: str, metric: str) -> Array:
        return self.values[view][:, METRICS.index(metric)]

    def each(self, name: str) -> list[Any]:
        return [info[name] for info in self.infos if info]

    def seconds(self) -> float:
        """The median over folds, which the loading of compiled code in the first does not move."""
        return float(np.median(np.add(self.each("fit_seconds"), self.each("predict_seconds"))))


def mean_and_deviation(values: Array) -> tuple[float, float]:
    """Over the folds in which the metric is defined."""
    values = values[~np.isnan(values)]
    return values.mean() if len(values) else np.nan, values.std(ddof=1) if len(values) > 1 else np.nan


@dataclass
class Results:
    config: dict[str, Any]
    protocol: str
    datasets: dict[str, Dataset | None]  # None when it could not be had
    methods: dict[str, Method]
    views: dict[str, View]
    cells: dict[tuple[str, str], Cell] = field(default_factory=dict)
    skipped: dict[tuple[str, str], str] = field(default_factory=dict)  # why an opt-in cell was not run

    def complete(self, dataset: str, method: str) -> Cell | None:
        cell = self.cells.get((dataset, method))
        return cell if cell and not cell.errors else None

    def main_methods(self) -> list[str]:
        return [name for name, method in self.methods.items() if method.group is None]

    def group(self, name: str) -> list[str]:
        return [method.name for method in self.methods.values() if method.group == name]

    def scores(self, methods: Iterable[str]) -> pd.DataFrame:
        rows = [
            (dataset, method, *fold, metric, value)
            for dataset, method, cell in self._cells(methods)
            for fold, info, values in zip(cell.folds, cell.infos, cell.values[LIKE_FOR_LIKE], strict=True)
            if info
            for metric, value in zip(METRICS, values.tolist(), strict=True)
        ]
        return pd.DataFrame(rows, columns=["dataset", "method", "repeat", "fold", "metric", "value"])

    def summary(self, methods: Iterable[str], view: str = LIKE_FOR_LIKE) -> pd.DataFrame:
        """A method that failed on any fold of a dataset has no rows for that dataset."""
        rows = [
            (dataset, method, metric, *mean_and_deviation(cell.scores(view, metric)))
            for dataset, method, cell in self._cells(methods)
            if not cell.errors
            for metric in METRICS
        ]
        return pd.DataFrame(rows, columns=["dataset", "method", "metric", "mean", "std"])

    def failures(self) -> pd.DataFrame:
        rows = [
            (dataset, method, *cell.folds[at], error)
            for dataset, method, cell in self._cells(self.methods)
            for at, error in sorted(cell.errors.items())
        ]
        return pd.DataFrame(rows, columns=["dataset", "method", "repeat", "fold", "error"])

    def _cells(self, methods: Iterable[str]) -> list[tuple[str, str, Cell]]:
        wanted = set(methods)
        return [(dataset, method, cell) for (dataset, method), cell in self.cells.items() if method in wanted]


@dataclass(frozen=True)
class Selection:
    """The part of the results that one table or figure shows, and its options from the configuration."""

    results: Results
    datasets: list[str]
    methods: list[str]
    metrics: list[str]
    view: str = LIKE_FOR_LIKE
    options: dict[str, Any] = field(default_factory=dict)

    @property
    def metric(self) -> str:
        return self.metrics[0]

    def title(self, method: str) -> str:
        return self.results.methods[method].title

    def only(self, **changes: Any) -> "Selection":
        return replace(self, **changes)

    def ranked(self) -> list[str]:
        return [name for name in self.methods if self.results.methods[name].ranked]

    def measured_datasets(self) -> list[str]:
        return [name for name in self.datasets if any(self.results.complete(name, m) for m in self.methods)]

    def statistic(self, dataset: str, method: str, metric: str) -> tuple[float, float]:
        cell = self.results.complete(dataset, method)
        return mean_and_deviation(cell.scores(self.view, metric)) if cell else (np.nan, np.nan)

    def absence(self, dataset: str, method: str) -> str:
        """What a table says in place of a number."""
        cell = self.results.cells.get((dataset, method))
        return NOT_RUN if cell is None else FAILED if cell.errors else "undefined"

    def means(self, metric: str) -> pd.DataFrame:
        values = [
            [self.statistic(name, method, metric)[0] for method in self.methods] for name in self.datasets
        ]
        return pd.DataFrame(values, self.datasets, self.methods, dtype=float)

    def rankable(self, metric: str) -> pd.DataFrame:
        """The ranked methods that have any result, on the datasets where all of them have one."""
        return self.means(metric)[self.ranked()].dropna(axis=1, how="all").dropna()
