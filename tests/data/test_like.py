"""A second file is read as the first was."""

import json

import numpy as np
import pandas as pd
import pytest
from scipy import io

from mlknn_rw import Dataset, DatasetError, TableEncoder, read_dataset

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

FIRST = """id,zip,day,note,tags
a1,01003,25/03/2024,the hinge squeaks loudly,"Loud Noise, wear"
a2,75001,01/04/2024,the paint is peeling,wear
"""


def cells(data):
    return " ".join("".join(row) for row in np.where(data.known, data.Y.astype(str), "?"))


@pytest.fixture
def first(write):
    return read_dataset(write("first.csv", FIRST), "tags")


def test_x_has_the_first_datasets_columns_and_codes(first, write):
    text = "note,extra,day,zip\nhinge,x,01/04/2024,75001\nnew paint,y,01/04/2024,99999\n"
    second = read_dataset(write("b.csv", text), like=first)
    assert (second.feature_names, second.kinds, cells(second)) == (first.feature_names, first.kinds, "?? ??")
    named = pd.DataFrame(second.X.toarray(), columns=second.feature_names)
    assert named[["zip", "note:hinge", "note:paint"]].values.tolist() == [[1, 1, 0], [-1, 0, 1]]
    assert named["day"][0] == first.X[1, 1]


def test_a_schema_is_enough_for_all_but_x(first, write):
    text = ",id,tags,zip,day,note\n7,007,Loud Noise,01003,02/01/2024,NA\n8,008,rust,1,,x\n9,009,,1,,x\n"
    second = read_dataset(write("b.csv", text), like=json.loads(json.dumps(first.schema)))
    assert cells(second) == "10 00 00" and "left out 'rust'" in second.notices[-1]
    assert second.original.to_csv(index=False, lineterminator="\n") == text
    assert second.frame["day"][0] == pd.Timestamp("2024-01-02") and second.schema == first.schema
    with pytest.raises(DatasetError, match="use frame"):
        _ = second.X


def test_a_missing_column_is_named(first, write, refusal):
    message = refusal(write("b.csv", "zip,day,notes\n1,,x\n"), like=first)
    assert "lacks 'note'" in message and "did you mean 'notes'" in message


def test_label_columns_may_be_blank_or_absent_and_no_row_is_dropped(write):
    first = read_dataset(write("a.csv", "x,a,b,c\n1.5,0,1,1\n2.5,,1,0\n"), 3, unknown="drop")
    assert cells(read_dataset(write("b.csv", "c,x,a\n1,3.5,\n-1,4.5,1\n"), like=first)) == "??1 1??"


def test_a_wholly_blank_column_of_tags_is_unknown(first, write):
    assert cells(read_dataset(write("b.csv", "zip,day,note,tags\n1,,x,\n"), like=first)) == "??"


def test_lists_keep_the_meaning_that_they_had():
    def read(lists, **options):
        return read_dataset(pd.DataFrame({"x": 0.5, "y": lists}), **options)

    assert cells(read([[0, 1]], like=read([[0], [1, 2]], labels="y"))) == "110"
    assert cells(read([[0, 1]], like=read([[1, 0], [1, 1]], labels="y"))) == "01"


@pytest.mark.parametrize("text", ['note\n"late, and cracked"\n#1 toy\n', "note\nlate, and cracked\n#1 toy\n"])
def test_new_rows_may_have_a_single_column(text, write):
    first = read_dataset(write("a.csv", "note,tags\nit came very late,late\n"), "tags")
    assert read_dataset(write("b.csv", text), like=first).frame["note"].tolist() == [
        "late, and cracked",
        "#1 toy",
    ]


@pytest.mark.parametrize(
    ("text", "labels"), [("so, so late\tb\tq3\n", "01"), ("so, so late\tq3\n", "??"), ("so, so late\n", "??")]
)
def test_a_file_with_no_header_may_lack_its_labels(text, labels, write):
    path = write("a.tsv", "it came very late\ta,b\tq1\nit does not work\ta\tq2\n")
    second = read_dataset(write("b.tsv", text), like=read_dataset(path, "2", header=False, drop="3"))
    assert (second.frame["1"].tolist(), cells(second)) == (["so, so late"], labels)


