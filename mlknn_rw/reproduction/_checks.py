"""The tests that decide a claim. Each yields cases, and none where a result that it needs is missing."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import product
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import stats

from mlknn_rw.evaluation._statistics import DECIMALS, rank_z_tests, ranks, wilcoxon_holm
from mlknn_rw.report._options import Output
from mlknn_rw.report._selection import Selection, select
from mlknn_rw.report.tables._table import p_value
from mlknn_rw.report.tables._tests import paired_test
from mlknn_rw.reproduction import _claim_schema as declared
from mlknn_rw.reproduction._beside import printed_means
from mlknn_rw.reproduction._claim_schema import PRINTED, Check
from mlknn_rw.reproduction._verdicts import is_within, paper_of, standard_error
from mlknn_rw.run._results import Cell, Results

_FEWEST_FOR_A_TREND = 5


class Case(NamedTuple):
    name: str
    passed: bool
    figures: str


@dataclass(frozen=True)
class Evidence:
    """What one test reads, in one view."""

    part: Selection
    methods: list[str]
    others: list[str]
    is_printed: bool
    table: str | None

    @property
    def everyone(self) -> list[str]:
        return list(dict.fromkeys([*self.methods, *self.others]))

    def rivals(self, method: str) -> list[str]:
        return [name for name in self.others if name != method]

    def means(self, metric: str) -> pd.DataFrame:
        """On the datasets where every method has a result. The printed means are cut to the same ones."""
        ours = self.part.only(methods=self.everyone).means(metric).dropna()
        return (
            printed_means(self.part.results, metric, self.table).reindex_like(ours).dropna()
            if self.is_printed
            else ours
        )

    def gains(self, metric: str) -> pd.DataFrame:
        """The means, signed so that higher is better."""
        return self.means(metric).round(DECIMALS) * (-1 if self.part.lower_is_better(metric) else 1)

    def rows(self) -> Iterator[tuple[str, str, str, pd.Series]]:
        """A case's name, dataset and metric, and the gains there."""
        for metric in self.part.metrics:
            for dataset, row in self.gains(metric).iterrows():
                yield f"{dataset}, {self.part.metric_title(metric)}", str(dataset), metric, row

    def error(self, dataset: str, method: str, metric: str) -> float:
        return standard_error(self.part.results, dataset, method, self.part.view, metric)

    def cells(self) -> Iterator[tuple[str, dict[str, Cell]]]:
        for dataset in [] if self.is_printed else self.part.datasets:
            cells = {m: cell for m in self.everyone if (cell := self.part.results.complete(dataset, m))}
            if len(cells) == len(self.everyone):
                yield dataset, cells

    def name(self, method: str, text: str) -> str:
        """A case's name is the same in every view, so a substitute goes by the method that it replaces."""
        paper, methods = paper_of(self.part.results), self.part.results.methods
        original = {new: old for old, new in paper.inferred.items()}
        original |= {new: old for old, new in self.part.results.study.config.like_for_like.items()}
        return f"{methods[original.get(method, method)].title}, {text}" if len(self.methods) > 1 else text


def gather(results: Results, test: Check, view: str) -> Evidence | None:
    """None if the run lacks a method that the test names, since a win over fewer rivals is another claim."""
    if any(name not in results.methods and not results.group(name) for name in [*test.methods, *test.others]):
        return None
    paper, is_printed = paper_of(results), view == PRINTED
    metrics = test.metrics or list(paper.cells["metric"].unique())

    def selected(methods: list[str]) -> Selection:
        output = Output(kind=test.kind, methods=methods, datasets=test.datasets, metrics=metrics)
        return select(results, output, paper.view if is_printed else view)

    part = selected(test.methods)
    return Evidence(
        part, part.methods, selected(test.others).methods if test.others else [], is_printed, test.table
    )


