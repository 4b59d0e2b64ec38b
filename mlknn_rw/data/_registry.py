"""The datasets that have a name: one YAML file each."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from importlib.resources import files
from pathlib import Path
from typing import Any

import numpy as np
import yaml

from mlknn_rw.data._dataset import Dataset
from mlknn_rw.data._demo import GENERATORS
from mlknn_rw.data._errors import DatasetError, DatasetUnavailable
from mlknn_rw.data._fetch import cache_folder, fetch, supplied_file
from mlknn_rw.data._read import Options, read_files
from mlknn_rw.data._wording import suggest
from mlknn_rw.data.labels._argument import Count, Labels, Names, read_xml
from mlknn_rw.data.labels._unknown import Unknown
from mlknn_rw.utils._types import Array

_REGISTRY = "mlknn_rw._datasets"


@dataclass(frozen=True)
class Entry:
    """The keys of a registry file; datasets/README.md explains them."""

    description: str
    n_labels: int
    domain: str | None = None
    labels_first: bool = False
    statistics: dict[str, Any] = field(default_factory=dict)
    files: list[dict[str, str]] = field(default_factory=list)
    first_rows: int | None = None
    generator: str | None = None
    arguments: dict[str, Any] = field(default_factory=dict)
    official_split: dict[str, Any] = field(default_factory=dict)
    citation: str | None = None


def list_datasets() -> list[str]:
    """List the registered datasets.

    Returns
    -------
    list of str
        The names that `load_dataset` accepts, in alphabetical order.
    """
    names = (file.name for file in files(_REGISTRY).iterdir())
    return sorted(name.removesuffix(".yaml") for name in names if name.endswith(".yaml"))


def load_dataset(
    name: str,
    *,
    path: str | os.PathLike[str] | None = None,
    labels: Labels = None,
    drop: str | Iterable[str] | None = None,
    groups: str | None = None,
    unknown: Unknown = None,
    kinds: Mapping[Any, str] | None = None,
    official: bool = False,
) -> Dataset:
    """Load a registered dataset, downloading it on first use.

    ``MLKNN_RW_MIRROR`` names a folder or URL to use as the only source, and ``MLKNN_RW_CACHE`` the folder
    for downloads.

    Parameters
    ----------
    name : str
        One of `list_datasets()`.
    path : path, optional
        Your own file for this dataset, read in place of the registered ones.
    labels : int, str, list of str or path, optional
        As in `read_dataset`. If nothing else declares the labels, the registered count is used.
    drop : str or list of str, optional
        Columns to leave out.
    groups : str, optional
        A column that is taken out of the features and becomes `Dataset.groups`.
    unknown : {"mask", "negative", "drop"} or dict, optional
        As in `read_dataset`.
    kinds : dict, optional
        As in `read_dataset`.
    official : bool, default=False
        Give the published split: its training rows come first, and `n_train` counts them.

    Returns
    -------
    Dataset
        With `X` of shape (n_samples, n_features) and `Y` of shape (n_samples, n_labels).

    Raises
    ------
    DatasetUnavailable
        If the files cannot be had, with one line that says what to do.
    DatasetError
        If the name is unknown, a file is malformed, or there is no published split to give.

    Examples
    --------
    >>> load_dataset("digit-segments")
    Dataset('digit-segments': 1797 rows, 64 features, 7 labels)
    """
    entry = read_entry(name)
    if official:
        _require_official_split(name, entry, path)
    split = entry.official_split if official else {}
    count = Count(entry.n_labels, entry.labels_first, f"the registered count of {entry.n_labels}")
    options = Options(labels, drop=drop, groups=groups, unknown=unknown, kinds=kinds)

    def read(paths: list[Path], registered: Count | Names | None = None) -> Dataset:
        return read_files(name, paths, options, registered, count, entry.first_rows)

    if path is not None:
        data = read([Path(path).expanduser()])
    elif entry.files:
        xml = [file for file in entry.files if file["name"].endswith(".xml")]
        paths = [fetch(name, **file) for file in split.get("files", entry.files) if file not in xml]
        # Explicit labels, so that nothing unverified beside the files can change the result.
        data = read(paths, read_xml(fetch(name, **xml[0])) if xml else count)
    elif entry.generator:
        if labels is not None or drop or groups or kinds:
            raise DatasetError(f"{name}: it is generated, so labels=, drop=, groups= and kinds= need path=")
        data = GENERATORS[entry.generator](name, **entry.arguments)
    else:
        with supplied_file(name) as supplied:
            if supplied is None:
                raise _no_public_copy(name)
            data = read([supplied])
    rows, n_train = _arrange_rows(data, entry, split)
    data = data.take(rows) if n_train or entry.first_rows else data
    return data.replace(n_train=n_train, citation=entry.citation)


def read_entry(name: str) -> Entry:
    names = list_datasets()
    if name not in names:
        raise DatasetError(
            f"unknown dataset {name!r}{suggest(str(name), names)}; choose from {', '.join(names)}"
        )
    return Entry(**yaml.safe_load(files(_REGISTRY).joinpath(f"{name}.yaml").read_text(encoding="utf-8")))


def _require_official_split(name: str, entry: Entry, path: str | os.PathLike[str] | None) -> None:
    if not entry.official_split:
        having = [other for other in list_datasets() if read_entry(other).official_split]
        raise DatasetError(f"{name}: no published split is registered; these have one: {', '.join(having)}")
    if path is not None:
        raise DatasetError(
            f"{name}: the published split is of the registered files, not of {path}; "
            "give your own split as a training file and test="
        )


def _arrange_rows(data: Dataset, entry: Entry, split: dict[str, Any]) -> tuple[Array | slice, int | None]:
    """The rows to keep, in order, and how many of them are for training."""
    if not split:  # The papers cross-validate over all the rows, however the files divide them.
        return slice(entry.first_rows), None
    if "files" in split:
        return slice(None), data.n_train
    n_train = split["train_rows"]
    return np.roll(np.arange(len(data.Y)), n_train if split["train"] == "last" else 0), n_train


def _no_public_copy(name: str) -> DatasetUnavailable:
    return DatasetUnavailable(
        f"{name}: no public copy is known; if you have the file, pass datasets.{name}.path=FILE "
        f"(path=FILE in Python), or save it as {name}/{name}.arff or .mat in the mirror or in "
        f"{cache_folder()}"
    )
