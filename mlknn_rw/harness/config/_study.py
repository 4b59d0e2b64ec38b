"""The checked study: all that the later stages know of the configuration."""

import json
from dataclasses import dataclass, fields, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import yaml

from mlknn_rw.data._registry import list_datasets
from mlknn_rw.evaluation._metrics import (
    CONVENTIONS,
    METRICS,
    Conventions,
    Metric,
    metric_names,
    resolve_metric,
)
from mlknn_rw.harness._errors import ConfigError, check_known, nearest
from mlknn_rw.harness.config._catalogue import GROUPS
from mlknn_rw.harness.config._columns import ALL, Method, Run, make_columns, variant_names
from mlknn_rw.harness.config._compose import Composed
from mlknn_rw.harness.config._imports import find_metric
from mlknn_rw.harness.config._methods import MethodBlock
from mlknn_rw.harness.config._names import Names
from mlknn_rw.harness.config._outputs import (
    LIKE_FOR_LIKE,
    STANDARD,
    Output,
    SweepOutput,
    file_safe,
    parse_outputs,
)
from mlknn_rw.harness.config._outside import Outside, read_outside
from mlknn_rw.harness.config._paper import INFERRED
from mlknn_rw.harness.config._parse import parse
from mlknn_rw.harness.config._reproduction import Reproduction, read_paper
from mlknn_rw.harness.config._schema import Config, DataFile, Registered, Variants, View
from mlknn_rw.harness.config._sources import Source, file_name, make_sources
from mlknn_rw.harness.config._stand_ins import StandIns
from mlknn_rw.harness.reference._choice import Reference, choose_reference
from mlknn_rw.learners._protocol import check_parameters


@dataclass(frozen=True)
class Study:
    config: Config
    sources: dict[str, Source]
    methods: dict[str, Method]
    runs: dict[tuple[str, str], Run]  # by dataset and method
    outside: list[Outside]
    metrics: dict[str, Metric]  # in scores.csv: the first twelve, and any that were asked for
    shown: list[str]  # the metrics that get tables and figures
    conventions: Conventions
    views: dict[str, View]
    outputs: dict[str, Output]
    inputs: list[Path]  # the files that it was read from
    text: str  # as YAML, for the record
    warnings: list[str]
    paper: Reproduction | None = None
    reference: Reference | None = None

    @cached_property
    def scored(self) -> dict[str, Metric]:
        """`metrics`, and for a file of reference results every other built-in one."""
        return self.metrics | {name: resolve_metric(name) for name in metric_names() if self.reference}

    def conventions_of(self, view: str, method: Method) -> Conventions:
        return replace(self.conventions, **self.views[view].rules_for(method.base))


def _rules(rules: Any, where: str) -> Conventions:
    if isinstance(rules, dict):
        check_known(f"rule in {where}:", rules, [field.name for field in fields(Conventions)])
    return parse(Conventions, rules, where)


def _conventions(given: Any) -> Conventions:
    if isinstance(given, Conventions):
        return given
    if isinstance(given, dict):
        return _rules(given, "conventions")
    check_known("conventions", [str(given)], CONVENTIONS)
    return CONVENTIONS[given]


def _metrics(config: Config, outside: list[Outside]) -> tuple[dict[str, Metric], list[str]]:
    metrics, shown = {name: resolve_metric(name) for name in METRICS}, []
    for given in config.metrics:
        metric = find_metric(given, "metrics", metrics)
        if metrics.setdefault(metric.name, metric) != metric:
            raise ConfigError(f"Two metrics are called {metric.name!r}; rename your function.")
        shown.append(metric.name)
    if not shown:
        raise ConfigError(f"Name a metric, such as {', '.join(METRICS)}.")
    theirs = {name: find_metric(name, part.source, metrics) for part in outside for name in part.metrics()}
    if not config.methods and theirs and set(shown) == set(METRICS):  # the tables can show no others
        metrics, shown = metrics | theirs, list(theirs)
    return metrics, list(dict.fromkeys(shown))


