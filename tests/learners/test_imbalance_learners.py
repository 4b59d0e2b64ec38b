"""What the ensembles, resampled classifiers and cost-sensitive baselines must all do."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression

from mlknn_rw import (
    COCOA,
    DRSMOTE,
    ECC,
    LWELM,
    MLONC,
    MLROS,
    MLSMOTE,
    MLSOL,
    MWBRWDNN,
    BRkNN,
    MLkNN,
    ResampledClassifier,
)
from mlknn_rw.neighbors import _distances
from mlknn_rw.utils._sharing import FoldCache, sharing


class PlainMLkNN(MLkNN):
    """Wrappers take no short cut for a subclass."""


class PlainBRkNN(BRkNN):
    pass


WRAPPERS = {
    "ecc": ECC(n_chains=3, random_state=0),
    "bagged ecc": ECC(n_chains=2, max_samples=1.0, bootstrap=True, voting="hard", random_state=0),
    "cocoa": COCOA(n_couplings=3, random_state=0),
    **{s.__name__: ResampledClassifier(s(random_state=0)) for s in (MLROS, MLSMOTE, MLSOL, MLONC, DRSMOTE)},
}
LEARNERS = {**WRAPPERS, "mwbrwdnn": MWBRWDNN(), "lwelm": LWELM(30, random_state=0)}
each_wrapper = pytest.mark.parametrize("model", WRAPPERS.values(), ids=WRAPPERS)
each_learner = pytest.mark.parametrize("model", LEARNERS.values(), ids=LEARNERS)


def scores_of(model, X, Y, queries, **changes):
    return clone(model).set_params(**changes).fit(X, Y).predict_proba(queries)


@each_wrapper
@pytest.mark.parametrize(("fast", "plain", "k"), [(MLkNN, PlainMLkNN, 10), (BRkNN, PlainBRkNN, 5)])
@pytest.mark.parametrize("rows", [7, 80])
def test_array_path_equals_generic_path(problem, model, fast, plain, k, rows):
    X, Y, queries = problem
    X, Y = X[:rows], np.column_stack([Y, np.zeros(80), np.ones(80)])[:rows]
    a, b = (clone(model).set_params(estimator=base(k, ties="first")).fit(X, Y) for base in (fast, plain))
    assert_allclose(a.predict_proba(queries), b.predict_proba(queries), atol=1e-12)
    assert_array_equal(a.predict(queries), b.predict(queries))


@each_wrapper
@pytest.mark.parametrize("base", [None, BRkNN(5, ties="first")])
def test_neighbour_base_is_not_fitted_on_features(problem, model, base, monkeypatch):
    for learner in (MLkNN, BRkNN):
        monkeypatch.setattr(learner, "fit", lambda *_: pytest.fail("took the generic path"))
    assert scores_of(model, *problem, estimator=base).shape == (30, 5)


@each_wrapper
def test_categorical_features_of_the_base_are_not_scaled(problem, model):
    X, Y, queries = problem
    X, queries = (np.column_stack([A, np.arange(len(A)) % 3 * 7]) for A in (X, queries))
    bases = (base(ties="first", categorical_features=np.arange(7) == 6) for base in (MLkNN, PlainMLkNN))
    assert_allclose(*(scores_of(model, X, Y, queries, estimator=base) for base in bases), atol=1e-12)


@each_wrapper
def test_any_classifier_can_be_the_base(problem, model):
    X, Y, _ = problem
    fitted = clone(model).set_params(estimator=LogisticRegression()).fit(sparse.csr_array(X), Y)
    assert (fitted.predict(X) == Y).mean() > (Y == 0).mean()


def test_shared_equals_standalone(problem):
    alone = [scores_of(model, *problem) for model in LEARNERS.values()]
    with sharing(FoldCache()):
        together = [scores_of(model, *problem) for model in LEARNERS.values()]
    assert_array_equal(together, alone)


@each_learner
def test_distances_in_blocks_change_nothing(problem, model, monkeypatch):
    whole = scores_of(model, *problem)
    monkeypatch.setattr(_distances, "MATRIX_BYTES", 0)
    monkeypatch.setattr(_distances, "BLOCK_BYTES", 8 * 80 * 7)
    assert_array_equal(scores_of(model, *problem), whole)


@each_learner
def test_sparse_equals_dense(problem, model):
    X, Y, queries = problem
    X, queries = (np.hstack([A[:, :1], np.maximum(np.tile(A, 3) - 2, 0)]) for A in (X, queries))
    expected = scores_of(model, X, Y, queries)
    assert_allclose(
        scores_of(model, sparse.csr_matrix(X), Y, sparse.csr_matrix(queries)), expected, atol=1e-9
    )


@each_learner
def test_queries_do_not_affect_each_other(problem, model):
    X, Y, queries = problem
    model = clone(model).fit(X, Y)
    assert_allclose(model.predict_proba(queries[:3]), model.predict_proba(queries)[:3], atol=1e-12)


@each_learner
def test_constant_labels_are_predicted_constant(problem, model):
    X, _, queries = problem
    assert_array_equal(clone(model).fit(X, [[0, 1]] * 80).predict(queries), [[0, 1]] * 30)


@each_learner
@pytest.mark.parametrize("case", ["one label", "no label", "one row", "three rows", "duplicates", "zeros"])
def test_degenerate_input_gives_valid_scores(problem, model, case):
    X, Y, queries = problem
    X, Y = {
        "one label": (X, Y[:, 3:4]),
        "no label": (X, 0 * Y),
        "one row": (X[:1], Y[:1]),
        "three rows": (X[:3], Y[:3]),
        "duplicates": (X[np.arange(80) % 2], Y),
        "zeros": (sparse.csr_array(0 * X), Y),
    }[case]
    scores = scores_of(model, X, Y, queries)
    assert scores.shape == (30, Y.shape[1])
    assert ((scores >= 0) & (scores <= 1)).all()


@pytest.mark.parametrize(
    ("name", "setting", "value"),
    [
        ("ecc", "n_chains", 0),
        ("ecc", "max_samples", 67),
        ("ecc", "voting", "mean"),
        ("cocoa", "n_couplings", -1),
        ("cocoa", "scale", "unit"),
        ("lwelm", "C", 0),
        ("mwbrwdnn", "learning_rate", -1),
        ("MLROS", "sampler", None),
        ("MLSOL", "sampler__sampling_ratio", -1),
        ("MLSMOTE", "sampler__label_rule", "ranking"),
    ],
)
def test_bad_setting_is_named(problem, name, setting, value):
    with pytest.raises(ValueError, match=setting.removeprefix("sampler__")):
        scores_of(LEARNERS[name], *problem, **{setting: value})
