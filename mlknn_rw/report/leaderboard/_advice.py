"""What to use when: the first table of a leaderboard, read off its ranks."""

import numpy as np

from mlknn_rw.evaluation._statistics import critical_difference
from mlknn_rw.report._registry import ADVICE, output
from mlknn_rw.report._selection import Selection
from mlknn_rw.report.leaderboard._kinds import kinds_of_data
from mlknn_rw.report.leaderboard._standings import Standings
from mlknn_rw.report.leaderboard._tables import short_seconds
from mlknn_rw.report.tables._facts import machine_notes
from mlknn_rw.report.tables._table import Bold, Table, number

_QUICKER_SHOWN = 4


def _row(kind: str, found: Standings) -> list[str]:
    part, rank, seconds, means = found.part, found.rank, found.seconds(), found.means()
    best, (n_datasets, n_methods) = rank.index[0], found.places.shape
    quicker = [m for m in reversed(found.front()) if seconds[m] < seconds[best]][:_QUICKER_SHOWN]
    mark = dict.fromkeys(rank.index, "") | dict.fromkeys(found.timed_elsewhere(), "‡")
    choices = (
        f"{part.title(m)}: {number(means[m], 3)} in {short_seconds(seconds[m])}{mark[m]} s" for m in quicker
    )
    gap = critical_difference(n_datasets, n_methods, part.alpha) if n_datasets > 1 else np.inf
    return [
        f"{kind} ({n_datasets})",
        Bold(" or ".join(map(part.title, rank.index[rank == rank.min()]))),
        number(means[best], 3),
        short_seconds(seconds[best]) + mark[best],
        f"{(rank - rank.min() < gap).sum() - 1} of {n_methods - 1}",
        "; ".join(choices) or "none",
    ]


@output("advice", ADVICE, each_metric=True)
def advice_table(part: Selection) -> Table | None:
    if (found := Standings.of(part)) is None:
        return None
    kinds = kinds_of_data(part, list(found.places.index))
    rows = [_row(kind, found.on(datasets)) for kind, datasets in kinds.items()]
    header = [
        "Data (sets)",
        "Best average rank",
        "Mean score",
        "Seconds",
        "Not shown to be worse",
        "Quicker, with their scores",
    ]
    notes = [
        "The fifth column counts the other methods that Nemenyi's test, as in the diagram of average ranks, "
        "does not tell from the best. Seconds are for one fold. The quicker methods follow the Pareto front.",
        *machine_notes(part),
        *part.notes(),
        *part.own_notes(),
    ]
    return Table(f"What to use for {part.metric_title()}", header, rows, notes, keys=len(header))
