import json
import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from scipy.special import expit, logit

from mlknn_rw import LabelAdaptiveKNN, MLkNN
from mlknn_rw.evaluation import score
from mlknn_rw.learners.label_adaptive._label_adaptive import _SWITCHES
from mlknn_rw.utils._sharing import FoldCache, sharing

_TARGETS = ("f_macro", "f_micro", "hamming_loss")


def draw(probabilities, rng):
    return (rng.random(probabilities.shape) < probabilities).astype(int)


def mixed(kind, n=90):
    """Features of one kind, the categorical ones among them, and labels."""
    rng = np.random.default_rng(100)
    counts = rng.poisson(0.1, (n, 30)) * rng.choice([-1.0, 1, 3], 30)
    X = {
        "numeric": rng.standard_t(2, (n, 5)),
        "binary": (rng.random((n, 120)) < 0.05) * 1.0,
        "counts": counts,
        "categorical": np.hstack([rng.integers(0, 4, (n, 2)), rng.normal(size=(n, 2)), counts]),
    }[kind]
    Y = draw(expit(X @ rng.normal(size=(X.shape[1], 4)) - 1), rng)
    return X, [0, 1] if kind == "categorical" else None, Y


KINDS = ["numeric", "binary", "counts", "categorical"]


@pytest.fixture(scope="module")
def known_truth():
    """Training rows, and many test rows with their true probabilities."""
    rng = np.random.default_rng(101)
    X = rng.normal(size=(3600, 8))
    truth = expit(0.6 * X @ rng.normal(size=(8, 8)) - np.linspace(0, 5, 8))
    Y = draw(truth, rng)
    return X[:600], Y[:600], X[600:], Y[600:], truth[600:]


def test_each_target_is_best_at_its_own_measure(known_truth):
    X, Y, X_test, Y_test, _ = known_truth
    with sharing(FoldCache()):
        models = [LabelAdaptiveKNN(target).fit(X, Y) for target in _TARGETS]
        scores = [score(Y_test, *model._scores_and_labels(X_test)) for model in models]
    assert np.argmax([row["f_macro"] for row in scores]) == 0
    assert np.argmax([row["f_micro"] for row in scores]) == 1
    assert np.argmin([row["hamming_loss"] for row in scores]) == 2


def test_probabilities_are_calibrated_and_nearer_the_truth_than_mlknn(known_truth):
    X, Y, X_test, _, truth = known_truth
    found = LabelAdaptiveKNN().fit(X, Y).predict_proba(X_test)
    bins = np.digitize(found, [0.02, 0.1, 0.3, 0.5, 0.7]).ravel()
    assert abs(np.bincount(bins, (found - truth).ravel()) / np.bincount(bins)).max() < 0.05
    rival = MLkNN().fit(X, Y).predict_proba(X_test)
    assert ((found - truth) ** 2).mean() < ((rival - truth) ** 2).mean() / 2


@pytest.mark.parametrize("kind", ["wide", "sparse", "duplicates"])
def test_noise_gives_no_confidence(kind):
    rng = np.random.default_rng(102)
    X = {
        "wide": rng.normal(size=(400, 300)),
        "sparse": rng.random((400, 300)) < 0.02,
        "duplicates": rng.integers(0, 2, (400, 3)),
    }[kind]
    Y = draw(np.full((400, 10), 0.2), rng)
    found = LabelAdaptiveKNN().fit(X[:200], Y[:200]).predict_proba(X[200:])
    assert abs(found - 0.2).mean() < 0.06


def test_a_rare_label_settled_by_one_feature_is_found_and_named():
    rng = np.random.default_rng(103)
    X = (rng.random((400, 200)) < 0.1) * 1.0
    X[:, 3] = 0  # dropped, so the columns are renumbered inside
    X[:, 10:16] = np.arange(400)[:, None] % 50 == np.arange(6)
    Y = X[:, 10:16].astype(int)
    model = LabelAdaptiveKNN().fit(X[:250], Y[:250])
    assert_array_equal(model.predict(X[250:]), Y[250:])
    assert model.describe_labels()["key_feature"].tolist() == list(range(10, 16))


