"""Neighbour counts along classifier chains, where each link adds one 0/1 column to the distance."""

from typing import NamedTuple

import numpy as np

from mlknn_rw.neighbors._distances import Distances
from mlknn_rw.neighbors._kernels import select_smallest
from mlknn_rw.utils._compile import kernel
from mlknn_rw.utils._types import Array

_NO_ROW = np.int64(-1)  # no row is skipped; a literal would compile the callee a second time


class Chains(NamedTuple):
    samples: Array  # [chain, place]: its training rows, ascending, perhaps repeated
    orders: Array  # [chain, link]: the label
    columns: Array  # [label, training row]
    k: int


def chain_histogram(distances: Distances, chains: Chains) -> Array:
    """[chain, link, class, c]: the sampled rows of that class with c positive neighbours at that link."""
    histogram = np.zeros((*chains.orders.shape, 2, chains.k + 1))
    for first, block in distances.blocks():
        _add_training_rows(block, first, *chains, histogram)
    return histogram


def chain_totals(distances: Distances, chains: Chains, predictions: Array, values: Array) -> Array:
    """[query, label]: the sum of the chains' `values`, when each link passes on its entry of `predictions`.

    Both tables are [chain, link, positive neighbours].
    """
    totals = np.zeros((distances.shape[0], len(chains.columns)))
    for first, block in distances.blocks():
        _add_queries(block, *chains, predictions, values, totals[first : first + len(block)])
    return totals


@kernel
def _link_counts(
    row: Array, sample: Array, skip: int, order: Array, columns: Array, predictions: Array, k: int
) -> Array:
    """The positive neighbours of one query at each link. It passes on `predictions[link, that count]`."""
    counts = np.zeros(len(order), dtype=np.int64)
    if k == 0:
        return counts
    running, rows = np.empty(len(sample)), np.empty(len(sample), dtype=np.uint32)
    values, nearest = np.empty(k), np.empty(k, dtype=np.int64)
    for place in range(len(sample)):
        running[place] = row[np.uint64(sample[place])]
    select_smallest(running, skip, np.inf, values, nearest)

    # A link adds at most 1 to a distance, so a row beyond this reach never becomes a neighbour.
    reach, size = (values[k - 1] + len(order)) * (1 + 1e-9), 0
    for place in range(len(sample)):
        running[size], rows[size] = running[place], sample[place]
        size += (running[place] <= reach) & (place != skip)
    running = running[:size]

    bound, stale = values[k - 1], True
    for link in range(len(order)):
        if stale:
            select_smallest(running, _NO_ROW, bound, values, nearest)
        label, count = order[link], 0
        for near in nearest:
            count += columns[label, rows[near]]
        counts[link] = count
        prediction = predictions[link, count]
        for place in range(size):
            running[place] += columns[label, rows[place]] ^ prediction
        # Distances only grow: neighbours that all agree with the prediction stay the nearest.
        stale = count != k * prediction
        if stale:
            bound = 0.0
            for near in nearest:
                bound = max(bound, running[near])
    return counts


@kernel
def _add_training_rows(
    block: Array, first: int, samples: Array, orders: Array, columns: Array, k: int, histogram: Array
) -> None:
    truth = np.empty((len(columns), k + 1), dtype=np.int8)
    for chain in range(len(samples)):
        sample, order = samples[chain], orders[chain]
        for place in range(len(sample)):
            i = sample[place]
            if first <= i < first + len(block):
                for link in range(len(order)):
                    for count in range(k + 1):
                        truth[link, count] = columns[order[link], i]
                counts = _link_counts(block[i - first], sample, place, order, columns, truth, k)
                for link in range(len(order)):
                    histogram[chain, link, truth[link, 0], counts[link]] += 1


@kernel
def _add_queries(
    block: Array,
    samples: Array,
    orders: Array,
    columns: Array,
    k: int,
    predictions: Array,
    values: Array,
    totals: Array,
) -> None:
    for i in range(len(block)):
        for chain in range(len(samples)):
            counts = _link_counts(
                block[i], samples[chain], _NO_ROW, orders[chain], columns, predictions[chain], k
            )
            for link in range(len(counts)):
                totals[i, orders[chain, link]] += values[chain, link, counts[link]]
