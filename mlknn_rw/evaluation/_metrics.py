"""The table of built-in metrics, and `score`."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from difflib import get_close_matches
from typing import Any

from mlknn_rw.evaluation import _retrieval_metrics as retrieval
from mlknn_rw.evaluation._conventions import CONVENTIONS, LIKE_FOR_LIKE, Conventions
from mlknn_rw.evaluation._inputs import checked_inputs
from mlknn_rw.evaluation._known_cells import score_known
from mlknn_rw.evaluation._metric import Compute, Family, FamilyMember, Metric, from_function
from mlknn_rw.evaluation._ranking_metrics import ranking, ranking_family, ranking_metrics
from mlknn_rw.evaluation._set_metrics import FILLING, f_measure, set_family
from mlknn_rw.utils._types import Array
from mlknn_rw.utils._validation import check_choice

__all__ = [
    "CONVENTIONS",
    "LIKE_FOR_LIKE",
    "LOWER_IS_BETTER",
    "METRICS",
    "RANKING_METRICS",
    "SET_METRICS",
    "Conventions",
    "Metric",
    "f_measure",
    "metric_names",
    "ranking",
    "ranking_metrics",
    "resolve_metric",
    "score",
]

MetricLike = str | Metric | Callable[..., Any]


def _member(family: Family, name: str, title: str, *depends_on: str, lower: bool = False) -> Metric:
    return Metric(name, title, lower, FamilyMember(family, name), depends_on)


_BY_LABEL, _BY_ROW = ("f_empty_label", *FILLING), ("f_empty_row", *FILLING)
_G = ("g_mean", *FILLING)
_RANKING = (
    _member(ranking_family, "ranking_loss", "Ranking loss", "ranking_loss_ties", lower=True),
    _member(ranking_family, "one_error", "One-error", lower=True),
    _member(ranking_family, "coverage", "Coverage", lower=True),
    _member(ranking_family, "average_precision", "Average precision"),
)
_SET = (
    _member(set_family, "f_macro", "Macro F", *_BY_LABEL),
    _member(set_family, "f_micro", "Micro F", *_BY_LABEL),
    _member(set_family, "f_example", "Example F", *_BY_ROW),
    _member(set_family, "g_macro", "Macro G", "g_undefined_label", "g_skip_absent_labels", *_G),
    _member(set_family, "g_micro", "Micro G", "g_undefined_label", *_G),
    _member(set_family, "g_example", "Example G", "g_undefined_row", *_G),
    _member(set_family, "hamming_loss", "Hamming loss", *FILLING, lower=True),
    _member(set_family, "subset_accuracy", "Subset accuracy", *FILLING),
)
_OTHERS = (
    Metric("auc_macro", "Macro AUC", False, retrieval.auc_macro, ()),
    Metric("auc_micro", "Micro AUC", False, retrieval.auc_micro, ()),
    Metric("auprc_macro", "Macro AUPRC", False, retrieval.auprc_macro, ()),
    Metric("auprc_micro", "Micro AUPRC", False, retrieval.auprc_micro, ()),
    Metric("coverage_normalized", "Normalized coverage", True, retrieval.coverage_normalized, ()),
    _member(retrieval.overlap_family, "jaccard", "Jaccard index", *_BY_ROW),
    _member(retrieval.overlap_family, "precision_macro", "Macro precision", *_BY_LABEL),
    _member(retrieval.overlap_family, "precision_micro", "Micro precision", *_BY_LABEL),
    _member(retrieval.overlap_family, "precision_example", "Example precision", *_BY_ROW),
    _member(retrieval.overlap_family, "recall_macro", "Macro recall", *_BY_LABEL),
    _member(retrieval.overlap_family, "recall_micro", "Micro recall", *_BY_LABEL),
    _member(retrieval.overlap_family, "recall_example", "Example recall", *_BY_ROW),
)
_BUILT_IN = {metric.name: metric for metric in (*_RANKING, *_SET, *_OTHERS)}
_AT_K: dict[str, tuple[str, Callable[[int], Compute]]] = {
    "precision": ("Precision", retrieval.PrecisionAt),
    "ndcg": ("nDCG", retrieval.NdcgAt),
}

RANKING_METRICS = tuple(metric.name for metric in _RANKING)
SET_METRICS = tuple(metric.name for metric in _SET)
METRICS = RANKING_METRICS + SET_METRICS
LOWER_IS_BETTER = frozenset(name for name, metric in _BUILT_IN.items() if metric.lower_is_better)


def metric_names() -> tuple[str, ...]:
    """The names of the built-in metrics.

    Returns
    -------
    tuple of str
        `METRICS` first. The measures at a cut-off are listed for 1, 3 and 5, but take any whole number.
    """
    return (*_BUILT_IN, *(f"{kind}_at_{k}" for kind in _AT_K for k in (1, 3, 5)))


def resolve_metric(metric: MetricLike) -> Metric:
    """The `Metric` that a name or a function stands for.

    Parameters
    ----------
    metric : str, callable or Metric
        A built-in name, or a function ``f(Y, scores, predictions) -> float``. The function gets its own
        arrays of shape (n_samples, n_labels): 0/1 integers, floats and 0/1 integers. It gives the metric
        its name, and sets ``f.lower_is_better = True`` if it is a loss. To score data with unknown labels, it
        also takes ``known=None``, the mask of the cells to use.

    Returns
    -------
    Metric

    Raises
    ------
    ValueError
        If the name is unknown, or the function takes other arguments.

    Examples
    --------
    >>> resolve_metric("ndcg_at_7").title
    'nDCG@7'
    """
    if isinstance(metric, Metric):
        return metric
    if callable(metric):
        return from_function(metric)
    name = str(metric)
    if name in _BUILT_IN:
        return _BUILT_IN[name]
    if cut := re.fullmatch(r"(precision|ndcg)_at_([1-9][0-9]*)", name):
        title, measure = _AT_K[cut[1]]
        return Metric(name, f"{title}@{cut[2]}", False, measure(int(cut[2])), ())
    nearest = get_close_matches(name.lower(), metric_names(), n=1)
    hint = f"Did you mean {nearest[0]!r}?" if nearest else f"The metrics are {', '.join(metric_names())}."
    raise ValueError(f"There is no metric {metric!r}. {hint}")


def score(
    Y: Any,
    scores: Any,
    predictions: Any,
    conventions: Conventions | str = LIKE_FOR_LIKE,
    metrics: Iterable[MetricLike] | MetricLike = METRICS,
) -> dict[str, float]:
    """Score one test set.

    DataFrames are paired by their index and their column names, or refused.

    Parameters
    ----------
    Y : array-like or sparse matrix of shape (n_samples, n_labels)
        The true labels, 0 or 1. NaN or a masked cell is unknown, and no metric uses that cell.
    scores : array-like or sparse matrix of shape (n_samples, n_labels)
        Higher for a label that is more likely.
    predictions : array-like or sparse matrix of shape (n_samples, n_labels)
        The predicted labels, 0 or 1.
    conventions : Conventions or {"default", "mulan"}, default=Conventions()
    metrics : iterable of str, callable or Metric, default=METRICS
        See `resolve_metric`.

    Returns
    -------
    dict of str to float
        Each metric's value under its name, in the order given. It is NaN where the metric is undefined, as
        average precision, macro G and the areas under curves are when no row has a label.

    Examples
    --------
    >>> score([[1, 0, 1]], [[0.9, 0.6, 0.3]], [[1, 1, 0]], metrics=["ranking_loss", "f_micro"])
    {'ranking_loss': 0.5, 'f_micro': 0.5}
    """
    if isinstance(conventions, str):
        check_choice("conventions", conventions, tuple(CONVENTIONS))
        conventions = CONVENTIONS[conventions]
    chosen = _by_name(metrics)
    Y, scores, predictions, known = checked_inputs(Y, scores, predictions)
    if known is None:
        return _score_all(Y, scores, predictions, conventions, list(chosen.values()))
    ours = [metric for metric in chosen.values() if _is_built_in(metric)]
    values = score_known([Y, scores, predictions], known, conventions, ours, _score_all)
    for metric in (metric for metric in chosen.values() if metric not in ours):
        check_takes_known(metric)
        values[metric.name] = metric.compute(Y, scores, predictions, conventions, known)  # type: ignore[call-arg]
    return {name: values[name] for name in chosen}


def _is_built_in(metric: Metric) -> bool:
    with suppress(ValueError):
        return resolve_metric(metric.name) == metric
    return False


def check_takes_known(metric: Metric) -> None:
    """Raise ValueError for a metric that would count an unknown label as absent."""
    if not (_is_built_in(metric) or getattr(metric.compute, "takes_known", False)):
        raise ValueError(
            f"Some labels are unknown, so the metric {metric.name} needs a parameter known=None. "
            "It gets the mask of the cells to use."
        )


def _score_all(
    Y: Array, scores: Array, predictions: Array, conventions: Conventions, metrics: list[Metric]
) -> dict[str, float]:
    families: dict[Family, dict[str, float]] = {}
    values = {}
    for metric in metrics:
        name, compute = metric.name, metric.compute
        if isinstance(compute, FamilyMember):
            if compute.family not in families:
                families[compute.family] = compute.family(Y, scores, predictions, conventions)
            values[name] = families[compute.family][compute.name]
        else:
            values[name] = compute(Y, scores, predictions, conventions)
    return values


def _by_name(metrics: Iterable[MetricLike] | MetricLike) -> dict[str, Metric]:
    several = [metrics] if isinstance(metrics, str) or not isinstance(metrics, Iterable) else metrics
    chosen: dict[str, Metric] = {}
    for metric in map(resolve_metric, several):
        known = chosen.setdefault(metric.name, metric)
        if known is not metric and known != metric:
            raise ValueError(f"Two different metrics are named {metric.name}; rename one function.")
    return chosen
