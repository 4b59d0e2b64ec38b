"""`outputs`: the kinds of table and figure, and the options that each takes."""

import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any, NamedTuple

from mlknn_rw.harness._errors import ConfigError, check_known
from mlknn_rw.harness.config._names import Names
from mlknn_rw.harness.config._parse import parse
from mlknn_rw.utils._validation import check_count, check_number

LIKE_FOR_LIKE = "like_for_like"


@dataclass(frozen=True, kw_only=True)
class TableStyle:
    """`tables`. An output may set any of these for itself."""

    decimals: int = 4
    deviations: bool = True
    ranks: bool = True  # in each cell
    arrows: bool = False  # ↑ and ↓ in place of "higher is better"
    marks: bool = False  # • and ◦ against the control, and a row of win/tie/loss
    transpose: bool = False
    booktabs: bool = False  # LaTeX that requires the package
    wide: bool | None = None  # table*; None decides by the width
    page_width: int = 345  # in points: the article class's, with one column

    def __post_init__(self) -> None:
        check_count("decimals", self.decimals, 0)
        check_count("page_width", self.page_width, 150)


@dataclass(frozen=True, kw_only=True)
class Output(TableStyle):
    """The options of every kind. A list that is left out means all of the run's own."""

    kind: str
    title: str = "{title}"
    note: str | None = None
    methods: list[str] | None = None
    datasets: list[str] | None = None
    metrics: list[str] | None = None
    views: list[str] = field(default_factory=lambda: [LIKE_FOR_LIKE])
    shown: int | None = None  # how many metrics go into the report as well as into files
    shown_views: list[str] | None = None  # likewise
    control: str | None = None

    def check(self, where: str, names: Names) -> None:
        check_known(f"method in {where}:", self.methods or [], names.columns | names.groups)
        check_known(f"dataset in {where}:", self.datasets or [], names.datasets)
        check_known(f"view in {where}:", self.views, names.views)
        check_known(f"view in {where}.shown_views:", self.shown_views or [], self.views)
        check_known(f"control in {where}:", filter(None, [self.control]), names.columns)


@dataclass(frozen=True, kw_only=True)
class ViewsOutput(Output):
    compare: list[str]

    def check(self, where: str, names: Names) -> None:
        super().check(where, names)
        check_known(f"view in {where}:", self.compare, names.views)


@dataclass(frozen=True, kw_only=True)
class CostOutput(Output):
    memory: bool = False


@dataclass(frozen=True, kw_only=True)
class ChoicesOutput(Output):
    parameters: list[str] | None = None


@dataclass(frozen=True, kw_only=True)
class BayesianOutput(Output):
    rope: float = 0.01

    def __post_init__(self) -> None:
        super().__post_init__()
        check_number("rope", self.rope)


@dataclass(frozen=True, kw_only=True)
class SweepOutput(Output):
    methods: list[str] = field()  # groups of variants with `vary`
    axis: str | None = None
    log: bool = False


@dataclass(frozen=True, kw_only=True)
class GapsOutput(ViewsOutput):
    compare: list[str] = field(default_factory=list)
    column: str | None = None
    against: str | None = None
    folds: int | None = None
    header: list[str] | None = None

    def check(self, where: str, names: Names) -> None:
        super().check(where, names)
        check_known(f"method in {where}:", filter(None, [self.column]), names.columns)
        check_known(f"group of variants in {where}:", filter(None, [self.against]), names.groups)


@dataclass(frozen=True, kw_only=True)
class PrintedDatasetsOutput(Output):
    also: list[str] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class PrintedChoiceOutput(Output):
    column: str
    parameter: str


@dataclass(frozen=True, kw_only=True)
class BesideOutput(Output):
    table: str | None = None  # as the paper numbers it


class Kind(NamedTuple):
    options: type[Output] = Output
    each_metric: bool = False  # one file for each metric
    needs_paper: bool = False
    printed_table: str | None = None  # one that it needs besides the scores


KINDS = {
    "scores": Kind(each_metric=True),
    "by_dataset": Kind(),
    "means": Kind(),
    "ablation": Kind(each_metric=True),
    "improvement": Kind(),
    "views": Kind(ViewsOutput, each_metric=True),
    "cost": Kind(CostOutput),
    "phases": Kind(),
    "choices": Kind(ChoicesOutput),
    "datasets": Kind(),
    "cd": Kind(each_metric=True),
    "bonferroni_dunn": Kind(each_metric=True),
    "bonferroni_dunn_cd": Kind(each_metric=True),
    "friedman": Kind(),
    "nemenyi": Kind(each_metric=True),
    "posthoc": Kind(each_metric=True),
    "wilcoxon": Kind(each_metric=True),
    "bayesian": Kind(BayesianOutput, each_metric=True),
    "t_test": Kind(each_metric=True),
    "time": Kind(),
    "per_label": Kind(),
    "sweep": Kind(SweepOutput),
    "objective": Kind(),
    "bars": Kind(),
    "advice": Kind(),
    "standings": Kind(each_metric=True),
    "win_rates": Kind(each_metric=True),
    "ranks_by_kind": Kind(each_metric=True),
    "pareto": Kind(each_metric=True),
    "unfinished": Kind(),
    "claims": Kind(needs_paper=True),
    "claim_cases": Kind(needs_paper=True),
    "agreement": Kind(needs_paper=True),
    "beside": Kind(BesideOutput, needs_paper=True),
    "beside_posthoc": Kind(each_metric=True, needs_paper=True, printed_table="posthoc"),
    "beside_improvement": Kind(needs_paper=True, printed_table="improvement"),
    "beside_seconds": Kind(needs_paper=True, printed_table="seconds"),
    "verdicts": Kind(needs_paper=True),
    "heat_map": Kind(needs_paper=True),
    "gaps": Kind(GapsOutput, needs_paper=True),
    "repeated_cells": Kind(needs_paper=True),
    "printed_datasets": Kind(PrintedDatasetsOutput, needs_paper=True, printed_table="datasets"),
    "printed_choice": Kind(PrintedChoiceOutput, needs_paper=True, printed_table="datasets"),
    "printed_posthoc": Kind(each_metric=True, needs_paper=True, printed_table="posthoc"),
}
# For a run that lists no outputs.
STANDARD: dict[str, dict[str, Any]] = {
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
    "per_label": {},
    "datasets": {},
}


def file_safe(name: str) -> str:
    return re.sub(r'[\\/:*?"<>|\x00-\x1f]|^\.', "_", name)


def parse_outputs(
    blocks: Mapping[str, dict[str, Any] | None], style: TableStyle, control: str | None, has_paper: bool
) -> dict[str, Output]:
    outputs = {}
    for name, block in blocks.items():
        if block is None:
            continue
        where, kind = f"outputs.{name}", str(block.get("kind", name))
        if file_safe(name) != name:
            raise ConfigError(f"{where}: an output's key names its files, so it must be a plain file name.")
        check_known(f"kind of output in {where}:", [kind], KINDS)
        if KINDS[kind].needs_paper and not has_paper:
            raise ConfigError(f"{where}: the kind {kind!r} needs a `paper` section.")
        output = parse(KINDS[kind].options, {**asdict(style), **block, "kind": kind}, where)
        outputs[name] = replace(output, control=output.control or control)
    return outputs
