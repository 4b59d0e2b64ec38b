"""Categories and missing values, as scikit-learn's users hold them."""

import warnings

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


def test_a_stray_word_among_numbers_is_named(table):
    frame, _, Y = table
    frame = frame.assign(odd=[*map(str, range(89)), "many"])
    with pytest.raises(ValueError, match="position 89: column 'odd' is 'many'.*mostly numbers"):
        m.MLkNN().fit(frame, Y)
    assert m.MLkNN(categorical_features=["odd"]).fit(frame, Y).predict(frame).shape == Y.shape


@pytest.fixture(scope="module")
def mixed(table):
    """The table with an identifier, text, dates, lists and vectors before its own columns."""
    frame, _, Y = table
    random = np.random.default_rng(1)
    words = np.array(["rain", "sun", "wind", "snow", "fog", "hail"])
    more = {
        "id": random.permutation(90),
        "note": [" ".join(random.choice(words, 5)) for _ in Y],
        "day": pd.Timestamp("2020") + pd.to_timedelta(random.integers(0, 900, 90), unit="D"),
        "lands": [list(random.choice(["France", "Spain", "Peru"], row % 3)) for row in range(90)],
        "place": list(random.random((90, 2))),
    }
    return pd.DataFrame(more).join(frame), Y


@pytest.mark.filterwarnings("ignore:The column 'id'")
@pytest.mark.parametrize("learner", LEARNERS, ids=name)
def test_a_data_frame_is_read_by_the_encoder_and_matched_by_name(learner, mixed):
    frame, Y = mixed
    encoder = m.TableEncoder().fit(frame[:70])
    expected = clone(learner).set_params(categorical_features=encoder.categorical_)
    expected.fit(encoder.transform(frame[:70]), Y[:70])
    queries = frame[70:].drop(columns="id").assign(extra="x").iloc[:, ::-1]
    scores = clone(learner).fit(frame[:70], Y[:70]).predict_proba(queries)
    assert_allclose(scores, expected.predict_proba(encoder.transform(frame[70:])))


@pytest.mark.filterwarnings("ignore:The column 'id'")
def test_declared_categories_and_key_features_are_columns_of_the_table(mixed, table):
    frame, Y = mixed
    coded = frame.assign(colour=table[1][:, 1])
    expected = m.TunedThresholds(m.BRkNN(), random_state=0).fit(frame, Y).predict_proba(frame)
    for declared in (["colour"], [6], frame.columns == "colour"):
        model = m.TunedThresholds(m.BRkNN(categorical_features=declared), random_state=0)
        assert_allclose(model.fit(coded, Y).predict_proba(coded), expected)
    assert m.LabelAdaptiveKNN().fit(frame, Y).describe_labels()["key_feature"][2] == 6


def test_a_missing_column_is_named(table):
    frame, _, Y = table
    with pytest.raises(ValueError, match="'colour' was a feature in training, but is missing"):
        m.MLkNN().fit(frame, Y).predict(frame.drop(columns="colour"))


def test_codes_held_as_digits_are_categories(table):
    frame, numbers, Y = table
    for prefix in ("0100", "7500"):
        coded = frame.assign(colour=[f"{prefix}{code:.0f}" for code in numbers[:, 1]])
        with warnings.catch_warnings(action="ignore"):
            scores = m.MLkNN().fit(coded, Y).predict_proba(coded)
        assert_array_equal(scores, m.MLkNN().fit(frame, Y).predict_proba(frame))


def test_an_array_that_holds_text_is_read_as_its_data_frame(table):
    frame, _, Y = table
    expected = m.MLkNN().fit(frame, Y).predict_proba(frame)
    for array in (frame.to_numpy(), frame.to_numpy().astype(str), frame.to_numpy().tolist()):
        assert_allclose(m.MLkNN(categorical_features=[1]).fit(array, Y).predict_proba(array), expected)


@pytest.mark.filterwarnings("ignore:The column 'id'")
def test_a_polars_frame_is_read_as_a_pandas_one(mixed):
    polars = pytest.importorskip("polars")
    frame, Y = mixed
    theirs = polars.DataFrame({name: frame[name].map(as_python).tolist() for name in frame})
    expected = m.MLkNN().fit(frame, Y).predict_proba(frame)
    assert_array_equal(m.MLkNN().fit(theirs, Y).predict_proba(theirs), expected)
    assert m.Dataset("a", theirs, polars.DataFrame(Y)).kinds == m.Dataset("a", frame, Y).kinds
    assert m.read_dataset(theirs.drop("id"), "lands").label_names == ["France", "Peru", "Spain"]


def as_python(value):
    return np.asarray(value).tolist() if isinstance(value, list | np.ndarray) else value


def test_a_sampler_copies_the_cells_that_it_cannot_interpolate(mixed):
    frame, Y = mixed
    rows, _ = m.MLSMOTE(random_state=0).fit_resample(frame, Y)
    assert len(rows) > len(frame) and list(rows) == list(frame)
    assert rows.note.isin(frame.note).all() and rows.day.isin(frame.day).all()


def test_lists_of_label_numbers_are_called_so():
    with pytest.raises(ValueError, match="a list of labels for each row"):
        m.MLkNN(n_neighbors=1).fit([[0.0], [1.0], [2.0]], [[0], [0, 2], [1]])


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
