"""From a configuration to the list of fits that it needs."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from mlknn_rw.data._dataset import Dataset
from mlknn_rw.evaluation._metrics import METRICS
from mlknn_rw.harness._errors import ConfigError, unknown
from mlknn_rw.harness._results import LIKE_FOR_LIKE, Method, Results, View
from mlknn_rw.harness.config._methods import make_recipe, with_values
from mlknn_rw.harness.run._datasets import Loader
from mlknn_rw.harness.run._fingerprint import Fingerprint, digest
from mlknn_rw.harness.run._fitting import Recipe
from mlknn_rw.harness.run._protocols import Fold, Protocol
from mlknn_rw.harness.run._scoring import empty_cell
from mlknn_rw.report._outputs import KINDS, output_specs
from mlknn_rw.utils._validation import check_count, check_number


@dataclass(frozen=True)
class Fit:
    """One method on one fold, and where its scores go."""

    key: str
    split_key: str  # the same for fits that can share a task
    data: Dataset
    fold: Fold
    recipe: Recipe
    method: Method
    results: Results
    position: int


def _method(name: str, config: dict[str, Any]) -> Method:
    label, note = str(config.get("_label_", name)), str(config.get("_note_", ""))
    return Method(
        name, label, name, note, config.get("_reconstruction_", False), config.get("_ranked_", True)
    )


def _variants(config: dict[str, Any], methods: dict[str, Method]) -> Iterator[tuple[Method, dict[str, Any]]]:
    """Each variant of a selected method, with its block of the configuration."""
    for group, block in config["variants"].items():
        bases = block.get("of", list(methods))
        ((parameter, values),) = block.get("vary", {None: [None]}).items()
        for base in (
            methods[name] for name in ([bases] if isinstance(bases, str) else bases) if name in methods
        ):
            for value in values:
                name = f"{base.name}_{group}" + (f"_{value}" if parameter else "")
                label = block.get("label", "{method}").format(method=base.label, value=value)
                changes = {**block.get("set", {}), **({parameter: value} if parameter else {})}
                yield (
                    replace(base, name=name, label=label, group=group, value=value),
                    {**block, "set": changes},
                )


def _checked(config: dict[str, Any]) -> tuple[Protocol, dict[str, View]]:
    for metric in set(config["metrics"]) - set(METRICS):
        raise unknown("metric", metric, METRICS)
    if not config["metrics"]:
        raise ConfigError(f"Name a metric. Choose from: {', '.join(METRICS)}.")
    if not config["methods"]:
        raise ConfigError("Name a method: method=NAME or 'method=[A,B]'. See --help.")
    for spec in output_specs(config).values():
        if spec["kind"] not in KINDS:
            raise unknown("kind of output", spec["kind"], KINDS)
        for view in set(spec.get("views", [])) - {LIKE_FOR_LIKE, *config["views"]}:
            raise unknown("view", view, [LIKE_FOR_LIKE, *config["views"]])
    try:
        check_count("seed", config["seed"], 0)
        if config["max_folds"] is not None:
            check_count("max_folds", config["max_folds"])
        check_number("significance", config["significance"], 0, 0.5, above=True)
        views = {name: View(**block) for name, block in config["views"].items()}
        return Protocol(**config["protocol"]), {LIKE_FOR_LIKE: View("like for like"), **views}
    except (TypeError, ValueError) as error:
        raise ConfigError(str(error)) from None


def plan(config: dict[str, Any], loader: Loader, say: Callable[[str], None]) -> tuple[Results, list[Fit]]:
    """Empty results, and the fits that will fill them."""
    protocol, views = _checked(config)
    main = {name: _method(name, block) for name, block in config["methods"].items()}
    for name, block in config["methods"].items():
        make_recipe(name, block)  # a slip in a method is reported before any download
    if config["control"] not in (None, *main) and not config["outputs"]:
        raise unknown("control method", config["control"], main)
    columns = [*((method, {}) for method in main.values()), *_variants(config, main)]
    datasets, sources = loader.load(config)
    described = str(protocol) + (f", cut to the first {config['max_folds']}" if config["max_folds"] else "")
    results = Results(config, described, datasets, {method.name: method for method, _ in columns}, views)

    fits, recipes = [], {}
    for name, data in datasets.items():
        if data is None:
            continue
        folds = protocol.split(data, config["seed"], sources[name])[: config["max_folds"]]
        data_key = digest(data.X, data.Y, data.categorical, data.label_names)
        split_keys = [digest(data_key, fold.train, fold.test, fold.seed) for fold in folds]
        slow = [] if config["run_slow"] else [m for m in config["slow"].get(name, []) if m in main]
        if slow:
            say(f"Not run on {name} (over ten minutes): {', '.join(slow)}. Add run_slow=true to run it.")
        for method, variant in columns:
            if name not in variant.get("datasets", [name]):
                continue
            if method.base in slow:
                results.skipped[name, method.name] = "it takes over ten minutes; add run_slow=true"
                continue
            values = {}
            for scope in ("all", name):
                values.update(config["settings"].get(scope, {}).get(method.base, {}))
            values.update(variant.get("set", {}))
            recipe_id = (method.name, repr(values))
            if recipe_id not in recipes:
                block = with_values(config["methods"][method.base], values)
                recipe = make_recipe(method.base, block, variant.get("measure"))
                recipes[recipe_id] = recipe, Fingerprint(recipe).value
            recipe, code_key = recipes[recipe_id]
            used = folds[: variant.get("folds")]
            results.cells[name, method.name] = empty_cell(used, views, data.Y.shape[1])
            for at, fold in enumerate(used):
                key = digest(split_keys[at], code_key)
                fits.append(Fit(key, split_keys[at], data, fold, recipe, method, results, at))
    return results, fits
