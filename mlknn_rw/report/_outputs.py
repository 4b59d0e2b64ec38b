"""From a study's `outputs` to its tables and figures."""

import json
from collections.abc import Iterator
from dataclasses import asdict, replace
from typing import Any, NamedTuple

from mlknn_rw.config._columns import variant_names
from mlknn_rw.config._errors import ConfigError, check_known
from mlknn_rw.config._imports import find, find_metric
from mlknn_rw.config._parse import parse
from mlknn_rw.config._study import Study
from mlknn_rw.report._custom import custom_kind
from mlknn_rw.report._options import Output
from mlknn_rw.report._registry import KINDS, Kind
from mlknn_rw.report._selection import select
from mlknn_rw.report.figures import _cd_diagram, _plots  # noqa: F401 (importing them declares their kinds)
from mlknn_rw.report.figures._figure import Figure
from mlknn_rw.report.labels import _plots as _label_plots  # noqa: F401
from mlknn_rw.report.labels import _tables as _label_tables  # noqa: F401
from mlknn_rw.report.leaderboard import _advice, _pareto, _tables  # noqa: F401
from mlknn_rw.report.tables import _facts, _scores, _tests  # noqa: F401
from mlknn_rw.report.tables._table import Table, distinct_file_names, file_safe
from mlknn_rw.run._results import Results

Blocks = dict[str, dict[str, Any] | None]

# For a run that lists no outputs.
_STANDARD: Blocks = {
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
    "seconds_by_phase": {"kind": "phases"},
    "label_summary": {},
    "per_label": {},
    "precision_recall": {},
    "reliability": {},
    "common_labels": {"kind": "labels", "only": "common"},
    "rare_labels": {"kind": "labels", "only": "rare"},
    "confusions": {},
    "disputed": {},
    "datasets": {},
}
_AGAINST_A_CONTROL = ("wilcoxon", "t_test", "bonferroni_dunn", "bonferroni_dunn_cd", "bayesian")


class PlannedOutput(NamedTuple):
    """One table or figure, before there are any results."""

    key: str  # in `outputs`
    stem: str  # of its files
    kind: Kind
    options: Output
    view: str
    metrics: list[str]
    is_shown: bool  # in the report, as well as in files
    dataset: str | None = None  # if its kind has a file for each

    def files(self) -> list[str]:
        return [file.format(self.stem) for file in self.kind.files]


class MadeOutput(NamedTuple):
    planned: PlannedOutput
    item: Table | Figure


def _for_variants_and_control(study: Study) -> Blocks:
    """The outputs for a control, or a group of variants, that nothing else in the experiment shows."""
    config, blocks = study.config, Blocks()
    kinds = {block.get("kind", key) for key, block in config.outputs.items() if block is not None}
    if config.control and kinds.isdisjoint(_AGAINST_A_CONTROL):
        blocks |= {kind: {"shown": 1} for kind in _AGAINST_A_CONTROL}
    mentioned = (
        json.dumps([list(config.outputs.values()), config.paper], default=repr) if config.outputs else ""
    )
    unshown = {}
    for group, block in config.variants.items():
        if block and (block.set or block.vary):
            names = [
                group,
                *(name for base in block.of or study.blocks for name in variant_names(base, group, block)),
            ]
            if not any(json.dumps(name) in mentioned for name in names):
                unshown[group] = block
    if unshown and "ablation" not in kinds:
        blocks["ablation"] = {"shown": 2, "methods": list(unshown)}
    for group in (group for group, block in unshown.items() if block.vary):
        blocks[f"sweep_{file_safe(group)}"] = {
            "kind": "sweep",
            "methods": [group],
            "metrics": study.shown[:2],
        }
    return blocks


def output_blocks(study: Study, more_standard: Blocks) -> Blocks:
    blocks = study.config.outputs
    if all(block is None for block in blocks.values()):
        blocks = more_standard | _STANDARD | blocks
    return blocks | {
        key: block for key, block in _for_variants_and_control(study).items() if key not in blocks
    }


def _parsed(key: str, block: dict[str, Any], study: Study) -> tuple[Kind, Output]:
    where, name = f"outputs.{key}", str(block.get("kind", key))
    if file_safe(key) != key:
        raise ConfigError(f"{where}: an output's key names its files, so it must be a plain file name.")
    if "." not in name:
        check_known(f"kind of output in {where}:", [name], KINDS)
    kind = KINDS.get(name) or custom_kind(find(name, where), key)
    options = parse(kind.options, {**asdict(study.config.tables), **block, "kind": name}, where)
    options.check(where, study)
    metrics = [find_metric(given, where, study.metrics).name for given in options.metrics or []]
    return kind, replace(options, control=options.control or study.config.control, metrics=metrics or None)


def plan_outputs(study: Study, blocks: Blocks) -> Iterator[PlannedOutput]:
    for key, block in blocks.items():
        if block is None:
            continue
        kind, options = _parsed(key, block, study)
        if not all(method in study.methods for method in options.needs):
            continue
        metrics = options.metrics or study.shown
        datasets = distinct_file_names(name for name in study.sources if name in (options.datasets or [name]))
        for view in options.views:
            for at, part in enumerate([[metric] for metric in metrics] if kind.each_metric else [metrics]):
                stem = f"{key}_{part[0]}" if kind.each_metric and len(options.metrics or []) != 1 else key
                stem += f"_{view}" if len(options.views) > 1 else ""
                is_shown = (options.shown is None or at < options.shown) and view in (
                    options.shown_views or [view]
                )
                planned = PlannedOutput(key, file_safe(stem), kind, options, view, part, is_shown)
                if kind.each_dataset:
                    yield from (
                        planned._replace(stem=f"{planned.stem}_{end}", dataset=name)
                        for name, end in datasets.items()
                    )
                else:
                    yield planned


def make_outputs(results: Results, outputs: list[PlannedOutput]) -> Iterator[MadeOutput]:
    for planned in outputs:
        options = planned.options
        part = select(results, options, planned.view).only(metrics=planned.metrics)
        part = part.only(datasets=[planned.dataset]) if planned.dataset else part
        item = planned.kind.make(part) if part.methods and part.datasets else None
        if item is None or (isinstance(item, Table) and not item.rows and not item.notes):
            continue
        item.title = options.title.replace("{title}", item.title)
        item.title += f" ({part.view_title()})" if len(options.views) > 1 else ""
        item.notes += [options.note] if options.note else []
        if isinstance(item, Table):
            item.by_kind = {} if options.datasets else item.by_kind  # its datasets were chosen already
            item = item.transposed() if options.transpose and item.rows else item
            item = replace(item, booktabs=options.booktabs, wide=options.wide, page_width=options.page_width)
        yield MadeOutput(planned, item)
