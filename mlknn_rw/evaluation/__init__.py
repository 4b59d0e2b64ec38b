"""Metrics, cross-validation splitters and statistical tests."""

from mlknn_rw.evaluation._metrics import METRICS, Conventions, score
from mlknn_rw.evaluation._splitters import IterativeStratifiedKFold, MulanKFold
from mlknn_rw.evaluation._statistics import (
    corrected_t_test,
    critical_difference,
    friedman,
    nemenyi,
    rank_z_tests,
    ranks,
    wilcoxon_holm,
)

__all__ = [
    "METRICS",
    "Conventions",
    "IterativeStratifiedKFold",
    "MulanKFold",
    "corrected_t_test",
    "critical_difference",
    "friedman",
    "nemenyi",
    "rank_z_tests",
    "ranks",
    "score",
    "wilcoxon_holm",
]
