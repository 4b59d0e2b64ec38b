"""An estimator, and how to run it."""

from dataclasses import dataclass, field
from typing import Any

from mlknn_rw.evaluation._metrics import Conventions, Metric


@dataclass(frozen=True)
class Tuning:
    """A search by cross-validation inside each training fold."""

    candidates: list[dict[str, Any]]
    metric: Metric
    conventions: Conventions
    folds: int


@dataclass(frozen=True, eq=False)
class FitSpec:
    estimator: Any  # unfitted
    tuning: Tuning | None = None
    measure: str | None = None  # "time" or "memory": run alone, warmed up and with nothing shared
    block: dict[str, Any] = field(default_factory=dict)  # the YAML that built the estimator, if any did
