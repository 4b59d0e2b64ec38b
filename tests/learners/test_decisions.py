"""The calibration and the decision rules that three learners share, and the blend."""

import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import expit
from sklearn.base import BaseEstimator, clone
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.metrics import accuracy_score, f1_score, hamming_loss, log_loss, precision_score, recall_score
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler

import mlknn_rw as m
from mlknn_rw.learners._protocol import TARGETS, decisions_by_target, scores_and_labels
from mlknn_rw.learners.calibration._decisions import Decisions
from mlknn_rw.learners.calibration._logistic import fit_logistic
from mlknn_rw.learners.calibration._thresholds import macro_f_thresholds, micro_f_threshold
from tests.learners.problems import BAGGED_TREES, CALIBRATED, continuous, loss

each_calibrated = pytest.mark.parametrize("learner", CALIBRATED.values(), ids=CALIBRATED)


def tagged(seed, n):
    """Each row has one of five classes, and perhaps two rare labels."""
    rng = np.random.default_rng(seed)
    X = rng.standard_normal((n, 7))
    classes = np.eye(5, dtype=int)[(2.5 * X[:, :5] + rng.gumbel(size=(n, 5))).argmax(axis=1)]
    return X, np.hstack([classes, rng.random((n, 2)) < expit(X[:, 5:] - 3)])


@pytest.fixture(scope="module", params=CALIBRATED)
def fitted(request):
    return clone(CALIBRATED[request.param]).fit(*tagged(0, 800)), *tagged(1, 4000)


def test_each_target_is_best_at_its_own_measure(fitted):
    model, X, Y = fitted
    predictions = list(decisions_by_target(model, model.predict_proba(X)).values())
    measures = [
        lambda P: f1_score(Y, P, average="macro"),
        lambda P: f1_score(Y, P, average="micro"),
        lambda P: -hamming_loss(Y, P),
        lambda P: accuracy_score(Y, P),
    ]
    assert [np.argmax(list(map(measure, predictions))) for measure in measures] == [0, 1, 2, 3]


def test_a_stated_precision_is_reached_with_nearly_the_most_recall(fitted):
    model, X, Y = fitted
    scores = model.predict_proba(X)
    hits = Y.ravel()[np.argsort(-scores.ravel())].cumsum()
    for wanted in (0.5, 0.8, 0.9):
        predicted = pickle.loads(pickle.dumps(model)).set_params(min_precision=wanted).predict(X)
        best_recall = hits[hits / np.arange(1, Y.size + 1) >= wanted].max() / Y.sum()
        assert precision_score(Y, predicted, average="micro") > wanted - 0.03
        assert recall_score(Y, predicted, average="micro") > best_recall - 0.12


@each_calibrated
def test_a_precision_that_cannot_be_had_gives_no_prediction(learner):
    rng = np.random.default_rng(0)
    X, Y = rng.standard_normal((600, 5)), rng.random((300, 4)) < 0.3
    assert not clone(learner).set_params(min_precision=0.9).fit(X[:300], Y).predict(X[300:]).any()


@pytest.mark.parametrize(
    "learner",
    [*CALIBRATED.values(), m.TunedThresholds(m.MLkNN(), param_grid={"n_neighbors": [3, 20]})],
    ids=[*CALIBRATED, "grid"],
)
def test_a_rule_set_on_a_fitted_model_equals_a_refit(learner, problem):
    X, Y, queries = problem
    model, seen = clone(learner).fit(X, Y), set()
    for rule in [{"target": target, "min_precision": None} for target in TARGETS] + [{"min_precision": 0.4}]:
        refitted = clone(model.set_params(**rule)).fit(X, Y)
        assert_array_equal(model.predict(queries), refitted.predict(queries))
        assert_array_equal(model.thresholds_, refitted.thresholds_)
        seen.add(model.thresholds_.tobytes())
    assert len(seen) == 5


@each_calibrated
@pytest.mark.parametrize("rule", [{"target": "f1"}, {"min_precision": 90}, {"min_precision": 0}])
def test_a_bad_rule_is_refused_on_a_fitted_model_too(learner, rule, problem):
    X, Y, queries = problem
    with pytest.raises(ValueError, match=next(iter(rule))):
        clone(learner).fit(X, Y).set_params(**rule).predict(queries)


