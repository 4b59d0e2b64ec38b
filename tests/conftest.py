import os
from functools import cache
from pathlib import Path

import numpy as np
import pytest

SHARED = Path(__file__).resolve().parents[2] / "shared"


def _folder(variable, default, what):
    folder = Path(os.environ.get(variable, default)).resolve()
    if not folder.is_dir():
        pytest.skip(f"needs {what}: set {variable} to their folder")
    return folder


@pytest.fixture(scope="session")
def mirror():
    return _folder("MLKNN_RW_MIRROR", SHARED / "data", "the public datasets")


@pytest.fixture(scope="session")
def mulan():
    return _folder("MLKNN_RW_MULAN", SHARED / "reference" / "mulan", "Mulan's reference outputs")


@pytest.fixture(scope="session")
def public_dataset(mirror):
    """Loads a registered dataset from the mirror, never from the network."""
    from mlknn_rw import load_dataset

    @cache
    def load(name):
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("MLKNN_RW_MIRROR", str(mirror))
            return load_dataset(name)

    return load


@pytest.fixture
def problem():
    """Training features and labels, and test features: continuous, with imbalanced labels."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(110, 6)) * [1, 2, 5, 0.5, 1, 3]
    signal = (X / X.std(axis=0)) @ rng.normal(size=(6, 5)) + rng.normal(size=(110, 5))
    Y = (signal > np.quantile(signal, [0.5, 0.6, 0.75, 0.85, 0.9], axis=0).diagonal()).astype(int)
    return X[:80], Y[:80], X[80:]
