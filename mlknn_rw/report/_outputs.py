"""Makes the tables and figures that a study lists."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from mlknn_rw.harness._results import Results
from mlknn_rw.harness.config._outputs import KINDS, Output, file_safe
from mlknn_rw.harness.config._study import Study
from mlknn_rw.report._selection import Selection, select
from mlknn_rw.report.figures import _cd_diagram as diagrams
from mlknn_rw.report.figures import _plots as plots
from mlknn_rw.report.figures._figure import Figure
from mlknn_rw.report.leaderboard import _tables as board
from mlknn_rw.report.leaderboard._advice import advice_table
from mlknn_rw.report.leaderboard._pareto import pareto_plot
from mlknn_rw.report.paper import _agreement as agreement
from mlknn_rw.report.paper import _beside as beside
from mlknn_rw.report.paper import _claims as claims
from mlknn_rw.report.paper import _facts as printed
from mlknn_rw.report.paper import _gaps as gaps
from mlknn_rw.report.tables import _facts as facts
from mlknn_rw.report.tables import _scores as scores
from mlknn_rw.report.tables import _tests as tests
from mlknn_rw.report.tables._table import Table

SECTIONS = (
    ADVICE := "What to use when",
    BOARD := "Leaderboard",
    PRINTED := "The paper's tables",
    PAPER := "Against the paper",
    SCORES := "Scores",
    RANKS := "Ranks and tests",
    STUDIES := "Parameters",
    COST := "Time and labels",
    DATA := "Datasets",
)
TABLE = ("tables/{}.md", "tables/{}.tex", "tables/{}.csv")
FIGURE = ("figures/{}.png", "figures/{}.pdf")
_DIAGRAM = (*FIGURE, "tables/{}.md")  # the last says why there is no figure


class Maker(NamedTuple):
    make: Callable[[Selection], Table | Figure | None]
    section: str
    files: tuple[str, ...] = TABLE


MAKERS = {
    "scores": Maker(scores.scores_table, SCORES),
    "by_dataset": Maker(scores.by_dataset_table, SCORES),
    "means": Maker(scores.means_table, SCORES),
    "improvement": Maker(scores.improvement_table, SCORES),
    "views": Maker(scores.views_table, SCORES),
    "ablation": Maker(scores.ablation_table, STUDIES),
    "cost": Maker(facts.cost_table, COST),
    "phases": Maker(facts.phases_table, COST),
    "choices": Maker(facts.choices_table, STUDIES),
    "datasets": Maker(facts.datasets_table, DATA),
    "cd": Maker(diagrams.nemenyi_diagram, RANKS, _DIAGRAM),
    "bonferroni_dunn_cd": Maker(diagrams.bonferroni_dunn_diagram, RANKS, _DIAGRAM),
    "friedman": Maker(tests.friedman_table, RANKS),
    "nemenyi": Maker(tests.nemenyi_table, RANKS),
    "posthoc": Maker(tests.posthoc_table, RANKS),
    "bonferroni_dunn": Maker(tests.bonferroni_dunn_table, RANKS),
    "wilcoxon": Maker(tests.wilcoxon_table, RANKS),
    "bayesian": Maker(tests.bayesian_table, RANKS),
    "t_test": Maker(tests.t_test_table, RANKS),
    "time": Maker(plots.time_plot, COST, FIGURE),
    "per_label": Maker(plots.per_label_plot, COST, FIGURE),
    "sweep": Maker(plots.sweep_plot, STUDIES, FIGURE),
    "objective": Maker(plots.objective_plot, STUDIES, FIGURE),
    "bars": Maker(plots.bar_plot, STUDIES, FIGURE),
    "advice": Maker(advice_table, ADVICE),
    "standings": Maker(board.standings_table, BOARD),
    "win_rates": Maker(board.win_rates_table, BOARD),
    "ranks_by_kind": Maker(board.ranks_by_kind_table, BOARD),
    "pareto": Maker(pareto_plot, BOARD, FIGURE),
    "unfinished": Maker(board.unfinished_table, BOARD),
    "claims": Maker(claims.claims_table, PAPER),
    "claim_cases": Maker(claims.claim_cases_table, PAPER),
    "agreement": Maker(agreement.agreement_table, PAPER),
    "beside": Maker(beside.beside_table, PRINTED),
    "beside_posthoc": Maker(beside.beside_posthoc_table, PRINTED),
    "beside_improvement": Maker(beside.beside_improvement_table, PRINTED),
    "beside_seconds": Maker(beside.beside_seconds_table, PRINTED),
    "verdicts": Maker(agreement.verdicts_table, PAPER),
    "heat_map": Maker(gaps.heat_map, PAPER, FIGURE),
    "gaps": Maker(gaps.gaps_table, PAPER),
    "repeated_cells": Maker(gaps.repeated_cells_table, PAPER),
    "printed_datasets": Maker(printed.printed_datasets_table, PRINTED),
    "printed_choice": Maker(printed.printed_choice_table, PRINTED),
    "printed_posthoc": Maker(printed.printed_posthoc_table, RANKS),
}


class Slot(NamedTuple):
    """One table or figure, before there are any results."""

    stem: str
    output: Output
    view: str
    metrics: list[str]
    is_shown: bool  # in the report, as well as in files
    key: str  # in `outputs`


class Made(NamedTuple):
    stem: str
    section: str | None  # of the report; None for a file only
    item: Table | Figure
    key: str
    metric: str | None  # if its kind has a file for each


def slots(study: Study) -> Iterator[Slot]:
    for name, output in study.outputs.items():
        metrics, each_metric = output.metrics or study.shown, KINDS[output.kind].each_metric
        for view in output.views:
            for at, part in enumerate([[metric] for metric in metrics] if each_metric else [metrics]):
                stem = f"{name}_{part[0]}" if each_metric and len(output.metrics or []) != 1 else name
                stem += f"_{view}" if len(output.views) > 1 else ""
                is_shown = (output.shown is None or at < output.shown) and view in (
                    output.shown_views or [view]
                )
                yield Slot(file_safe(stem), output, view, part, is_shown, name)


def output_files(study: Study) -> set[str]:
    """Every file that the outputs may write."""
    return {file.format(slot.stem) for slot in slots(study) for file in MAKERS[slot.output.kind].files}


def make_outputs(results: Results) -> Iterator[Made]:
    for stem, output, view, metrics, is_shown, key in slots(results.study):
        part, maker = select(results, output, view).only(metrics=metrics), MAKERS[output.kind]
        item = maker.make(part) if part.methods and part.datasets else None
        if item is None or (isinstance(item, Table) and not item.rows and not item.notes):
            continue
        item.title = output.title.replace("{title}", item.title)
        item.title += f" ({part.view_title()})" if len(output.views) > 1 else ""
        item.notes += [output.note] if output.note else []
        if isinstance(item, Table):
            item = item.transposed() if output.transpose and item.rows else item
            item = replace(item, booktabs=output.booktabs, wide=output.wide, page_width=output.page_width)
        yield Made(
            stem,
            maker.section if is_shown else None,
            item,
            key,
            metrics[0] if KINDS[output.kind].each_metric else None,
        )
