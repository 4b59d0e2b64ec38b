"""Tests for comparing methods, after Demšar's "Statistical comparisons of classifiers over multiple
data sets". A `table` has a row for each dataset and a column for each method, and no missing value."""

from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import stats

from mlknn_rw.utils._types import Array

_DECIMALS = 12  # means that differ by less are one value summed in two orders


class Friedman(NamedTuple):
    chi2: float
    p: float
    iman_davenport: float
    iman_davenport_p: float


def _gains(table: pd.DataFrame, lower_is_better: bool) -> pd.DataFrame:
    if table.isna().any(axis=None):
        raise ValueError("The table has missing values; leave out the datasets that a method lacks.")
    return (-table if lower_is_better else table).round(_DECIMALS)


def ranks(table: pd.DataFrame, lower_is_better: bool = False) -> pd.DataFrame:
    """Each dataset's ranks of the methods, 1 for the best. Ties share their mean rank."""
    return _gains(table, lower_is_better).rank(axis=1, ascending=False)


def friedman(table: pd.DataFrame) -> Friedman:
    """Friedman's test, corrected for ties, and Iman and Davenport's F form of it."""
    n, k = table.shape
    if n < 2 or k < 3:
        raise ValueError(f"Friedman's test needs 2 datasets and 3 methods; there are {n} and {k}.")
    centred = ranks(table).to_numpy() - (k + 1) / 2
    spread = (centred**2).sum()
    chi2 = (k - 1) * (centred.sum(axis=0) ** 2).sum() / spread if spread else 0.0
    f = np.inf if np.isclose(chi2, n * (k - 1)) else (n - 1) * chi2 / (n * (k - 1) - chi2)
    return Friedman(chi2, stats.chi2.sf(chi2, k - 1), f, stats.f.sf(f, k - 1, (k - 1) * (n - 1)))


def _rank_error(n_datasets: int, n_methods: int) -> float:
    return float(np.sqrt(n_methods * (n_methods + 1) / (6 * n_datasets)))


def critical_difference(n_datasets: int, n_methods: int, alpha: float = 0.05) -> float:
    """The gap in average rank that Nemenyi's test calls significant."""
    q = stats.studentized_range.ppf(1 - alpha, n_methods, np.inf) / np.sqrt(2)
    return float(q * _rank_error(n_datasets, n_methods))


def nemenyi(table: pd.DataFrame) -> pd.DataFrame:
    """The p value of Nemenyi's test for each pair of methods."""
    mean = ranks(table).mean().to_numpy()
    q = np.abs(mean[:, None] - mean) / _rank_error(*table.shape) * np.sqrt(2)
    return pd.DataFrame(stats.studentized_range.sf(q, len(mean), np.inf), table.columns, table.columns)


def holm(p: Any) -> Array:
    """p values adjusted by Holm's step-down rule."""
    p = np.asarray(p, dtype=float)
    order, adjusted = np.argsort(p), np.empty(len(p))
    adjusted[order] = np.maximum.accumulate(p[order] * np.arange(len(p), 0, -1))
    return np.minimum(adjusted, 1)


def rank_z_tests(table: pd.DataFrame, lower_is_better: bool = False) -> pd.DataFrame:
    """Each method against the one with the best average rank, as in the CS-MLAkNN paper's Tables 10-15.

    Columns: `rank`, `z`, two-sided `p` without correction, and `p_holm`. The control is the first row.
    """
    mean = ranks(table, lower_is_better).mean().sort_values(kind="stable")
    z = (mean - mean.iloc[0]) / _rank_error(*table.shape)
    p = 2 * stats.norm.sf(z)
    return pd.DataFrame({"rank": mean, "z": z, "p": p, "p_holm": [1.0, *holm(p[1:])]})


def wilcoxon_holm(table: pd.DataFrame, lower_is_better: bool = False, control: Any = None) -> pd.DataFrame:
    """Two-sided signed-rank tests of every pair, or of `control` against the rest, with Holm's correction.

    Columns: `method`, `other`, the `wins`, `ties` and `losses` of `method`, `p` and `p_holm`.
    """
    gains = _gains(table, lower_is_better)
    pairs = combinations(table, 2) if control is None else ((control, m) for m in table if m != control)
    rows = []
    for method, other in pairs:
        lead = (gains[method] - gains[other]).round(_DECIMALS).to_numpy()
        counts = (lead > 0).sum(), (lead == 0).sum(), (lead < 0).sum()
        rows.append((method, other, *counts, _signed_rank_p(lead[lead != 0])))
    frame = pd.DataFrame(rows, columns=["method", "other", "wins", "ties", "losses", "p"])
    return frame.assign(p_holm=holm(frame["p"]))


def _signed_rank_p(lead: Array) -> float:
    """Exact, with tied ranks too: scipy enumerates those cases, which takes seconds for each pair."""
    doubled = (2 * stats.rankdata(np.abs(lead))).astype(int)
    chance = np.zeros(doubled.sum() + 1)
    chance[0] = 1
    for rank in doubled:
        chance = (chance + np.roll(chance, rank)) / 2
    return min(1.0, 2 * chance[: min(doubled[lead > 0].sum(), doubled[lead < 0].sum()) + 1].sum())


def corrected_t_test(first: Any, second: Any, test_to_train: float) -> tuple[float, float]:
    """t and two-sided p of Nadeau and Bengio's test, on two methods' scores over the same folds.

    `test_to_train` is the ratio of test to training rows; it widens the variance, since training sets
    overlap.
    """
    lead = np.asarray(first, dtype=float) - np.asarray(second, dtype=float)
    if len(lead) < 2:
        raise ValueError("The corrected t-test needs at least 2 folds.")
    if not lead.round(_DECIMALS).any():
        return 0.0, 1.0
    with np.errstate(divide="ignore"):
        t = lead.mean() / np.sqrt((1 / len(lead) + test_to_train) * lead.var(ddof=1))
    return float(t), float(2 * stats.t.sf(abs(t), len(lead) - 1))
