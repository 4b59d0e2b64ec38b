"""When a stored result may be reused.

A method made wholly of plain values and trusted classes is known by those and by their packages' versions.
Any other is the user's code. It is reused only if `reuse` names it, and its source files count too.
"""

import marshal
import sys
import uuid
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from inspect import getclosurevars
from pathlib import Path
from pydoc import locate
from types import FunctionType
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
import sklearn
from scipy import sparse

import mlknn_rw
from mlknn_rw.config._fit_spec import FitSpec
from mlknn_rw.config._user_code import file_digest, installed_versions, is_trusted, source_of
from mlknn_rw.run._digest import digest
from mlknn_rw.utils._ownership import is_own

_NUMERIC = ("numba", "numpy", "pandas", "scipy", "sklearn")
# The parts of this package that a prediction depends on.
_LIBRARY = (
    "data",
    "evaluation",
    "learners",
    "neighbors",
    "resampling",
    "utils",
    "run/_fit.py",
    "run/_placeholders.py",
    "run/_split.py",
)
_SCALARS = (type(None), bool, int, float, str)

# A file may be edited after it was imported, so each class keeps the digest that its file had at first.
_first_digests: WeakKeyDictionary[Any, str] = WeakKeyDictionary()


@cache
def source_digest(*parts: str) -> str:
    """Of some parts of this package. If they were edited after the import, it matches no other."""
    paths = [Path(mlknn_rw.__file__).parent / part for part in parts]
    files = sorted(file for path in paths for file in ([path] if path.is_file() else path.rglob("*.py")))
    if any(file.stat().st_ctime > mlknn_rw._IMPORTED_AT for file in files):
        return uuid.uuid4().hex
    return digest(list(map(file_digest, files)))


@cache
def environment_digest(packages: tuple[str, ...] = ()) -> str:
    """Of the library, Python and these packages, as this process has them."""
    loaded = [getattr(import_module(name), "__version__", None) for name in (*_NUMERIC, *packages)]
    return digest(source_digest(*_LIBRARY), sys.version_info[:2], loaded, installed_versions(packages))


def _methods(definition: Any) -> list[FunctionType]:
    members = vars(definition).values() if isinstance(definition, type) else [definition]
    return [member for member in members if isinstance(member, FunctionType)]


def _is_trusted(definition: Any) -> bool:
    """Not a class that only borrows a trusted name, nor one that has been given a method of the user's."""
    path = f"{definition.__module__}.{getattr(definition, '__qualname__', '')}"
    modules = [str(method.__module__) for method in _methods(definition)]
    return is_trusted(path) and locate(path) is definition and all(map(_is_not_the_users, modules))


def _is_not_the_users(module: str) -> bool:
    return is_trusted(module) or module.partition(".")[0] in sys.stdlib_module_names


class _Description:
    """Turns an object into JSON values, and collects the classes and functions that it is made of."""

    def __init__(self) -> None:
        self.definitions: dict[Any, None] = {}
        self._seen: dict[int, Any] = {}  # the objects that are being described, which finds a cycle
        self.is_complete, self.is_approximate = True, False

    def of(self, value: Any) -> Any:
        if type(value) in _SCALARS:
            self.is_approximate |= value == "approximate"
            return value
        if isinstance(value, bytes | np.generic | np.dtype | range | slice | Path):
            return [repr(value)]
        if isinstance(value, type) and (value in _SCALARS or issubclass(value, np.generic)):
            return [repr(value)]
        if type(value) is np.ndarray and not value.dtype.hasobject:
            return [digest(np.frombuffer(value.tobytes(), np.uint8), str(value.dtype), value.shape)]
        if sparse.issparse(value):
            return [value.format, digest(sparse.csr_array(value))]
        if id(value) in self._seen:
            return ["cycle", list(self._seen).index(id(value))]
        self._seen[id(value)] = value
        try:
            return self._parts(value)
        finally:
            del self._seen[id(value)]

    def _parts(self, value: Any) -> Any:
        if type(value) in (list, tuple, np.ndarray):
            return [type(value).__name__, *map(self.of, value)]
        if type(value) in (set, frozenset):
            return ["set", *sorted(repr(self.of(item)) for item in value)]
        if type(value) is dict:
            return ["dict", *([self.of(key), self.of(item)] for key, item in value.items())]
        if type(value) is np.random.RandomState:
            return ["RandomState", self.of(value.get_state(legacy=False))]
        if isinstance(value, type | FunctionType):
            self.definitions |= dict.fromkeys(value.__mro__ if isinstance(value, type) else [value])
            held = []
            if isinstance(value, FunctionType) and not is_trusted(str(value.__module__)):
                held = [value.__defaults__, value.__kwdefaults__, getclosurevars(value).nonlocals]
            return [value.__module__, value.__qualname__, self.of(held)]
        if is_own(value):  # n_jobs changes none of our numbers
            return [self.of(type(value)), self.of({k: v for k, v in vars(value).items() if k != "n_jobs"})]
        kind = self.of(type(value))
        try:
            reduced = value.__reduce_ex__(4)  # what pickle would keep of it
            if isinstance(reduced, str):
                return [kind, reduced]
            items = [list(part or []) for part in reduced[3:5]]
            return [kind, self.of(reduced[1:3]), self.of(items)]
        except Exception:
            self.is_complete = False
            return kind


