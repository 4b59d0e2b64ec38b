import re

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