def _names(config: Config, composed: Composed, sources: dict[str, Source], outside: list[Outside]) -> Names:
    methods = {*composed.known_methods, *config.methods, *(part.method for part in outside)}
    groups = {group: block for group, block in config.variants.items() if block}
    variants = (
        name
        for group, block in groups.items()
        for base in (methods if block.of is None else block.of)
        for name in variant_names(base, group, block)
    )
    inferred = config.paper.inferred if config.paper else {}
    entries = (e if isinstance(e, dict) else {"path": e} for e in composed.experiment_data)
    files = (str(entry.get("name") or file_name(str(entry.get("path")))) for entry in entries)
    return Names(
        frozenset({*list_datasets(), *sources, *files, *(part.dataset for part in outside)}),
        frozenset(methods),
        frozenset({*variants, *(f"{base}_{INFERRED}" for base in inferred)}),
        frozenset(groups),
        frozenset({LIKE_FOR_LIKE, *config.views, *[INFERRED] * bool(inferred)}),
    )


def _check_sections(config: Config, names: Names) -> None:
    for scope, by_method in config.settings.items():
        check_known("dataset in settings:", [scope], names.datasets | {ALL})
        check_known(f"method in settings.{scope}:", by_method, names.methods)
    for group, block in config.variants.items():
        check_known(f"method in variants.{group}.of:", (block and block.of) or [], names.methods)
        check_known(f"dataset in variants.{group}:", (block and block.datasets) or [], names.datasets)
    if LIKE_FOR_LIKE in config.views:
        raise ConfigError(f"views.{LIKE_FOR_LIKE} is built in; change its rules with conventions=.")
    for name, view in config.views.items():
        _rules(view.rules, f"views.{name}.rules")
        check_known(f"method in views.{name}.by_method:", view.by_method, names.methods)
        for method, rules in view.by_method.items():
            _rules(rules, f"views.{name}.by_method.{method}")
    for dataset, methods in config.slow.items():
        check_known("dataset in slow:", [dataset], names.datasets)
        check_known(f"method in slow.{dataset}:", methods, names.methods)
    swapped = [*config.like_for_like, *config.like_for_like.values()]
    check_known("method in like_for_like:", swapped, names.columns)
    check_known("method in aside:", config.aside, names.columns)
    check_known("control method", filter(None, [config.control]), names.columns)
    if config.paper:
        _rules(config.paper.inferred_rules, "paper.inferred_rules")
        if config.paper.inferred and INFERRED in config.views:
            raise ConfigError(f"views.{INFERRED} is made by paper.inferred; rename yours.")


def _standard_outputs(
    config: Config, shown: list[str], paper: Reproduction | None
) -> dict[str, dict[str, Any] | None]:
    blocks: dict[str, dict[str, Any] | None] = {**(paper.standard_outputs() if paper else {}), **STANDARD}
    if config.control:
        blocks |= {name: {"shown": 1} for name in ("bonferroni_dunn", "bonferroni_dunn_cd", "bayesian")}
    changed = {name: block for name, block in config.variants.items() if block and (block.set or block.vary)}
    if changed:
        blocks["ablation"] = {"shown": 2}
    for group in (group for group, block in changed.items() if block.vary):
        blocks[f"sweep_{file_safe(group)}"] = {"kind": "sweep", "methods": [group], "metrics": shown[:2]}
    return blocks


def _outputs(
    config: Config, names: Names, metrics: dict[str, Metric], shown: list[str], paper: Reproduction | None
) -> dict[str, Output]:
    """Metrics that only an output asks for are added to `metrics`."""
    blocks = config.outputs or _standard_outputs(config, shown, paper)
    outputs = parse_outputs(blocks, config.tables, config.control, config.paper is not None)
    for name, output in outputs.items():
        where = f"outputs.{name}"
        output.check(where, names)
        if paper:
            paper.check_output(output, where)
        if isinstance(output, SweepOutput):
            varied = [group for group, block in config.variants.items() if (block or Variants()).vary]
            check_known(f"group of variants with `vary` in {where}:", output.methods, varied)
        if output.metrics:
            found = [find_metric(given, where, metrics) for given in output.metrics]
            metrics |= {metric.name: metric for metric in found}
            outputs[name] = replace(output, metrics=[metric.name for metric in found])
    for name, claim in paper.claims.items() if paper else []:
        check_known(f"output in paper.claims.{name}.evidence:", claim.evidence, blocks)
    return outputs


