"""Categories and missing values, as scikit-learn's users hold them."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import OneHotEncoder

import mlknn_rw as m
from tests.learners.test_estimator_protocol import LEARNERS, name

COLOURS = np.array(["blue", "green", "red", "white"])
SAMPLERS = [m.MLROS, m.MLSMOTE, m.MLSOL, m.MLONC, m.DRSMOTE]


@pytest.fixture(scope="module")
def table():
    """A DataFrame, the same rows as numbers, and labels that follow the colour."""
    random = np.random.default_rng(0)
    size, codes, flag = (
        random.random(90),
        random.choice(4, 90, p=[0.4, 0.3, 0.15, 0.15]),
        random.random(90) < 0.5,
    )
    frame = pd.DataFrame({"size": size, "colour": COLOURS[codes], "flag": flag})
    Y = np.column_stack([codes % 2 == 0, size > 0.3, codes == 3]).astype(int)
    return frame, np.column_stack([size, codes, flag]), Y


@pytest.mark.parametrize("learner", LEARNERS, ids=name)
def test_a_text_column_is_a_category(learner, table):
    frame, numbers, Y = table
    expected = clone(learner).set_params(categorical_features=[1, 2]).fit(numbers[:70], Y[:70])
    for dtype in (object, "string", pd.CategoricalDtype(COLOURS[::-1])):
        given = frame.astype({"colour": dtype})
        scores = clone(learner).fit(given[:70], Y[:70]).predict_proba(given[70:])
        assert_allclose(scores, expected.predict_proba(numbers[70:]))


@pytest.mark.parametrize("learner", LEARNERS, ids=name)
def test_categories_are_matched_by_value_and_may_be_unseen_or_missing(learner, table):
    frame, _, Y = table
    model = clone(learner).fit(frame.astype({"colour": "category"}), Y)
    red = frame[frame.colour == "red"]
    assert_allclose(model.predict_proba(red.astype({"colour": "category"})), model.predict_proba(red))
    assert_allclose(
        model.predict_proba(red.assign(colour="pink")), model.predict_proba(red.assign(colour="amber"))
    )
    assert_allclose(
        model.predict_proba(red.assign(colour=None)), model.predict_proba(red.assign(colour="blue"))
    )


def test_a_category_is_named_or_numbered_alike(table):
    frame, numbers, Y = table
    coded = frame.assign(colour=numbers[:, 1] * 10, flag=numbers[:, 2])
    by_name = m.BRkNN(categorical_features=["colour"]).fit(coded, Y).predict_proba(coded)
    assert_array_equal(by_name, m.BRkNN(categorical_features=[1]).fit(numbers, Y).predict_proba(numbers))
    with pytest.raises(ValueError, match="'color', which is not a column"):
        m.BRkNN(categorical_features=["color"]).fit(coded, Y)


def test_a_member_that_knows_no_categories_gets_indicators(table):
    frame, numbers, Y = table
    one_hot = np.c_[numbers[:, [0, 2]], OneHotEncoder(sparse_output=False).fit_transform(frame[["colour"]])]
    base = LogisticRegression(tol=1e-10)
    expected = [clone(base).fit(one_hot, y).predict_proba(one_hot)[:, 1] for y in Y.T]
    assert_allclose(m.BinaryRelevance(base).fit(frame, Y).predict_proba(frame).T, expected, atol=1e-6)


@pytest.mark.parametrize("container", [np.array, sparse.csr_array, pd.DataFrame])
def test_a_missing_value_is_filled_from_the_training_rows(container, table):
    _, numbers, Y = table
    holed, filled = numbers.copy(), numbers.copy()
    holed[::7, :2] = np.nan
    filled[::7, :2] = np.nanmean(holed[:70, 0]), 0
    model = m.MLRWKNN(5, categorical_features=[1])
    assert_allclose(
        clone(model).fit(container(holed[:70]), Y[:70]).predict_proba(container(holed[70:])),
        clone(model).fit(filled[:70], Y[:70]).predict_proba(filled[70:]),
    )


@pytest.mark.parametrize(
    "column, message",
    [
        (pd.date_range("2020", periods=90), "dates or times"),
        ([*map(str, range(89)), "n/a"], "but also 'n/a'"),
    ],
)
def test_a_column_that_is_neither_numbers_nor_categories_is_named(column, message, table):
    frame, _, Y = table
    with pytest.raises(ValueError, match=f"'odd' holds.*{message}"):
        m.MLkNN().fit(frame.assign(odd=column), Y)


@pytest.mark.parametrize("sampler", SAMPLERS)
def test_a_sampler_returns_the_callers_categories(sampler, table):
    frame, _, Y = table
    rows, labels = sampler(random_state=0).fit_resample(frame.astype({"colour": "category"}), y=Y)
    assert len(rows) == len(labels) > len(frame)
    assert list(map(str, rows.dtypes)) == ["float64", "category", "bool"]
    assert rows.colour[:90].tolist() == frame.colour.tolist() and rows.colour.notna().all()


def test_labels_that_are_text_are_called_so(table):
    _, numbers, Y = table
    with pytest.raises(ValueError, match="they are text"):
        m.MLkNN().fit(numbers, Y.astype(str))
