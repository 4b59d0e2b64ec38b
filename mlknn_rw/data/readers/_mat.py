"""Reads the MATLAB files in which multi-label data is usually shared."""

from collections.abc import Callable
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
from scipy import io, sparse

from mlknn_rw.data._dataset import Dataset, DatasetError
from mlknn_rw.data._limits import check_shape
from mlknn_rw.data.readers._mat_variables import Declared, choose_variables, is_matrix
from mlknn_rw.data.readers._source import Source
from mlknn_rw.data.readers._table import LabelMatrix, Origins, RawTable
from mlknn_rw.data.readers._unknown import MASK
from mlknn_rw.utils._types import Matrix

_HDF5_VERSION = 2


@dataclass
class _Part:
    path: Path
    x_name: str
    y_name: str
    X: Matrix
    Y: Matrix
    # None while the target is square, so that its shape cannot tell.
    labels_by_rows: bool | None


def read_mat(sources: list[Source]) -> RawTable:
    paths = [source.path for source in sources]
    notices: list[str] = []
    parts = [part for source in sources for part in _read_parts(source, notices)]
    if len(parts) > 2:
        raise DatasetError(f"{paths[0]}: a file with both train_data and test_data takes no second file")
    known = next((part.labels_by_rows for part in parts if part.labels_by_rows is not None), None)
    sets = [_to_dataset(part, known) for part in parts]
    first, last = sets[0], sets[-1]
    if (first.X.shape[1], first.Y.shape[1]) != (last.X.shape[1], last.Y.shape[1]):
        raise DatasetError(
            f"{paths[-1]}: the test part has {last.X.shape[1]} features and {last.Y.shape[1]} labels, "
            f"but the training part has {first.X.shape[1]} and {first.Y.shape[1]}"
        )
    is_sparse = any(sparse.issparse(part.X) for part in sets)
    check_shape(paths[0], sum(len(part.Y) for part in sets), first.X.shape[1], dense=not is_sparse)
    matrices = [part.X for part in sets]
    return RawTable(
        first.feature_names,
        Origins([part.path for part in parts], [range(1, len(part.Y) + 1) for part in sets], "example"),
        sparse.vstack(list(map(sparse.csr_matrix, matrices)), "csr") if is_sparse else np.vstack(matrices),
        labels=LabelMatrix(
            np.vstack([np.where(part.known, part.Y, MASK) for part in sets]),
            first.label_names,
            parts[0].y_name,
        ),
        notices=notices,
    )


def _call_scipy(function: Callable[..., Any], source: Source, **options: Any) -> Any:
    try:
        return function(BytesIO(source.content), **options)
    except Exception as error:  # scipy raises a different type for each kind of damage.
        raise DatasetError(f"{source.path}: not a MATLAB file, or damaged or cut off ({error!r})") from None


def _read_parts(source: Source, notices: list[str]) -> list[_Part]:
    if _call_scipy(io.matlab.matfile_version, source)[0] == _HDF5_VERSION:
        raise DatasetError(
            f"{source.path}: MATLAB's v7.3 format is not supported; save it again with save(..., '-v7')"
        )
    declared = {name: (shape, kind) for name, shape, kind in _call_scipy(io.whosmat, source)}
    pairs, remarks = choose_variables(source.path, declared)
    notices += remarks
    return [_read_part(source, x_name, y_name, declared, notices) for x_name, y_name in pairs]


def _read_part(source: Source, x_name: str, y_name: str, declared: Declared, notices: list[str]) -> _Part:
    path = source.path
    for name in (x_name, y_name):
        if not is_matrix(declared, name):
            shape, kind = declared[name]
            raise DatasetError(f"{path}: {name} is a {kind} array of shape {shape}, not a numeric matrix")
    (x_shape, x_kind), (y_shape, _) = declared[x_name], declared[y_name]
    rows = next((size for size in x_shape if size in y_shape), None)
    if rows is None:
        raise DatasetError(f"{path}: {x_name} {x_shape} and {y_name} {y_shape} share no number of rows")
    if sorted(x_shape) == sorted(y_shape) and rows < max(x_shape):
        notices.append(
            f"{path}: {x_name} {x_shape} was read as {rows} examples; transpose it if it has {max(x_shape)}"
        )
    features_by_rows, labels_by_rows = x_shape[0] != rows, y_shape[0] != rows
    check_shape(path, rows, sum(x_shape) - rows, dense=x_kind != "sparse", what="features")
    check_shape(path, rows, sum(y_shape) - rows, dense=True, what="labels")

    variables = _call_scipy(io.loadmat, source, variable_names=[x_name, y_name])
    X, Y = variables[x_name], variables[y_name]
    if np.iscomplexobj(X) or np.iscomplexobj(Y):
        raise DatasetError(f"{path}: {x_name} or {y_name} holds complex numbers")
    orientation = None if y_shape[0] == y_shape[1] else labels_by_rows
    return _Part(path, x_name, y_name, X.T if features_by_rows else X, Y, orientation)


def _to_dataset(part: _Part, other_orientation: bool | None) -> Dataset:
    labels_by_rows = other_orientation if part.labels_by_rows is None else part.labels_by_rows
    if labels_by_rows is None and (part.Y != part.Y.T).sum():
        raise DatasetError(
            f"{part.path}: {part.y_name} is square, so its rows may be labels or examples; save the data as "
            "CSV or ARFF, or pass the arrays to Dataset(name, X, Y) with one example in each row"
        )
    # Dataset's messages start with its name and speak of X and Y.
    source = f"{part.path} (X is {part.x_name}, Y is {part.y_name}; indices are [example, column] from 0)"
    return Dataset(source, part.X, part.Y.T if labels_by_rows else part.Y)
