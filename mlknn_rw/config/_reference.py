"""Decides which of a run's results are read from the reference, and refuses to mix unlike ones."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

from mlknn_rw.config._columns import ALL
from mlknn_rw.config._errors import ConfigError, check_known
from mlknn_rw.config._imports import built_in_metric
from mlknn_rw.config._methods import MethodBlock, with_values
from mlknn_rw.config._reference_files import MethodFile, in_format_1, read_reference
from mlknn_rw.config._schema import TRAINING_CHANGES, Config, Protocol, Registered
from mlknn_rw.config._sources import Source
from mlknn_rw.config._user_code import (
    file_digest,
    follow_imports,
    import_paths,
    is_trusted,
    module_file,
    modules_along,
)
from mlknn_rw.evaluation._metrics import Conventions, Metric

EVERYTHING, CHANGED = "all", "changed"  # in `refit`, beside names of methods
_PRESENTATION = ("_label_", "_note_", "_reconstruction_", "_ranked_")
_NAMES_SHOWN = 3


@dataclass
class Reference:
    """What a run reads from reference results. `read` has pairs of a dataset and a method."""

    files: dict[str, MethodFile]  # those that were made as this run would make them
    configurations: dict[str, dict[str, Any]]  # this run's, by method
    rules: dict[str, Any]  # this run's
    read: set[tuple[str, str]] = field(default_factory=set)  # in place of being fitted
    changed: list[str] = field(default_factory=list)  # methods whose parameters are not the reference's
    vouched: list[str] = field(default_factory=list)  # the user's own methods that `reuse` names
    warnings: list[str] = field(default_factory=list)


def _as_json(value: Any) -> Any:
    return json.loads(json.dumps(value, default=repr))


def _configuration(method: MethodBlock, config: Config) -> dict[str, Any]:
    scopes = {scope: by_method.get(method.name) for scope, by_method in config.settings.items()}
    shared = scopes.pop(ALL, None) or {}
    block = with_values(method.block, shared, f"methods.{method.name}")
    extras = {
        "_by_dataset_": {scope: values for scope, values in scopes.items() if values},
        "_not_tuned_": sorted({*block.get("_not_tuned_", []), *shared}) if block.get("_grid_") else [],
    }
    kept = {key: value for key, value in block.items() if key not in _PRESENTATION}
    return _as_json(kept | {key: value for key, value in extras.items() if value})


def _users_paths(configuration: dict[str, Any], metrics: Mapping[str, Metric]) -> list[str]:
    paths = [path for path in import_paths(configuration) if not is_trusted(path)]
    tuned_for = configuration.get("_tune_metric_", "f_macro")
    return paths + [tuned_for] * (tuned_for in metrics and not built_in_metric(tuned_for))


def _with_source(
    configuration: dict[str, Any], paths: list[str], file: MethodFile | None, config: Config
) -> dict[str, Any]:
    """Adds a digest of the user's files. If they are not here, or format 1 has none, `reuse` vouches."""
    own = (module_file(name) for path in paths for name in modules_along(path))
    found = sorted({*filter(None, own), *follow_imports(paths).files.values()}, key=lambda path: path.name)
    recorded = file.configuration.get("_source_") if file else None
    is_comparable = found and not (file and file.format == 1 and file.method in config.reuse)
    source = "+".join(map(file_digest, found)) if is_comparable else recorded
    return configuration | ({"_source_": source} if source else {})


def _rules_of(file: MethodFile, config: Config) -> dict[str, Any]:
    """Format 1 hid no labels, and its methods have only their own decision rules, whatever is asked for."""
    defaults = {key: getattr(Protocol, key) for key in TRAINING_CHANGES}
    return {"decisions": config.decisions} | file.rules | {"protocol": defaults | file.rules["protocol"]}


