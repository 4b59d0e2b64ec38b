import numpy as np
import pytest
from numpy.testing import assert_array_equal
from scipy import sparse

from mlknn_rw import C45
from tests.reference.c45 import LiteralC45

NOMINAL = np.arange(9) >= 5


def mixed(seed, n_rows=90):
    """Features of every kind that is stored differently, with noisy classes."""
    rng = np.random.default_rng(seed)
    n = n_rows + 60
    X = np.column_stack(
        [
            rng.normal(size=n),
            rng.integers(5, size=n) + rng.integers(2, size=n) * 1e-6,
            rng.normal(size=n) * (rng.random(n) < 0.4),
            np.where(rng.random(n) < 0.7, 3, rng.integers(7, size=n)),
            np.full(n, 2),
            rng.integers(5, size=n),
            rng.random(n) < 0.2,
            rng.choice(3, size=n, p=[0.15, 0.7, 0.15]),
            rng.integers(40 if seed % 6 == 2 else 2, size=n),
        ]
    )
    signal = (X - X.mean(axis=0)) / (X.std(axis=0) + 0.1) @ rng.normal(size=(9, 2 + seed % 3))
    y = (signal + rng.normal(size=signal.shape)).argmax(axis=1)[:n_rows]
    return X[:n_rows], np.unique(y, return_inverse=True)[1], X


@pytest.mark.parametrize("seed", range(12))
def test_equals_the_literal_algorithm(seed):
    X, y, queries = mixed(seed)
    confidence, min_leaf, pruned = (0.25, 0.05)[seed % 5 == 4], (2, 2, 1, 4)[seed % 4], seed != 5
    literal = LiteralC45(X, y, NOMINAL, confidence, min_leaf, pruned)
    tree = C45(confidence, min_samples_leaf=min_leaf, pruned=pruned, categorical_features=NOMINAL).fit(X, y)
    assert tree.n_leaves_ > 1
    assert_array_equal(tree.predict_proba(queries), [literal.probabilities(x) for x in queries])


@pytest.mark.parametrize("container", [sparse.csr_matrix, sparse.csc_array])
def test_sparse_equals_dense(container):
    X, y, queries = mixed(1, 300)
    expected = C45(categorical_features=NOMINAL).fit(X, y).predict_proba(queries)
    tree = C45(categorical_features=NOMINAL).fit(container(X), y)
    assert_array_equal(tree.predict_proba(container(queries)), expected)


def test_threshold_is_a_training_value():
    tree = C45().fit([[0], [1], [9], [10]], [0, 0, 1, 1])
    assert tree.predict([[1], [1.01]]).tolist() == [0, 1]


def test_unseen_category_gets_the_frequencies_of_its_node():
    tree = C45(categorical_features=[0]).fit([[0]] * 6 + [[5]] * 2, [0] * 6 + [1] * 2)
    assert tree.predict_proba([[5], [3]]).tolist() == [[0, 1], [0.75, 0.25]]


@pytest.mark.parametrize("value", [0, 7])
def test_constant_features_give_a_leaf(value):
    tree = C45().fit(np.full((8, 2), value), [0, 1, 1, 1] * 2)
    assert tree.predict_proba([[1, 2]]).tolist() == [[0.25, 0.75]]


@pytest.mark.parametrize(("name", "value"), [("confidence", 0.6), ("min_samples_leaf", 0), ("pruned", "no")])
def test_bad_parameter_is_named(name, value):
    with pytest.raises(ValueError, match=name):
        C45(**{name: value}).fit([[0], [1]], [0, 1])
