"""A column's distribution function, from which a learner turns values into ranks."""

import numpy as np

from mlknn_rw.utils._types import Array

_KNOTS = 256


def knots_and_ranks(column: Array) -> tuple[Array, Array]:
    """Some of the column's values, and twice their mid-ranks."""
    ordered = np.sort(column)
    knots = np.unique(ordered[np.linspace(0, len(ordered) - 1, _KNOTS).round().astype(int)])
    return knots, ordered.searchsorted(knots) + ordered.searchsorted(knots, "right")
