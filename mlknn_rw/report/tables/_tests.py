"""Tables of significance tests."""

from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

import numpy as np
import pandas as pd

from mlknn_rw.evaluation import _statistics as tests
from mlknn_rw.evaluation._bayesian import bayesian_signed_rank
from mlknn_rw.report._options import Output
from mlknn_rw.report._registry import RANKS, output
from mlknn_rw.report._selection import Selection
from mlknn_rw.report.tables._table import Bold, Table, number, p_value
from mlknn_rw.utils._validation import check_number


def too_few(test: str, table: pd.DataFrame, methods: int) -> str | None:
    """Why a test over datasets cannot be made, if it cannot."""
    if len(table) >= 2 and table.shape[1] >= methods:
        return None
    return (
        f"Too few datasets or methods: {test} needs at least 2 datasets and {methods} methods, "
        f"and there are results for {len(table)} and {table.shape[1]}."
    )


def rank_notes(part: Selection, table: pd.DataFrame) -> list[str]:
    left_out = [name for name in part.datasets if name not in table.index]
    left_out += [part.title(name) for name in part.ranked() if name not in table]
    notes = [f"Left out for want of a result: {', '.join(left_out)}."] if left_out else []
    return notes + part.notes()


def _marked(part: Selection, p: float) -> str:
    return Bold(p_value(p)) if p < part.alpha else p_value(p)


def ranks_for_control(part: Selection, test: str) -> tuple[pd.DataFrame, str | None]:
    """The table to rank, and why a test against the control cannot be made, if it cannot."""
    table = part.rankable(part.metric)
    lacks_control = f"For {test}, add control=METHOD: a ranked method that has results."
    return table, too_few(test, table, 2) or (None if part.control in table else lacks_control)


@output("friedman", RANKS)
def friedman_table(part: Selection) -> Table:
    rows, notes = [], []
    for metric in part.metrics:
        table = part.rankable(metric)
        if reason := too_few("Friedman's test", table, 3):
            notes.append(reason)
            continue
        result = tests.friedman(table)
        gap = tests.critical_difference(len(table), table.shape[1], part.alpha)
        p, source = tests.friedman_p(table)
        values = [number(result.chi2, 2), _marked(part, p), number(result.iman_davenport, 2)]
        values += [p_value(result.iman_davenport_p), number(gap, 3), p_value(result.p), source]
        rows.append([part.metric_title(metric), *map(str, table.shape), *values])
        notes += rank_notes(part, table)
    header = ["Metric", "Datasets", "Methods", "Friedman χ²", "p", "Iman-Davenport F", "p of F", "Nemenyi CD"]
    header += ["p of χ²", "p is from"]
    if rows:
        notes.append("Decide by p. The p of F and of χ² are approximations, which fail with few datasets.")
    return Table("Friedman's test", header, rows, list(dict.fromkeys(notes)))


@output("nemenyi", RANKS, each_metric=True)
def nemenyi_table(part: Selection) -> Table:
    title, table = f"Nemenyi p values: {part.metric_title()}", part.rankable(part.metric)
    if reason := too_few("Nemenyi's test", table, 2):
        return Table(title, notes=[reason])
    rows = [
        [part.title(str(m)), *(_marked(part, p) for p in row)] for m, row in tests.nemenyi(table).iterrows()
    ]
    return Table(title, ["Method", *map(part.title, table)], rows, rank_notes(part, table))


@output("posthoc", RANKS, each_metric=True)
def posthoc_table(part: Selection) -> Table:
    table = part.rankable(part.metric)
    control = part.control if part.control in table else None
    title = f"Average ranks against {part.title(control) if control else 'the best'}: {part.metric_title()}"
    if reason := too_few("the z test of ranks", table, 2):
        return Table(title, notes=[reason])
    found = tests.rank_z_tests(table, part.lower_is_better(), control)
    rows = [
        [part.title(str(method)), number(rank, 3), number(z, 6), number(p, 6), _marked(part, adjusted)]
        for method, (rank, z, p, adjusted) in found.iterrows()
    ]
    rows[0][2:] = ["control", "", ""]
    return Table(title, ["Method", "Average rank", "z", "p", "p (Holm)"], rows, rank_notes(part, table))


@output("bonferroni_dunn", RANKS, each_metric=True)
def bonferroni_dunn_table(part: Selection) -> Table:
    title = f"Bonferroni-Dunn test: {part.metric_title()}"
    table, reason = ranks_for_control(part, "the Bonferroni-Dunn test")
    if reason:
        return Table(title, notes=[reason])
    found = tests.bonferroni_dunn(table, part.lower_is_better(), part.control, part.alpha)
    rows = [
        [part.title(row.Index), number(row.rank, 3), number(row.z, 3), _marked(part, row.p_bonferroni)]
        for row in found.itertuples()
    ]
    rows[0][2:] = ["control", ""]
    note = f"The critical difference is {found['critical_difference'].iloc[0]:.3f}."
    return Table(
        title, ["Method", "Average rank", "z", "p (Bonferroni)"], rows, [note, *rank_notes(part, table)]
    )


