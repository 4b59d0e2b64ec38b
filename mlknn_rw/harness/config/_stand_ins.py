"""The runs that a `paper` section adds: its inferred reading, and the plain vote that is its control."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from mlknn_rw.harness._errors import ConfigError
from mlknn_rw.harness.config._columns import Method, Run, make_columns
from mlknn_rw.harness.config._methods import MethodBlock, with_values
from mlknn_rw.harness.config._paper import AFTER_THE_FACT, AS_PRINTED, INFERRED, Paper
from mlknn_rw.harness.config._reproduction import Reproduction
from mlknn_rw.harness.config._schema import Config, View

_PLAIN_VOTE = {"_target_": "mlknn_rw.BRkNN", "n_neighbors": 5, "ties": "first", "scale": "standard"}


@dataclass
class StandIns:
    """Adds to a study's `methods`, `runs` and `views`. What it adds are variants, so nothing ranks them."""

    config: Config
    blocks: Mapping[str, MethodBlock]
    datasets: list[str]
    methods: dict[str, Method]
    runs: dict[tuple[str, str], Run]
    views: dict[str, View]

    def add(self, paper: Paper, found: Reproduction) -> Reproduction:
        view = self.views[found.view]
        rules = {base: view.rules_for(base) | paper.inferred_rules for base in self.blocks}
        inferred = {
            b: self._inferred(b, changes) for b, changes in paper.inferred.items() if b in self.blocks
        }
        compared = [method for method in found.columns.values() if method in self.methods]
        votes: dict[str, str] = {}
        vote_rules: dict[str, dict[str, Any]] = {}
        for method in compared if paper.plain_vote and self.blocks else []:
            wanted = rules.get(self.methods[method].base, view.rules)
            same = (name for name, given in vote_rules.items() if given == wanted)
            votes[method] = next(same, None) or self._plain_vote(len(vote_rules) + 1, found)
            vote_rules[votes[method]] = wanted
        if found.view == AS_PRINTED:
            self.views[AS_PRINTED] = replace(view, by_method=view.by_method | vote_rules)
        if paper.inferred:
            by_method = view.by_method | {base: rules[base] for base in inferred}
            self.views[INFERRED] = View(f"inferred, {AFTER_THE_FACT}", view.rules, by_method, view.folds)
        return replace(found, inferred=inferred, plain_votes=votes)

    def _run(self, column: Method, block: MethodBlock, settings: Any, datasets: list[str]) -> str:
        if column.name in self.methods:
            raise ConfigError(f"{column.group} would make a second {column.name!r}; rename yours.")
        config = replace(self.config, variants={}, settings=settings)
        self.methods[column.name] = column
        runs = make_columns({block.name: block}, config, datasets)[1]
        self.runs |= {(dataset, column.name): run for (dataset, _), run in runs.items()}
        return column.name

    def _inferred(self, base: str, changes: dict[str, Any]) -> str:
        block, where, settings = self.blocks[base], f"paper.inferred.{base}", {}
        if "_target_" in changes:
            block = replace(block, block=changes, given=[])
        else:
            changed = with_values(block.block, changes, where)
            block = replace(block, block=changed, given=[*block.given, *changes])
            settings = {
                scope: {base: {key: v for key, v in by_method.get(base, {}).items() if key not in changes}}
                for scope, by_method in self.config.settings.items()
            }
        block.recipe({}, where)  # so that a slip is reported under its own key
        column = replace(
            self.methods[base],
            name=f"{base}_{INFERRED}",
            label=f"{self.methods[base].label} (inferred)",
            note=f"Its settings were {AFTER_THE_FACT}.",
            reconstruction=self.methods[base].reconstruction and "_target_" not in changes,
            group="paper.inferred",
        )
        return self._run(column, block, settings, self.datasets)

    def _plain_vote(self, number: int, found: Reproduction) -> str:
        """One for each way of scoring. They are equal fits, so the runner makes them once."""
        name = f"paper_control_{number}"
        block = replace(next(iter(self.blocks.values())), name=name, block=_PLAIN_VOTE, given=[])
        column = Method(name, "Plain 5-NN vote", name, "A control.", group="paper.plain_vote")
        printed = set(found.cells["dataset"])
        return self._run(column, block, {}, [dataset for dataset in self.datasets if dataset in printed])
