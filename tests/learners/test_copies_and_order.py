"""Copies of a row, the order of the rows, and categories that training never saw."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from scipy.special import logit
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

import mlknn_rw as m
from mlknn_rw.learners._copies import Copies, row_hashes
from mlknn_rw.learners._protocol import check_parameters, tie_rules
from tests.learners.problems import (
    BAGGED_TREES,
    CALIBRATED,
    NEIGHBOUR_LEARNERS,
    SAMPLERS,
    continuous,
    discrete,
    loss,
    macro_f,
)
from tests.learners.test_estimator_protocol import LEARNERS, name

HOLDING_OUT = {**CALIBRATED, **NEIGHBOUR_LEARNERS}
each_holding_out = pytest.mark.parametrize("learner", HOLDING_OUT.values(), ids=HOLDING_OUT)
each_calibrated = pytest.mark.parametrize("learner", CALIBRATED.values(), ids=CALIBRATED)


def test_rows_hash_alike_exactly_when_they_are_equal():
    X = np.random.default_rng(0).integers(-1, 2, (3000, 7)) * 1.0
    assert_array_equal(pd.factorize(row_hashes(X))[0], pd.factorize(pd.Series(map(tuple, X)))[0])
    assert_array_equal(row_hashes(sparse.csr_array(X)), row_hashes(X))
    assert_array_equal(row_hashes(np.where(X == 0, -0.0, X)), row_hashes(X))


def test_copies_join_their_groups_unless_that_joins_most_rows():
    X, groups = np.arange(60.0)[:, None], np.arange(60) // 2
    X[2] = X[1]
    assert np.bincount(Copies(X, groups).groups).tolist() == [4] + [2] * 28
    X[2::2] = X[1:-1:2]
    assert_array_equal(Copies(X, groups).groups, groups)


@each_holding_out
@pytest.mark.parametrize(
    "draw", [continuous, lambda rng, n: discrete(rng, n, 8)], ids=["continuous", "discrete"]
)
def test_giving_each_row_twice_changes_the_log_loss_by_under_a_twentieth(learner, draw):
    rng = np.random.default_rng(0)
    (X, Y), new = draw(rng, 300), draw(rng, 1000)
    once, twice = (clone(learner).fit(np.tile(X, (times, 1)), np.tile(Y, (times, 1))) for times in (1, 2))
    assert loss(twice, *new) == pytest.approx(loss(once, *new), rel=0.05)
    assert macro_f(twice, *new) == pytest.approx(macro_f(once, *new), abs=0.03)


@each_holding_out
def test_so_does_giving_some_rows_more_often_than_others(learner):
    rng = np.random.default_rng(1)
    (X, Y), new = continuous(rng, 300), continuous(rng, 1000)
    rows = np.r_[:300, rng.integers(0, 300, 250)]
    assert loss(clone(learner).fit(X[rows], Y[rows]), *new) == pytest.approx(
        loss(clone(learner).fit(X, Y), *new), rel=0.05
    )


@each_calibrated
def test_a_copy_in_another_group_is_held_out_too(learner):
    rng = np.random.default_rng(2)
    (X, Y), new = continuous(rng, 300), continuous(rng, 1000)
    twice = clone(learner).fit(np.tile(X, (2, 1)), np.tile(Y, (2, 1)), groups=np.arange(600))
    assert loss(twice, *new) == pytest.approx(loss(clone(learner).fit(X, Y), *new), rel=0.05)


@each_calibrated
@pytest.mark.parametrize("container", [np.array, sparse.csr_array])
def test_a_twin_is_trusted_as_far_as_the_copies_agree(learner, container):
    rng = np.random.default_rng(3)
    X, rows = rng.standard_normal((200, 6)), np.r_[:200, :100]
    labels = rng.random((300, 3)) < 0.3
    agreeing, noisy = (clone(learner).fit(container(X[rows]), Y) for Y in (labels[rows], labels))
    assert abs(agreeing.predict_proba(X[100:]) - labels[100:200]).max() < 0.05
    assert abs(agreeing.predict_proba(X[100:] + 1e-6) - 0.3).mean() < 0.08
    assert abs(noisy.predict_proba(X[100:]) - 0.3).mean() < 0.08


@pytest.mark.parametrize("learner", [*CALIBRATED.values(), m.MLkNN(), m.CSMLAkNN()], ids=name)
@pytest.mark.parametrize("width", [2, 5])
def test_coarse_features_are_learnt_from_their_equal_rows(learner, width):
    X = np.random.default_rng(4).integers(0, 2, (700, width))
    Y = np.column_stack([X.sum(axis=1) % 2, X[:, 0]])  # parity: every other near row has the opposite label
    assert_array_equal(clone(learner).fit(X, Y).predict(X), Y)


def test_the_explanation_of_a_query_with_twins_adds_up():
    X, Y = continuous(np.random.default_rng(5), 60)
    rows = np.r_[:60, :20]
    model = m.LabelAdaptiveKNN().fit(X[rows], Y[rows])
    table = model.explain(X[[3]], 0)
    odds = table["contribution"].sum() + table.attrs["baseline"] + table.attrs["other_labels"]
    assert odds == pytest.approx(logit(model.predict_proba(X[[3]])[0, 0]), abs=1e-5)
    assert sorted(table.index[table["twin"] != 0]) == [3, 63]
    assert "twin" not in model.explain(X[[3]] + 0.1, 0)


def test_out_of_bag_scores_are_not_believed_when_there_are_copies():
    rng = np.random.default_rng(6)
    X, Y, rows = rng.standard_normal((200, 6)), rng.random((200, 3)) < 0.3, np.r_[:200, :190, :190]
    model = m.StackedClassifier([("trees", BAGGED_TREES)]).fit(X[rows], Y[rows])
    assert abs(model.predict_proba(rng.standard_normal((200, 6))) - 0.3).mean() < 0.07


ORDERED = {
    **NEIGHBOUR_LEARNERS,
    **{name(learner): learner for learner in LEARNERS if name(learner) not in (*NEIGHBOUR_LEARNERS, "MLP")},
    "BRkNN, all ties": m.BRkNN(),
    "MLP": m.MLP(8, max_epochs=5, learning_rate=0.05, random_state=0),
}


def loss_from_sorting(learner):
    """The mean fall in macro F when the training rows are sorted by label."""
    gaps = []
    for seed, width in enumerate([3, 4, 6, 9]):
        rng = np.random.default_rng(seed)
        (X, Y), new = discrete(rng, 400, width), discrete(rng, 400, width)
        shuffled, ordered = (clone(learner).fit(X[o], Y[o]) for o in (np.arange(400), np.lexsort(Y.T)))
        gaps.append(macro_f(shuffled, *new) - macro_f(ordered, *new))
    return np.mean(gaps)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("learner", ORDERED.values(), ids=ORDERED)
def test_rows_sorted_by_label_score_as_shuffled_ones_do(learner):
    assert abs(loss_from_sorting(learner)) < 0.04


def test_the_published_tie_rule_does_depend_on_the_order():
    assert loss_from_sorting(m.MLkNN(ties="mulan")) > 0.04


@pytest.mark.parametrize("sampler", SAMPLERS)
def test_a_sampler_makes_the_same_labels_from_sorted_rows(sampler):
    gaps = []
    for seed in range(8):
        rng = np.random.default_rng(seed)
        X, Y = discrete(rng, 800, 4)
        Y[:, 2] *= rng.random(800) < 0.4
        made = [
            sampler(random_state=0).fit_resample(X[o], Y[o])[1] for o in (np.arange(800), np.lexsort(Y.T))
        ]
        gaps.append(made[0][800:].mean(axis=0) - made[1][800:].mean(axis=0))
    assert_allclose(np.mean(gaps, axis=0), 0, atol=0.08)


@pytest.mark.parametrize(
    "learner", [m.MLkNN(), m.CSMLAkNN(), m.BRWDkNN(), m.MWBRWDNN(), m.MLRWKNN(), m.MLRWR()], ids=name
)
def test_without_ties_the_shuffle_changes_nothing(learner, problem):
    X, Y, queries = problem
    shuffled, as_given = (clone(learner).set_params(ties=ties).fit(X, Y) for ties in ("random", "first"))
    assert_allclose(shuffled.predict_proba(queries), as_given.predict_proba(queries), atol=1e-9)
    assert_allclose(getattr(shuffled, "weights_", 1), getattr(as_given, "weights_", 1), atol=1e-9)


@pytest.mark.parametrize("key", ["ECC", "COCOA", "MLSOL"])
def test_nor_does_it_in_a_wrapper(key, problem):
    X, Y, queries = problem
    shuffled = clone(NEIGHBOUR_LEARNERS[key]).fit(X, Y)
    as_given = clone(shuffled).set_params(estimator=m.MLkNN(ties="first")).fit(X, Y)
    assert_allclose(shuffled.predict_proba(queries), as_given.predict_proba(queries), atol=1e-9)
    assert_array_equal(getattr(shuffled, "samples_", 1), getattr(as_given, "samples_", 1))


def test_a_method_file_keeps_its_tie_rule_only_on_registered_data():
    method = make_pipeline(
        m.ResampledClassifier(m.MLSOL(ties="first_if_registered"), m.MLkNN(ties="mulan_if_registered"))
    )
    check_parameters(method)
    assert list(tie_rules(method, registered=True).values()) == ["mulan", "first"]
    assert set(tie_rules(method, registered=False).values()) == {"random"}
    assert tie_rules(m.MLkNN(ties="first"), registered=False) == {}


BY_DISTANCE_OR_WEIGHT = [
    *(
        learner
        for learner in LEARNERS
        if not isinstance(learner, m.LabelFrequency) and getattr(learner, "estimator", 1) is not None
    ),
    m.BinaryRelevance(LogisticRegression()),
    m.ResampledClassifier(m.MLROS(random_state=0), LogisticRegression()),
    m.ECC(n_chains=2, random_state=0),
    m.COCOA(random_state=0),
    m.StackedClassifier([("linear", LogisticRegression())]),
]


@pytest.mark.parametrize("learner", BY_DISTANCE_OR_WEIGHT, ids=name)
@pytest.mark.parametrize("shares", [(0.5, 0.5), (0.8, 0.2), (0.3, 0.3, 0.4)])
def test_an_unseen_category_equals_no_known_one(learner, shares):
    rng = np.random.default_rng(0)
    names = np.array(["blue", "red", "white"])[: len(shares)]
    X = pd.DataFrame({"size": rng.random(120), "colour": rng.choice(names, 120, p=shares)})
    model = clone(learner).fit(X, (X[["colour"]].to_numpy() == names).astype(int))
    unseen = model.predict_proba(X.assign(colour="green"))
    assert min(abs(unseen - model.predict_proba(X.assign(colour=known))).max() for known in names) > 0.05


def test_an_unseen_value_of_a_sparse_flag_is_no_key_feature():
    X = (np.random.default_rng(0).random((200, 10)) < 0.1) * 1.0
    model = m.LabelAdaptiveKNN(categorical_features=np.arange(10)).fit(X, X[:, :2])
    absent, present, unseen = model.predict_proba(np.outer([0, 1, 2], np.eye(10)[0]))[:, 0]
    assert absent < unseen < present - 0.1


def test_a_text_of_unseen_words_is_no_twin_of_a_wordless_row():
    rng = np.random.default_rng(0)
    X = (rng.random((100, 40)) < 0.3) * 1.0
    X[0], Y = 0, np.column_stack([X[:, 0], np.arange(100) == 0])
    model = m.TunedThresholds(LogisticRegression()).fit(np.r_[X, X[1:30]], np.r_[Y, Y[1:30]])
    assert model.predict_proba(np.zeros((1, 40)))[0, 1] < 0.2


def test_repeated_rows_of_zeros_are_twins():
    X = (np.random.default_rng(0).random((600, 6)) < 0.25) * 1.0
    Y = np.column_stack([~X.any(axis=1), X[:, 0]])
    assert m.LabelAdaptiveKNN().fit(X, Y).predict_proba(np.zeros((1, 6)))[0, 0] > 0.95
