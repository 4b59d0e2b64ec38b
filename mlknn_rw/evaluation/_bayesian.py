"""The signed-rank test of Benavoli, Corani, Demšar and Zaffalon's "Time for a change: a tutorial for
comparing multiple classifiers through Bayesian analysis"."""

from typing import Any, NamedTuple

import numpy as np
from sklearn.utils import check_random_state

from mlknn_rw.evaluation._statistics import DECIMALS, paired_differences
from mlknn_rw.utils._validation import check_count, check_number

_PRIOR_STRENGTH = 0.5  # of one imagined dataset on which the methods are equal


class Posterior(NamedTuple):
    """The result of `bayesian_signed_rank`."""

    better: float
    equivalent: float
    worse: float


def bayesian_signed_rank(
    first: Any,
    second: Any,
    rope: float = 0.01,
    *,
    lower_is_better: bool = False,
    n_draws: int = 50_000,
    random_state: Any = 0,
) -> Posterior:
    """Benavoli et al.'s Bayesian signed-rank test of two methods over several datasets.

    Parameters
    ----------
    first, second : array-like of shape (n_datasets,)
        The two methods' scores, in the same order, with no missing value.
    rope : float, default=0.01
        The region of practical equivalence: the largest difference that does not matter, in the metric's
        units.
    lower_is_better : bool, default=False
    n_draws : int, default=50000
        Draws from the posterior. With the default, a probability's standard error is at most 0.0023.
    random_state : int, RandomState instance or None, default=0

    Returns
    -------
    better, equivalent, worse : float
        The share of the draws in which each is the likeliest outcome for `first`. They sum to 1.
    """
    check_number("rope", rope)
    check_count("n_draws", n_draws)
    lead = paired_differences(first, second) * (-1 if lower_is_better else 1)
    if not len(lead):
        raise ValueError("The Bayesian signed-rank test needs at least 1 dataset.")
    lead = np.append(0, np.sort(lead))
    concentration = np.append(_PRIOR_STRENGTH, np.ones(len(lead) - 1))
    weights = check_random_state(random_state).dirichlet(concentration, n_draws)

    def chance_above_rope(lead: Any) -> Any:
        above = np.heaviside(((lead[:, None] + lead) / 2 - rope).round(DECIMALS), 0.5)
        return ((weights @ above) * weights).sum(axis=1)

    better, worse = chance_above_rope(lead), chance_above_rope(-lead)
    outcomes = np.column_stack([better, 1 - better - worse, worse])
    likeliest = outcomes == outcomes.max(axis=1, keepdims=True)
    return Posterior(*(likeliest / likeliest.sum(axis=1, keepdims=True)).mean(axis=0).tolist())
