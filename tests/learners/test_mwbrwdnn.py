import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from mlknn_rw import MWBRWDNN
from mlknn_rw.learners.cost_sensitive._candidates import Candidates
from mlknn_rw.learners.cost_sensitive._mwbrwdnn import _SmoothedF1
from mlknn_rw.neighbors._index import build_index
from tests.reference.mwbrwdnn import mwbrwdnn_scores, squared_distances


def test_second_layer_adds_the_predicted_labels_to_the_distance():
    # The query at 4 is voted positive, like the rows at 0 and 1. So p = 3, and q² = 4² + 1.
    model = MWBRWDNN(1, n_steps=0, scale=None).fit([[0], [1], [8], [9]], [[1], [1], [0], [0]])
    assert_allclose(model.predict_proba([[4]]), [[17**0.5 / (3 + 17**0.5)]])


def test_label_with_one_positive_keeps_the_plain_vote():
    model = MWBRWDNN(3, scale=None).fit([[0], [1], [2], [9]], [[1], [0], [0], [0]])
    assert_allclose(model.predict_proba([[0], [9]]), [[1 / 3], [0]])


@pytest.mark.parametrize(("k", "rate"), [(1, 0.1), (5, 0.1), (5, 3.0)])
def test_equals_the_literal_version(problem, k, rate):
    X, Y, queries = problem
    model = MWBRWDNN(k, learning_rate=rate, scale=None).fit(X / 4, Y)
    assert np.abs(model.label_weights_ - 1).max() > 0.03  # far enough to need new candidates
    expected = mwbrwdnn_scores(X / 4, Y, queries / 4, k, rate=rate)
    assert_allclose(model.predict_proba(queries / 4), expected, atol=1e-7)


def test_equals_the_literal_version_with_duplicates_and_many_labels():
    rng = np.random.default_rng(1)
    X, Y = rng.normal(size=(25, 3))[rng.integers(25, size=50)], (rng.random((50, 70)) < 0.35).astype(int)
    queries = rng.normal(size=(10, 3))
    scores = MWBRWDNN(n_steps=3, scale=None, ties="first").fit(X, Y).predict_proba(queries)
    assert_allclose(scores, mwbrwdnn_scores(X, Y, queries, steps=3), atol=1e-9)


@pytest.mark.parametrize("values", [1, 2, 6])
def test_candidates_hold_the_answer_for_any_weights_in_range(values):
    rng = np.random.default_rng(values)
    X, Z = rng.integers(values, size=(90, 2)).astype(float), rng.random((90, 3)) < 0.3
    Y, h = (rng.random((90, 3)) < [0.15, 0.5, 0.85]).astype(np.int8), np.array([3, 1, 2])
    candidates = Candidates(build_index(X, None).distances(), None, Z, Y, h, 0.5, 2.0)
    D = squared_distances(X, X) + np.diag(np.full(90, np.inf))
    for weights in rng.choice([0.5, 0.75, 1.0, 2.0], size=(8, 3, 3)):
        squared = candidates.select(weights)[1]
        for label, kind in np.ndindex(3, 2):
            total = (D + (Z[:, None] != Z) @ weights[label])[:, Y[:, label] == kind]
            assert_array_equal(squared[:, label, kind], np.sort(total)[:, h[label] - 1])


def test_gradient_matches_finite_differences(problem):
    X, Y, _ = problem
    rng = np.random.default_rng(0)
    distances, Z = build_index(X, "standard").distances(), rng.random(Y.shape) < 0.4
    objective = _SmoothedF1(distances, Z, Y.astype(np.int8), np.full(5, 3), 8.0)
    v, log_theta, step = rng.uniform(0.5, 1.5, (5, 5)), rng.normal(0, 0.2, 5), 1e-6
    _, by_v, by_log_theta = objective(v, log_theta)
    for column, nudge in enumerate(step * np.eye(5)):
        slope = (objective(v + nudge, log_theta)[0] - objective(v - nudge, log_theta)[0]) / (2 * step)
        assert_allclose(by_v[:, column], slope, atol=1e-8)
    slope = (objective(v, log_theta + step)[0] - objective(v, log_theta - step)[0]) / (2 * step)
    assert_allclose(by_log_theta, slope, atol=1e-8)
    assert np.abs(by_v).max() > 1e-3


def test_wild_steps_still_give_scores(problem):
    X, Y, queries = problem
    scores = MWBRWDNN(learning_rate=1e6).fit(X, Y).predict_proba(queries)
    assert ((scores >= 0) & (scores <= 1)).all()


def test_even_k_is_refused(problem):
    with pytest.raises(ValueError, match="odd"):
        MWBRWDNN(4).fit(*problem[:2])
