"""Makes `target` or `min_precision` act on any method."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from sklearn.base import clone
from sklearn.metrics import precision_recall_curve
from sklearn.pipeline import Pipeline

from mlknn_rw.config._errors import ConfigError, check_known
from mlknn_rw.config._fit_spec import FitSpec
from mlknn_rw.evaluation._metrics import Metric, resolve_metric
from mlknn_rw.learners._protocol import TARGETS
from mlknn_rw.learners.calibration._base import DECISION_RULE, CalibratedClassifier
from mlknn_rw.learners.calibration._tuned_thresholds import TunedThresholds
from mlknn_rw.utils._types import Array


def recall_at_precision(Y: Array, scores: Array, predictions: Array, known: Array, *, floor: float) -> float:
    """The highest recall that one threshold gives with a precision of `floor` or more."""
    if not Y[known].any():
        return float("nan")
    precisions, recalls, _ = precision_recall_curve(Y[known], scores[known])
    return float(recalls[precisions >= floor].max())


def decision_layer(estimator: Any) -> tuple[str, CalibratedClassifier | None]:
    """The start of its parameters' names, and the part that has the shared decision rules, if one has."""
    prefix = ""
    while isinstance(estimator, Pipeline):
        name, estimator = estimator.steps[-1]
        prefix += f"{name}__"
    return prefix, estimator if isinstance(estimator, CalibratedClassifier) else None


def rule_of(estimator: Any) -> str:
    if (layer := decision_layer(estimator)[1]) is None:
        return "its own decision rule"
    return f"min_precision={layer.min_precision}" if layer.min_precision else f"target={layer.target}"


@dataclass(frozen=True)
class DecisionRule:
    """With neither value, each method decides in its own way."""

    target: str | None = None
    min_precision: float | None = None

    def __post_init__(self) -> None:
        if self.target is not None and self.min_precision is not None:
            raise ConfigError("min_precision takes the place of target; give one of them.")
        check_known("target", [] if self.target is None else [self.target], TARGETS)
        try:
            DECISION_RULE["min_precision"]("min_precision", self.min_precision)
        except ValueError as error:
            raise ConfigError(str(error)) from None

    def __bool__(self) -> bool:
        return self.target is not None or self.min_precision is not None

    @property
    def metric(self) -> Metric:
        """What methods and the points of a grid are chosen by."""
        if self.min_precision is None:
            return resolve_metric(self.target or "f_macro")
        return resolve_metric(partial(recall_at_precision, floor=self.min_precision))

    def applied(self, spec: FitSpec) -> FitSpec:
        """A method without the shared decision rules is put inside TunedThresholds."""
        if not self:
            return spec
        estimator, tuning = clone(spec.estimator, safe=False), spec.tuning
        (prefix, layer), inside = decision_layer(estimator), ""
        if layer is None:
            estimator = TunedThresholds(estimator, micro_weight=0.1, random_state="from_fold")
            prefix, inside = "", "estimator__"
        rule = {f"{prefix}target": self.target or "f_macro", f"{prefix}min_precision": self.min_precision}
        if tuning:
            points = [{inside + key: v for key, v in point.items()} | rule for point in tuning.candidates]
            tuning = replace(tuning, candidates=points)
        return replace(spec, estimator=estimator.set_params(**rule), tuning=tuning)
