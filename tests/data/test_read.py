"""Which columns are the labels, and what is refused before any row is parsed."""

import pytest

from mlknn_rw import read_dataset


def arff(relation="plain"):
    attributes = "".join(f"@attribute {name} {{0,1}}\n" for name in ["red", "green", "blue", "black"])
    return f"@relation '{relation}'\n{attributes}@data\n1,0,0,1\n"


def xml(*names):
    labels = "".join(f'<label name="{name}"/>' for name in names)
    return f'<labels xmlns="http://mulan.sourceforge.net/labels">{labels}</labels>'


@pytest.mark.parametrize(("option", "names"), [("-C 2", ["red", "green"]), ("-C -1 -x", ["black"])])
def test_mekas_option_takes_either_sign(option, names, write):
    assert read_dataset(write("a.arff", arff(f"a: {option}"))).label_names == names


def test_the_argument_beats_an_xml_which_beats_mekas_option(write):
    path = write("a.arff", arff("a: -C 1"))
    write("a.xml", xml("green"))
    with pytest.warns(UserWarning, match="-C 1 in @relation declares 'red'"):
        assert read_dataset(path).label_names == ["green"]
    with pytest.warns(UserWarning, match="a.xml declares 'green'"):
        assert read_dataset(path, 1).label_names == ["black"]


def test_an_option_that_a_filter_may_have_outdated_gets_a_notice(write):
    with pytest.warns(UserWarning, match="may be stale"):
        read_dataset(write("a.arff", arff("a: -C 1-weka.filters.unsupervised.attribute.Remove-R1")))


def test_labels_come_in_file_order(write):
    path = write("a.arff", arff())
    for labels in [["black", "Green"], write("b.xml", xml("black", "green")), str(path.with_name("b.xml"))]:
        data = read_dataset(path, labels)
        assert (data.feature_names, data.label_names) == (["red", "blue"], ["green", "black"])
        assert data.Y.tolist() == [[0, 1]]


def test_one_xml_serves_a_train_and_a_test_file(write):
    write("a.xml", '<labels><label name="blue"><label name="black"/></label></labels>')
    data = read_dataset(write("A-train.arff", arff()), test=write("A-test.arff", arff()))
    assert data.label_names == ["blue", "black"]


def test_an_xml_label_that_the_file_lacks_gets_the_nearest(write, refusal):
    write("a.xml", xml("gren"))
    message = refusal(write("a.arff", arff()))
    assert "a.xml names the label 'gren', which is not a column (did you mean 'green'?)" in message


@pytest.mark.parametrize(("text", "cause"), [("<labels><label", "line 1"), ("<labels/>", "needs a <label")])
def test_a_damaged_xml_is_named(text, cause, write, refusal):
    assert cause in refusal(write("a.arff", arff()), blames=write("a.xml", text))


@pytest.mark.parametrize(
    ("labels", "cause"),
    [
        (None, "Every column is binary"),
        (4, "must leave a label and a feature"),
        (["red", "green", "blue", "black"], "leaves no feature"),
        (["red", "red"], "'red' twice"),
        *[(wrong, "not a positive count") for wrong in (0, -2, 1.5, True, [])],
    ],
)
def test_unusable_labels_are_refused(labels, cause, write, refusal):
    assert cause in refusal(write("a.arff", arff()), labels)


def test_unusable_paths_are_refused(tmp_path, write, refusal):
    assert "No such file" in refusal(tmp_path / "absent.csv")
    assert "is a folder" in refusal(tmp_path)
    assert "unknown format" in refusal(write("a.docx", "PK"))
    test = write("b.csv", "x,y\n1,0\n")
    assert "same format" in refusal(write("a.arff", arff()), test=test, blames=test)


def test_a_file_over_the_size_limit_is_refused(write, refusal, monkeypatch):
    monkeypatch.setattr("mlknn_rw.data._limits.MAX_FILE_BYTES", 10)
    assert "over the limit of 10" in refusal(write("a.arff", arff()))


def test_a_small_sparse_file_with_a_huge_label_matrix_is_refused(write, refusal):
    attributes = "".join(f"@attribute a{column} real\n" for column in range(5001))
    path = write("a.arff", f"@relation a\n{attributes}@data\n" + "{}\n" * 60_000)
    assert "60,000 rows by 5,000 labels is over the limit" in refusal(path, 5000)
