"""The training table as JSON values and arrays."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse

from mlknn_rw.data._dataset import Dataset, Provenance
from mlknn_rw.data._features import Features
from mlknn_rw.data._like import check_schema
from mlknn_rw.data._limits import check_shape
from mlknn_rw.data.columns._column import as_column
from mlknn_rw.utils._types import Array

_SETS = ("declared", "ordered", "counts")
_CSR = ("data", "indices", "indptr")


def table_parts(data: Dataset) -> tuple[dict[str, Any], dict[str, Array]]:
    features = data.features()
    names, matrix = features.names, features.matrix
    vectors = [at for at in features.wide if features.columns[at].kind == "vector"]
    table = {
        "name": data.name,
        "schema": data.schema,
        "categories": {names[at]: values for at, values in features.categories.items()},
        "cells": {names[at]: cells.tolist() for at, cells in features.wide.items() if at not in vectors},
        **{key: [names[at] for at in sorted(getattr(features, key))] for key in _SETS},
    }
    arrays = {
        "labels": np.where(data.known, data.Y.astype(np.int8), np.int8(-1)),
        **(
            {f"numbers_{p}": getattr(matrix, p) for p in _CSR}
            if sparse.issparse(matrix)
            else {"numbers": matrix}
        ),
        **{f"vectors_{at}": features.wide[at] for at in vectors},
        "groups": data.groups,
        "weights": data.sample_weight,
    }
    return table, {name: array for name, array in arrays.items() if array is not None}


def read_table(path: Path, table: dict[str, Any], array: Callable[[str], Any]) -> Dataset:
    """`array` gives None for one that the file lacks."""
    check_schema(schema := table["schema"])
    names, labels = schema["features"], array("labels")
    position, shape = {name: at for at, name in enumerate(names)}, (len(labels), len(names))
    check_shape(path, *shape, dense=False)
    if (matrix := array("numbers")) is None:
        matrix = sparse.csr_matrix(tuple(array(f"numbers_{part}") for part in _CSR), shape=shape)
        matrix.check_format(full_check=True)  # compiled loops do not check an index
    features = Features(
        names,
        matrix.astype(np.float64),
        {position[name]: as_column(kind) for name, kind in schema["kinds"].items()},
        {position[name]: values for name, values in table["categories"].items()},
    )
    for key in _SETS:
        setattr(features, key, frozenset(position[name] for name in table[key]))
    for at, column in features.columns.items():
        if column.kind == "vector":
            features.wide[at] = array(f"vectors_{at}").astype(np.float64)
        elif column.kind in ("text", "tags"):
            cells = table["cells"][names[at]]
            features.wide[at] = np.fromiter(map(tuple if column.kind == "tags" else str, cells), object)
    if matrix.shape != shape or any(len(cells) != len(labels) for cells in features.wide.values()):
        raise ValueError("the columns of its table differ in length")
    data = Dataset(
        table["name"],
        features,
        labels == 1,
        label_names=schema["labels"],
        groups=array("groups"),
        known=labels >= 0,
        sample_weight=array("weights"),
    )
    data._provenance = Provenance([], schema["form"], schema["unknown"], schema["layout"])
    return data
