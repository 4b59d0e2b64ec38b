"""Whatever is held out takes its group with it."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from scipy.spatial.distance import cdist
from sklearn import config_context
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.calibration import CalibratedClassifierCV
from sklearn.ensemble import StackingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, GroupKFold, KFold, cross_validate
from sklearn.multiclass import OneVsRestClassifier
from sklearn.multioutput import MultiOutputClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

import mlknn_rw as m
from mlknn_rw.learners._protocol import fit_estimator
from mlknn_rw.learners.label_adaptive import _embeddings as embeddings
from mlknn_rw.learners.label_adaptive._keys import KeyFeatures
from mlknn_rw.neighbors import _distances
from mlknn_rw.neighbors._index import build_index
from mlknn_rw.utils._sharing import FoldCache, sharing
from tests.learners.problems import (
    CALIBRATED,
    NEIGHBOUR_LEARNERS,
    WRAPPERS,
    continuous,
    grouped,
    loss,
    macro_f,
)
from tests.learners.test_estimator_protocol import LEARNERS, name
from tests.learners.test_imbalance_learners import PlainMLkNN
from tests.learners.test_label_adaptive_parts import encoded

X, Y, GROUPS = grouped(np.random.default_rng(0), 60)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("learner", CALIBRATED.values(), ids=CALIBRATED)
def test_the_expected_f_is_what_new_groups_get(learner, seed):
    rng = np.random.default_rng(seed)
    (X, Y, groups), new = grouped(rng, 200), continuous(rng, 2000)
    told, untold = clone(learner).fit(X, Y, groups=groups), clone(learner).fit(X, Y)
    assert told._choices()["expected_f_macro"] == pytest.approx(macro_f(told, *new), abs=0.08)
    assert untold._choices()["expected_f_macro"] > macro_f(untold, *new) + 0.08
    assert loss(told, *new) < min(loss(untold, *new), 0.54)  # the labels' shares alone give 0.57


@pytest.mark.parametrize(
    "key", ["MLkNN", "CSMLAkNN", "MLRWKNN", "RAkEL", "MLROS", "MLSMOTE", "MLSOL", "MLONC"]
)
def test_groups_keep_a_neighbour_learner_from_overconfidence(key):
    rng = np.random.default_rng(1)
    (X, Y, groups), new = grouped(rng, 200), continuous(rng, 1000)
    learner = NEIGHBOUR_LEARNERS[key]
    assert loss(clone(learner).fit(X, Y, groups=groups), *new) < 0.97 * loss(clone(learner).fit(X, Y), *new)


def test_the_searches_for_k_do_not_trust_a_near_copy():
    X, Y, groups = grouped(np.random.default_rng(2), 200)
    for search, chosen in [
        (m.MLRWKNN(max_neighbors=30), lambda model: model.n_neighbors_),
        (m.CSMLAkNN(), lambda model: model.n_neighbors_),
        (
            m.TunedThresholds(KNeighborsClassifier(), param_grid={"n_neighbors": [1, 25]}),
            lambda model: model.best_params_["n_neighbors"],
        ),
    ]:
        assert chosen(clone(search).fit(X, Y)) <= 3 < chosen(clone(search).fit(X, Y, groups=groups))


@pytest.mark.parametrize("learner", LEARNERS, ids=name)
def test_a_group_for_each_row_changes_nothing(learner, problem):
    X, Y, queries = problem
    expected = clone(learner).fit(X, Y).predict_proba(queries)
    assert_allclose(
        clone(learner).fit(X, Y, groups=np.arange(80)).predict_proba(queries), expected, atol=1e-6
    )


@pytest.mark.parametrize("learner", LEARNERS, ids=name)
@pytest.mark.parametrize("sizes", [(1, 1), (3, 1), (79, 1), (40, 40), (70, 5, 5)])
def test_few_and_uneven_groups_are_fitted(learner, sizes, problem):
    X, Y, queries = problem
    groups = np.repeat(np.arange(len(sizes)), sizes)
    model = clone(learner).fit(X[: len(groups)], Y[: len(groups)], groups=groups)
    assert np.isfinite(model.predict_proba(queries)).all()


@pytest.mark.parametrize("learner", LEARNERS, ids=name)
def test_shared_work_is_not_mixed_between_groupings(learner):
    def scores():
        return [
            clone(learner).fit(X, Y, groups=g).predict_proba(X[:20] + 0.5)
            for g in (None, GROUPS, GROUPS // 2)
        ]

    alone = scores()
    with sharing(FoldCache()):
        assert_array_equal(scores(), alone)


@pytest.mark.parametrize("container", [np.array, sparse.csr_array])
@pytest.mark.parametrize("size", [3, 50])
@pytest.mark.parametrize("matrix_bytes", [2**30, 0])
def test_the_search_finds_the_nearest_rows_outside_the_group(container, size, matrix_bytes, monkeypatch):
    monkeypatch.setattr(_distances, "MATRIX_BYTES", matrix_bytes)
    rng = np.random.default_rng(size)
    groups = rng.permutation(150) // size
    X = rng.normal(size=(150, 12)) + 3 * rng.normal(size=(150, 12))[groups]
    X *= (rng.random((150, 12)) < 0.2)[groups] if container is sparse.csr_array else 1
    distances = np.where(groups[:, None] == groups, np.inf, cdist(X, X, "sqeuclidean"))
    found = build_index(container(X), None).grouped(groups).nearest(7)
    assert_allclose(found.squared, np.sort(distances)[:, :7])
    assert (groups[found.indices] != groups[:, None]).all()


@pytest.mark.parametrize("ties", ["random", "first", "mulan"])
def test_mlknn_counts_only_neighbours_of_other_groups(ties):
    distances = np.where(GROUPS[:, None] == GROUPS, np.inf, cdist(X, X))
    counts = Y[np.argsort(distances)[:, :5], 0].sum(axis=1)
    without, within = (1 + np.bincount(counts[Y[:, 0] == c], minlength=6) for c in (0, 1))
    prior = (1 + Y[:, 0].sum()) / (2 + len(Y))
    present, absent = prior * within / within.sum(), (1 - prior) * without / without.sum()
    model = m.MLkNN(5, ties=ties, scale=None).fit(X, Y, groups=GROUPS)
    assert_allclose(model.posterior_[0], present / (present + absent))


@pytest.mark.parametrize("learner", [m.CSMLAkNN(5), m.BRWDkNN(), m.MWBRWDNN()], ids=name)
def test_an_ascent_sees_no_row_of_its_own_group(learner, monkeypatch):
    def learnt(X):
        model = clone(learner).set_params(scale=None).fit(X, Y, groups=GROUPS)
        return model.thresholds_ if isinstance(model, m.MWBRWDNN) else model.weights_

    # Each group moves apart along axes of its own, and keeps its distances to the others.
    turns = np.random.default_rng(0).random(len(Y)) * 2 * np.pi
    own_axes = np.eye(60)[GROUPS]
    together, apart = (
        np.hstack([X, own_axes * np.cos(t), own_axes * np.sin(t)]) for t in (0, turns[:, None])
    )
    expected = learnt(together)
    assert np.ptp(expected) > 1e-3
    assert_allclose(learnt(apart), expected, rtol=1e-6)
    monkeypatch.setattr(_distances, "MATRIX_BYTES", 0)
    assert_allclose(learnt(apart), expected, rtol=1e-6)


@pytest.mark.parametrize("wrapper", ["ECC", "COCOA"])
def test_the_fast_path_holds_groups_out_as_the_plain_one_does(wrapper):
    fast, plain = (WRAPPERS[wrapper](base()).fit(X, Y, groups=GROUPS) for base in (m.MLkNN, PlainMLkNN))
    assert_allclose(fast.predict_proba(X + 0.5), plain.predict_proba(X + 0.5), atol=1e-12)
    assert not np.allclose(fast.predict_proba(X + 0.5), clone(fast).fit(X, Y).predict_proba(X + 0.5))


@pytest.mark.parametrize(
    "kind", [embeddings.KrigedCosineEmbedding, embeddings.WeightedEmbedding, embeddings.ProjectedEmbedding]
)
def test_a_groups_vote_weights_ignore_its_labels_and_its_rows(kind):
    rows, flipped = encoded(X), Y ^ (GROUPS == 7)[:, None]
    before, after = (kind(rows, y).leave_one_out_weights(rows, y, GROUPS).toarray() for y in (Y, flipped))
    assert_array_equal(before[GROUPS == 7], after[GROUPS == 7])
    assert before.any(axis=1).all() and not before[GROUPS[:, None] == GROUPS].any()


def test_key_votes_with_groups_match_a_literal_search():
    rng = np.random.default_rng(3)
    X, Y = (rng.random((41, 12)) < 0.15) * 1.0, (rng.random((41, 3)) < 0.3).astype(np.int8)
    groups = rng.integers(0, 9, 41)
    found = KeyFeatures(encoded(X), Y, groups).votes(None)
    for i, label in np.ndindex(41, 3):
        y, best = Y[:, label], (0, 0)
        for feature in np.flatnonzero(X[i]):
            voters = y[(X[:, feature] == 1) & (groups != groups[i])]
            excess = (voters - y.mean()).sum()
            best = max(best, (2 * excess / (len(voters) + y.sum()), excess / (len(voters) + 1)))
        assert (found["key_f"][i, label], found["key_precision"][i, label]) == pytest.approx(best)


def test_the_mlp_stops_early_on_whole_groups():
    rng = np.random.default_rng(0)
    groups = np.repeat(np.arange(60), 5)
    X, Y = (
        rng.normal(size=(60, 20))[groups] + 0.01 * rng.normal(size=(300, 20)),
        rng.random((60, 4))[groups] < 0.3,
    )
    told, untold = (m.MLP(32, max_epochs=15, random_state=0).fit(X, Y, groups=g) for g in (groups, None))
    assert min(untold.validation_losses_) < 0.1 and min(told.validation_losses_) > 0.5


class Spy(ClassifierMixin, BaseEstimator):
    """Its first feature is its group. It notes whether `fit` was told so, and whether a query's was seen."""

    told, leaked = [], []

    def __init__(self, unused=0):
        self.unused = unused

    def fit(self, X, y, groups=None):
        self.classes_, self.seen_ = np.unique(np.asarray(y).ravel()), X[:, 0]
        if np.ndim(y) == 2:
            raise ValueError("One label at a time.")
        self.told.append(
            groups is not None and np.array_equal(*(pd.factorize(g)[0] for g in (groups, X[:, 0])))
        )
        return self

    def predict_proba(self, X):
        if len(X) > 2:  # not a wrapper's trial of the output's shape
            self.leaked.append(np.isin(X[:, 0], self.seen_).any())
        return np.full((len(X), len(self.classes_)), 1 / len(self.classes_))

    def predict(self, X):
        return self.classes_[self.predict_proba(X).argmax(axis=1)]