def test_fasttext_lines_need_no_labels(write):
    first = read_dataset(write("a.train", "__label__a oak\n__label__b elm\n"))
    second = read_dataset(write("b.txt", "elm, oak\nash\n"), like=first)
    assert (second.X.toarray().tolist(), cells(second)) == ([[1, 1], [0, 0]], "?? ??")


def test_libsvm_keeps_its_indices_and_labels(write):
    first = read_dataset(write("a.svm", "1,5 0:0.5 2:1\n5 1:2\n"), ["one", "five"])
    second = read_dataset(write("b.svm", "5,9 1:3 7:1\n"), like=first)
    assert (second.X.toarray().tolist(), cells(second)) == ([[0, 3, 0]], "01")
    assert cells(read_dataset(write("c.svm", " 1:3\n"), like=first)) == "??"


def test_a_matrix_needs_the_same_width(tmp_path, refusal):
    io.savemat(tmp_path / "a.mat", {"X": np.eye(4, 2), "Y": np.eye(4, 3)})
    np.savez(tmp_path / "b.npz", np.ones((5, 2)))
    np.savez(tmp_path / "c.npz", np.ones((5, 3)))
    first = read_dataset(tmp_path / "a.mat")
    assert read_dataset(tmp_path / "b.npz", like=first.schema).X.shape == (5, 2)
    assert "the first file had 2" in refusal(tmp_path / "c.npz", like=first)


@pytest.mark.parametrize("rows", ["1.5,blue,1\n2.5,red,0\n", "{0 1.5,1 blue,2 1}\n{0 2.5}\n"])
def test_declared_categories_are_matched_by_value(rows, write):
    header = "@relation r\n@attribute x real\n@attribute hue {red,blue}\n@attribute y {0,1}\n@data\n"
    first = read_dataset(write("a.arff", header + rows), 1)
    encoder = TableEncoder().fit(first.features())
    arff = write("b.arff", header.replace("red,blue", "pink,blue,red") + "1,red,0\n1,blue,0\n1,pink,0\n")
    for path in (arff, write("b.csv", "hue,x\nred,1\nblue,1\npink,1\n")):
        second = read_dataset(path, like=first)
        for X in (second.X, encoder.transform(second.features()), encoder.transform(second.frame)):
            assert [X[row, 1] for row in range(3)] == [0, 1, -1]


def test_a_dataset_made_from_arrays_serves_too():
    first = Dataset("a", [[0.5, 3], [1.5, 7]], [[1], [0]], np.array([False, True]), ["x", "code"], ["y"])
    second = read_dataset(pd.DataFrame({"y": [1], "code": [7], "x": [2.5]}), like=first)
    assert (second.X.tolist(), cells(second)) == ([[2.5, 7]], "1")


@pytest.mark.parametrize("text", ["note\nloud, but fine\nquiet\n", "remark\nloud\nquiet\n"])
def test_a_file_of_one_column_is_told_what_it_lacks(first, write, refusal, text):
    assert "lacks 'zip', 'day'" in refusal(write("b.csv", text), like=first)


def test_an_empty_row_between_others_gets_a_notice(first, write):
    text = 'zip,day,note\n1,,"two\nlines"\n2,,x\n{}3,,y\n,,\n\n'
    assert read_dataset(write("b.csv", text.format("")), like=first).notices == ()
    second = read_dataset(write("b.csv", text.format(",,\n")), like=first)
    assert len(second.Y) == 3 and "line 5: skipped an empty row" in second.notices[0]


def test_a_missing_value_in_a_file_of_one_column_keeps_its_row(write):
    first = read_dataset(write("a.csv", FIRST), "tags", drop=["zip", "day"])
    text = pd.DataFrame({"note": [None, "hinge", None]}).to_csv(index=False)
    assert read_dataset(write("b.csv", text), like=first).frame["note"].tolist() == ["", "hinge", ""]
