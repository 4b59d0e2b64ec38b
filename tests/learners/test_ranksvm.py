import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from scipy.optimize import linprog
from sklearn.svm import SVC

from mlknn_rw import RankSVM
from mlknn_rw.learners.ranksvm._circulation import min_cost_circulation
from mlknn_rw.learners.ranksvm._ranksvm import _best_cuts


@pytest.mark.parametrize("seed", range(30))
def test_circulation_costs_what_linprog_finds(seed):
    rng = np.random.default_rng(seed)
    n_nodes, n_arcs = rng.integers(2, 10), rng.integers(1, 300 if seed % 2 else 25)
    tails = rng.integers(n_nodes, size=n_arcs)
    heads = (tails + rng.integers(1, n_nodes, size=n_arcs)) % n_nodes
    costs = [rng.normal(size=n_arcs), rng.integers(-2, 2, n_arcs) * 1.0, np.full(n_arcs, -1.0)][seed % 3]
    capacities = 1 / rng.integers(1, 8, n_arcs)
    balance = (np.eye(n_nodes)[tails] - np.eye(n_nodes)[heads]).T
    expected = linprog(costs, A_eq=balance, b_eq=np.zeros(n_nodes), bounds=np.c_[0 * capacities, capacities])
    flow = min_cost_circulation(tails, heads, costs, capacities, n_nodes)
    assert ((flow >= 0) & (flow <= capacities)).all()
    assert_allclose(balance @ flow, 0, atol=1e-9)
    assert_allclose(costs @ flow, expected.fun, atol=1e-8)


def test_two_exclusive_labels_give_an_ordinary_svm(problem):
    X, Y, _ = problem
    model = RankSVM(0.05, max_iter=2000, scale=None).fit(X, np.c_[Y[:, 0], 1 - Y[:, 0]])
    svm = SVC(kernel="linear", C=0.1, tol=1e-8).fit(X, Y[:, 0])
    assert_allclose(X.T @ model.dual_coef_ @ [1, -1], svm.coef_[0], atol=0.02)


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
def test_steps_lower_the_objective_and_keep_the_constraints(kernel, problem):
    model = RankSVM(kernel=kernel, scale="standard").fit(*problem[:2])
    assert len(model.objective_) > 1
    assert (np.diff(model.objective_) < 0).all()
    assert_allclose(model.dual_coef_.sum(axis=0), 0, atol=1e-9)


def test_scores_keep_the_ranking_of_far_rows(problem):
    X, Y, queries = problem
    model = RankSVM(scale=None).fit(X, Y)
    scores = model.predict_proba(1000 * queries)
    outputs = 1000 * queries @ X[Y.any(axis=1) & ~Y.all(axis=1)].T @ model.dual_coef_ + model.intercept_
    assert_array_equal(scores.argsort(axis=1), outputs.argsort(axis=1))
    assert ((scores > 0) & (scores < 1)).all()


def test_cut_is_the_lowest_with_the_fewest_errors():
    outputs = np.array([[3.0, 0, 2, 1]] * 3 + [[1, 1, 0, 2]])
    Y = np.array([[1, 0, 0, 1], [0, 0, 0, 0], [1, 1, 1, 1], [0, 1, 0, 1]])
    assert_allclose(_best_cuts(outputs, Y), [0.5, 3.1, -0.1, 0.5])


@pytest.mark.parametrize("scale", ["range", "standard", None])
def test_sparse_equals_dense(scale, problem):
    X, Y, _ = problem
    X = np.c_[X.clip(0), np.arange(80) % 3]
    model = RankSVM(max_iter=10, scale=scale, categorical_features=[6])
    expected = model.fit(X, Y).predict_proba(X)
    assert_allclose(model.fit(sparse.csr_array(X), Y).predict_proba(sparse.csr_array(X)), expected, atol=1e-7)


def test_codes_of_a_nominal_feature_have_no_order():
    X, Y = [[0], [1], [2]] * 5, [[1, 0], [0, 1], [1, 0]] * 5
    assert RankSVM(categorical_features=[0]).fit(X, Y).predict(X).tolist() == Y


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
@pytest.mark.parametrize("labels", [[0], [1], [0, 0], [1, 0, 1]])
def test_constant_labels_are_predicted_constant(kernel, labels, problem):
    X, _, queries = problem
    assert (RankSVM(kernel=kernel).fit(X, [labels] * len(X)).predict(queries) == labels).all()
