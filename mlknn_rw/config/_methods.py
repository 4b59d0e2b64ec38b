"""From a method's block of the configuration to an estimator and its tuning."""

import inspect
from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

from sklearn.model_selection import ParameterGrid

from mlknn_rw.config._compose import dotted_keys
from mlknn_rw.config._errors import ConfigError, check_known, one_line, unknown
from mlknn_rw.config._fit_spec import FitSpec, Tuning
from mlknn_rw.config._imports import find, find_metric, instantiate
from mlknn_rw.config._parse import parse
from mlknn_rw.config._user_code import import_paths
from mlknn_rw.evaluation._metrics import Conventions, Metric
from mlknn_rw.utils._seeding import global_seed
from mlknn_rw.utils._validation import check_count

_CONSTRUCTION = ("_target_", "_args_", "_estimator_")


@dataclass(frozen=True)
class About:
    """The keys of a method's block that are not its estimator's."""

    _label_: str | None = None
    _note_: str | None = None
    _reconstruction_: bool = False
    _ranked_: bool = True
    _grid_: Any = None
    _tune_metric_: Any = "f_macro"
    _tune_folds_: int = 3
    _not_tuned_: list[str] | None = None  # dotted keys whose values beat the grid

    def __post_init__(self) -> None:
        check_count("_tune_folds_", self._tune_folds_, 2)


def split_block(block: Mapping[str, Any], where: str) -> tuple[About, dict[str, Any]]:
    """What a block says about the method, and what builds the estimator."""
    own = {key: v for key, v in block.items() if key[0] == key[-1] == "_" and key not in _CONSTRUCTION}
    check_known(f"key of {where}:", own, [*(field.name for field in fields(About)), "_target_", "_args_"])
    return parse(About, own, where), {key: value for key, value in block.items() if key not in own}


def with_values(block: Mapping[str, Any], values: Mapping[str, Any], where: str) -> dict[str, Any]:
    """A copy with `values` put in; a dotted key reaches into a nested block."""

    def put(node: Any, path: list[str], value: Any) -> Any:
        if not path:
            return value
        if not isinstance(node, dict | list):
            raise ConfigError(f"{where}: cannot set {path[0]!r} inside {node!r}, which has no parameters.")
        items = {str(at): item for at, item in enumerate(node)} if isinstance(node, list) else dict(node)
        if path[0] not in items and (len(path) > 1 or isinstance(node, list)):
            raise unknown(f"key in {where}:", path[0], items)
        items[path[0]] = put(items.get(path[0]), path[1:], value)
        return list(items.values()) if isinstance(node, list) else items

    changed = dict(block)
    for key, value in values.items():
        changed = put(changed, key.split("."), value)
    return changed


def _sklearn_name(block: Any, dotted: str) -> str:
    """scikit-learn's name for what a dotted key sets, such as `pca__whiten` for `_args_.0.whiten`."""
    node, names = block, list[str]()
    for part in dotted.split("."):
        if isinstance(node, list) and part.isdigit() and int(part) < len(node):
            steps, node = node, node[int(part)]
            if names[-1] == "_args_":  # as make_pipeline names its steps
                kinds = [
                    str(step.get("_target_")).rpartition(".")[2].lower() if isinstance(step, dict) else ""
                    for step in steps
                ]
                kind = kinds[int(part)]
                names[-1] = kind + f"-{kinds[: int(part) + 1].count(kind)}" * (kinds.count(kind) > 1)
            elif isinstance(node, list):  # a pair of a name and an estimator
                names[-1] = str(node[0])
        else:
            node = node.get(part) if isinstance(node, dict) else None
            names.append(part)
    return "__".join(names)


def _overrules(given: str, tuned: str) -> bool:
    """Whether a value for the parameter `given` would be lost by tuning the parameter `tuned`."""
    return f"{given}__".startswith(f"{tuned}__")


def _candidates(grid: Any, estimator: Any, given: list[str], where: str) -> list[dict[str, Any]]:
    try:
        points, known = list(ParameterGrid(instantiate(grid, where))), estimator.get_params()
    except (TypeError, ValueError, AttributeError) as error:
        raise ConfigError(f"{where}: {one_line(error)}") from None
    candidates: dict[Any, dict[str, Any]] = {}
    for point in points:
        check_known(f"parameter in {where}:", point, known)
        free = {name: v for name, v in point.items() if not any(_overrules(key, name) for key in given)}
        candidates.setdefault(tuple((name, id(value)) for name, value in free.items()), free)
    return list(candidates.values()) if any(candidates.values()) else []


@dataclass(frozen=True)
class MethodBlock:
    """`methods.NAME`, and what the study adds to it."""

    name: str
    block: dict[str, Any]
    metrics: dict[str, Metric]
    conventions: Conventions
    seed: int

    def spec(self, values: Mapping[str, Any], where: str, measure: str | None = None) -> FitSpec:
        """The method with `values` put in. Those are not tuned."""
        about, building = split_block(with_values(self.block, values, where), where)
        earlier, later = about._not_tuned_ or [], list(dotted_keys(values))
        given = [_sklearn_name(building, key) for key in [*earlier, *later]]
        for key, name in zip([*earlier, *later], given, strict=True):
            if name != key and name not in (later if key in later else [*earlier, *later]):
                building.pop(name, None)  # the same parameter in the other spelling, which would be set last
        if (estimator := building.pop("_estimator_", None)) is None:
            for path in import_paths(building):  # first, so that the seed reaches a torch that they import
                find(path, where)
            with global_seed(self.seed):  # a constructor may draw a network's first weights
                estimator = instantiate(building, where)
        if inspect.isclass(estimator) or not (hasattr(estimator, "fit") and hasattr(estimator, "predict")):
            raise ConfigError(f"{where} is not an estimator object with fit and predict.")
        metric = find_metric(about._tune_metric_, f"{where}._tune_metric_", self.metrics)
        candidates = _candidates(about._grid_, estimator, given, f"{where}._grid_") if about._grid_ else []
        tuning = Tuning(candidates, metric, self.conventions, about._tune_folds_) if candidates else None
        return FitSpec(estimator, tuning, measure, building)
