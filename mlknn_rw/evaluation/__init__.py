"""Metrics, cross-validation splitters and statistical tests."""

from mlknn_rw.evaluation._bayesian import bayesian_signed_rank
from mlknn_rw.evaluation._metrics import (
    CONVENTIONS,
    METRICS,
    Conventions,
    Metric,
    metric_names,
    resolve_metric,
    score,
)
from mlknn_rw.evaluation._splitters import IterativeStratifiedKFold, MulanKFold
from mlknn_rw.evaluation._statistics import (
    bonferroni_dunn,
    corrected_t_test,
    critical_difference,
    friedman,
    friedman_p,
    nemenyi,
    rank_z_tests,
    ranks,
    wilcoxon_holm,
)

__all__ = [
    "CONVENTIONS",
    "METRICS",
    "Conventions",
    "IterativeStratifiedKFold",
    "Metric",
    "MulanKFold",
    "bayesian_signed_rank",
    "bonferroni_dunn",
    "corrected_t_test",
    "critical_difference",
    "friedman",
    "friedman_p",
    "metric_names",
    "nemenyi",
    "rank_z_tests",
    "ranks",
    "resolve_metric",
    "score",
    "wilcoxon_holm",
]
