"""Reads a user's own files."""

import os
import warnings
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy import sparse

from mlknn_rw.data._dataset import Dataset, DatasetError
from mlknn_rw.data._limits import check_file_size
from mlknn_rw.data.readers._arff import read_arff
from mlknn_rw.data.readers._csv import read_csv
from mlknn_rw.data.readers._label_columns import Labels, by_name, find_label_columns, label_file, xml_beside
from mlknn_rw.data.readers._label_values import decode_labels
from mlknn_rw.data.readers._mat import read_mat
from mlknn_rw.data.readers._table import Columns, quote

_FORMATS = {".arff": "arff", ".csv": "csv", ".tsv": "csv", ".tab": "csv", ".txt": "csv", ".mat": "mat"}


def read_dataset(
    path: str | os.PathLike[str],
    labels: Labels = None,
    *,
    test: str | os.PathLike[str] | None = None,
    drop: str | Iterable[str] | None = None,
    groups: str | None = None,
) -> Dataset:
    """Read an ARFF, CSV, TSV or MATLAB file.

    Parameters
    ----------
    path : path
        The file. Its extension gives the format, and its stem names the dataset.
    labels : int, list of str or path, optional
        The number of labels (the last columns), their names, or a Mulan XML file. By default an XML file
        beside `path` is used, and failing that MEKA's ``-C`` option in the ARFF relation.
    test : path, optional
        The test file of a fixed split. Its rows follow the first `n_train` rows of the result.
    drop : str or list of str, optional
        Columns to leave out.
    groups : str, optional
        A column that is taken out of the features and becomes `Dataset.groups`.

    Returns
    -------
    Dataset
        Each of its `notices` is also issued as a warning.

    Raises
    ------
    DatasetError
        With one line that names the file, the place and the cause.
    """
    paths = [Path(file).expanduser() for file in (path, test) if file is not None]
    return read_files(paths[0].stem, paths, labels, drop=drop, groups=groups)


def read_files(
    name: str,
    paths: list[Path],
    labels: Labels,
    *,
    drop: str | Iterable[str] | None = None,
    groups: str | None = None,
    default_count: int | None = None,
    first_rows: int | None = None,
) -> Dataset:
    """Joins the rows of one or two files. An ARFF file is parsed no further than `first_rows`."""
    try:
        file_format = _common_format(paths)
        if file_format == "mat":
            if drop or groups:
                raise DatasetError(f"{paths[0]}: its columns have no names for drop= or groups=")
            return replace(read_mat(name, paths, labels), sources=(*paths, *label_file(labels)))
        table = read_arff(paths, first_rows) if file_format == "arff" else read_csv(paths)
    except OSError as error:
        raise DatasetError(f"{error.filename or paths[0]}: cannot read the file ({error.strerror})") from None
    labels = xml_beside(table.path) if labels is None else labels
    dataset = _split(name, table, find_label_columns(table, labels, default_count), drop, groups)
    dataset = replace(dataset, sources=(*paths, *label_file(labels)))
    for notice in dataset.notices:
        warnings.warn(notice, stacklevel=3)
    return dataset


def _common_format(paths: list[Path]) -> str:
    formats = [_FORMATS.get(path.suffix.lower(), "") for path in paths]
    for path, file_format in zip(paths, formats, strict=True):
        check_file_size(path)
        if path.is_dir():
            raise DatasetError(f"{path}: is a folder; name a data file in it")
        if not file_format:
            raise DatasetError(f"{path}: unknown format; save the data as one of {', '.join(_FORMATS)}")
        if file_format != formats[0]:
            raise DatasetError(f"{path}: the test file must have the same format as {paths[0]}")
    return formats[0]


def _split(
    name: str, table: Columns, label_columns: list[int], drop: str | Iterable[str] | None, groups: str | None
) -> Dataset:
    dropped = by_name(table, [drop] if isinstance(drop, str) else list(drop or []), "drop=")
    grouping = by_name(table, [groups] if groups else [], "groups=")
    Y = decode_labels(table, label_columns)
    _refuse_infinity(table)
    features = np.setdiff1d(np.arange(len(table.names)), label_columns + dropped + grouping)
    feature_notices = [text for column, text in table.feature_notices.items() if column in features]
    lines = table.origins.lines
    return Dataset(
        name,
        table.values[:, features],
        Y,
        categorical=np.array([table.categories[column] is not None for column in features]),
        feature_names=[table.names[column] for column in features],
        label_names=[table.names[column] for column in label_columns],
        n_train=len(lines[0]) if len(lines) == 2 else None,
        notices=(*table.notices, *feature_notices),
        groups=sparse.csr_matrix(table.values[:, grouping]).toarray().ravel() if grouping else None,
    )


def _refuse_infinity(table: Columns) -> None:
    values = table.values
    if np.isinf(values.data if sparse.issparse(values) else values).any():
        rows, columns = (abs(values) == np.inf).nonzero()
        raise DatasetError(
            f"{table.origins.place(rows[0])}: column {quote(table.names[columns[0]])} is infinite; "
            "use a finite number or a missing value"
        )
