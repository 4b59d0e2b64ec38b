"""Wrappers over classifiers that are not ours."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn.base import BaseEstimator, clone
from sklearn.datasets import make_multilabel_classification
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.metrics import label_ranking_loss
from sklearn.multiclass import OneVsRestClassifier
from sklearn.multioutput import ClassifierChain, MultiOutputClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC
from skmultilearn.problem_transform import BinaryRelevance as PeerBinaryRelevance

import mlknn_rw as m
from mlknn_rw.learners._protocol import scores_and_labels
from mlknn_rw.utils._sharing import FoldCache, shared, sharing

X, Y = make_multilabel_classification(200, n_features=10, n_classes=4, allow_unlabeled=False, random_state=3)
TRAIN, TEST = slice(130), slice(130, None)
WRAPPERS = {
    "BR": m.BinaryRelevance,
    "CLR": m.CLR,
    "HOMER": lambda base: m.HOMER(base, random_state=0),
    "LP": lambda base: m.LabelPowerset(base, random_state=0),
    "RAkEL": lambda base: m.RAkEL(base, random_state=0),
    "ECC": lambda base: m.ECC(base, n_chains=2, random_state=0),
    "COCOA": lambda base: m.COCOA(base, n_couplings=1, random_state=0),
    "resampled": lambda base: m.ResampledClassifier(m.MLSMOTE(random_state=0), base),
    "tuned": m.TunedThresholds,
}
each_wrapper = pytest.mark.parametrize("wrap", WRAPPERS.values(), ids=WRAPPERS)


def test_binary_relevance_ranks_by_the_margins():
    scores = m.BinaryRelevance(LinearSVC()).fit(X[TRAIN], Y[TRAIN]).predict_proba(X[TEST])
    margins = OneVsRestClassifier(LinearSVC()).fit(X[TRAIN], Y[TRAIN]).decision_function(X[TEST])
    assert label_ranking_loss(Y[TEST], scores) == label_ranking_loss(Y[TEST], margins) < 0.09
    assert_array_equal(scores >= 0.5, margins > 0)


@pytest.mark.parametrize("wrapper", ["HOMER", "LP", "ECC", "COCOA", "resampled", "tuned"])
def test_margins_give_graded_scores(wrapper):
    scores = WRAPPERS[wrapper](RidgeClassifier()).fit(X[TRAIN], Y[TRAIN]).predict_proba(X[TEST])
    assert len(np.unique(scores)) > 50 and label_ranking_loss(Y[TEST], scores) < 0.2


@each_wrapper
def test_a_member_that_needs_dense_rows_gets_them(wrap):
    model = wrap(GaussianNB()).fit(sparse.csr_array(X), Y)
    expected = wrap(GaussianNB()).fit(X, Y).predict_proba(X)
    assert_allclose(model.predict_proba(sparse.csr_array(X)), expected, atol=1e-6)


@each_wrapper
@pytest.mark.parametrize("base", [LinearSVC(), LogisticRegression()], ids=repr)
def test_a_constant_label_is_predicted_as_that_constant(wrap, base):
    labels = np.c_[np.zeros(200, int), Y, np.ones(200, int)]
    predicted = wrap(base).fit(X[TRAIN], labels[TRAIN]).predict(X[TEST])
    assert not predicted[:, 0].any() and predicted[:, -1].all()


def test_rank_svm_keeps_a_constant_label():
    labels = np.c_[np.zeros(200, int), Y, np.ones(200, int)]
    predicted = m.RankSVM().fit(X[TRAIN], labels[TRAIN]).predict(X[TEST] * 3)
    assert not predicted[:, 0].any() and predicted[:, -1].all()


@each_wrapper
def test_a_member_that_writes_to_its_input_harms_nothing(wrap):
    rows, queries = X[TRAIN].copy(), X[TEST].copy()
    in_place, copying = (make_pipeline(StandardScaler(copy=copy), GaussianNB()) for copy in (False, True))
    with sharing(FoldCache()):
        scores = wrap(in_place).fit(rows, Y[TRAIN]).predict_proba(queries)
    assert_array_equal(np.r_[rows, queries], X)
    assert_array_equal(scores, wrap(copying).fit(X[TRAIN], Y[TRAIN]).predict_proba(X[TEST]))


@pytest.mark.parametrize(
    "base",
    [
        MultiOutputClassifier(LogisticRegression()),
        ClassifierChain(LogisticRegression()),
        PeerBinaryRelevance(LogisticRegression()),
    ],
    ids=lambda base: type(base).__name__,
)
def test_a_sampler_sits_in_front_of_any_multi_label_estimator(base):
    sampler = m.MLSMOTE(random_state=0)
    model = m.ResampledClassifier(sampler, base, scale=None).fit(X[TRAIN], Y[TRAIN])
    expected = clone(base).fit(*sampler.fit_resample(X[TRAIN], Y[TRAIN])).predict(X[TEST])
    assert_array_equal(model.predict(X[TEST]), sparse.csr_array(expected).toarray())


def test_one_vs_rest_with_a_constant_first_label_gives_its_margins():
    labels = np.c_[np.zeros(200, int), Y]
    with pytest.warns(UserWarning, match="present in all"):
        model = OneVsRestClassifier(LinearSVC()).fit(X, labels)
    assert_array_equal(scores_and_labels(model, X, 5)[0], model.decision_function(X))


def test_an_estimator_without_classes_is_not_inverted_on_an_empty_label():
    class Bare(BaseEstimator):
        def predict_proba(self, X):
            return np.ones((len(X), 1))

        def predict(self, X):
            return np.zeros(len(X))

    assert not scores_and_labels(Bare(), X, 1)[0].any()


@pytest.mark.parametrize("ratio", [0, 0.1, 0.5, 2])
def test_mlsmote_adds_the_share_asked_for(ratio):
    assert len(m.MLSMOTE(sampling_ratio=ratio, random_state=0).fit_resample(X, y=Y)[1]) == 200 + 200 * ratio


@pytest.mark.parametrize(
    "learner", [m.MLkNN, m.BRkNN, m.CSMLAkNN, m.BRWDkNN, m.MWBRWDNN, m.MLRWR, m.LabelAdaptiveKNN]
)
def test_at_least_one_label_changes_only_the_empty_rows(learner):
    labels = Y * (np.random.default_rng(0).random(Y.shape) < 0.4)
    settings = {"target": "hamming_loss"} if learner is m.LabelAdaptiveKNN else {}
    plain = learner(**settings).fit(X[TRAIN], labels[TRAIN])
    before, scores = plain.predict(X[TEST]), plain.predict_proba(X[TEST])
    after = learner(**settings, at_least_one_label=True).fit(X[TRAIN], labels[TRAIN]).predict(X[TEST])
    empty = ~before.any(axis=1)
    assert empty.any()
    assert_array_equal(after[~empty], before[~empty])
    assert_array_equal(scores[empty][after[empty] == 1], scores[empty].max(axis=1))


def test_the_cache_keeps_within_its_budget_by_dropping_the_least_recently_used():
    cache, made = FoldCache(max_bytes=2500), []

    def array(key, size=1000):
        return shared((), key, lambda: made.append(key) or np.zeros(size, np.uint8))

    with sharing(cache):
        for key in "abacab":
            array(key)
        array("too large", 3000)
        array("a")
    assert made == ["a", "b", "c", "b", "too large"] and cache.n_bytes == 2000
