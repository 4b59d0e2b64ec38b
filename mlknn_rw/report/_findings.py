"""What a reader should know first: the leaders, and anything that weakens the numbers."""

import textwrap
from collections import defaultdict

import numpy as np
from scipy import sparse

from mlknn_rw.config._schema import LIKE_FOR_LIKE
from mlknn_rw.evaluation._statistics import critical_difference, friedman_p, ranks
from mlknn_rw.report._selection import Selection, main_selection
from mlknn_rw.report.tables._table import p_value
from mlknn_rw.run._reference import check_refits
from mlknn_rw.run._results import AFTER_A_TIME_OUT, FAILED, Results

_LEADING_METRICS = 4


def _leader(part: Selection, metric: str) -> str | None:
    table, alpha = part.rankable(metric), part.alpha
    if table.empty:
        return None
    mean = ranks(table, part.lower_is_better(metric)).mean()
    best = mean.index[mean == mean.min()]
    start = f"{part.metric_title(metric)}: {' and '.join(map(part.title, best))}"
    if table.shape[1] == 1:
        return f"{start} scores {table[best[0]].mean():.4f}" + (
            ", as a mean over datasets." if len(table) > 1 else "."
        )
    start += " share the best" if len(best) > 1 else " has the best"
    if len(table) == 1:
        return f"{start} mean on {table.index[0]}, {table[best[0]].iloc[0]:.4f}."
    text = f"{start} average rank, {mean.min():.2f} over {len(table)} datasets."
    if table.shape[1] < 3:
        return text
    p, _ = friedman_p(table)
    if p >= alpha:
        return f"{text} The differences are not significant (Friedman p = {p_value(p)})."
    behind = int((mean - mean.min() >= critical_difference(len(table), len(mean), alpha)).sum())
    return (
        f"{text} The methods differ (Friedman p = {p_value(p)}); "
        f"Nemenyi's test puts {behind} of the other {len(mean) - len(best)} behind."
    )


def main_findings(results: Results) -> list[str]:
    part = main_selection(results)
    return list(filter(None, (_leader(part, metric) for metric in part.metrics[:_LEADING_METRICS])))


def failure_lines(results: Results) -> list[str]:
    """One line for each method, dataset and cause."""
    lines = []
    for (dataset, method, error), group in results.failures().groupby(
        ["dataset", "method", "error"], sort=False
    ):
        if results.cells[dataset, method].made_on or error == AFTER_A_TIME_OUT.cause:  # neither was fitted
            continue
        first, folds = group.iloc[0], len(results.cells[dataset, method].folds)
        place = f"repeat {first['repeat']}, fold {first['fold']}"
        lines.append(
            f"Failed: {method} on {dataset}, in {len(group)} of {folds} folds (first {place}): {error}"
        )
    return lines


def has_faults(results: Results) -> bool:
    """Whether a fit failed here. A time-out that the rules rank last is a result."""
    kinds = {one.kind for cell in results.cells.values() if not cell.made_on for one in cell.errors.values()}
    return FAILED in kinds if results.study.config.ranks_unfinished else bool(kinds)


def refit_differences(results: Results) -> list[str]:
    lines = []
    for row in check_refits(results).query("~same").itertuples():
        how = (
            f"{row.metric} by up to {row.gap:.3g}"
            if row.metric
            else f"{row.here} here, {row.reference} there"
        )
        lines.append(f"Differs from the reference: {row.method} on {row.dataset}, {how}.")
    return lines


def _degenerate(results: Results) -> list[str]:
    found = defaultdict(list)
    for (dataset, method), cell in results.cells.items():
        data, title = results.datasets[dataset], results.methods[method].title
        if data is None or not cell.labels or cell.made_on or results.methods[method].group:
            continue
        empty, truly_empty = np.mean(cell.each("empty")), 1 - data.Y.any(axis=1).mean()
        if empty > (1 + truly_empty) / 2:  # more than half of the rows that should have a label
            found[f"{title} predicts no label for most rows of"].append(f"{dataset} ({empty:.0%})")
        if all(cell.each("constant")):
            found[f"{title} gives every row the same scores on"].append(dataset)
        hits, misses, false_alarms = (sum(cell.labels[name]) for name in ("hits", "misses", "false_alarms"))
        if hits + false_alarms > 5 * max(hits + misses, 1):
            found[f"{title} predicts over five times too many labels on"].append(dataset)
    return [f"Degenerate: {what} {', '.join(where)}." for what, where in found.items()]


def _warnings(results: Results) -> list[str]:
    """The first warning of each kind from each method."""
    first: dict[tuple[str, str], str] = {}
    for (dataset, method), cell in results.cells.items():
        title = results.methods[method].title  # a timed rerun has its method's title, and is not listed twice
        for text in (text for info in cell.infos if info for text in info.get("warnings", [])):
            line = f"{title} warned, first on {dataset}: {textwrap.shorten(text, 200)}"
            first.setdefault((title, text.partition(":")[0]), line)
    return list(first.values())


def cautions_about_scores(results: Results) -> list[str]:
    lines = []
    for name, data in results.datasets.items():
        if data and not data.known.all():
            lines.append(
                f"{name}: {1 - data.known.mean():.1%} of the labels are unknown, and no score uses those."
            )
        if data and (missing := int(np.isnan(data.X.data if sparse.issparse(data.X) else data.X).sum())):
            lines.append(
                f"{name}: {missing} missing feature values were imputed from each training fold "
                "(the mean, or the commonest category)."
            )
        undefined = {
            results.study.metrics[metric].title: None
            for (dataset, _), cell in results.cells.items()
            if dataset == name and not cell.errors
            for metric, values in cell.values[LIKE_FOR_LIKE].items()
            if metric in results.study.metrics and np.isnan(values).any()
        }
        if undefined:
            lines.append(
                f"{name}: a fold has no value of {', '.join(undefined)}, as when it has no label at all; "
                "means leave that fold out."
            )
    return lines + _degenerate(results) + _warnings(results)


def cautions(results: Results) -> list[str]:
    return [
        *failure_lines(results),
        *refit_differences(results),
        *results.study.warnings,
        *(
            f"{name} is the user's own code, and reuse= lets stored results stand for it. They were checked "
            "against its parameters and the file of its class. The user vouches for the rest."
            for name in results.vouched
        ),
        *(f"{name} could not be had, so it was not run." for name in results.unavailable),
        *(notice for data in results.datasets.values() if data for notice in data.notices),
        *(f"{method} was not run on {dataset}: {why}." for (dataset, method), why in results.skipped.items()),
        *cautions_about_scores(results),
    ]
