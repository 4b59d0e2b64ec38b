"""The distribution of Friedman's statistic when every order of a dataset's ranks is as likely as another.

Ranks are doubled and centred, so that tied ones are whole numbers too. Reordering a row leaves the
statistic's denominator alone, so the sum of the squared column totals stands for it.
"""

from functools import lru_cache
from itertools import permutations
from math import factorial
from typing import NamedTuple

import numpy as np

from mlknn_rw.utils._types import Array

_EXACT_BUDGET = 200_000  # vectors of column totals; some hundredths of a second
_PERMUTATIONS = 9_999

Rows = tuple[tuple[int, ...], ...]


class Null(NamedTuple):
    values: Array
    chances: Array
    method: str


def permutation_p(centred: Array) -> tuple[float, str]:
    """p, and "exact" or "permutation", for doubled and centred ranks of shape (n_datasets, n_methods)."""
    # One form, so that a sampled p depends on neither the order of the table nor which way is better.
    rows = min(tuple(sorted(map(tuple, np.sort(side, axis=1).tolist()))) for side in (centred, -centred))
    null = _null(rows)
    p = null.chances[null.values >= (centred.sum(axis=0) ** 2).sum()].sum() / null.chances.sum()
    return float(p), null.method


@lru_cache(maxsize=64)
def _null(rows: Rows) -> Null:
    return _enumerated(rows) or _sampled(rows)


def _enumerated(rows: Rows) -> Null | None:
    """Adds one dataset at a time, merging totals that differ only in order. None if that takes too long."""
    totals, chances, work = np.array(rows[:1]), np.ones(1), 0
    for row in rows[1:]:
        work += len(totals) * factorial(len(row))
        if work > _EXACT_BUDGET:
            return None
        orders = np.array(list(permutations(row)))
        reached = np.sort((totals[:, None] + orders).reshape(-1, len(row)), axis=1)
        order = np.lexsort(reached.T)
        starts = np.flatnonzero(np.append(True, np.diff(reached[order], axis=0).any(axis=1)))
        totals = reached[order[starts]]
        chances = np.add.reduceat(chances[order // len(orders)], starts) / len(orders)
    return Null((totals**2).sum(axis=1), chances, "exact")


def _sampled(rows: Rows) -> Null:
    random = np.random.default_rng(0)
    totals = np.zeros((_PERMUTATIONS, len(rows[0])), dtype=int)
    for row in rows:
        totals += random.permuted(np.broadcast_to(row, totals.shape), axis=1)
    # The infinite value stands for the observed table, which counts as a draw, so p is never 0.
    return Null(np.append((totals**2).sum(axis=1), np.inf), np.ones(_PERMUTATIONS + 1), "permutation")
