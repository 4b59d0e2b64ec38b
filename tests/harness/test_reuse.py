"""A stored result is reused only for our own code, or for code that the user vouches for."""

import functools
import importlib
import sys
import threading

import numpy as np
import pytest
from sklearn.base import BaseEstimator
from sklearn.feature_selection import chi2, f_classif
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler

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
from mlknn_rw.config._catalogue import Catalogue, shipped
from mlknn_rw.config._compose import compose_job
from mlknn_rw.config._fit_spec import FitSpec
from mlknn_rw.config._study import make_study
from mlknn_rw.run._cache_key import method_key
from tests.harness.conftest import can_run, scores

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
MINE = ["data=mine.csv", "labels=3", "method=mine.Mine", "max_folds=2"]


def stored(folder):
    return sorted(folder.glob("**/store/??/*.npz"))


@pytest.mark.parametrize("place", HIDING_PLACES)
def test_the_users_code_is_fitted_again_wherever_a_change_hides(place, run, folder, monkeypatch):
    found, files = [], []
    for value in "19":
        (folder / "mine.py").write_text(HEAD + HIDING_PLACES[place].replace("VALUE", value) + ESTIMATOR)
        (folder / "helper.py").write_text(f"N = {value}")
        monkeypatch.setenv("MY_K", value)
        outcome = run(*MINE)
        assert "2 fits made, 0 read" in outcome.out and outcome.out.count("add reuse=[Mine]") == 1
        found.append(scores())
        files.append(stored(folder))
    assert not found[0].equals(found[1])
    assert files[0] == files[1] and len(files[0]) == 2


@pytest.mark.slow
def test_reuse_keeps_what_an_earlier_run_stored_until_the_file_or_a_parameter_changes(run, folder):
    words = ["data=mine.csv", "labels=3", "method=my_estimators.Nearest", "max_folds=2"]
    run(*words)
    words.append("reuse=[Nearest]")
    kept = run(*words)
    assert "0 fits made, 2 read" in kept.out and "add reuse" not in kept.out
    assert "The user vouches for the rest" in (folder / "out/report.html").read_text("utf-8")
    assert "2 fits made" in run(*words, "methods.Nearest.cut=0.2").out
    assert "0 fits made" in run(*words).out
    with (folder / "my_estimators.py").open("a") as file:
        file.write("# edited")
    assert "2 fits made" in run(*words).out
    assert "Did you mean 'Nearest'" in run(*words[:-1], "reuse=[nearest]").err


@pytest.mark.slow
def test_the_points_of_a_sweep_over_a_factory_are_fitted_apart(run, folder):
    factory = "def make(n):\n    k = lambda: n\n" + ESTIMATOR.replace("\n", "\n    ") + "return Mine()"
    (folder / "mine.py").write_text(HEAD + factory)
    words = ["-m", "data=mine.csv", "labels=3", "method=mine.make", "methods.make.n=1,9", "reuse=[make]"]
    for made in (10, 0):
        assert f"\n{made} fits made" in run(*words).out
        assert not scores("out/0_n=1").equals(scores("out/1_n=9"))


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


@pytest.mark.slow
def test_a_worker_refuses_a_file_that_was_edited_after_it_was_imported(module, folder):
    loaded = module("def k(): return 1").Mine()
    values([loaded])
    (folder / "mine.py").write_text((folder / "mine.py").read_text().replace("return 1", "return 9"))
    with pytest.warns(UserWarning, match="mine.py was edited after it was imported"):
        assert compare([loaded], [small()], "holdout", time_limit=600).summary.empty


@pytest.mark.parametrize("options", [{}, pytest.param({"time_limit": 600}, marks=pytest.mark.slow)])
def test_a_module_behaves_as_in_plain_python(module, folder, options):
    (folder / "my_settings.py").write_text("K = 1\ndef configure(k):\n    global K\n    K = k")
    mine = module(
        "import my_settings\nclass Base: pass\nclass Plugin(Base): pass\nN = 4\n"
        "def k():\n    my_settings.configure(4)\n"
        "    return my_settings.K + len(Base.__subclasses__()) + globals().get('N', 0)"
    )
    assert values([mine.Mine()], **options) == with_neighbors(9)
    del sys.modules["my_settings"]


def test_a_value_in_a_closure_counts_as_a_parameter(folder):
    def first(n):
        return {"m": make_pipeline(FunctionTransformer(lambda X: X[:, :n]), KNeighborsClassifier())}

    for n in (1, 3):
        assert values(first(n), store="store", reuse=["m"]) == values(first(n))


@pytest.mark.slow
def test_a_setting_made_in_memory_reaches_the_workers(module):
    mine = module("N = 1\ndef k(): return N")
    mine.N = 9
    assert values([mine.Mine()], time_limit=600) == with_neighbors(9)


