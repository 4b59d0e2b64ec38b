import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import expit, logit

from mlknn_rw import LWELM


@pytest.mark.parametrize(("weighting", "target"), [("sqrt", 2), ("ratio", 4)])
def test_positive_target_grows_with_the_imbalance(weighting, target):
    X, Y = np.eye(5), [[1], [0], [0], [0], [0]]
    model = LWELM(C=1e8, weighting=weighting, random_state=0).fit(X, Y)
    assert_allclose(logit(model.predict_proba(X)).ravel(), [target, -1, -1, -1, -1], atol=1e-4)
    assert_array_equal(model.predict(X), Y)


def test_output_weights_zero_the_ridge_gradient_on_unit_range_features(problem):
    X, Y, _ = problem
    model = LWELM(20, C=5, random_state=0).fit(X, Y)
    H = expit((X - X.min(axis=0)) / np.ptp(X, axis=0) @ model.hidden_weights_ + model.hidden_biases_)
    T = np.where(Y == 1, np.sqrt((1 - Y).sum(axis=0) / Y.sum(axis=0)), -1)
    assert_allclose(H.T @ (H @ model.output_weights_ - T) + model.output_weights_ / 5, 0, atol=1e-9)


def test_vanishing_penalty_still_fits():
    X, Y = [[0], [1], [2]], [[1], [0], [0]]
    assert_array_equal(LWELM(C=1e30, random_state=0).fit(X, Y).predict(X), Y)