def _differences(ours: Any, theirs: Any, path: str = "") -> list[str]:
    if isinstance(ours, list) and isinstance(theirs, list) and len(ours) == len(theirs):
        ours, theirs = dict(enumerate(ours)), dict(enumerate(theirs))
    if isinstance(ours, dict) and isinstance(theirs, dict):
        return [
            line
            for key in {**theirs, **ours}
            for line in _differences(ours.get(key, "unset"), theirs.get(key, "unset"), f"{path}.{key}")
        ]
    # For scikit-learn, max_features=1 is not max_features=1.0.
    is_same = json.dumps(ours) == json.dumps(theirs)
    return [] if is_same else [f"{path.lstrip('.')} is {ours}, and the reference's is {theirs}"]


def _some(names: Iterable[str]) -> str:
    names = list(dict.fromkeys(names))
    more = len(names) - _NAMES_SHOWN
    return "; ".join(names[:_NAMES_SHOWN]) + (f"; and {more} more" if more > 0 else "")


def _obstacles(file: MethodFile, dataset: str, metrics: Iterable[str], config: Config) -> list[str]:
    if (record := file.datasets.get(dataset)) is None:
        return [f"the reference lacks the dataset {dataset}"]
    lacking = (
        []
        if record.failure
        else [name for name in metrics if name not in record.scores or not built_in_metric(name)]
    )
    return [
        *(f"the reference lacks the metric {name}" for name in lacking),
        *(f"the reference lacks the view {name}" for name in config.views),
    ]


def choose_reference(
    config: Config,
    methods: Mapping[str, MethodBlock],
    sources: Mapping[str, Source],
    metrics: Mapping[str, Metric],
    conventions: Conventions,
) -> Reference | None:
    """Raises ConfigError where the reference does not hold and `refit` does not cover the gap."""
    if config.reference is None:
        if config.refit:
            raise ConfigError("refit= goes with reference results, as in experiment=benchmark.")
        return None
    check_known("method in refit:", config.refit, [*methods, EVERYTHING, CHANGED])
    rules = {"seed": config.seed, "protocol": vars(config.protocol), "conventions": asdict(conventions)}
    rules["decisions"] = config.decisions
    configurations = {name: _configuration(method, config) for name, method in methods.items()}
    reference, files = Reference({}, configurations, _as_json(rules)), read_reference(config.reference)
    for name, configuration in configurations.items():
        if paths := _users_paths(configuration, metrics):
            configurations[name] = _with_source(configuration, paths, files.get(name), config)
            reference.vouched += [name] * (name in files and name in config.reuse)
            if name in files and name not in config.reuse:
                del files[name]
                reference.warnings.append(
                    f"{name} is your own code, so it is fitted, and its reference results are not read. "
                    f"To read them, add reuse=[{name}]."
                )
    causes: list[str] = []
    refused: list[tuple[str, str]] = []
    for name in (name for name in methods if name in files):
        file, is_asked = files[name], not {name, EVERYTHING}.isdisjoint(config.refit)
        both = [configurations[name], file.configuration]
        ours, theirs = in_format_1(both) if file.format == 1 else both
        parameters = _differences(ours, theirs, f"methods.{name}")
        reference.changed += [name] * bool(parameters)
        if not (unlike := _differences(reference.rules, _rules_of(file, config)) + parameters):
            reference.files[name] = file
        for dataset, source in sources.items():
            found = unlike + _obstacles(file, dataset, metrics, config)
            if not found and CHANGED in config.refit and source != Registered():
                found = [f"{dataset} is not read as it is registered"]
            causes += found
            if found and not is_asked and CHANGED not in config.refit:
                refused.append((dataset, name))
            elif not found and not is_asked:
                reference.read.add((dataset, name))
    if refused:
        raise ConfigError(
            f"The reference results do not hold for this run: {_some(causes)}. Add refit={CHANGED} to fit "
            f"what differs here (pairs of a method and a dataset: {len(refused)}); dataset= and method= "
            "make that fewer."
        )
    if causes:
        reference.warnings.append(f"Fitted here, and not comparable with the reference: {_some(causes)}.")
    for limit in {files[name].time_limit for _, name in reference.read} - {config.time_limit}:
        reference.warnings.append(
            f"time_limit is {config.time_limit}, and the reference's methods had {limit}; "
            "their time-outs stand."
        )
    return reference
