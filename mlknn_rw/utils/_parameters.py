"""The values that a parameter may take. Each class declares them once, in `_constraints`."""

from collections.abc import Callable, Collection, Mapping
from functools import partial
from numbers import Integral
from typing import Any, ClassVar

import numpy as np
from sklearn.base import BaseEstimator

from mlknn_rw.utils._validation import check_choice, check_count, check_number

Constraint = Callable[[str, Any], None]  # takes a parameter's name and value, and raises ValueError


def count(minimum: int = 1) -> Constraint:
    return partial(check_count, minimum=minimum)


def number(low: float = 0, high: float = np.inf, *, above: bool = False) -> Constraint:
    return partial(check_number, low=low, high=high, above=above)


def choice(*choices: Any) -> Constraint:
    return partial(check_choice, choices=choices)


def unless(word: str | None, constraint: Constraint) -> Constraint:
    """Lets `word`, such as "auto" or None, pass too."""

    def check(name: str, value: Any) -> None:
        if not (value is None or isinstance(value, str)) or value != word:
            constraint(name if word is None else f'{name}, unless "{word}",', value)

    return check


def has_method(method: str) -> Constraint:
    def check(name: str, value: Any) -> None:
        if isinstance(value, type) or not hasattr(value, method):
            raise ValueError(f"{name} must be an object with a {method} method, but it is {value!r}.")

    return check


def odd_count(name: str, value: Any) -> None:
    check_count(name, value)
    if value % 2 == 0:
        raise ValueError(f"{name} must be odd, not {value}.")


def _seed(name: str, value: Any) -> None:
    if not (value is None or isinstance(value, Integral | np.random.RandomState)):
        raise ValueError(f"{name} must be a whole number, a RandomState or None, not {value!r}.")


def _jobs(name: str, value: Any) -> None:
    if not (value is None or (isinstance(value, Integral) and not isinstance(value, bool) and value != 0)):
        raise ValueError(f"{name} must be a number of threads, -1 for all cores, or None, not {value!r}.")


def _sequence(name: str, value: Any) -> None:
    if isinstance(value, str) or not isinstance(value, Collection):
        raise ValueError(f"{name} must be a list, an array or None, not {value!r}.")


POSITIVE = number(above=True)
BOOLEAN = choice(True, False)
SCALE = choice("range", "standard", None)
SEARCH = choice("exact", "approximate")
TIES = choice("random", "first")
SEED: Constraint = _seed
JOBS: Constraint = _jobs
SEQUENCE = unless(None, _sequence)
CLASSIFIER = unless(None, has_method("fit"))


class Constrained(BaseEstimator):
    """An estimator or sampler that can check its parameters without data."""

    _constraints: ClassVar[Mapping[str, Constraint]] = {}

    def _check_parameters(self, placeholders: Collection[str] = ()) -> None:
        for name, constraint in self._constraints.items():
            value = getattr(self, name)
            if not (isinstance(value, str) and value in placeholders):
                constraint(name, value)
