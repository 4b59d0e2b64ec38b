"""The checked study: all that the later stages know of the configuration."""

import json
from dataclasses import dataclass, fields, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import yaml

from mlknn_rw.config._columns import ALL, Method, Run, make_columns, variant_names
from mlknn_rw.config._compose import Composed
from mlknn_rw.config._errors import ConfigError, check_known
from mlknn_rw.config._imports import find_metric, instantiate
from mlknn_rw.config._methods import MethodBlock
from mlknn_rw.config._names import KnownNames
from mlknn_rw.config._outside import Outside, read_outside
from mlknn_rw.config._parse import parse
from mlknn_rw.config._reference import Reference, choose_reference
from mlknn_rw.config._schema import LIKE_FOR_LIKE, TRAINING_CHANGES, Config, DataFile, Registered, View
from mlknn_rw.config._sources import READING, Source, file_name, make_sources
from mlknn_rw.data._registry import list_datasets
from mlknn_rw.evaluation._metrics import (
    CONVENTIONS,
    METRICS,
    Conventions,
    Metric,
    metric_names,
    resolve_metric,
)
from mlknn_rw.learners._protocol import check_parameters

_UNCHECKED = "Unchecked: its form has no digest of the data and folds, so it gets no paired test."


@dataclass(frozen=True)
class Study:
    config: Config
    values: dict[str, Any]  # the configuration, as it was resolved
    names: KnownNames
    sources: dict[str, Source]
    blocks: dict[str, MethodBlock]
    methods: dict[str, Method]
    runs: dict[tuple[str, str], Run]  # by dataset and method
    outside: list[Outside]
    metrics: dict[str, Metric]  # in scores.csv: the first twelve, and any that were asked for
    shown: list[str]  # the metrics that get tables and figures
    conventions: Conventions
    views: dict[str, View]
    substitutes: dict[str, dict[str, str]]  # by view and method, the variant that takes its place there
    yaml_files: list[Path]  # the user's
    inputs: list[Path]  # every file that it was read from
    warnings: list[str]
    reference: Reference | None

    @cached_property
    def scored(self) -> dict[str, Metric]:
        """`metrics`, and for a file of reference results every other built-in one."""
        return self.metrics | {name: resolve_metric(name) for name in metric_names() if self.reference}

    @property
    def text(self) -> str:
        """As YAML that runs it again. An object given from Python is recorded by its repr."""
        plain = json.dumps(self.values, default=repr, skipkeys=True).replace("${", r"\\${")
        return yaml.safe_dump(json.loads(plain), sort_keys=False, allow_unicode=True)

    def conventions_of(self, view: str, method: Method) -> Conventions:
        return replace(self.conventions, **self.views[view].rules_for(method.base))


def parse_rules(rules: Any, where: str) -> Conventions:
    if isinstance(rules, dict):
        check_known(f"rule in {where}:", rules, [field.name for field in fields(Conventions)])
    return parse(Conventions, rules, where)


def _conventions(given: Any) -> Conventions:
    if isinstance(given, Conventions):
        return given
    if isinstance(given, dict):
        return parse_rules(given, "conventions")
    check_known("conventions", [str(given)], CONVENTIONS)
    return CONVENTIONS[given]


def _with_splitter(protocol: Any) -> Any:
    """Builds the splitter of a protocol that has a `_target_`, from all keys but the changes to training."""
    if not (isinstance(protocol, dict) and "_target_" in protocol):
        return protocol
    given = dict(protocol)
    changes = {key: given.pop(key) for key in TRAINING_CHANGES if key in given}
    return {"splitter": instantiate(given, "protocol"), **changes}


def _metrics(config: Config, outside: list[Outside]) -> tuple[dict[str, Metric], list[str]]:
    metrics, shown = {name: resolve_metric(name) for name in METRICS}, []
    by_outputs = [
        given for block in config.outputs.values() for given in _listed((block or {}).get("metrics"))
    ]
    for at, given in enumerate([*config.metrics, *by_outputs]):
        metric = find_metric(given, "metrics", metrics)
        metrics[metric.name] = metric
        shown += [metric.name] * (at < len(config.metrics))
    if not shown:
        raise ConfigError(f"Name a metric, such as {', '.join(METRICS)}.")
    theirs = {name: find_metric(name, part.source, metrics) for part in outside for name in part.metrics()}
    if not config.methods and theirs and set(shown) == set(METRICS):  # the tables can show no others
        metrics, shown = metrics | theirs, list(theirs)
    return metrics, list(dict.fromkeys(shown))


def _listed(value: Any) -> list[Any]:
    return parse(list[Any], value, "")


def _names(config: Config, composed: Composed, outside: list[Outside]) -> KnownNames:
    methods = {*composed.known_methods, *config.methods, *(part.method for part in outside)}
    groups = {group: block for group, block in config.variants.items() if block}
    variants = (
        name
        for group, block in groups.items()
        for base in (methods if block.of is None else block.of)
        for name in variant_names(base, group, block)
    )
    entries = (e if isinstance(e, dict) else {"path": e} for e in composed.experiment_data)
    files = (str(entry.get("name") or file_name(str(entry.get("path")))) for entry in entries)
    return KnownNames(
        frozenset({*list_datasets(), *make_sources(config), *files, *(part.dataset for part in outside)}),
        frozenset(methods),
        frozenset(variants),
        frozenset(groups),
        frozenset({LIKE_FOR_LIKE, *config.views}),
    )


