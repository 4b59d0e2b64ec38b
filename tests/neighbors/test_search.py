import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse

from mlknn_rw import LWELM, MLRWKNN, BRkNN, MLkNN, RankSVM
from mlknn_rw.neighbors import _distances
from mlknn_rw.neighbors._index import UnitIndex, build_index, nearest_in
from mlknn_rw.utils._mixed_matrix import MixedMatrix
from tests.reference.mlrwknn import predict_one
from tests.reference.neighbors import nearest, scaled, squared_distances, without_self

rng = np.random.default_rng(0)
HARD = {
    "plain": rng.normal(size=(300, 9)),
    "ties": rng.integers(1, 4, (300, 5)) / 10,
    "duplicates": rng.normal(size=(12, 7))[rng.integers(0, 12, 300)],
    "far from the origin": 1e8 + rng.normal(size=(300, 4)),
    "tight clusters": rng.normal(size=(3, 6))[rng.integers(0, 3, 300)] + 1e-7 * rng.normal(size=(300, 6)),
    "an outlier in each part": np.vstack([[1e12] * 3, rng.normal(size=(298, 3)), [1e40] * 3]),
}


@pytest.mark.parametrize("case", HARD)
@pytest.mark.parametrize("k", [1, 10, 400])
def test_rounding_in_the_product_never_chooses_a_neighbour(case, k):
    X, queries = HARD[case][:250], HARD[case][250:]
    index = build_index(X, None)
    for points, expected, most in (
        (None, without_self(squared_distances(X, X)), 249),
        (index.embed(queries), squared_distances(queries, X), 250),
    ):
        found = index.nearest(k, points)
        assert_array_equal(found.indices, nearest(expected, min(k, most)))
        assert_array_equal(found.squared, np.sort(expected)[:, : min(k, most)])
    assert index.diameter() == np.sqrt(squared_distances(X, X).max())


@pytest.mark.parametrize("scale", ["range", "standard", None])
def test_sparse_and_dense_columns_give_the_defined_distance(scale):
    rng = np.random.default_rng(1)
    X = (rng.random((90, 40)) < 0.1) * rng.integers(-2, 3, (90, 40)).astype(float)
    X[:, 0], X[:, 1], X[:70, 2:4] = rng.normal(50, 2, 90), rng.integers(1, 4, 90), 0
    nominal = np.arange(40) % 2 == 1
    train, queries = (scaled(X[:70], part, scale, nominal) for part in (X[:70], X[70:]))
    matrices = []
    for container in (np.asarray, sparse.csr_matrix):
        index = build_index(container(X[:70]), scale, nominal)
        matrices.append(index.distances(index.embed(container(X[70:]))).matrix)
    assert_allclose(matrices[0], squared_distances(queries, train, nominal), rtol=1e-10)
    assert_array_equal(*matrices)


def mostly_zero(rng, shape):
    return np.where(rng.random(shape) < 0.1, rng.random(shape), 0)


@pytest.mark.parametrize("case", HARD)
@pytest.mark.parametrize("word_size", [1e-9, 1, 1e9])
@pytest.mark.parametrize("k", [1, 10, 400])
def test_the_screen_of_a_mixed_table_finds_what_the_plain_search_finds(case, word_size, k, monkeypatch):
    monkeypatch.setattr(_distances, "BLOCK_BYTES", 64 * 8 * 250 * 7)
    words = np.random.default_rng(8).random((30, 400)) < 0.02
    X = np.hstack([np.tile(HARD[case], 6), word_size * np.tile(words, (10, 1))])
    index = build_index(X[:250], None)
    assert index._dense_screen is not None
    for points in (None, index.embed(X[250:290]), index.embed(X[290:])):
        assert_array_equal(index.nearest(k, points), nearest_in(index.distances(points), k, points is None))


@pytest.mark.parametrize("n_dense", [1, 20, 60])
def test_unit_rows_have_the_same_neighbours_however_their_columns_are_held(n_dense):
    X = mostly_zero(np.random.default_rng(9), (200, 60))
    X[:, 0] = np.linspace(0.1, 0.5, 200)
    rows = MixedMatrix(X[:, :n_dense], sparse.csr_array(X[:, n_dense:]))
    found = UnitIndex(rows.take_rows(slice(150)), False).nearest(7, rows.take_rows(slice(150, None)))
    expected = squared_distances(X[150:], X[:150])
    assert_array_equal(found.indices, nearest(expected, 7))
    assert_allclose(found.squared, np.sort(expected)[:, :7], atol=1e-14)


