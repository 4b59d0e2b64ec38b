"""What a metric is."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, fields
from numbers import Real
from typing import Any

import numpy as np

from mlknn_rw.evaluation._conventions import Conventions
from mlknn_rw.evaluation._set_metrics import FILLING, filled
from mlknn_rw.utils._types import Array

Compute = Callable[[Array, Array, Array, Conventions], float]
Family = Callable[[Array, Array, Array, Conventions], dict[str, float]]


@dataclass(frozen=True)
class Metric:
    """One measure of a test set's predictions.

    Parameters
    ----------
    name : str
        Its name in configurations and files.
    title : str
        Its name in tables and figures.
    lower_is_better : bool
    compute : callable
        ``compute(Y, scores, predictions, conventions) -> float``, for arrays of shape
        (n_samples, n_labels), which it must not change. `Y` and `predictions` are boolean.
    depends_on : tuple of str, default=every field
        The fields of `Conventions` that can change its value.
    """

    name: str
    title: str
    lower_is_better: bool
    compute: Compute
    depends_on: tuple[str, ...] = tuple(field.name for field in fields(Conventions))


@dataclass(frozen=True)
class FamilyMember:
    """One of several metrics that are computed together; `score` runs their function once."""

    family: Family
    name: str

    def __call__(self, Y: Array, scores: Array, predictions: Array, rules: Conventions) -> float:
        return self.family(Y, scores, predictions, rules)[self.name]


@dataclass(frozen=True)
class _UsersFunction:
    function: Callable[..., Any]
    name: str

    @property
    def takes_known(self) -> bool:
        return "known" in inspect.signature(self.function).parameters

    def __call__(
        self, Y: Array, scores: Array, predictions: Array, rules: Conventions, known: Array | None = None
    ) -> float:
        predictions = filled(scores, predictions, rules)
        mask = (
            {"known": np.ones(Y.shape, bool) if known is None else known.copy()} if self.takes_known else {}
        )
        value = self.function(Y.astype(int), scores.astype(float), predictions.astype(int), **mask)
        if isinstance(value, np.ndarray | np.generic) and value.ndim == 0:
            value = value.item()
        if not isinstance(value, Real):
            found = f"an array of shape {value.shape}" if isinstance(value, np.ndarray) else repr(value)[:60]
            raise ValueError(f"The metric {self.name} must return one number, but it returned {found}.")
        return float(value)


def from_function(function: Callable[..., Any]) -> Metric:
    """The metric of a user's `f(Y, scores, predictions)`."""
    inner = getattr(function, "func", function)  # of a functools.partial
    name = getattr(function, "__name__", getattr(inner, "__name__", type(inner).__name__))
    try:
        inspect.signature(function).bind("Y", "scores", "predictions")
    except TypeError as error:
        raise ValueError(f"The metric {name} must take (Y, scores, predictions): {error}.") from None
    lower = getattr(function, "lower_is_better", getattr(inner, "lower_is_better", False))
    if lower not in (True, False):
        raise ValueError(f"{name}.lower_is_better must be True or False, not {lower!r}.")
    return Metric(name, name, bool(lower), _UsersFunction(function, name), FILLING)