def _check_sections(config: Config, names: KnownNames) -> None:
    for scope, by_method in config.settings.items():
        check_known("dataset in settings:", [scope], names.datasets | {ALL})
        check_known(f"method in settings.{scope}:", by_method, names.methods)
    for group, block in config.variants.items():
        check_known(f"method in variants.{group}.of:", (block and block.of) or [], names.methods)
        check_known(f"dataset in variants.{group}:", (block and block.datasets) or [], names.datasets)
    if LIKE_FOR_LIKE in config.views:
        raise ConfigError(f"views.{LIKE_FOR_LIKE} is built in; change its rules with conventions=.")
    for name, view in config.views.items():
        parse_rules(view.rules, f"views.{name}.rules")
        check_known(f"method in views.{name}.by_method:", view.by_method, names.methods)
        for method, rules in view.by_method.items():
            parse_rules(rules, f"views.{name}.by_method.{method}")
    for dataset, methods in config.slow.items():
        check_known("dataset in slow:", [dataset], names.datasets)
        check_known(f"method in slow.{dataset}:", methods, names.methods)
    swapped = [*config.like_for_like, *config.like_for_like.values()]
    check_known("method in like_for_like:", swapped, names.columns)
    check_known("method in aside:", config.aside, names.columns)
    check_known("method in reuse:", config.reuse, names.methods)
    check_known("control method", filter(None, [config.control]), names.columns)


def _outside_methods(outside: list[Outside], ours: dict[str, Method]) -> dict[str, Method]:
    for part in (part for part in outside if part.method in ours):
        raise ConfigError(f"{part.source}: {part.method!r} is also a method of this run; rename it there.")
    unchecked = {part.method for part in outside if part.is_unchecked}
    names = (part.method for part in outside)
    return {name: Method(name, name, name, _UNCHECKED * (name in unchecked), outside=True) for name in names}


def _foreseen_failures(runs: dict[tuple[str, str], Run]) -> list[str]:
    lines = []
    for spec, method in {run.spec: method for (_, method), run in runs.items()}.items():
        try:
            if spec.tuning is None:
                check_parameters(spec.estimator)
        except ValueError as error:
            lines.append(f"{method} will fail: {error}")
    return lines


def _input_files(sources: dict[str, Source], config: Config) -> list[Path]:
    named = [source.path for source in sources.values() if isinstance(source, Registered | DataFile)]
    return [Path(path).expanduser() for path in [*named, *config.outside] if isinstance(path, str)]


def make_study(composed: Composed) -> Study:
    """Raises ConfigError for any slip. Nothing is downloaded or fitted."""
    config = parse(
        Config, composed.values | {"protocol": _with_splitter(composed.values.get("protocol"))}, ""
    )
    sources, outside = make_sources(config, composed.narrowed_to), read_outside(config.outside)
    names = _names(config, composed, outside)
    outside = [part for part in outside if composed.narrowed_to is None or part.dataset in sources]
    (metrics, shown), conventions = _metrics(config, outside), _conventions(config.conventions)
    _check_sections(config, names)
    blocks = {
        name: MethodBlock(name, block, metrics, conventions, config.seed)
        for name, block in config.methods.items()
    }
    reference = choose_reference(config, blocks, sources, metrics, conventions)
    methods, runs = make_columns(blocks, config, list(sources), reference.read if reference else set())
    for name in reference.changed if reference else []:
        methods[name] = replace(methods[name], label=f"{methods[name].label} (changed)")
    methods |= _outside_methods(outside, methods)
    if not methods and not config.export_folds:
        raise ConfigError("Name a method: method=NAME or 'method=[A,B]'. See --help.")
    if not sources and (config.methods or not outside):
        raise ConfigError("Name some data: dataset=NAME, data=FILE or experiment=NAME. See --help.")

    warnings = [*(reference.warnings if reference else []), *_foreseen_failures(runs)]
    warnings += [f"{name}: {_UNCHECKED}" for name, method in methods.items() if method.note == _UNCHECKED]
    if config.control not in (None, *methods):
        warnings.append(f"The control, {config.control}, is not in this run; tests are made without one.")
    return Study(
        config,
        composed.values | _narrowed_files(composed, sources),
        names,
        sources,
        blocks,
        methods,
        runs,
        outside,
        metrics,
        shown,
        conventions,
        {LIKE_FOR_LIKE: View("like for like"), **config.views},
        {LIKE_FOR_LIKE: config.like_for_like},
        composed.files,
        [*composed.files, *_input_files(sources, config)],
        warnings,
        reference,
    )


def _narrowed_files(composed: Composed, sources: dict[str, Source]) -> dict[str, Any]:
    """After `dataset=` has left out some of a saved run's files, the keys that name the rest."""
    if composed.narrowed_to is None or not composed.values.get("data"):
        return {}
    files = [
        {**vars(source), "name": name} for name, source in sources.items() if isinstance(source, DataFile)
    ]
    return {"data": files, "test": None, **dict.fromkeys(READING)}
