"""How many printed cells we match, beside how many a guess matches."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy import stats

from mlknn_rw.report._registry import PAPER, output
from mlknn_rw.report._selection import Selection, main_selection
from mlknn_rw.report.tables._table import Table, number
from mlknn_rw.reproduction._options import PaperOutput
from mlknn_rw.reproduction._schema import AFTER_THE_FACT, AS_PRINTED
from mlknn_rw.reproduction._verdicts import VERDICTS, column_title, is_within, paper_of, readings
from mlknn_rw.run._results import Results

CONTROLS = {
    "plain_vote": "Control: a plain 5-NN vote",
    "row_mean": "Control: mean of the row's other printed cells",
    "row_median": "Control: their median",
}
_GAP = " The gap is the mean absolute difference."
_LARGE_GAPS = "It is mostly that of the metrics that exceed 1, such as coverage."
SAME_AS_VOTE = "cannot tell them apart"
_FEWEST_DATASETS = 5  # with fewer, a one-sided signed-rank test cannot reach 0.05


def _titles(results: Results) -> dict[str, str]:
    paper = paper_of(results)
    inferred = {"inferred": f"Inferred, {AFTER_THE_FACT}"} if paper.inferred else {}
    return {"measured": "Ours, as described", **inferred, **CONTROLS}


def _counted(results: Results) -> pd.DataFrame:
    cells = results.derived(readings)
    return cells[~cells["repeated"]]


def shares(cells: pd.DataFrame, reading: str) -> list[str]:
    """Within two deviations, within one, and the mean gap, over the cells that we ran."""
    cells = cells[cells["measured"].notna()]
    if cells.empty or cells[reading].isna().any():  # a share of other cells would not compare
        return ["n/a"] * 3
    near = (list(map(is_within, cells["mean"], cells[reading], count * cells["unit"])) for count in (2, 1))
    return [
        *(f"{np.mean(hits):.0%}" for hits in near),
        number((cells[reading] - cells["value"]).abs().mean(), 3),
    ]


def shares_text(cells: pd.DataFrame, reading: str) -> str:
    texts = shares(cells, reading)
    return "n/a" if "n/a" in texts else " / ".join(texts)


def _groups(results: Results, cells: pd.DataFrame) -> Iterator[tuple[str, pd.DataFrame]]:
    groups = paper_of(results).groups
    yield from ((name, cells[cells["method"].isin(columns)]) for name, columns in groups.items())
    rest = cells[~cells["method"].isin([column for columns in groups.values() for column in columns])]
    if groups and len(rest):
        yield "The other columns", rest
    yield "All", cells


def _definitions(results: Results) -> list[str]:
    cells = paper_of(results).cells
    units = {False: "the printed one", True: "the standard error of our mean, since none is printed"}
    found = [units[missing] for missing in sorted(set(cells["deviation"].isna()))]
    notes = [f"A deviation is {', or '.join(found)}.{_GAP}"]
    if (cells["value"] > 1).any():
        notes.append(_LARGE_GAPS)
    if repeated := cells.duplicated(["dataset", "method", "metric", "value"]).sum():
        notes.append(f"{repeated} cells are printed twice, and counted once.")
    if paper_of(results).view == AS_PRINTED:
        notes.append(
            "Each column is scored by conventions that were themselves inferred from the printed numbers."
        )
    return notes


@output("agreement", PAPER, PaperOutput)
def agreement_table(part: Selection) -> Table:
    results, titles = part.results, _titles(part.results)
    rows = [
        [
            group,
            f"{cells['measured'].notna().sum():,} of {len(cells):,}",
            *(shares_text(cells, r) for r in titles),
        ]
        for group, cells in _groups(results, _counted(results))
    ]
    notes = _definitions(results)
    if alike := _columns_like_the_vote(results):
        notes.append(
            f"The tables cannot tell these from a plain 5-NN vote, which fits as well: {', '.join(alike)}."
        )
    title = "Printed cells within two deviations / within one / mean gap"
    return Table(title, ["Columns", "Cells run", *titles.values()], rows, notes)


def agreement_in_words(results: Results) -> str:
    """They reproduce if nine in ten are close, and in part if more are than any control gets."""
    cells = _counted(results)
    shares_of = {name: shares(cells, name)[0] for name in ("measured", *CONTROLS)}
    ours, *controls = (int(text[:-1]) if text.endswith("%") else -1 for text in shares_of.values())
    if ours < 0:
        return "None of the paper's printed scores was run."
    verdict = (
        "do not reproduce" if ours <= max(controls) else "reproduce" if ours >= 90 else "reproduce in part"
    )
    text = (
        f"With the methods run as described, the paper's printed scores {verdict}: ours are close to "
        f"{ours}% of the {cells['measured'].notna().sum():,} that we could run"
    )
    return text + (
        f", while a guess that knows nothing of the methods is close to {max(controls)}%."
        if max(controls) >= 0
        else "."
    )


def opening_table(results: Results) -> Table:
    """`agreement_table` with only the first of its three figures."""
    table = agreement_table(main_selection(results))
    table.title = "The share of printed scores that each reading is close to"
    table.rows = [
        [cell.partition(" / ")[0] if at else cell for at, cell in enumerate(row)] for row in table.rows
    ]
    table.notes[0] = "Close is within two deviations. " + table.notes[0].removesuffix(_GAP)
    table.notes = [note for note in table.notes if note != _LARGE_GAPS]
    return table


def _against_vote(cells: pd.DataFrame, alpha: float) -> str:
    """Whether the better of our readings is nearer a printed column than the plain vote is."""
    cells = cells.dropna(subset=["measured", "inferred", "plain_vote"])
    if cells.empty:
        return "n/a"
    gaps = cells[["measured", "inferred", "plain_vote"]].sub(cells["value"], axis=0).abs()
    best = gaps[["measured", "inferred"]].mean().idxmin()
    lead = (gaps["plain_vote"] - gaps[best]).groupby(cells["dataset"]).mean().round(12)
    if lead.mean() <= 0:
        return SAME_AS_VOTE
    if len(lead) < _FEWEST_DATASETS:
        return "too few datasets"
    if stats.wilcoxon(lead, alternative="greater").pvalue >= alpha:
        return SAME_AS_VOTE
    return "ours is nearer" if best == "measured" else "inferred is nearer"


def _columns(results: Results, cells: pd.DataFrame) -> list[tuple[str, pd.DataFrame]]:
    return [(column_title(results, str(name)), group) for name, group in cells.groupby("method", sort=False)]


def _columns_like_the_vote(results: Results) -> list[str]:
    columns, alpha = _columns(results, _counted(results)), results.study.config.significance
    return [name for name, cells in columns if _against_vote(cells, alpha) == SAME_AS_VOTE]


@output("verdicts", PAPER, PaperOutput)
def verdicts_table(part: Selection) -> Table:
    results, rows = part.results, []
    cells, titles = _counted(results), _titles(results)
    columns = _columns(results, cells)
    for at, (name, group) in enumerate([*columns, *_groups(results, cells)]):
        counts = [str((group["verdict"] == outcome).sum()) for outcome in VERDICTS]
        near = [shares_text(group, reading) for reading in titles]
        vote = _against_vote(group, part.alpha) if at < len(columns) else ""
        rows.append([name, *counts, shares(group, "measured")[0], *near, vote])
    header = [
        "Method",
        *map(str.capitalize, VERDICTS),
        "Close or better",
        *titles.values(),
        "Against the plain vote",
    ]
    notes = [
        "Exact: all printed decimals. Close: within two deviations. Three figures are the shares within two "
        "deviations and within one, and the gap, over the cells that were run.",
        *_definitions(results),
        "The last column is a one-sided signed-rank test of the gaps, over datasets.",
    ]
    return Table("Printed cells by verdict, with controls", header, rows, notes)
