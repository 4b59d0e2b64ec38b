import numpy as np
import pandas as pd
import pytest

from mlknn_rw import Dataset, read_dataset

pytestmark = pytest.mark.filterwarnings("error")

CLEAN = "tempo,région,happy,sad\n1.5,west,1,0\n,île nord,0,1\n-20.25,west,1,1\n"
EXPECTED = Dataset(
    "songs",
    [[1.5, 0], [np.nan, 1], [-20.25, 0]],
    [[1, 0], [0, 1], [1, 1]],
    np.array([False, True]),
    ["tempo", "région"],
    ["happy", "sad"],
)
SAME = {
    "clean": CLEAN,
    "byte-order mark": "\ufeff" + CLEAN,
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "quoted decimal commas": CLEAN.replace("1.5", '"1,5"').replace("-20.25", '"−20,25"'),
    "Excel's hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "empty rows": "\n" + CLEAN.replace("\n", "\n\n,,,\n"),
    "empty columns": "".join(f",{line},,\n" for line in CLEAN.splitlines()),
    "comments": "# from a survey, 2020\n" + CLEAN.replace("1,0\n", "1,0\n% checked\n# twice,,,\n"),
    "padding and quotes": CLEAN.replace(",", " , ").replace("région ", '"région"'),
    "NA": CLEAN.replace("\n,", "\nNA,"),
    "words": CLEAN.replace("1,0\n", "TRUE,no\n")
    .replace("0,1\n", "false,Yes\n")
    .replace("1,1\n", "true,YES\n"),
    "floats": CLEAN.replace(",1\n", ",1.0\n"),
    "signs": CLEAN.replace(",0", ",-1"),
    "invisible differences": CLEAN.replace("île nord", "i\u0302le\u00a0nord"),
}


@pytest.mark.parametrize("form", SAME)
def test_every_form_gives_the_same_dataset(form, write, assert_same):
    assert_same(read_dataset(write("songs.CSV", SAME[form]), 2), EXPECTED)


@pytest.mark.parametrize(
    ("text", "notice"),
    [
        ("My songs\n\n" + CLEAN, "line 1: skipped 'My songs' above the header"),
        ("My songs,2020,,\n" + CLEAN, "skipped 'My songs 2020'"),
        (CLEAN.replace("25,west", "25,West."), "'West.', which was read as 'west'"),
    ],
)
def test_what_was_changed_is_a_notice_and_a_warning(text, notice, write, assert_same):
    with pytest.warns(UserWarning, match=notice) as warned:
        data = read_dataset(write("songs.csv", text), 2)
    assert_same(data, EXPECTED)
    assert data.notices == (str(warned[0].message),)


@pytest.mark.parametrize("saves", [1, 2])
def test_the_index_that_pandas_writes_is_dropped(saves, write, assert_same):
    path = write("songs.csv", CLEAN)
    for _ in range(saves):
        pd.read_csv(path).to_csv(path)
    with pytest.warns(UserWarning, match="as a row index"):
        data = read_dataset(path, 2)
    assert_same(data, EXPECTED)
    assert len(data.notices) == saves


def one_column(cells, separator=","):
    return f"x{separator}y\n" + "".join(f'"{cell}"{separator}1\n' for cell in cells)


@pytest.mark.parametrize(
    ("cells", "codes", "notice"),
    [
        (["2", "4", "more", "2"], [0, 1, 2, 0], "text such as 'more' beside its numbers"),
        (["AA", "aa", "Aa"], [0, 2, 1], "kept as different codes"),
        (list("abcdefghijk"), list(range(11)), "like an identifier"),
    ],
)
def test_doubtful_categories_get_a_notice(cells, codes, notice, write):
    with pytest.warns(UserWarning, match=notice):
        data = read_dataset(write("a.csv", one_column(cells)), 1)
    assert data.X[:, 0].tolist() == codes


@pytest.mark.parametrize("cells", [["1_2", "3_4"], ["#00f", "#f00"], ["a\nb", "c, d"], ["10-19", "20-29"]])
def test_text_that_resembles_something_else_is_categorical(cells, write):
    data = read_dataset(write("a.csv", one_column(cells)), 1)
    assert data.categorical.all() and data.X[:, 0].tolist() == [0, 1]


