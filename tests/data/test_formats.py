"""What is particular to each format, besides ARFF's and MATLAB's usual forms."""

import json
import struct
import sys
import zipfile
from io import BytesIO
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import io, sparse

from mlknn_rw import read_dataset

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

FILES = Path(__file__).parent / "files"
FRAME = pd.DataFrame(
    {"size": [0.5, 1.5, None], "zip": ["01003", "75001", "01003"], "tags": [["a"], ["a", "b"], []]}
)
X, Y = np.array([[0.5, 0], [0, 1.5], [2, 0]]), np.array([[1, 0, 1], [0, 1, 0], [1, 1, 0]])


@pytest.mark.parametrize(
    "text",
    [
        "1,0,the kettle leaks\n0,1,it came late\n1,1,late and cracked\n",
        "the kettle leaks,yes,no\nit came late,yes,yes\n",
        "the kettle leaks\tleak;noise\nit came late\tlate\nit hums\tnoise\n",
        "red,7,,1\nblue,5,0,1\ngreen,9,1,0\n",
        "0,1\n1,0\n5,1\n",
    ],
)
def test_a_row_of_data_is_never_taken_for_a_header(text, write, refusal):
    assert "line 1: this looks like data; pass header=False" in refusal(write("a.csv", text), 1)


@pytest.mark.parametrize("header", ["name,2019,2020,y", "id,0,1,2", "x,y,n,t"])
def test_a_header_may_have_numbers_and_short_names(header, write):
    assert len(read_dataset(write("a.csv", f"{header}\nAnn,3,5,1\nBob,4,6,0\n"), 1).Y) == 2


@pytest.mark.parametrize("labels", ["2", 1, ["2"], None])
def test_where_the_cells_cannot_tell_the_error_names_header(labels, write, refusal):
    assert "header=False" in refusal(write("a.tsv", "it leaks\tleak\nit came late\tlate hum\n"), labels)


def test_header_settles_the_doubt_and_loses_no_row(write):
    path = write("a.csv", "400,,,1\n410,2,3,0\n420,4,5,1\n")
    assert read_dataset(path, 1, header=False).X[:, 0].tolist() == [400, 410, 420]
    assert read_dataset(write("b.csv", "400,410,1\n2,3,0\n"), 1, header=True).feature_names == ["400", "410"]


@pytest.mark.parametrize("last", ["Total,21,3", "Gesamt,21,3", ",21,3", "TOTAL,,3", "Average,3.5,"])
def test_a_last_row_of_totals_is_skipped_with_a_notice(last, write):
    rows = "".join(f"{'ab'[row % 2]},{row},{row % 2}\n" for row in range(1, 7))
    data = read_dataset(write("a.csv", f"kind,size,y\n{rows}{last}\n"), 1)
    assert len(data.Y) == 6 and "line 8: skipped the last row, which holds totals" in data.notices[0]


@pytest.mark.parametrize("rows", ["a,1,1\nb,2,0\nc,3,1\n", "partial,1,1\nnone,2,0\ntotal,7,1\n"])
def test_a_row_that_only_resembles_totals_stays(rows, write):
    assert len(read_dataset(write("a.csv", f"kind,size,y\n{rows}"), 1).Y) == 3


@pytest.mark.parametrize(
    "text",
    [
        *(FRAME.to_json(orient=orient) for orient in ("records", "columns", "index", "split")),
        FRAME.to_json(orient="table", index=False),
        FRAME.to_json(orient="records", lines=True),
        json.dumps(FRAME.to_dict("list"), indent=2),
    ],
)
def test_every_layout_of_json_gives_the_same_dataset(text, write, assert_same):
    for name in ("a.json", "a.jsonl") if text[0] == "[" else ["a.json"]:
        assert_same(read_dataset(write(name, text), "tags"), read_dataset(FRAME, "tags"))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.jsonl", '{"x": 1}\n\n{"x": ', "line 3: not valid JSON"),
        ("a.jsonl", '{"x": 1}\n[1]', "line 2: expected a record"),
        ("a.json", '{"train": [{"x": 1}], "test": []}', "holds no single table"),
        ("a.json", "[" * 100_000, "too deep"),
        ("a.json", "[]", "empty"),
        ("a.npz", "PK", "cannot be unpacked"),
    ],
    ids=lambda value: value[-20:],
)
def test_faults_name_their_place_and_cause(name, content, cause, write, refusal):
    assert cause in refusal(write(name, content), "x")


def test_parquet_names_its_extra_and_its_damage(write, refusal, monkeypatch):
    pytest.importorskip("pyarrow")
    assert "not a Parquet file" in refusal(write("a.parquet", (FILES / "lists.parquet").read_bytes()[:-9]))
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    assert "mlknn-rw[parquet]" in refusal(FILES / "lists.parquet")


@pytest.mark.parametrize(
    "file", ["notes.jsonl", "records.json", "lists.parquet", "sparse_X.npz", "fasttext.txt"]
)
def test_the_size_limits_cover_every_format(file, refusal, monkeypatch):
    if file.endswith("parquet"):
        pytest.importorskip("pyarrow")
    monkeypatch.setattr("mlknn_rw.data._limits.MAX_ROWS", 2)
    assert "over the limit of 2 rows" in refusal(FILES / file)


