"""Makes the fits that the store lacks, one task for each fold, and scores them all."""

from collections import defaultdict
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import chain, groupby
from typing import Any

from tqdm import tqdm

from mlknn_rw.config._schema import Config
from mlknn_rw.run._backends import FitRequest, Task, run_tasks
from mlknn_rw.run._executor import Limit, Outcome
from mlknn_rw.run._labels import label_counts
from mlknn_rw.run._plan import Fit
from mlknn_rw.run._results import Failure, in_standard_seconds, total_seconds
from mlknn_rw.run._score_cache import ScoreCache
from mlknn_rw.run._scoring import record
from mlknn_rw.run._store import Predictions, Store


def _cost(task: Task) -> float:
    rows, labels = task.data.Y.shape
    return len(task.fits) * rows * (labels + rows / 100)


def _limit(fit: Fit) -> Limit:
    return Limit(fit.study.config.time_limit, fit.study.reference is not None)


def _still_holds(info: dict[str, Any], fit: Fit) -> bool:
    limit = _limit(fit)
    if info.get("code") != fit.pickled.key.code_digest() or (limit.is_standard and "slowness" not in info):
        return False
    seconds = total_seconds(in_standard_seconds(info) if limit.is_standard else info)
    return limit.seconds is None or seconds <= limit.seconds


class Runner:
    """Only this process touches the store, so workers need no access to it.

    With `isolate`, the user's code runs in a worker even if there is only one, so that a crash costs one fit.
    """

    def __init__(self, store: Store | None, config: Config, isolate: bool) -> None:
        self._store, self._config, self._isolate = store, config, isolate
        self._waiting: dict[str, list[Fit]] = defaultdict(list)  # equal fits are made once
        self._scores = ScoreCache(store) if store else None
        self._in_memory: dict[int, Predictions] = {}  # by the id of a fit
        self.reused = self.fitted = 0

    def run(self, fits: list[Fit]) -> None:
        cells = [list(own) for _, own in groupby(fits, lambda fit: id(fit.cell))]
        is_quiet = not (self._config.progress and fits)
        with tqdm(total=len(fits), unit="fit", disable=is_quiet, smoothing=0) as self._bar:
            unscored = [own for own in cells if not self._take_cached_scores(own)]
            for fit in chain.from_iterable(unscored):
                stored = self._store.load(fit.key) if self._store and fit.may_reuse else None
                if stored and _still_holds(stored.info, fit):
                    self._record(fit, stored)
                    self.reused += 1
                else:
                    config, code = fit.study.config, fit.pickled.key.user_digest
                    self._waiting[f"{fit.key} {code} {_limit(fit)} {config.time_outs}"].append(fit)
            if self._waiting:
                self._fit_waiting()
        for own in cells:
            own[0].cell.predictions = partial(self._predictions, own)
        for own in (own for own in unscored if not own[0].cell.errors):
            own[0].cell.labels = label_counts(self._predictions(own), own[0].data.label_names)
            if self._scores and own[0].may_reuse:
                self._scores.save(own)

    def _predictions(self, fits: list[Fit]) -> list[Predictions]:
        """Of one cell, with this run's numbers for the folds."""
        found = []
        for fit in [] if fits[0].cell.errors else fits:
            stored = self._in_memory.get(id(fit)) or (self._store and self._store.load(fit.key))
            if not stored or stored.info["code"] != fit.cell.each("code")[fit.position]:
                raise OSError(f"The stored predictions of {fit.method.name} were changed during the run")
            found.append(replace(stored, info={"repeat": fit.fold.repeat, "fold": fit.fold.number}))
        return found

    def _take_cached_scores(self, fits: list[Fit]) -> bool:
        cached = self._scores.load(fits) if self._scores and fits[0].may_reuse else None
        if cached is None or not all(map(_still_holds, cached["infos"], fits)):
            return False
        vars(fits[0].cell).update(cached)
        self.reused += len(fits)
        self._bar.update(len(fits))
        return True

    def _fit_waiting(self) -> None:
        tasks: dict[str, Task] = {}
        in_worker = False
        for key, (fit, *_) in self._waiting.items():
            config, method = fit.study.config, fit.pickled
            task = tasks.setdefault(fit.split_key, Task(fit.data, fit.fold, {}))
            task.fits[key] = FitRequest(
                method, _limit(fit), id(fit.cell) if config.ranks_unfinished else None
            )
            may_crash = bool(method.key.user_modules or method.key.packages) and method.pickled is not None
            in_worker |= config.time_limit is not None or (self._isolate and may_crash)
        ordered = sorted(tasks.values(), key=_cost, reverse=True)
        if self._config.ranks_unfinished:  # so that a time-out is known before the next fold starts
            ordered.sort(key=lambda task: (task.fold.repeat, task.fold.number))
        with closing(run_tasks(ordered, self._config.backend, self._config.n_jobs, in_worker)) as outcomes:
            for key, outcome in outcomes:
                self._finish(self._waiting.pop(key), outcome)

    def _finish(self, fits: list[Fit], outcome: Outcome) -> None:
        if isinstance(outcome, Failure):
            for fit in fits:
                fit.cell.errors[fit.position] = outcome
            self._bar.update(len(fits))
            return
        data, fold, name = fits[0].data, fits[0].fold, fits[0].method.name
        about = {"dataset": data.name, "method": name, "repeat": fold.repeat, "fold": fold.number}
        info = {**outcome.info, **about, "seed": fold.seed, "key": fits[0].key}
        truth = fold.test_labels(data)
        stored = Predictions(fold.test, truth, outcome.scores, outcome.predictions, info, outcome.by_target)
        if self._store:
            self._store.save(stored)
        for fit in fits:
            self._record(fit, stored)
        self.fitted += len(fits)

    def _record(self, fit: Fit, stored: Predictions) -> None:
        if not self._store or fit.pickled.key.user_modules:  # another fit may replace the file of the user's
            self._in_memory[id(fit)] = replace(stored, by_target={})
        record(fit.cell, fit.position, stored, fit.method, fit.study)
        self._bar.update()
