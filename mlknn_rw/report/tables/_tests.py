"""Tables of significance tests."""

from itertools import combinations

import numpy as np
import pandas as pd

from mlknn_rw.evaluation import _statistics as tests
from mlknn_rw.evaluation._metrics import LOWER_IS_BETTER
from mlknn_rw.harness._results import METRIC_TITLES, Selection
from mlknn_rw.report.tables._scores import view_notes
from mlknn_rw.report.tables._table import Bold, Table, number, p_value


def too_few(test: str, table: pd.DataFrame, methods: int) -> str | None:
    """Why a test over datasets cannot be made, if it cannot."""
    if len(table) >= 2 and table.shape[1] >= methods:
        return None
    return (
        f"Too few datasets or methods: {test} needs at least 2 datasets and {methods} methods, "
        f"and there are results for {len(table)} and {table.shape[1]}."
    )


def _notes(part: Selection, table: pd.DataFrame) -> list[str]:
    left_out = [name for name in part.datasets if name not in table.index]
    left_out += [part.title(name) for name in part.ranked() if name not in table]
    notes = [f"Left out for want of a result: {', '.join(left_out)}."] if left_out else []
    return notes + view_notes(part.only(methods=[]))


def _marked(part: Selection, p: float) -> str:
    return Bold(p_value(p)) if p < part.results.config["significance"] else p_value(p)


def _control(part: Selection) -> str | None:
    return part.options.get("control", part.results.config["control"])


def friedman_table(part: Selection) -> Table:
    rows, notes = [], []
    for metric in part.metrics:
        table = part.rankable(metric)
        if reason := too_few("Friedman's test", table, 3):
            notes.append(reason)
            continue
        result = tests.friedman(table)
        gap = tests.critical_difference(len(table), table.shape[1], part.results.config["significance"])
        values = [number(result.chi2, 2), _marked(part, result.p), number(result.iman_davenport, 2)]
        values += [_marked(part, result.iman_davenport_p), number(gap, 3)]
        rows.append([METRIC_TITLES[metric], *map(str, table.shape), *values])
        notes += _notes(part, table)
    header = ["Metric", "Datasets", "Methods", "Friedman χ²", "p", "Iman-Davenport F", "p of F", "Nemenyi CD"]
    return Table("Friedman's test", header, rows, list(dict.fromkeys(notes)))


def nemenyi_table(part: Selection) -> Table:
    title, table = f"Nemenyi p values: {METRIC_TITLES[part.metric]}", part.rankable(part.metric)
    if reason := too_few("Nemenyi's test", table, 2):
        return Table(title, notes=[reason])
    rows = [
        [part.title(str(m)), *(_marked(part, p) for p in row)] for m, row in tests.nemenyi(table).iterrows()
    ]
    return Table(title, ["Method", *map(part.title, table)], rows, _notes(part, table))


def posthoc_table(part: Selection) -> Table:
    title, table = f"Average ranks against the best: {METRIC_TITLES[part.metric]}", part.rankable(part.metric)
    if reason := too_few("the z test of ranks", table, 2):
        return Table(title, notes=[reason])
    rows = [
        [part.title(str(method)), number(rank, 3), number(z, 6), number(p, 6), _marked(part, adjusted)]
        for method, (rank, z, p, adjusted) in tests.rank_z_tests(
            table, part.metric in LOWER_IS_BETTER
        ).iterrows()
    ]
    rows[0][2:] = ["control", "", ""]
    return Table(title, ["Method", "Average rank", "z", "p", "p (Holm)"], rows, _notes(part, table))


def wilcoxon_table(part: Selection) -> Table:
    title, table = f"Wilcoxon signed-rank tests: {METRIC_TITLES[part.metric]}", part.rankable(part.metric)
    if reason := too_few("Wilcoxon's test", table, 2):
        return Table(title, notes=[reason])
    control = _control(part) if _control(part) in table else None
    pairs = tests.wilcoxon_holm(table, part.metric in LOWER_IS_BETTER, control)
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
    if (smallest := len(pairs) * 2.0 ** (1 - len(table))) >= part.results.config["significance"]:
        notes.append(
            f"Too few datasets to show a difference: Holm's p cannot fall below {min(smallest, 1):.3g}."
        )
    header = ["Method", "Against", "Win / tie / loss", "p", "p (Holm)"]
    return Table(title, header, rows, notes + _notes(part, table), keys=2)


def t_test_table(part: Selection) -> Table:
    """Within each dataset, pairs of methods over their common folds."""
    rows = []
    for dataset in part.datasets:
        cells = {m: cell for m in part.ranked() if (cell := part.results.complete(dataset, m))}
        control = _control(part)
        pairs = [(control, m) for m in cells if m != control] if control in cells else combinations(cells, 2)
        found = []
        for first, second in pairs:
            a, b = (cells[method].scores(part.view, part.metric) for method in (first, second))
            defined = np.flatnonzero(~np.isnan(a[: len(b)] - b[: len(a)]))
            if len(defined) > 1:
                t, p = tests.corrected_t_test(a[defined], b[defined], cells[first].test_to_train)
                lead = number(np.mean(a[defined] - b[defined]), sign="+")
                found.append(([dataset, part.title(first), part.title(second), lead, number(t, 2)], p))
        adjusted = tests.holm([p for _, p in found])
        rows += [
            [*row, p_value(p), _marked(part, holm)] for (row, p), holm in zip(found, adjusted, strict=True)
        ]
    notes = ["Nadeau and Bengio's test over folds, two-sided; Holm's correction is within each dataset."]
    notes = notes if rows else ["Too few methods or folds: the corrected t-test needs at least 2 of each."]
    header = ["Dataset", "Method", "Against", "Difference", "t", "p", "p (Holm)"]
    return Table(f"Corrected resampled t-tests: {METRIC_TITLES[part.metric]}", header, rows, notes, keys=3)
