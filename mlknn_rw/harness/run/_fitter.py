"""Makes the fits of one fold after another, in this process or in a worker."""

import json
import time
import warnings
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple, TypeAlias

import sklearn
from numba.core import event
from threadpoolctl import ThreadpoolController

from mlknn_rw.data._dataset import Dataset
from mlknn_rw.harness._errors import one_line
from mlknn_rw.harness._results import TIMED_OUT, Failure, net_seconds
from mlknn_rw.harness.run._environment import package_digest
from mlknn_rw.harness.run._fitting import fit_and_predict, warm_up
from mlknn_rw.harness.run._parcel import Parcel
from mlknn_rw.harness.run._protocols import Fold
from mlknn_rw.harness.run._reads import watching_reads
from mlknn_rw.harness.run._split import Split, make_split
from mlknn_rw.utils._sharing import FoldCache
from mlknn_rw.utils._types import Array


class Fitted(NamedTuple):
    scores: Array
    predictions: Array
    info: dict[str, Any]
    doubt: str | None  # why the key does not cover it


Outcome: TypeAlias = Fitted | Failure


def timed_out(limit: float) -> Failure:
    return Failure(f"timed out after {limit:g} s", TIMED_OUT)


class _Compiling(event.Listener):
    """Stops the time limit's clock while numba compiles, which only a machine's first run does."""

    def __init__(self, clock: Callable[[bool], None]) -> None:
        self._clock, self._depth, self.seconds = clock, 0, 0.0

    def on_start(self, event: Any) -> None:
        self._depth += 1
        if self._depth == 1:
            self._clock(False)
            self.seconds -= time.perf_counter()

    def on_end(self, event: Any) -> None:
        self._depth -= 1
        if self._depth == 0:
            self.seconds += time.perf_counter()
            self._clock(True)


def _plain(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else str(value)


class Fitter:
    """`clock` is told when the time limit starts to run, and when it pauses."""

    def __init__(self, clock: Callable[[bool], None] = lambda running: None) -> None:
        self._clock, self._package_digest = clock, cache(package_digest)
        self._threads = ThreadpoolController()
        self._split: Split | None = None

    def open(self, data: Dataset, fold: Fold) -> None:
        self._data, self._fold, self._split, self._cache = data, fold, None, FoldCache()

    def fit(self, parcel: Parcel, time_limit: float | None) -> Outcome:
        try:
            return self._fit(parcel, time_limit)
        except (Exception, SystemExit) as error:
            return Failure(one_line(error))

    def _fit(self, parcel: Parcel, time_limit: float | None) -> Outcome:
        split = self._split = self._split or make_split(self._data, self._fold)
        recipe, doubt = parcel.unpack(self._package_digest)
        compiling = _Compiling(self._clock)
        with (
            # One thread, whatever the number of workers, so that sums keep their order.
            (ThreadpoolController() if parcel.is_foreign else self._threads).limit(limits=1),
            sklearn.config_context(**{k: v for k, v in parcel.settings.items() if k in sklearn.get_config()}),
            watching_reads(parcel.key, parcel.is_foreign) as reads,
            event.install_listener("numba:compiler_lock", compiling),
            warnings.catch_warnings(record=True) as caught,  # they go to the report, once each
        ):
            self._clock(True)
            if recipe.measure:
                warm_up(recipe, split)
                recipe, compiling.seconds = parcel.unpack(self._package_digest)[0], 0.0
            scores, labels, info = fit_and_predict(recipe, split, self._cache)
            self._clock(False)
        info["compile_seconds"] = compiling.seconds
        # With the shared work that it used, so that company does not bring a method under the limit.
        if time_limit and net_seconds(info) > time_limit:
            return timed_out(time_limit)
        kinds = {warning.category: one_line(warning.message) for warning in caught}
        info |= {"warnings": list(kinds.values()), "reads": reads}
        return Fitted(scores, labels, json.loads(json.dumps(info, default=_plain, skipkeys=True)), doubt)
