import os
import shutil
import subprocess
from functools import cache
from pathlib import Path

import numpy as np
import pytest

TESTS = Path(__file__).resolve().parent
DEFAULT_MIRROR = TESTS.parents[1] / "shared" / "data"


def has_latex():
    programs = all(map(shutil.which, ["pdflatex", "kpsewhich"]))
    return programs and subprocess.run(["kpsewhich", "booktabs.sty"], capture_output=True).returncode == 0


needs_latex = pytest.mark.skipif(not has_latex(), reason="needs pdflatex with the booktabs package")


@pytest.fixture(scope="session")
def mirror():
    folder = Path(os.environ.get("MLKNN_RW_MIRROR", DEFAULT_MIRROR)).resolve()
    if not folder.is_dir():
        pytest.skip("needs the public datasets: set MLKNN_RW_MIRROR to their folder")
    return folder


@pytest.fixture(scope="session")
def mulan():
    return TESTS / "reference" / "mulan"


@pytest.fixture(scope="session")
def public_dataset():
    """Loads a registered dataset from the mirror or the cache. It downloads one only on request."""
    from mlknn_rw import DatasetUnavailable, load_dataset
    from mlknn_rw.data._fetch import cache_folder

    source = os.environ.get("MLKNN_RW_MIRROR") or (DEFAULT_MIRROR if DEFAULT_MIRROR.is_dir() else "")
    if not source and not os.environ.get("MLKNN_RW_TEST_DOWNLOAD"):
        source = cache_folder()  # which is laid out like a mirror

    @cache
    def load(name):
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("MLKNN_RW_MIRROR", str(source))
            try:
                return load_dataset(name)
            except DatasetUnavailable:
                pytest.skip(f"needs the {name} dataset: set MLKNN_RW_MIRROR, or MLKNN_RW_TEST_DOWNLOAD=1")

    return load


@pytest.fixture
def problem():
    """Training features and labels, and test features: continuous, with imbalanced labels."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(110, 6)) * [1, 2, 5, 0.5, 1, 3]
    signal = (X / X.std(axis=0)) @ rng.normal(size=(6, 5)) + rng.normal(size=(110, 5))
    Y = (signal > np.quantile(signal, [0.5, 0.6, 0.75, 0.85, 0.9], axis=0).diagonal()).astype(int)
    return X[:80], Y[:80], X[80:]
