"""A paper's tables in their own layout, with our value under each printed one."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from mlknn_rw.config._errors import check_known
from mlknn_rw.config._schema import LIKE_FOR_LIKE
from mlknn_rw.evaluation._statistics import rank_z_tests, ranks
from mlknn_rw.report._registry import PRINTED, output
from mlknn_rw.report._selection import Selection
from mlknn_rw.report.tables._table import Table, number
from mlknn_rw.report.tables._tests import too_few
from mlknn_rw.reproduction._options import PaperOutput, needing
from mlknn_rw.reproduction._schema import AFTER_THE_FACT, INFERRED
from mlknn_rw.reproduction._study import Reproduction
from mlknn_rw.reproduction._verdicts import (
    CLOSE,
    DIFFERS,
    EXACT,
    cell_notes,
    column_title,
    measured,
    paper_of,
    readings,
    verdict,
)
from mlknn_rw.run._results import NOT_RUN, Results

MARKS = {EXACT: "=", CLOSE: "≈", DIFFERS: "≠"}
THEIRS, OURS = "printed", "ours"


class Marked(str):
    """A cell that ends in the mark of its verdict."""

    verdict: str


def marked(text: str, outcome: str) -> str:
    if outcome == NOT_RUN:
        return NOT_RUN
    cell = Marked(f"{text} {MARKS[outcome]}")
    cell.verdict = outcome
    return cell


def _printed_text(cell: Any) -> str:
    return cell.mean + f" ± {cell.std}" * (not np.isnan(cell.deviation)) + f" ({cell.rank})" * bool(cell.rank)


def _our_texts(part: Selection, cells: pd.DataFrame, reading: str, outcome: str) -> Iterator[str]:
    """With as many decimals as are printed, and a rank where the paper gives one."""
    places = pd.Series(np.nan, cells.index)
    for (_, metric), rivals in cells[cells["rank"] != ""].groupby(["dataset", "metric"]):
        if rivals[reading].notna().all():
            places[rivals.index] = ranks(rivals[[reading]].T, part.lower_is_better(str(metric))).iloc[0]
    for text, value, place, found in zip(cells["mean"], cells[reading], places, cells[outcome], strict=True):
        digits = max(part.output.decimals, len(text.partition(".")[2]))
        yield marked(number(value, digits) + ("" if np.isnan(place) else f" ({place:g})"), found)


def _beside_notes(results: Results, cells: pd.DataFrame) -> list[str]:
    paper = paper_of(results)
    notes = [
        "= equal to all printed decimals; ≈ within two deviations; ≠ further.",
        f"Ours: the method as described, {results.study.views[paper.view].title}; {results.protocol}.",
    ]
    if changed := cells.loc[cells["config"].isin(paper.inferred), "method"].unique().tolist():
        notes.append(f"Inferred: settings {AFTER_THE_FACT} for {', '.join(changed)}; the rest as described.")
    explained: dict[str, dict[str, None]] = {}
    for cell in cells[cells["verdict"] == DIFFERS].itertuples():
        for note in cell_notes(results, cell):
            name = f"{cell.method} on {cell.dataset}" if note.dataset else cell.method
            explained.setdefault(note.text, {})[name] = None
    return notes + [f"{', '.join(methods)}: {text}" for text, methods in explained.items()]


@dataclass(frozen=True, kw_only=True)
class BesideOutput(PaperOutput):
    table: str | None = None  # as the paper numbers it

    def check_paper(self, where: str, paper: Reproduction) -> None:
        if self.table is not None:
            check_known(f"printed table in {where}:", [self.table], set(paper.cells["table"]))


@output("beside", PRINTED, BesideOutput)
def beside_table(part: Selection) -> Table:
    """A table of one metric has a column for each method, and any other a column for each metric."""
    results, wanted = part.results, part.options(BesideOutput).table
    cells = results.derived(readings)
    cells = cells if wanted is None else cells[cells["table"] == wanted]
    texts = {THEIRS: list(map(_printed_text, cells.itertuples()))}
    texts[OURS] = list(_our_texts(part, cells, "measured", "verdict"))
    if cells["config"].isin(paper_of(results).inferred).any():
        texts[INFERRED] = list(_our_texts(part, cells, "inferred", "inferred_verdict"))
    names = cells.assign(
        method=[column_title(results, name) for name in cells["method"]],
        metric=[part.metric_title(name) for name in cells["metric"]],
    ).reset_index(drop=True)
    across, down = ("method", []) if names["metric"].nunique() == 1 else ("metric", ["method"])
    down = [*["table"] * (names["table"].nunique() > 1), "dataset", *down]
    header, rows = list(names[across].unique()), []
    for keys, row in names.groupby(down, sort=False):
        at = dict(zip(row[across], row.index, strict=True))
        for source, column in texts.items():
            if source != INFERRED or row["measured"].notna().any():
                rows.append([*map(str, keys), source, *(column[at[n]] if n in at else "" for n in header)])
    title = f"Table {wanted}. " * bool(wanted) + (names["metric"][0] if across == "method" else "Scores")
    title += f" on {' and '.join(names['dataset'].unique())}" * (names["dataset"].nunique() <= 2)
    header = [*map(str.capitalize, down), "Source", *header]
    return Table(f"{title}: printed beside ours", header, rows, _beside_notes(results, cells), len(down) + 1)


def printed_means(results: Results, metric: str, table: str | None = None) -> pd.DataFrame:
    """Datasets × methods. Unless `table` is given, a cell that two tables print is taken from the later."""
    cells = paper_of(results).cells
    cells = cells[(cells["metric"] == metric) & (cells["config"] != "")]
    cells = cells if table is None else cells[cells["table"] == table]
    cells = cells.drop_duplicates(["dataset", "config"], keep="last")
    return cells.pivot(index="dataset", columns="config", values="value")


def our_means(results: Results, like: pd.DataFrame, view: str, metric: str) -> pd.DataFrame:
    """Our value for each cell of `like`, under the same column names."""
    paper = paper_of(results)
    values = {
        m: [measured(results, d, paper.substitute(m, view), view, metric) for d in like.index] for m in like
    }
    return pd.DataFrame(values, like.index)


@output("beside_posthoc", PRINTED, needing("posthoc"), each_metric=True)
def beside_posthoc_table(part: Selection) -> Table:
    """The paper's z tests against the best average rank, and the same tests of each of our views."""
    results, metric, paper = part.results, part.metric, paper_of(part.results)
    title = f"Average ranks against the best in {part.metric_title()}: printed beside ours"
    listed = paper.tables["posthoc"].query("metric == @metric").set_index("method")
    theirs = printed_means(results, metric)
    views = dict.fromkeys([paper.view, *[INFERRED] * bool(paper.inferred), LIKE_FOR_LIKE])
    tables = {f"Ours, {part.view_title(view)}": our_means(results, theirs, view, metric) for view in views}
    run = pd.concat(tables, axis=1).dropna().index
    if reason := too_few("the z test of all printed columns", theirs.loc[run], 2):
        return Table(title, notes=[reason])
    tables = {f"Printed means, on our {len(run)} datasets": theirs, **tables}
    tests = [rank_z_tests(table.loc[run], part.lower_is_better()) for table in tables.values()]
    rows = []
    for column in [*listed.index, *(name for name in paper.columns if name not in listed.index)]:
        z, p = listed.loc[column, ["z", "p"]] if column in listed.index else ("best", "")
        row, method = [column_title(results, column), z, p], paper.columns[column]
        for test in tests if method in theirs else []:
            ours_z, ours_p = test.loc[method, ["z", "p"]]
            text = "best" if method == test.index[0] else f"{ours_z:.3f} (p {ours_p:.3f})"
            agrees = (ours_p < part.alpha) == (float(p) < part.alpha) if p else ours_z == 0
            row.append(marked(text, CLOSE if agrees else DIFFERS))
        rows.append(row + [NOT_RUN] * (3 + len(tests) - len(row)))
    note = (
        f"z, and its two-sided p with no correction. ≈ the paper's conclusion at {part.alpha:g}; ≠ another."
    )
    return Table(title, ["Method", "Printed z", "Printed p", *tables], rows, [note])


