"""A leaderboard's tables."""

from collections.abc import Callable

import numpy as np

from mlknn_rw.report._registry import BOARD, output
from mlknn_rw.report._selection import Selection
from mlknn_rw.report.leaderboard._kinds import domain_of, kinds_of_data
from mlknn_rw.report.leaderboard._standings import RESAMPLES, Standings, win_rates
from mlknn_rw.report.tables._facts import machine_notes
from mlknn_rw.report.tables._table import Bold, Table, number
from mlknn_rw.report.tables._tests import rank_notes
from mlknn_rw.run._results import NOT_TRIED

FEWEST_FOR_AN_INTERVAL = 5  # datasets


class Shaded(str):
    """A cell that the page colours, from -1 (red) to 1 (blue)."""

    shade: float


def _percent(rate: float) -> Shaded:
    cell = Shaded(f"{100 * rate:.0f}")
    cell.shade = round(2 * rate - 1, 2)
    return cell


def short_seconds(seconds: float) -> str:
    return "n/a" if np.isnan(seconds) else np.format_float_positional(seconds, 2, fractional=False, trim="-")


def _for_each_kind(part: Selection, make: Callable[[Standings], Table]) -> Table | None:
    if (found := Standings.of(part)) is None:
        return None
    table = make(found)
    table.notes += rank_notes(part, found.places)
    for kind, datasets in list(kinds_of_data(part, list(found.places.index)).items())[1:]:
        table.by_kind[kind] = copy = make(found.on(datasets))
        copy.title += f" ({kind})"
        copy.notes = table.notes
    return table


@output("standings", BOARD, each_metric=True)
def standings_table(part: Selection) -> Table | None:
    return _for_each_kind(part, _standings)


def _standings(found: Standings) -> Table:
    part, places, rank, ends, finished = (
        found.part,
        found.places,
        found.rank,
        found.intervals(),
        found.finished_rank(),
    )
    means, best, seconds = found.means(), places.eq(places.min(axis=1), axis=0).sum(), found.seconds()
    gaps = found.scores.sub(found.scores.iloc[:, 0], axis=0).mean()
    has_interval, elsewhere = len(places) >= FEWEST_FOR_AN_INTERVAL, found.timed_elsewhere()
    place = rank.rank(method="min")
    rows = [
        [
            f"{place[m]:.0f}",
            part.title(m),
            (Bold if rank[m] == rank.min() else str)(number(rank[m], 2)),
            f"{ends['low'][m]:.1f} to {ends['high'][m]:.1f}" if has_interval else "n/a",
            number(means[m], 3),
            number(gaps[m], 3, "+") if m != places.columns[0] else "",
            str(best[m]),
            str(found.unfinished[m].sum()),
            (Bold if finished[m] == finished.min() else str)(number(finished[m], 2)),
            short_seconds(seconds[m]) + "‡" * (m in elsewhere),
        ]
        for m in places
    ]
    header = ["Place", "Method", "Average rank", "95% interval", "Mean score", "Gap to the first", "Best on"]
    header += ["Unfinished", "Rank where finished", "Seconds"]
    notes = [
        f"The interval is from {RESAMPLES:,} resamples of the datasets, given "
        f"{FEWEST_FOR_AN_INTERVAL} or more.",
        "The rank where finished compares each pair of methods only on the datasets that both finished.",
        "A mean score needs every dataset. The gap is the mean difference where both finished.",
        "Seconds are for one fold, as a geometric mean over datasets, with a time-out counted as the limit.",
    ]
    notes += machine_notes(part) + part.own_notes()
    return Table(found.subject, header, rows, notes, keys=2, numbered=True)


@output("by_set", BOARD, each_metric=True)
def by_set_table(part: Selection) -> Table | None:
    return _for_each_kind(part, _by_set)


def _by_set(found: Standings) -> Table:
    part, is_best = found.part, found.places.eq(found.places.min(axis=1), axis=0)
    rows = [
        [
            part.title(m),
            *(
                part.absence(d, m) if np.isnan(score) else (Bold if best else str)(number(score, 3))
                for d, score, best in zip(found.scores.index, found.scores[m], is_best[m], strict=True)
            ),
        ]
        for m in found.places
    ]
    header = [f"{d} ({domain})" if (domain := domain_of(part, d)) else d for d in found.places.index]
    return Table(
        f"{part.metric_title()} on each dataset",
        ["Method", *header],
        rows,
        ["The mean over folds."],
        across="Dataset",
    )


@output("win_rates", BOARD, each_metric=True)
def win_rates_table(part: Selection) -> Table | None:
    if (found := Standings.of(part)) is None:
        return None
    rates = win_rates(found.places)
    numbers = [str(at + 1) for at in range(len(rates))]
    rows = [
        [place, part.title(a), *("" if a == b else _percent(rates[b][a]) for b in rates)]
        for place, a in zip(numbers, rates, strict=True)
    ]
    note = "The percentage of datasets on which the row's method beats the column's. A tie is half a win."
    title, notes = f"Win rates: {found.subject}", [note, *rank_notes(part, found.places)]
    return Table(title, ["No.", "Method", *numbers], rows, notes, keys=2, numbered=True)


@output("ranks_by_kind", BOARD, each_metric=True)
def ranks_by_kind_table(part: Selection) -> Table | None:
    if (found := Standings.of(part)) is None:
        return None
    kinds = kinds_of_data(part, list(found.places.index))
    means = [found.places.loc[datasets].mean() for datasets in kinds.values()]
    rows = [
        [part.title(m), *((Bold if mean[m] == mean.min() else str)(number(mean[m], 1)) for mean in means)]
        for m in found.places
    ]
    header = ["Method", *(f"{kind} ({len(datasets)})" for kind, datasets in kinds.items())]
    notes = ["In brackets is the number of datasets. The kinds overlap.", *rank_notes(part, found.places)]
    return Table(f"Average rank by kind of data: {part.metric_title()}", header, rows, notes)


@output("unfinished", BOARD)
def unfinished_table(part: Selection) -> Table:
    rows = []
    for method in part.methods:
        by_cause: dict[str, dict[str, None]] = {}
        for dataset in part.datasets:
            cell = part.results.cells.get((dataset, method))
            for failure in (f for f in (cell.errors.values() if cell else []) if f.kind != NOT_TRIED):
                by_cause.setdefault(failure.cause, {})[dataset] = None
        rows += [[part.title(method), cause, ", ".join(datasets)] for cause, datasets in by_cause.items()]
    return Table("What was not finished", ["Method", "Cause", "Datasets"], rows, keys=3)
