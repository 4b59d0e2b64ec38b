"""A stored result is reused only if its key covers all that made it."""

import importlib
import os
import subprocess
import sys
import threading

import numpy as np
import pytest
from sklearn.base import BaseEstimator
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler

import mlknn_rw
from mlknn_rw import (
    ECC,
    MLROS,
    BinaryRelevance,
    BRkNN,
    Dataset,
    MLkNN,
    ResampledClassifier,
    TunedThresholds,
    compare,
)
from mlknn_rw.harness.config._recipe import Recipe
from mlknn_rw.harness.run._parcel import Packer

HEAD = """
import dataclasses, enum, functools, os, numba, numpy as np
from sklearn.base import BaseEstimator
from sklearn.neighbors import KNeighborsClassifier
"""
ESTIMATOR = """
class Mine(BaseEstimator):
    def fit(self, X, Y):
        self.model_ = KNeighborsClassifier(int(k())).fit(X, Y)
        return self
    def predict(self, X):
        return self.model_.predict(X)
"""
# Each hides the number VALUE in another place.
HIDING_PLACES = {
    "constant": "def k(): return VALUE",
    "default": "def k(n=VALUE): return n",
    "keyword default": "def k(*, n=VALUE): return n",
    "global": "N = {'a': [np.array([VALUE])]}\ndef k(): return N['a'][0][0]",
    "set": "N = {'a', 'b', 'c', (VALUE,)}\ndef k(): return max(n for n in N if type(n) is tuple)[0]",
    "closure": "def make(n): return lambda: n\nk = make(VALUE)",
    "class attribute": "class A: n = VALUE\nclass B(A): pass\ndef k(): return B.n",
    "property": "class A:\n    @functools.cached_property\n    def n(self): return VALUE\n"
    "def k(): return A().n",
    "bound method": "class A:\n    def n(self): return VALUE\nk = A().n",
    "dataclass": "@dataclasses.dataclass\nclass A: n: int = VALUE\ndef k(): return A().n",
    "enum": "class A(enum.Enum): N = VALUE\ndef k(): return A.N.value",
    "partial": "k = functools.partial(abs, VALUE)",
    "lru_cache": "@functools.lru_cache\ndef k(): return VALUE",
    "vectorize": "f = np.vectorize(lambda x: VALUE)\ndef k(): return f(0)",
    "numba": "@numba.njit\ndef k(): return VALUE",
    "decorator": "def twice(f):\n    @functools.wraps(f)\n    def g(): return 2 * f()\n    return g\n"
    "@twice\ndef k(): return VALUE",
    "recursion": "def k(n=2): return k(n - 1) if n else VALUE",
    "module": "import helper\ndef k(): return helper.N",
    "inner import": "def k():\n    from helper import N\n    return N",
    "variable": "def k(): return os.environ['MY_K']",
}
PRINT_KEYS = """
import importlib, sys
from mlknn_rw.harness.config._recipe import Recipe
from mlknn_rw.harness.run._parcel import Packer
packer = Packer()
for name in sys.argv[1:]:
    parcel = packer.pack(Recipe(importlib.import_module(name).Mine()))
    print(parcel.doubt or parcel.key)
"""


@pytest.fixture(scope="module")
def keys(tmp_path_factory):
    """Of each hiding place, from three processes: VALUE is 1, is 1 again, and is 9."""
    folder, found = tmp_path_factory.mktemp("keys"), []
    for seed, value in enumerate("119"):
        for at, code in enumerate(HIDING_PLACES.values()):
            code = code.replace("VALUE", value)
            (folder / f"mine{at}.py").write_text(f"{HEAD}{'#' * seed}{chr(10) * (seed + 1)}{code}{ESTIMATOR}")
        (folder / "helper.py").write_text(f"N = {value}")
        command = [sys.executable, "-Bc", PRINT_KEYS, *(f"mine{at}" for at in range(len(HIDING_PLACES)))]
        variables = {**os.environ, "PYTHONHASHSEED": str(seed), "MY_K": value}
        found.append(subprocess.check_output(command, cwd=folder, env=variables, text=True).splitlines())
    return dict(zip(HIDING_PLACES, zip(*found, strict=True), strict=True))


