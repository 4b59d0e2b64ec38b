"""The runs that a `paper` section adds: its inferred reading, and the plain vote that is its control.

They are variants, so nothing ranks them.
"""

from dataclasses import replace
from typing import Any

from mlknn_rw.config._columns import Method, make_columns
from mlknn_rw.config._errors import ConfigError
from mlknn_rw.config._methods import MethodBlock, with_values
from mlknn_rw.config._schema import View
from mlknn_rw.config._study import Study
from mlknn_rw.reproduction._schema import AFTER_THE_FACT, AS_PRINTED, INFERRED, Paper

_PLAIN_VOTE = {
    "_target_": "mlknn_rw.BRkNN",
    "n_neighbors": 5,
    "ties": "first_if_registered",
    "scale": "standard",
}


def _add(study: Study, column: Method, block: MethodBlock, settings: Any, datasets: list[str]) -> str:
    if column.name in study.methods:
        raise ConfigError(f"{column.group} would make a second {column.name!r}; rename yours.")
    study.methods[column.name] = column
    runs = make_columns({block.name: block}, replace(study.config, variants={}, settings=settings), datasets)[
        1
    ]
    study.runs.update({(dataset, column.name): run for (dataset, _), run in runs.items()})
    return column.name


def _add_inferred(study: Study, base: str, changes: dict[str, Any]) -> str:
    block, where, settings = study.blocks[base], f"paper.inferred.{base}", {}
    if "_target_" in changes:
        block = replace(block, block=changes)
    else:
        not_tuned = [*block.block.get("_not_tuned_", []), *changes]
        block = replace(block, block=with_values(block.block, {**changes, "_not_tuned_": not_tuned}, where))
        settings = {
            scope: {base: {key: v for key, v in by_method.get(base, {}).items() if key not in changes}}
            for scope, by_method in study.config.settings.items()
        }
    block.spec({}, where)  # so that a slip is reported under its own key
    column = replace(
        study.methods[base],
        name=f"{base}_{INFERRED}",
        label=f"{study.methods[base].label} (inferred)",
        note=f"Its settings were {AFTER_THE_FACT}.",
        reconstruction=study.methods[base].reconstruction and "_target_" not in changes,
        group="paper.inferred",
    )
    return _add(study, column, block, settings, list(study.sources))


def add_inferred(study: Study, paper: Paper, view: View) -> dict[str, str]:
    """For each method that has an inferred reading, the name of that variant. `view` is the paper's."""
    inferred = {
        b: _add_inferred(study, b, changes) for b, changes in paper.inferred.items() if b in study.blocks
    }
    if paper.inferred:
        by_method = view.by_method | {base: view.rules_for(base) | paper.inferred_rules for base in inferred}
        study.views[INFERRED] = View(f"inferred, {AFTER_THE_FACT}", view.rules, by_method, view.folds)
        study.substitutes[INFERRED] = inferred
    return inferred


def add_plain_votes(
    study: Study, paper: Paper, view: View, methods: list[str], datasets: list[str]
) -> dict[str, str]:
    """For each method, the name of its control. Methods that are scored alike share one."""
    votes: dict[str, str] = {}
    rules: dict[str, dict[str, Any]] = {}
    for method in methods if paper.plain_vote and study.blocks else []:
        base = study.methods[method].base
        wanted = view.rules_for(base) | paper.inferred_rules if base in study.blocks else view.rules
        name = next((name for name in rules if rules[name] == wanted), f"paper_control_{len(rules) + 1}")
        if name not in rules:
            block = replace(next(iter(study.blocks.values())), name=name, block=_PLAIN_VOTE)
            column = Method(name, "Plain 5-NN vote", name, "A control.", group="paper.plain_vote")
            _add(study, column, block, {}, datasets)
        votes[method], rules[name] = name, wanted
    if AS_PRINTED in study.views:
        study.views[AS_PRINTED] = replace(view, by_method=view.by_method | rules)
    return votes
