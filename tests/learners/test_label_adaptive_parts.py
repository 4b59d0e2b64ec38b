"""Each part of LabelAdaptiveKNN against a literal version, scikit-learn or a case worked by hand."""

from functools import partial
from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from scipy.spatial.distance import cdist, pdist
from scipy.special import expit
from sklearn.linear_model import LogisticRegression, Ridge

from mlknn_rw.learners.calibration import _stack, _thresholds
from mlknn_rw.learners.calibration._logistic import fit_logistic, logistic
from mlknn_rw.learners.calibration._stack import Stack
from mlknn_rw.learners.calibration._thresholds import macro_f_thresholds, micro_f_threshold
from mlknn_rw.learners.label_adaptive import _embeddings as embeddings
from mlknn_rw.learners.label_adaptive._encoding import Encoder
from mlknn_rw.learners.label_adaptive._keys import KeyFeatures
from mlknn_rw.learners.label_adaptive._vote_weights import kriging_weights, tapered_weights
from mlknn_rw.utils._mixed_matrix import MixedMatrix


def mixed(X, n_dense):
    return MixedMatrix(X[:, :n_dense], sparse.csr_array(X[:, n_dense:]))


CONTAINERS = [pytest.param(partial(mixed, n_dense=n), id=f"{n} dense") for n in (0, 2, 100)]
LABEL_CONTAINERS = [np.array, sparse.csr_array]


@pytest.fixture
def rng():
    return np.random.default_rng(100)


def encoded(X):
    return Encoder(X, np.zeros(X.shape[1], dtype=bool)).encode(X)


def test_dense_columns_become_ranks_and_categories_indicators():
    X = np.array([[1.0, 7, 2], [2, 7, 5], [2, 7, 9], [100, 7, 2]])
    encoder = Encoder(X, np.array([False, False, True]))
    rows = encoder.encode(np.array([[1.0, 0, 5], [51, 7, 2], [1e9, 7, 4]]))
    assert_allclose(rows.ranks, [[-0.75], [0.375], [0.75]])
    assert_array_equal(rows.counts.toarray(), [[0, 1, 0], [1, 0, 0], [0, 0, 0]])
    assert_array_equal(encoder.sources, [0, 2, 2, 2])


def test_mostly_zero_columns_grow_by_logarithm_up_to_the_largest_seen():
    X = np.zeros((20, 1))
    X[:3, 0] = 2, 2, 14
    rows = Encoder(X, np.array([False])).encode(np.array([[0.0], [2], [-6], [1e6]]))
    assert_allclose(rows.matrix.toarray().ravel(), [0, 1, -2, 3])


def test_tapered_weights_fall_linearly_and_are_equal_for_ties():
    found = tapered_weights(np.array([[1.0, 9, 16], [4, 4, 4]]))
    assert_allclose(found, [[0.75, 0.25, 0], [1 / 3] * 3], atol=1e-4)


@pytest.mark.parametrize("container", CONTAINERS)
def test_kriging_solves_the_gaussian_process(container, rng):
    points, queries = rng.normal(size=(30, 6)) * (rng.random((30, 6)) < 0.5), rng.normal(size=(5, 6))
    distances = cdist(queries, points, "sqeuclidean")
    indices, squared = np.argsort(distances)[:, :7].copy(), np.sort(distances)[:, :7].copy()
    found = kriging_weights(container(points), indices, squared)
    for near, far, weights in zip(indices, squared, found, strict=True):
        kernel = np.exp(-cdist(points[near], points[near], "sqeuclidean") / far[-1])
        assert_allclose((kernel + 0.3 * np.eye(7)) @ weights, np.exp(-far / far[-1]))


@pytest.mark.parametrize("container", CONTAINERS)
@pytest.mark.parametrize("labels", LABEL_CONTAINERS)
@pytest.mark.parametrize("width", [5, 50])
def test_ridge_matches_scikit_learn(container, labels, width, rng):
    X, Y = rng.random((20, width)), rng.integers(0, 2, (20, 3))
    expected = Ridge(alpha=3 * X.var(axis=0).sum()).fit(X, Y).coef_.T
    assert_allclose(embeddings.ridge_slopes(container(X), labels(Y * 1.0)), expected, atol=1e-10)


