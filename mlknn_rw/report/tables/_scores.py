"""Tables of scores, times and dataset statistics."""

from collections import Counter

import numpy as np
import pandas as pd

from mlknn_rw.evaluation._metrics import LOWER_IS_BETTER
from mlknn_rw.evaluation._statistics import ranks
from mlknn_rw.harness._results import METRIC_TITLES, NOT_RUN, Selection
from mlknn_rw.report.tables._table import Bold, Table, number


def heading(metric: str) -> str:
    return f"{METRIC_TITLES[metric]} ({'lower' if metric in LOWER_IS_BETTER else 'higher'} is better)"


def _row_of_scores(part: Selection, dataset: str, metric: str) -> list[str]:
    """Mean ± deviation (rank) for each method."""
    values = {method: part.statistic(dataset, method, metric) for method in part.methods}
    contenders = pd.DataFrame([{method: values[method][0] for method in part.ranked()}]).dropna(axis=1)
    places = ranks(contenders, metric in LOWER_IS_BETTER).iloc[0] if contenders.shape[1] > 1 else pd.Series()
    cells: list[str] = []
    for method, (mean, deviation) in values.items():
        text = part.absence(dataset, method) if np.isnan(mean) else number(mean)
        text += "" if np.isnan(deviation) else f" ± {number(deviation)}"
        text += f" ({places[method]:g})" if method in places else ""
        cells.append(Bold(text) if method in places and places[method] == places.min() else text)
    return cells


def view_notes(part: Selection) -> list[str]:
    """How each column was scored, and what a reader must know about it."""
    results, view = part.results, part.results.views[part.view]
    notes = [f"View: {view.title}."] if len(results.views) > 1 else []
    columns: dict[str, list[str]] = {}
    for name in part.methods:
        if rules := {**view.rules, **view.by_method.get(results.methods[name].base, {})}:
            text = ", ".join(f"{key}={value}" for key, value in rules.items())
            columns.setdefault(text, []).append(results.methods[name].label)
    notes += [f"{', '.join(labels)}: {text}." for text, labels in columns.items()]
    for method in (results.methods[name] for name in part.methods):
        if method.note or not method.ranked:
            notes.append(
                f"{method.label}: {method.note}{'' if method.ranked else ' It is left out of the ranks.'}"
            )
    return notes


def _score_notes(part: Selection) -> list[str]:
    fixed = [name for name in part.datasets if (d := part.results.datasets[name]) and d.n_train is not None]
    notes = [f"Mean ± standard deviation over folds (rank), from {part.results.protocol}."]
    if fixed:
        notes = notes[: len(fixed) < len(part.datasets)] + [
            f"One fixed training and test split: {', '.join(fixed)}."
        ]
    return notes + view_notes(part)


def scores_table(part: Selection) -> Table:
    """One metric: a row for each dataset, a column for each method."""
    rows = [[dataset, *_row_of_scores(part, dataset, part.metric)] for dataset in part.datasets]
    complete = part.rankable(part.metric)
    if min(complete.shape) > 1:
        mean = ranks(complete, part.metric in LOWER_IS_BETTER).mean()
        texts = {m: (Bold if mean[m] == mean.min() else str)(number(mean[m], 2)) for m in mean.index}
        rows.append([f"Average rank ({len(complete)} datasets)", *(texts.get(m, "") for m in part.methods)])
    return Table(heading(part.metric), ["Dataset", *map(part.title, part.methods)], rows, _score_notes(part))


def by_dataset_table(part: Selection) -> Table:
    """A row for each dataset and method, a column for each metric."""
    rows = []
    for dataset in part.datasets:
        columns = [_row_of_scores(part, dataset, metric) for metric in part.metrics]
        rows += [[dataset, part.title(m), *cells] for m, *cells in zip(part.methods, *columns, strict=True)]
    header = ["Dataset", "Method", *(METRIC_TITLES[metric] for metric in part.metrics)]
    return Table("Scores", header, rows, _score_notes(part), keys=2)


def means_table(part: Selection) -> Table:
    """A row for each method: its mean over datasets, and average rank, in each metric."""
    columns, counts = [], set()
    for metric in part.metrics:
        means = part.means(metric).dropna(axis=1, how="all").dropna()
        place = (
            ranks(means[[m for m in part.ranked() if m in means]], metric in LOWER_IS_BETTER).mean().dropna()
        )
        counts.add(len(means))
        texts = {m: number(means[m].mean()) + (f" ({place[m]:.2f})" if m in place else "") for m in means}
        texts |= {m: Bold(texts[m]) for m in place.index[place == place.min()]}
        columns.append([texts.get(m, "n/a") for m in part.methods])
    rows = [[part.title(m), *cells] for m, *cells in zip(part.methods, *columns, strict=True)]
    count = " or ".join(map(str, sorted(counts)))
    note = f"Mean (average rank) over the {count} datasets that all methods completed."
    header = ["Method", *(METRIC_TITLES[metric] for metric in part.metrics)]
    return Table("Means over datasets", header, rows, [note, *view_notes(part)])


