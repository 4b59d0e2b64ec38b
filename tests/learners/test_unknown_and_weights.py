"""Labels that nobody measured, and weights for the rows."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn import config_context
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import BaggingClassifier
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.model_selection import GridSearchCV
from sklearn.multiclass import OneVsRestClassifier
from sklearn.multioutput import MultiOutputClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler, TargetEncoder

import mlknn_rw as m
from mlknn_rw.learners._protocol import fit_estimator, scores_and_labels, takes_unknown_labels
from tests.learners.problems import CALIBRATED, SAMPLERS, WRAPPERS, continuous, loss
from tests.learners.test_estimator_protocol import LEARNERS, name

TAKE_UNKNOWN = (
    m.BaggedExtraTrees,
    m.KernelRidgeClassifier,
    m.LabelAdaptiveKNN,
    m.TunedThresholds,
    m.StackedClassifier,
    m.BinaryRelevance,
    m.LabelFrequency,
)
PARTLY_LABELLED = {
    **CALIBRATED,
    "tuned pipeline": m.TunedThresholds(
        make_pipeline(m.UnitScaler(), m.BinaryRelevance(LogisticRegression()))
    ),
    "tuned margins": m.TunedThresholds(RidgeClassifier()),
    "tuned ranker": m.TunedThresholds(m.MLRWKNN(20)),
    "tuned one-vs-rest": m.TunedThresholds(OneVsRestClassifier(LogisticRegression())),
    "BR": m.BinaryRelevance(LogisticRegression()),
    "frequency": m.LabelFrequency(),
}
each_partly_labelled = pytest.mark.parametrize("learner", PARTLY_LABELLED.values(), ids=PARTLY_LABELLED)
X, Y = continuous(np.random.default_rng(0), 120)
HIDDEN = np.random.default_rng(1).random(Y.shape) < 0.4
WITH_NAN = np.where(HIDDEN, np.nan, Y)
WEIGHTS = np.random.default_rng(2).uniform(0.2, 3, len(Y))


@each_partly_labelled
@pytest.mark.parametrize("seed", range(2))
def test_with_half_the_labels_hidden_the_mean_probability_is_the_true_share(learner, seed):
    rng = np.random.default_rng(seed)
    (X, Y), new = continuous(rng, 900), continuous(rng, 1000)
    model = clone(learner).fit(X, np.where(rng.random(Y.shape) < 0.5, np.nan, Y))
    assert model.predict_proba(new[0]).mean() == pytest.approx(Y.mean(), rel=0.1)
    assert loss(model, *new) < (0.6 if isinstance(model, m.LabelFrequency) else 0.51)


@pytest.mark.parametrize("key", ["adaptive", "tuned", "stacked", "BR"])
def test_labels_that_are_hidden_in_one_region_are_not_taken_for_absent(key):
    rng = np.random.default_rng(3)
    X, Y = continuous(rng, 1500)
    region = X[:, 5] > 0
    hidden = region[:, None] & (rng.random(Y.shape) < 0.6)
    scores = (
        clone(PARTLY_LABELLED[key])
        .fit(X, np.where(hidden, np.nan, Y))
        .predict_proba(X[region] + 0.2 * rng.standard_normal(X[region].shape))
    )
    assert scores.mean() == pytest.approx(Y[region].mean(), rel=0.15)


@each_partly_labelled
def test_every_way_to_mark_a_label_unknown_is_the_same(learner):
    expected = clone(learner).fit(X, WITH_NAN).predict_proba(X + 0.1)
    for labels in (
        np.ma.masked_array(np.where(HIDDEN, 1 - Y, Y), HIDDEN),
        np.ma.masked_equal(np.where(HIDDEN, -1, Y), -1),
        pd.DataFrame(WITH_NAN).astype("Int64"),
        pd.DataFrame(WITH_NAN).astype("boolean"),
        np.where(HIDDEN, None, Y).tolist(),
        sparse.csr_array(WITH_NAN),
    ):
        assert_array_equal(clone(learner).fit(X, labels).predict_proba(X + 0.1), expected)


@each_partly_labelled
def test_a_label_with_no_known_cell_or_one_known_value_is_constant(learner):
    labels = np.column_stack([WITH_NAN, np.full(120, np.nan), np.where(HIDDEN[:, 0], np.nan, 1)])
    assert_array_equal(clone(learner).fit(X, labels).predict(X + 0.1)[:, 3:], [[0, 1]] * 120)


@pytest.mark.parametrize("learner", CALIBRATED.values(), ids=CALIBRATED)
def test_a_row_with_no_known_label_plays_no_part(learner):
    labels = np.r_[np.full((30, 3), np.nan), Y[30:]]
    expected = clone(learner).fit(X[30:], Y[30:]).predict_proba(X[:30])
    assert_array_equal(clone(learner).fit(X, labels).predict_proba(X[:30]), expected)


def test_a_label_that_only_a_later_copy_knows_is_learnt():
    first = np.column_stack([Y[:, 0], np.where(Y[:, 1] == 1, np.nan, 0)])
    model = m.LabelAdaptiveKNN().fit(np.r_[X, X], np.r_[first, Y[:, :2]])
    assert_array_equal(model.thresholds_ > 0.5, [False, False])
    assert_array_equal(model.predict(X), Y[:, :2])


def test_an_unknown_label_casts_no_vote():
    table = m.LabelAdaptiveKNN().fit(X, WITH_NAN).explain(X[:1] + 0.1, 0)
    assert len(table) > 10 and not HIDDEN[table.index, 0].any()
    assert_array_equal(table["has_label"], Y[table.index, 0])


def test_binary_relevance_learns_each_label_from_its_known_rows():
    scores = m.BinaryRelevance(LogisticRegression()).fit(X, WITH_NAN, sample_weight=WEIGHTS).predict_proba(X)
    for label, known in enumerate(~HIDDEN.T):
        alone = LogisticRegression().fit(X[known], Y[known, label], sample_weight=WEIGHTS[known])
        assert_allclose(scores[:, label], alone.predict_proba(X)[:, 1])


def test_label_frequency_is_scikit_learns_dummy_on_known_labels():
    labels = np.column_stack([Y, np.arange(120) % 2, np.zeros(120, int), np.ones(120, int)])
    ours, theirs = (
        scores_and_labels(model.fit(X, labels), X, 6) for model in (m.LabelFrequency(), DummyClassifier())
    )
    assert_array_equal(ours, theirs)
    assert_allclose(m.LabelFrequency().fit(X, WITH_NAN).frequencies_, np.nanmean(WITH_NAN, axis=0))


@pytest.mark.parametrize("learner", [*LEARNERS, *(kind() for kind in SAMPLERS)], ids=name)
@pytest.mark.parametrize("labels", [WITH_NAN, np.ma.masked_array(Y, HIDDEN)], ids=["NaN", "masked"])
def test_the_others_refuse_unknown_labels_by_name(learner, labels):
    assert takes_unknown_labels(learner) == isinstance(learner, TAKE_UNKNOWN)
    if not takes_unknown_labels(learner):
        with pytest.raises(ValueError, match=f"^{name(learner)} cannot learn from unknown labels"):
            getattr(clone(learner), "fit" if hasattr(learner, "fit") else "fit_resample")(X, labels)


@pytest.mark.parametrize("learner", [m.C45(), m.LabelAdaptiveKNN()], ids=name)
def test_a_vector_of_classes_must_be_known(learner):
    with pytest.raises(ValueError, match=f"^{name(learner)} cannot learn from unknown labels"):
        learner.fit(X, np.ma.masked_array(Y[:, 0], HIDDEN[:, 0]))


def test_labels_that_are_all_unknown_are_refused():
    with pytest.raises(ValueError, match="Every label is unknown"):
        m.LabelAdaptiveKNN().fit(X, np.full(Y.shape, np.nan))


@pytest.mark.parametrize(
    ("estimator", "takes"),
    [
        (make_pipeline(StandardScaler(), make_pipeline(m.UnitScaler(), m.LabelAdaptiveKNN())), True),
        (make_pipeline(StandardScaler(), "passthrough", m.BinaryRelevance()), True),
        (make_pipeline(SelectKBest(k=2), m.LabelAdaptiveKNN()), False),
        (make_pipeline(TargetEncoder(), m.LabelAdaptiveKNN()), False),
        (make_pipeline(StandardScaler(), m.MLkNN()), False),
        (GridSearchCV(m.LabelAdaptiveKNN(), {}), False),
        (m.ResampledClassifier(m.MLROS(), m.LabelAdaptiveKNN()), False),
        (KNeighborsClassifier(), False),
    ],
)
def test_a_pipeline_takes_unknown_labels_if_every_step_does(estimator, takes):
    assert takes_unknown_labels(estimator) == takes
    if takes:
        fit_estimator(estimator, X, WITH_NAN)


class Spy(ClassifierMixin, BaseEstimator):
    """Notes whether its weights rise and fall with its first feature."""

    told = []

    def fit(self, X, y, sample_weight=None):
        if np.ndim(y) == 2:
            raise ValueError("One label at a time.")
        self.classes_ = np.unique(y)
        self.told.append(sample_weight is not None and np.corrcoef(sample_weight, X[:, 0])[0, 1] > 1 - 1e-9)
        return self

    def predict_proba(self, X):
        return np.full((len(X), len(self.classes_)), 1 / len(self.classes_))

    def predict(self, X):
        return self.classes_[self.predict_proba(X).argmax(axis=1)]


@pytest.fixture
def spy(monkeypatch):
    monkeypatch.setattr(Spy, "told", [])
    return Spy()


@pytest.mark.parametrize("wrap", WRAPPERS.values(), ids=WRAPPERS)
@pytest.mark.parametrize("in_pipeline", [False, True])
def test_a_wrapper_gives_each_member_its_rows_weights(wrap, in_pipeline, spy):
    member = make_pipeline(StandardScaler(), spy) if in_pipeline else spy
    wrap(member).fit(np.c_[WEIGHTS, X], Y, sample_weight=WEIGHTS)
    assert spy.told and all(spy.told)


@pytest.mark.parametrize(
    "nest",
    [
        OneVsRestClassifier,
        MultiOutputClassifier,
        lambda spy: make_pipeline(FunctionTransformer(), m.BinaryRelevance(spy)),
        lambda spy: make_pipeline(StandardScaler(), OneVsRestClassifier(spy)),
        lambda spy: GridSearchCV(m.BinaryRelevance(spy), {}, cv=2),
        lambda spy: GridSearchCV(m.BinaryRelevance(spy), {}, cv=2, scoring="accuracy"),
    ],
)
@pytest.mark.parametrize("groups", [None, np.arange(120) // 2])
def test_fit_estimator_gets_weights_inside_scikit_learns_meta_estimators(nest, groups, spy):
    fit_estimator(nest(spy), np.c_[WEIGHTS, X], Y, groups, WEIGHTS)
    assert spy.told and all(spy.told)


def test_metadata_routing_brings_weights_on_request(spy):
    with config_context(enable_metadata_routing=True):
        model = make_pipeline(m.BinaryRelevance(spy).set_fit_request(sample_weight=True))
        model.fit(np.c_[WEIGHTS, X], Y, sample_weight=WEIGHTS)
    assert spy.told and all(spy.told)


@pytest.mark.parametrize("wrap", WRAPPERS.values(), ids=WRAPPERS)
@pytest.mark.parametrize(
    "member", [KNeighborsClassifier(), m.MLkNN(), m.C45(), m.LabelAdaptiveKNN()], ids=name
)
def test_a_wrapper_refuses_weights_that_its_member_cannot_take(wrap, member):
    with pytest.raises(ValueError, match=f"{name(member)} cannot take sample_weight"):
        wrap(member).fit(X, Y, sample_weight=WEIGHTS)


@pytest.mark.parametrize(
    "estimator",
    [
        *(learner for learner in LEARNERS if not isinstance(learner, m.LabelFrequency)),
        make_pipeline(StandardScaler(), KNeighborsClassifier()),
        OneVsRestClassifier(KNeighborsClassifier()),
    ],
    ids=name,
)
def test_weights_are_never_dropped(estimator):
    with pytest.raises(ValueError, match="cannot take sample_weight"):
        fit_estimator(clone(estimator), X, Y, sample_weight=WEIGHTS)


def test_scikit_learns_bagging_does_not_force_weights_on_a_learner():
    assert BaggingClassifier(m.BinaryRelevance(), 3, random_state=0).fit(X, Y[:, 0]).score(X, Y[:, 0]) > 0.7


@pytest.mark.parametrize("wrapper", ["tuned", "stacked"])
def test_the_calibration_and_the_thresholds_are_weighted(wrapper):
    (X, Y), (queries, _) = (continuous(np.random.default_rng(seed), 1500) for seed in (4, 5))
    plain = WRAPPERS[wrapper](LogisticRegression()).fit(X, Y)
    weighted = WRAPPERS[wrapper](LogisticRegression()).fit(X, Y, sample_weight=1 + 4 * Y[:, 0])
    p = plain.predict_proba(queries)[:, 0]
    expected = 5 * p / (1 + 4 * p)  # five times the odds
    assert abs(weighted.predict_proba(queries)[:, 0] - expected).mean() < abs(p - expected).mean() / 4
    assert weighted.thresholds_[0] > plain.thresholds_[0] + 0.08


@pytest.mark.parametrize("wrapper", ["BR", "tuned", "stacked"])
def test_a_weight_of_one_changes_nothing_and_zero_leaves_the_row_out(wrapper):
    model = WRAPPERS[wrapper](LogisticRegression())
    expected = clone(model).fit(X[:90], Y[:90])
    model.fit(X, Y, sample_weight=np.arange(120) < 90)
    assert_allclose(model.predict_proba(X), expected.predict_proba(X), atol=1e-6)
    assert_array_equal(model.predict(X), expected.predict(X))


@pytest.mark.parametrize("weights", [WEIGHTS[1:], -WEIGHTS, 0 * WEIGHTS, np.nan * WEIGHTS, ["heavy"] * 120])
def test_bad_weights_are_named(weights):
    with pytest.raises(ValueError, match="sample_weight must"):
        m.BinaryRelevance(LogisticRegression()).fit(X, Y, sample_weight=weights)
