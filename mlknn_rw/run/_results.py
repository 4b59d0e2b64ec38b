"""What a run measured: all that tables and figures are made from."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

import numpy as np
import pandas as pd

from mlknn_rw import __version__
from mlknn_rw.config._columns import Method
from mlknn_rw.config._schema import LIKE_FOR_LIKE, Registered
from mlknn_rw.config._study import Study
from mlknn_rw.data._dataset import Dataset
from mlknn_rw.data._statistics import Statistics, measure, registered
from mlknn_rw.run._labels import COLUMNS, label_scores
from mlknn_rw.run._store import Predictions
from mlknn_rw.utils._types import Array

NOT_RUN, FAILED, TIMED_OUT = "not run", "failed", "timed out"
NOT_TRIED = "not tried"  # a fold that follows a time-out
T = TypeVar("T")


class Failure(NamedTuple):
    cause: str
    kind: str = FAILED  # or TIMED_OUT, or NOT_TRIED


AFTER_A_TIME_OUT = Failure("not tried, since another fold timed out", NOT_TRIED)


def total_seconds(info: dict[str, Any]) -> float:
    """To fit and predict. A reference keeps only the sum."""
    return info["seconds"] if "seconds" in info else info["fit_seconds"] + info["predict_seconds"]


def in_standard_seconds(info: dict[str, Any]) -> dict[str, Any]:
    """A fit's record, with its seconds as the standard machine would have taken them."""
    if "slowness" not in info:
        return info
    return (
        info
        | {key: info[key] / info["slowness"] for key in info if key.endswith("_seconds")}
        | {"slowness": 1}
    )


def mean_and_deviation(values: Array) -> tuple[float, float]:
    """Over the folds in which the metric is defined."""
    values = values[~np.isnan(values)]
    return values.mean() if len(values) else np.nan, values.std(ddof=1) if len(values) > 1 else np.nan


@dataclass
class Cell:
    """One method on one dataset. Lists and arrays follow `folds`."""

    folds: list[tuple[int, int]]  # repeat and number
    values: dict[str, dict[str, Array]]  # by view and metric
    test_to_train: float | None = None  # None if the folds are not known to be ours, so cannot be paired
    infos: list[dict[str, Any] | None] = field(default_factory=list)  # what each fit cost and chose
    labels: dict[str, list[Any]] = field(default_factory=dict)  # from `label_counts`; empty if not known
    predictions: Callable[[], list[Predictions]] = list  # reads them, if this run has them
    means: dict[str, tuple[float, float]] = field(default_factory=dict)  # given in place of folds
    errors: dict[int, Failure] = field(default_factory=dict)
    time_limit: float | None = None
    made_on: str | None = None  # the processor, if it was read from a reference
    release: str = __version__  # that made it

    def absence(self) -> str | None:
        """Why it is incomplete, if it is."""
        return min(
            (failure.kind for failure in self.errors.values() if failure.kind != NOT_TRIED), default=None
        )

    def scores(self, view: str, metric: str) -> Array:
        return self.values.get(view, {}).get(metric, np.empty(0))

    def has(self, view: str, metric: str) -> bool:
        return len(self.scores(view, metric)) > 0 or (view == LIKE_FOR_LIKE and metric in self.means)

    def statistic(self, view: str, metric: str) -> tuple[float, float]:
        if view == LIKE_FOR_LIKE and metric in self.means:
            return self.means[metric]
        return mean_and_deviation(self.scores(view, metric))

    def each(self, name: str) -> list[Any]:
        return [info[name] for info in self.infos if info and name in info]

    @property
    def has_foreign_seconds(self) -> bool:
        """Whether they are another machine's, and were not scaled. Those of format 1 were not."""
        return bool(self.made_on and self.each("seconds") and not self.each("slowness"))

    def seconds(self) -> float:
        """The median over folds."""
        totals = [
            total_seconds(info) for info in self.infos if info and {"seconds", "fit_seconds"} & set(info)
        ]
        return float(np.median(totals)) if len(totals) else np.nan


