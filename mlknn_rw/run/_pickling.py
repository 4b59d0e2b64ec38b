"""Pickles a method once, so that every fit, here or in a worker, starts from a fresh copy of it.

As with joblib, a worker imports the user's modules, and what a script or notebook defines is sent by value.
"""

import atexit
import json
import pickle
import re
import shutil
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from importlib import import_module, invalidate_caches
from io import BytesIO
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

import cloudpickle
import sklearn

from mlknn_rw.config._errors import one_line
from mlknn_rw.config._fit_spec import FitSpec
from mlknn_rw.config._user_code import file_digest, follow_imports, module_file
from mlknn_rw.run._cache_key import MethodKey

_given_values: set[str] = set()  # in a worker: the modules that have the calling process's values


def _cached(function: Callable[..., Any], parameters: dict[str, Any]) -> Any:
    return lru_cache(**parameters)(function)


class _Pickler(cloudpickle.Pickler):
    """Each load makes new classes. cloudpickle would reuse the user's own, and rewrite their attributes."""

    def reducer_override(self, value: Any) -> Any:
        if hasattr(type(value), "cache_info") and value.__module__ == "__main__":  # lru_cache pickles by name
            return _cached, (value.__wrapped__, value.cache_parameters())
        reduced = super().reducer_override(value)
        if reduced is NotImplemented or not isinstance(value, type):
            return reduced
        make, arguments, *rest = reduced
        untracked = (None if isinstance(a, str) and re.fullmatch("[0-9a-f]{32}", a) else a for a in arguments)
        return make, tuple(untracked), *rest


def _plain_globals(module: str) -> dict[str, Any]:
    """Its public numbers and texts, and lists and dicts of those, which a script may have changed."""
    found = {}
    for name, value in vars(sys.modules[module]).items():
        with suppress(TypeError, ValueError):
            if (
                name[0] != "_"
                and type(value) in (bool, int, float, str, list, dict, tuple)
                and json.dumps(value)
            ):
                found[name] = value
    return found


@dataclass
class PickledMethod:
    key: MethodKey
    settings: dict[str, Any]  # scikit-learn's global ones
    digests: dict[str, str]  # of the user's modules, by name
    sources: dict[str, bytes]  # their files, for a machine that lacks them
    module_values: dict[str, dict[str, Any]]
    pickled: bytes | None = None
    unpickled: FitSpec | None = None  # if it cannot be pickled; it then runs in this process or not at all
    error: str | None = None  # why not

    def import_modules(self) -> None:
        """In a worker: imports the user's modules as the calling process has them, or raises."""
        new = [name for name in self.digests if name not in sys.modules]
        if not all(map(module_file, new)):
            folder = Path(mkdtemp())
            atexit.register(shutil.rmtree, folder, ignore_errors=True)
            for name, content in self.sources.items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(content)
            sys.path.append(str(folder))
            invalidate_caches()
        for name in new:
            if (file := module_file(name)) and file_digest(file) != self.digests[name]:
                raise RuntimeError(f"{file} was edited after it was imported. Reload it, or run again.")
        for name, values in self.module_values.items():
            if name not in _given_values:  # only once, since a fit may change them too
                module, fresh = import_module(name), _plain_globals(name)
                vars(module).update({key: value for key, value in values.items() if fresh.get(key) != value})
                _given_values.add(name)

    def load(self) -> FitSpec:
        return self.unpickled or pickle.loads(self.pickled or b"")


def pickle_method(spec: FitSpec, key: MethodKey) -> PickledMethod:
    code = follow_imports(key.user_modules)
    modules = {name: file_digest(file) for name, file in code.files.items() if name != "__main__"}
    modules |= {name: digest for name, digest in key.source_digests if name in modules}
    loaded = (name for name in sorted({*modules, *key.user_modules} & set(sys.modules)) if module_file(name))
    values = {
        name: _plain_globals(name) for name in loaded if name not in ("__main__", *sys.stdlib_module_names)
    }
    method = PickledMethod(key, sklearn.get_config(), modules, code.contents(), values)
    try:
        with BytesIO() as file:
            _Pickler(file).dump(spec)
            pickle.loads(file.getvalue())  # some objects fail only now
            method.pickled = file.getvalue()
    except Exception as error:
        method.unpickled, method.error = spec, one_line(error)
    return method
