"""`kneighbors`, and labels and features by name."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from pandas.testing import assert_frame_equal
from sklearn.exceptions import NotFittedError
from sklearn.neighbors import NearestNeighbors

import mlknn_rw as m

EUCLIDEAN = [m.MLkNN, m.BRkNN, m.BRWDkNN, m.MWBRWDNN, m.CSMLAkNN, m.MLRWR, m.MLRWKNN]


@pytest.mark.parametrize("learner", EUCLIDEAN)
def test_the_neighbours_are_scikit_learns(learner, problem):
    X, Y, X_test = problem
    model, spread = learner(n_neighbors=5, scale="range").fit(X, Y), np.ptp(X, axis=0)
    distances, rows = NearestNeighbors(n_neighbors=6).fit(X / spread).kneighbors(X_test / spread)
    assert_allclose(model.kneighbors(X_test, 6)[0], distances)
    assert_array_equal(model.kneighbors(X_test, return_distance=False), rows[:, :5])


@pytest.mark.parametrize("learner", [m.MLkNN, m.LabelAdaptiveKNN])
def test_a_neighbour_has_its_position_in_the_input_and_copies_are_listed_once(learner, problem):
    X, Y, _ = problem
    rows = np.r_[5, 5, np.arange(80)]
    model = learner().fit(X[rows], Y[rows])
    distances, found = model.kneighbors(X[[5, 40]], 1000)
    assert found[:, 0].tolist() == [0, 42] and found.shape == (2, 80)
    assert_allclose(distances[:, 0], 0, atol=1e-9)


def test_the_label_adaptive_neighbours_are_those_that_cast_the_cosine_vote(problem):
    X, Y, X_test = problem
    labels = Y.astype(float)
    labels[:3] = np.nan  # these rows are left out, which must not shift the others
    model = m.LabelAdaptiveKNN().fit(X, labels)
    voters = model.explain(X_test[:1], 0).query("cosine != 0").index
    assert set(model.kneighbors(X_test[:1])[1][0]) == set(voters) and len(voters) == 24


def test_with_mixed_features_the_random_walk_gives_one_less_the_similarity():
    X, Y = np.array([[0.0, 0], [1, 1], [3, 0]]), [[1, 0], [0, 1], [1, 1]]
    model = m.MLRWKNN(n_neighbors=3, scale=None, sigma=1.0, categorical_features=[1]).fit(X, Y)
    distances, rows = model.kneighbors([[0.0, 0]])
    assert rows.tolist() == [[0, 2, 1]]
    assert_allclose(distances[0], [0, 0.5 - np.exp(-4.5) / 2, 1 - np.exp(-0.5) / 2])


def test_kneighbors_refuses_bad_input(problem):
    X, Y, _ = problem
    with pytest.raises(NotFittedError):
        m.MLkNN().kneighbors(X)
    with pytest.raises(ValueError, match="n_neighbors"):
        m.MLkNN().fit(X, Y).kneighbors(X, 0)


def test_labels_and_features_go_by_name():
    rng = np.random.default_rng(0)
    Y = pd.DataFrame(rng.integers(0, 2, (60, 2)), columns=["wood", "metal"])
    words = np.where(Y, ["oak", "iron"], "")
    X = pd.DataFrame({"note": [f"part {n}a of the {' '.join(row)} set" for n, row in enumerate(words)]})
    model = m.LabelAdaptiveKNN().fit(X, Y)
    assert model.describe_labels()["key_feature_name"].to_dict() == {"wood": "note:oak", "metal": "note:iron"}
    assert_frame_equal(model.explain(X[:1], "metal"), model.explain(X[:1], 1))
    with pytest.raises(ValueError, match="did you mean 'metal'"):
        model.explain(X[:1], "metl")

    model.fit(np.c_[Y.metal, Y.wood] + rng.random((60, 2)) / 9, Y.to_numpy())
    assert model.describe_labels(feature_names=["a", "b"])["key_feature_name"].to_dict() == {0: "b", 1: "a"}
    with pytest.raises(ValueError, match="feature_names has 1 names for 2"):
        model.describe_labels(feature_names=["a"])
    with pytest.raises(ValueError, match="fit on a DataFrame of labels"):
        model.explain([[0, 1]], "metal")