def test_an_npz_file_holds_both_matrices_or_a_split_or_one(tmp_path):
    np.savez(tmp_path / "a.npz", X=X, Y=Y)
    np.savez_compressed(tmp_path / "b.npz", X_train=X[:2], y_train=Y[:2], X_test=X[2:], y_test=Y[2:])
    np.savez(tmp_path / "x.npz", X)
    sparse.save_npz(tmp_path / "y.npz", sparse.coo_array(Y))
    for name, labels, n_train in [("a.npz", None, None), ("b.npz", None, 2), ("x.npz", "y.npz", None)]:
        data = read_dataset(tmp_path / name, labels)
        assert (data.X.tolist(), data.Y.tolist(), data.n_train) == (X.tolist(), Y.tolist(), n_train)
    assert read_dataset(FILES / "sparse_X.npz", "sparse_Y.npz").X[1, 1] == 1.5


def test_an_npz_file_is_never_unpickled(tmp_path, refusal, monkeypatch):
    np.savez(tmp_path / "a.npz", X=X.astype(object), Y=Y)
    monkeypatch.setattr("pickle.load", lambda *_, **__: pytest.fail("unpickled"))
    assert "not a numeric matrix" in refusal(tmp_path / "a.npz")


@pytest.mark.parametrize("name", ["a.txt", "a.train", "a.valid"])
def test_fasttext_lines_under_any_name(name, write):
    data = read_dataset(write(name, "__label__a oak, pine\n\nelm __label__b __label__a\nash\n"))
    assert data.Y.tolist() == [[1, 0], [1, 1], [0, 0]]
    assert data.feature_names == ["text:ash", "text:elm", "text:oak", "text:pine"]


@pytest.mark.parametrize("others", [[], ["LICENSE", "README.txt"]])
def test_a_zips_data_may_be_named_like_its_notes(others, tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        for name in ["licenses.csv", *others]:
            archive.writestr(name, "a,y\n1.5,0\n")
    assert read_dataset(tmp_path / "a.zip", 1).X.tolist() == [[1.5]]


@pytest.mark.parametrize("compressed", [False, True])
def test_a_sparse_logical_matrix_meets_the_sparse_limit(compressed, tmp_path, refusal, monkeypatch):
    monkeypatch.setattr("mlknn_rw.data._limits.MAX_DENSE_CELLS", 100)
    flags, path = np.eye(20, 15, dtype=bool), tmp_path / "a.mat"
    io.savemat(path, {"data": sparse.csc_matrix(flags), "target": flags[:, :2]}, do_compression=compressed)
    assert read_dataset(path).X.shape == (20, 15)
    io.savemat(path, {"data": flags, "target": flags[:, :2]}, do_compression=compressed)
    assert "over the limit" in refusal(path)


def test_a_matlab_string_beside_the_matrices_is_passed_over(write):
    def element(kind, data):
        return struct.pack("<II", kind, len(data)) + data + b"\0" * (-len(data) % 8)

    opaque = element(6, struct.pack("<II", 17, 0)) + b"".join(
        element(1, t) for t in (b"s", b"MCOS", b"string")
    )
    reference = element(6, struct.pack("<II", 13, 0)) + element(5, struct.pack("<ii", 1, 1)) + element(1, b"")
    plain = BytesIO()
    io.savemat(plain, {"data": X, "target": Y[:, :1]})
    content = plain.getvalue() + element(14, opaque + element(14, reference + element(6, b"\0" * 4)))
    assert read_dataset(write("a.mat", content)).X.tolist() == X.tolist()


@pytest.mark.parametrize(
    ("pattern", "text", "expected"),
    [
        ("HH:mm z", "00:00 EST", 18_000_000),
        ("HH:mm z", "02:00 GMT+01:00", 3_600_000),
        ("HH:mm:ss.S", "00:00:00.5", 5),
    ],
)
def test_an_arff_date_is_read_as_java_reads_it(pattern, text, expected, write):
    header = f'@relation r\n@attribute t date "yyyy-MM-dd {pattern}"\n@attribute y {{0,1}}\n@data\n'
    assert read_dataset(write("a.arff", f'{header}"1970-01-01 {text}",1\n'), 1).X[0, 0] == expected


def test_an_arff_file_gives_its_row_weights(write, refusal):
    header = "@relation r\n@attribute x real\n@attribute y {0,1}\n@data\n"
    path, plain = (
        write("a.arff", header + "1.5,1,{2.5}\n{0 2.5}, {0}\n"),
        write("b.arff", header + "3.5,0 {1}"),
    )
    assert read_dataset(plain, 1).sample_weight is None
    assert read_dataset(path, 1, test=plain).sample_weight.tolist() == [2.5, 0, 1]
    assert "line 5: the row's weight is -1" in refusal(write("c.arff", header + "1,1,{-1}\n"), 1)


def test_an_arff_pair_is_matched_by_name(write):
    x, hue, y = "@attribute x real\n", "@attribute hue {red,blue}\n", "@attribute y {0,1}\n"
    test = write("b.arff", f"@relation r\n{y}{hue.replace('red,blue', 'blue,red')}{x}@data\n0,red,2.5\n")
    data = read_dataset(write("a.arff", f"@relation r\n{x}{hue}{y}@data\n1.5,blue,1\n"), 1, test=test)
    assert (data.X.tolist(), data.Y.tolist()) == ([[1.5, 1], [2.5, 0]], [[1], [0]])
