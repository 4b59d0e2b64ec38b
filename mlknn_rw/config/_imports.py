"""From an import path in the configuration to what it names."""

import inspect
from contextlib import suppress
from importlib.util import find_spec
from pydoc import ErrorDuringImport, locate
from typing import Any

from mlknn_rw.config._errors import ConfigError, check_known, one_line, unknown
from mlknn_rw.evaluation._metrics import Metric, metric_names, resolve_metric

_EXTRA = 'run pip install ".[{}]" in the project\'s folder'
# The optional packages that shipped methods need, by the name that is imported.
_HOW_TO_INSTALL = {
    "catboost": _EXTRA.format("catboost"),
    "liblinear": _EXTRA.format("libmultilabel"),
    "libmultilabel": _EXTRA.format("libmultilabel"),
    "lightgbm": _EXTRA.format("lightgbm"),
    "mlrl": "run pip install mlrl-boomer in an environment of its own, as it pins an older scikit-learn",
}


def wrapped_packages(definition: Any) -> tuple[str, ...]:
    """The optional packages that do the work of one of our classes."""
    is_ours = str(getattr(definition, "__module__", "")).startswith("mlknn_rw.")
    return getattr(definition, "_packages", ()) if is_ours else ()


def _check_installed(package: str, where: str) -> None:
    if package in _HOW_TO_INSTALL and find_spec(package) is None:
        raise ConfigError(f"{where}: {package} is not installed; {_HOW_TO_INSTALL[package]}.")


def find(path: Any, where: str) -> Any:
    _check_installed(str(path).partition(".")[0], where)
    try:
        target = locate(str(path))
    except ErrorDuringImport as error:
        raise ConfigError(f"{where}: importing {path} failed with {one_line(error.value or error)}") from None
    if not callable(target):
        module = locate(str(path).rpartition(".")[0])
        if module is None:
            raise ConfigError(f"{where}: cannot import {path}. Is its module installed, or in this folder?")
        names = [name for name in dir(module) if name[0] != "_" and callable(getattr(module, name, None))]
        raise unknown(f"name in {where}:", str(path).rpartition(".")[2], names)
    for package in wrapped_packages(target):
        _check_installed(package, where)
    return target


def _parameters(estimator: Any) -> dict[str, Any]:
    return estimator.get_params() if hasattr(estimator, "get_params") else {}


def instantiate(node: Any, where: str) -> Any:
    """Like Hydra's `instantiate`, but a misspelt parameter gets the nearest one.

    A key in scikit-learn's spelling, such as `selectkbest__k`, is set once the object is built.
    """
    if isinstance(node, list):
        return [instantiate(item, where) for item in node]
    if not isinstance(node, dict):
        return node
    values = {key: instantiate(value, f"{where}.{key}") for key, value in node.items()}
    if "_target_" not in values:
        return values
    target, positional = find(values.pop("_target_"), where), values.pop("_args_", [])
    try:
        parameters = inspect.signature(target).parameters
        nested = {key: values.pop(key) for key in list(values) if "__" in key and key not in parameters}
        if not any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters.values()):
            check_known(f"parameter of {where}:", values, parameters)
        built = target(*positional, **values)
        if nested:
            check_known(f"parameter of {where}:", nested, _parameters(built))
            built.set_params(**nested)
        return built
    except ConfigError:
        raise
    except Exception as error:
        raise ConfigError(f"{where}: {one_line(error)}") from None


def built_in_metric(name: str) -> Metric | None:
    with suppress(ValueError):
        return resolve_metric(name)
    return None


def find_metric(given: Any, where: str, known: dict[str, Metric]) -> Metric:
    """A built-in name, the name of one of `known`, an import path or a function."""
    if isinstance(given, str) and given in known:
        return known[given]
    if isinstance(given, str) and "." in given:
        given = find(given, where)
    try:
        metric = resolve_metric(given)
    except ValueError as error:
        if callable(given):
            raise ConfigError(f"{where}: {error}") from None
        raise unknown(f"metric in {where}:", given, [*metric_names(), *known]) from None
    if built_in_metric(metric.name) not in (None, metric):
        raise ConfigError(f"{where}: {metric.name!r} is a built-in metric; give your function another name.")
    if known.get(metric.name, metric) != metric:
        raise ConfigError(f"{where}: two metrics are called {metric.name!r}; rename one function.")
    return metric
