"""The encoder learns from its training rows alone, and one table gives one result in every format."""

import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn.impute import SimpleImputer
from sklearn.utils.estimator_checks import parametrize_with_checks

from mlknn_rw import Dataset, LabelAdaptiveKNN, TableEncoder, read_dataset
from mlknn_rw.utils._arrays import dense

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

ROWS = pd.DataFrame(
    {
        "id": [17, 4, 99, 23],
        "size": [1.0, 3.0, None, None],
        "hue": ["red", "blue", "red", "amber"],
        "day": ["2020-01-01", "2020-01-05", None, "2020-01-09"],
        "lands": ["Peru, Chad", "Peru", "", "Mali, Chad"],
        "note": ["sun and more sun", "rain and more rain", "and so on", "hail and sun"],
    }
)
NAMES = [
    "size",
    "hue",
    "day",
    "lands:Chad",
    "lands:Peru",
    *(f"note:{w}" for w in ["and", "more", "on", "rain", "so", "sun"]),
]


@parametrize_with_checks([TableEncoder()])
def test_scikit_learns_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("form", ["raw", "frame", "features"])
def test_nothing_is_learnt_from_other_rows(form):
    data = Dataset("a", ROWS, [[1]] * 4)
    rows = {"raw": ROWS.take, "frame": data.frame.take, "features": data.features}[form]
    encoder = pickle.loads(pickle.dumps(TableEncoder().fit(rows([0, 1, 2]))))
    assert encoder.get_feature_names_out().tolist() == NAMES
    assert encoder.categorical_.tolist() == [name == "hue" for name in NAMES]
    assert encoder.feature_names_in_[encoder.sources_].tolist() == [name.split(":")[0] for name in NAMES]
    for queries in (rows([2, 3]), ROWS.iloc[2:, ::-1]):
        assert encoder.transform(queries).toarray().tolist() == [
            [2, 1, 0.5, 0, 0, 1, 0, 1, 0, 1, 0],
            [2, -1, 2, 1, 0, 1, 0, 0, 0, 0, 1],
        ]


def test_a_row_is_read_as_the_training_rows_were():
    train = pd.DataFrame(
        {
            "zip": ["01003", "75001"],
            "age": ["12Y", "40Y"],
            "day": ["01/03/2024", "25/03/2024"],
            "hue": ["red", "blue"],
        }
    )
    encoder, row = TableEncoder().fit(train), {"zip": 1003, "age": "7Y", "day": "07/03/2024", "Hue": " RED"}
    assert encoder.transform(pd.DataFrame([row])).tolist() == [[0, 7, 0.25, 1]]
    assert encoder.transform(pd.DataFrame([dict.fromkeys(row)])).tolist() == [[0, 26, 0.5, 0]]
    with pytest.raises(ValueError, match="'age' is '7M'.*others are in 'Y'"):
        encoder.transform(pd.DataFrame([row | {"age": "7M"}]))


def test_one_hot_gives_indicators_for_the_categories_of_the_training_rows():
    encoder = TableEncoder(one_hot=True).fit(ROWS[["hue", "size"]][:3])
    assert encoder.get_feature_names_out().tolist() == ["size", "hue=blue", "hue=red"]
    assert encoder.transform(ROWS[2:]).tolist() == [[2, 0, 1], [2, 0, 0]]
    assert encoder.sources_.tolist() == [1, 0, 0] and not encoder.categorical_.any()


def test_an_ordered_category_keeps_its_order():
    sizes = pd.DataFrame({"size": pd.Categorical(["L", "S", "M"], ["S", "M", "L"], ordered=True)})
    assert TableEncoder().fit_transform(sizes).ravel().tolist() == [2, 0, 1]


@pytest.mark.parametrize("container", [np.array, sparse.csr_matrix])
def test_a_matrix_keeps_its_codes_and_is_filled_as_scikit_learn_fills_it(container):
    random = np.random.default_rng(0)
    X, categorical = random.normal(size=(300, 8)) * (random.random((300, 8)) < 0.8), np.arange(8) >= 5
    X[:, 5:] = random.integers(0, [2, 3, 400], (300, 3))
    X[random.random(X.shape) < 0.1] = np.nan
    data = Dataset("a", container(X), [[1]] * 300, categorical)
    encoder = TableEncoder().fit(data.features(slice(200)))
    for strategy, columns in (("mean", ~categorical), ("most_frequent", categorical)):
        expected = (
            SimpleImputer(strategy=strategy).fit(data.X[:200][:, columns]).transform(data.X[:, columns])
        )
        assert_array_equal(dense(encoder.transform(data.features()))[:, columns], dense(expected))
    assert_array_equal(encoder.categorical_, categorical)


def test_the_word_columns_of_a_matrix_are_those_of_the_training_rows():
    data = Dataset("a", [[0, 1, 0], [0, 0, 2]], [[1]] * 2, word_columns=np.array([False, True, True]))
    encoder = TableEncoder().fit(data.features([0]))
    assert encoder.transform(data.features()).tolist() == [[0, 1], [0, 0]]


