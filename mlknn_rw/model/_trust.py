"""Decides what a model file's settings may name. Nothing is built before they pass."""

import inspect
import re
from collections.abc import Iterator
from functools import cache
from pydoc import locate
from typing import Any

import sklearn
from omegaconf import OmegaConf
from sklearn.base import BaseEstimator
from sklearn.model_selection import BaseCrossValidator

import mlknn_rw
from mlknn_rw.config._catalogue import shipped, shipped_choice

Entries = list[tuple[str, Any]]

_PATH_KEYS = ("_target_", "_import_")
_PUBLIC_CLASS = re.compile(r"(mlknn_rw|sklearn\.([a-z]\w*))\.([A-Z]\w*)")
_TFIDF = "sklearn.feature_extraction.text.TfidfTransformer"  # the vectorizers beside it can open files


def _entries(node: Any, key: str = "") -> Iterator[tuple[str, Any]]:
    """Each plain value, with the name of the parameter or of the grid's key that it is under."""
    if isinstance(node, list):
        for item in node:
            yield from _entries(item, key)
    elif isinstance(node, dict):
        for name, value in node.items():
            if name in _PATH_KEYS:
                yield name, str(value)
            elif name == "_dict_":
                for pair in value:
                    if not isinstance(pair, list) or isinstance(pair[0], list | dict):
                        raise ValueError("a mapping in its settings has a key that is not a plain value")
                    yield from _entries(pair[1], pair[0] if isinstance(pair[0], str) else key)
            else:
                yield from _entries(value, key if name in ("_tuple_", "_array_") else name)
    else:
        yield key, node


def _parameter(key: str) -> str:
    return key.rpartition("__")[2]


@cache
def _shipped_entries() -> Entries:
    methods = (OmegaConf.to_container(shipped_choice("method", name)) for name in shipped("method"))
    return [entry for method in methods for entry in _entries(method)]


def _is_standard(path: str) -> bool:
    """Whether it names a public estimator or splitter, of this package or of scikit-learn."""
    parts = _PUBLIC_CLASS.fullmatch(path)
    if not parts or not (parts[2] in sklearn.__all__ if parts[2] else parts[3] in dir(mlknn_rw)):
        return path == _TFIDF
    found = locate(path)
    return isinstance(found, type) and issubclass(found, BaseEstimator | BaseCrossValidator)


def _names_no_place(entries: Entries) -> bool:
    """Packages such as LightGBM take files and hosts as parameters.

    So a text must be one word, under a name that a shipped method sets or that one of our classes takes.
    """
    paths = [path for key, path in entries if key == "_target_"]
    ours: list[Any] = [locate(path) for path in paths if path.startswith("mlknn_rw.") and _is_standard(path)]
    names = {"steps", *(_parameter(key) for key, _ in _shipped_entries())}
    names |= {name for kind in ours for name in inspect.signature(kind).parameters}
    texts = [(key, value) for key, value in entries if isinstance(value, str) and key not in _PATH_KEYS]
    return all(re.fullmatch(r"[\w-]+", key) for key, _ in entries) and all(
        _parameter(key) in names and re.fullmatch(r"[\w-]*", text) for key, text in texts
    )


def import_paths(settings: Any) -> dict[str, bool]:
    """Each import path that the settings use, and whether it opens without being named as trusted."""
    entries = list(_entries(settings))
    classes = [path for key, path in entries if key == "_target_"]
    others = {path for key, path in _shipped_entries() if key == "_target_" and re.search(r"\.[A-Z]", path)}
    is_plain = _names_no_place(entries)
    paths = {path: _is_standard(path) or (is_plain and path in others) for path in classes}
    paths |= {path: False for key, path in entries if key == "_import_"}
    if any(_parameter(key) == "memory" and isinstance(value, str) for key, value in entries):
        paths["joblib.Memory"] = False  # it would unpickle what it finds in that folder
    return paths


def needing_trust(settings: Any) -> list[str]:
    return sorted(path for path, is_safe in import_paths(settings).items() if not is_safe)
