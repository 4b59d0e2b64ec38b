"""Tests for comparing methods, after Demšar's "Statistical comparisons of classifiers over multiple
data sets"."""

from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import special, stats

from mlknn_rw.evaluation._friedman_null import permutation_p
from mlknn_rw.utils._types import Array
from mlknn_rw.utils._validation import check_choice, check_count, check_number

DECIMALS = 12  # means that differ by less are one value summed in two orders
_MANY_DATASETS = 100  # from here on χ² holds its level, however many the ties


class Friedman(NamedTuple):
    """The result of `friedman`."""

    chi2: float
    p: float
    iman_davenport: float
    iman_davenport_p: float


def _gains(table: pd.DataFrame, lower_is_better: bool) -> pd.DataFrame:
    if table.isna().any(axis=None):
        raise ValueError("The table has missing values; leave out the datasets that a method lacks.")
    if not table.columns.is_unique:
        raise ValueError(f"Two methods are named {table.columns[table.columns.duplicated()][0]!r}.")
    try:
        table = table.astype(float)
    except (TypeError, ValueError) as error:
        raise ValueError(f"The table must hold only scores, with datasets in its index: {error}.") from None
    return (-table if lower_is_better else table).round(DECIMALS)


def _require(test: str, table: pd.DataFrame, datasets: int, methods: int) -> None:
    n, k = table.shape
    if n < datasets or k < methods:
        needed = f"{datasets} dataset{'s' * (datasets > 1)} and {methods} methods"
        raise ValueError(f"{test} needs {needed}; there are {n} and {k}.")


def ranks(table: pd.DataFrame, lower_is_better: bool = False) -> pd.DataFrame:
    """Each dataset's ranks of the methods.

    Parameters
    ----------
    table : DataFrame of shape (n_datasets, n_methods)
        Scores, with no missing value.
    lower_is_better : bool, default=False

    Returns
    -------
    DataFrame of shape (n_datasets, n_methods)
        1 for the best. Scores that agree to 12 decimals share their mean rank.
    """
    return _gains(table, lower_is_better).rank(axis=1, ascending=False)


def friedman(table: pd.DataFrame) -> Friedman:
    """Friedman's statistic, corrected for ties, and Iman and Davenport's F form of it.

    These p values are the approximations that papers print. With few datasets, decide by `friedman_p`.

    Parameters
    ----------
    table : DataFrame of shape (n_datasets, n_methods)
        Scores, with no missing value.

    Returns
    -------
    chi2, p : float
        The statistic, and its p value from the χ² distribution.
    iman_davenport, iman_davenport_p : float
        F and its p value. If all datasets rank the methods alike, F is infinite and p is the exact chance
        of such agreement.
    """
    _require("Friedman's test", table, 2, 3)
    n, k = table.shape
    centred = ranks(table).to_numpy() - (k + 1) / 2
    spread = (centred**2).sum()
    chi2 = (k - 1) * (centred.sum(axis=0) ** 2).sum() / spread if spread else 0.0
    if spread and (centred == centred[0]).all():
        tied = np.unique(centred[0], return_counts=True)[1]
        log_orders = special.gammaln(k + 1) - special.gammaln(tied + 1).sum()
        f, f_p = np.inf, max(np.exp((1 - n) * log_orders), np.finfo(float).tiny)
    else:
        f = (n - 1) * chi2 / (n * (k - 1) - chi2)
        f_p = stats.f.sf(f, k - 1, (k - 1) * (n - 1))
    return Friedman(chi2, stats.chi2.sf(chi2, k - 1), f, f_p)


def friedman_p(table: pd.DataFrame) -> tuple[float, str]:
    """A p value for Friedman's test that holds its level with any number of datasets, and with ties.

    Parameters
    ----------
    table : DataFrame of shape (n_datasets, n_methods)
        Scores, with no missing value.

    Returns
    -------
    p : float
        The same for the same scores, in whatever order the rows and columns come.
    method : {"exact", "permutation", "asymptotic"}
        "exact" where the orders of the ranks can be counted quickly; "asymptotic" (χ²) from 100 datasets
        and 3 methods on; otherwise from 9,999 seeded permutations, so that p is at least 0.0001.

    Examples
    --------
    >>> p, method = friedman_p(pd.DataFrame([[0.1, 0.2, 0.3], [0.5, 0.7, 0.9]]))
    >>> round(p, 4), method
    (0.1667, 'exact')
    """
    _require("Friedman's test", table, 2, 2)
    centred = (2 * ranks(table).to_numpy()).astype(int) - (table.shape[1] + 1)
    centred = centred[centred.any(axis=1)]  # a dataset on which all methods tie says nothing
    if not len(centred):
        return 1.0, "exact"
    if len(centred) >= _MANY_DATASETS and table.shape[1] > 2:
        return float(friedman(table).p), "asymptotic"
    return permutation_p(centred)


