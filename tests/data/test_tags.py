"""The ways in which one column holds all the labels."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from mlknn_rw import Dataset, read_dataset

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

FILES = Path(__file__).parent / "files"


def shown(data):
    rows = ("".join(row) for row in np.where(data.known, data.Y.astype(str), "?"))
    return "|".join(data.label_names), " ".join(rows)


@pytest.fixture
def column(tmp_path):
    def save(cells):
        pd.DataFrame({"x": np.arange(len(cells)) + 0.5, "y": cells}).to_csv(tmp_path / "a.csv", index=False)
        return tmp_path / "a.csv"

    return save


@pytest.mark.parametrize(
    ("file", "options", "names", "rows"),
    [
        ("tag_weights.csv", {"labels": "faults"}, "DENT|LEAK|RUST", "101 100 011 010"),
        ("label_flags.csv", {"labels": "cats"}, "fog|rain|wind", "010 011 100"),
        ("tag_records.csv", {"labels": "genres"}, "Farce|Heist|Space Opera", "011 001 110 000"),
        ("mixed_lists.csv", {"labels": "tags"}, "ash|elm|oak", "011 010 001 100"),
        ("two_hot.csv", {"labels": "labels"}, "0|1", "10 01 10"),
        ("multi_hot.csv", {"labels": "labels"}, "0|1|2", "100 011 000"),
        (
            "slash_tags.csv",
            {"labels": "tags", "tag_separator": "/"},
            "heat|noise|smell",
            "110 100 010 101 001",
        ),
        ("headerless_labels_first.csv", {"labels": "first:2", "header": False}, "1|2", "10 01 11 00"),
        ("headerless_tags.tsv", {"labels": "2", "header": False}, "0|1|3|4", "0010 0101 1010 0001"),
        ("headerless_tags.tsv", {"labels": 2, "header": False}, "0|1|3|4", "0010 0101 1010 0001"),
        ("notes.jsonl", {"labels": "label"}, "finish|noise", "01 11 00"),
        ("records.json", {"labels": "labels"}, "boat|rail", "10 11 01"),
        ("lists.parquet", {"labels": "labels"}, "0|2", "10 11 00"),
        ("sparse_X.npz", {"labels": "sparse_Y.npz"}, "y0|y1|y2", "101 010 110"),
        ("fasttext.txt", {}, "glue|paint|wood", "101 010 001"),
        (
            "order_train.csv",
            {"test": FILES / "order_test.csv", "labels": ["red", "blue"]},
            "red|blue",
            "10 01 11 01 10",
        ),
    ],
)
def test_files_as_people_publish_them(file, options, names, rows):
    if file.endswith("parquet"):
        pytest.importorskip("pyarrow")
    assert shown(read_dataset(FILES / file, **options)) == (names, rows)


SAME = {
    "Python": ["['a b', 'c']", "['c']", "[]"],
    "JSON": ['["a b","c"]', '["\\u0063"]', "[]"],
    "numpy": ["['a b'\n 'c']", "['c']", "[]"],
    "tuples": ["('a b', 'c')", "('c',)", "()"],
    "sets": ["{'c', 'a b'}", "{'c'}", "set()"],
    "PostgreSQL": ['{"a b",c}', "{c}", "{}"],
    "R": ['c("a b", "c")', "c", ""],
    "no quotes": ["[a b, c]", "[c]", "[]"],
    "lists among text": ["a b, c", "['c']", ""],
    "Chinese commas": ["a b、c", "c", ""],
    "flags": ['{"a b": true, "c": true}', '{"c": true, "a b": false}', '{"a b": false, "c": false}'],
    "flags in words": ["{'a b': 'yes', 'c': 'yes'}", "{'a b': 'no', 'c': 'yes'}", "{'a b': 'no', 'c': 'no'}"],
    "only the true flags": ["{'a b': 1, 'c': 1}", "{'a b': None, 'c': 1}", "{}"],
    "records": ['[{"tag_id": 1, "label": "a b"}, {"tag_id": 2, "label": "c"}]', '[{"label": "c"}]', "[]"],
}


@pytest.mark.parametrize("form", SAME)
def test_every_form_gives_the_same_labels(form, column):
    assert shown(read_dataset(column(SAME[form]), "y")) == ("a b|c", "11 01 00")


@pytest.mark.parametrize(
    "cells",
    [
        [["a b", "c"], ("c",), []],
        [np.array(["a b", "c"]), {"c"}, None],
        [{"a b": 1.0, "c": 1.0}, {"a b": 0.0, "c": 1.0}, {"a b": 0.0, "c": 0.0}],
        [[{"name": "a b"}, {"name": "c"}], [{"name": "c"}], []],
    ],
)
def test_a_data_frame_may_hold_the_objects_themselves(cells):
    frame = pd.DataFrame({"x": [0.5, 1.5, 2.5], "y": cells})
    assert (
        shown(read_dataset(frame, "y"))
        == shown(Dataset("a", frame[["x"]], frame["y"]))
        == ("a b|c", "11 01 00")
    )


@pytest.mark.parametrize(
    "cells",
    [
        ["[1, 0, 0]", "[0, 1, 1]"],
        ["[1. 0. 0.]", "[0. 1. 1.]"],
        ["[True, False, False]", "[False, True, True]"],
        ["(1, -1, -1)", "(-1, 1, 1)"],
        ["1 0 0", "0 1 1"],
        ["1,0,0", "0,1,1"],
        ["100", "011"],
    ],
)
def test_a_vector_has_a_flag_for_each_label(cells, column):
    assert shown(read_dataset(column(cells), "y")) == ("0|1|2", "100 011")


@pytest.mark.parametrize(
    ("cells", "names"),
    [
        (["Comedy|Drama", "(no genres listed)"], "(no genres listed)|Comedy|Drama"),
        (["[0, 1]", "[1]"], "0|1"),
        (["[3, 7]", "[10, 3]"], "3|7|10"),
        (["10", "11", "12 10"], "10|11|12"),
        (["GO:0005515;GO:0005634", "GO:0005515"], "GO:0005515|GO:0005634"),
        (["tcp/ip,tcp", "ip"], "ip|tcp|tcp/ip"),
        (["""["Children's", 'c++']""", "['c++']"], "Children's|c++"),
    ],
)
def test_tags_that_resemble_something_else(cells, names, column):
    assert shown(read_dataset(column(cells), "y"))[0] == names


@pytest.mark.parametrize(
    ("cell", "other", "cause"),
    [
        ("{'a': 0.9, 'b': 0.1}", "{'a': 0.2}", "a mapping whose values do not say"),
        ("{'a': 100.0, 'b': 0.0}", "{'a': 50.0}", "a mapping whose values do not say"),
        ("{'a': 1, 'b': 2}", "{'a': 3, 'b': 1}", "a mapping whose values do not say"),
        ("{'a': 'high'}", "{'b': 'low'}", "a mapping whose values do not say"),
        ("{'a': ['x']}", "{'a': 1}", "a mapping that holds lists"),
        ("[[0, 4, 'PER']]", "[]", "a list of lists"),
        ("[{'label': 'a', 'score': 0.1}]", "[]", "a list of records"),
        ("['a', 'b", "['a']", "cannot be read"),
        ("Counter({'a': 1})", "a", "cannot be read"),
        ("[Tag('a')]", "['a']", "cannot be read"),
        ("[0.9, 0.1]", "[0.3, 0.7]", "quantities"),
        ("[2, 0, 0]", "[0, 1, 1]", "a vector of more than 0 and 1"),
        ("a:1;b:0", "a:0;b:1", "a mapping written as text"),
        ("noise/heat", "heat", "pass tag_separator='/'"),
    ],
)
def test_any_other_structure_is_refused_by_name(cell, other, cause, column, refusal):
    message = refusal(column([cell, other]), "y")
    assert "line 2: column 'y'" in message and cause in message


def test_vectors_of_unequal_length_are_refused(column, refusal):
    assert "line 4" in refusal(column(["[1, 0, 0]", "[0, 1, 1]", "[0, 0]"]), "y")


@pytest.mark.parametrize(
    "cells", [["[1, null]", "[0, 1]"], ["[1, -1]", "[0, 1]"], ["{'0': 1}", "{'0': 0, '1': 1}"]]
)
def test_a_gap_among_flags_is_an_unknown_label(cells, column, refusal):
    assert "unknown=" in refusal(column(cells), "y")
    assert shown(read_dataset(column(cells), "y", unknown="mask"))[1] == "1? 01"


def test_an_error_names_the_argument_at_fault(column, write, refusal):
    path = column(["a;b", "b"])
    assert "pass labels='y'" in refusal(path, 1)
    assert "kinds= names 'z'" in refusal(path, "y", kinds={"z": "text"})
    assert "did you mean 'category'" in refusal(path, "y", kinds={"x": "categorical"})
    assert "tag_separator= needs" in refusal(write("b.csv", "x,a,b\n2,0,1\n"), 2, tag_separator="/")
    test = write("c.csv", "x,y\n1.5,\n")
    assert "test= has nothing to score" in refusal(path, "y", test=test, blames=test)
