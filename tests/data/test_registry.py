from dataclasses import astuple

import numpy as np
import pytest
from scipy import io, sparse
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import cross_val_predict
from sklearn.neighbors import KNeighborsRegressor
from sklearn.preprocessing import maxabs_scale

from mlknn_rw import DatasetError, DatasetUnavailable, list_datasets, load_dataset
from mlknn_rw.cli._main import main
from mlknn_rw.data._registry import read_entry
from mlknn_rw.data._statistics import measure, registered

PUBLIC = [name for name in list_datasets() if read_entry(name).files]
SYNTHETIC = ["synthetic-dense", "synthetic-mixed", "synthetic-sparse"]


def arff(rows, columns, relation="mine"):
    attributes = "".join(f"@attribute a{column} real\n" for column in range(columns))
    return f"@relation '{relation}'\n{attributes}@data\n" + "{0 1}\n" * rows


def test_every_set_of_the_mirror_is_registered(manifest):
    assert set(manifest) <= set(list_datasets())


def test_the_command_lists_the_datasets_with_their_statistics(capsys):
    assert main(["--list-datasets"]) == 0
    rows = {name: rest for name, *rest in map(str.split, capsys.readouterr().out.splitlines()[1:])}
    assert list(rows) == list_datasets()
    assert rows["yeast"] == ["biology", "2417", "103", "14", "4.24", "7.2"]


@pytest.mark.parametrize("name", PUBLIC)
@pytest.mark.slow
def test_public_sets_have_their_known_statistics(name, manifest, public_dataset):
    if name not in manifest:
        pytest.skip(f"the manifest has no statistics for {name}")
    known = manifest[name]
    assert read_entry(name).files == [
        {key: f[key] for key in ("name", "url", "sha256")} for f in known["files"]
    ]
    if not known["available_here"]:
        pytest.skip(f"{name} is not in the mirror")
    data = public_dataset(name)
    X, counts = data.X, data.Y.sum(axis=0)
    assert sparse.issparse(X) == (known["format"] == "sparse-arff")
    # The collection's citations are cut to author, title and year.
    assert data.citation.startswith(known["citation"][:40]) and data.n_train is None
    assert astuple(registered(name)) == pytest.approx(astuple(measure(data)))
    assert ["identifier" in notice for notice in data.notices] == [True] * (name == "genbase")
    assert len(counts) == read_entry(name).n_labels
    X = sparse.csr_matrix(X)
    measured = {
        "instances": X.shape[0],
        "features": X.shape[1],
        "nominal_features": data.categorical.sum(),
        "labels": len(counts),
        "cardinality": counts.sum() / X.shape[0],
        "mean_ir": np.mean(counts.max() / counts[counts > 0]),
        "distinct_label_sets": len({row.tobytes() for row in np.packbits(data.Y, axis=1)}),
        "empty_label_sets": (~data.Y.any(axis=1)).sum(),
        "missing_values": np.isnan(X.data).sum(),
        "constant_features": (X.max(axis=0).toarray() == X.min(axis=0).toarray()).sum(),
        "duplicate_feature_rows": X.shape[0] - count_distinct_rows(X),
    }
    assert measured == pytest.approx({key: known["measured"][key] for key in measured}, abs=1e-6)


def count_distinct_rows(X):
    rows = map(slice, X.indptr[:-1], X.indptr[1:])
    return len({(X.indices[row].tobytes(), X.data[row].tobytes()) for row in rows})


def test_a_misspelt_name_gets_the_choices():
    with pytest.raises(DatasetError, match=r"did you mean 'yeast'\?.*choose from 20ng, .*yeast$"):
        load_dataset("yaest")


def test_bio3_says_how_to_supply_it():
    with pytest.raises(DatasetUnavailable, match=r"datasets\.bio3\.path=FILE"):
        load_dataset("bio3")


def test_the_registered_count_is_the_last_resort_for_ones_own_file(write):
    data = load_dataset("bio3", path=write("a.arff", arff(2, 10)))
    assert (data.name, data.Y.shape) == ("bio3", (2, 8))
    assert load_dataset("bio3", path=write("a.arff", arff(2, 10)), labels=3).Y.shape == (2, 3)
    assert load_dataset("bio3", path=write("b.arff", arff(2, 10, "b: -C 8"))).feature_names == ["a8", "a9"]


