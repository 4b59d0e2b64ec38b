import pickle
import re
import warnings

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from mlknn_rw import Dataset, DatasetError


def test_arrays_are_normalised():
    data = Dataset("toy", np.asfortranarray([[1, 2], [3, 4]]), [[1, -1], [-1, 1]])
    assert data.X.dtype == np.float64 and data.X.flags.c_contiguous
    assert data.Y.dtype.kind == "i" and data.Y.tolist() == [[1, 0], [0, 1]]
    assert data.categorical.tolist() == [False, False]
    assert (data.feature_names, data.label_names) == (["x0", "x1"], ["y0", "y1"])


def test_sparse_features_are_sorted_without_changing_the_callers():
    X = sparse.csr_matrix(([5.0, 7.0], [1, 0], [0, 2]), shape=(1, 2))
    data = Dataset("toy", X, sparse.csr_matrix([[1]]))
    assert data.X.indices.tolist() == [0, 1] and data.X.data.tolist() == [7, 5]
    assert X.indices.tolist() == [1, 0]
    assert isinstance(data.Y, np.ndarray)


def test_data_frames_give_names_and_categories():
    X = pd.DataFrame({"size": pd.array([1, None, 3], dtype="Int64"), "colour": ["red", "blue", None]})
    data = Dataset("toy", X, pd.DataFrame({"ripe": [True, False, True]}))
    np.testing.assert_array_equal(data.X, [[1, 1], [np.nan, 0], [3, np.nan]])
    assert data.categorical.tolist() == [False, True]
    assert (data.feature_names, data.label_names) == (["size", "colour"], ["ripe"])


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"X": [[1.0]]}, "X has 1 rows but Y has 2"),
        ({"X": [1.0, 2.0]}, "X has shape (2,)"),
        ({"X": [["a"], ["b"]]}, "X is not a table of numbers"),
        ({"X": [[1.0], [np.inf]]}, "X[1, 0] is infinite"),
        ({"X": sparse.csr_matrix([[0], [-np.inf]])}, "X[1, 0] is infinite"),
        ({"Y": [0, 1]}, "Y has shape (2,)"),
        ({"Y": [[0], [2]]}, "Y[1, 0] is 2"),
        ({"Y": [[0], [-1]]}, "Y[1, 0] is -1"),
        ({"known": [[False]]}, "known must be a boolean matrix"),
        ({"categorical": [0]}, "boolean mask"),
        ({"label_names": ["a", "b"]}, "2 names for 1 columns"),
        ({"n_train": 2}, "n_train is 2"),
    ],
)
def test_faults_are_named(change, cause):
    with pytest.raises(DatasetError, match=f"^toy: .*{re.escape(cause)}"):
        Dataset("toy", **{"X": [[1.0], [2.0]], "Y": [[0], [1]], **change})


@pytest.mark.parametrize("as_objects", [False, True])
@pytest.mark.parametrize("convert", [pd.to_datetime, pd.to_timedelta])
def test_a_missing_time_is_missing(convert, as_objects):
    column = pd.Series(convert([1, None, 3], unit="D"))
    data = Dataset("toy", pd.DataFrame({"t": column.astype(object) if as_objects else column}), [[0]] * 3)
    assert np.isnan(data.X[:, 0]).tolist() == [False, True, False] and not data.categorical.any()


def test_numbers_held_as_objects_are_numbers():
    data = Dataset("toy", pd.DataFrame({"size": [2.5, 10, np.nan]}, dtype=object), [[0]] * 3)
    np.testing.assert_array_equal(data.X[:, 0], [2.5, 10, np.nan])
    assert not data.categorical.any()


def test_data_frames_are_paired_by_index_or_refused():
    X = pd.DataFrame({"x": [0.5, 1.5, 2.5]}, index=["a", "b", "c"])
    Y, groups = (X > 1).iloc[::-1], pd.Series({"c": "q", "a": "p", "b": "p"})
    data = Dataset("toy", X, Y, groups=groups)
    assert (data.Y.ravel().tolist(), data.groups.tolist()) == ([0, 1, 1], [0, 0, 1])
    # Whether a fresh index was made before or after the rows moved cannot be known.
    for index, other in [([2, 0, 1], [0, 1, 2]), (list("abc"), list("abd")), (list("aab"), list("aba"))]:
        with pytest.raises(DatasetError, match="X and Y have different indexes"):
            Dataset("toy", X.set_axis(index), Y.set_axis(other))


def texts(**changes):
    frame = pd.DataFrame(
        {"note": ["it came very late", "it does not work"], "hue": ["red", "blue"], "x": 0.5}
    )
    with warnings.catch_warnings(action="ignore"):
        return Dataset("toy", frame.assign(**changes.pop("X", {})), **{"Y": [[0], [1]], **changes})


def test_the_digest_covers_the_content_and_survives_a_pickle():
    changes = [
        {},
        {"X": {"note": ["it came very late", "it does not fit"]}},
        {"X": {"hue": ["red", "black"]}},
        {"X": {"x": 0.25}},
        {"Y": [[1], [1]]},
        {"Y": [[np.nan], [1]]},
        {"groups": [0, 1]},
        {"sample_weight": [1, 2]},
        {"n_train": 1},
        {"label_names": ["late"]},
        {"kinds": {"note": "category"}},
    ]
    assert len({texts(**change).digest() for change in changes}) == len(changes)
    assert pickle.loads(pickle.dumps(texts().replace(name="other"))).digest() == texts().digest()


def test_x_is_built_on_request_and_follows_the_rows_that_are_taken():
    data = texts(sample_weight=[1, 2])
    assert "note" in data.describe() and data.digest() and "X" not in vars(data)
    assert data.X.shape == (2, 9)
    last = data.take([1])
    assert (last.X.shape, last.Y.tolist(), last.sample_weight.tolist()) == ((1, 6), [[1]], [2])
