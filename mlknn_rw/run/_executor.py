"""Makes the fits of one fold after another, in this process or in a worker."""

import json
import os
import time
import warnings
from collections.abc import Callable
from contextlib import chdir
from typing import Any, NamedTuple, TypeAlias

import sklearn
from numba.core import event
from threadpoolctl import ThreadpoolController

from mlknn_rw.config._errors import one_line
from mlknn_rw.data._dataset import Dataset
from mlknn_rw.run._cache_key import environment_digest
from mlknn_rw.run._fit import Fitted, fit_and_predict, warm_up
from mlknn_rw.run._machine import slowness
from mlknn_rw.run._pickling import PickledMethod
from mlknn_rw.run._protocols import Fold
from mlknn_rw.run._results import TIMED_OUT, Failure, total_seconds
from mlknn_rw.run._split import Split, make_split
from mlknn_rw.utils._sharing import FoldCache


class Limit(NamedTuple):
    """How a fit is timed."""

    seconds: float | None = None
    is_standard: bool = False  # its seconds, and the fit's, are those of the standard machine


Outcome: TypeAlias = Fitted | Failure


def timed_out(limit: Limit) -> Failure:
    return Failure(f"timed out after {limit.seconds:g} s", TIMED_OUT)


class _Clock(event.Listener):
    """It stands still while numba compiles or loads compiled code, which a process does only once."""

    def __init__(self, tell: Callable[[bool | float], None]) -> None:
        self.tell, self._depth, self._paused = tell, 0, 0.0

    def now(self) -> float:
        return time.perf_counter() - self._paused

    def on_start(self, event: Any) -> None:
        self._depth += 1
        if self._depth == 1:
            self.tell(False)
            self._paused -= time.perf_counter()

    def on_end(self, event: Any) -> None:
        self._depth -= 1
        if self._depth == 0:
            self._paused += time.perf_counter()
            self.tell(True)


def _plain(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else str(value)


class Executor:
    """`tell` hears the seconds that a fit may take here, then True when they run and False at a pause."""

    def __init__(self, tell: Callable[[bool | float], None] = lambda running: None) -> None:
        self._clock, self._threads = _Clock(tell), ThreadpoolController()
        self._split: Split | None = None

    def open(self, data: Dataset, fold: Fold) -> None:
        self._data, self._fold, self._split, self._cache = data, fold, None, FoldCache(clock=self._clock.now)

    def fit(self, method: PickledMethod, limit: Limit, is_worker: bool = False) -> Outcome:
        try:
            with chdir(os.getcwd()):  # an estimator may change it
                if is_worker:
                    method.import_modules()
                return self._fit(method, limit)
        except (Exception, SystemExit) as error:
            return Failure(one_line(error))

    def _fit(self, method: PickledMethod, limit: Limit) -> Outcome:
        split = self._split = self._split or make_split(self._data, self._fold)
        spec, code = method.load(), method.key.code_digest(environment_digest(method.key.packages))
        pace = {"slowness": slowness()} if limit.is_standard else {}
        allowed = float(limit.seconds or "inf") * pace.get("slowness", 1)
        self._clock.tell(allowed)
        loads_libraries = method.key.user_modules or method.key.packages
        with (
            # One thread, whatever the number of workers, so that sums keep their order.
            (ThreadpoolController() if loads_libraries else self._threads).limit(limits=1),
            sklearn.config_context(**{k: v for k, v in method.settings.items() if k in sklearn.get_config()}),
            event.install_listener("numba:compiler_lock", self._clock),
            warnings.catch_warnings(record=True) as caught,  # they go to the report, once each
        ):
            self._clock.tell(True)
            if spec.measure:
                warm_up(method.load(), split)
            cache = FoldCache(clock=self._clock.now) if spec.measure else self._cache
            fitted = fit_and_predict(spec, split, cache)
            self._clock.tell(False)
        # With the shared work that it used, so that company does not bring a method under the limit.
        if total_seconds(fitted.info) > allowed:
            return timed_out(limit)
        kinds = {warning.category: one_line(warning.message) for warning in caught}
        info = {**fitted.info, **pace, "warnings": list(kinds.values()), "code": code}
        return fitted._replace(info=json.loads(json.dumps(info, default=_plain, skipkeys=True)))