@pytest.mark.parametrize("learner", [*CALIBRATED.values(), m.LabelAdaptiveKNN(at_least_one_label=True)])
def test_one_fit_gives_the_decisions_for_every_target(learner, problem):
    X, Y, queries = problem
    pipeline = make_pipeline(StandardScaler(), clone(learner)).fit(X, Y)
    decisions = decisions_by_target(pipeline, scores_and_labels(pipeline, queries, 5)[0])
    assert tuple(decisions) == TARGETS
    for target in TARGETS:
        pipeline[-1].set_params(target=target)
        assert_array_equal(decisions[target], pipeline.predict(queries))


def test_other_estimators_have_no_decisions_by_target(problem):
    model = m.MLkNN().fit(*problem[:2])
    assert decisions_by_target(model, model.predict_proba(problem[2])) == {}


def test_subset_accuracy_takes_the_likeliest_label_set_of_the_training_rows():
    rng = np.random.default_rng(0)
    Y, scores = rng.random((12, 5)) < 0.4, rng.random((50, 5))
    likelihoods = np.where(Y, scores[:, None], 1 - scores[:, None]).prod(axis=2)
    rules = Decisions(rng.random(Y.shape), Y, None, None, 0)
    assert_array_equal(rules.predict(scores, "subset_accuracy", None), Y[likelihoods.argmax(axis=1)])


def test_the_threshold_for_a_precision_worked_by_hand():
    p = np.array([[0.951], [0.851], [0.751], [0.551], [0.351]])  # expected: .951, .901, .851, .776, .691
    rules = Decisions(p, np.array([[1], [1], [0], [1], [0]]), None, None, 0)  # true: 1, 1, .67, .75, .6
    predicted = [rules.predict(p, "f_macro", wanted).sum() for wanted in (0.55, 0.7, 0.8, 0.92, 0.96)]
    assert predicted == [5, 4, 2, 1, 0]


def test_weights_count_as_repeats_in_the_regression_and_the_thresholds():
    rng = np.random.default_rng(0)
    p, weights = rng.random((40, 3)) ** 3, rng.integers(1, 5, 40)
    rows = np.repeat(np.arange(40), weights)
    assert micro_f_threshold(p, weights) == pytest.approx(micro_f_threshold(p[rows]))
    assert_allclose(macro_f_thresholds(p, 0.1, weights), macro_f_thresholds(p[rows], 0.1))
    y, offsets = rng.integers(0, 2, (1, 40)), np.zeros((1, 40))
    expected = fit_logistic(p[None, rows], y[:, rows], offsets[:, rows], np.ones(3))
    assert_allclose(fit_logistic(p[None], y, offsets, np.ones(3), weights[None]), expected)


def test_a_blend_of_one_is_that_learner(problem):
    X, Y, queries = problem
    for member, alone in [
        (m.LabelAdaptiveKNN(), m.LabelAdaptiveKNN()),
        (RidgeClassifier(), m.TunedThresholds(RidgeClassifier(), micro_weight=0.1)),
    ]:
        blend = m.StackedClassifier([("only", member)]).fit(X, Y)
        assert_allclose(blend.predict_proba(queries), alone.fit(X, Y).predict_proba(queries), atol=1e-6)
        assert_array_equal(blend.predict(queries), alone.predict(queries))
        assert blend.named_estimators_.only.predict(queries).shape == (30, 5)


def test_a_blend_takes_each_label_from_the_member_that_knows_it():
    rng = np.random.default_rng(0)
    (X, Y), new = continuous(rng, 1000), continuous(rng, 2000)
    members = [
        (
            f"column {at}",
            make_pipeline(FunctionTransformer(lambda X, at=at: X[:, [at]]), LogisticRegression()),
        )
        for at in range(3)
    ]
    best = loss(m.BinaryRelevance(LogisticRegression()).fit(X, Y), *new)
    assert loss(m.StackedClassifier(members).fit(X, Y), *new) < best + 0.01
    assert loss(m.StackedClassifier(members[:1]).fit(X, Y), *new) > best + 0.05


class Offering(BaseEstimator):
    """Counts its fits. Its scores are its first three features, which it offers as held out."""

    fits = []

    def fit(self, X, y):
        self.fits.append(len(X))
        self.held_out_scores_ = X[:, :3]
        return self

    def decision_function(self, X):
        return X[:, :3]


class OfferingByGroup(Offering):
    def fit(self, X, y, groups=None):
        return super().fit(X, y)