@pytest.fixture
def spy(monkeypatch):
    monkeypatch.setattr(Spy, "told", [])
    monkeypatch.setattr(Spy, "leaked", [])
    return Spy()


TAGGED = np.column_stack([GROUPS, X])
NESTINGS = {
    "plain": lambda spy: spy,
    "pipeline": lambda spy: make_pipeline(FunctionTransformer(), spy),
    "search": lambda spy: GridSearchCV(spy, {"unused": [0, 1]}, cv=2),
    "search in a pipeline": lambda spy: make_pipeline(FunctionTransformer(), GridSearchCV(spy, {}, cv=2)),
}


@pytest.mark.parametrize("wrap", WRAPPERS.values(), ids=WRAPPERS)
@pytest.mark.parametrize("nesting", ["plain", "pipeline"])
def test_a_wrapper_tells_each_member_its_rows_groups(wrap, nesting, spy):
    wrap(NESTINGS[nesting](spy)).fit(TAGGED, Y, groups=[f"patient {group}" for group in GROUPS])
    assert spy.told and all(spy.told)


def test_a_resampled_row_joins_the_group_of_its_source(spy):
    rare = Y * (GROUPS[:, None] % [1, 1, 3] == 0)
    model = m.ResampledClassifier(m.MLROS(0.5, random_state=0), spy).fit(TAGGED, rare, groups=GROUPS)
    assert model.n_resampled_ > len(Y) and spy.told and all(spy.told)


