import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn.neighbors import NearestNeighbors

from mlknn_rw import LabelAdaptiveKNN
from mlknn_rw.neighbors._approximate import InvertedFile

pytest.importorskip("faiss")


def rows(clusters, count=6500):
    rng = np.random.default_rng(1)
    return (
        rng.normal(size=(count, 12)) + 3 * rng.normal(size=(clusters, 12))[rng.integers(clusters, size=count)]
    )


@pytest.mark.parametrize("clusters", [1, 40])
@pytest.mark.parametrize("leave_out", [False, True])
def test_it_finds_nine_in_ten_neighbours_with_or_without_clusters(clusters, leave_out):
    X, queries = np.split(rows(clusters), [6000])
    queries = None if leave_out else queries
    indices, squared = InvertedFile(X).nearest(queries, 15)
    true = NearestNeighbors(n_neighbors=15).fit(X).kneighbors(queries, return_distance=False)
    assert 0.9 <= (true[:, :, None] == indices[:, None]).any(axis=2).mean() < 1
    assert_allclose(squared, (((X if leave_out else queries)[:, None] - X[indices]) ** 2).sum(axis=2))
    assert squared.min() > 0 and (np.diff(squared) > 0).all()


def test_cells_with_too_few_rows_and_many_duplicates_still_give_k_others():
    X = np.vstack([np.zeros((3000, 12)), rows(1, 3000), 100 * rows(1, 5)])
    indices, squared = InvertedFile(X).nearest(None, 30)
    assert np.isfinite(squared).all() and not squared[:3000].any()
    assert all(len(set(found) - {i}) == 30 for i, found in enumerate(indices))


def test_label_adaptive_scores_stay_near_the_exact_ones_on_any_threads_and_after_pickling():
    X = rows(40, 3300)
    Y = X[:, :3] + np.random.default_rng(2).normal(size=(3300, 3)) > 1
    exact, one, two = (
        LabelAdaptiveKNN(search=search, n_jobs=n_jobs).fit(X[:3000], Y[:3000])
        for search, n_jobs in [("exact", 1), ("approximate", 1), ("approximate", 2)]
    )
    scores = one.predict_proba(X[3000:])
    assert 0 < abs(scores - exact.predict_proba(X[3000:])).mean() < 0.02
    assert_array_equal(pickle.loads(pickle.dumps(two)).predict_proba(X[3000:]), scores)


@pytest.mark.parametrize("count", [1, 2, 50])
@pytest.mark.parametrize("form", [np.asarray, lambda X: sparse.csr_array(X * (X > 4))])
def test_label_adaptive_on_few_or_sparse_rows_is_exact(count, form):
    X, Y = form(rows(3, count)), np.random.default_rng(0).integers(2, size=(count, 2))
    exact, rough = (
        LabelAdaptiveKNN(search=how).fit(X, Y).predict_proba(X) for how in ("exact", "approximate")
    )
    assert_array_equal(rough, exact)
