"""What to use when: the first lines of a leaderboard, read off its ranks."""

import pandas as pd

from mlknn_rw.report._registry import ADVICE, output
from mlknn_rw.report._selection import Selection
from mlknn_rw.report.leaderboard._kinds import kinds_of_data
from mlknn_rw.report.leaderboard._standings import Standings
from mlknn_rw.report.leaderboard._tables import FEWEST_FOR_AN_INTERVAL, short_seconds
from mlknn_rw.report.tables._table import Bold, Table

_FASTER = 10
_NAMES_SHOWN = 3


def _leader(part: Selection, rank: pd.Series) -> str:
    return f"{' or '.join(map(part.title, rank.index[rank == rank.min()]))} ({rank.min():.1f})"


def _close(found: Standings) -> str:
    if len(found.places) < FEWEST_FOR_AN_INTERVAL:
        return "too few datasets to say"
    names = [f"{found.part.title(m)} ({found.rank[m]:.1f})" for m in found.close_to_the_best()]
    more = [f"{len(names) - _NAMES_SHOWN} more"] * (len(names) > _NAMES_SHOWN)
    return "; ".join(names[:_NAMES_SHOWN] + more) or "none"


def _exceptions(found: Standings) -> str:
    """The kinds of data on which another method leads."""
    by_leader: dict[str, list[str]] = {}
    for kind, datasets in kinds_of_data(found.part, list(found.places.index)).items():
        rank = found.places.loc[datasets].mean()
        if len(datasets) >= FEWEST_FOR_AN_INTERVAL and rank.min() < rank.iloc[0]:
            by_leader.setdefault(found.part.title(rank.idxmin()), []).append(kind)
    return ". ".join(f"{'; '.join(kinds)}: {leader}" for leader, kinds in by_leader.items()) or "none"


def _quick(found: Standings) -> str:
    seconds, front = found.seconds(), found.front()
    quick = [method for method in front if _FASTER * seconds[method] <= seconds[front[-1]]]
    if not quick:
        return "none"
    times = " s against ".join(map(short_seconds, seconds[[quick[-1], front[-1]]]))
    return f"{_leader(found.part, found.rank[quick[-1:]])}: {times} s"


@output("advice", ADVICE)
def advice_table(part: Selection) -> Table | None:
    standings = filter(None, (Standings.of(part.only(metrics=[metric])) for metric in part.metrics))
    rows = [
        [
            found.part.metric_title(),
            Bold(_leader(part, found.rank)),
            _close(found),
            _exceptions(found),
            _quick(found),
        ]
        for found in standings
    ]
    header = [
        "If you care about",
        "Use",
        "Not clearly behind",
        "Data on which another leads",
        "Ten times faster",
    ]
    notes = [
        f"In brackets is the average rank among {len(part.ranked())} methods. A method is not clearly "
        "behind if the 95% bootstrap interval of its distance from the best reaches 0.",
        f"A kind of data needs {FEWEST_FOR_AN_INTERVAL} datasets, and its leader is not tested.",
    ]
    return Table("What to use when", header, rows, notes, keys=len(header)) if rows else None
