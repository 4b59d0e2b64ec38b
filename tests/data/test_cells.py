"""Cells as programs print them are read right, or refused with a way on."""

import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import mlknn_rw
from mlknn_rw import DatasetError, read_dataset

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def read_labels(cells, **options):
    return read_dataset(pd.DataFrame({"x": 0.5, "t": cells}), None if "like" in options else "t", **options)


def tags_of(data):
    return [[name for name, has in zip(data.label_names, row, strict=True) if has] for row in data.Y]


@pytest.mark.parametrize(
    ("cells", "tags"),
    [
        (["[np.int64(1), np.int64(0)]", "[np.int64(1), np.int64(1)]"], [["0"], ["0", "1"]]),
        (["[np.False_, np.True_]", "[np.True_, np.True_]"], [["1"], ["0", "1"]]),
        (["[np.str_('a (b)'), np.str_('c')]", "[np.str_('c')]"], [["a (b)", "c"], ["c"]]),
        (["array(['a', 'b'], dtype=object)", "frozenset({'a'})"], [["a", "b"], ["a"]]),
        (["tensor([1., 0.], device='cuda:0')", "tensor([0., 1.])"], [["0"], ["1"]]),
        (['c("a", "b")', "a", "character(0)"], [["a", "b"], ["a"], []]),
        (["T,F,F", "F,T,T"], [["0"], ["1", "2"]]),
        (["Cakes (eggs, milk), Tea", "Tea"], [["Cakes (eggs, milk)", "Tea"], ["Tea"]]),
        (['"salt, coarse", tea', "tea"], [['"salt, coarse"', "tea"], ["tea"]]),
        (['12" disc, 7" disc', "sad :(, tape"], [['12" disc', '7" disc'], ["sad :(", "tape"]]),
        (["أ، ب", "أ"], [["أ", "ب"], ["أ"]]),
    ],
)
def test_labels(cells, tags):
    assert tags_of(read_labels(cells)) == tags


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["[1 0 ... 0 1]", "[0 1 ... 0 0]"], "middle left out"),
        (["['a', ..., 'b']", "['a']"], "middle left out"),
        (["heat / noise", "heat"], "tag_separator=' / '"),
        (["heat and noise", "heat"], "tag_separator=' and '"),
        (["#a#b", "#a"], "tag_separator='#'"),
        (["science fiction", "drama"], "never found apart"),
        (["a (0.9), b (0.1)", "a (0.3)"], "a mapping written as text"),
        (["100", "10", "1"], "leading zeros"),
        (["[0.9, 0.1]", "[0.3]"], "quantities"),
        (["a, b", "-"], "unknown={'-': negative}"),
    ],
)
def test_labels_that_are_refused(cells, message):
    with pytest.raises(DatasetError, match=message):
        read_labels(cells)


def test_the_advice_works():
    assert tags_of(read_labels(["a b / c", "c"], tag_separator=" / ")) == [["a b", "c"], ["c"]]
    assert tags_of(read_labels(["a, b", "-"], unknown={"-": "negative"})) == [["a", "b"], []]


def test_a_second_file_may_use_another_separator():
    first = read_labels(["a|b, c", "d|a"])
    assert tags_of(read_labels(["a; d", "b, c"], like=first)) == [["a", "d"], ["b, c"]]
    with pytest.raises(DatasetError, match="the first file had the names"):
        read_labels(["[1, 0, 0]", "[0, 1, 1]"], like=first)
    first = read_dataset(pd.DataFrame({"c": ["a, b", "b, c", "a, c"], "y": 1}), 1)
    assert read_dataset(pd.DataFrame({"c": ["a; c"]}), like=first).X.toarray().tolist() == [[1, 0, 1]]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["tensor([0.5, 2.0], device='cpu')", "array([1. , 3.5])"], [[0.5, 2], [1, 3.5]]),
        (["[np.float32(0.5), np.float32(2.0)]", "[1.5, None]"], [[0.5, 2], [1.5, np.nan]]),
        (["0.5|2.0", "1.5|2.0"], [[0.5, 2], [1.5, 2]]),
        (["1,0,0", "0,1,1"], [[1, 0, 0], [0, 1, 1]]),
        (["70 80 80 9", "5 6 7 8"], [[70, 80, 80, 9], [5, 6, 7, 8]]),
    ],
)
def test_vectors(cells, values):
    np.testing.assert_array_equal(read_dataset(pd.DataFrame({"v": cells, "y": 1}), 1).X, values)


def test_a_shortened_vector_is_refused():
    with pytest.raises(DatasetError, match="middle left out"):
        read_dataset(pd.DataFrame({"v": ["[0.1, ..., 0.3]", "[0.2, ..., 0.1]"], "y": 1}), 1)


def test_a_long_run_of_digits_is_no_number(write):
    assert read_dataset(write("a.csv", f"c,y\n{'10' * 20},1\n{'11' * 20},0\n"), 1).kinds == {"c": "category"}


def test_fasttext_labels_between_commas(write):
    data = read_dataset(
        write("a.txt", "__label__a,__label__b , oak glue\n__label__b, elm\n__label__1,5 ash\n")
    )
    assert tags_of(data) == [["a", "b"], ["b"], ["1,5"]]


def test_no_pattern_repeats_a_group_possessively():
    """Python before 3.11.5 matches those wrongly. An atomic group means the same."""
    files = Path(mlknn_rw.__file__).parent.rglob("*.py")
    assert [f.name for f in files if re.search(r"\)(\{[\d,]+\}|[*+?])\+", f.read_text("utf-8"))] == []
