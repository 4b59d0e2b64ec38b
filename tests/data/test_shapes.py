"""One table, held in each of the ways that people hold theirs."""

import bz2
import gzip
import lzma
import zipfile

import numpy as np
import pandas as pd
import pytest
from scipy import io, sparse
from sklearn.datasets import dump_svmlight_file
from sklearn.feature_extraction.text import CountVectorizer

from mlknn_rw import Dataset, DatasetError, compare, read_dataset
from mlknn_rw.cli._main import main

LABELS = ["calm", "happy", "sad"]
RNG = np.random.default_rng(0)
X = RNG.normal(size=(40, 3)).round(3)
Y = (X + RNG.normal(scale=0.5, size=X.shape) > 0).astype(int)
SONGS = pd.DataFrame(X, columns=["x0", "x1", "x2"]).join(pd.DataFrame(Y, columns=LABELS))
FEATURES = SONGS.drop(columns=LABELS)
TAGS = [[name for name, has in zip(LABELS, row, strict=True) if has] for row in Y]
IDS = [f"s{number}" for number in RNG.permutation(40)]


def saved(frame, path, **options):
    (frame.to_excel if path.suffix == ".xlsx" else frame.to_csv)(path, index=False, **options)
    return path


def tagged(join):
    return lambda at: (saved(FEATURES.assign(moods=list(map(join, TAGS))), at / "a.csv"), {"labels": "moods"})


def packed(suffix, pack):
    def save(at):
        (at / f"a.csv{suffix}").write_bytes(pack(SONGS.to_csv(index=False).encode()))
        return at / f"a.csv{suffix}", {"labels": 3}

    return save


def zipped_with_its_xml(at):
    with zipfile.ZipFile(at / "a.zip", "w") as archive:
        archive.writestr("songs/a.csv", SONGS.to_csv(index=False))
        archive.writestr("songs/a.xml", f"<labels>{''.join(f'<label name={n!r}/>' for n in LABELS)}</labels>")
        archive.writestr("songs/README.txt", "Forty songs.")
        archive.writestr("__MACOSX/songs/._a.csv", "")
    return at / "a.zip", {}


def second_file(suffix, labels):
    def save(at):
        other = saved(labels.assign(ID=IDS).sample(frac=1, random_state=0), at / f"moods{suffix}")
        return saved(FEATURES.assign(id=IDS), at / "a.csv"), {"labels": str(other)}

    return save


def libsvm(name, header="", **options):
    def save(at):
        with (at / name).open("wb") as file:
            file.write(header.encode())
            dump_svmlight_file(X, Y, file, multilabel=True, **options)
        return at / name, {"labels": LABELS}

    return save


def matlab(**variables):
    def save(at):
        io.savemat(at / "a.mat", variables)
        return at / "a.mat", {"labels": LABELS}

    return save


SHAPES = {
    "labels first": lambda at: (saved(SONGS[[*LABELS, *FEATURES]], at / "a.csv"), {"labels": "first:3"}),
    "an id last": lambda at: (saved(SONGS.assign(id=IDS), at / "a.csv"), {"labels": 3, "drop": ["id"]}),
    "workbook": lambda at: (saved(SONGS, at / "a.xlsx"), {"labels": 3}),
    "workbook with a margin": lambda at: (saved(SONGS, at / "a.xlsx", startrow=2, startcol=1), {"labels": 3}),
    **{f"tags with {mark!r}": tagged(mark.join) for mark in (",", ", ", ";", "|", " ")},
    "tags as a Python list": tagged(repr),
    "tags in angles": tagged(lambda tags: "".join(f"<{tag}>" for tag in tags)),
    "gz": packed(".gz", gzip.compress),
    "bz2": packed(".bz2", bz2.compress),
    "xz": packed(".xz", lzma.compress),
    "zip": zipped_with_its_xml,
    "second file": second_file(".csv", SONGS[LABELS]),
    "second workbook of tags": second_file(".xlsx", pd.DataFrame({"moods": list(map("|".join, TAGS))})),
    "libsvm": libsvm("a.svm", zero_based=False),
    "libsvm from 0": libsvm("a.txt"),
    "extreme": libsvm("train.txt", "40 3 3\n"),
    "mat, targets": matlab(data=X, targets=2 * Y.T - 1),
    "mat, class": matlab(**{"dataset": X, "class": Y}),
    "mat, split": matlab(X_train=X[:30], Y_train=Y[:30], X_test=X[30:], Y_test=Y[30:]),
}


@pytest.fixture(scope="module")
def clean_scores():
    return compare(["mlknn"], [Dataset("songs", X, Y)], "cv5").scores["value"]


