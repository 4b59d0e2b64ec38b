"""Kernel ridge and the bagged trees, the two members of the blends."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn.ensemble import ExtraTreesRegressor
from sklearn.kernel_ridge import KernelRidge
from sklearn.metrics import roc_auc_score
from sklearn.metrics.pairwise import rbf_kernel

from mlknn_rw import BaggedExtraTrees, KernelRidgeClassifier, StackedClassifier
from mlknn_rw.learners.rivals._kernel_ridge import _softly_clipped
from mlknn_rw.learners.rivals._rank_scaler import RankScaler
from tests.learners.problems import continuous, grouped

MEMBERS = [KernelRidgeClassifier(), BaggedExtraTrees(60, random_state=0)]


def scikit_learns(X, Y, queries, alpha, gamma):
    model = KernelRidge(alpha=alpha, kernel="precomputed").fit(rbf_kernel(X, gamma=gamma) + 0.1, Y)
    return model.predict(rbf_kernel(queries, X, gamma=gamma) + 0.1)


def left_out(X, Y, groups, alpha, gamma):
    values = np.empty(Y.shape)
    for group in np.unique(groups):
        out = groups == group
        values[out] = scikit_learns(X[~out], Y[~out], X[out], alpha, gamma)
    return values


def test_kernel_ridge_is_scikit_learns(problem):
    X, Y, queries = problem
    scaled = RankScaler(X, "standard").transform
    expected = _softly_clipped(scikit_learns(scaled(X), Y, scaled(queries), 0.3, 2))
    assert_allclose(KernelRidgeClassifier(0.3, gamma=2).fit(X, Y).predict_proba(queries), expected)


def test_its_held_out_scores_are_those_of_refits():
    X, Y, groups = grouped(np.random.default_rng(0), 15)
    scaled = RankScaler(X, "standard").transform(X)
    for given, parts in ((None, np.arange(len(X))), (groups, groups)):
        model = KernelRidgeClassifier(1, gamma=1).fit(X, Y, groups=given)
        assert_allclose(model.held_out_scores_, _softly_clipped(left_out(scaled, Y, parts, 1, 1)))


def test_its_search_takes_the_lowest_held_out_error():
    X, Y = continuous(np.random.default_rng(1), 25)
    scaled = RankScaler(X, "standard").transform(X)
    errors = {
        (alpha, gamma): np.sum((left_out(scaled, Y, np.arange(25), alpha, gamma) - Y) ** 2)
        for alpha in (0.1, 0.3, 1, 3, 10)
        for gamma in (0.5, 1, 2, 4)
    }
    model = KernelRidgeClassifier().fit(X, Y)
    assert (model.alpha_, model.gamma_) == min(errors, key=errors.get)


def test_a_fit_in_parts_holds_out_whole_groups_and_is_nearly_as_good():
    rng = np.random.default_rng(0)
    (X, Y, groups), (queries, truth) = grouped(rng, 150), continuous(rng, 400)
    whole, parts = (
        KernelRidgeClassifier(3, gamma=0.5, max_rows=rows).fit(X, Y, groups=groups) for rows in (1000, 200)
    )
    assert roc_auc_score(truth, parts.predict_proba(queries)) == pytest.approx(
        roc_auc_score(truth, whole.predict_proba(queries)), abs=0.02
    )
    for group in range(0, 150, 5):
        own = groups == group
        flipped = KernelRidgeClassifier(3, gamma=0.5, max_rows=200).fit(X, Y ^ own[:, None], groups=groups)
        assert_allclose(flipped.held_out_scores_[own], parts.held_out_scores_[own], atol=1e-9)


@pytest.mark.parametrize("n_components", [2, 32])
def test_the_trees_rank_as_well_as_scikit_learns_forest(n_components):
    rng = np.random.default_rng(0)
    (X, Y), (queries, truth) = continuous(rng, 300), continuous(rng, 600)
    forest = ExtraTreesRegressor(100, bootstrap=True, max_features="sqrt", random_state=0).fit(X, Y)
    ours = BaggedExtraTrees(100, n_components=n_components, random_state=0).fit(X, Y)
    expected = roc_auc_score(truth, forest.predict(queries))
    assert roc_auc_score(truth, ours.predict_proba(queries)) == pytest.approx(expected, abs=0.02)


def test_threads_do_not_change_the_trees(problem):
    X, Y, queries = problem
    one, two = (BaggedExtraTrees(9, random_state=0, n_jobs=n).fit(X, Y) for n in (1, 2))
    assert_array_equal(one.predict_proba(queries), two.predict_proba(queries))


@pytest.mark.parametrize("member", MEMBERS, ids=lambda member: type(member).__name__)
@pytest.mark.parametrize("kind", ["groups", "copies", "words"])
def test_held_out_scores_know_nothing_of_random_labels(member, kind):
    rng = np.random.default_rng(0)
    groups = np.repeat(np.arange(150), 3)
    X, Y = rng.standard_normal((150, 6))[groups], (rng.random((150, 4)) < 0.4)[groups]
    if kind == "groups":
        X = X + 0.01 * rng.standard_normal(X.shape)
    elif kind == "words":
        X = sparse.csr_array((rng.random((150, 200)) < 0.05)[groups] * 1.0)
    member.fit(X, Y, groups=groups if kind == "groups" else None)
    assert roc_auc_score(Y, member.held_out_scores_) < 0.58 < roc_auc_score(Y, member.predict_proba(X))


@pytest.mark.parametrize("member", MEMBERS, ids=lambda member: type(member).__name__)
def test_hidden_labels_do_not_lower_a_blends_probabilities(member):
    rng = np.random.default_rng(0)
    (X, Y), (queries, truth) = continuous(rng, 500), continuous(rng, 1000)
    model = StackedClassifier([("member", member)]).fit(X, np.where(rng.random(Y.shape) < 0.5, Y, np.nan))
    assert model.predict_proba(queries).mean() == pytest.approx(truth.mean(), rel=0.1)
    assert roc_auc_score(truth, model.predict_proba(queries)) > 0.75


def test_measurements_beside_words_still_count():
    rng = np.random.default_rng(0)
    Y = rng.random((600, 4)) < 0.3
    measured = Y @ rng.normal(size=(4, 8)) + rng.normal(size=(600, 8))
    alone, beside = (
        roc_auc_score(Y[400:], KernelRidgeClassifier().fit(X[:400], Y[:400]).predict_proba(X[400:]))
        for X in (measured, sparse.csr_array(np.c_[measured, rng.poisson(0.02, (600, 1000))]))
    )
    assert beside > alone - 0.05 > 0.8


def test_the_signs_of_hashed_words_change_nothing():
    rng = np.random.default_rng(0)
    X, Y = rng.poisson(0.05, (100, 200)), rng.random((100, 3)) < 0.3
    plain, signed = (
        KernelRidgeClassifier().fit(sparse.csr_array(X * signs), Y).held_out_scores_
        for signs in (1, rng.choice([-1, 1], 200))
    )
    assert_allclose(signed, plain)
