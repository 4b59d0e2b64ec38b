"""The fitted estimator in skops's format. It only saves a refit, so whatever is in doubt is left out.

skops trusts more than a model file may: functions, bound methods, and estimators that call what their
attributes name. So every part is checked here first.
"""

import json
from collections.abc import Iterator
from importlib import import_module
from importlib.metadata import version
from io import BytesIO
from typing import Any
from zipfile import ZipFile

import numpy as np

from mlknn_rw.data._limits import scaled
from mlknn_rw.run._cache_key import environment_digest
from mlknn_rw.run._digest import digest

MAX_STATE_BYTES = 2_000_000_000

# The nodes that only hold data, and the types of that data.
_DATA_NODES = {
    "Json",
    "Dict",
    "List",
    "Tuple",
    "Set",
    "NdArray",
    "SparseMatrix",
    "Type",
    "DType",
    "RandomState",
}
_DATA_TYPES = {
    *(f"builtins.{name}" for name in ("str", "int", "float", "bool", "dict", "list", "tuple", "set")),
    *(f"numpy.{name}" for name in ("ndarray", "dtype", *(kind.__name__ for kind in np.sctypeDict.values()))),
    *(f"scipy.sparse._{form}.{form}_{end}" for form in ("csr", "csc") for end in ("array", "matrix")),
    "numpy.random.mtrand.RandomState",
    "sklearn.utils._bunch.Bunch",
}
# The nodes that set an object's attributes, and where its class may be from.
_OBJECT_NODES = {"Object", "Tuple", "Tree"}
_PACKAGES = (
    *(f"mlknn_rw.{name}." for name in ("learners", "neighbors", "resampling", "utils")),
    *(f"sklearn.{name}." for name in ("linear_model", "svm", "tree", "ensemble._forest", "cluster._kmeans")),
    *(f"sklearn.{name}." for name in ("pipeline", "multiclass", "kernel_ridge", "naive_bayes", "dummy")),
    *(f"sklearn.preprocessing.{name}." for name in ("_data", "_label")),
)
# Alone of its module, whose vectorizers can open files.
_TF_IDF = "sklearn.feature_extraction.text.TfidfTransformer"


def code_digest() -> str:
    """A fitted state is read only where this is the same."""
    return digest(environment_digest(), version("skops"))


def _nodes(value: Any) -> Iterator[dict[str, Any]]:
    if isinstance(value, dict) and "__loader__" in value:
        yield value
    for part in value.values() if isinstance(value, dict) else value if isinstance(value, list) else []:
        yield from _nodes(part)


def _is_allowed(loader: str, module: str, name: str) -> bool:
    kind = loader.removesuffix("Node")
    if f"{module}.{name}" in _DATA_TYPES:
        return kind in _DATA_NODES
    if f"{module}.{name}" == _TF_IDF:
        return kind == "Object"
    if kind not in _OBJECT_NODES or not f"{module}.".startswith(_PACKAGES) or "test" in module:
        return False
    found = vars(import_module(module)).get(name)
    return isinstance(found, type) and found.__module__ == module


def _unpacked_size(archive: ZipFile, name: str) -> int:
    """A sparse matrix is an archive of its own."""
    with archive.open(name) as member:
        if member.read(2) != b"PK":
            return archive.getinfo(name).file_size
        with ZipFile(member) as inner:
            return sum(part.file_size for part in inner.infolist())


def _checked_types(content: bytes) -> list[str]:
    """The types in a state. Raises ValueError if it has one that is not allowed, or is too large."""
    with ZipFile(BytesIO(content)) as archive:
        if sum(member.file_size for member in archive.infolist()) > len(content):
            raise ValueError("it is packed twice")
        nodes = list(_nodes(json.loads(archive.read("schema.json"))))
        files = [node["file"] for node in nodes if "file" in node]
        sizes = {name: _unpacked_size(archive, name) for name in set(files)}
    if max(len(content), sum(sizes[name] for name in files)) > scaled(MAX_STATE_BYTES):
        raise ValueError("it is too large")
    kinds = sorted({(node["__loader__"], node["__module__"], node["__class__"]) for node in nodes})
    for loader, module, name in kinds:
        if not _is_allowed(loader, module, name):
            raise ValueError(f"it holds {f'{module}.{name}'!r}")
    return [f"{module}.{name}" for _, module, name in kinds]


def dump_state(estimator: Any) -> bytes | None:
    """None if it could not be read back safely."""
    from skops.io import dumps  # which takes a second to import

    try:
        _checked_types(content := dumps(estimator))
    except Exception:  # skops raises many types
        return None
    return content


def load_state(content: bytes) -> Any:
    from skops.io import loads

    return loads(content, trusted=_checked_types(content))