def _place(found: Evidence, test: declared.Place) -> Iterator[Case]:
    tables = {metric: ranks(gains) for metric in found.part.metrics if len(gains := found.gains(metric))}
    if test.each == "metric":
        averages = {found.part.metric_title(metric): table.mean() for metric, table in tables.items()}
    else:
        averages = (
            dict(pd.concat(tables.values()).groupby(level=0, sort=False).mean().iterrows()) if tables else {}
        )
    for method, (name, mean) in product(found.methods, averages.items()):
        first, last = 1 + (mean < mean[method]).sum(), (mean <= mean[method]).sum()
        place = f"place {first}" + f" to {last}" * int(last > first)
        ahead = f"; first is {found.part.title(mean.idxmin())}, {mean.min():.2f}" if first > 1 else ""
        figures = f"{place} of {len(mean)}, average rank {mean[method]:.2f}{ahead}"
        yield Case(found.name(method, name), first <= test.worst and last >= test.best, figures)


def _most_wins(found: Evidence, test: Check) -> Iterator[Case]:
    rows = [row for *_, row in found.rows()]
    for method in found.methods if rows else []:
        wins = sum(row[method] == row.max() for row in rows)
        yield Case(found.name(method, "All cells"), 2 * wins > len(rows), f"first in {wins} of {len(rows)}")


def _significant(found: Evidence, test: Check) -> Iterator[Case]:
    for method, metric in product(found.methods, found.part.metrics):
        gains = found.gains(metric)[[method, *found.rivals(method)]]
        if 2.0 ** (1 - len(gains)) * (gains.shape[1] - 1) >= found.part.alpha:
            continue  # too few datasets for any outcome to pass
        pairs = wilcoxon_holm(gains, False, method)
        signed = gains.rsub(gains[method], axis=0)[pairs["other"]].apply(
            lambda d: (np.sign(d) * d.abs().rank()).sum()
        )
        ahead = int(((pairs["p_holm"] < found.part.alpha).to_numpy() & (signed > 0).to_numpy()).sum())
        figures = f"significantly ahead of {ahead} of {len(pairs)}"
        if len(pairs) == 1:
            figures = f"wins on {pairs['wins'][0]} of {len(gains)} datasets, p = {p_value(pairs['p'][0])}"
        yield Case(found.name(method, found.part.metric_title(metric)), 2 * ahead > len(pairs), figures)


def _better(found: Evidence, test: declared.Better) -> Iterator[Case]:
    if found.is_printed and test.by != "mean":
        return
    for method, (name, dataset, metric, row) in product(found.methods, found.rows()):
        rival = row[found.rivals(method)].idxmax()
        lead, bar, is_sure = row[method] - row[rival], 0.0, True
        figures = f"{abs(row[method]):.4f} against {abs(row[rival]):.4f}"
        figures += f" ({found.part.title(rival)})" * (len(found.rivals(method)) > 1)
        if test.by == "deviation":
            bar = np.max([found.part.statistic(dataset, m, metric)[1] for m in (method, rival)])
            figures += f", deviation {bar:.4f}"
        elif test.by == "t_test":
            if not (paired := paired_test(found.part, dataset, method, rival, metric)):
                continue
            is_sure, figures = paired.p < found.part.alpha, f"{figures}, p = {p_value(paired.p)}"
        if not np.isnan(bar):
            yield Case(found.name(method, name), lead > bar and is_sure, figures)


def _order(found: Evidence, test: Check) -> Iterator[Case]:
    for name, _, _, row in found.rows() if len(found.methods) > 1 else []:
        yield Case(name, bool((np.diff(row) > 0).all()), ", ".join(f"{abs(gain):.4f}" for gain in row))


def _level(found: Evidence, test: Check) -> Iterator[Case]:
    for name, dataset, metric, row in found.rows() if len(found.methods) > 1 else []:
        if not np.isnan(margin := 2 * found.error(dataset, row.idxmax(), metric)):
            figures = f"{row.abs().min():.4f} to {row.abs().max():.4f}, margin {margin:.4f}"
            yield Case(name, row.max() - row.min() <= margin, figures)


