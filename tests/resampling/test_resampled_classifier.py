import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import StandardScaler

from mlknn_rw import MLROS, MLSOL, BRkNN, MLkNN, ResampledClassifier
from mlknn_rw.neighbors._index import Index, build_index
from mlknn_rw.resampling._extended import ExtendedIndex


def test_scales_once_by_the_original_rows(problem):
    X, Y, queries = problem
    sampler, scale = MLSOL(1.0, random_state=0), StandardScaler().fit(X).transform
    features, labels = sampler.fit_resample(X, Y)
    expected = MLkNN(scale=None).fit(scale(features), labels).predict_proba(scale(queries))
    model = ResampledClassifier(sampler, MLkNN(scale="range")).fit(X, Y)
    assert model.n_resampled_ == 160
    assert_allclose(model.predict_proba(queries), expected)


def test_without_a_scale_the_base_keeps_its_own(problem):
    X, Y, queries = problem
    model = ResampledClassifier(MLROS(0), MLkNN(scale="range"), scale=None).fit(X, Y)
    assert_array_equal(model.predict_proba(queries), MLkNN(scale="range").fit(X, Y).predict_proba(queries))


def test_foreign_sampler_may_remove_rows():
    class DropFirst:
        def fit_resample(self, X, Y):
            return X[1:], Y[1:]

    model = ResampledClassifier(DropFirst(), BRkNN(1)).fit([[0], [1], [5]], [[1, 0], [0, 1], [1, 0]])
    assert model.predict([[0]]).tolist() == [[0, 1]]


def test_multi_output_base_with_a_constant_label():
    model = ResampledClassifier(MLROS(0), KNeighborsClassifier(2))
    model.fit([[0], [1], [5]], [[1, 0, 1], [0, 0, 1], [0, 0, 1]])
    assert model.predict_proba([[0]]).tolist() == [[0.5, 0, 1]]


@pytest.mark.parametrize("added", [1, 30])
@pytest.mark.parametrize("ties", ["first", "all", "mulan"])
def test_extended_index_equals_one_over_all_rows(added, ties):
    rng = np.random.default_rng(0)
    X, Y = rng.integers(4, size=(40 + added, 3)).astype(float), rng.integers(2, size=(40 + added, 4))
    original = build_index(X[:40], "standard")
    extended, whole = ExtendedIndex(original, X), Index(original.space, original.embed(X))
    for queries in (None, original.embed(X[::3] + 1)):
        assert_array_equal(extended.nearest(6, queries), whole.nearest(6, queries))
        counts = [index.label_counts(Y.astype(np.int8), 5, ties, queries)[0] for index in (extended, whole)]
        assert_array_equal(*counts)