def test_three_digits_after_a_comma_are_decimals_only_with_evidence(write, refusal):
    assert "may mark decimals or thousands" in refusal(write("a.csv", one_column(["1,250", "7"])), 1)
    assert read_dataset(write("b.csv", one_column(["1,250", "0,5"])), 1).X[0, 0] == 1.25
    assert read_dataset(write("c.csv", one_column(["1,250", "7"], ";")), 1).X[0, 0] == 1.25


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CLEAN + "1,west,1", "line 5: expected 4 values, found 3"),
        (CLEAN + "1,5,west,1,0", "line 5: expected 4 values, found 5"),
        (CLEAN + '1,"west,1,0\n2,west,0,0\n', "line 5: a stray quote"),
        (CLEAN + "1,west,1,", "line 5: label 'sad' is missing"),
        (CLEAN + "1,west,2,0", "line 5: label 'happy' is 2, which is not binary"),
        (CLEAN + "1,west,-1,0", "line 5: label 'happy' is -1, which is not binary"),
        (CLEAN + "1,west,maybe,0", "line 5: label 'happy' is 'maybe', which is not binary"),
        (CLEAN + "inf,west,1,0", "line 5: column 'tempo' is infinite"),
        (CLEAN + "1.2x,west,1,0", "line 5: column 'tempo' is '1.2x', but the column is mostly numbers"),
        (CLEAN + "12%,west,1,0", "line 5: column 'tempo' is '12%', a formatted number"),
        (CLEAN + '"1,250",west,1,0', "line 5: column 'tempo' is '1,250', but other numbers have a decimal"),
        (CLEAN.replace("sad", "happy"), "line 1: two columns are named 'happy'"),
        (CLEAN.replace("région", ""), "line 1: column 2 has values but no name"),
        (CLEAN.split("\n", 1)[1], "line 1: this looks like data"),
        (CLEAN.split("\n")[0], "needs a header and at least one row"),
        (CLEAN.replace(",", " "), "no comma, semicolon, tab or |"),
        (CLEAN.encode("utf-16"), "not UTF-8"),
        ("", "the file is empty"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_faults_name_their_place_and_cause(text, cause, write, refusal):
    assert cause in refusal(write("a.csv", text), 2)


def test_a_column_with_no_values_is_kept_with_a_notice(write):
    with pytest.warns(UserWarning, match="column 'b' has no values"):
        data = read_dataset(write("a.csv", "a,b,y\n1,,0\n2,NA,1\n"), 1)
    assert np.isnan(data.X[:, 1]).all()


def test_a_long_file_keeps_every_cell_in_its_row(write):
    rows = "".join(f"{row}.5,{'ab'[row % 2]}\x1fc,{row % 3 // 2},,\n" for row in range(20_001))
    data = read_dataset(write("a.csv", "x,hue,y\n" + rows), 1)
    np.testing.assert_array_equal(
        np.c_[data.X, data.Y].T, [(n := np.arange(20_001)) + 0.5, n % 2, n % 3 // 2]
    )


def test_labels_are_never_guessed(write, refusal):
    assert "It ends with 2 binary columns: 'happy', 'sad'" in refusal(write("a.csv", CLEAN))


def test_a_pair_shares_its_category_codes(write):
    test = write("b.tsv", "Tempo\trégion\thappy\tsad\n3\teast\tyes\tno\n4\twest\tno\tno\n")
    data = read_dataset(write("a.csv", CLEAN), 2, test=test)
    assert data.n_train == 3
    assert data.X[:, 1].tolist() == [1, 2, 1, 0, 1]
    assert data.Y[3:].tolist() == [[1, 0], [0, 0]]


def test_a_pair_is_matched_by_name(write, refusal):
    train, test = write("a.csv", CLEAN), write("b.csv", "sad,happy,note,région,tempo\n1,0,new,west,7\n")
    with pytest.warns(UserWarning, match="b.csv: left out 'note'"):
        data = read_dataset(train, 2, test=test)
    assert (data.X[3].tolist(), data.Y[3].tolist()) == ([7, 0], [0, 1])
    test = write("c.csv", CLEAN.replace("happy", "glad"))
    assert "column 3 is 'glad', but 'happy'" in refusal(train, 2, test=test, blames=test)
