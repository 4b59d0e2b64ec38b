"""The columns of a comparison, methods and their variants, and what each runs on each dataset."""

from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass, replace
from typing import Any

from mlknn_rw.config._errors import ConfigError, check_known
from mlknn_rw.config._fit_spec import FitSpec
from mlknn_rw.config._methods import MethodBlock, split_block, with_values
from mlknn_rw.config._parse import parse
from mlknn_rw.config._schema import TRAINING_CHANGES, Config, Protocol, Variants

ALL = "all"  # the scope of `settings` that holds for every dataset
_CURVES = [f"protocol.{key}" for key in TRAINING_CHANGES]  # these leave the test rows as they are


@dataclass(frozen=True)
class Method:
    """A column. A variant has a `group`, and the `base` method that it changes."""

    name: str
    label: str
    base: str
    note: str = ""
    reconstruction: bool = False
    ranked: bool = True
    group: str | None = None
    value: Any = None  # of the parameter that its group varies
    outside: bool = False  # made by another tool

    @property
    def title(self) -> str:
        return self.label + " (reconstruction)" * self.reconstruction + "†" * self.outside


@dataclass(frozen=True)
class Run:
    """One column on one dataset."""

    spec: FitSpec
    protocol: Protocol
    folds: int | None = None  # only the first so many


def variant_names(base: str, group: str, block: Variants) -> dict[str, dict[str, Any]]:
    """Each variant of one method in one group, and the values that make it."""
    varied = {f"_{value}": {key: value} for key, values in block.vary.items() for value in values}
    return {f"{base}_{group}{end}": {**block.set, **change} for end, change in (varied or {"": {}}).items()}


def _variant_label(base: Method, group: str, block: Variants, value: Any) -> str:
    if block.label is not None:
        try:
            return block.label.format(method=base.label, value=value)
        except (KeyError, IndexError, ValueError, AttributeError, TypeError):
            raise ConfigError(
                f"variants.{group}.label may hold only {{method}} and {{value}}; write a brace twice."
            ) from None
    if block.vary:
        return f"{base.label}, {next(iter(block.vary)).rpartition('.')[2]}={value}"
    return f"{base.label}, {group}" if block.set else base.label


def _base_learner(estimator: Any) -> str | None:
    """The name of the learner inside one of our wrappers."""
    if not type(estimator).__module__.startswith("mlknn_rw.") or not hasattr(estimator, "estimator"):
        return None
    inner = estimator.estimator
    if inner is None:
        return "ML-kNN" if hasattr(estimator, "scale") else "C4.5"
    name = type(inner.steps[-1][1] if hasattr(inner, "steps") else inner).__name__
    return {"MLkNN": "ML-kNN", "C45": "C4.5"}.get(name, name.removesuffix("Classifier"))


def _column(method: MethodBlock, config: Config, changes: dict[str, Any], where: str) -> Method:
    values = {**_settings(method, config, ALL), **changes}
    values = {key: value for key, value in values.items() if not key.startswith("protocol.")}
    about, _ = split_block(with_values(method.block, values, where), where)
    label = about._label_ or method.name
    if "{base}" in label:
        learner = _base_learner(method.spec(values, where).estimator)
        if config.paper is None and learner:
            label = label.replace("{base}", learner)
        label = label.replace(" ({base})", "").replace("{base}, ", "")
    return Method(method.name, label, method.name, about._note_ or "", about._reconstruction_, about._ranked_)


def _settings(method: MethodBlock, config: Config, dataset: str) -> dict[str, Any]:
    scopes = (config.settings.get(scope, {}).get(method.name, {}) for scope in (ALL, dataset))
    return {key: value for values in scopes for key, value in values.items()}


def _runs(
    method: MethodBlock, config: Config, datasets: list[str], block: Variants, changes: Any, where: str
) -> Iterator[tuple[str, Run]]:
    curve = {key: value for key, value in changes.items() if key.startswith("protocol.")}
    check_known(f"key in {where}:", curve, _CURVES)
    changed = {key.removeprefix("protocol."): value for key, value in curve.items()}
    protocol = parse(Protocol, {**vars(config.protocol), **changed}, f"{where}: protocol")
    changes = {key: value for key, value in changes.items() if key not in curve}
    # A slip is reported even where the dataset that it concerns is not selected.
    specs = {
        scope: method.spec({**_settings(method, config, scope), **changes}, where, block.measure)
        for scope in [ALL, *(scope for scope in config.settings if method.name in config.settings[scope])]
    }
    for dataset in datasets:
        if block.datasets is None or dataset in block.datasets:
            yield dataset, Run(specs.get(dataset, specs[ALL]), protocol, block.folds)


def make_columns(
    methods: Mapping[str, MethodBlock],
    config: Config,
    datasets: list[str],
    read: Set[tuple[str, str]] = frozenset(),
) -> tuple[dict[str, Method], dict[tuple[str, str], Run]]:
    """The columns by name, and the runs by dataset and column.

    What is `read` from a reference has no run, so a method that is only read is never imported.
    """
    columns = {name: _column(method, config, {}, f"methods.{name}") for name, method in methods.items()}
    made: dict[str, tuple[Variants, dict[str, Any], str]] = {
        name: (Variants(), {}, f"methods.{name}") for name in methods
    }
    for group, block in config.variants.items():
        if block is None:
            continue
        for base in (name for name in (methods if block.of is None else block.of) if name in methods):
            for name, changes in variant_names(base, group, block).items():
                if name in columns:
                    raise ConfigError(f"variants.{group} would make a second {name!r}; rename the group.")
                value, where = next((changes[key] for key in block.vary), None), f"variants.{group} ({base})"
                column = _column(methods[base], config, changes, where)
                label = _variant_label(column, group, block, value)
                columns[name] = replace(column, name=name, label=label, group=group, value=value)
                made[name] = block, changes, where
    runs: dict[tuple[str, str], Run] = {}
    for name, how in made.items():
        wanted = [dataset for dataset in datasets if (dataset, name) not in read]
        if wanted or not datasets:
            runs |= {(at, name): run for at, run in _runs(methods[columns[name].base], config, wanted, *how)}
    return columns, runs
