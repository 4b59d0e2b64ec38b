"""Metrics, cross-validation splitters and statistical tests."""

from mlknn_rw.evaluation._metrics import METRICS, Conventions, score
from mlknn_rw.evaluation._splitters import IterativeStratifiedKFold, MulanKFold

__all__ = ["METRICS", "Conventions", "IterativeStratifiedKFold", "MulanKFold", "score"]
