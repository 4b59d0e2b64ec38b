"""A recipe packed for a worker, with its key and the means to check that the worker runs that very code."""

import pickle
import re
import sys
import uuid
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from functools import cache, lru_cache
from importlib import import_module
from importlib.metadata import packages_distributions, version
from importlib.util import find_spec
from io import BytesIO
from typing import Any

import cloudpickle
import sklearn

from mlknn_rw.harness._errors import one_line
from mlknn_rw.harness.config._recipe import Recipe
from mlknn_rw.harness.run._environment import (
    LIBRARY,
    NUMERIC,
    OWN,
    Unprovable,
    installed_digest,
    package_digest,
    package_of,
)
from mlknn_rw.harness.run._fingerprint import Reach, digest, fingerprint, look_up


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


def _dumps(value: Any, by_value: set[str]) -> bytes:
    with ExitStack() as stack, BytesIO() as file:
        for name in by_value - cloudpickle.list_registry_pickle_by_value():
            cloudpickle.register_pickle_by_value(sys.modules[name])
            stack.callback(cloudpickle.unregister_pickle_by_value, sys.modules[name])
        _Pickler(file).dump(value)
        return file.getvalue()


def _definitions_digest(definitions: list[tuple[str, str]]) -> str:
    for module, _ in definitions:
        import_module(module)
    return fingerprint([look_up(*definition) for definition in definitions])[0]


@dataclass
class Parcel:
    key: str  # of all but the fold; used once only, if there is a `doubt`
    doubt: str | None = None  # why no key covers it
    is_foreign: bool = True  # whether it has code from outside our package and the numeric libraries
    settings: dict[str, Any] = field(default_factory=dict)  # scikit-learn's global ones
    pickled: bytes | None = None  # it refers to the user's modules by name
    snapshot: bytes | None = None  # it carries them, as they were when the key was made
    unpickled: Recipe | None = None  # if it cannot be pickled; it then runs in this process or not at all
    definitions: list[tuple[str, str]] = field(default_factory=list)
    definitions_digest: str = ""
    packages: dict[str, str] = field(default_factory=dict)

    def unpack(self, digest_of: Callable[[str], str]) -> tuple[Recipe, str | None]:
        """A fresh recipe, and why the key does not cover it here, if it does not."""
        if self.pickled is None:
            assert self.unpickled is not None
            return self.unpickled, self.doubt
        is_same, doubt = not self.definitions, self.doubt
        # A module may be absent from this machine, edited since, or changed by an earlier fit.
        with suppress(Exception):
            is_same = is_same or _definitions_digest(self.definitions) == self.definitions_digest
        if not is_same and self.snapshot is None:
            doubt = doubt or "its module differs from the one that the run started with"
        recipe = pickle.loads(self.pickled if is_same else self.snapshot or self.pickled)
        try:
            for package in (name for name, known in self.packages.items() if digest_of(name) != known):
                doubt = doubt or f"a worker has another version of {package}"
        except (Unprovable, ImportError) as error:
            doubt = doubt or str(error)
        return recipe, doubt


def package_versions(parcels: Iterable[Parcel]) -> dict[str, str]:
    """Of the installed distributions that these methods come from, beyond the numeric ones."""
    packages = {name for parcel in parcels for name in parcel.packages} - {LIBRARY, OWN, *NUMERIC}
    owners = packages_distributions() if packages else {}
    return {name: version(name) for package in sorted(packages) for name in sorted(owners.get(package, []))}


def _contents(recipe: Recipe) -> list[Any]:
    parts = [recipe.estimator, recipe.measure]
    if tuning := recipe.tuning:
        metric, rules = (
            tuning.metric,
            [getattr(tuning.conventions, name) for name in tuning.metric.depends_on],
        )
        parts += [tuning.candidates, tuning.folds, metric.compute, metric.lower_is_better, rules]
    return parts


class Packer:
    """Packs each recipe of a run once."""

    def __init__(self) -> None:
        self._package_digest, self._installed_digest = cache(package_digest), cache(installed_digest)
        self.pack = cache(self._pack)

    def _pack(self, recipe: Recipe) -> Parcel:
        parcel = Parcel(uuid.uuid4().hex, settings=sklearn.get_config())
        reach = Reach()
        try:
            parcel.pickled = _dumps(recipe, set())
        except Exception as error:
            parcel.doubt, parcel.unpickled = f"it cannot be pickled ({one_line(error)})", recipe
            return parcel
        try:
            reach = self._checked_reach(recipe, parcel)
            modules = {module for module, _ in reach.definitions}
        except Unprovable as error:
            parcel.doubt = str(error)
            modules = {name for name in [type(recipe.estimator).__module__] if package_of(name) is None}
            parcel.definitions = [(name, "") for name in modules - {"__main__"}]  # so the snapshot is used
        if parcel.definitions and not reach.imports_users_code:
            with suppress(Exception):
                parcel.snapshot = _dumps(recipe, modules - {"__main__"})
        return parcel

    def _checked_reach(self, recipe: Recipe, parcel: Parcel) -> Reach:
        code, reach = fingerprint(_contents(recipe))
        ours = {LIBRARY, *NUMERIC}
        parcel.is_foreign = reach.has_users_code or bool(reach.packages - ours)
        optional = {"faiss"} if "approximate" in reach.words and find_spec("faiss") else set()
        packages = {name: self._package_digest(name) for name in sorted(ours | reach.packages | optional)}
        definitions = sorted(reach.definitions)
        parcel.definitions_digest = _definitions_digest(definitions)
        parcel.packages, parcel.definitions = packages, definitions
        installed = self._installed_digest() if parcel.is_foreign else None
        settings = {name: value for name, value in parcel.settings.items() if name != "display"}
        parcel.key = digest(code, packages, installed, settings, sys.version_info[:2])
        return reach
