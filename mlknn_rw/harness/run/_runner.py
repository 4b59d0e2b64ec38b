"""Runs the fits that the store lacks, one task for each fold, and scores them all."""

import pickle
import threading
import warnings
from collections import defaultdict
from concurrent.futures import BrokenExecutor
from typing import Any

import cloudpickle
import joblib
import numpy as np
from threadpoolctl import threadpool_limits
from tqdm import tqdm

from mlknn_rw.harness._errors import one_line
from mlknn_rw.harness.run._backends import backend
from mlknn_rw.harness.run._fitting import fit_and_predict, make_split
from mlknn_rw.harness.run._plan import Fit
from mlknn_rw.harness.run._protocols import Fold
from mlknn_rw.harness.run._scoring import record
from mlknn_rw.harness.run._store import Predictions, Store
from mlknn_rw.utils._sharing import SharedWork
from mlknn_rw.utils._types import Array, Matrix

Outcome = tuple[Array, Array, dict[str, Any]] | str  # scores, predictions and info, or the cause of a failure

_ONE_TASK_AT_A_TIME = threading.Lock()  # thread limits and NumPy's global seed belong to the process


def _run_fold(
    X: Matrix, Y: Array, categorical: Array, label_names: list[str], fold: Fold, recipes: dict[str, Any]
) -> dict[str, Outcome]:
    """Runs in a worker. One thread, whatever the number of workers, so that sums keep their order."""
    with _ONE_TASK_AT_A_TIME:
        split, work = (
            make_split(X, Y, categorical, label_names, fold.train, fold.test, fold.seed),
            SharedWork(),
        )
        outcomes: dict[str, Outcome] = {}
        with threadpool_limits(1):
            for key, recipe in recipes.items():
                try:
                    # Warnings go to the report, once each, not over the progress bar.
                    with warnings.catch_warnings(record=True) as caught:
                        scores, labels, info = fit_and_predict(pickle.loads(recipe), split, work)
                    kinds = {warning.category: one_line(warning.message) for warning in caught}
                    outcomes[key] = scores, labels, {**info, "warnings": list(kinds.values())}
                except (Exception, SystemExit) as error:
                    outcomes[key] = one_line(error)
        return outcomes


def _cost(fits: list[Fit]) -> float:
    rows, labels = fits[0].data.Y.shape
    return len(fits) * rows * (labels + rows / 100)


class Runner:
    """Only this process touches the store, so workers need no access to it."""

    def __init__(self, store: Store | None, config: dict[str, Any]) -> None:
        self._store, self._config = store, config
        self._waiting: dict[str, list[Fit]] = defaultdict(list)  # by key; equal fits are made once
        self.reused = self.fitted = 0

    def run(self, fits: list[Fit]) -> None:
        with tqdm(
            total=len(fits), unit="fit", disable=not self._config["progress"], smoothing=0
        ) as self._bar:
            for fit in fits:
                stored = self._store.load(fit.key) if self._store else None
                if stored is None:
                    self._waiting[fit.key].append(fit)
                else:
                    self._record(fit, stored)
                    self.reused += 1
            if not self._waiting or self._attempt(list(self._waiting)):
                return
            # A worker died. Running each method apart finds the one that kills it, and spares the rest.
            by_method = defaultdict(list)
            for key, (fit, *_) in self._waiting.items():
                by_method[fit.method.name].append(key)
            for keys in by_method.values():
                if not self._attempt(keys):
                    for key in [key for key in keys if key in self._waiting]:
                        self._finish(key, "a worker running this method died (a crash, or out of memory)")

    def _attempt(self, keys: list[str]) -> bool:
        """False if a worker died."""
        by_split = defaultdict(list)
        for key in keys:
            by_split[self._waiting[key][0].split_key].append(self._waiting[key][0])
        tasks = sorted(by_split.values(), key=_cost, reverse=True)  # the longest first
        recipes = {id(fit.recipe): fit.recipe for task in tasks for fit in task}
        with backend(self._config["backend"], self._config["n_jobs"], len(tasks), recipes.values()):
            # Packed apart, so that an estimator that a worker cannot load fails alone.
            packed = {at: cloudpickle.dumps(recipe) for at, recipe in recipes.items()}
            calls = (
                joblib.delayed(_run_fold)(
                    task[0].data.X,
                    task[0].data.Y,
                    task[0].data.categorical,
                    task[0].data.label_names,
                    task[0].fold,
                    {fit.key: packed[id(fit.recipe)] for fit in task},
                )
                for task in tasks
            )
            try:
                for outcomes in joblib.Parallel(return_as="generator_unordered", batch_size=1)(calls):
                    for key, outcome in outcomes.items():
                        self._finish(key, outcome)
            except Exception as error:
                if isinstance(error, BrokenExecutor) or type(error).__name__ == "KilledWorker":
                    return False
                raise
        return True

    def _finish(self, key: str, outcome: Outcome) -> None:
        fits = self._waiting.pop(key)
        if isinstance(outcome, str):
            for fit in fits:
                fit.results.cells[fit.data.name, fit.method.name].errors[fit.position] = outcome
            self._bar.update(len(fits))
            return
        (scores, predictions, info), data, fold = outcome, fits[0].data, fits[0].fold
        about = {
            "dataset": data.name,
            "method": fits[0].method.name,
            "repeat": fold.repeat,
            "fold": fold.number,
        }
        info = {**info, **about, "seed": fold.seed, "key": key}
        stored = Predictions(fold.test, data.Y[fold.test].astype(np.int8), scores, predictions, info)
        if self._store:
            self._store.save(stored)
        for fit in fits:
            self._record(fit, stored)
        self.fitted += len(fits)

    def _record(self, fit: Fit, stored: Predictions) -> None:
        cell = fit.results.cells[fit.data.name, fit.method.name]
        record(cell, fit.position, stored, fit.method, fit.results.views)
        self._bar.update()
