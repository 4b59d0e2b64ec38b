import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.model_selection import KFold

from mlknn_rw import BRWDkNN, CSMLAkNN, MLkNN
from mlknn_rw.neighbors import _distances
from tests.reference import csmlaknn as literal
from tests.reference.neighbors import scaled, squared_distances


def distances_of(X, queries=None):
    rows = X if queries is None else queries
    return np.sqrt(squared_distances(scaled(X, rows, "standard"), scaled(X, X, "standard")))


@pytest.mark.parametrize("h", [1, 3])
def test_the_gradient_matches_finite_differences(problem, h):
    X, Y, _ = problem
    distances, y = distances_of(X), Y[:, 2]
    w = np.random.default_rng(1).uniform(0.7, 1.3, len(y))

    def value(weights):
        return literal.objective(distances, y, weights, h=h)[0]

    numeric = [(value(w + step) - value(w - step)) / 2e-7 for step in 1e-7 * np.eye(len(y))]
    assert_allclose(literal.objective(distances, y, w, h=h)[1], numeric, atol=1e-7)


def test_the_objective_uses_the_first_form_of_tp_in_equation_8():
    # Rows at 0 and 2 are positive and those at 3 and 7 negative, so r is 2/3, 2, 4 and 4/5.
    r = np.array([2 / 3, 2, 4, 4 / 5])
    errors, second_form = 1 / (1 + np.exp(8 * (1 - r))), (1 / (1 + np.exp(8 * (1 - 1 / r[:2])))).sum()
    first, second = (2 * tp / (2 * tp + errors.sum()) for tp in (2 - errors[:2].sum(), second_form))
    model = CSMLAkNN(1, max_iter=0).fit([[0], [2], [3], [7]], [[1], [1], [0], [0]])
    assert model.objective_history_ == pytest.approx([first])
    assert second - first > 0.01


def test_the_whole_fit_equals_the_literal_version(problem):
    X, Y, queries = problem
    seed = np.random.RandomState(0).randint(2**31 - 1)
    inner, scores = literal.fit_predict(
        X, Y, queries, list(KFold(5, shuffle=True, random_state=seed).split(X))
    )
    model = CSMLAkNN().fit(X, Y)
    assert model.k_scores_ == pytest.approx(inner)
    assert_allclose(model.predict_proba(queries), scores, atol=1e-12)


@pytest.mark.parametrize("rate", [0.1, 3.0])
@pytest.mark.parametrize("duplicates", [False, True])
def test_candidate_lists_never_miss_a_neighbour(rate, duplicates):
    rng = np.random.default_rng(2)
    X = rng.normal(size=(160, 25))
    X[: 90 * duplicates] = X[rng.integers(0, 5, 90 * duplicates)]
    Y = (rng.random((160, 4)) < [0.5, 0.2, 0.05, 0.02]).astype(int)
    model = CSMLAkNN(n_neighbors=5, learning_rate=rate, max_iter=25, tol=-1, ties="first").fit(X, Y)
    runs = [literal.ascend(distances_of(X), y, rate=rate, steps=25, tol=-1) for y in Y.T]
    assert np.ptp(model.weights_) > 0.01
    assert_allclose(model.weights_, [iterates[-1] for iterates, _ in runs], rtol=1e-6)
    assert_allclose(model.objective_history_, np.mean([history for _, history in runs if history], axis=0))


@pytest.mark.parametrize("ties", ["random", "first"])
def test_with_everything_off_it_is_mlknn(problem, ties):
    X, Y, queries = (np.round(part) for part in problem)
    plain = CSMLAkNN(n_neighbors=10, learn_weights=False, label_cost=None, ties=ties).fit(X, Y)
    expected = MLkNN(scale="standard", ties=ties).fit(X, Y).predict_proba(queries)
    assert_array_equal(plain.predict_proba(queries), expected)


@pytest.mark.parametrize(("rule", "costs"), [("paper", [1, 2, 1]), ("fitted", [1, 4, 1]), (None, [1, 1, 1])])
def test_label_costs(rule, costs):
    Y = np.array([[1, 1, 0]] * 2 + [[1, 0, 0]] * 6 + [[0, 0, 0]] * 2)
    assert_allclose(CSMLAkNN(3, label_cost=rule).fit(np.arange(10)[:, None], Y).costs_, costs)


@pytest.mark.parametrize("learner", [CSMLAkNN, BRWDkNN])
@pytest.mark.parametrize("codes_bytes", [2**30, 0])
def test_a_matrix_over_the_budget_changes_nothing(problem, monkeypatch, learner, codes_bytes):
    X, Y, queries = problem
    expected = learner().fit(X, Y).predict_proba(queries)
    monkeypatch.setattr("mlknn_rw.learners.csmlaknn._pairs.CODES_BYTES", codes_bytes)
    monkeypatch.setattr("mlknn_rw.learners.csmlaknn._candidates._LISTS_BYTES", codes_bytes)
    monkeypatch.setattr(_distances, "MATRIX_BYTES", 0)
    monkeypatch.setattr(_distances, "BLOCK_BYTES", 8 * 80 * 7)
    assert_array_equal(learner().fit(X, Y).predict_proba(queries), expected)


def test_brwdknn_keeps_the_best_iterate_and_scores_by_the_third_nearest(problem):
    X, Y, queries = problem
    model = BRWDkNN(learning_rate=2.0).fit(X, Y)
    for label, y in enumerate(Y.T):
        iterates, history = literal.ascend(distances_of(X), y, rate=2.0, steps=30, h=3, tol=-np.inf)
        weighted = distances_of(X, queries) / iterates[np.argmax(history)]
        p, q = np.sort(weighted[:, y == 1])[:, 2], np.sort(weighted[:, y == 0])[:, 2]
        assert_allclose(model.predict_proba(queries)[:, label], q / (p + q), rtol=1e-6)


def test_brwdknn_without_steps_is_the_majority_of_five(problem):
    X, Y, queries = problem
    votes = Y[np.argsort(distances_of(X, queries))[:, :5]].sum(axis=1)
    assert_array_equal(BRWDkNN(max_iter=0).fit(X, Y).predict(queries), votes >= 3)
