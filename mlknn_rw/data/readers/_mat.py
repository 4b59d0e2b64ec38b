"""Reads the MATLAB files in which multi-label data is usually shared."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from scipy import io, sparse

from mlknn_rw.data._dataset import Dataset, DatasetError
from mlknn_rw.data._limits import check_shape
from mlknn_rw.data.readers._label_columns import Labels, resolve_labels
from mlknn_rw.data.readers._table import list_names
from mlknn_rw.utils._types import Matrix

# The variables for features and labels, of the whole set or of each part of a fixed split.
_LAYOUTS = [
    [("data", "target")],
    [("train_data", "train_target"), ("test_data", "test_target")],
    [("train_data", "train_target")],
    [("test_data", "test_target")],
    [("x", "y")],
]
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


def read_mat(name: str, paths: list[Path], labels: Labels) -> Dataset:
    parts = [part for path in paths for part in _read_parts(path)]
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
    n_labels = first.Y.shape[1]
    wanted = n_labels if labels is None else resolve_labels(labels, paths[0])
    count = wanted if isinstance(wanted, int) else len(wanted)
    if count != n_labels:
        raise DatasetError(f"{paths[0]}: labels= gives {count} labels, but {parts[0].y_name} has {n_labels}")
    stack = sparse.vstack if any(sparse.issparse(part.X) for part in sets) else np.vstack
    return Dataset(
        name,
        stack([part.X for part in sets]),
        np.vstack([part.Y for part in sets]),
        label_names=first.label_names if isinstance(wanted, int) else wanted,
        n_train=len(first.Y) if len(sets) == 2 else None,
    )


def _call_scipy(function: Callable[..., Any], path: Path, **options: Any) -> Any:
    with path.open("rb") as file:
        try:
            return function(file, **options)
        except Exception as error:  # scipy raises a different type for each kind of damage.
            raise DatasetError(f"{path}: not a MATLAB file, or damaged or cut off ({error!r})") from None


def _read_parts(path: Path) -> list[_Part]:
    if _call_scipy(io.matlab.matfile_version, path)[0] == _HDF5_VERSION:
        raise DatasetError(
            f"{path}: MATLAB's v7.3 format is not supported; save it again with save(..., '-v7')"
        )
    declared = {name: (shape, kind) for name, shape, kind in _call_scipy(io.whosmat, path)}
    spelling = {name.lower(): name for name in declared}
    for layout in _LAYOUTS:
        if all(x in spelling and y in spelling for x, y in layout):
            return [_read_part(path, spelling[x], spelling[y], declared) for x, y in layout]
    raise DatasetError(
        f"{path}: needs the variables data and target, or train_data, train_target, test_data and "
        f"test_target; it has {list_names(list(declared)) or 'none'}"
    )


def _read_part(path: Path, x_name: str, y_name: str, declared: dict[str, Any]) -> _Part:
    for name in (x_name, y_name):
        shape, kind = declared[name]
        if len(shape) != 2 or kind in ("cell", "struct", "char", "object"):
            raise DatasetError(f"{path}: {name} is a {kind} array of shape {shape}, not a numeric matrix")
    (x_shape, x_kind), (y_shape, _) = declared[x_name], declared[y_name]
    rows = next((size for size in x_shape if size in y_shape), None)
    if rows is None:
        raise DatasetError(f"{path}: {x_name} {x_shape} and {y_name} {y_shape} share no number of rows")
    features_by_rows, labels_by_rows = x_shape[0] != rows, y_shape[0] != rows
    check_shape(path, rows, sum(x_shape) - rows, dense=x_kind != "sparse", what="features")
    check_shape(path, rows, sum(y_shape) - rows, dense=True, what="labels")

    variables = _call_scipy(io.loadmat, path, variable_names=[x_name, y_name])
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
