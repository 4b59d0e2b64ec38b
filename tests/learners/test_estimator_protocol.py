"""What every learner owes to scikit-learn and to its callers."""

import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

import mlknn_rw as m

NEIGHBOUR_LEARNERS = [m.MLkNN(), m.BRkNN(), m.MLRWKNN(), m.CSMLAkNN(), m.BRWDkNN(), m.MLRWR()]
LEARNERS = [
    *NEIGHBOUR_LEARNERS,
    m.BaggedExtraTrees(10, random_state=0),
    m.BinaryRelevance(),
    m.CLR(),
    m.COCOA(random_state=0),
    m.ECC(n_chains=3, random_state=0),
    m.HOMER(random_state=0),
    m.KernelRidgeClassifier(),
    m.LabelAdaptiveKNN(),
    m.LabelFrequency(),
    m.LabelPowerset(random_state=0),
    m.LIFT(random_state=0),
    m.LWELM(n_hidden=50, random_state=0),
    m.MLP(8, max_epochs=4, learning_rate=0.05, random_state=0),
    m.MWBRWDNN(),
    m.RAkEL(random_state=0),
    m.RankSVM(),
    m.ResampledClassifier(m.MLSOL(random_state=0)),
    m.StackedClassifier([("adaptive", m.LabelAdaptiveKNN()), ("mlknn", m.MLkNN())]),
    m.TunedThresholds(m.MLkNN()),
]
EXPECTED_FAILURES = {
    ("check_classifiers_multilabel_output_format_predict_proba", "a vote can be exactly 0 or 1"): (
        m.BaggedExtraTrees, m.BinaryRelevance, m.CLR, m.HOMER, m.LabelPowerset, m.RAkEL,
    ),
    ("check_classifier_multioutput", "labels are not cut at 0.5"): (
        m.MLRWKNN, m.CLR, m.COCOA, m.LabelAdaptiveKNN, m.StackedClassifier, m.TunedThresholds,
    ),
}  # fmt: skip


def name(estimator):
    return type(estimator).__name__


def expected_failures(estimator):
    return dict(check for check, classes in EXPECTED_FAILURES.items() if isinstance(estimator, classes))


@pytest.mark.filterwarnings("ignore")
@parametrize_with_checks([*LEARNERS, m.C45()], expected_failed_checks=expected_failures)
def test_scikit_learns_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("learner", LEARNERS, ids=name)
def test_containers_and_pickling_change_nothing(learner, problem):
    X, Y, queries = problem
    X, queries = np.where(X > 1, X, 0), np.where(queries > 1, queries, 0)
    expected = clone(learner).fit(X, Y).predict_proba(queries)
    assert expected.shape == (len(queries), Y.shape[1])
    for container in (sparse.csr_matrix, sparse.csc_array, pd.DataFrame):
        model = pickle.loads(pickle.dumps(clone(learner).fit(container(X), container(Y))))
        assert_allclose(model.predict_proba(container(queries)), expected, atol=1e-6)


@pytest.mark.parametrize("learner", NEIGHBOUR_LEARNERS, ids=name)
def test_it_is_tuned_inside_a_pipeline(learner, problem):
    X, Y, queries = problem
    pipeline = make_pipeline(StandardScaler(), learner)
    key = f"{pipeline.steps[1][0]}__n_neighbors"
    search = GridSearchCV(pipeline, {key: [3, 7]}, scoring="average_precision", cv=2, error_score="raise")
    expected = clone(pipeline).set_params(**search.fit(X, Y).best_params_).fit(X, Y).predict(queries)
    assert_array_equal(search.predict(queries), expected)
    assert cross_val_predict(learner, X, Y, cv=2, method="predict_proba").shape == Y.shape


@pytest.mark.parametrize("learner", NEIGHBOUR_LEARNERS, ids=name)
@pytest.mark.parametrize("rows", [1, 2, 3, 12])
def test_few_equal_rows_and_constant_labels(learner, rows):
    Y = np.column_stack([np.ones(rows), np.zeros(rows), np.arange(rows) % 2])
    scores = clone(learner).fit(np.ones((rows, 2)), Y).predict_proba([[1, 1], [5, 0]])
    assert np.all(scores[:, 0] > scores[:, 1])


@pytest.mark.parametrize("learner", NEIGHBOUR_LEARNERS, ids=name)
@pytest.mark.parametrize(
    "parameters",
    [{"n_neighbors": 0}, {"n_neighbors": 2.5}, {"scale": "unit"}, {"categorical_features": [True]}],
)
def test_a_bad_parameter_is_named(learner, parameters, problem):
    with pytest.raises(ValueError, match=next(iter(parameters))):
        clone(learner).set_params(**parameters).fit(*problem[:2])


def test_a_label_that_is_not_binary_is_located():
    with pytest.raises(ValueError, match=r"Y\[1, 0\] is 2"):
        m.MLkNN().fit([[0], [1]], [[0, 1], [2, 0]])
