"""Tables of each label's scores, of the labels that are confused, and of the rows that a model disputes."""

import textwrap
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd
from scipy import sparse

from mlknn_rw.data._dataset import Dataset
from mlknn_rw.report._options import Output
from mlknn_rw.report._registry import ERRORS, output
from mlknn_rw.report._selection import Selection
from mlknn_rw.report.tables._table import Table, number
from mlknn_rw.run._labels import label_scores, pooled
from mlknn_rw.run._results import Cell
from mlknn_rw.utils._types import Array

_RARE = 0.05  # a rare label is on less than this share of the rows
_WHAT_IS_RARE = f"A rare label is on under {_RARE:.0%} of the rows."
_PAIRS, _ROWS = 15, 10  # the most that a table lists
_LONGEST_TEXT, _CELLS_QUOTED = 240, 6


def leading_method(part: Selection, dataset: str) -> tuple[str, Cell] | None:
    """Of the methods whose predictions this run has: the control, or else the best in the first metric."""
    cells = {m: cell for m in part.methods if (cell := part.results.complete(dataset, m))}
    cells = {m: cell for m, cell in cells.items() if cell.labels and not cell.made_on}
    if not cells:
        return None
    means = pd.Series({m: part.statistic(dataset, m, part.metric)[0] for m in cells})
    best = means.sort_values(ascending=part.lower_is_better(), kind="stable").index[0]
    return (part.control, cells[part.control]) if part.control in cells else (best, cells[best])


def _scores(cell: Cell) -> pd.DataFrame:
    scores = label_scores(cell.labels)
    return scores.assign(is_rare=scores["positives"] < _RARE * np.maximum(cell.labels["rows"], 1))


@output("label_summary", ERRORS)
def label_summary_table(part: Selection) -> Table | None:
    cells = {
        (d, m): cell
        for d in part.datasets
        for m in part.methods
        if (cell := part.results.complete(d, m)) and cell.labels
    }
    methods = [m for m in part.methods if any((d, m) in cells for d in part.datasets)]
    datasets = [d for d in part.datasets if all((d, m) in cells for m in methods)]
    if not (methods and datasets):
        return None
    rows = []
    for method in methods:
        scores = pd.concat({d: _scores(cells[d, method]) for d in datasets}, names=["dataset"])
        means = (
            scores[scores["is_rare"] == rare].groupby("dataset")["f"].mean().mean() for rare in (True, False)
        )
        missed = ((scores["f"] == 0) & (scores["positives"] > 0)).sum()
        rows.append([part.title(method), *(number(mean, 3) for mean in means), str(missed), str(len(scores))])
    header = ["Method", "F of rare labels", "F of common labels", "Labels never found", "Labels"]
    notes = [
        f"{_WHAT_IS_RARE} F is the mean over a dataset's labels, and then over the datasets that all these "
        f"methods finished ({len(datasets)}). A label was never found if it is on some test rows and was "
        "predicted for none of them. per_label.csv has each method's scores on every label.",
        *part.only(methods=methods, metrics=["f_macro"]).decision_notes(),
    ]
    if left_out := len(part.methods) - len(methods):
        notes.append(
            f"Methods left out, since they have no counts for each label on these folds: {left_out}."
        )
    return Table("Rare and common labels", header, rows, notes, sortable=True)


@dataclass(frozen=True, kw_only=True)
class LabelsOutput(Output):
    only: Literal["rare", "common"] | None = None


@output("labels", ERRORS, LabelsOutput, each_dataset=True)
def labels_table(part: Selection) -> Table | None:
    dataset, only = part.datasets[0], part.options(LabelsOutput).only
    if (leader := leading_method(part, dataset)) is None:
        return None
    scores = _scores(leader[1]).sort_values(["f", "positives"], ascending=[True, False])
    scores = scores if only is None else scores[scores["is_rare"] == (only == "rare")]
    rows = [
        [
            row.label,
            str(row.positives),
            *(number(value, 3) for value in (row.precision, row.recall, row.f, row.auc)),
        ]
        for row in scores.itertuples()
    ]
    which = f"{only.capitalize()} labels" if only else "Labels"
    title = f"{which} of {dataset} ({len(rows)}): {part.title(leader[0])}"
    notes = ["From the test rows of all folds together, worst first.", *[_WHAT_IS_RARE] * bool(only)]
    header = ["Label", "Positives", "Precision", "Recall", "F", "AUC"]
    return Table(title, header, rows, notes, sortable=True) if rows else None