@pytest.mark.parametrize("wrapper", ["BR", "tuned", "stacked"])
@pytest.mark.parametrize("nest", NESTINGS.values(), ids=NESTINGS)
def test_no_inner_split_parts_a_group(wrapper, nest, spy):
    WRAPPERS[wrapper](m.BinaryRelevance(nest(spy))).fit(TAGGED, Y, groups=GROUPS)
    assert all(spy.told) and not any(spy.leaked)


@pytest.mark.parametrize(
    "nest",
    [
        lambda spy: make_pipeline(FunctionTransformer(), m.TunedThresholds(spy)),
        lambda spy: GridSearchCV(m.BinaryRelevance(spy), {"estimator__unused": [0, 1]}),
        lambda spy: GridSearchCV(make_pipeline(m.BinaryRelevance(spy)), {}, cv=GroupKFold(3)),
        lambda spy: OneVsRestClassifier(GridSearchCV(spy, {})),
        lambda spy: MultiOutputClassifier(CalibratedClassifierCV(spy, cv=2)),
    ],
)
def test_fit_estimator_reaches_inside_scikit_learns_meta_estimators(nest, spy):
    fit_estimator(nest(spy), TAGGED, Y, GROUPS)
    assert spy.told and all(spy.told) and spy.leaked and not any(spy.leaked)


