"""Reads a matrix of features and a matrix of labels from a MATLAB or .npz file."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse

from mlknn_rw.data._errors import DatasetError
from mlknn_rw.data._limits import check_shape
from mlknn_rw.data._matrices import first_infinite
from mlknn_rw.data._table import Origins, Table
from mlknn_rw.data.readers._mat import MatFile
from mlknn_rw.data.readers._npz import NpzFile
from mlknn_rw.data.readers._source import Source
from mlknn_rw.data.readers._variables import choose_variables, is_matrix
from mlknn_rw.utils._types import Matrix


@dataclass
class _Part:
    path: Path
    X: Matrix
    y_name: str = ""
    Y: Matrix = None
    # None while the target is square, so that its shape cannot tell.
    labels_by_rows: bool | None = None


def read_arrays(sources: list[Source], form: str, like: Mapping[str, Any] | None) -> Table:
    """A file with a single matrix gives a table without labels."""
    notices: list[str] = []
    parts = []
    for source in sources:
        file = MatFile(source) if form == "mat" else NpzFile(source)
        pairs, remarks = choose_variables(source.path, file.declared)
        parts += [_read_part(source.path, file, *pair, notices) for pair in pairs]
        notices += remarks
    if len(parts) > 2:
        raise DatasetError(f"{parts[0].path}: a file with both train_data and test_data takes no second file")
    # MATLAB's users store examples in either direction, and NumPy's in rows.
    known = next((part.labels_by_rows for part in parts if part.labels_by_rows is not None), None)
    for part in parts:
        _orient(part, False if form == "npz" else known, like["layout"].get("width") if like else None)
    first, last = (
        [0 if matrix is None else matrix.shape[1] for matrix in (p.X, p.Y)] for p in (parts[0], parts[-1])
    )
    if first != last:
        raise DatasetError(
            f"{parts[-1].path}: the test part has {last[0]} features and {last[1]} labels, "
            f"but the training part has {first[0]} and {first[1]}"
        )
    origins = Origins(
        [part.path for part in parts], [range(1, part.X.shape[0] + 1) for part in parts], "example"
    )
    table = _table("x", [part.X for part in parts], origins)
    if first[1]:
        table.labels = _table("y", [part.Y for part in parts], origins)
        table.labels.relation = parts[0].y_name
    table.notices, table.layout = notices, {"width": first[0]}
    return table


def _table(prefix: str, matrices: list[Matrix], origins: Origins) -> Table:
    is_sparse, width = any(map(sparse.issparse, matrices)), matrices[0].shape[1]
    check_shape(origins.paths[0], sum(matrix.shape[0] for matrix in matrices), width, dense=not is_sparse)
    values = (
        sparse.vstack(list(map(sparse.csr_matrix, matrices)), "csr") if is_sparse else np.vstack(matrices)
    )
    names = [f"{prefix}{column}" for column in range(width)]
    return Table(names, origins, values.astype(np.float64, copy=False), is_nameless=True)


def _read_part(
    path: Path, file: MatFile | NpzFile, x_name: str, y_name: str | None, notices: list[str]
) -> _Part:
    for name in filter(None, (x_name, y_name)):
        shape, kind = file.declared[name]
        if not is_matrix(file.declared, name) or 0 in shape:
            advice = "; save a sparse matrix with scipy.sparse.save_npz" if kind == "object" else ""
            raise DatasetError(
                f"{path}: {name} is a {kind} array of shape {shape}, not a numeric matrix{advice}"
            )
    (x_shape, x_kind), (y_shape, _) = file.declared[x_name], file.declared[y_name or x_name]
    rows = next((size for size in x_shape if size in y_shape), None)
    if rows is None:
        raise DatasetError(f"{path}: {x_name} {x_shape} and {y_name} {y_shape} share no number of rows")
    check_shape(path, rows, sum(x_shape) - rows, dense=x_kind != "sparse", what="features")
    if y_name:
        check_shape(path, rows, sum(y_shape) - rows, dense=True, what="labels")
    if y_name and isinstance(file, MatFile) and sorted(x_shape) == sorted(y_shape) and rows < max(x_shape):
        notices.append(
            f"{path}: {x_name} {x_shape} was read as {rows} examples; transpose it if it has {max(x_shape)}"
        )
    X, Y = file.load(x_name), file.load(y_name) if y_name else None
    if np.iscomplexobj(X) or (Y is not None and np.iscomplexobj(Y)):
        raise DatasetError(f"{path}: {x_name} or its labels hold complex numbers")
    X = X if x_shape[0] == rows else X.T
    if infinite := first_infinite(X):
        raise DatasetError(f"{path}, {x_name}: X[{infinite[0]}, {infinite[1]}] is infinite")
    return _Part(path, X, y_name or "", Y, None if y_shape[0] == y_shape[1] else y_shape[0] != rows)


def _orient(part: _Part, other_orientation: bool | None, width: int | None) -> None:
    """`width` is the number of features in an earlier file."""
    if width and part.X.shape[1] != width:
        if part.Y is not None or part.X.shape[0] != width:
            raise DatasetError(f"{part.path}: has {part.X.shape[1]} features, but the first file had {width}")
        part.X = part.X.T
    if part.Y is None:
        return
    labels_by_rows = other_orientation if part.labels_by_rows is None else part.labels_by_rows
    if labels_by_rows is None and (part.Y != part.Y.T).sum():
        raise DatasetError(
            f"{part.path}: {part.y_name} is square, so its rows may be labels or examples; save the data as "
            "CSV or ARFF, or pass the arrays to Dataset(name, X, Y) with one example in each row"
        )
    part.Y = part.Y.T if labels_by_rows else part.Y