@dataclass(frozen=True)
class MethodKey:
    name: str  # with the fold's digest, it names the stored file
    packages: tuple[str, ...]  # the trusted ones whose versions count
    user_modules: tuple[str, ...]  # empty unless it has code of the user's
    user_digest: str  # of the user's source files and all parameters
    source_digests: tuple[tuple[str, str], ...] = ()  # of each of those modules, when it was first seen
    obstacle: str | None = None  # why not even `reuse` can keep its results

    def code_digest(self, environment: str | None = None) -> str:
        """What a stored file must hold to be reused. A worker gives its own `environment`."""
        return digest(environment or environment_digest(self.packages), self.user_digest)


def _user_digest(definitions: list[Any]) -> list[str]:
    """The code in memory counts too, so that an edit with no reload is never stored as the new file's."""
    found = []
    for definition in definitions:
        if file := source_of(definition):
            found.append(_first_digests.setdefault(definition, file_digest(file)))
            found += [marshal.dumps(method.__code__, 2).hex() for method in _methods(definition)]
    return found


def _plain_parameters(estimator: Any) -> dict[str, Any]:
    with suppress(Exception):
        return {name: value for name, value in estimator.get_params().items() if type(value) in _SCALARS}
    return {}


def method_key(spec: FitSpec, name: str) -> MethodKey:
    """`name` is the method's. It keeps apart two of the user's methods that look the same from outside."""
    description = _Description()
    settings = {key: value for key, value in sklearn.get_config().items() if key != "display"}
    parts = [spec.estimator, spec.measure, settings]
    if tuning := spec.tuning:
        rules = [getattr(tuning.conventions, rule) for rule in tuning.metric.depends_on]
        parts += [tuning.candidates, tuning.folds, tuning.metric, rules]
    described = description.of(parts)
    # The bases of a trusted class, such as object, need no trust of their own.
    trusted = [found for found in description.definitions if _is_trusted(found)]
    bases = {base for found in trusted for base in getattr(found, "__mro__", [])}
    bases = {base for base in bases if not is_trusted(base.__module__)}
    users = [found for found in description.definitions if found not in {*trusted, *bases}]
    packages = {found.__module__.partition(".")[0] for found in trusted} - {"mlknn_rw", *_NUMERIC}
    packages |= {"faiss"} if description.is_approximate and find_spec("faiss") else set()
    if not users and description.is_complete:
        versions = tuple(sorted(packages))
        return MethodKey(digest(described, environment_digest(versions)), versions, (), "")

    # Its file's name leaves out whatever may differ between runs, so that a rerun replaces the file.
    file_name = digest(name, _Description().of([spec.block, spec.measure, _plain_parameters(spec.estimator)]))
    modules = tuple(sorted({str(found.__module__) for found in users} or {"builtins"}))
    obstacle = None if description.is_complete else "one of its parameters cannot be pickled"
    for found in users:
        if not source_of(found) and not _is_not_the_users(str(found.__module__)):
            obstacle = f"{found.__qualname__} is not defined in a file"
    versions_used = installed_versions(module.partition(".")[0] for module in modules)
    user_digest = digest(described, _user_digest(users), versions_used)
    sources = tuple((found.__module__, _first_digests[found]) for found in users if found in _first_digests)
    return MethodKey(file_name, tuple(sorted(packages)), modules, user_digest, sources, obstacle)