def test_fit_estimator_gives_no_groups_to_what_cannot_take_them():
    class OwnFit(m.MLkNN):
        def fit(self, X, y):
            return super().fit(X, y)

    for estimator in (
        KNeighborsClassifier(),
        OwnFit(),
        make_pipeline(OwnFit()),
        OneVsRestClassifier(LogisticRegression()),
    ):
        expected = clone(estimator).fit(X, Y).predict(X)
        fit_estimator(estimator, X, Y, GROUPS)
        assert_array_equal(estimator.predict(X), expected)


def test_metadata_routing_brings_the_groups_unasked(spy):
    with config_context(enable_metadata_routing=True):
        model = make_pipeline(FunctionTransformer(), m.TunedThresholds(make_pipeline(spy)))
        cross_validate(model, TAGGED, Y, cv=GroupKFold(2), params={"groups": GROUPS}, error_score="raise")
    assert spy.told and all(spy.told) and not any(spy.leaked)


@pytest.mark.parametrize(
    ("groups", "message"),
    [
        (GROUPS[1:], "one value for each"),
        (np.c_[GROUPS, GROUPS], "one value for each"),
        ([None, *GROUPS[1:]], "no value for row 0"),
        (np.zeros(len(Y)), "one value only"),
    ],
)
def test_bad_groups_are_named(groups, message):
    with pytest.raises(ValueError, match=f"groups .*{message}"):
        m.LabelAdaptiveKNN().fit(X, Y, groups=groups)


def test_a_misspelt_argument_is_refused():
    with pytest.raises(TypeError, match="'group'"):
        m.LabelAdaptiveKNN().fit(X, Y, group=GROUPS)


def test_a_members_search_keeps_copies_together():
    X, Y = continuous(np.random.default_rng(0), 100)
    search = GridSearchCV(KNeighborsClassifier(), {"n_neighbors": [1, 30]}, scoring="neg_brier_score")
    model = m.BinaryRelevance(search).fit(np.r_[X, X], np.r_[Y, Y])
    assert [member.best_params_["n_neighbors"] for member in model.estimators_] == [30] * 3


def test_a_member_whose_folds_cannot_take_groups_is_refused():
    X, Y, groups = grouped(np.random.default_rng(0), 30)
    stack = StackingClassifier([("linear", LogisticRegression())], cv=2)
    with pytest.raises(ValueError, match=r"StackingClassifier\(cv=2\) would split the groups"):
        m.BinaryRelevance(stack).fit(X, Y, groups=groups)
    assert m.TunedThresholds(stack).fit(np.r_[X, X[:9]], np.r_[Y, Y[:9]]).predict(X).shape == Y.shape
    accepted = m.BinaryRelevance(stack.set_params(cv=KFold(2))).fit(X, Y, groups=groups)
    assert accepted.predict(X).shape == Y.shape