@pytest.mark.parametrize(
    ("member", "rows", "groups", "n_fits"),
    [
        (Offering(), np.arange(90), None, 1),
        (make_pipeline(StandardScaler(), Offering()), np.arange(90), None, 1),
        (make_pipeline(SelectKBest(lambda X, y: np.ones(6), k="all"), Offering()), np.arange(90), None, 4),
        (Offering(), np.arange(90), np.arange(90) // 2, 4),
        (Offering(), np.r_[:90, 0], None, 4),
        (OfferingByGroup(), np.r_[:90, 0], None, 1),
        (OfferingByGroup(), np.arange(90), np.arange(90) // 2, 1),
    ],
)
def test_offered_scores_replace_the_folds_only_where_they_are_held_out(
    member, rows, groups, n_fits, monkeypatch
):
    monkeypatch.setattr(Offering, "fits", [])
    X, Y = continuous(np.random.default_rng(0), 90)
    model = m.StackedClassifier([("member", member)]).fit(X[rows], Y[rows], groups=groups)
    assert len(Offering.fits) == n_fits
    assert loss(model, *continuous(np.random.default_rng(1), 1000)) < 0.48


@pytest.mark.parametrize(
    "forest", [BAGGED_TREES, ExtraTreesClassifier(25, bootstrap=True, oob_score=True, random_state=0)]
)
@pytest.mark.parametrize("constant", [False, True])
def test_a_bagged_forest_is_fitted_once(forest, constant, monkeypatch):
    X, Y = continuous(np.random.default_rng(0), 300)
    monkeypatch.setattr("mlknn_rw.learners.calibration._voter.Voter.out_of_fold_votes", None)
    model = m.StackedClassifier([("trees", forest)]).fit(X, np.c_[Y, np.zeros((300, int(constant)))])
    queries, truth = continuous(np.random.default_rng(1), 1000)
    assert log_loss(truth.ravel(), model.predict_proba(queries)[:, :3].ravel()) < 0.53  # the shares give 0.57


def test_members_are_tuned_and_replaced_by_name(problem):
    X, Y, _ = problem
    blend = m.StackedClassifier([("knn", m.MLkNN()), ("linear", RidgeClassifier())])
    search = GridSearchCV(blend, {"knn__n_neighbors": [3], "linear": [LogisticRegression(C=5)]}, cv=2).fit(
        X, Y
    )
    settings = search.best_estimator_.get_params()
    assert (settings["knn__n_neighbors"], settings["linear__C"], blend.estimators[0][1].n_neighbors) == (
        3,
        5,
        10,
    )


def test_only_the_members_that_need_indicators_get_them(problem):
    frame = pd.DataFrame({"size": problem[0][:, 0], "colour": np.resize(["red", "green", "blue"], 80)})
    members = [("ours", m.LabelAdaptiveKNN()), ("knn", m.MLkNN()), ("linear", RidgeClassifier())]
    blend = m.StackedClassifier(members).fit(frame, problem[1])
    assert [member.n_features_in_ for member in blend.estimators_] == [2, 2, 4]


@pytest.mark.parametrize(
    "members",
    [
        [],
        [m.MLkNN()],
        [("a", m.MLkNN()), ("a", m.MLkNN())],
        [("a__b", m.MLkNN())],
        [("target", m.MLkNN())],
        [("a", "knn")],
    ],
)
def test_bad_members_are_named(members, problem):
    with pytest.raises(ValueError, match="estimator"):
        m.StackedClassifier(members).fit(*problem[:2])


@pytest.mark.filterwarnings("ignore:Some inputs do not have OOB")
@pytest.mark.parametrize(("n_trees", "weight"), [(3, None), (40, 30)])
def test_out_of_bag_scores_are_not_used_where_a_row_may_be_in_every_bag(n_trees, weight):
    rng = np.random.default_rng(0)
    (X, Y), queries = continuous(rng, 150), continuous(rng, 20)[0]
    weights = weight and np.where(Y[:, 0], weight, 1)
    trees = clone(BAGGED_TREES).set_params(n_estimators=n_trees)
    with_oob, from_folds = (
        m.StackedClassifier([("trees", member)]).fit(X, Y, sample_weight=weights).predict_proba(queries)
        for member in (trees, clone(trees).set_params(oob_score=False))
    )
    assert_array_equal(with_oob, from_folds)


def test_min_precision_is_refused_where_the_likeliest_class_would_be_predicted():
    X, Y = continuous(np.random.default_rng(0), 60)
    with pytest.raises(ValueError, match="min_precision needs a matrix"):
        m.BinaryRelevance(m.LabelAdaptiveKNN(min_precision=0.9)).fit(X, Y)
    with pytest.raises(ValueError, match="min_precision needs a matrix"):
        m.LabelAdaptiveKNN().fit(X, Y[:, 0]).set_params(min_precision=0.9).predict(X)