def improvement_table(part: Selection) -> Table:
    """The first method's relative gain over each of the others."""
    first, rows = part.methods[0], []
    for dataset in part.datasets:
        for other in part.methods[1:]:
            gains = []
            for metric in part.metrics:
                ours, theirs = (part.statistic(dataset, method, metric)[0] for method in (first, other))
                gain = theirs - ours if metric in LOWER_IS_BETTER else ours - theirs
                gains.append(f"{gain / theirs:+.2%}" if theirs > 0 and not np.isnan(gain) else "n/a")
            rows.append([dataset, part.title(other), *gains])
    header = ["Dataset", "Compared with", *(METRIC_TITLES[metric] for metric in part.metrics)]
    return Table(f"Improvement of {part.title(first)}", header, rows, view_notes(part), keys=2)


def views_table(part: Selection) -> Table:
    """One metric under several views, side by side."""
    views, rows = [part.only(view=name) for name in part.options["compare"]], []
    for dataset in part.datasets:
        columns = [_row_of_scores(view, dataset, part.metric) for view in views]
        rows += [[dataset, part.title(m), *cells] for m, *cells in zip(part.methods, *columns, strict=True)]
    header = ["Dataset", "Method", *(part.results.views[view.view].title for view in views)]
    return Table(heading(part.metric), header, rows, _score_notes(part)[:1], keys=2)


def cost_table(part: Selection) -> Table:
    """Seconds, or with `memory` peak megabytes, to fit and predict one fold."""
    memory = part.options.get("memory", False)
    cells = [[part.results.complete(dataset, method) for method in part.methods] for dataset in part.datasets]
    costs = np.array(
        [
            [(max(c.each("peak_bytes")) / 2**20 if memory else c.seconds()) if c else np.nan for c in row]
            for row in cells
        ]
    )
    rows = [
        [
            dataset,
            *(
                number(v, 3) if v >= 0 else part.absence(dataset, m)
                for m, v in zip(part.methods, row, strict=True)
            ),
        ]
        for dataset, row in zip(part.datasets, costs, strict=True)
    ]
    complete = costs[~np.isnan(costs).any(axis=1)]
    if len(complete) > 1 and not memory:
        rows.append(
            [f"Total ({len(complete)} datasets)", *(number(total, 3) for total in complete.sum(axis=0))]
        )
    title = f"{'Peak megabytes allocated' if memory else 'Seconds'} to fit and predict one fold"
    note = (
        "The largest over folds." if memory else "The median over folds, on one thread, shared work included."
    )
    return Table(title, ["Dataset", *map(part.title, part.methods)], rows, [note])


def choices_table(part: Selection) -> Table:
    """What the fits chose for themselves: searched values of k, and tuned parameters."""
    rows = []
    for dataset in part.datasets:
        for method in part.methods:
            cell = part.results.cells.get((dataset, method))
            choices = cell.each("choices") if cell else []
            for name in part.options.get("parameters", choices[0] if choices else []):
                values = [choice.get(name) for choice in choices]
                if values and not any(value is None or isinstance(value, list | dict) for value in values):
                    counts = Counter(
                        f"{v:.4g}" if isinstance(v, float) else str(v) for v in values
                    ).most_common(4)
                    texts = [f"{value} ({count})" for value, count in counts]
                    more = sum(count for _, count in counts) < len(values)
                    rows.append([dataset, part.title(method), name, ", ".join(texts + ["..."] * more)])
    return Table("What the fits chose", ["Dataset", "Method", "Parameter", "Value (folds)"], rows, keys=4)


def datasets_table(part: Selection) -> Table:
    header = [
        "Dataset",
        "Rows",
        "Features",
        "Numeric",
        "Nominal",
        "Labels",
        "Cardinality",
        "Density",
        "MeanIR",
    ]
    header += ["Mean neg/pos", "Rows with no label"]
    rows = []
    for name in part.datasets:
        if (data := part.results.datasets[name]) is None:
            rows.append([name, *[NOT_RUN] * (len(header) - 1)])
            continue
        counts, sizes, nominal = data.Y.sum(axis=0), data.Y.sum(axis=1), int(data.categorical.sum())
        counts = counts[counts > 0] if counts.any() else np.array([np.nan])
        shape = [*data.X.shape, data.X.shape[1] - nominal, nominal, data.Y.shape[1]]
        ratios = [
            sizes.mean(),
            data.Y.mean(),
            np.mean(counts.max() / counts),
            np.mean(len(data.Y) / counts - 1),
        ]
        rows.append(
            [name, *map(str, shape), *(number(ratio, 3) for ratio in ratios), str((sizes == 0).sum())]
        )
    note = "MeanIR is the mean over labels of the largest label count over the label's count."
    return Table("Datasets", header, rows, [note])
