"""Balanced k-means, which groups the labels for HOMER."""

from bisect import bisect_left
from math import ceil

import numpy as np

from mlknn_rw.utils._java_random import JavaRandom
from mlknn_rw.utils._types import Array

_MAX_ROUNDS = 21  # Mulan stops once it has exceeded its limit of 20


def _first_centres(points: Array, n_clusters: int, random: JavaRandom) -> tuple[Array, Array]:
    """Up to `n_clusters` distinct points, and the order that drawing them leaves all points in."""
    order = np.arange(len(points))
    centres: dict[bytes, Array] = {}
    for last in reversed(range(len(points))):
        drawn = random.below(last + 1)
        centres.setdefault(points[order[drawn]].tobytes(), points[order[drawn]])
        order[[last, drawn]] = order[[drawn, last]]
        if len(centres) == n_clusters:
            break
    return np.array(list(centres.values())), order


def _assign(points: Array, centres: Array, capacity: int, mulan: bool) -> Array:
    """Each point joins its nearest cluster; an overfull one sends its farthest member to the next."""
    # Summed in sequence, as Mulan does: the distances of rare labels often tie but for rounding.
    distances = np.column_stack(
        [np.sqrt(((points - centre) ** 2).cumsum(axis=1)[:, -1]) for centre in centres]
    )
    members: list[list[tuple[float, int]]] = [[] for _ in centres]
    clusters = np.empty(len(points), dtype=int)
    for newcomer in range(len(points)):
        point = newcomer
        while True:
            cluster = int(distances[point].argmin())
            queue, distance = members[cluster], distances[point, cluster]
            queue.insert(bisect_left(queue, distance, key=lambda member: member[0]), (distance, point))
            clusters[newcomer if mulan else point] = cluster
            if len(queue) <= capacity:
                break
            point = queue.pop()[1]
            distances[point, cluster] = np.inf
    return clusters


def balanced_clusters(points: Array, n_clusters: int, seed: int, mulan: bool) -> list[Array]:
    """The row numbers of `points`, of which there are at least two, in 2 to `n_clusters` groups.

    No group exceeds its even share, rounded up. With `mulan` that holds only roughly: a newcomer is
    recorded in the cluster where the member it displaced ends up, and that member's record stays.
    """
    centres, order = _first_centres(points, n_clusters, JavaRandom(seed))
    shuffled, clusters = points[order], np.zeros(len(points), dtype=int)
    capacity = ceil(len(points) / n_clusters)
    for _ in range(_MAX_ROUNDS):
        if len(centres) * capacity < len(points):
            break
        previous, clusters = clusters, _assign(shuffled, centres, capacity, mulan)
        centres = np.array([shuffled[clusters == cluster].mean(axis=0) for cluster in np.unique(clusters)])
        if np.array_equal(clusters, previous):
            break
    if len(centres) * capacity >= len(points):
        clusters = _assign(points, centres, capacity, mulan)
        if np.ptp(clusters) > 0:
            return [np.flatnonzero(clusters == cluster) for cluster in np.unique(clusters)]
    # Too few distinct centres to hold the points: deal them out, with equal ones kept adjacent.
    alike = sorted(range(len(points)), key=lambda point: points[point].tobytes())
    return np.array_split(np.array(alike), min(n_clusters, len(points)))