@pytest.mark.parametrize("place", HIDING_PLACES)
def test_a_key_is_the_same_in_a_new_process_until_the_code_changes(keys, place):
    first, again, changed = keys[place]
    assert first == again != changed


@pytest.fixture
def module(folder):
    """Writes and imports the user's module."""

    def load(code):
        (folder / "mine.py").write_text(HEAD + code + ESTIMATOR)
        sys.modules.pop("mine", None)
        importlib.invalidate_caches()
        return importlib.import_module("mine")

    sys.path.insert(0, str(folder))
    yield load
    sys.modules.pop("mine", None)


def small():
    random = np.random.default_rng(0)
    X = random.normal(size=(45, 4)) * [1, 10, 100, 0.1] + 5
    signal = (X - 5) / X.std(axis=0) + random.normal(size=X.shape)
    return Dataset("small", X, signal[:, :3] > 0.2)


def values(methods, **options):
    result = compare(methods, [small()], "cv5", **options)
    assert result.failures.empty, result.failures
    return {name: rows["value"].tolist() for name, rows in result.scores.groupby("method")}


def with_neighbors(k):
    class Fixed(BaseEstimator):
        def fit(self, X, Y):
            self.model_ = KNeighborsClassifier(k).fit(X, Y)
            return self

        def predict(self, X):
            return self.model_.predict(X)

    return values({"Mine": Fixed()})


@pytest.mark.parametrize("code", [HIDING_PLACES["constant"], HIDING_PLACES["lru_cache"]])
def test_workers_run_the_code_in_memory_though_its_file_was_edited(module, folder, code):
    loaded = module(code.replace("VALUE", "1")).Mine()
    (folder / "mine.py").write_text((folder / "mine.py").read_text().replace("return 1", "return 9"))
    assert values([loaded], store="store", time_limit=600) == with_neighbors(1)
    assert values([module(code.replace("VALUE", "9")).Mine()], store="store") == with_neighbors(9)


def test_state_that_one_fit_leaves_in_a_module_reaches_no_other(module):
    mine = module("CALLS = []\ndef k():\n    CALLS.append(0)\n    return len(CALLS)")
    assert values([mine.Mine()]) == with_neighbors(1)


def test_a_file_that_an_estimator_reads_is_covered(module, folder, capsys):
    mine = module("def k(): return np.loadtxt('k.txt')")
    for k, made in ((1, 5), (1, 0), (9, 5)):
        (folder / "k.txt").write_text(str(k))
        assert values([mine.Mine()], store="store", progress=True) == with_neighbors(k)
        assert f"{made} fits made" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("def k(): return eval('1')", "uses eval"),
        ("import importlib\ndef k(): return importlib.import_module('math').e", "uses importlib"),
        ("import subprocess\ndef k(): return subprocess.call('false')", "uses subprocess"),
        ("ONES = (1 for _ in range(99))\ndef k(): return next(ONES)", "cannot be serialised"),
    ],
)
def test_what_no_key_can_cover_is_refitted_and_said_once(module, capsys, code, cause):
    mine = module(code)
    for _ in range(2):
        with pytest.warns(UserWarning, match=f"Mine is refitted on every run.*{cause}") as caught:
            values([mine.Mine()], store="store", progress=True)
        assert len(caught) == 1 and "5 fits made" in capsys.readouterr().out


def test_an_estimator_that_cannot_be_pickled_runs_here_and_fails_alone_in_a_worker():
    lock = threading.Lock()
    locked = make_pipeline(FunctionTransformer(lambda X: lock and X), KNeighborsClassifier())
    assert values({"m": locked}) == values({"m": KNeighborsClassifier()})
    with pytest.warns(UserWarning, match="cannot be sent to a worker"):
        assert set(compare([locked, "dummy"], [small()], "cv5", time_limit=600).summary["method"]) == {
            "dummy"
        }


def test_a_parameter_with_a_cycle_has_a_key():
    tree = {"children": []}
    tree["children"].append({"parent": tree})
    assert Packer().pack(Recipe(FunctionTransformer(kw_args=tree))).doubt is None