def _foreseen_failures(runs: dict[tuple[str, str], Run]) -> list[str]:
    lines = []
    for recipe, method in {run.recipe: method for (_, method), run in runs.items()}.items():
        try:
            if recipe.tuning is None:
                check_parameters(recipe.estimator)
        except ValueError as error:
            lines.append(f"{method} will fail: {error}")
    return lines


def _input_files(sources: dict[str, Source], config: Config) -> list[Path]:
    named = [source.path for source in sources.values() if isinstance(source, Registered | DataFile)]
    return [Path(path).expanduser() for path in [*named, *config.outside] if isinstance(path, str)]


def make_study(composed: Composed) -> Study:
    """Raises ConfigError for any slip. Nothing is downloaded or fitted."""
    keys = [field.name for field in fields(Config)]
    config = parse(Config, {key: value for key, value in composed.values.items() if key in keys}, "")
    warnings = [
        f"Nothing uses the key {key!r}. Did you mean {nearest(key, {*keys, *GROUPS} - {key})!r}?"
        for key in composed.values
        if key not in keys and key not in composed.interpolated
    ]
    sources, outside = make_sources(config), read_outside(config.outside)
    metrics, shown = _metrics(config, outside)
    conventions, names = _conventions(config.conventions), _names(config, composed, sources, outside)
    _check_sections(config, names)
    paper = read_paper(config.paper, names, metrics) if config.paper else None
    outputs = _outputs(config, names, metrics, shown, paper)
    blocks = {
        name: MethodBlock(name, block, composed.given.get(name, []), metrics, conventions)
        for name, block in config.methods.items()
    }
    reference = choose_reference(config, blocks, sources, metrics, conventions)
    methods, runs = make_columns(blocks, config, list(sources), reference.read if reference else set())
    if reference:
        warnings += reference.warnings
        methods |= {m: replace(methods[m], label=f"{methods[m].label} (changed)") for m in reference.changed}
    for part in outside:
        if not methods.setdefault(
            part.method, Method(part.method, part.method, part.method, outside=True)
        ).outside:
            raise ConfigError(
                f"{part.source}: {part.method!r} is also a method of this run; rename it there."
            )
    views = {LIKE_FOR_LIKE: View("like for like"), **config.views}
    if config.paper and paper:
        paper = StandIns(config, blocks, list(sources), methods, runs, views).add(config.paper, paper)
        warnings += paper.warnings

    if not methods and not config.export_folds:
        raise ConfigError("Name a method: method=NAME or 'method=[A,B]'. See --help.")
    if not sources and (config.methods or not outside):
        raise ConfigError("Name some data: dataset=NAME, data=FILE or experiment=NAME. See --help.")
    if config.control not in (None, *methods):
        warnings.append(f"The control, {config.control}, is not in this run; tests are made without one.")
    if any(output.marks and not output.control for output in outputs.values()):
        warnings.append(
            "The tables have no marks, since those are set against a control: add control=METHOD."
        )
    # Estimators and datasets given from Python are recorded by their repr.
    record = json.loads(json.dumps(composed.values, default=repr, skipkeys=True))
    return Study(
        config,
        sources,
        methods,
        runs,
        outside,
        metrics,
        shown,
        conventions,
        views,
        outputs,
        [*composed.files, *_input_files(sources, config), *(paper.files if paper else [])],
        yaml.safe_dump(record, sort_keys=False, allow_unicode=True),
        warnings + _foreseen_failures(runs),
        paper,
        reference,
    )
