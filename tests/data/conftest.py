import json

import numpy as np
import pytest
from scipy import sparse

from mlknn_rw import DatasetError, read_dataset


@pytest.fixture(autouse=True)
def offline(mirror_folder, tmp_path, monkeypatch):
    """No test reaches a real address or the user's cache."""
    monkeypatch.setenv("MLKNN_RW_MIRROR", str(mirror_folder))
    monkeypatch.setenv("MLKNN_RW_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")


@pytest.fixture
def mirror_folder(tmp_path):
    (tmp_path / "mirror").mkdir()
    return tmp_path / "mirror"


@pytest.fixture(scope="session")
def manifest(mirror):
    if not (mirror / "manifest.json").is_file():
        pytest.skip("needs manifest.json, with the datasets' statistics, in the mirror")
    return json.loads((mirror / "manifest.json").read_text(encoding="utf-8"))["datasets"]


@pytest.fixture
def write(tmp_path):
    def write_file(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return write_file


@pytest.fixture
def refusal():
    """The message with which a file is refused, once it is seen to be one line that names the file."""

    def message_for(path, labels=None, *, blames=None, **options):
        with pytest.raises(DatasetError) as caught:
            read_dataset(path, labels, **options)
        message = str(caught.value)
        assert "\n" not in message
        assert message.startswith(str(blames or path))
        return message

    return message_for


@pytest.fixture
def assert_same():
    def check(data, expected):
        X, expected_X = (d.X.toarray() if sparse.issparse(d.X) else d.X for d in (data, expected))
        np.testing.assert_array_equal(X, expected_X)
        np.testing.assert_array_equal(data.Y, expected.Y)
        np.testing.assert_array_equal(data.categorical, expected.categorical)
        assert (data.feature_names, data.label_names) == (expected.feature_names, expected.label_names)

    return check


@pytest.fixture
def tagged_file(mirror):
    def find(name):
        if not (path := mirror.parent / "tagged" / name).is_file():
            pytest.skip(f"needs tagged/{name} beside the mirror")
        return path

    return find
