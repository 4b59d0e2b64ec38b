import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.tree import DecisionTreeClassifier

from mlknn_rw import ECC, BRkNN


class EchoLastColumn(ClassifierMixin, BaseEstimator):
    seen = []

    def fit(self, X, y):
        self.classes_ = np.unique(y)
        self.seen.append((X, y))
        return self

    def predict_proba(self, X):
        positive = 0.1 + 0.7 * X[:, -1]
        return np.column_stack([1 - positive, positive])


def test_links_learn_from_true_labels_and_predict_from_answers(monkeypatch):
    monkeypatch.setattr(EchoLastColumn, "seen", [])
    X, Y = np.array([[0.0], [0.5], [1.0]]), np.array([[1, 0], [0, 1], [0, 0]])
    model = ECC(EchoLastColumn(), n_chains=1, max_samples=1.0, scale=None, random_state=0).fit(X, Y)
    first, second = model.orders_[0]
    assert_array_equal(EchoLastColumn.seen[1][0], np.column_stack([X, Y[:, first]]))
    assert_array_equal(EchoLastColumn.seen[1][1], Y[:, second])
    # The first link's 0.45 and 0.59 reach the second as 0 and 1.
    assert_allclose(model.predict_proba([[0.5], [0.7]])[:, [first, second]], [[0.45, 0.1], [0.59, 0.8]])


def test_hard_voting_gives_the_share_of_chains(problem):
    X, Y, queries = problem
    model = ECC(BRkNN(1, ties="first"), n_chains=4, voting="hard", random_state=0).fit(X, Y)
    scores = model.predict_proba(queries)
    assert set(scores.ravel()) == {0, 0.25, 0.5, 0.75, 1}
    assert_array_equal(model.predict(queries), scores >= 0.5)


@pytest.mark.parametrize("bootstrap", [False, True])
def test_each_chain_has_its_own_order_and_sample(problem, bootstrap):
    model = ECC(bootstrap=bootstrap, random_state=0).fit(*problem[:2])
    assert_array_equal(np.sort(model.orders_), np.tile(np.arange(5), (10, 1)))
    assert len(np.unique(model.orders_, axis=0)) > 5
    assert np.unique(model.samples_, axis=0).shape == (10, 54)
    assert (np.diff(model.samples_) == 0).any() == bootstrap


def test_seed_reaches_a_random_base(problem):
    X, Y, queries = problem
    model = ECC(DecisionTreeClassifier(max_features=1), n_chains=2, random_state=0)
    assert_array_equal(model.fit(X, Y).predict_proba(queries), model.fit(X, Y).predict_proba(queries))
