import importlib
import subprocess
import sys
from typing import NamedTuple

import numpy as np
import pandas as pd
import pytest
from omegaconf import OmegaConf

from mlknn_rw.api import _pipeline
from mlknn_rw.cli._main import main
from mlknn_rw.config._catalogue import shipped_choice
from mlknn_rw.config._user_code import import_paths
from mlknn_rw.run._runner import Runner

ESTIMATORS = """
import os, time
import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator
from my_constants import POWER


class Nearest(BaseEstimator):
    def __init__(self, cut=0.5, form="array", pause=0.0):
        self.cut, self.form, self.pause = cut, form, pause

    def fit(self, X, Y):
        time.sleep(self.pause)
        self.X_, self.Y_ = X, Y
        return self

    def _vote(self, X):
        weights = 1 / (1e-3 + ((X[:, None] - self.X_) ** 2).sum(2)) ** POWER
        return weights @ self.Y_ / weights.sum(1, keepdims=True)

    def predict_proba(self, X):
        p = self._vote(X)
        forms = {"array": p, "sparse": sparse.csr_matrix(p), "list": [np.c_[1 - c, c] for c in p.T]}
        return forms.get(self.form, p[:, :1])

    def predict(self, X):
        return self._vote(X) > self.cut


class Margin(Nearest):
    predict_proba = property()

    def decision_function(self, X):
        return self._vote(X) - 0.5


class Flaky(Nearest):
    def predict(self, X):
        if (X[:, 0] == 0).any():
            raise RuntimeError("cannot handle row zero")
        return super().predict(X)


class Crashing(Nearest):
    def fit(self, X, Y):
        os._exit(9)


class Stuck(Nearest):
    def fit(self, X, Y):
        open(f"pid.{os.getpid()}", "w").close()
        sum(range(10**13))  # native code that never lets go of the interpreter
"""


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


def write_table(path, rows=40, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rows, 3))
    X[0, 0] = 0
    labels = (X + rng.normal(size=(rows, 3)) > 0.3).astype(int)
    frame = pd.concat(
        [pd.DataFrame(X, columns=list("abc")), pd.DataFrame(labels, columns=list("xyz"))], axis=1
    )
    frame.to_csv(path, index=False)
    return frame


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A user's folder, with a table and some estimators, and no way to the network."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setenv("MLKNN_RW_MIRROR", str(tmp_path / "no mirror"))
    write_table(tmp_path / "mine.csv")
    (tmp_path / "my_estimators.py").write_text(ESTIMATORS)
    (tmp_path / "my_constants.py").write_text("POWER = 2\n")
    return tmp_path


QUICK = ["protocol=cv5", "n_jobs=1", "progress=false", "output=out"]
NO_FIGURES = ["+outputs.scores={}", "metrics=[f_macro]"]


@pytest.fixture
def run(folder, capsys, monkeypatch):
    """Runs the command in this process, which saves starting Python each time.

    A user's method runs here too, unless `n_jobs`, `time_limit` or `isolated` sends it to a worker.
    """

    def run(*words, figures=False, isolated=False):
        if not isolated:
            monkeypatch.setattr(_pipeline, "Runner", lambda *given, isolate: Runner(*given, isolate=False))
        path = list(sys.path)
        importlib.invalidate_caches()
        given = {word.partition("=")[0] for word in words}
        extra = [word for word in QUICK + NO_FIGURES * (not figures) if word.partition("=")[0] not in given]
        try:
            return Outcome(main([*words, *extra]), *capsys.readouterr())
        finally:
            monkeypatch.setattr(_pipeline, "Runner", Runner)
            for name, module in list(sys.modules.items()):  # the next run imports them afresh
                if str(vars(module).get("__file__")).startswith(str(folder)):
                    del sys.modules[name]
            sys.path[:] = path

    return run


def start(*words, **options):
    command = [sys.executable, "-m", "mlknn_rw", *QUICK, *NO_FIGURES, *words]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options)


def scores(output="out"):
    return pd.read_csv(f"{output}/scores.csv")


def can_run(method):
    """Whether the packages that a shipped method names are installed."""
    paths = import_paths(OmegaConf.to_container(shipped_choice("method", method)))
    packages = {path.partition(".")[0] for path in paths} | ({method} & {"libmultilabel"})
    return all(map(importlib.util.find_spec, packages))