@pytest.mark.parametrize("kind", KINDS)
def test_sparse_and_dense_input_agree(kind):
    X, categorical, Y = mixed(kind)
    model = LabelAdaptiveKNN(categorical_features=categorical)
    expected = model.fit(X[:70], Y[:70]).predict_proba(X[70:])
    found = model.fit(sparse.csr_matrix(X[:70]), Y[:70]).predict_proba(sparse.csr_matrix(X[70:]))
    assert_array_equal(found, expected)


def test_units_and_skew_do_not_matter(problem):
    X, Y, _ = problem
    skewed = np.exp(X) * [1e-9, 1, 1e9, 1, 1, 1e200]
    expected = LabelAdaptiveKNN().fit(X, Y).predict_proba(X)
    assert_allclose(LabelAdaptiveKNN().fit(skewed, Y).predict_proba(skewed), expected)


def test_shared_work_changes_no_number(problem):
    X, Y, X_test = problem
    settings = [{}, {"target": "f_micro"}, {"categorical_features": [0]}, *({s: False} for s in _SWITCHES)]

    def run():
        cases = [(one, Y) for one in settings] + [({}, Y[::-1])]
        return [LabelAdaptiveKNN(**one).fit(X, y)._scores_and_labels(X_test) for one, y in cases]

    alone = run()
    with sharing(FoldCache()):
        assert_array_equal(run(), alone)
    assert len({np.array(result).tobytes() for result in alone}) == len(alone)  # every setting matters


@pytest.mark.parametrize("target", _TARGETS)
@pytest.mark.parametrize("n", [1, 2, 3, 6, 40])
def test_constant_labels_stay_constant_with_any_number_of_rows(n, target):
    X = np.random.default_rng(104).normal(size=(n + 5, 3))
    Y = np.column_stack([np.zeros(n), np.ones(n), np.arange(n) == 0])
    scores, labels = LabelAdaptiveKNN(target).fit(X[:n], Y)._scores_and_labels(X[n:])
    assert_array_equal(labels[:, :2], [[0, 1]] * 5)
    assert ((scores > 0) & (scores < 1)).all()


@pytest.mark.parametrize("container", [np.array, sparse.csr_array])
def test_constant_features_give_about_the_share_of_a_single_label(container):
    X, Y = container(np.zeros((100, 2))), (np.arange(100)[:, None] % 4 == 0)
    assert_allclose(LabelAdaptiveKNN().fit(X, Y).predict_proba(X[:2]), 0.25, atol=0.03)


@pytest.mark.parametrize("kind", KINDS)
def test_an_explanation_adds_up_to_the_prediction(kind):
    X, categorical, Y = mixed(kind)
    model = LabelAdaptiveKNN(categorical_features=categorical).fit(X[:80], Y[:80])
    expected = model.predict_proba(X[80:])
    for row, label in enumerate([0, 1, 2, 3]):
        table = model.explain(X[[80 + row]], label)
        odds = table["contribution"].sum() + table.attrs["baseline"] + table.attrs["other_labels"]
        assert odds == pytest.approx(logit(expected[row, label]), abs=1e-5)
        assert table.attrs["probability"] == pytest.approx(expected[row, label])
        assert_array_equal(table["has_label"], Y[table.index, label])
        assert table["contribution"].abs().is_monotonic_decreasing


def test_the_description_matches_the_model_and_survives_pickling(problem):
    X, Y, X_test = problem
    model = pickle.loads(pickle.dumps(LabelAdaptiveKNN().fit(X, Y)))
    table = model.describe_labels(list("abcde"))
    assert table["positives"].to_dict() == dict(zip("abcde", Y.sum(axis=0), strict=True))
    assert_array_equal(model.predict(X_test), model.predict_proba(X_test) > table["threshold"].to_numpy())
    assert list(json.loads(json.dumps(model._choices()))["mean_vote_weights"]) == list(table.columns[4:])


def test_bad_arguments_are_named(problem):
    X, Y, _ = problem
    for name, value in [("target", "f1"), ("kriging", "no"), ("categorical_features", [9])]:
        with pytest.raises(ValueError, match=name):
            LabelAdaptiveKNN(**{name: value}).fit(X, Y)
    model = LabelAdaptiveKNN().fit(X, Y)
    with pytest.raises(ValueError, match="one row"):
        model.explain(X[:2], 0)
    with pytest.raises(ValueError, match="below 5"):
        model.explain(X[:1], 5)
    with pytest.raises(ValueError, match="label_names"):
        model.describe_labels(["a"])
