"""The probabilities for a query that equals a training row, its twin.

If m twins have a label h times, and the row's held-out probability is p, the query's is (h + s·p) / (m + s).
That is the mean of a beta posterior whose prior is worth s rows. The strength s is learnt from how well the
copies in training predict each other: near 0 if they agree, and large if their labels are noise.
"""

from typing import Any

import numpy as np
import pandas as pd
from scipy.special import softmax

from mlknn_rw.learners._copies import Copies, TwinFinder
from mlknn_rw.learners.calibration._training_set import TrainingSet, mean_labels, sum_by
from mlknn_rw.utils._types import Array, Matrix

_LOG_STRENGTHS = np.linspace(-6, 6, 25)
_BLOCK_VALUES = 2**15  # to stay in cache


def _observations(training: TrainingSet) -> tuple[Array, Array]:
    """The observation that each row belongs to, and the distinct row of each. Copies in a group are one."""
    distinct, groups = training.copies.distinct, training.metadata.groups
    if groups is None:
        return np.arange(len(distinct)), distinct
    numbers, pairs = pd.factorize(groups * len(distinct) + distinct)
    return numbers, pairs % len(distinct)


def _posterior(hits: Array, sizes: Array, held_out: Array, strength: float) -> Array:
    return (hits + strength * held_out) / (sizes + strength)


def _strength(hits: Array, sizes: Array, held_out: Array, Y: Array, weights: Array) -> float:
    """The posterior mean of log s, under a prior by which one twin's share of the answer is uniform."""
    scores = _LOG_STRENGTHS - 2 * np.logaddexp(0, _LOG_STRENGTHS)
    step = max(1, _BLOCK_VALUES // Y.shape[1])
    for part in (slice(first, first + step) for first in range(0, len(Y), step)):
        present, absent = weights[part] * Y[part], weights[part] * (1 - Y[part])
        for at, strength in enumerate(np.exp(_LOG_STRENGTHS)):
            p = _posterior(hits[part], sizes[part], held_out[part], strength).clip(1e-12, 1 - 1e-12)
            scores[at] += (present * np.log(p) + absent * np.log(1 - p)).sum()
    return float(np.exp(softmax(scores) @ _LOG_STRENGTHS))


class Twins:
    """Holds the probabilities for a twin of each distinct training row."""

    def __init__(self, copies: Copies, probabilities: Array) -> None:
        self._finder, self._probabilities = TwinFinder(copies), probabilities

    def find(self, X: Matrix) -> Array:
        """For each query, the number of the distinct row that equals it, or -1."""
        return self._finder.find(X)

    def applied(self, X: Matrix, probabilities: Array) -> Array:
        """The probabilities of the queries, with those that have a twin replaced."""
        twins = self.find(X)
        return np.where(twins[:, None] >= 0, self._probabilities[twins], probabilities)


def fit_twins(training: TrainingSet, held_out: Array) -> tuple[Twins | None, Array, Array]:
    """Learn from the held-out probabilities of the distinct rows. Without copies there is nothing to learn.

    It also returns the rows whose copies differ in their labels, and the probabilities that each of those
    gets from its twins.
    """
    copies = training.copies
    observation, distinct = _observations(training)
    is_repeated = len(distinct) > len(copies.first)
    if not is_repeated and (training.times_given == 1 or training.metadata.groups is not None):
        return None, copies.first[:0], held_out[:0]
    Y, weights = training.Y, training.cell_weights()
    if len(distinct) < len(Y):
        Y, weights = mean_labels(observation, Y, weights)
    if not is_repeated:  # the only copies were those of a table given several times
        distinct, Y, weights = (
            np.concatenate([part] * training.times_given) for part in (distinct, Y, weights)
        )
    hits, sizes = sum_by(distinct, weights * Y), sum_by(distinct, weights)

    def without(chosen: Array) -> tuple[Array, Array, Array]:
        """What the twins of each chosen observation say, and its held-out probabilities."""
        rows, own = distinct[chosen], weights[chosen]
        return (hits[rows] - own * Y[chosen]).clip(0), (sizes[rows] - own).clip(0), held_out[rows]

    repeated = np.flatnonzero(np.bincount(distinct)[distinct] > 1)
    strength = _strength(*without(repeated), Y[repeated], weights[repeated])
    differs: Any = ((training.labels > 0) & (training.labels < 1)).any(axis=1)
    differing = np.flatnonzero(differs[copies.distinct])
    twins = Twins(copies, _posterior(hits, sizes, held_out, strength))
    return twins, differing, _posterior(*without(observation[differing]), strength)
