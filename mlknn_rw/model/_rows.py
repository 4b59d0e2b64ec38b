"""New rows, read as the training table was."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from mlknn_rw.data._dataset import Dataset, DatasetError
from mlknn_rw.data._features import Features, matrix_features
from mlknn_rw.data._like import aligned, features_like
from mlknn_rw.data._read import Options, find_labels_like, open_table
from mlknn_rw.data._table import Table, as_pandas
from mlknn_rw.data._wording import counted
from mlknn_rw.data.labels._unknown import MASK, POSITIVE
from mlknn_rw.data.labels._values import LabelMatrix
from mlknn_rw.run._protocols import with_unknown
from mlknn_rw.utils._types import Array


@dataclass(frozen=True)
class NewRows:
    table: Table
    features: Features
    outcomes: Array | None  # of the model's labels, as in `LabelMatrix`
    files: list[Path]

    def truth(self, rows: slice) -> Array:
        """NaN where a label is unknown."""
        assert self.outcomes is not None
        outcomes = self.outcomes[rows]
        return with_unknown((outcomes == POSITIVE).astype(np.int8), outcomes < MASK)


def _as_frame(X: Any, training: Dataset) -> pd.DataFrame:
    """A bare matrix will do only for a model that was trained on plain numbers or codes."""
    features = training.features(slice(0))
    if features.categories or not set(features.kinds.values()) <= {"number", "category"}:
        raise DatasetError("The model matches columns by name, so it needs a file or a DataFrame.")
    if np.shape(X)[1:] != (len(features.names),):
        raise DatasetError(f"X has shape {np.shape(X)}, but the model has {len(features.names)} features.")
    return matrix_features(X, features.names, None).to_frame()


def _count_blank(features: Features) -> int:
    """The rows in which every feature is missing."""
    narrow = [at for at in range(len(features.names)) if at not in features.wide]
    if sparse.issparse(features.matrix):
        return 0
    is_blank = np.isnan(features.matrix)[:, narrow].all(axis=1)
    for cells in features.wide.values():
        is_blank &= np.isnan(cells).all(axis=1) if cells.ndim == 2 else np.array([not c for c in cells])
    return int(is_blank.sum())


def read_rows(source: Any, training: Dataset, options: Options, *, with_labels: bool = False) -> NewRows:
    """What the reader has to say is in `table.notices`."""
    schema, source, labels = training.schema, as_pandas(source), None
    if isinstance(source, Dataset):
        labels = LabelMatrix(np.where(source.known, source.Y, MASK).astype(np.int8), source.label_names)
        labels.form, source = source.schema["form"], source.frame
    elif isinstance(source, np.ndarray) or sparse.issparse(source):
        source = _as_frame(source, training)
    table, sources = open_table(source, None, options, schema)
    features, remarks = features_like(table, schema)
    table.notices += [f"{table.path}: {remark}" for remark in remarks]
    if blank := _count_blank(features):
        table.notices.append(
            f"{table.path}: every feature is missing in {counted(blank, 'row')}, so tags there are guesses"
        )
    rows = NewRows(table, features, None, [source.path for source in sources])
    if not with_labels:
        return rows
    try:
        if labels is None:
            labels, files = find_labels_like(table, sources, options, schema)
            rows = replace(rows, files=files)
        outcomes = None if labels is None else aligned(table, labels, schema).outcomes
    except DatasetError as error:
        if options.labels is not None or options.unknown is not None:
            raise
        table.notices.append(f"{error}. So its labels are not used")
        return rows
    return rows if outcomes is None or outcomes.min() >= MASK else replace(rows, outcomes=outcomes)