@pytest.mark.parametrize("folder", ["mirror", "cache"])
def test_bio3_is_found_in_the_mirror_or_the_cache(folder, write):
    path = write(f"{folder}/bio3/bio3.arff", arff(2, 10))
    assert load_dataset("bio3").Y.shape == (2, 8)
    path.unlink()
    io.savemat(path.with_suffix(".mat"), {"data": np.ones((3, 2)), "target": np.ones((8, 3))})
    assert load_dataset("bio3").Y.shape == (3, 8)


def test_mediamill_takes_the_first_5000_rows(write):
    assert load_dataset("mediamill", path=write("a.arff", arff(5003, 102))).Y.shape == (5000, 101)


def test_digits_light_the_segments_of_a_display():
    data = load_dataset("digit-segments")
    # scikit-learn's first ten images are the digits 0 to 9.
    assert data.Y[:10].sum(axis=1).tolist() == [6, 2, 5, 5, 4, 5, 6, 3, 7, 6]
    assert np.array(data.label_names)[data.Y[7] == 1].tolist() == ["top", "upper-right", "lower-right"]


@pytest.mark.parametrize("name", SYNTHETIC)
def test_synthetic_sets_are_repeatable_imbalanced_and_what_they_are_called(name, assert_same):
    data = load_dataset(name)
    assert_same(data, load_dataset(name))
    assert astuple(registered(name)) == pytest.approx(astuple(measure(data)))
    assert data.Y.mean(axis=0).max() > 5 * data.Y.mean(axis=0).min()
    assert sparse.issparse(data.X) == (name == "synthetic-sparse")
    assert data.categorical.any() == (name == "synthetic-mixed")


@pytest.mark.parametrize("name", SYNTHETIC)
def test_synthetic_sets_are_learnable_but_not_trivially(name):
    data = load_dataset(name)
    scores = cross_val_predict(KNeighborsRegressor(10), maxabs_scale(data.X), data.Y)
    assert 0.7 < roc_auc_score(data.Y, scores) < 0.97


@pytest.mark.parametrize("name", PUBLIC)
def test_the_registered_splits_are_the_published_ones(name, manifest):
    known = dict(manifest.get(name, {}).get("official_split", {}))
    if split := manifest.get(name, {}).get("split"):
        known = {"train": "first", "train_rows": split["train"]}
    if "files" in known:
        known["files"] = [{key: f[key] for key in ("name", "url", "sha256")} for f in known["files"]]
    assert read_entry(name).official_split == known


@pytest.mark.parametrize(
    ("name", "training"), [("emotions", slice(391)), ("medical", slice(-333, None)), ("birds", slice(322))]
)
def test_an_official_split_puts_its_training_rows_first(name, training, mirror, public_dataset, monkeypatch):
    monkeypatch.setenv("MLKNN_RW_MIRROR", str(mirror))
    whole, data = public_dataset(name), load_dataset(name, official=True)
    assert not (data.X[: data.n_train] != whole.X[training]).sum()
    np.testing.assert_array_equal(data.Y[: data.n_train], whole.Y[training])
    np.testing.assert_array_equal(data.Y[data.n_train :], np.delete(whole.Y, training, axis=0))


def test_an_official_split_in_files_of_its_own(mirror, public_dataset, monkeypatch):
    monkeypatch.setenv("MLKNN_RW_MIRROR", str(mirror))
    whole, data = public_dataset("flags"), load_dataset("flags", official=True)
    assert data.n_train == 129
    assert [file.name for file in data.sources] == ["flags-train.arff", "flags-test.arff", "flags.xml"]
    assert sorted(np.hstack([data.X, data.Y]).tolist()) == sorted(np.hstack([whole.X, whole.Y]).tolist())


def test_a_set_with_no_official_split_names_those_that_have_one():
    with pytest.raises(DatasetError, match="^cal500: .* bibtex, birds, .*yeast$"):
        load_dataset("cal500", official=True)
    with pytest.raises(DatasetError, match="not of mine.arff"):
        load_dataset("yeast", path="mine.arff", official=True)
