"""What a paper prints about its datasets, parameters and ranks, beside what we find."""

from dataclasses import dataclass, field

import numpy as np

from mlknn_rw.config._errors import check_known
from mlknn_rw.evaluation._statistics import rank_z_tests
from mlknn_rw.report._registry import PRINTED, RANKS, output
from mlknn_rw.report._selection import Selection
from mlknn_rw.report.tables._facts import datasets_table
from mlknn_rw.report.tables._table import Table, number
from mlknn_rw.report.tables._tests import too_few
from mlknn_rw.reproduction._beside import marked, printed_means
from mlknn_rw.reproduction._options import PaperOutput, needing
from mlknn_rw.reproduction._study import Reproduction
from mlknn_rw.reproduction._verdicts import (
    paper_of,
    verdict,
)
from mlknn_rw.run._results import NOT_RUN

_DATASET_COLUMNS = {
    "instances": "Rows",
    "features": "Features",
    "continuous": "Numeric",
    "discrete": "Nominal",
    "labels": "Labels",
    "cardinality": "Cardinality",
    "density": "Density",
    "mean_ir": "Mean neg/pos",
}


@dataclass(frozen=True, kw_only=True)
class PrintedDatasetsOutput(PaperOutput):
    printed_table = "datasets"
    also: list[str] = field(default_factory=list)


@output("printed_datasets", PRINTED, PrintedDatasetsOutput)
def printed_datasets_table(part: Selection) -> Table:
    ours, theirs = datasets_table(part), paper_of(part.results).tables["datasets"].set_index("dataset")
    shown = {_DATASET_COLUMNS[name]: name for name in theirs if name in _DATASET_COLUMNS}
    header = [
        name for name in ours.header if name in ("Dataset", *shown, *part.options(PrintedDatasetsOutput).also)
    ]
    rows = []
    for row in ours.rows:
        texts = dict(zip(ours.header, row, strict=True))
        for name in shown if row[0] in theirs.index else []:
            text = theirs.loc[row[0], shown[name]]
            if texts[name] == NOT_RUN:
                texts[name] += f" (printed {text})"
            else:  # ours has three decimals, so a fourth cannot be judged
                outcome = verdict(
                    f"{round(float(text), 3):g}" if len(text.partition(".")[2]) > 3 else text,
                    float(texts[name]),
                    np.nan,
                )
                texts[name] = marked(f"{texts[name]} (printed {text})", outcome)
        rows.append([texts[name] for name in header])
    return Table("Datasets", header, rows, ["= equal to the printed value; ≠ not."])


@dataclass(frozen=True, kw_only=True)
class PrintedChoiceOutput(PaperOutput):
    printed_table = "datasets"
    column: str
    parameter: str

    def check_paper(self, where: str, paper: Reproduction) -> None:
        check_known(f"column in {where}:", [self.column], list(paper.tables["datasets"]))


@output("printed_choice", PRINTED, PrintedChoiceOutput)
def printed_choice_table(part: Selection) -> Table:
    """A parameter that the paper prints for each dataset, beside what our search finds."""
    theirs, method = (
        paper_of(part.results)
        .tables["datasets"]
        .set_index("dataset")[part.options(PrintedChoiceOutput).column],
        part.methods[0],
    )
    base, rows = part.results.methods[method].base, []
    for dataset in (name for name in part.datasets if name in theirs):
        cell = part.results.complete(dataset, method)
        found = (
            [choice[part.options(PrintedChoiceOutput).parameter] for choice in cell.each("choices")]
            if cell
            else []
        )
        texts = [f"{np.median(found):g}", f"{min(found)} to {max(found)}"] if found else [NOT_RUN] * 2
        means = (number(part.statistic(dataset, name, part.metric)[0]) for name in (base, method))
        rows.append([dataset, theirs[dataset], *texts, *means])
    metric = part.metric_title()
    header = [
        "Dataset",
        "Printed",
        "Found (median)",
        "Range over folds",
        f"{metric}, printed K",
        f"{metric}, found K",
    ]
    return Table("Printed and found", header, rows)


@output("printed_posthoc", RANKS, needing("posthoc"), each_metric=True)
def printed_posthoc_table(part: Selection) -> Table:
    """Our z values beside the printed ones, and beside those recomputed on the datasets we have."""
    title, ours = f"Average ranks against the best: {part.metric_title()}", part.rankable(part.metric)
    paper = paper_of(part.results)
    columns = {name: paper.substitute(method, part.view) for name, method in paper.columns.items()}
    theirs = printed_means(part.results, part.metric).rename(columns=lambda m: paper.substitute(m, part.view))
    ours = ours.loc[ours.index.intersection(theirs.index), ours.columns.intersection(theirs.columns)]
    if reason := too_few("the z test of ranks", ours, 2):
        return Table(title, notes=[reason])
    lower = part.lower_is_better()
    measured, again = rank_z_tests(ours, lower), rank_z_tests(theirs.loc[ours.index, ours.columns], lower)
    listed = paper_of(part.results).tables["posthoc"].query("metric == @part.metric")
    z = dict(zip(listed["method"].map(columns), listed["z"], strict=True))
    rows = [
        [
            part.title(method),
            number(measured.loc[method, "rank"], 3),
            *(number(measured.loc[method, name], 6) if at else "control" for name in ("z", "p")),
            number(again.loc[method, "z"], 6) if method != again.index[0] else "control",
            z.get(method, "control"),
        ]
        for at, method in enumerate(measured.index)
    ]
    header = [
        "Method",
        "Average rank",
        "z",
        "p",
        f"z from the printed means ({len(ours)} datasets)",
        "Printed z",
    ]
    return Table(title, header, rows, ["p is two-sided, with no correction.", *part.notes()])