def test_installed_code_is_covered_by_its_files_and_by_every_version(folder, monkeypatch):
    site = folder / "site-packages"
    (site / "fancy").mkdir(parents=True)
    (site / "fancy/__init__.py").write_text("class Fancy: pass")
    (site / "backend.dist-info").mkdir()
    monkeypatch.syspath_prepend(site)
    monkeypatch.setattr(mlknn_rw, "_IMPORTED_AT", float("inf"))
    recipe, keys = Recipe(importlib.import_module("fancy").Fancy()), []
    monkeypatch.setitem(sys.modules, "fancy", sys.modules.pop("fancy"))
    for binary, version in (("a", 1), ("a", 1), ("bb", 1), ("bb", 2)):
        (site / "fancy/library.so").write_text(binary)
        (site / "backend.dist-info/METADATA").write_text(f"Name: backend\nVersion: {version}\n")
        keys.append(Packer().pack(recipe).key)
    assert keys[0] == keys[1] and len(set(keys)) == 3
    monkeypatch.setattr(mlknn_rw, "_IMPORTED_AT", (site / "fancy/library.so").stat().st_ctime - 0.001)
    assert "changed after Python started" in Packer().pack(recipe).doubt


def test_a_patch_to_an_installed_class_changes_the_key(monkeypatch):
    before = Packer().pack(Recipe(MLkNN())).key
    monkeypatch.setattr(MLkNN, "predict", lambda self, X: X, raising=False)
    assert Packer().pack(Recipe(MLkNN())).key != before


def test_adding_a_metric_refits_nothing(folder, capsys, monkeypatch):
    options = {"grids": {"MLkNN": {"n_neighbors": [2, 3]}}, "store": "store", "progress": True}
    values([MLkNN(), "dummy"], **options)
    monkeypatch.setattr("mlknn_rw.evaluation._metrics.METRICS", ("another",))
    values([MLkNN(), "dummy"], metrics=["auc_macro", lambda Y, scores, predictions: 1.0], **options)
    assert "0 fits made, 10 read" in capsys.readouterr().out


def generated_transformer(random):
    n, shift, noise = random.integers(1, 5), random.integers(1, 9), np.random.RandomState(random.integers(9))

    def in_place(X):
        X[:, 0] = X[:, 0] * shift + X[:, 1]
        return X

    choices = [
        lambda: StandardScaler(copy=False),
        lambda: FunctionTransformer(in_place),
        lambda: FunctionTransformer(lambda X, n=n: X[:, :n]),
        lambda: FunctionTransformer(lambda X: X + noise.normal(size=X.shape)),  # a closure with state
        lambda: FunctionTransformer(lambda X: X + np.random.normal(size=X.shape)),
    ]
    return choices[random.integers(len(choices))]()


def generated_estimator(random):
    k = int(random.integers(1, 6))

    class Scribbler(MLkNN):
        factor = k

        def fit(self, X, y):
            X[:, -1] *= self.factor
            super().fit(X.copy(), y.copy())
            X[:], y[:] = 0, 0
            return self

    multi_label = [MLkNN(k), BRkNN(k), KNeighborsClassifier(k), Scribbler(3)][random.integers(4)]
    piped = make_pipeline(generated_transformer(random), multi_label)
    member = make_pipeline(
        generated_transformer(random), [LogisticRegression(), BRkNN(k)][random.integers(2)]
    )
    choices = [
        multi_label,
        piped,
        BinaryRelevance(member),
        ECC(member, n_chains=1, scale=None),
        TunedThresholds(piped, n_splits=2),
        ResampledClassifier(MLROS(), piped, scale=None),
    ]
    return choices[random.integers(len(choices))]


@pytest.mark.filterwarnings("error:.*refitted")
@pytest.mark.parametrize("seed", range(5))
def test_a_method_scores_the_same_alone_in_company_and_from_the_store(seed, tmp_path, capsys):
    def generate():
        random = np.random.default_rng(seed)
        return {f"m{at}": generated_estimator(random) for at in range(6)}

    in_company = values(generate(), store=tmp_path, n_jobs=2 if seed == 0 else 1)
    assert len({tuple(scores) for scores in in_company.values()}) > 3
    for name, method in generate().items():
        assert values({name: method})[name] == in_company[name]
        assert values({name: method}, store=tmp_path, progress=True)[name] == in_company[name]
        assert "0 fits made, 5 read" in capsys.readouterr().out
