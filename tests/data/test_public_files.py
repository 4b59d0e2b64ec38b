"""Public files, read as a user's own, against the statistics in its manifest."""

import pytest
from scipy import sparse

from mlknn_rw import read_dataset

pytestmark = pytest.mark.filterwarnings("error")

# One of each layout. test_registry.py reads every set, with its registered labels.
NAMES = ["emotions", "flags", "medical", "enron", "genbase", "birds", "plantpseaac", "water-quality"]
NAMES += ["reuters-k500", "langlog", "slashdot", "chd49", "virusgo", "corel16k001", "rcv1-s1", "yahoo-arts"]


def check(folder, known, files):
    train, *test = (folder / file["name"] for file in files if not file["name"].endswith(".xml"))
    labels = known["labels"]["count"] if known["labels"]["method"] == "last" else None
    kinds = {"protein": "category"} if folder.name == "genbase" else None
    data = read_dataset(train, labels, test=test[0] if test else None, kinds=kinds)
    expected = [known["measured"][key] for key in ("instances", "features", "labels", "cardinality")]
    found = [*data.X.shape, data.Y.shape[1], data.Y.sum(axis=1).mean()]
    assert found == pytest.approx(expected, abs=1e-6), folder.name
    assert sparse.issparse(data.X) == (known["format"] == "sparse-arff"), folder.name


@pytest.mark.parametrize("form", ["dense-arff", "sparse-arff", "mat"])
def test_public_files_have_their_known_statistics(form, mirror, manifest):
    sets = {name: known for name, known in manifest.items() if name in NAMES}
    names = [name for name, known in sets.items() if known["format"] == form]
    assert names
    for name in names:
        check(mirror / name, sets[name], sets[name]["files"])
        if split := (sets[name].get("official_split") or {}).get("files"):
            check(mirror / name, sets[name], split)


def test_langlog_is_refused_without_its_xml(mirror, write, refusal):
    assert "may be stale" in refusal(write("llog.arff", (mirror / "langlog/llog.arff").read_bytes()))