def _rank_error(n_datasets: int, n_methods: int) -> float:
    return float(np.sqrt(n_methods * (n_methods + 1) / (6 * n_datasets)))


def critical_difference(
    n_datasets: int, n_methods: int, alpha: float = 0.05, *, against_control: bool = False
) -> float:
    """The gap in average rank that is significant.

    Parameters
    ----------
    n_datasets, n_methods : int
    alpha : float, default=0.05
    against_control : bool, default=False
        Whether one method is compared with the rest (Bonferroni-Dunn), and not all pairs (Nemenyi).

    Returns
    -------
    float
    """
    check_count("n_datasets", n_datasets)
    check_count("n_methods", n_methods, 2)
    check_number("alpha", alpha, 0, 1, above=True)
    if against_control:
        q = stats.norm.isf(alpha / (2 * (n_methods - 1)))
    else:
        q = stats.studentized_range.ppf(1 - alpha, n_methods, np.inf) / np.sqrt(2)
    return float(q * _rank_error(n_datasets, n_methods))


def nemenyi(table: pd.DataFrame) -> pd.DataFrame:
    """Nemenyi's test of average ranks, by scikit-posthocs.

    Parameters
    ----------
    table : DataFrame of shape (n_datasets, n_methods)
        Scores, with no missing value.

    Returns
    -------
    DataFrame of shape (n_methods, n_methods)
        The p value of each pair of methods.
    """
    from scikit_posthocs import posthoc_nemenyi_friedman  # slow: it loads statsmodels and seaborn

    _require("Nemenyi's test", table, 1, 2)
    p = posthoc_nemenyi_friedman(ranks(table).to_numpy())
    return pd.DataFrame(p.to_numpy(), table.columns, table.columns)


def holm(p: Any) -> Array:
    """p values adjusted by Holm's step-down rule."""
    p = np.asarray(p, dtype=float)
    order, adjusted = np.argsort(p), np.empty(len(p))
    adjusted[order] = np.maximum.accumulate(p[order] * np.arange(len(p), 0, -1))
    return np.minimum(adjusted, 1)


def rank_z_tests(table: pd.DataFrame, lower_is_better: bool = False, control: Any = None) -> pd.DataFrame:
    """Each method's average rank against a control's, as in the CS-MLAkNN paper's Tables 10-15.

    Parameters
    ----------
    table : DataFrame of shape (n_datasets, n_methods)
        Scores, with no missing value.
    lower_is_better : bool, default=False
    control : column name, default=None
        None takes the method with the best average rank.

    Returns
    -------
    DataFrame of shape (n_methods, 4)
        The control, then the others from best to worst. The columns are `rank`; `z`, which is negative for
        a method that ranks better than the control; two-sided `p` without correction; and `p_holm`.
    """
    _require("The z test of ranks", table, 1, 2)
    mean = ranks(table, lower_is_better).mean().sort_values(kind="stable")
    if control is not None:
        check_choice("control", control, tuple(table.columns))
        mean = mean.iloc[np.argsort([method != control for method in mean.index], kind="stable")]
    z = (mean - mean.iloc[0]) / _rank_error(*table.shape)
    p = 2 * stats.norm.sf(z.abs())
    return pd.DataFrame({"rank": mean, "z": z, "p": p, "p_holm": [1.0, *holm(p[1:])]})


