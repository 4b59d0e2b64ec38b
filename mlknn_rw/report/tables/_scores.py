"""Tables of scores."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from mlknn_rw.config._errors import check_known
from mlknn_rw.config._study import Study
from mlknn_rw.evaluation._statistics import ranks
from mlknn_rw.report._options import Output
from mlknn_rw.report._registry import SCORES, STUDIES, output
from mlknn_rw.report._selection import Selection
from mlknn_rw.report.tables._table import Bold, Table, number
from mlknn_rw.report.tables._tests import paired_test

_WORSE, _BETTER = "•", "◦"  # than the control


def _column_head(part: Selection, metric: str) -> str:
    return part.metric_title(metric) + (" ↓" if part.lower_is_better(metric) else " ↑") * part.output.arrows


def heading(part: Selection) -> str:
    words = f" ({'lower' if part.lower_is_better() else 'higher'} is better)"
    return _column_head(part, part.metric) + ("" if part.output.arrows else words)


def _mark(part: Selection, dataset: str, method: str, metric: str) -> str | None:
    """None if the method cannot be tested against the control, and "" if it does not differ."""
    if not part.output.marks or part.control in (None, method):
        return None
    test = paired_test(part, dataset, str(part.control), method, metric)
    if test is None:
        return None
    return (
        "" if test.p >= part.alpha else _WORSE if (test.lead > 0) != part.lower_is_better(metric) else _BETTER
    )


def _score(part: Selection, dataset: str, method: str, metric: str) -> str:
    (mean, deviation), style = part.statistic(dataset, method, metric), part.output
    if np.isnan(mean):
        return part.absence(dataset, method, metric)
    has_deviation = style.deviations and not np.isnan(deviation)
    return number(mean, style.decimals) + f" ± {number(deviation, style.decimals)}" * has_deviation


def _row_of_scores(part: Selection, dataset: str, metric: str) -> list[str]:
    """Mean ± deviation (rank) for each method."""
    contenders = part.only(datasets=[dataset]).placed(metric).dropna(axis=1)
    places = (
        ranks(contenders, part.lower_is_better(metric)).iloc[0].to_dict() if contenders.shape[1] > 1 else {}
    )
    cells: list[str] = []
    for method in part.methods:
        text = _score(part, dataset, method, metric)
        text += f" ({places[method]:g})" if method in places and part.output.ranks else ""
        text += f" {mark}" if (mark := _mark(part, dataset, method, metric)) else ""
        cells.append(Bold(text) if method in places and places[method] == min(places.values()) else text)
    return cells


def _protocol_notes(part: Selection, with_ranks: bool) -> list[str]:
    loaded = {name: data for name in part.datasets if (data := part.results.datasets[name])}
    fixed = [name for name, data in loaded.items() if data.n_train is not None]
    is_read = not loaded and part.results.study.reference
    what = "Mean" + " ± standard deviation" * part.output.deviations + " over folds" + " (rank)" * with_ranks
    notes = [f"{what}, from {part.results.protocol}."] if len(fixed) < len(loaded) or is_read else []
    return notes + [f"One fixed training and test split: {', '.join(fixed)}."] * bool(fixed)


def _score_notes(part: Selection) -> list[str]:
    notes = _protocol_notes(part, part.output.ranks)
    if part.output.marks and part.control:
        notes.append(
            f"{_WORSE}/{_BETTER}: {part.title(part.control)} is significantly better/worse (corrected "
            f"resampled t-test at {part.alpha:g}, each cell on its own). Results without paired folds are "
            "not tested."
        )
    return notes + part.column_notes()


def _tallies(part: Selection) -> list[list[str]]:
    """The control's wins, ties and losses against each method: by the means, and by the marks."""
    means, by_means, by_marks = part.means(part.metric), [], []
    for method in part.methods:
        pair = pd.DataFrame({"control": means[part.control], "other": means[method]}).dropna()
        places = Counter(ranks(pair, part.lower_is_better())["control"] if method != part.control else [])
        marks = Counter(_mark(part, dataset, method, part.metric) for dataset in part.datasets)
        by_means.append([places[place] for place in (1, 1.5, 2)])
        by_marks.append([marks[mark] for mark in (_WORSE, "", _BETTER)])
    rows = {"Win/tie/loss": by_means, f"{_WORSE}/neither/{_BETTER}": by_marks}
    return [
        [name, *(" / ".join(map(str, counts)) if any(counts) else "" for counts in row)]
        for name, row in rows.items()
        if np.any(row)
    ]


@output("scores", SCORES, each_metric=True)
def scores_table(part: Selection) -> Table:
    """One metric: a row for each dataset, a column for each method."""
    rows = [[dataset, *_row_of_scores(part, dataset, part.metric)] for dataset in part.datasets]
    complete, footer, notes = part.rankable(part.metric), [], _score_notes(part)
    if min(complete.shape) > 1:
        mean = ranks(complete, part.lower_is_better()).mean()
        texts = {m: (Bold if mean[m] == mean.min() else str)(number(mean[m], 2)) for m in mean.index}
        footer.append([f"Average rank ({len(complete)} datasets)", *(texts.get(m, "") for m in part.methods)])
    if part.output.marks and part.control:
        footer += _tallies(part)
        notes.append(f"Win/tie/loss is that of {part.title(part.control)}, by the means.")
    header = ["Dataset", *map(part.title, part.methods)]
    return Table(heading(part), header, rows + footer, notes, footer=len(footer), across="Method")


