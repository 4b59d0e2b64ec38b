"""Digests of data, and of objects together with all the code that they can reach."""

import hashlib
import inspect
import json
import os
import sys
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from io import BytesIO
from types import CodeType, FunctionType, ModuleType
from typing import Any, TypeVar

import cloudpickle
import numpy as np
from numba.core.dispatcher import Dispatcher
from scipy import sparse

from mlknn_rw.harness._errors import one_line
from mlknn_rw.harness.run._bytecode import inner_imports, used_globals
from mlknn_rw.harness.run._environment import Unprovable, package_of
from mlknn_rw.utils._ownership import is_own

# With these, code can reach other code or programs that reading it does not show.
_OPAQUE_MODULES = {
    "cffi",
    "ctypes",
    "importlib",
    "pydoc",
    "requests",
    "runpy",
    "socket",
    "subprocess",
    "urllib",
}
# What Python keeps in a class or module for itself. Some of these appear only on first use.
_BOOKKEEPING = {
    *("__annotate__", "__annotate_func__", "__annotations__", "__annotations_cache__", "__builtins__"),
    *("__cached__", "__dict__", "__doc__", "__file__", "__firstlineno__", "__loader__", "__path__"),
    *("__slotnames__", "__spec__", "__warningregistry__", "__weakref__", "_abc_impl"),
}
_LOCKS = (type(threading.Lock()), type(threading.RLock()))
# Read function by function, like a user's code, so that adding a metric leaves a tuned fit's key as it is.
_METRICS = "mlknn_rw.evaluation"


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


@dataclass
class Reach:
    """What an object's code refers to."""

    packages: set[str] = field(default_factory=set)  # installed ones, and our own
    definitions: set[tuple[str, str]] = field(default_factory=set)  # the user's: a module, and a name or ""
    has_users_code: bool = False
    imports_users_code: bool = False  # inside a function, so no snapshot can carry it
    words: set[str] = field(default_factory=set)  # every string and name


def look_up(module: str, name: str) -> Any:
    found: Any = sys.modules.get(module)
    for part in filter(None, name.split(".")):
        found = getattr(found, part, None)
    return found


def _name(value: Any) -> tuple[str, str]:
    if isinstance(value, ModuleType):
        return value.__name__, ""
    module = getattr(value, "__module__", None) or type(value).__module__
    return str(module), str(getattr(value, "__qualname__", None) or getattr(value, "__name__", "?"))


def _pickles_by_name(value: Any) -> bool:
    return isinstance(value.__reduce_ex__(4), str)


def _is_users_function(value: Any) -> bool:
    if not isinstance(value, FunctionType) or value.__code__.co_filename.startswith("<string>"):
        return False  # the latter are written by dataclasses and their like
    return package_of(value.__globals__.get("__name__") or "") is None


def _code_state(code: CodeType) -> list[Any]:
    """Without its file and line numbers, so that an edit elsewhere in the module changes nothing."""
    flags = code.co_flags & (inspect.CO_VARARGS | inspect.CO_VARKEYWORDS)
    arguments = [code.co_argcount, code.co_posonlyargcount, code.co_kwonlyargcount, flags]
    names = [list(code.co_varnames), list(code.co_freevars), list(code.co_names)]
    return [code.co_code.hex(), code.co_exceptiontable.hex(), arguments, names, list(code.co_consts)]


def _members(owner: Any) -> list[Any]:
    return sorted([name, value] for name, value in vars(owner).items() if name not in _BOOKKEEPING)


