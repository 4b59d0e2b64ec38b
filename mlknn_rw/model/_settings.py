"""An unfitted estimator as JSON values: public import paths, and the parameters of their constructors."""

import inspect
import sys
from collections.abc import Callable
from typing import Any

import numpy as np

from mlknn_rw.model._errors import ModelError
from mlknn_rw.utils._ownership import is_own


def public_path(definition: Any) -> str:
    """The shortest import path of a class or function, since a private module may be renamed."""
    name = getattr(definition, "__qualname__", definition.__name__)
    parts = str(getattr(definition, "__module__", None) or "numpy").split(".")  # a ufunc may have none
    modules = [".".join(parts[:end]) for end in range(1, len(parts) + 1)]
    exposing = (module for module in modules if getattr(sys.modules.get(module), name, None) is definition)
    return f"{next(exposing, modules[-1])}.{name}"


def _parameters(value: Any) -> dict[str, Any]:
    """Another package's defaults are left out, since its later releases may drop those parameters."""
    signature = inspect.signature(type(value)).parameters
    if hasattr(value, "get_params"):
        given = value.get_params(deep=False)
    else:
        given = {name: getattr(value, name) for name in signature}

    def is_default(name: str) -> bool:
        default = signature[name].default if name in signature else inspect.Parameter.empty
        return type(default) is type(given[name]) and repr(default) == repr(given[name])

    return {name: given[name] for name in given if is_own(value) or not is_default(name)}


def _described(value: Any) -> Any:
    if isinstance(value, np.generic):
        value = value.item()
    if value is None or isinstance(value, bool | int | float | str):
        return value
    if isinstance(value, list | range):
        return list(map(_described, value))
    if isinstance(value, tuple):
        return {"_tuple_": _described(list(value))}
    if isinstance(value, np.ndarray):
        return {"_array_": _described(value.tolist())}
    if isinstance(value, dict) and not any(isinstance(_described(key), list | dict) for key in value):
        return {"_dict_": [_described(list(pair)) for pair in value.items()]}
    if inspect.isclass(value) or inspect.isroutine(value) or isinstance(value, np.ufunc):
        if value.__name__ == "<lambda>" or inspect.ismethod(value):
            raise ValueError(f"{value.__qualname__} has no import path; use a function from a module")
        return {"_import_": public_path(value)}
    try:
        parameters = _parameters(value)
    except (AttributeError, TypeError, ValueError):
        kind = type(value).__name__
        raise ValueError(f"{kind} does not keep each parameter under its own name") from None
    # A pipeline's `memory` is only a cache, and one that is read by pickle.
    kept = {name: v for name, v in parameters.items() if not (name == "memory" and "steps" in parameters)}
    return {"_target_": public_path(type(value)), **{name: _described(v) for name, v in kept.items()}}


def describe(estimator: Any, name: str) -> Any:
    """`name` is the method's, for the message."""
    try:
        return _described(estimator)
    except ValueError as error:
        raise ModelError(f"{name} cannot be saved, because {error}.") from None


def build(node: Any, find: Callable[[str], Any]) -> Any:
    """The reverse of `describe`. `find` gives the class or function of an import path."""
    if isinstance(node, list):
        return [build(item, find) for item in node]
    if not isinstance(node, dict):
        return node
    if "_target_" in node:
        return find(node["_target_"])(**{key: build(v, find) for key, v in node.items() if key != "_target_"})
    ((kind, content),) = node.items()
    makers: dict[str, Any] = {"_tuple_": tuple, "_array_": np.array, "_dict_": dict}
    return find(content) if kind == "_import_" else makers[kind](build(content, find))