@output("by_dataset", SCORES)
def by_dataset_table(part: Selection) -> Table:
    """A row for each dataset and method, a column for each metric."""
    rows = []
    for dataset in part.datasets:
        columns = [_row_of_scores(part, dataset, metric) for metric in part.metrics]
        rows += [[dataset, part.title(m), *cells] for m, *cells in zip(part.methods, *columns, strict=True)]
    header = ["Dataset", "Method", *(_column_head(part, metric) for metric in part.metrics)]
    return Table("Scores", header, rows, _score_notes(part), keys=2)


@output("means", SCORES)
def means_table(part: Selection) -> Table:
    """A row for each method: its mean over datasets, and average rank, in each metric."""
    columns, counts = [], set()
    for metric in part.metrics:
        means = part.means(metric).dropna(axis=1, how="all").dropna()
        ranked = means[[m for m in part.ranked() if m in means]]
        place = ranks(ranked, part.lower_is_better(metric)).mean().dropna()
        counts.add(len(means))
        texts = {
            m: number(means[m].mean(), part.output.decimals) + (f" ({place[m]:.2f})" if m in place else "")
            for m in means
        }
        texts |= {m: Bold(texts[m]) for m in place.index[place == place.min()]}
        columns.append([texts.get(m, "n/a") for m in part.methods])
    rows = [[part.title(m), *cells] for m, *cells in zip(part.methods, *columns, strict=True)]
    count = " or ".join(map(str, sorted(counts)))
    note = f"Mean (average rank) over the {count} datasets that all methods completed."
    header = ["Method", *(_column_head(part, metric) for metric in part.metrics)]
    return Table("Means over datasets", header, rows, [note, *part.column_notes()])


def _change(part: Selection, variant: str, base: str) -> str:
    """The mean over datasets of the variant's lead, on the folds that both ran."""
    leads = []
    for dataset in part.datasets:
        cells = [part.results.complete(dataset, method) for method in (variant, base)]
        if cells[0] and cells[1]:
            changed, whole = (cell.scores(part.view, part.metric) for cell in filter(None, cells))
            leads.append(pd.Series(changed - whole[: len(changed)]).mean())
    return number(pd.Series(leads, dtype=float).mean(), part.output.decimals, "+")


@output("ablation", STUDIES, each_metric=True)
def ablation_table(part: Selection) -> Table:
    """One metric: each method that has variants, and under it a row for each."""
    methods, config = part.results.methods, part.results.study.config
    changed = [group for group, block in config.variants.items() if block and (block.set or block.vary)]
    variants = [name for name in part.methods if methods[name].group] or [
        name for group in changed for name in part.results.group(group) if methods[name].base in part.methods
    ]
    rows, short = [], []
    for base in dict.fromkeys(methods[name].base for name in variants):
        for name in [base, *(name for name in variants if methods[name].base == base)]:
            against_base = part.only(
                methods=[base, name], output=replace(part.output, marks=True, control=base)
            )
            marks = (_mark(against_base, dataset, name, part.metric) for dataset in part.datasets)
            cells = [
                f"{_score(part, d, name, part.metric)} {mark or ''}".strip()
                for d, mark in zip(part.datasets, marks, strict=True)
            ]
            rows.append([part.title(name), *cells, _change(part, name, base) if name != base else ""])
            if (block := config.variants.get(methods[name].group or "")) and block.folds:
                short.append(f"{part.title(name)} ran on the first {block.folds} folds only.")
    notes = [*_protocol_notes(part, False), "The change is a mean over datasets, on the same folds.", *short]
    notes.append(
        f"{_WORSE}/{_BETTER}: significantly worse/better than the whole method "
        f"(corrected resampled t-test at {part.alpha:g}, each cell on its own)."
    )
    header = ["Method", *part.datasets, "Change"]
    return Table(
        f"Ablation: {heading(part)}",
        header,
        rows,
        notes + part.only(methods=variants).notes() if rows else [],
        across="Dataset",
    )


@output("improvement", SCORES)
def improvement_table(part: Selection) -> Table:
    """The first method's relative gain over each of the others."""
    first, rows = part.methods[0], []
    for dataset in part.datasets:
        for other in part.methods[1:]:
            gains = []
            for metric in part.metrics:
                ours, theirs = (part.statistic(dataset, method, metric)[0] for method in (first, other))
                gain = theirs - ours if part.lower_is_better(metric) else ours - theirs
                gains.append(f"{gain / theirs:+.2%}" if theirs > 0 and not np.isnan(gain) else "n/a")
            rows.append([dataset, part.title(other), *gains])
    header = ["Dataset", "Compared with", *map(part.metric_title, part.metrics)]
    return Table(f"Improvement of {part.title(first)}", header, rows, part.column_notes(), keys=2)


@dataclass(frozen=True, kw_only=True)
class ViewsOutput(Output):
    compare: list[str]

    def check(self, where: str, study: Study) -> None:
        super().check(where, study)
        check_known(f"view in {where}:", self.compare, study.names.views)


@output("views", SCORES, ViewsOutput, each_metric=True)
def views_table(part: Selection) -> Table:
    """One metric under several views, side by side."""
    views, rows = [part.only(view=name) for name in part.options(ViewsOutput).compare], []
    for dataset in part.datasets:
        columns = [_row_of_scores(view, dataset, part.metric) for view in views]
        rows += [[dataset, part.title(m), *cells] for m, *cells in zip(part.methods, *columns, strict=True)]
    header = ["Dataset", "Method", *(view.view_title() for view in views)]
    return Table(heading(part), header, rows, _protocol_notes(part, part.output.ranks), keys=2)