@pytest.mark.filterwarnings("ignore:.*split at spaces")
@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_gives_the_same_rows_and_scores(shape, tmp_path, assert_same, clean_scores):
    path, options = SHAPES[shape](tmp_path)
    assert_same(read_dataset(path, **options), Dataset("songs", X, Y, label_names=LABELS))
    if shape != "mat, split":
        np.testing.assert_allclose(compare(["mlknn"], [path], "cv5", **options).scores["value"], clean_scores)


@pytest.mark.parametrize("shape", ["labels first", "an id last", "tags with '|'", "second file", "zip"])
def test_the_command_takes_them_and_says_what_it_read(shape, tmp_path, capsys, clean_scores):
    path, options = SHAPES[shape](tmp_path)
    words = [f"{key}={value}".replace("'", "") for key, value in options.items()]
    assert not main(
        [f"data={path}", *words, "method=mlknn", "protocol=cv5", f"output={tmp_path}/out", "n_jobs=1"]
    )
    np.testing.assert_allclose(pd.read_csv(tmp_path / "out/scores.csv")["value"], clean_scores, atol=1e-6)
    printed = "".join(capsys.readouterr())
    assert "40 rows, 3 features (3 numeric)" in printed and "calm, happy, sad" in printed
    assert "calm, happy, sad" in (tmp_path / "out/report.html").read_text(encoding="utf-8")


def test_a_data_frame_is_read_as_its_file_is(assert_same):
    clean = Dataset("songs", X, Y, label_names=LABELS)
    assert_same(read_dataset(SONGS.assign(id=IDS), 3, drop="id"), clean)
    assert_same(read_dataset(FEATURES.assign(moods=TAGS), "moods"), clean)
    assert_same(Dataset("songs", FEATURES, pd.Series(map(", ".join, TAGS))), clean)
    held_sparse = Dataset("songs", FEATURES.astype(pd.SparseDtype(float, 0)), SONGS[LABELS])
    assert sparse.issparse(held_sparse.X)
    assert_same(held_sparse, clean)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda moods: moods.iloc[1:], "which has no row in"),
        (lambda moods: pd.concat([moods, moods.iloc[:1]]), "again; it must not repeat"),
        (lambda moods: moods.rename(columns={"id": "song"}), "to join on it, give it the same name"),
    ],
)
def test_a_file_of_labels_that_does_not_match_is_refused(change, cause, tmp_path):
    labels = saved(change(SONGS[LABELS].assign(id=IDS)), tmp_path / "moods.csv")
    with pytest.raises(DatasetError, match=cause):
        read_dataset(saved(FEATURES.assign(id=IDS), tmp_path / "a.csv"), labels)


@pytest.mark.parametrize("suffix", [".gz", ".bz2", ".zip"])
def test_the_size_limit_holds_for_the_unpacked_size(suffix, tmp_path, refusal, monkeypatch):
    path = saved(pd.DataFrame({"a": [0] * 50_000, "b": 1}), tmp_path / f"a.csv{suffix}")
    monkeypatch.setenv("MLKNN_RW_LIMIT_FACTOR", "1e-4")
    assert path.stat().st_size < 5_000
    assert "its unpacked size is over the limit of 50,000 bytes" in refusal(path, 1)


def test_an_arff_date_is_milliseconds_as_in_weka(write):
    header = '@relation r\n@attribute day date "dd/MM/yyyy HH:mm"\n@attribute y {0,1}\n@data\n'
    data = read_dataset(write("a.arff", header + '"02/01/1970 00:01",1\n?,0\n'), 1)
    np.testing.assert_array_equal(data.X[:, 0], [86_460_000, np.nan])


WORDS = np.array(["rain", "sun", "wind", "snow", "fog", "hail", "heat", "frost"])
TEXTS = [" ".join([*RNG.choice(WORDS, 4), f"own{row}"]) for row in range(40)]


def test_free_text_is_counted_as_scikit_learn_counts_it_and_short_text_is_a_category(tmp_path):
    frame = pd.DataFrame({"text": TEXTS, "city": ["New York", "Oslo"] * 20}).join(SONGS[LABELS])
    with pytest.warns(UserWarning, match="'text' is free text"):
        data = read_dataset(saved(frame, tmp_path / "a.xlsx"), 3)
    np.testing.assert_array_equal(data.X[:, :-1].toarray(), CountVectorizer().fit_transform(TEXTS).toarray())
    assert data.categorical.nonzero()[0].tolist() == [data.X.shape[1] - 1]