def generated(seed):
    """A table with a column of each kind, whose labels follow several of them."""
    random, n = np.random.default_rng(seed), 90
    words, lands = (
        np.array(["rain", "sun", "wind", "snow", "fog", "hail", "खीर", "噪音", "café"]),
        ["France", "Côte d'Ivoire", "Peru"],
    )
    frame = pd.DataFrame(
        {
            "id": random.permutation(n),
            "size": np.where(random.random(n) < 0.1, np.nan, random.normal(size=n).round(4)),
            "count": random.integers(0, 9, n),
            "hue": random.choice(np.array(["red", "blue", "dark green", None]), n),
            "zip": [f"0{1000 + code}" for code in random.integers(0, 5, n)],
            "flag": random.random(n) < 0.5,
            "mass": [f"{mass} kg" for mass in random.integers(1, 99, n)],
            "day": pd.Timestamp("2020") + pd.to_timedelta(random.integers(0, 10**8, n), unit="s"),
            "took": pd.to_timedelta(random.integers(1, 10**5, n), unit="s"),
            "note": [" ".join(random.choice(words, 6)) for _ in range(n)],
            "lands": [random.permutation(lands)[: random.integers(4)].tolist() for _ in range(n)],
            "place": random.random((n, 3)).round(4).tolist(),
        }
    )
    signals = {"big": frame["size"] > 0, "red": frame.hue == "red", "wet": frame.note.str.contains("rain")}
    flags = {name: signal ^ (random.random(n) < 0.1) for name, signal in signals.items()}
    return frame.assign(tags=[[name for name in flags if flags[name][row]] for row in range(n)]), random


def save_arff(frame, path):
    kinds = {"id": "real", "size": "real", "count": "real", "hue": "{red,'dark green',blue}", "day": "date"}
    header = "".join(f"@attribute {name} {kinds.get(name, 'string')}\n" for name in frame)
    cells = frame.astype(object).map(lambda cell: "?" if pd.isna(cell) is True else repr(str(cell)))
    path.write_text("@relation r\n" + header + "@data\n" + "\n".join(map(",".join, cells.values)), "utf-8")


SAVERS = {
    "csv": lambda frame, path: frame.to_csv(path, index=False),
    "tsv.gz": lambda frame, path: frame.to_csv(path, sep="\t", decimal=",", date_format="%d.%m.%Y %H:%M:%S"),
    "xlsx": lambda frame, path: frame.astype({"took": str}).to_excel(path, index=False),
    "json": lambda frame, path: frame.to_json(path, date_format="iso"),
    "jsonl": lambda frame, path: frame.to_json(path, orient="records", lines=True, date_format="iso"),
    "parquet": lambda frame, path: pytest.importorskip("pyarrow") and frame.to_parquet(path),
    "arff": save_arff,
}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("form", ["DataFrame", *SAVERS])
def test_one_table_gives_the_same_predictions_in_any_format_and_order(form, seed, tmp_path):
    frame, random = generated(seed)
    Y = np.array([[name in tags for name in ("big", "red", "wet")] for tags in frame.tags], dtype=int)
    model = LabelAdaptiveKNN().fit(frame[:70].drop(columns="tags"), Y[:70])
    expected = model.predict_proba(frame[70:])

    def saved(rows, name):
        rows = rows[random.permutation(frame.columns)]
        if form != "DataFrame":
            SAVERS[form](rows, tmp_path / f"{name}.{form}")
        return rows if form == "DataFrame" else tmp_path / f"{name}.{form}"

    first = read_dataset(saved(frame[:70], "first"), "tags")
    second = read_dataset(saved(frame[70:], "second"), like=first.schema)
    assert_array_equal(np.vstack([first.Y, second.Y]), Y)
    assert_array_equal(model.predict_proba(second.frame), expected)

    assert_allclose(
        LabelAdaptiveKNN().fit(first.frame, first.Y).predict_proba(second.frame), expected, atol=1e-5
    )
    encoder = TableEncoder().fit(first.features())
    model = LabelAdaptiveKNN(categorical_features=encoder.categorical_)
    model.fit(encoder.transform(first.features()), first.Y)
    assert_allclose(model.predict_proba(encoder.transform(second.features())), expected, atol=1e-5)


def test_the_codes_in_x_are_not_taken_for_new_categories():
    data = Dataset("d", ROWS[["size", "hue"]], [[0, 1], [1, 0], [1, 1], [0, 1]])
    with pytest.raises(ValueError, match="'hue' held no plain numbers in training; pass a DataFrame"):
        TableEncoder().fit(data.frame).transform(data.X)
    with pytest.raises(ValueError, match="'note' held no plain numbers"):
        TableEncoder().fit(ROWS[["size", "note"]]).transform(np.zeros((2, 2)))


def test_columns_that_are_named_by_numbers_are_matched_by_name():
    encoder = TableEncoder().fit(pd.DataFrame({400: [1.5, 2.5], 500: [10.5, 20.5]}))
    assert encoder.transform(pd.DataFrame({500: [10.0], 400: [1.0]})).tolist() == [[1, 10]]
    with pytest.raises(ValueError, match="'400' was a feature in training"):
        encoder.transform(pd.DataFrame({500: [10.0], 600: [1.0]}))


def test_a_frame_that_was_edited_after_reading_is_read_as_it_now_is():
    frame = Dataset("d", ROWS[["day", "note"]], [[0, 1], [1, 0], [1, 1], [0, 1]]).frame
    frame = frame.assign(day=frame["day"].dt.day, note=frame["note"].str.len(), id=[5, 6, 7, 8])
    encoder = TableEncoder().fit(frame)
    assert encoder.kinds_ == {"day": "number", "note": "number"}
    assert encoder.transform(frame)[0].tolist() == [1, 16]
