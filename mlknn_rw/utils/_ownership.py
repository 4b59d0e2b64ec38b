"""Tells this package's estimators and samplers from all other code."""

from typing import TypeVar

C = TypeVar("C", bound=type)

_OWN_CLASSES: set[type] = set()


def own(cls: C) -> C:
    """Marks a class that never writes to its input, and keeps that promise for its members."""
    _OWN_CLASSES.add(cls)
    return cls


def is_own(estimator: object) -> bool:
    """Whether it is exactly one of our classes. A subclass may do anything, so it is not."""
    return type(estimator) in _OWN_CLASSES
