"""The datasets that have a name: one YAML file each."""

import os
from dataclasses import dataclass, field, replace
from importlib.resources import files
from pathlib import Path
from typing import Any

import yaml

from mlknn_rw.data._dataset import Dataset, DatasetError, DatasetUnavailable
from mlknn_rw.data._demo import GENERATORS
from mlknn_rw.data._fetch import cache_folder, fetch, supplied_file
from mlknn_rw.data._read import read_files
from mlknn_rw.data.readers._label_columns import Labels
from mlknn_rw.data.readers._table import suggest

_REGISTRY = "mlknn_rw._datasets"


@dataclass(frozen=True)
class Entry:
    """The keys of a registry file; datasets/README.md explains them."""

    description: str
    n_labels: int
    files: list[dict[str, str]] = field(default_factory=list)
    first_rows: int | None = None
    generator: str | None = None
    arguments: dict[str, Any] = field(default_factory=dict)
    citation: str | None = None


def list_datasets() -> list[str]:
    """The names that `load_dataset` accepts, in alphabetical order."""
    names = (file.name for file in files(_REGISTRY).iterdir())
    return sorted(name.removesuffix(".yaml") for name in names if name.endswith(".yaml"))


def load_dataset(name: str, *, path: str | os.PathLike[str] | None = None, labels: Labels = None) -> Dataset:
    """Load a registered dataset, downloading it on first use.

    ``MLKNN_RW_MIRROR`` names a folder or URL to use as the only source, and ``MLKNN_RW_CACHE`` the folder
    for downloads.

    Parameters
    ----------
    name : str
        One of `list_datasets()`.
    path : path, optional
        Your own file for this dataset, read in place of the registered ones.
    labels : int, list of str or path, optional
        As in `read_dataset`. If nothing else declares the labels, the registered count is used.

    Raises
    ------
    DatasetUnavailable
        If the files cannot be had, with one line that says what to do.
    DatasetError
        If the name is unknown or a file is malformed.

    Examples
    --------
    >>> load_dataset("digit-segments")
    Dataset('digit-segments': 1797 rows, 64 features, 7 labels)
    """
    entry = read_entry(name)
    if path is not None:
        data = _read(name, entry, [Path(path).expanduser()], labels)
    elif entry.files:
        data = _load_public(name, entry, labels)
    elif entry.generator:
        if labels is not None:
            raise DatasetError(f"{name}: its labels are generated, so labels= applies only with path=")
        data = GENERATORS[entry.generator](name, **entry.arguments)
    else:
        data = _load_supplied(name, entry, labels)
    rows = slice(entry.first_rows)
    # The papers cross-validate over all the rows, however the files divide them.
    return replace(data, X=data.X[rows], Y=data.Y[rows], n_train=None, citation=entry.citation)


def read_entry(name: str) -> Entry:
    names = list_datasets()
    if name not in names:
        raise DatasetError(
            f"unknown dataset {name!r}{suggest(str(name), names)}; choose from {', '.join(names)}"
        )
    return Entry(**yaml.safe_load(files(_REGISTRY).joinpath(f"{name}.yaml").read_text(encoding="utf-8")))


def _read(name: str, entry: Entry, paths: list[Path], labels: Labels) -> Dataset:
    return read_files(name, paths, labels, default_count=entry.n_labels, first_rows=entry.first_rows)


def _load_public(name: str, entry: Entry, labels: Labels) -> Dataset:
    paths = [fetch(name, **file) for file in entry.files]
    # Explicit labels, so that nothing unverified beside the files can change the result.
    xml = next((path for path in paths if path.suffix == ".xml"), None)
    if labels is None:
        labels = xml or entry.n_labels
    return _read(name, entry, [path for path in paths if path != xml], labels)


def _load_supplied(name: str, entry: Entry, labels: Labels) -> Dataset:
    with supplied_file(name) as path:
        if path is None:
            raise DatasetUnavailable(
                f"{name}: no public copy is known; if you have the file, pass datasets.{name}.path=FILE "
                f"(path=FILE in Python), or save it as {name}/{name}.arff or .mat in the mirror or in "
                f"{cache_folder()}"
            )
        return _read(name, entry, [path], labels)