def _curve(found: Evidence, test: declared.Curve) -> Iterator[Case]:
    values = {name: found.part.results.methods[name].value for name in found.methods}
    if len(values) < 3 or not all(isinstance(value, int | float) for value in values.values()):
        return
    for name, dataset, metric, row in found.rows():
        heights = row[sorted(values, key=values.__getitem__)] * (1 if test.shape == "peak" else -1)
        top = heights.idxmax()
        depth, margin = heights[top] - heights.iloc[[0, -1]].max(), found.error(dataset, top, metric)
        figures = f"{'best' if test.shape == 'peak' else 'worst'} at {values[top]:g}, "
        figures += f"{depth:.4f} from the nearer end, margin {margin:.4f}"
        if not np.isnan(margin):
            yield Case(name, depth > margin and test.at in (None, values[top]), figures)


def _trend(found: Evidence, name: str, values: pd.Series, sign: int) -> Iterator[Case]:
    """Spearman's correlation with the mean over labels of negatives/positives."""
    imbalance = {}
    for dataset in values.index:
        if data := found.part.results.datasets[dataset]:
            counts = data.Y.sum(axis=0)
            imbalance[dataset] = np.mean(len(data.Y) / counts[counts > 0] - 1)
    if len(imbalance) >= _FEWEST_FOR_A_TREND and values.nunique() > 1:
        side = "greater" if sign > 0 else "less"
        rho, p = stats.spearmanr(list(imbalance.values()), values[list(imbalance)], alternative=side)
        yield Case(name, p < found.part.alpha, f"correlation {rho:+.2f}, p = {p_value(p)}")


def _gain_with_imbalance(found: Evidence, test: Check) -> Iterator[Case]:
    for method, metric in product(found.methods, found.part.metrics):
        gains = found.gains(metric)
        lead = gains[method] - gains[found.rivals(method)].mean(axis=1)
        yield from _trend(found, found.name(method, found.part.metric_title(metric)), lead, +1)


def _loss_with_imbalance(found: Evidence, test: Check) -> Iterator[Case]:
    for method, metric in product(found.methods, found.part.metrics):
        yield from _trend(
            found, found.name(method, found.part.metric_title(metric)), found.gains(metric)[method], -1
        )


def _cost(found: Evidence, test: declared.Cost) -> Iterator[Case]:
    def cost(cell: Cell) -> float:
        if test.of == "time":
            return cell.seconds()
        return pd.Series(cell.each("peak_bytes" if test.of == "memory" else "predict_seconds")).median()

    for method, (dataset, cells) in product(found.methods, found.cells()):
        ratio = cost(cells[method]) / np.median([cost(cells[rival]) for rival in found.rivals(method)])
        if not np.isnan(ratio):
            passed = ratio >= test.at_least if test.at_most is None else ratio <= test.at_most
            yield Case(found.name(method, dataset), passed, f"{ratio:.2f} times")


def _losses(cell: Cell) -> Any:
    """The loss at each step of learning, on the first fold."""
    return 1 - np.array([step for first in cell.each("choices")[:1] for step in first.get("objective") or []])


def _descent(found: Evidence, test: declared.Descent) -> Iterator[Case]:
    for method, (dataset, cells) in product(found.methods, found.cells()):
        if len(steps := np.diff(_losses(cells[method]))):
            rises = int((steps > 0).sum())
            passed = rises == 0 if test.path == "steady" else rises > 1
            yield Case(found.name(method, dataset), passed, f"rises in {rises} of {len(steps)} steps")


def _ends_higher(found: Evidence, test: Check) -> Iterator[Case]:
    for method, (dataset, cells) in product(found.methods, found.cells()):
        paths = [_losses(cells[name]) for name in [method, *found.rivals(method)]]
        if all(map(len, paths)):
            ours, theirs = paths[0][-1], max(path[-1] for path in paths[1:])
            yield Case(found.name(method, dataset), ours > theirs, f"{ours:.4f} against {theirs:.4f}")


