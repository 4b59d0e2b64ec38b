"""Labels that nobody measured."""

import numpy as np
import pandas as pd
import pytest
from scipy import io

from mlknn_rw import Dataset, read_dataset

UNMEASURED = "mass,assay_a,assay_b\n1.5,1,\n2.5,0,1\n3.5,,0\n4.5,1,1\n"
UNSURE = "span,crack,rust,sag\n10.5,1.0,,\n22.5,,-1.0,1.0\n8.5,0.0,1.0,\n"
WITH_NAN = np.array([[1, np.nan], [0, 1], [np.nan, 0], [1, 1]])
MASS = [[1.5], [2.5], [3.5], [4.5]]


def cells(data):
    return " ".join("".join(row) for row in np.where(data.known, data.Y.astype(str), "?"))


@pytest.fixture(params=["csv", "arff", "mat", "second file", "frame"])
def unmeasured(request, write, tmp_path):
    path = write("a.csv", UNMEASURED)
    if request.param == "arff":
        header = "@relation r\n@attribute mass real\n@attribute a {0,1}\n@attribute b {1,0}\n@data\n"
        return write("a.arff", header + "1.5,1,?\n2.5,0,1\n3.5,?,0\n4.5,1,1\n"), 2
    if request.param == "mat":
        io.savemat(tmp_path / "a.mat", {"data": MASS, "target": WITH_NAN})
        return tmp_path / "a.mat", None
    if request.param == "second file":
        labels = write("y.csv", "id,a,b\nd,1,1\nc,NA,0\nb,0,1\na,1,?\n")
        return write("x.csv", "id,mass\na,1.5\nb,2.5\nc,3.5\nd,4.5\n"), labels
    return (pd.read_csv(path) if request.param == "frame" else path), 2


@pytest.mark.filterwarnings("ignore:.*dropped 2 rows")
@pytest.mark.parametrize(
    ("unknown", "expected", "mass"),
    [("mask", "1? 01 ?0 11", MASS), ("negative", "10 01 00 11", MASS), ("drop", "01 11", MASS[1::2])],
)
def test_a_blank_means_what_the_caller_says(unknown, expected, mass, unmeasured):
    data = read_dataset(*unmeasured, unknown=unknown)
    assert (cells(data), data.X.tolist()) == (expected, mass)
    assert not data.Y[~data.known].any()


def test_a_blank_is_never_guessed(unmeasured):
    with pytest.raises(ValueError, match="is missing; pass unknown=mask"):
        read_dataset(*unmeasured)


@pytest.mark.parametrize(
    ("unknown", "expected"),
    [
        ("negative", "100 001 010"),
        ("mask", "1?? ??1 01?"),
        ({"blank": "negative", -1: "mask"}, "100 0?1 010"),
        ({"blank": "mask", "-1": "positive"}, "1?? ?11 01?"),
    ],
)
def test_each_value_may_have_its_own_meaning(unknown, expected, write):
    assert cells(read_dataset(write("a.csv", UNSURE), 3, unknown=unknown)) == expected


def test_a_value_that_the_mapping_leaves_out_is_refused(write, refusal):
    assert "unknown={-1.0: mask}" in refusal(write("a.csv", UNSURE), 3, unknown={"blank": "mask"})
    assert "is 2, which is not binary" in refusal(write("b.csv", UNMEASURED + "5,2,0"), 2, unknown="mask")


def test_minus_one_is_negative_where_no_label_is_zero(write):
    assert cells(read_dataset(write("a.csv", "x,a,b\n1,1,-1\n2,,1\n"), 2, unknown="mask")) == "10 ?1"


def test_a_word_may_mean_unknown(write):
    path = write("a.csv", "x,a\n1,yes\n2,Not sure\n3,no\n")
    assert cells(read_dataset(path, "a", unknown={"not sure": "mask"})) == "1 ? 0"


def test_a_blank_cell_of_tags_is_unknown_only_on_request(write):
    path = write("a.csv", "x,tags\n1,\"['a', 'b']\"\n2,\n3,[]\n")
    assert cells(read_dataset(path, "tags")) == "11 00 00"
    assert cells(read_dataset(path, "tags", unknown="mask")) == "11 ?? 00"


def test_dropped_rows_leave_the_split_and_the_groups(write, refusal):
    train = write("a.csv", "g,x,a\np,1,1\nq,2,\nr,3,0\n")
    with pytest.warns(UserWarning, match="dropped 2 rows with an unknown label"):
        data = read_dataset(train, 1, test=write("b.csv", "g,x,a\ns,4,\nr,5,1\n"), groups="g", unknown="drop")
    assert (data.n_train, data.X.ravel().tolist(), data.groups.tolist()) == (2, [1, 3, 5], [0, 1, 1])
    assert "leaves no row" in refusal(train, 1, test=write("c.csv", "g,x,a\ns,4,\n"), unknown="drop")


@pytest.mark.parametrize("unknown", ["masked", "positive", 0, {"blank": "skip"}, {"blank": None}])
def test_a_slip_in_the_argument_is_named(unknown, write, refusal):
    assert "is not mask, negative, drop" in refusal(write("a.csv", UNMEASURED), 2, unknown=unknown)


@pytest.mark.parametrize(
    "Y",
    [
        WITH_NAN,
        2 * WITH_NAN - 1,
        np.ma.masked_equal(np.nan_to_num(WITH_NAN, nan=7).astype(int), 7),
        pd.DataFrame(WITH_NAN).astype("Int64"),
        pd.DataFrame(WITH_NAN).astype("boolean"),
        [[1, None], [0, 1], [None, 0], [1, 1]],
    ],
    ids=["nan", "signs", "masked", "Int64", "boolean", "None"],
)
def test_a_dataset_takes_nan_and_masked_cells_as_unknown(Y):
    data = Dataset("toy", MASS, Y)
    assert cells(data) == "1? 01 ?0 11" and data.Y.sum() == 4
    assert "2 labels (25.0% unknown)" in data.describe()


def test_tox21_has_its_published_blanks(tagged_file):
    with pytest.warns(UserWarning):
        data = read_dataset(tagged_file("tox21.csv"), "first:12", unknown="mask")
    assert (data.Y.shape, data.Y.sum(), (~data.known).sum()) == ((7831, 12), 5862, 16026)
    assert (~data.known).any(axis=1).sum() == 4752
    assert data.kinds == {"smiles": "text"} and "smiles:Cl" in data.feature_names