def bonferroni_dunn(
    table: pd.DataFrame, lower_is_better: bool = False, control: Any = None, alpha: float = 0.05
) -> pd.DataFrame:
    """The Bonferroni-Dunn test of each method's average rank against a control's.

    Parameters
    ----------
    table : DataFrame of shape (n_datasets, n_methods)
        Scores, with no missing value.
    lower_is_better : bool, default=False
    control : column name, default=None
        None takes the method with the best average rank. The level holds only for a control that was chosen
        before the scores were seen.
    alpha : float, default=0.05

    Returns
    -------
    DataFrame of shape (n_methods, 6)
        The rows, `rank`, `z` and `p` of `rank_z_tests`; `p_bonferroni`; the `critical_difference`, the same
        in every row; and whether the method `differs` from the control by at least that.
    """
    tests = rank_z_tests(table, lower_is_better, control).drop(columns="p_holm")
    gap = critical_difference(len(table), len(tests), alpha, against_control=True)
    return tests.assign(
        p_bonferroni=np.minimum(tests["p"] * (len(tests) - 1), 1),
        critical_difference=gap,
        differs=(tests["rank"] - tests["rank"].iloc[0]).abs() >= gap,
    )


def wilcoxon_holm(table: pd.DataFrame, lower_is_better: bool = False, control: Any = None) -> pd.DataFrame:
    """Exact two-sided signed-rank tests, with Holm's correction.

    As in Demšar (2006), a tied dataset keeps its rank, and half of it goes to each side.

    Parameters
    ----------
    table : DataFrame of shape (n_datasets, n_methods)
        Scores, with no missing value.
    lower_is_better : bool, default=False
    control : column name, default=None
        The method to test against each of the rest. None tests every pair.

    Returns
    -------
    DataFrame of shape (n_pairs, 7)
        `method`, `other`, the `wins`, `ties` and `losses` of `method`, `p` and `p_holm`.
    """
    if control is not None:
        check_choice("control", control, tuple(table.columns))
    gains = _gains(table, lower_is_better)
    pairs = combinations(table, 2) if control is None else ((control, m) for m in table if m != control)
    rows = []
    for method, other in pairs:
        lead = (gains[method] - gains[other]).round(DECIMALS).to_numpy()
        counts = (lead > 0).sum(), (lead == 0).sum(), (lead < 0).sum()
        rows.append((method, other, *counts, _signed_rank_p(lead)))
    frame = pd.DataFrame(rows, columns=["method", "other", "wins", "ties", "losses", "p"])
    return frame.assign(p_holm=holm(frame["p"]))


def _signed_rank_p(lead: Array) -> float:
    """Exact, with tied ranks too: scipy enumerates those cases, which takes seconds for each pair."""
    doubled = (2 * stats.rankdata(np.abs(lead))).astype(int)
    chance = np.zeros(doubled.sum() + 1)
    chance[0] = 1
    for rank in doubled:
        chance = (chance + np.roll(chance, rank)) / 2
    smaller = min(doubled[lead > 0].sum(), doubled[lead < 0].sum()) + doubled[lead == 0].sum() // 2
    return min(1.0, 2 * chance[: smaller + 1].sum())


def paired_differences(first: Any, second: Any) -> Array:
    first, second = np.asarray(first, dtype=float), np.asarray(second, dtype=float)
    if first.ndim != 1 or first.shape != second.shape:
        raise ValueError(f"The scores must be paired, but their shapes are {first.shape} and {second.shape}.")
    if not np.isfinite([first, second]).all():
        raise ValueError("The scores have missing or infinite values; leave out those pairs.")
    return first - second


def corrected_t_test(first: Any, second: Any, test_to_train: float) -> tuple[float, float]:
    """Nadeau and Bengio's resampled t-test of two methods on one dataset.

    Parameters
    ----------
    first, second : array-like of shape (n_folds,)
        The methods' scores on the same folds, with no missing value.
    test_to_train : float
        The ratio of test to training rows. It widens the variance, since training sets overlap.

    Returns
    -------
    t, p : float
        t is positive if `first` is higher; p is two-sided.
    """
    lead = paired_differences(first, second)
    if len(lead) < 2:
        raise ValueError("The corrected t-test needs at least 2 folds.")
    if not lead.round(DECIMALS).any():
        return 0.0, 1.0
    with np.errstate(divide="ignore"):
        t = lead.mean() / np.sqrt((1 / len(lead) + test_to_train) * lead.var(ddof=1))
    return float(t), float(2 * stats.t.sf(abs(t), len(lead) - 1))
