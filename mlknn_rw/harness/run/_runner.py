"""Makes the fits that the store lacks, one task for each fold, and scores them all."""

import uuid
from collections import defaultdict
from contextlib import closing
from itertools import chain, groupby
from typing import Any

import numpy as np
from tqdm import tqdm

from mlknn_rw.harness._console import Console
from mlknn_rw.harness._results import Failure, net_seconds
from mlknn_rw.harness.config._schema import Config
from mlknn_rw.harness.run._backends import Order, Task, run_tasks
from mlknn_rw.harness.run._fitter import Fitted, Outcome
from mlknn_rw.harness.run._kept_scores import KeptScores
from mlknn_rw.harness.run._plan import Fit
from mlknn_rw.harness.run._reads import are_unchanged
from mlknn_rw.harness.run._scoring import record
from mlknn_rw.harness.run._store import Predictions, Store


def _cost(task: Task) -> float:
    rows, labels = task.data.Y.shape
    return len(task.fits) * rows * (labels + rows / 100)


def _still_holds(info: dict[str, Any], time_limit: float | None) -> bool:
    is_in_time = time_limit is None or net_seconds(info) <= time_limit
    return is_in_time and are_unchanged(info.get("reads", {}))


class Runner:
    """Only this process touches the store, so workers need no access to it.

    With `shield`, code that is not ours runs in a worker even if there is only one.
    """

    def __init__(self, store: Store | None, config: Config, console: Console, shield: bool) -> None:
        self._store, self._config, self._console, self._shield = store, config, console, shield
        self._waiting: dict[str, list[Fit]] = defaultdict(list)  # equal fits are made once
        self._kept = KeptScores(store) if store else None
        self._doubted: set[str] = set()
        self.reused = self.fitted = 0

    def run(self, fits: list[Fit]) -> None:
        cells = [list(own) for _, own in groupby(fits, lambda fit: id(fit.cell))]
        is_quiet = not (self._config.progress and fits)
        with tqdm(total=len(fits), unit="fit", disable=is_quiet, smoothing=0) as self._bar:
            unscored = [own for own in cells if not self._take_kept_scores(own)]
            for fit in chain.from_iterable(unscored):
                config = fit.study.config
                stored = self._store.load(fit.key) if self._store else None
                if stored and _still_holds(stored.info, config.time_limit):
                    self._record(fit, stored)
                    self.reused += 1
                else:
                    self._waiting[f"{fit.key} {config.time_limit} {config.time_outs}"].append(fit)
            if self._waiting:
                self._fit_waiting()
        if self._kept:
            for own in unscored:
                self._kept.save(own)

    def _take_kept_scores(self, fits: list[Fit]) -> bool:
        kept, time_limit = self._kept.load(fits) if self._kept else None, fits[0].study.config.time_limit
        if kept is None or not all(_still_holds(info, time_limit) for info in kept["infos"]):
            return False
        vars(fits[0].cell).update(kept)
        self.reused += len(fits)
        self._bar.update(len(fits))
        return True

    def _fit_waiting(self) -> None:
        tasks: dict[str, Task] = {}
        isolate = False
        for key, (fit, *_) in self._waiting.items():
            time_limit = fit.study.config.time_limit
            series = f"{id(fit.cell)}" if fit.study.config.ranks_unfinished else None
            task = tasks.setdefault(fit.split_key, Task(fit.data, fit.fold, {}))
            task.fits[key] = Order(fit.parcel, time_limit, series)
            can_leave = fit.parcel.pickled is not None
            isolate |= time_limit is not None or (self._shield and fit.parcel.is_foreign and can_leave)
        longest_first = sorted(tasks.values(), key=_cost, reverse=True)
        if self._config.ranks_unfinished:  # so that a time-out is known before the next fold starts
            longest_first.sort(key=lambda task: (task.fold.repeat, task.fold.number))
        with closing(
            run_tasks(longest_first, self._config.backend, self._config.n_jobs, isolate)
        ) as outcomes:
            for key, outcome in outcomes:
                self._finish(self._waiting.pop(key), outcome)

    def _finish(self, fits: list[Fit], outcome: Outcome) -> None:
        if isinstance(outcome, Failure):
            for fit in fits:
                fit.cell.errors[fit.position] = outcome
            self._bar.update(len(fits))
            return
        stored = self._keep(fits[0], outcome)
        for fit in fits:
            self._record(fit, stored)
        self.fitted += len(fits)

    def _keep(self, fit: Fit, fitted: Fitted) -> Predictions:
        """A result that its key does not cover is stored under a key that no run will ask for."""
        data, fold, key = fit.data, fit.fold, uuid.uuid4().hex if fitted.doubt else fit.key
        about = {"dataset": data.name, "method": fit.method.name, "repeat": fold.repeat, "fold": fold.number}
        info = {**fitted.info, **about, "seed": fold.seed, "key": key}
        stored = Predictions(
            fold.test, data.Y[fold.test].astype(np.int8), fitted.scores, fitted.predictions, info
        )
        if self._store:
            self._store.save(stored)
            if fitted.doubt and fit.method.base not in self._doubted:
                self._doubted.add(fit.method.base)
                with self._bar.external_write_mode():
                    self._console.notice(f"{fit.method.base} is refitted on every run, since {fitted.doubt}.")
        return stored

    def _record(self, fit: Fit, stored: Predictions) -> None:
        record(fit.cell, fit.position, stored, fit.method, fit.study)
        self._bar.update()