def test_a_projection_on_many_labels_keeps_its_distances_in_few_columns(rng):
    rows, Y = encoded(rng.normal(size=(60, 5))), rng.integers(0, 2, (60, 30)) * 1.0
    points = embeddings.ProjectedEmbedding(rows, Y)._points.dense
    ridge = Ridge(alpha=3 * rows.ranks.var(axis=0).sum()).fit(rows.ranks, Y)
    expected = rows.ranks @ ridge.coef_.T / (Y.var(axis=0) + 1 / 60) ** 0.25
    assert points.shape == (60, 5)
    assert_allclose(pdist(points), pdist(expected) / np.sqrt((expected**2).sum(axis=1).mean()))


def test_a_large_projection_keeps_the_fullest_columns(monkeypatch, rng):
    monkeypatch.setattr(embeddings, "_LARGEST_GRAM", 2)
    X = (np.arange(40)[:, None] < [2, 9, 3, 8, 1]) * 1.0
    embedding = embeddings.ProjectedEmbedding(encoded(X), rng.integers(0, 2, (40, 2)))
    assert_array_equal(embedding._slopes.any(axis=1), [False, True, False, True, False])


@pytest.mark.parametrize("container", CONTAINERS)
@pytest.mark.parametrize("labels", LABEL_CONTAINERS)
def test_relevance_is_squared_correlation_beyond_chance(container, labels, problem):
    X, Y, _ = problem
    correlations = np.corrcoef(X.T, Y.T)[:6, 6:]
    expected = np.maximum(correlations**2 - 2 / len(X), 0) @ Y.std(axis=0)
    assert_allclose(embeddings.feature_relevance(container(X), labels(Y * 1.0)), expected)


@pytest.mark.parametrize(
    "kind", [embeddings.KrigedCosineEmbedding, embeddings.WeightedEmbedding, embeddings.ProjectedEmbedding]
)
@pytest.mark.parametrize("duplicates", [False, True])
def test_a_training_rows_weights_ignore_its_own_labels(kind, duplicates, rng):
    X, Y = rng.normal(size=(150, 4)), rng.integers(0, 2, (150, 3))
    rows = encoded(np.sign(X[:, :1]) if duplicates else X)
    flipped = Y.copy()
    flipped[140] ^= 1
    before, after = (kind(rows, y).leave_one_out_weights(rows, y).toarray() for y in (Y, flipped))
    assert_array_equal(before[140], after[140])
    assert before.any(axis=1).all() and not before.diagonal().any()


@pytest.mark.parametrize("leave_out", [False, True])
def test_key_votes_match_a_literal_search(leave_out, rng):
    X, Y = (rng.random((41, 12)) < 0.15) * 1.0, (rng.random((41, 3)) < 0.3).astype(np.int8)
    rows = encoded(X)
    found = KeyFeatures(rows, Y).votes(None if leave_out else rows)
    for i, label in product(range(41), range(3)):
        y, best = Y[:, label], (0, 0)
        for feature in np.flatnonzero(X[i]):
            voters = [j for j in np.flatnonzero(X[:, feature]) if not (leave_out and j == i)]
            excess = (y[voters] - y.mean()).sum()
            best = max(best, (2 * excess / (len(voters) + y.sum()), excess / (len(voters) + 1)))
        assert (found["key_f"][i, label], found["key_precision"][i, label]) == pytest.approx(best)


def test_logistic_regressions_match_scikit_learn(rng):
    inputs = rng.normal(size=(3, 200, 4)) * [[[1]], [[5]], [[0.2]]]
    y = inputs.sum(axis=2) + rng.normal(size=(3, 200)) > 0
    found = fit_logistic(inputs, y, np.zeros(y.shape), np.full(4, 2.0))
    rival = LogisticRegression(C=0.5, fit_intercept=False, tol=1e-8)
    assert_allclose(found, [rival.fit(*one).coef_[0] for one in zip(inputs, y, strict=True)], atol=0.01)


def test_logistic_regression_recovers_from_a_far_offset():
    y = np.arange(1000)[None] % 2
    found = fit_logistic(np.ones((1, 1000, 1)), y, np.full(y.shape, -8.0), np.array([0.01]))
    assert found[0, 0] == pytest.approx(8, abs=0.01)


def test_the_logistic_function_is_scipys():
    odds = np.array([-np.inf, -1e4, -600, -30, 0, 1e-3, 30, 1e4, np.inf])
    assert_allclose(logistic(odds), expit(odds), rtol=1e-14, atol=1e-300)


