import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn.svm import LinearSVC

from mlknn_rw import C45, CLR, HOMER, BinaryRelevance, BRkNN, LabelPowerset, RAkEL
from mlknn_rw.learners.transformation._balanced_clusters import balanced_clusters
from mlknn_rw.learners.transformation._java_conventions import hash_set_order
from tests.reference.neighbors import nearest, scaled, squared_distances

every_learner = pytest.mark.parametrize("learner", [BinaryRelevance, LabelPowerset, RAkEL, CLR, HOMER])


def seeded(learner, *args):
    model = learner(*args)
    return model.set_params(random_state=0) if "random_state" in model.get_params() else model


class PublicC45(C45):
    """A subclass goes through `fit` and `predict_proba`, like any other classifier."""


@every_learner
def test_trees_that_share_a_sorting_equal_separate_ones(learner, problem):
    X, Y, queries = problem
    X, queries = X.clip(0), queries.clip(0)
    expected = seeded(learner, PublicC45()).fit(X, Y).predict_proba(queries)
    assert_array_equal(seeded(learner).fit(sparse.csr_array(X), Y).predict_proba(queries), expected)


@every_learner
@pytest.mark.parametrize("estimator", [None, LinearSVC()])
@pytest.mark.parametrize("n_labels", [1, 2, 3, 9])
def test_constant_labels_are_predicted_constant(learner, estimator, n_labels, problem):
    X, Y, queries = problem
    Y = np.c_[np.zeros(80), np.ones(80), Y[:, 0], np.zeros((80, 6))][:, :n_labels]
    predicted = seeded(learner, estimator).fit(X, Y).predict(queries)
    constant = np.ptp(Y, axis=0) == 0
    assert (predicted[:, constant] == Y[0, constant]).all()


@pytest.mark.parametrize(
    ("scores", "expected"), [("marginal", [0.7, 0.6]), ("binary", [1, 0]), ("mulan", [0.4, 0.6])]
)
def test_powerset_scores(scores, expected):
    Y = [[1, 0]] * 4 + [[0, 1]] * 3 + [[1, 1]] * 3
    model = LabelPowerset(scores=scores).fit(np.zeros((10, 1)), Y)
    assert_allclose(model.predict_proba([[0]]), [expected])
    assert model.predict([[0]]).tolist() == [[1, 0]]


def test_clr_drops_later_votes_only_on_request():
    X, Y = np.zeros((4, 1)), [[0, 0, 1]] * 4
    assert CLR().fit(X, Y).predict_proba([[0]]).tolist() == [[0, 0, 1]]
    assert CLR(drop_later_votes=True).fit(X, Y).predict_proba([[0]]).tolist() == [[0, 0, 1 / 3]]


def test_rakel_subsets_are_distinct_and_limited_to_those_that_exist(problem):
    subsets = RAkEL(n_estimators=50, random_state=1).fit(*problem[:2]).subsets_
    assert len(subsets) == len(set(map(tuple, subsets))) == 10


@pytest.mark.parametrize(("copies", "n_subsets"), [(1, 10), (4, 30)])
def test_inferred_rakel_is_the_vote_of_the_commonest_label_sets(problem, copies, n_subsets):
    X, Y, queries = problem
    Y = np.hstack([np.roll(Y, shift, axis=0) for shift in range(copies)])
    options = {"max_estimators": 30, "repeat_subsets": True, "strict_majority": True, "ties": "lowest"}
    model = RAkEL(BRkNN(5, ties="first", scale="standard"), random_state=0, **options).fit(X, Y)
    assert len(model.subsets_) == n_subsets
    assert copies > 1 or len(np.unique(model.subsets_, axis=0)) < n_subsets

    near = nearest(squared_distances(scaled(X, queries, "standard"), scaled(X, X, "standard")), 5)
    votes, models = np.zeros((len(queries), Y.shape[1])), np.zeros(Y.shape[1])
    for subset in model.subsets_:
        winners = np.array([np.bincount(codes).argmax() for codes in (Y[:, subset] @ [4, 2, 1])[near]])
        votes[:, subset] += winners[:, None] >> [2, 1, 0] & 1
        models[subset] += 1
    assert_allclose(model.predict_proba(queries), votes / np.maximum(models, 1))
    assert_array_equal(model.predict(queries), 2 * votes > models)
    assert (model.predict_proba(queries) == 0.5).any()


@pytest.mark.parametrize("density", [0, 0.02, 0.4])
def test_clusters_are_balanced(density):
    points = (np.random.default_rng(0).random((20, 8)) < density).astype(float)
    clusters = balanced_clusters(points, 3, seed=0, mulan=False)
    assert sorted(np.concatenate(clusters)) == list(range(20))
    assert max(map(len, clusters)) == 7


def test_hash_set_order_is_by_bucket_then_arrival():
    # The hash code of a letter is its ASCII code, so "a" and "q" share the second of 16 buckets.
    assert hash_set_order(["b", "q", "a", "p"]) == [3, 1, 2, 0]


@pytest.mark.parametrize(
    ("learner", "name", "value"),
    [
        (LabelPowerset, "scores", "sum"),
        (RAkEL, "ties", "first"),
        (RAkEL, "subset_size", 0),
        (HOMER, "n_children", 1),
        (HOMER, "label_names", ["one"]),
        (CLR, "categorical_features", [99]),
    ],
)
def test_bad_parameter_is_named(learner, name, value, problem):
    with pytest.raises(ValueError, match=name):
        learner(**{name: value}).fit(*problem[:2])
