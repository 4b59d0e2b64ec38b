"""Makes the tables and figures that a configuration's `outputs` lists."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from mlknn_rw.harness._results import LIKE_FOR_LIKE, Results, Selection
from mlknn_rw.report.figures import _plots as plots
from mlknn_rw.report.figures._cd_diagram import cd_diagram
from mlknn_rw.report.figures._figure import Figure
from mlknn_rw.report.paper import _outputs as paper
from mlknn_rw.report.tables import _scores as scores
from mlknn_rw.report.tables import _tests as tests
from mlknn_rw.report.tables._table import Table


class Kind(NamedTuple):
    make: Callable[[Selection], Table | Figure | None]
    section: str
    each_metric: bool = False


class Output(NamedTuple):
    name: str
    section: str | None  # of the report; None for a file only
    item: Table | Figure


SECTIONS = (
    PAPER := "Against the paper",
    SCORES := "Scores",
    RANKS := "Ranks and tests",
    STUDIES := "Parameters",
    COST := "Time and labels",
    DATA := "Datasets",
)
KINDS = {
    "scores": Kind(scores.scores_table, SCORES, each_metric=True),
    "by_dataset": Kind(scores.by_dataset_table, SCORES),
    "means": Kind(scores.means_table, SCORES),
    "improvement": Kind(scores.improvement_table, SCORES),
    "views": Kind(scores.views_table, SCORES, each_metric=True),
    "cost": Kind(scores.cost_table, COST),
    "choices": Kind(scores.choices_table, STUDIES),
    "datasets": Kind(scores.datasets_table, DATA),
    "cd": Kind(cd_diagram, RANKS, each_metric=True),
    "friedman": Kind(tests.friedman_table, RANKS),
    "nemenyi": Kind(tests.nemenyi_table, RANKS, each_metric=True),
    "posthoc": Kind(tests.posthoc_table, RANKS, each_metric=True),
    "wilcoxon": Kind(tests.wilcoxon_table, RANKS, each_metric=True),
    "t_test": Kind(tests.t_test_table, RANKS, each_metric=True),
    "time": Kind(plots.time_plot, COST),
    "per_label": Kind(plots.per_label_plot, COST),
    "sweep": Kind(plots.sweep_plot, STUDIES),
    "objective": Kind(plots.objective_plot, STUDIES),
    "bars": Kind(plots.bar_plot, STUDIES),
    "verdicts": Kind(paper.verdicts_table, PAPER),
    "heat_map": Kind(paper.heat_map, PAPER),
    "gaps": Kind(paper.gaps_table, PAPER),
    "repeated_cells": Kind(paper.repeated_cells_table, PAPER),
    "printed_datasets": Kind(paper.printed_datasets_table, DATA),
    "printed_choice": Kind(paper.printed_choice_table, STUDIES),
    "printed_posthoc": Kind(paper.printed_posthoc_table, RANKS, each_metric=True),
}
# For a run that lists no outputs. Only the first `shown` metrics go into the report as well as into files.
_STANDARD: dict[str, dict[str, Any]] = {
    "scores": {},
    "cd": {"shown": 4},
    "friedman": {},
    "posthoc": {"shown": 1},
    "nemenyi": {"shown": 0},
    "wilcoxon": {"shown": 1},
    "t_test": {"shown": 1},
    "choices": {},
    "time": {},
    "seconds": {"kind": "cost"},
    "per_label": {},
    "datasets": {},
}


def output_specs(config: dict[str, Any]) -> dict[str, dict[str, Any]]:
    specs = config["outputs"] or _STANDARD
    return {name: {"kind": name, **spec} for name, spec in specs.items() if spec is not None}


def _selection(results: Results, spec: dict[str, Any], view: str) -> Selection:
    """Whatever the run left out is left out here too. A group's name stands for its variants."""
    swap = results.config["like_for_like"] if view == LIKE_FOR_LIKE else {}
    main = results.main_methods()
    default = [name for name in main if name not in results.config["aside"]] or main
    named = (method for name in spec.get("methods", default) for method in results.group(name) or [name])
    methods = [
        swap[name] if swap.get(name) in results.methods else name for name in named if name in results.methods
    ]
    datasets = [name for name in spec.get("datasets", results.datasets) if name in results.datasets]
    return Selection(results, datasets, methods, spec.get("metrics", results.config["metrics"]), view, spec)


def make_outputs(results: Results) -> Iterator[Output]:
    for name, spec in output_specs(results.config).items():
        kind, views = KINDS[spec["kind"]], spec.get("views", [LIKE_FOR_LIKE])
        for view in views:
            whole = _selection(results, spec, view)
            parts = (
                [whole.only(metrics=[metric]) for metric in whole.metrics] if kind.each_metric else [whole]
            )
            for at, part in enumerate(parts if whole.methods and whole.datasets else []):
                item = kind.make(part)
                if item is None or (isinstance(item, Table) and not item.rows and not item.notes):
                    continue
                item.title = spec.get("title", "{title}").replace("{title}", item.title)
                item.title += f" ({results.views[view].title})" if len(views) > 1 else ""
                item.notes += [spec["note"]] if "note" in spec else []
                one_named_metric = len(spec.get("metrics", [])) == 1
                stem = f"{name}_{part.metric}" if kind.each_metric and not one_named_metric else name
                stem += f"_{view}" if len(views) > 1 else ""
                yield Output(stem, kind.section if at < spec.get("shown", len(parts)) else None, item)


def main_selection(results: Results) -> Selection:
    """The run's own methods, like for like."""
    return _selection(results, {}, LIKE_FOR_LIKE)