@pytest.mark.parametrize("is_run_before_the_edit", [False, True])
@pytest.mark.slow
def test_an_edit_without_a_reload_is_not_stored_as_the_new_code(module, folder, is_run_before_the_edit):
    options = {"store": "store", "reuse": ["Mine"]}
    code = "def k(): return 1"
    old = module(code).Mine()
    if is_run_before_the_edit:
        values([old], **options)
    edited = (HEAD + code + ESTIMATOR).replace(
        *(("return 1", "return 9") if is_run_before_the_edit else ("k())", "k() + 8)"))
    )
    (folder / "mine.py").write_text(edited)
    assert values([old], **options) == with_neighbors(1)
    assert values([importlib.reload(sys.modules["mine"]).Mine()], **options) == with_neighbors(9)


@pytest.mark.slow
def test_two_methods_that_look_alike_share_no_result(module):
    def first(n):
        return make_pipeline(FunctionTransformer(lambda X: X[:, :n]), KNeighborsClassifier())

    for _ in range(2):
        both = values({"one": first(1), "three": first(3)}, store="store", reuse=["one", "three"])
        assert both == values({"one": first(1)}) | values({"three": first(3)})
        assert both["one"] != both["three"]


def test_a_class_with_no_file_is_fitted_even_with_reuse(folder, capsys):
    notebook = {"__name__": "notebook"}
    exec(HEAD + "def k(): return 1" + ESTIMATOR, notebook)
    for _ in range(2):
        with pytest.warns(
            UserWarning, match="Mine is fitted on every run, since Mine is not defined in a file"
        ):
            values([notebook["Mine"]()], store="store", progress=True, reuse=["Mine"])
        assert "5 fits made" in capsys.readouterr().out


@pytest.mark.slow
def test_an_estimator_that_cannot_be_pickled_runs_here_and_fails_alone_in_a_worker():
    lock = threading.Lock()
    locked = make_pipeline(FunctionTransformer(lambda X: lock and X), KNeighborsClassifier())
    assert values({"m": locked}) == values({"m": KNeighborsClassifier()})
    with pytest.warns(UserWarning, match="cannot be sent to a worker"):
        assert set(compare([locked, "dummy"], [small()], "cv5", time_limit=600).summary["method"]) == {
            "dummy"
        }


def key(estimator):
    return method_key(FitSpec(estimator), "name")


def test_every_shipped_method_is_ours():
    names = [name for name in shipped("method") if can_run(name)]
    study = make_study(compose_job(["dataset=flags", f"method=[{','.join(names)}]"], Catalogue([])))
    assert [name for (_, name), run in study.runs.items() if method_key(run.spec, name).user_modules] == []


def test_plain_values_are_told_apart():
    cycle = {}
    cycle["self"] = cycle
    plain = [
        1,
        1.0,
        True,
        "1",
        [1],
        (1,),
        {1},
        {1: 1},
        np.ones(1),
        np.ones(1, int),
        np.float32(1),
        None,
        cycle,
    ]
    plain += [np.random.RandomState(1), np.random.RandomState(2), np.float32, np.float64, chi2, f_classif]
    keys = [key(FunctionTransformer(kw_args={"value": value})) for value in plain]
    assert len({one.name for one in keys}) == len(plain) and not any(one.user_modules for one in keys)


def test_a_fitted_parameter_is_known_by_what_it_learnt():
    one, other = (FrozenEstimator(KNeighborsClassifier(1).fit([[0], [x]], [0, 1])) for x in (1, 2))
    assert key(one).name != key(other).name


class Subclass(MLkNN):
    pass


@pytest.mark.parametrize(
    "value",
    [
        np.loadtxt,
        np.log1p,
        open,
        lambda X: X,
        functools.partial(chi2),
        Subclass(),
        functools.wraps(chi2)(lambda: 0),
    ],
)
def test_any_other_part_makes_a_method_the_users(value):
    assert key(BinaryRelevance(make_pipeline(FunctionTransformer(value), LogisticRegression()))).user_modules


def test_a_patched_class_is_the_users(monkeypatch):
    monkeypatch.setattr(MLkNN, "predict", lambda self, X: X, raising=False)
    assert key(MLkNN()).user_modules


def test_a_result_from_a_worker_with_other_versions_is_not_reused(folder, capsys, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("mlknn_rw.run._executor.environment_digest", lambda packages: "other")
        values(["dummy"], store="store")
    values(["dummy"], store="store", progress=True)
    assert "5 fits made" in capsys.readouterr().out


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


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.slow
def test_a_method_scores_the_same_alone_in_company_and_from_the_store(seed, tmp_path, capsys):
    def generate():
        random = np.random.default_rng(seed)
        return {f"m{at}": generated_estimator(random) for at in range(6)}

    in_company = values(generate(), store=tmp_path, n_jobs=2 if seed == 0 else 1)
    assert len({tuple(scores) for scores in in_company.values()}) > 3
    for name, method in generate().items():
        assert values({name: method})[name] == in_company[name]
        assert values({name: method}, store=tmp_path, progress=True, reuse=[name])[name] == in_company[name]
        assert "0 fits made, 5 read" in capsys.readouterr().out