@output("confusions", ERRORS, each_dataset=True)
def confusions_table(part: Selection) -> Table | None:
    if (leader := leading_method(part, part.datasets[0])) is None:
        return None
    tested, names = pooled(leader[1].predictions()), leader[1].labels["label"]
    missed, extra = (
        sparse.csr_array(a & ~b, dtype=int)
        for a, b in ((tested.truth, tested.predictions), (tested.predictions, tested.truth))
    )
    pairs, positives = (missed.T @ extra).tocoo(), tested.truth.sum(axis=0)
    rows = [
        [
            names[pairs.row[at]],
            names[pairs.col[at]],
            str(pairs.data[at]),
            f"{pairs.data[at] / positives[pairs.row[at]]:.0%}",
        ]
        for at in np.lexsort((pairs.col, pairs.row, -pairs.data))[:_PAIRS]
    ]
    title = f"Labels most often taken for each other in {part.datasets[0]}: {part.title(leader[0])}"
    header = ["True label", "Taken for", "Times", "Share of the true label's rows"]
    note = "A test row counts if the first label was missed and the second was wrongly predicted."
    return Table(title, header, rows, [note], keys=2, sortable=True) if rows else None


def _quoted(data: Dataset, rows: Array) -> list[str]:
    """Each row's text, or failing that its first cells."""
    frame, kinds = data.features(rows).to_frame(), data.kinds
    texts = [name for name in kinds if kinds[name] == "text"]
    lines = []
    for record in frame[texts or [n for n in kinds if kinds[n] != "vector"][:_CELLS_QUOTED]].to_dict(
        "records"
    ):
        cells = {name: f"{cell:.4g}" if isinstance(cell, float) else cell for name, cell in record.items()}
        line = " | ".join(
            str(cell) if texts else f"{name}: {cell}"
            for name, cell in cells.items()
            if cell not in (None, "nan")
        )
        lines.append(line if len(line) <= _LONGEST_TEXT else f"{line[:_LONGEST_TEXT]}...")
    return lines


def _surest(strength: Array, eligible: Array, rows: Array) -> list[tuple[int, int]]:
    """The position and label of the strongest cells, with at most one for each row of the dataset."""
    masked = np.where(eligible, strength, -np.inf)
    labels = masked.argmax(axis=1)
    order = np.argsort(-masked.max(axis=1), kind="stable")[: eligible.any(axis=1).sum()]
    return [(at, labels[at]) for at in order[~pd.Index(rows[order]).duplicated()][:_ROWS]]


@output("disputed", ERRORS, each_dataset=True)
def disputed_table(part: Selection) -> Table | None:
    data = part.results.datasets[part.datasets[0]]
    if data is None or (leader := leading_method(part, data.name)) is None:
        return None
    tested, names = pooled(leader[1].predictions()), np.array(data.label_names)
    # A label that the model seldom finds gets a low score everywhere, which disputes nothing.
    is_learnt = label_scores(leader[1].labels)["recall"].to_numpy() >= 0.5
    found = [
        *(
            (cell, "Should have")
            for cell in _surest(tested.scores, tested.predictions & ~tested.truth, tested.rows)
        ),
        *(
            (cell, "Should not have")
            for cell in _surest(-tested.scores, tested.truth & ~tested.predictions & is_learnt, tested.rows)
        ),
    ]
    if not found:
        return None
    numbers = data._file_rows()[tested.rows]
    texts = _quoted(data, tested.rows[[at for (at, _), _ in found]])
    rows = [
        [
            str(numbers[at]),
            view,
            str(names[label]),
            number(tested.scores[at, label], 3),
            textwrap.shorten(", ".join(names[tested.truth[at]]), _LONGEST_TEXT),
            text,
        ]
        for ((at, label), view), text in zip(found, texts, strict=True)
    ]
    title = f"Rows of {data.name} that {part.title(leader[0])} most confidently disputes"
    notes = [
        "Such rows are often mislabelled. The model had not seen them. Rows are counted from 0, without "
        'the header or empty rows. "Should not have" is only for labels that it finds at least half of '
        "the time."
    ]
    return Table(
        title, ["Row", "The model says", "Label", "Score", "Its labels", "Text"], rows, notes, keys=6
    )
