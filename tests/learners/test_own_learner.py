"""The recipe in docs/estimators.md, run from the page."""

import pickle
import re
import runpy
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn.base import clone
from sklearn.metrics import roc_auc_score
from sklearn.utils.estimator_checks import check_estimator

import mlknn_rw as m

PAGE = Path(__file__).parents[2] / "docs" / "estimators.md"


@pytest.fixture
def centroids(tmp_path, monkeypatch):
    """Saves the page's files in an empty folder, and gives the class that they define."""
    for name, code in re.findall(r'```python title="(.*?)"\n(.*?)```', PAGE.read_text("utf-8"), re.DOTALL):
        (tmp_path / name).write_text(code)
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    yield __import__("centroids").Centroids
    del sys.modules["centroids"]


@pytest.mark.filterwarnings("ignore")
def test_the_recipe_passes_scikit_learns_checks(centroids):
    check_estimator(centroids())


def test_the_recipe_is_cloned_pickled_and_given_sparse_rows(centroids, problem):
    X, Y, queries = problem
    expected = centroids(2.0).fit(X, Y).predict_proba(queries)
    model = pickle.loads(pickle.dumps(clone(centroids(2.0)).fit(sparse.csr_array(X), Y)))
    assert_allclose(model.predict_proba(sparse.csr_array(queries)), expected)


def test_the_recipe_gets_indicators_for_categories_and_no_missing_value(centroids, problem):
    X, Y, _ = problem
    frame = pd.DataFrame({"size": X[:, 0], "colour": np.resize(["red", "green", "blue"], len(X))})
    frame.loc[0, "size"] = np.nan
    numbers = pd.get_dummies(frame.fillna({"size": X[1:, 0].mean()})).to_numpy(float)
    expected = centroids().fit(numbers, Y).predict_proba(numbers)
    assert_allclose(centroids().fit(frame, Y).predict_proba(frame), expected)


@pytest.mark.parametrize(
    "wrap",
    [
        m.BinaryRelevance,
        m.RAkEL,
        m.ECC,
        m.TunedThresholds,
        lambda base: m.ResampledClassifier(m.MLROS(), base),
    ],
)
def test_the_recipe_is_a_member_of_a_wrapper(wrap, centroids, problem):
    X, Y, _ = problem
    X = X / X.std(axis=0)
    np.random.seed(0)
    assert roc_auc_score(Y, wrap(centroids()).fit(X, Y).predict_proba(X)) > 0.75


@pytest.mark.slow
def test_the_recipe_is_compared(centroids):
    result = runpy.run_path("try_centroids.py")["result"]
    f_macro = result.summary.query("metric == 'f_macro'").set_index("method")["mean"]
    assert result.failures.empty and min(f_macro["centroids"], f_macro["tuned"]) > f_macro["dummy"] + 0.2


class Fixed(m.MultiLabelClassifier):
    def __init__(self, output=None, scale=2.0, at_least_one_label=False):
        self.output, self.scale, self.at_least_one_label = output, scale, at_least_one_label

    def _fit(self, X, Y):
        self.together_ = Y.T @ Y

    def _predict(self, X):
        return self.output


@pytest.mark.parametrize(
    ("output", "message"),
    [
        (np.zeros((2, 2)), "the scores and the decisions"),
        ((np.zeros((2, 3)), np.zeros((2, 3))), r"shape \(2, 2\)"),
        ((np.full((2, 2), -3.0), np.zeros((2, 2))), "from 0 to 1"),
        ((np.full((2, 2), np.nan), np.zeros((2, 2))), "from 0 to 1"),
        ((np.zeros((2, 2)), np.full((2, 2), 0.4)), "True or False"),
    ],
)
def test_a_slip_in_what_a_subclass_returns_is_named(output, message):
    with pytest.raises(ValueError, match=f"Fixed._predict must return.*{message}"):
        Fixed(output).fit([[0], [1]], [[0, 1], [1, 0]]).predict([[0], [1]])


def test_a_subclass_can_multiply_its_labels_without_overflow():
    assert Fixed().fit(np.zeros((300, 1)), np.ones((300, 2))).together_[0, 1] == 300


def test_a_subclass_may_ask_for_at_least_one_label():
    model = Fixed(([[0.1, 0.3]], [[0, 0]]), at_least_one_label=True).fit([[0], [1]], [[0, 1], [1, 0]])
    assert_array_equal(model.predict([[0]]), [[0, 1]])


def test_a_wrapper_leaves_a_subclass_its_own_scale(problem):
    assert m.ResampledClassifier(m.MLROS(), Fixed()).fit(*problem[:2]).estimator_.scale == 2.0
