"""Digests of everything that can change a prediction: data, parameters and code."""

import ast
import hashlib
import inspect
import json
import sys
import sysconfig
import uuid
from collections.abc import Iterator
from functools import cache, partial
from importlib.machinery import PathFinder
from importlib.metadata import packages_distributions, version
from pathlib import Path
from types import CodeType
from typing import Any

import joblib
import numpy as np
from scipy import sparse

_OWN_PACKAGE = Path(__file__).parents[2]
_NUMERIC_LIBRARIES = ("numba", "numpy", "scikit-learn", "scipy")
_LIBRARY_FOLDERS = {"site-packages", "dist-packages"}
_VERSIONED_ONLY = {"numba", "numpy", "pandas", "scipy", "sklearn"}  # too large to read, and never edited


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


@cache
def _versions(package: str) -> list[str]:
    return sorted(version(name) for name in _distributions().get(package, []))


_distributions = cache(packages_distributions)


def _module_file(name: str) -> Path | None:
    """Where a module's source is, without importing it."""
    parent = name.rpartition(".")[0]
    file = getattr(sys.modules.get(name), "__file__", None)
    if file is None:
        folders = getattr(sys.modules.get(parent), "__path__", None)
        if parent and folders is None:
            parent_file = _module_file(parent)
            folders = [str(parent_file.parent)] if parent_file and parent_file.stem == "__init__" else []
        spec = PathFinder.find_spec(name, folders)
        file = spec.origin if spec else None
    return Path(file) if file and Path(file).is_file() else None


def is_installed(file: Path) -> bool:
    return bool(_LIBRARY_FOLDERS & set(file.parts)) or file.is_relative_to(sysconfig.get_path("stdlib"))


@cache
def _imports(source: bytes, package: str) -> list[str]:
    names = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            base = package.rsplit(".", node.level - 1)[0] if node.level else ""
            module = ".".join(filter(None, [base, node.module]))
            names += [module, *(f"{module}.{alias.name}" for alias in node.names)]
    return names


def _bytecode(code: CodeType) -> list[Any]:
    constants = [
        _bytecode(value)
        if isinstance(value, CodeType)
        else repr(sorted(map(repr, value)) if isinstance(value, frozenset) else value)
        for value in code.co_consts
    ]
    return [code.co_code.hex(), code.co_names, constants]


class Fingerprint:
    """Of an estimator: its parameters, the source of every module it can reach, and library versions.

    `sources` maps each module's name to a digest of its source, or to its package's version.
    """

    def __init__(self, *parts: Any) -> None:
        self.sources: dict[str, Any] = {}
        description = self._describe(parts)
        libraries = [_library_version(name) for name in _NUMERIC_LIBRARIES]
        self.value = digest(description, sorted(self.sources.items()), libraries)

    def _describe(self, value: Any) -> Any:
        if value is None or isinstance(value, str | int | float):
            return value
        if isinstance(value, list | tuple):
            return [self._describe(item) for item in value]
        if isinstance(value, dict):
            return sorted([repr(key), self._describe(item)] for key, item in value.items())
        if isinstance(value, partial):
            return self._describe([value.func, value.args, value.keywords])
        if inspect.isclass(value) or inspect.isfunction(value):
            return [value.__module__, value.__qualname__, list(self._code(value))]
        if hasattr(value, "get_params"):
            # The attributes too: a constructor may keep what get_params does not list.
            settings = {**getattr(value, "__dict__", {}), **value.get_params(deep=False)}
            return self._describe([type(value), settings])
        return [self._describe(type(value)), self._state(value)]

    def _state(self, value: Any) -> Any:
        file = _module_file(type(value).__module__)
        is_foreign = file is not None and is_installed(file) and not file.is_relative_to(_OWN_PACKAGE)
        if hasattr(value, "__dict__") and not is_foreign and not callable(value):
            return self._describe(vars(value))
        return joblib.hash(value)

    def _code(self, definition: Any) -> Iterator[Any]:
        """Follows the definition's modules. Yields users' code as loaded, which the file may have left."""
        for owner in getattr(definition, "__mro__", [definition]):
            if owner.__module__.partition(".")[0] in sys.stdlib_module_names:
                continue
            file = _module_file(owner.__module__)
            if file is None:  # typed into a notebook: there is no source to watch, so nothing is reused
                yield uuid.uuid4().hex
                continue
            self._follow(owner.__module__, owner.__module__.partition(".")[0])
            if not is_installed(file) and not file.is_relative_to(_OWN_PACKAGE):
                members = vars(owner).values() if inspect.isclass(owner) else [owner]
                for function in filter(inspect.isfunction, members):
                    yield _bytecode(function.__code__)
                if inspect.isfunction(owner):
                    yield self._describe(inspect.getclosurevars(owner).nonlocals)

    def _follow(self, module: str, home: str) -> None:
        package = module.partition(".")[0]
        if module in self.sources or package in sys.stdlib_module_names:
            return
        if package in _VERSIONED_ONLY:
            self.sources[package] = _library_version("scikit-learn" if package == "sklearn" else package)
            return
        if module == "mlknn_rw":  # its names load lazily, so an import of it may reach any of them
            self.sources[module] = digest(
                [path.read_text("utf-8") for path in sorted(_OWN_PACKAGE.rglob("*.py"))]
            )
            return
        file = _module_file(module)
        if file is None:
            return
        if is_installed(file) and package not in (home, "mlknn_rw"):
            if home != "mlknn_rw":  # of our own dependencies, only the numeric ones touch a prediction
                self.sources[package] = _versions(package)
            return
        source = file.read_bytes()
        self.sources[module] = hashlib.sha256(source).hexdigest()
        if file.suffix == ".py":
            for name in _imports(source, module if file.stem == "__init__" else module.rpartition(".")[0]):
                self._follow(name, "mlknn_rw" if package == "mlknn_rw" else home)


_library_version = cache(version)
