"""What to use when: the first table of a leaderboard, read off its ranks."""

import numpy as np

from mlknn_rw.evaluation._statistics import critical_difference
from mlknn_rw.report._registry import ADVICE, output
from mlknn_rw.report._selection import Selection
from mlknn_rw.report.leaderboard._kinds import kinds_of_data
from mlknn_rw.report.leaderboard._standings import Standings, pareto_front
from mlknn_rw.report.leaderboard._tables import short_seconds
from mlknn_rw.report.tables._facts import machine_notes
from mlknn_rw.report.tables._table import Bold, Table, number

_QUICKER_SHOWN = 4


def _row(kind: str, found: Standings) -> list[str]:
    part, rank, seconds, means = found.part, found.rank, found.seconds(), found.means()
    (best, second), (n_datasets, n_methods) = rank.index[:2], found.places.shape
    elsewhere = found.timed_elsewhere()
    times = {m: short_seconds(seconds[m]) + "‡" * (m in elsewhere) for m in rank.index}
    offers = {m: f"{part.title(m)}: {number(means[m], 3)} in {times[m]} s" for m in rank.index}
    wins = (found.places[second] < found.places[best]).sum()
    front = pareto_front(seconds, means if part.lower_is_better() else -means)
    quicker = [m for m in reversed(front) if seconds[m] < seconds[best]][:_QUICKER_SHOWN]
    gap = critical_difference(n_datasets, n_methods, part.alpha) if n_datasets > 1 else np.inf
    return [
        f"{kind} ({n_datasets})",
        Bold(part.title(best)),
        number(means[best], 3),
        times[best],
        f"{offers[second]}, better on {wins}" + ", with the same rank" * bool(rank[second] == rank[best]),
        f"{(rank - rank.min() < gap).sum() - 1} of {n_methods - 1}",
        "; ".join(offers[m] for m in quicker) or "none",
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
        "Runner-up",
        "Not shown to be worse",
        "Quicker, with their scores",
    ]
    notes = [
        "The runner-up has the next average rank, and may be better on more of the sets. "
        '"Not shown to be worse" counts the other methods that Nemenyi\'s test does not tell from the best. '
        "No method beats a quicker one in both mean score and time.",
        "Seconds are for one fold, as a geometric mean over datasets.",
        *machine_notes(part),
        *part.notes(),
        *part.own_notes(),
    ]
    return Table(f"What to use for {part.metric_title()}", header, rows, notes, keys=len(header))