def _same_ranking(found: Evidence, test: declared.SameRanking) -> Iterator[Case]:
    results = found.part.results
    for metric in found.part.metrics:
        ours = (
            found.gains(metric).set_axis(test.methods, axis=1)
            if len(found.methods) == len(test.methods)
            else None
        )
        if ours is None or min(ours.shape) < 3:
            continue
        theirs = printed_means(results, metric).reindex_like(ours)
        if theirs.isna().any(axis=None):
            continue
        a, b = rank_z_tests(ours), rank_z_tests(theirs, found.part.lower_is_better(metric))
        rho, alpha = a["rank"].corr(b["rank"], method="spearman"), found.part.alpha
        same = (a["p"] < alpha).eq(b["p"] < alpha).sum()
        ours_first, printed_first = (results.methods[table.index[0]].title for table in (a, b))
        figures = f"correlation {rho:.2f}; first is {ours_first}"
        figures += f", printed {printed_first}" * (ours_first != printed_first)
        figures += f"; {same} of {len(a)} z tests agree"
        yield Case(
            found.part.metric_title(metric), rho >= test.at_least and ours_first == printed_first, figures
        )


def _printed_z(found: Evidence, test: Check) -> Iterator[Case]:
    paper = paper_of(found.part.results)
    for metric, listed in paper.tables["posthoc"].groupby("metric", sort=False):
        means = printed_means(found.part.results, str(metric))
        if metric in found.part.metrics and means.shape[1] == len(paper.columns):
            z = rank_z_tests(means, found.part.lower_is_better(str(metric)))["z"]
            same = [is_within(row.z, z[paper.columns[row.method]], 0) for row in listed.itertuples()]
            yield Case(found.part.metric_title(str(metric)), all(same), f"{sum(same)} of {len(same)} equal")


class Checker(NamedTuple):
    cases: Callable[[Evidence, Any], Iterator[Case]]
    rule: Callable[[Any], str]  # what a case needs in order to pass


_BY = {
    "mean": "a better mean than every rival",
    "deviation": "a lead over the best rival that exceeds both standard deviations over folds",
    "t_test": "a lead over the best rival that is significant by the corrected t-test",
}
_COSTS = {"time": "seconds to fit and predict", "prediction": "seconds to predict", "memory": "peak memory"}
CHECKERS = {
    "place": Checker(
        _place,
        lambda t: (
            f"place {t.best}" + f" to {t.worst}" * (t.worst > t.best) + f" by average rank, for each {t.each}"
        ),
    ),
    "most_wins": Checker(_most_wins, lambda t: "the best mean in more than half of the cells"),
    "significant": Checker(
        _significant,
        lambda t: "a significant lead over more than half of the rivals (Wilcoxon, with Holm's correction)",
    ),
    "better": Checker(_better, lambda t: _BY[t.by]),
    "order": Checker(_order, lambda t: "each mean better than the one before"),
    "level": Checker(_level, lambda t: "all means within two standard errors of the best"),
    "curve": Checker(
        _curve,
        lambda t: (
            f"a {t.shape}"
            + ("" if t.at is None else f" at {t.at:g}")
            + " more than one standard error from both ends"
        ),
    ),
    "gain_with_imbalance": Checker(
        _gain_with_imbalance,
        lambda t: (
            "a lead over the rivals' mean that grows with mean negatives/positives (Spearman, one-sided)"
        ),
    ),
    "loss_with_imbalance": Checker(
        _loss_with_imbalance,
        lambda t: "a score that worsens with mean negatives/positives (Spearman, one-sided)",
    ),
    "cost": Checker(
        _cost,
        lambda t: (
            f"{_COSTS[t.of]} "
            + (f"at least {t.at_least:g}" if t.at_most is None else f"at most {t.at_most:g}")
            + " times the rivals' median"
        ),
    ),
    "descent": Checker(
        _descent,
        lambda t: "a loss that never rises" if t.path == "steady" else "a loss that rises more than once",
    ),
    "ends_higher": Checker(_ends_higher, lambda t: "a higher final loss than the rivals'"),
    "same_ranking": Checker(
        _same_ranking,
        lambda t: (
            f"the printed leader, and average ranks that correlate at least {t.at_least:g} with the printed"
        ),
    ),
    "printed_z": Checker(
        _printed_z, lambda t: "every printed z, to all its decimals, from the printed means"
    ),
}