class _Describer(cloudpickle.Pickler):
    """A pickle that is never loaded, and is the same in every process.

    Installed code goes in by name. The user's goes in by value, as it is in memory.
    """

    def __init__(self, reach: Reach) -> None:
        self._reach, self._bytes = reach, BytesIO()
        self._patches: list[Any] = []
        super().__init__(self._bytes, protocol=4)

    def describe(self, value: Any) -> str:
        self.dump(value)
        return hashlib.sha256(self._bytes.getbuffer()).hexdigest()

    def _is_read(self, module: str) -> bool:
        """Whether a module's code goes in by value. If not, its package is noted."""
        if module.startswith(_METRICS):
            return True
        if (package := package_of(module)) is not None:
            self._reach.packages.add(package)
            return False
        if str(getattr(sys.modules.get(module), "__file__", "")).endswith((".so", ".pyd")):
            raise Unprovable(f"{module} is compiled code outside any installed package")
        self._reach.has_users_code = True
        return True

    def persistent_id(self, value: Any) -> Any:
        """Stands in for what pickle would write differently from one process to the next."""
        if type(value) is str:
            self._reach.words.add(value)
            return value.encode(errors="surrogatepass")
        if type(value) is tuple and all(type(item) in (int, float, str) for item in value):
            return [list(value)]  # pickle would tell one tuple from two equal ones
        if type(value) in (set, frozenset):
            return sorted(_Describer(self._reach).describe(item) for item in value)
        if type(value) is np.ndarray and value.dtype.kind in "biuf":
            return [digest(value)]
        if isinstance(value, (np.dtype, TypeVar, *_LOCKS)):
            return [type(value).__name__, "" if isinstance(value, _LOCKS) else repr(value)]
        return self._installed_name(value) if callable(value) or isinstance(value, ModuleType) else None

    def _installed_name(self, value: Any) -> list[Any] | None:
        module, name = _name(value)
        if look_up(module, name) is not value:
            return None
        if self._is_read(module):
            if module != "__main__" and not module.startswith(_METRICS):
                self._reach.definitions.add((module, name))
            return None
        if module.partition(".")[0] in _OPAQUE_MODULES:
            raise Unprovable(f"it uses {module}")
        if _is_users_function(value):  # put in the place of a library's
            return None
        # What a user can have set on an installed class: plain attributes, and functions of their own.
        patches = [
            [attribute, member]
            for owner in (value.__mro__ if isinstance(value, type) and package_of(module) else [])
            for attribute, member in _members(owner)
            if type(member) in (bool, int, float, str)
            or (_is_users_function(member) and member not in self._patches)
        ]
        self._patches += [member for _, member in patches if callable(member)]  # one may refer to its class
        return [module, name, patches]

    def reducer_override(self, value: Any) -> Any:
        """Whatever comes here has no name in an installed package."""
        if isinstance(value, CodeType):
            state = _code_state(value)
        elif isinstance(value, FunctionType):
            state = self._function_state(value)
        elif is_own(value) and "n_jobs" in vars(value):  # it changes none of our numbers
            state = [type(value), {**vars(value), "n_jobs": None}]
        elif isinstance(value, Dispatcher):  # numba gives each a random name
            state = [value.py_func, value.targetoptions]
        elif isinstance(value, type) and value.__module__ == "builtins":  # such as the type of a function
            return super().reducer_override(value)
        elif isinstance(value, ModuleType | type):
            self._is_read(value.__name__ if isinstance(value, ModuleType) else value.__module__)
            state = [value.__name__, type(value), list(getattr(value, "__bases__", [])), _members(value)]
        elif hasattr(type(value), "cache_info"):  # functools.lru_cache
            state = [value.__wrapped__]
        elif callable(value) and _name(value) in self._reach.definitions and _pickles_by_name(value):
            raise Unprovable(f"{'.'.join(_name(value))} hides its code")
        else:
            return NotImplemented
        return list, (), state  # as state, so that it may refer back to `value`

    def _function_state(self, function: FunctionType) -> list[Any]:
        cells: list[Any] = []
        for cell in function.__closure__ or []:
            with suppress(ValueError):  # not filled yet
                cells.append(cell.cell_contents)
        state = [function.__code__, function.__defaults__, function.__kwdefaults__, vars(function), cells]
        if self._is_read(function.__globals__.get("__name__") or ""):
            state.append(used_globals(function))
            for module, found in inner_imports(function):
                self._reach.imports_users_code |= package_of(module) is None
                state.append(found)
        return state


def fingerprint(value: Any) -> tuple[str, Reach]:
    """A digest of the value and of the user's code that it reaches. Raises Unprovable if there is none."""
    reach = Reach()
    try:
        described = _Describer(reach).describe(value)
    except Unprovable:
        raise
    except Exception as error:
        raise Unprovable(f"part of it cannot be serialised ({one_line(error)})") from None
    reach.packages.discard("")
    reads_environment = not reach.words.isdisjoint({"environ", "getenv"})
    variables = sorted(item for item in os.environ.items() if reads_environment and item[0] in reach.words)
    return digest(described, variables), reach
