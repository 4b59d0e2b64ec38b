import arff
import numpy as np
import pytest
from scipy import sparse

from mlknn_rw import Dataset, read_dataset

HEADER = """@relation 'songs: -C -2'
@attribute tempo numeric
@attribute 'l\\'été' {rock,jazz,'hip hop, 100%'}
@attribute happy {0,1}
@attribute sad {0,1}
@data
"""
DENSE = HEADER + "1.5,jazz,1,0\n?,rock,0,1\n0,'hip hop, 100%',1,1\n"
SPARSE = HEADER + "{0 1.5,1 jazz,2 1}\n{0 ?,3 1}\n{1 'hip hop, 100%',2 1,3 1}\n"
EXPECTED = Dataset(
    "songs",
    [[1.5, 1], [np.nan, 0], [0, 2]],
    [[1, 0], [0, 1], [1, 1]],
    np.array([False, True]),
    ["tempo", "l'été"],
    ["happy", "sad"],
)
SAME = {
    "dense": DENSE,
    "sparse": SPARSE,
    "byte-order mark": "\ufeff" + DENSE,
    "CRLF": SPARSE.replace("\n", "\r\n"),
    "CR": DENSE.replace("\n", "\r"),
    "comments": "% it's a title\n" + DENSE.replace("\n", " % it's, a note\n% more\n"),
    "empty rows": DENSE.replace("\n", "\n \n") + ",,,\n",
    "upper case": DENSE.replace("@attribute", "@ATTRIBUTE").replace("@data", "@Data").replace("num", "NUM"),
    "tabs in the header": DENSE.replace("@attribute ", "\t@attribute\t").replace(" {", "\t{"),
    "tabs in a row": DENSE.replace("1.5,jazz,1,0", "1.5\tjazz\t1\t0"),
    "padding": DENSE.replace("1.5,jazz,1,0", ' 1.5 , "jazz" , 1.0 , 0 ,'),
    "integer type keeps fractions": DENSE.replace("numeric", "integer [0,9]"),
    "labels declared {1,0}": DENSE.replace("{0,1}", "{1, 0}"),
    "numeric labels": SPARSE.replace("{0,1}", "real"),
    "words": HEADER.replace("{0,1}", "{YES,no}")
    + "1.5,jazz,yes,No\n?,Rock,no,YES\n0,'hip hop, 100%',Yes,yes",
    "unsorted indices": SPARSE.replace("{0 1.5,1 jazz,2 1}", "{ 2 1, 1 jazz, 0 1.5, 3 0 }"),
    "dense row among sparse": SPARSE.replace("{0 ?,3 1}", "?,rock,0,1"),
}


@pytest.mark.parametrize("form", SAME)
def test_every_form_gives_the_same_dataset(form, write, assert_same):
    assert_same(read_dataset(write("songs.arff", SAME[form])), EXPECTED)


def test_a_sparse_file_keeps_a_last_label_that_is_always_zero(write):
    data = read_dataset(write("a.arff", HEADER + "{2 1,1 jazz,0 4}\n{}\n"))
    assert sparse.issparse(data.X) and data.X.indices.tolist() == [0, 1]
    assert data.Y.tolist() == [[1, 0], [0, 0]]


def test_a_sparse_row_omits_the_first_declared_value(write):
    data = read_dataset(write("a.arff", HEADER.replace("{0,1}", "{1,0}") + "{2 0}\n{3 0}\n"))
    assert data.Y.tolist() == [[0, 1], [1, 0]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (DENSE + "1,rock,1", "line 10: expected 4 values, found 3"),
        (DENSE + "1,rock,1,0,1", "line 10: expected 4 values, found 5"),
        (DENSE + "1,rock,1,?", "line 10: label 'sad' is missing"),
        (DENSE + "1,rock,1,2", "line 10: attribute 'sad' is '2', not one of its declared values"),
        (
            DENSE.replace("{0,1}", "real") + "1,rock,0.5,1",
            "line 10: label 'happy' is 0.5, which is not binary",
        ),
        (DENSE + "fast,rock,1,0", "line 10: attribute 'tempo' is 'fast', not a number"),
        (DENSE + "1e999,rock,1,0", "line 10: column 'tempo' is infinite"),
        (SPARSE + "{0 -Infinity}", "line 10: column 'tempo' is infinite"),
        (SPARSE + "{0 1,2", "line 10: the sparse row has no closing brace"),
        (SPARSE + "{0 1,2}", "line 10: expected an index and a value"),
        (SPARSE + "{4000000000 1}", "line 10: index 4000000000 is past the last attribute"),
        (SPARSE + "{0 1,0 2}", "line 10: index 0 appears twice"),
        (SPARSE.replace("{0,1}", "{1,0}"), "label 'happy' would be positive in every row"),
        (DENSE.replace("numeric", "relational"), "line 2: attribute 'tempo' has the unsupported type"),
        (DENSE.replace("numeric", "date yyyy"), "line 7: attribute 'tempo' is '1.5', not a date"),
        (DENSE.replace("sad", "happy"), "line 5: attribute 'happy' is declared twice"),
        (DENSE.replace("sad {0,1}", "sad {0,1"), "line 5: the values of attribute 'sad' have no closing"),
        (DENSE.replace("@data\n", ""), "line 6: expected @relation"),
        (HEADER, "line 6: no rows follow @data"),
        ("", "the file ends before @data"),
        (DENSE.encode("latin-1"), "line 3: not UTF-8"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_faults_name_their_place_and_cause(text, cause, write, refusal):
    assert cause in refusal(write("a.arff", text))


def test_a_test_file_is_coded_as_its_training_file(write):
    test = write("b.arff", HEADER.replace("rock,jazz", "folk,jazz,rock") + "2,rock,0,0\n3,folk,1,0\n")
    data = read_dataset(write("a.arff", DENSE), test=test)
    assert data.n_train == 3
    assert data.X[:, 1].tolist() == [1, 0, 2, 0, 3]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (SPARSE.replace("tempo", "pace"), "column 1 is 'pace', but 'tempo' in"),
        (SPARSE.replace("sad {0,1}", "sad real"), "'sad' is numeric in only one"),
        (SPARSE.replace("rock,jazz", "jazz,rock"), "must list 'rock' first"),
        (SPARSE + "{2 ?}", "line 10: label 'happy' is missing"),
    ],
    ids=["name", "type", "omitted value", "row"],
)
def test_faults_in_the_test_file_name_it(text, cause, write, refusal):
    test = write("b.arff", text)
    assert cause in refusal(write("a.arff", SPARSE), test=test, blames=test)


@pytest.mark.parametrize(
    "file", ["flags/flags.arff", "foodtruck/foodtruck.arff", "birds/birds-test.arff", "medical/medical.arff"]
)
def test_public_files_equal_liac_arff(file, mirror):
    data = read_dataset(mirror / file)
    X = data.X.toarray() if sparse.issparse(data.X) else data.X
    expected = arff.loads((mirror / file).read_text(encoding="utf-8"), encode_nominal=True)
    np.testing.assert_array_equal(np.hstack([X, data.Y]), expected["data"])
    names = [name.replace("\\'", "'") for name, _ in expected["attributes"]]
    assert data.feature_names + data.label_names == names