@output("beside_improvement", PRINTED, needing("improvement"))
def beside_improvement_table(part: Selection) -> Table:
    """The first method's relative gain over each printed rival."""
    results, paper, rows = part.results, paper_of(part.results), []
    for row in paper.tables["improvement"].to_dict("records"):
        metrics, ours = [name for name in results.study.metrics if name in row], []
        for metric in metrics:
            first, other = (
                measured(results, row["dataset"], method, paper.view, metric)
                for method in (part.methods[0], paper.columns[row["method"]])
            )
            gain = (
                100 * (other - first if part.lower_is_better(metric) else first - other) / (other or np.nan)
            )
            ours.append(marked(f"{gain:.2f}%", verdict(row[metric].rstrip("%"), gain, np.nan)))
        names = [row["dataset"], row["method"]]
        rows += [[*names, THEIRS, *(row[metric] for metric in metrics)], [*names, OURS, *ours]]
    header = ["Dataset", "Compared with", "Source", *map(part.metric_title, metrics)]
    notes = [
        "= equal to all printed decimals; ≠ not. A ratio has no deviation to be judged by.",
        *part.notes(),
    ]
    return Table("Improvement: printed beside ours", header, rows, notes, keys=3)


@output("beside_seconds", PRINTED, needing("seconds"))
def beside_seconds_table(part: Selection) -> Table:
    """Each printed column is timed by the selected method that derives from it."""
    results, paper, rows = part.results, paper_of(part.results), []
    timed = {results.methods[name].base: name for name in part.methods}
    seconds = paper.tables["seconds"]
    columns = list(seconds["method"].unique())
    for dataset, row in seconds.groupby("dataset", sort=False):
        cells = (results.complete(str(dataset), timed.get(paper.columns[name], "")) for name in columns)
        rows.append([str(dataset), THEIRS, *row.set_index("method")["seconds"][columns]])
        rows.append([str(dataset), OURS, *(number(cell.seconds()) if cell else NOT_RUN for cell in cells)])
    header = ["Dataset", "Source", *(column_title(results, name) for name in columns)]
    note = "No verdicts: the code and the machine differ. Ours are seconds to fit and predict one fold."
    return Table("Seconds: printed beside ours", header, rows, [note], keys=2)
