"""From a method's configuration to an estimator."""

import inspect
from collections.abc import Mapping
from copy import deepcopy
from pydoc import ErrorDuringImport, locate
from typing import Any

from sklearn.model_selection import ParameterGrid

from mlknn_rw.evaluation._metrics import METRICS
from mlknn_rw.harness._errors import ConfigError, one_line, unknown
from mlknn_rw.harness.run._fitting import Recipe

_ABOUT = ("_label_", "_note_", "_reconstruction_", "_ranked_", "_grid_", "_tune_metric_", "_tune_folds_")


def _target(path: Any, where: str) -> Any:
    try:
        target = locate(str(path))
    except ErrorDuringImport as error:
        raise ConfigError(f"{where}: importing {path} failed with {one_line(error.value or error)}") from None
    if not callable(target):
        module = locate(str(path).rpartition(".")[0])
        if module is None:
            raise ConfigError(f"{where}: cannot import {path}. Is its module installed, or in this folder?")
        names = [name for name in dir(module) if name[0] != "_" and callable(getattr(module, name, None))]
        raise unknown(f"_target_ of {where}:", str(path).rpartition(".")[2], names)
    return target


def _instantiate(node: Any, where: str) -> Any:
    """Like Hydra's `instantiate`, but a misspelt parameter gets the valid ones."""
    if isinstance(node, list):
        return [_instantiate(item, where) for item in node]
    if not isinstance(node, dict):
        return node
    values = {key: _instantiate(value, f"{where}.{key}") for key, value in node.items()}
    if "_target_" not in values:
        return values
    target, positional = _target(values.pop("_target_"), where), values.pop("_args_", [])
    parameters = inspect.signature(target).parameters
    if not any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters.values()):
        for name in values.keys() - parameters.keys():
            raise unknown(f"parameter of {where}:", name, parameters)
    try:
        return target(*positional, **values)
    except Exception as error:
        raise ConfigError(f"{where}: {one_line(error)}") from None


def make_recipe(name: str, config: Mapping[str, Any], measure: str | None = None) -> Recipe:
    """`config` has a `_target_` and its parameters, or a ready `_estimator_`."""
    where, estimator = f"methods.{name}", config.get("_estimator_")
    if estimator is None:
        estimator = _instantiate({key: value for key, value in config.items() if key not in _ABOUT}, where)
    if inspect.isclass(estimator) or not (hasattr(estimator, "fit") and hasattr(estimator, "predict")):
        raise ConfigError(f"{where} is not an estimator object with fit and predict.")
    grid, metric = _instantiate(config.get("_grid_"), where), config.get("_tune_metric_", "f_macro")
    if metric not in METRICS:
        raise unknown("metric", metric, METRICS)
    if grid:
        try:
            tuned, known = {key for point in ParameterGrid(grid) for key in point}, estimator.get_params()
        except (TypeError, ValueError, AttributeError) as error:
            raise ConfigError(f"{where}._grid_: {one_line(error)}") from None
        for key in tuned - known.keys():
            raise unknown(f"parameter in {where}._grid_:", key, known)
    return Recipe(estimator, grid, metric, config.get("_tune_folds_", 3), measure)


def with_values(config: Mapping[str, Any], values: Mapping[str, Any]) -> dict[str, Any]:
    """A copy with `values` put in; a dotted key reaches into a nested block."""
    changed = deepcopy(dict(config))
    for key, value in values.items():
        *parents, last = key.split(".")
        node = changed
        for parent in parents:
            node = node[parent]
        node[last] = value
    return changed
