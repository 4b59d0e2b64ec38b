"""Pickles a method once, so that every fit, here or in a worker, starts from a fresh copy of it."""

import pickle
import re
import sys
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from typing import Any

import cloudpickle
import sklearn

from mlknn_rw.config._errors import one_line
from mlknn_rw.config._fit_spec import FitSpec
from mlknn_rw.config._user_code import file_digest, follow_imports
from mlknn_rw.run._cache_key import MethodKey


def _cached(function: Callable[..., Any], parameters: dict[str, Any]) -> Any:
    return lru_cache(**parameters)(function)


class _Pickler(cloudpickle.Pickler):
    """Each load makes new classes. cloudpickle would reuse the user's own, and rewrite their attributes."""

    def reducer_override(self, value: Any) -> Any:
        is_cached = hasattr(type(value), "cache_info")  # by functools.lru_cache, which pickles by name
        if is_cached and value.__module__ in ("__main__", *cloudpickle.list_registry_pickle_by_value()):
            return _cached, (value.__wrapped__, value.cache_parameters())
        reduced = super().reducer_override(value)
        if reduced is NotImplemented or not isinstance(value, type):
            return reduced
        make, arguments, *rest = reduced
        untracked = (None if isinstance(a, str) and re.fullmatch("[0-9a-f]{32}", a) else a for a in arguments)
        return make, tuple(untracked), *rest


def _dumps(value: Any, by_value: Iterable[str]) -> bytes:
    with ExitStack() as stack, BytesIO() as file:
        for name in set(by_value) - cloudpickle.list_registry_pickle_by_value():
            cloudpickle.register_pickle_by_value(sys.modules[name])
            stack.callback(cloudpickle.unregister_pickle_by_value, sys.modules[name])
        _Pickler(file).dump(value)
        pickle.loads(file.getvalue())  # some objects fail only now
        return file.getvalue()


@dataclass
class PickledMethod:
    key: MethodKey
    settings: dict[str, Any]  # scikit-learn's global ones
    pickled: bytes | None = None
    imported: dict[Path, str] = field(default_factory=dict)  # the digests of files that a worker must import
    unpickled: FitSpec | None = None  # if it cannot be pickled; it then runs in this process or not at all
    error: str | None = None  # why not

    def load(self) -> FitSpec:
        for file, expected in self.imported.items():
            if file.is_file() and file_digest(file) != expected:
                raise RuntimeError(f"{file} was edited during the run.")
        return self.unpickled or pickle.loads(self.pickled or b"")


def pickle_method(spec: FitSpec, key: MethodKey) -> PickledMethod:
    """The user's modules go with it as they are in memory, if they can. If not, a worker imports them."""
    method, code = PickledMethod(key, sklearn.get_config()), follow_imports(key.user_modules)
    modules = {name: file for name, file in code.files.items() if name != "__main__"}
    # An import inside a function would find other classes than the copies.
    can_travel = modules and code.imported_in_functions.isdisjoint(modules)
    for by_value in [modules.keys() & sys.modules.keys(), set()] if can_travel else [set()]:
        try:
            method.pickled = _dumps(spec, by_value)
        except Exception as error:
            method.error = one_line(error)
        else:
            method.imported = {} if by_value else {file: file_digest(file) for file in modules.values()}
            return method
    method.unpickled = spec
    return method
