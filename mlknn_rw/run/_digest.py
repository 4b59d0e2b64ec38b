"""Digests of data. Reference results and exported forms hold them, so they must never change."""

import hashlib
import json
from typing import Any

import numpy as np
from scipy import sparse

from mlknn_rw.data._dataset import Dataset


def digest(*parts: Any) -> str:
    """Of arrays, CSR matrices and JSON values."""
    state = hashlib.sha256()
    for part in parts:
        if sparse.issparse(part):
            part = digest(part.shape, part.data, part.indices.astype(int), part.indptr.astype(int))
        if isinstance(part, np.ndarray):
            state.update(np.ascontiguousarray(part).data)
            part = (part.dtype.str, part.shape)
        state.update(json.dumps(part).encode())
    return state.hexdigest()[:32]


def data_digest(data: Dataset) -> str:
    """What a reference file knows a dataset by."""
    parts = [data.X, data.Y.astype(np.int8), data.categorical, data.word_columns, data.label_names]
    parts += [] if data.known.all() else [data.known]
    return digest(*parts, *([] if data.sample_weight is None else [data.sample_weight]))
