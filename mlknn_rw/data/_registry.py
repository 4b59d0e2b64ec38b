"""The datasets that have a name."""

import os
from importlib.resources import files
from pathlib import Path
from typing import Any

import arff
import numpy as np
import yaml
from scipy import sparse

from mlknn_rw.data._dataset import Dataset, DatasetUnavailable
from mlknn_rw.data._demo import GENERATORS


def list_datasets() -> list[str]:
    """The names that `load_dataset` accepts."""
    names = (file.name for file in files("mlknn_rw._datasets").iterdir())
    return sorted(name.removesuffix(".yaml") for name in names if name.endswith(".yaml"))


def load_dataset(name: str, *, path: Any = None, labels: Any = None) -> Dataset:
    """Load a registered dataset from the mirror."""
    entry = yaml.safe_load(files("mlknn_rw._datasets").joinpath(f"{name}.yaml").read_text("utf-8"))
    if "generator" in entry:
        return GENERATORS[entry["generator"]](name, **entry.get("arguments", {}))
    folder = Path(os.environ.get("MLKNN_RW_MIRROR", "")) / name
    if not folder.is_dir():
        raise DatasetUnavailable(f"{name}: not in the mirror; set MLKNN_RW_MIRROR")
    texts = [(folder / f["name"]).read_text("utf-8") for f in entry["files"] if f["name"].endswith(".arff")]
    parts = [arff.loads(text, encode_nominal=True) for text in texts]
    table = np.vstack([np.array(part["data"], dtype=float) for part in parts])
    names = [name.replace("\\'", "'") for name, _ in parts[0]["attributes"]]
    nominal = np.array([isinstance(kind, list) for _, kind in parts[0]["attributes"]])
    d = len(names) - entry["n_labels"]
    X = sparse.csr_matrix(table[:, :d]) if texts[0].rstrip().endswith("}") else table[:, :d]
    return Dataset(name, X, table[:, d:], nominal[:d], names[:d], names[d:], citation=entry.get("citation"))
