import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from scipy.stats import rankdata

from mlknn_rw import MLRWKNN, MLRWR
from mlknn_rw.evaluation import score
from tests.reference.mlrwknn import predict_one
from tests.reference.neighbors import nearest, scaled, squared_distances, without_self

NONE, SOME = np.zeros(6, bool), np.arange(6) % 3 == 0


def assert_literal(model, X, Y, queries, *arguments, **options):
    expected = [predict_one(X, Y, query, *arguments, **options) for query in queries[0]]
    assert_allclose(model.predict_proba(queries[1]), [scores for scores, _ in expected], atol=1e-11)
    assert_array_equal(model.predict(queries[1]), [labels for _, labels in expected])


@pytest.mark.parametrize("kind", ["mixed", "gaussian", "reciprocal"])
@pytest.mark.parametrize(("nominal", "scale", "k", "u"), [(NONE, None, 12, 1), (SOME, "range", 7, 0.3)])
def test_it_equals_the_literal_version(problem, kind, nominal, scale, k, u):
    X, Y, queries = problem
    X, queries = np.where(nominal, X.round(), X), np.where(nominal, queries.round(), queries)
    model = MLRWKNN(k, 0.2, None, u, kind, scale, nominal).fit(X, Y)
    kept = nominal & (kind == "mixed")
    pair = (scaled(X, queries, scale, kept), queries)
    assert_literal(model, scaled(X, X, scale, kept), Y, pair, k, nominal, 0.2, u, kind)


@pytest.mark.parametrize("nominal", [True, False])
def test_sparse_features_and_over_64_labels_equal_the_literal_version(nominal):
    rng = np.random.default_rng(3)
    X = (rng.random((48, 30)) < 0.15) * rng.integers(1, 3, (48, 30)).astype(float)
    Y, mask = (rng.random((40, 70)) < 0.04).astype(int), np.full(30, nominal)
    model = MLRWKNN(6, scale=None, categorical_features=mask, ties="first").fit(sparse.csr_array(X[:40]), Y)
    expected = [predict_one(X[:40], Y, query, 6, mask)[0] for query in X[40:]]
    assert_allclose(model.predict_proba(sparse.csr_array(X[40:])), expected, atol=1e-11)


def test_the_search_takes_the_best_mean_rank_of_leave_one_out_scores(problem):
    X, Y = problem[0][:40], problem[1][:40]
    losses = []
    for k in range(1, 7):
        scores = [predict_one(X, Y, X[i], k, NONE, skip=i)[0] for i in range(40)]
        losses.append(np.array(list(score(Y, scores, Y).values())[:4]) * [1, 1, 1, -1])
    expected = 1 + rankdata(losses, axis=0).sum(axis=1).argmin()
    assert MLRWKNN(scale=None, max_neighbors=6).fit(X, Y).n_neighbors_ == expected


def test_the_search_takes_a_large_k_when_labels_are_noisy():
    rng = np.random.default_rng(4)
    X = rng.random((400, 1))
    Y = (rng.random((400, 3)) < np.hstack([X, 1 - X, np.full_like(X, 0.3)])).astype(int)
    assert MLRWKNN().fit(X, Y).n_neighbors_ > 15


def test_without_the_walk_it_is_the_vote_of_the_same_neighbours(problem):
    X, Y, queries = problem
    votes = Y[nearest(squared_distances(queries, X), 9)].sum(axis=1)
    scores = MLRWKNN(9, scale=None, walk=False).fit(X, Y).predict_proba(queries)
    assert_allclose(scores, votes / np.maximum(votes.sum(axis=1, keepdims=True), 1))


def test_without_jumps_every_score_is_zero(problem):
    X, Y, queries = problem
    model = MLRWKNN(5, alpha=0).fit(X, Y)
    assert not model.predict_proba(queries).any() and not model.predict(queries).any()


def test_mlrwr_equals_the_closed_form(problem):
    X, Y, queries = problem
    squared, outward = squared_distances(X, X), squared_distances(queries, X)

    def edges(distances):
        return distances <= np.sort(distances)[:, 3:4]

    near = edges(without_self(squared))
    width = 2 * np.sqrt(squared[near]).mean() ** 2
    P = np.exp(-squared / width) * (near & near.T)
    P += np.diag(P.sum(axis=1) == 0)
    u = np.exp(-outward / width) * edges(outward)
    spread = 0.6 * np.linalg.solve(np.eye(len(X)) - 0.4 * P / P.sum(axis=1, keepdims=True), Y)
    scores = MLRWR(4, restart=0.6).fit(X, Y).predict_proba(queries)
    assert_allclose(scores, u / u.sum(axis=1, keepdims=True) @ spread, atol=1e-10)