def _pairs(methods: list[str], control: str | None) -> list[tuple[str, str]]:
    if control in methods:
        return [(str(control), method) for method in methods if method != control]
    return list(combinations(methods, 2))


@dataclass(frozen=True, kw_only=True)
class BayesianOutput(Output):
    rope: float = 0.01

    def __post_init__(self) -> None:
        super().__post_init__()
        check_number("rope", self.rope)


@output("bayesian", RANKS, BayesianOutput, each_metric=True)
def bayesian_table(part: Selection) -> Table:
    title, table = f"Bayesian signed-rank tests: {part.metric_title()}", part.rankable(part.metric)
    if reason := too_few("the Bayesian signed-rank test", table, 2):
        return Table(title, notes=[reason])
    rope, rows = part.options(BayesianOutput).rope, []
    for method, other in _pairs(list(table), part.control):
        chances = bayesian_signed_rank(
            table[method], table[other], rope, lower_is_better=part.lower_is_better()
        )
        texts = ((Bold if chance > 1 - part.alpha else str)(number(chance, 3)) for chance in chances)
        rows.append([part.title(method), part.title(other), *texts])
    note = f"Over {len(table)} datasets. A difference under {rope:g} counts as equivalent."
    header = ["Method", "Against", "P(better)", "P(equivalent)", "P(worse)"]
    return Table(title, header, rows, [note, *rank_notes(part, table)], keys=2)


@output("wilcoxon", RANKS, each_metric=True)
def wilcoxon_table(part: Selection) -> Table:
    title, table = f"Wilcoxon signed-rank tests: {part.metric_title()}", part.rankable(part.metric)
    if reason := too_few("Wilcoxon's test", table, 2):
        return Table(title, notes=[reason])
    control = part.control if part.control in table else None
    pairs = tests.wilcoxon_holm(table, part.lower_is_better(), control)
    rows = [
        [
            part.title(method),
            part.title(other),
            f"{wins} / {ties} / {losses}",
            p_value(p),
            _marked(part, adjusted),
        ]
        for method, other, wins, ties, losses, p, adjusted in pairs.itertuples(index=False)
    ]
    notes = ["Two-sided and exact, over datasets."]
    if (smallest := len(pairs) * 2.0 ** (1 - len(table))) >= part.alpha:
        notes.append(
            f"Too few datasets to show a difference: Holm's p cannot fall below {min(smallest, 1):.3g}."
        )
    header = ["Method", "Against", "Win / tie / loss", "p", "p (Holm)"]
    return Table(title, header, rows, notes + rank_notes(part, table), keys=2)


class Paired(NamedTuple):
    lead: float  # of the first method's mean
    t: float
    p: float


def _can_pair(part: Selection, dataset: str, method: str) -> bool:
    cell = part.results.complete(dataset, method)
    return cell is not None and cell.test_to_train is not None


def paired_test(part: Selection, dataset: str, first: str, second: str, metric: str) -> Paired | None:
    """The corrected t-test over the two methods' common folds. None if they have under two."""
    if not (_can_pair(part, dataset, first) and _can_pair(part, dataset, second)):
        return None
    cells = [part.results.cells[dataset, method] for method in (first, second)]
    a, b = (cell.scores(part.view, metric) for cell in cells)
    defined = np.flatnonzero(~np.isnan(a[: len(b)] - b[: len(a)]))
    if len(defined) < 2:
        return None
    test_to_train = max(cell.test_to_train or 0 for cell in cells)
    return Paired(
        np.mean(a[defined] - b[defined]), *tests.corrected_t_test(a[defined], b[defined], test_to_train)
    )


@output("t_test", RANKS, each_metric=True)
def t_test_table(part: Selection) -> Table:
    """Within each dataset, pairs of methods over their common folds."""
    rows = []
    unpaired: dict[str, None] = {}
    for dataset in part.datasets:
        methods = [m for m in part.ranked() if _can_pair(part, dataset, m)]
        unpaired |= {
            part.title(m): None
            for m in part.ranked()
            if m not in methods and part.results.complete(dataset, m)
        }
        found = [
            (
                [
                    dataset,
                    part.title(first),
                    part.title(second),
                    number(test.lead, sign="+"),
                    number(test.t, 2),
                ],
                test.p,
            )
            for first, second in _pairs(methods, part.control)
            if (test := paired_test(part, dataset, first, second, part.metric))
        ]
        adjusted = tests.holm([p for _, p in found])
        rows += [
            [*row, p_value(p), _marked(part, holm)] for (row, p), holm in zip(found, adjusted, strict=True)
        ]
    notes = ["Nadeau and Bengio's test over folds, two-sided; Holm's correction is within each dataset."]
    notes = notes if rows else ["Too few methods or folds: the corrected t-test needs at least 2 of each."]
    notes += [f"Not tested, for want of paired folds: {', '.join(unpaired)}."] if unpaired else []
    header = ["Dataset", "Method", "Against", "Difference", "t", "p", "p (Holm)"]
    return Table(f"Corrected resampled t-tests: {part.metric_title()}", header, rows, notes, keys=3)
