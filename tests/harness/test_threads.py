import os
import re
import time

import joblib
import pytest

from mlknn_rw import ECC, MLkNN
from mlknn_rw.config._fit_spec import FitSpec
from mlknn_rw.config._schema import Backend
from mlknn_rw.run import _backends
from mlknn_rw.run._cache_key import method_key
from mlknn_rw.run._executor import _Clock
from mlknn_rw.utils._sharing import FoldCache
from tests.harness.conftest import start

COUNTING = """
from my_estimators import Nearest
from mlknn_rw.utils._threads import _n_threads, using_threads


class Counting(Nearest):
    def fit(self, X, Y):
        with using_threads(64):
            print("threads:", _n_threads.get(), end=";")
        return super().fit(X, Y)
"""


def test_our_n_jobs_is_no_part_of_a_key():
    def key(**parameters):
        return method_key(FitSpec(ECC(estimator=MLkNN(**parameters))), "ecc")

    assert key() == key(n_jobs=2) == key(n_jobs=-1) != key(n_neighbors=3)


@pytest.mark.parametrize(
    ("n_jobs", "orders"),
    [(2, ["abcd", "badc", "abcd", "abcd", "abcd"]), (8, ["abcd", "badc", "cdab", "dcba", "abcd"])],
)
def test_each_worker_starts_at_another_method_and_every_fit_is_made(n_jobs, orders, monkeypatch):
    monkeypatch.setattr(
        _backends, "_supervise", lambda run, task, n_threads: [(task.fold, [*task.fits.items()])]
    )
    tasks = [_backends.Task(None, fold, {key: key.upper() for key in "abcd"}) for fold in range(5)]
    made = dict(_backends.run_tasks(tasks, Backend("local"), n_jobs, in_worker=False))
    assert made == {fold: [(key, key.upper()) for key in order] for fold, order in enumerate(orders)}


@pytest.mark.slow
def test_workers_share_the_cores(folder):
    (folder / "counting.py").write_text(COUNTING)
    _, err = start("data=mine.csv", "labels=3", "method=counting.Counting", "n_jobs=2").communicate()
    assert set(re.findall(r"threads: (\d+)", err)) == {str(max(1, joblib.cpu_count() // 2))}


@pytest.mark.slow
def test_compiling_is_said_once_for_all_workers_and_not_when_cached(folder):
    environment = {**os.environ, "NUMBA_CACHE_DIR": str(folder / "compiled")}
    words = "data=mine.csv", "labels=3", "method=brknn", "n_jobs=2"
    said = ["".join(start(*words, f"seed={seed}", env=environment).communicate()) for seed in (0, 1)]
    assert [text.count("Compiling") for text in said] == [1, 0]


def test_compiling_is_billed_to_no_method_that_shares_the_work():
    clock = _Clock(lambda running: None)
    cache = FoldCache(clock=clock.now)

    def compiling():
        clock.on_start(None)
        time.sleep(0.5)
        clock.on_end(None)

    _, first = cache.charged(lambda: cache.get((), "shared", compiling))
    _, second = cache.charged(lambda: cache.get((), "shared", compiling))
    assert max(first, second) < 0.25