@dataclass
class Results:
    study: Study
    datasets: dict[str, Dataset | None]  # None when it was not loaded
    unavailable: list[str]  # the datasets that could not be had
    cells: dict[tuple[str, str], Cell] = field(default_factory=dict)
    skipped: dict[tuple[str, str], str] = field(default_factory=dict)  # why an opt-in cell was not run
    digests: dict[str, Any] = field(default_factory=dict)  # of each dataset and its folds, for a reference
    vouched: list[str] = field(default_factory=list)  # the methods of the user's that `reuse` names
    _derived: dict[Callable[..., Any], Any] = field(default_factory=dict, repr=False, compare=False)

    def derived(self, function: Callable[["Results"], T]) -> T:
        """For what several outputs need from a finished run. It is computed once, so do not change it."""
        if function not in self._derived:
            self._derived[function] = function(self)
        return self._derived[function]

    @property
    def methods(self) -> dict[str, Method]:
        return self.study.methods

    @property
    def protocol(self) -> str:
        config = self.study.config
        grouped = [name for name, data in self.datasets.items() if data and data.groups is not None]
        return (
            str(config.protocol)
            + (f", cut to the first {config.max_folds}" if config.max_folds else "")
            + (f", with groups kept whole in {', '.join(grouped)}" if grouped else "")
        )

    def statistics(self, dataset: str) -> Statistics | None:
        """The registry's, if only the reference's results on it were wanted."""
        if data := self.datasets[dataset]:
            return measure(data)
        is_read = self.study.sources.get(dataset) == Registered() and dataset not in self.unavailable
        return registered(dataset) if is_read else None

    def complete(self, dataset: str, method: str) -> Cell | None:
        cell = self.cells.get((dataset, method))
        return cell if cell and not cell.errors else None

    def main_methods(self) -> list[str]:
        return [name for name, method in self.methods.items() if method.group is None]

    def group(self, name: str) -> list[str]:
        return [method.name for method in self.methods.values() if method.group == name]

    def scores(self, methods: Iterable[str]) -> pd.DataFrame:
        rows = [
            (dataset, method, *fold, metric, float(values[at]))
            for dataset, method, cell in self._cells(methods)
            for at, fold in enumerate(cell.folds)
            if at not in cell.errors
            for metric, values in cell.values[LIKE_FOR_LIKE].items()
            if metric in self.study.metrics
        ]
        return pd.DataFrame(rows, columns=["dataset", "method", "repeat", "fold", "metric", "value"])

    def summary(self, methods: Iterable[str], view: str = LIKE_FOR_LIKE) -> pd.DataFrame:
        """A method that failed on any fold of a dataset has no rows for that dataset."""
        rows = [
            (dataset, method, metric, *cell.statistic(view, metric))
            for dataset, method, cell in self._cells(methods)
            if not cell.errors
            for metric in self.study.metrics
            if cell.has(view, metric)
        ]
        return pd.DataFrame(rows, columns=["dataset", "method", "metric", "mean", "std"])

    def per_label(self, methods: Iterable[str]) -> pd.DataFrame:
        frames = [
            label_scores(cell.labels).assign(dataset=dataset, method=method)
            for dataset, method, cell in self._cells(methods)
            if cell.labels
        ]
        columns = ["dataset", "method", *COLUMNS]
        return pd.concat(frames, ignore_index=True)[columns] if frames else pd.DataFrame(columns=columns)

    def failures(self) -> pd.DataFrame:
        rows = [
            (dataset, method, *cell.folds[at], failure.cause)
            for dataset, method, cell in self._cells(self.methods)
            for at, failure in sorted(cell.errors.items())
        ]
        return pd.DataFrame(rows, columns=["dataset", "method", "repeat", "fold", "error"])

    def _cells(self, methods: Iterable[str]) -> list[tuple[str, str, Cell]]:
        wanted = set(methods)
        return [(dataset, method, cell) for (dataset, method), cell in self.cells.items() if method in wanted]