@pytest.mark.parametrize("offset", [1e4, 1.7e9, -1e15])
@pytest.mark.parametrize("scale", ["range", "standard", None])
def test_a_large_offset_in_a_mostly_zero_column_does_not_cancel(offset, scale):
    rng = np.random.default_rng(4)
    X, nominal = mostly_zero(rng, (320, 20)), np.arange(20) == 5
    X[:, 0] = np.where(rng.random(320) < 0.4, offset + 100 * rng.random(320), 0)
    X[:, 5] = np.ceil(3 * X[:, 5])
    train, queries = (scaled(X[:290], part, scale, nominal) for part in (X[:290], X[290:]))
    index = build_index(X[:290], scale, nominal)
    found = index.distances(index.embed(X[290:])).matrix
    assert_allclose(found, squared_distances(queries, train, nominal), rtol=1e-8, atol=1e-14)


def test_a_large_offset_does_not_cancel_in_the_walks_graphs():
    rng = np.random.default_rng(5)
    X, Y = mostly_zero(rng, (70, 20)), rng.integers(0, 2, (60, 3))
    X[::3, 0] = 1.7e9 + rng.random(24)
    expected = [
        predict_one(X[:60], Y, query, 6, np.zeros(20, bool), u=1e-9, kind="reciprocal")[0]
        for query in X[60::3]
    ]
    model = MLRWKNN(6, similarity="reciprocal", scale=None, ties="first").fit(X[:60], Y)
    assert_allclose(model.predict_proba(X[60::3]), expected, atol=1e-9)


@pytest.mark.parametrize(
    "model", [MLRWKNN(5), BRkNN(), LWELM(20, random_state=0), RankSVM(max_iter=3)], ids=str
)
@pytest.mark.parametrize("scale", ["range", "standard"])
@pytest.mark.parametrize("exponent", [-900, -515, 515, 900])
def test_scaling_undoes_units_whose_squares_vanish_or_overflow(model, scale, exponent):
    rng = np.random.default_rng(6)
    X, Y = np.hstack([mostly_zero(rng, (80, 20)), rng.normal(size=(80, 2))]), rng.integers(0, 2, (80, 3))
    for container in (np.asarray, sparse.csr_array):
        plain, extreme = container(X), container(np.ldexp(X, exponent))
        expected = model.set_params(scale=scale).fit(plain, Y).predict_proba(plain)
        assert_allclose(model.fit(extreme, Y).predict_proba(extreme), expected, atol=1e-9)


@pytest.mark.parametrize(
    ("scale", "unit", "query_unit", "message"),
    [
        (None, 1e-170, 1e-170, "underflow"),
        (None, 1e170, 1e170, "overflow"),
        ("range", 1e-70, 1e140, "overflow"),
    ],
)
def test_distances_that_floats_cannot_hold_are_refused(scale, unit, query_unit, message):
    X = mostly_zero(np.random.default_rng(7), (40, 20))
    with pytest.raises(ValueError, match=message):
        MLRWKNN(3, scale=scale).fit(X * unit, X[:, :2] > 0).predict(X * query_unit)


def test_z_scored_words_that_tie_on_paper_tie_exactly():
    X = np.zeros((60, 61))
    for shift in (0, 1, 7):  # every word is in three rows
        X[np.arange(60), (np.arange(60) + shift) % 60] = 1
    assert len(np.unique(build_index(X, "standard").distances().matrix)) == 3


@pytest.mark.parametrize("learner", [MLkNN, BRkNN, MLRWKNN])
def test_blocks_give_what_the_whole_matrix_gives(monkeypatch, learner):
    rng = np.random.default_rng(2)
    X, Y = sparse.csr_matrix(rng.random((120, 30)) < 0.1), rng.integers(0, 2, (100, 4))
    expected = learner(5).fit(X[:100], Y).predict_proba(X[100:])
    monkeypatch.setattr(_distances, "MATRIX_BYTES", 0)
    monkeypatch.setattr(_distances, "BLOCK_BYTES", 8 * 100 * 7)
    assert_array_equal(learner(5).fit(X[:100], Y).predict_proba(X[100:]), expected)


@pytest.mark.parametrize(("k", "least_recall"), [(10, 0.95), (750, 1.0)])
def test_approximate_search_finds_most_neighbours(k, least_recall):
    pytest.importorskip("faiss")
    X = np.random.default_rng(3).normal(size=(800, 6))
    exact, rough = (build_index(X, None, search=how).nearest(k).indices for how in ("exact", "approximate"))
    assert not (rough == np.arange(800)[:, None]).any()
    assert np.mean([np.isin(a, b).mean() for a, b in zip(exact, rough, strict=True)]) >= least_recall


def test_approximate_search_refuses_categories():
    with pytest.raises(ValueError, match="numeric features"):
        MLkNN(search="approximate", categorical_features=[0]).fit([[1], [2]], [[0], [1]])