def test_a_start_from_a_sample_of_the_cells_ends_at_the_same_weights(monkeypatch, rng):
    Y = rng.random((400, 30)) < 0.1
    votes = Y.T[:, :, None] * [1.0, 2.0] + rng.normal(size=(30, 400, 2))
    expected = Stack(votes, Y, per_label=False, correlation=False).weights
    monkeypatch.setattr(_stack, "_FEWEST_CELLS_TO_SAMPLE", 100)
    assert_allclose(Stack(votes, Y, per_label=False, correlation=False).weights, expected, atol=1e-3)


@pytest.mark.parametrize("n_rows", [5, 200, 700])
def test_the_truncated_components_are_those_of_the_full_eigendecomposition(n_rows, rng):
    factors = rng.normal(size=(n_rows, 40)) * 0.9 ** np.arange(40)
    centred = expit(factors @ rng.normal(size=(40, 600)) - 3)
    centred -= centred.mean(axis=0)
    variances, axes = np.linalg.eigh(centred.T @ centred / n_rows)
    found, variance = _stack._leading_axes(centred, 8)
    ours, expected = centred @ found, centred @ axes[:, -8:]
    assert variance == pytest.approx(variances[-1])
    assert_allclose(ours @ ours.T, expected @ expected.T, atol=0.01)


def test_a_vote_that_works_in_reverse_is_dropped(rng):
    Y = rng.integers(0, 2, (300, 2))
    votes = Y.T[:, :, None] * [1.0, -1.0] + rng.normal(size=(2, 300, 2))
    weights = Stack(votes, Y, per_label=False, correlation=False).weights
    assert_allclose(weights[:, 0], 1, atol=0.25)  # the log likelihood ratio of two unit normals
    assert_array_equal(weights[:, 1], 0)


def test_a_label_without_evidence_learns_from_its_twin(rng):
    Y = np.repeat(rng.integers(0, 2, (400, 1)), 2, axis=1)
    votes = np.stack([4.0 * Y[:, :1] - 2, np.zeros((400, 1))])
    alone, helped = (Stack(votes, Y, True, used).probabilities(votes)[:, 1] for used in (False, True))
    assert np.ptp(alone) == 0
    assert_array_equal(helped > 0.5, Y[:, 1])


def expected_f(probabilities, predicted, axis=None):
    return 2 * (probabilities * predicted).sum(axis) / (probabilities.sum(axis) + predicted.sum(axis))


def test_thresholds_are_half_the_best_expected_f():
    probabilities = np.array([[0.9, 0.1], [0.6, 0.1], [0.1, 0.1], [0.0, 0.1]])
    assert_allclose(macro_f_thresholds(probabilities), [1.5 / 3.6, 0.4 / 4.4])
    assert micro_f_threshold(probabilities) == pytest.approx(1.5 / 4)


@pytest.mark.parametrize("micro_weight", [0, 0.1])
def test_thresholds_match_a_search_of_all_predictions(micro_weight, rng):
    probabilities = rng.random((4, 3)) ** [1, 2, 4]

    def objective(predicted):
        macro = expected_f(probabilities, predicted, axis=0).mean()
        return macro + micro_weight * expected_f(probabilities, predicted)

    best = max(objective(np.reshape(cells, (4, 3))) for cells in product([0, 1], repeat=12))
    assert objective(probabilities > macro_f_thresholds(probabilities, micro_weight)) == pytest.approx(best)


def test_a_weight_on_a_row_equals_its_repetition_in_blocks_of_any_size(monkeypatch, rng):
    probabilities, times = rng.random((50, 7)) ** np.arange(1, 8), rng.integers(1, 4, 50)
    expected = macro_f_thresholds(np.repeat(probabilities, times, axis=0), 0.1)
    monkeypatch.setattr(_thresholds, "_BLOCK_VALUES", 100)
    assert_allclose(macro_f_thresholds(probabilities, 0.1, times * 1.0), expected)


def test_a_little_micro_f_stops_a_hopeless_label_being_predicted_everywhere():
    probabilities = np.column_stack([np.where(np.arange(100) < 20, 0.9, 0.01), np.full(100, 0.005)])
    counts = [(probabilities > macro_f_thresholds(probabilities, weight)).sum(axis=0) for weight in (0, 0.1)]
    assert_array_equal(counts, [[20, 100], [20, 0]])
