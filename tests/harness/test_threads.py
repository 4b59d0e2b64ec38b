import os
import re

import joblib

from mlknn_rw import ECC, MLkNN
from mlknn_rw.harness.config._recipe import Recipe
from mlknn_rw.harness.run._parcel import Packer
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
        return Packer().pack(Recipe(ECC(estimator=MLkNN(**parameters)))).key

    assert key() == key(n_jobs=2) == key(n_jobs=-1) != key(n_neighbors=3)


def test_workers_share_the_cores(folder):
    (folder / "counting.py").write_text(COUNTING)
    _, err = start("data=mine.csv", "labels=3", "method=counting.Counting", "n_jobs=2").communicate()
    assert set(re.findall(r"threads: (\d+)", err)) == {str(max(1, joblib.cpu_count() // 2))}


def test_compiling_is_said_once_for_all_workers_and_not_when_cached(folder):
    environment = {**os.environ, "NUMBA_CACHE_DIR": str(folder / "compiled")}
    words = "data=mine.csv", "labels=3", "method=brknn", "n_jobs=2"
    said = ["".join(start(*words, f"seed={seed}", env=environment).communicate()) for seed in (0, 1)]
    assert [text.count("Compiling") for text in said] == [1, 0]
