"""One small file for each kind of fault that public files have, in `files/`."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import io, sparse

from mlknn_rw import read_dataset

pytestmark = pytest.mark.filterwarnings("error")

FILES = Path(__file__).parent / "files"


def test_an_option_that_a_reorder_has_outdated_is_refused(refusal):
    message = refusal(FILES / "stale_c.arff")
    assert "-C 2 in @relation may be stale, because Weka's Reorder filter has moved columns" in message
    assert read_dataset(FILES / "stale_c.arff", 2).label_names == ["sport", "politics"]


def test_a_count_that_contradicts_the_header_gets_the_way_to_say_first():
    with pytest.warns(UserWarning, match="-C 2 in @relation declares 'sport', 'politics'.*labels=first:2"):
        read_dataset(FILES / "count_overrides_c.arff", 2)
    assert read_dataset(FILES / "count_overrides_c.arff", "first:2").label_names == ["sport", "politics"]


def test_labels_may_come_first(refusal):
    data = read_dataset(FILES / "labels_first.csv", "first:2")
    assert (data.label_names, data.feature_names) == (["calm", "happy"], ["tempo", "pitch"])
    assert data.Y.tolist() == [[1, 0], [0, 1], [1, 1]]
    for labels in (None, 2):
        assert "It starts with 2 binary columns: 'calm', 'happy'" in refusal(
            FILES / "labels_first.csv", labels
        )


def test_half_of_a_matlab_file_is_refused(refusal):
    assert "train_data" in refusal(FILES / "mat_half.mat")


def test_a_matlab_file_may_use_other_names():
    data = read_dataset(FILES / "mat_names.mat")
    assert (data.X.shape, data.Y.shape) == ((10, 4), (10, 3))
    stored = [value for name, value in io.loadmat(FILES / "mat_names.mat").items() if name[0] != "_"]
    assert any(np.array_equal(data.X, value) for value in stored)


def test_a_row_number_is_left_out_with_a_notice_unless_its_kind_is_given():
    with pytest.warns(UserWarning, match="column 'id' .* identifier.*left out.*kinds="):
        assert read_dataset(FILES / "numeric_id.csv", 3).feature_names == ["width", "depth"]
    kept = read_dataset(FILES / "numeric_id.csv", 3, kinds={"id": "number"})
    assert kept.feature_names == ["id", "width", "depth"]
    assert read_dataset(FILES / "numeric_id.csv", 3, drop=["id"]).feature_names == ["width", "depth"]


def test_labels_may_be_in_a_second_file():
    paths = FILES / "labels_only_features.csv", FILES / "labels_only.csv"
    data = read_dataset(paths[0], "labels_only.csv")
    joined = pd.merge(*map(pd.read_csv, paths))
    assert (data.feature_names, data.label_names) == (["age", "hours"], ["tea", "coffee"])
    np.testing.assert_array_equal(np.hstack([data.X, data.Y]), joined[["age", "hours", "tea", "coffee"]])
    assert data.sources == paths


def test_free_text_becomes_word_counts():
    with pytest.warns(UserWarning, match="column 'text' is free text"):
        data = read_dataset(FILES / "text_column.csv", 3)
    assert sparse.issparse(data.X) and data.word_columns.all() and not data.categorical.any()
    first = {data.feature_names[column]: data.X[0, column] for column in data.X[0].indices}
    assert first == {"text:team": 2, "text:match": 1, "text:bread": 2, "text:oven": 1, "text:n0": 1}


def test_a_column_of_tags_becomes_labels():
    data = read_dataset(FILES / "tags.csv", "genres")
    assert (data.feature_names, data.label_names) == (["year", "minutes"], ["action", "comedy", "drama"])
    assert data.Y.tolist() == [[0, 1, 1], [0, 0, 1], [1, 1, 0], [1, 0, 0]]


def test_a_libsvm_file_is_told_from_a_csv_by_its_content():
    data = read_dataset(FILES / "libsvm.txt")
    assert data.X.toarray().tolist() == [[0.5, 0, 1.5], [0, 2, 0], [1, 0.5, 0], [0, 0, 0.25]]
    assert data.Y.tolist() == [[1, 0, 1], [0, 1, 0], [1, 1, 0], [0, 0, 1]]


@pytest.mark.parametrize("file", ["packed.arff.bz2", "xml_suffix/tiny_train_1.arff"])
def test_labels_are_found_for_a_packed_file_and_for_a_fold(file):
    data = read_dataset(FILES / file)
    assert (len(data.Y), data.label_names) == (3, ["red", "blue"])


def test_a_workbook_is_read():
    data = read_dataset(FILES / "workbook.xlsx", 2)
    assert data.X.shape == (3, 1)
    np.testing.assert_array_equal(np.hstack([data.X, data.Y]), pd.read_excel(FILES / "workbook.xlsx"))


def test_a_string_attribute_is_read_as_in_a_csv(write, assert_same):
    twin = write("a.csv", "name,loud,bird,rain\nclip one,0.5,1,0\nclip two,1.5,0,1\nclip three,2.5,1,1\n")
    assert_same(read_dataset(FILES / "string_attr.arff"), read_dataset(twin, 2))


@pytest.mark.parametrize(
    ("file", "codes"),
    [
        ("space_rows.arff", [1, 0]),
        ("spaces_in_list.arff", [0, 2]),
        ("quoted_question_mark.arff", [0, np.nan, 1]),
    ],
)
def test_arff_values_are_read_as_weka_reads_them(file, codes):
    np.testing.assert_array_equal(read_dataset(FILES / file).X[:, 0], codes)


def test_a_stray_quote_loses_no_row():
    with pytest.warns(UserWarning, match="line 2: a quote is left open"):
        data = read_dataset(FILES / "stray_quote.tsv", 2)
    assert data.Y.tolist() == [[0, 1], [1, 0], [1, 0], [1, 1]]
