"""The linear programme of Rank-SVM's Frank-Wolfe step, solved as a minimum-cost circulation.

The nodes are the labels, so there are few, with thousands of parallel arcs between each two. Those
arcs fill in order of cost, so only the one at the margin matters to a shortest path.
"""

from typing import NamedTuple

import numpy as np

from mlknn_rw.utils._compile import bare_kernel, kernel
from mlknn_rw.utils._types import Array

_SWEEPS = 4
_BISECTIONS = 16


class _Network(NamedTuple):
    """Arcs by (tail, head) and then by cost, those that agree in all three merged into one."""

    first: Array  # (nodes, nodes): the first arc from one node to another
    end: Array  # and one past the last
    cost: Array
    capacity: Array
    reach: Array  # the capacity of an arc and of the cheaper ones parallel to it


@kernel
def _merge(
    pairs: Array, costs: Array, capacities: Array, order: Array, n_nodes: int
) -> tuple[_Network, Array]:
    """The network, and the merged arc of each given one. `order` sorts them by pair and cost."""
    first, end = np.zeros((2, n_nodes, n_nodes), np.int64)
    cost, capacity, reach = np.zeros((3, len(order)))
    merged = np.empty(len(order), np.int64)
    arc, pair, tail, head, total = -1, -1, 0, 0, 0.0
    for given in order:
        if pairs[given] != pair or costs[given] != cost[arc]:
            arc += 1
            if pairs[given] != pair:
                pair, total = pairs[given], 0.0
                tail, head = pair // n_nodes, pair % n_nodes
                first[tail, head] = arc
            end[tail, head], cost[arc] = arc + 1, costs[given]
        total += capacities[given]
        capacity[arc] += capacities[given]
        reach[arc], merged[given] = total, arc
    return _Network(first, end, cost[: arc + 1], capacity[: arc + 1], reach[: arc + 1]), merged


@bare_kernel
def _margin(network: _Network, tail: int, head: int, price: float) -> tuple[int, float]:
    """The first arc that costs `price` or more, and the capacity of the cheaper ones."""
    low, high = network.first[tail, head], network.end[tail, head]
    while low < high:
        middle = (low + high) // 2
        if network.cost[middle] < price:
            low = middle + 1
        else:
            high = middle
    return low, network.reach[low - 1] if low > network.first[tail, head] else 0.0


@bare_kernel
def _balance_prices(network: _Network, prices: Array, spread: float) -> None:
    """Move each node's price to where its profitable arcs about balance. This only saves paths later."""
    for _ in range(_SWEEPS):
        for node in range(len(prices)):
            low, high = prices[node] - spread, prices[node] + spread
            for _ in range(_BISECTIONS):
                price, inflow = (low + high) / 2, 0.0
                for other in range(len(prices)):
                    inflow += _margin(network, other, node, price - prices[other])[1]
                    inflow -= _margin(network, node, other, prices[other] - price)[1]
                prices[node] = price
                if inflow == 0:
                    break
                low, high = (low, price) if inflow > 0 else (price, high)


@bare_kernel
def _refresh(
    network: _Network, margins: Array, flow: Array, a: int, b: int, steps: Array, arcs: Array
) -> None:
    """Note the cheapest way to move flow between two nodes: fill an arc, or empty an opposite one (~arc)."""
    for tail, head in ((a, b), (b, a)):
        forward, backward = margins[tail, head], margins[head, tail]
        if backward == network.end[head, tail] or flow[backward] == 0:
            backward -= 1
        steps[tail, head] = np.inf
        if forward < network.end[tail, head]:
            steps[tail, head], arcs[tail, head] = network.cost[forward], forward
        if backward >= network.first[head, tail] and -network.cost[backward] <= steps[tail, head]:
            steps[tail, head], arcs[tail, head] = -network.cost[backward], ~backward


@bare_kernel
def _nearest_deficit(
    source: int, steps: Array, prices: Array, excess: Array, distance: Array, previous: Array, done: Array
) -> int:
    """Dijkstra's search, with the prices updated so that no step becomes profitable. -1 if there is none."""
    for node in range(len(prices)):
        distance[node], done[node] = np.inf, False
    node, distance[source] = source, 0.0
    while excess[node] >= 0:
        done[node] = True
        nearest, least = -1, np.inf
        for other in range(len(prices)):
            if not done[other]:
                through = distance[node] + max(steps[node, other] + prices[node] - prices[other], 0.0)
                if through < distance[other]:
                    distance[other], previous[other] = through, node
                if distance[other] < least:
                    nearest, least = other, distance[other]
        if nearest < 0:
            return -1
        node = nearest
    for other in range(len(prices)):
        prices[other] += min(distance[other] - distance[node], 0.0)
    return node


@kernel
def _solve(network: _Network, prices: Array, negligible: float) -> Array:
    """Fill the arcs that profit at these prices, then even out the nodes by successive shortest paths."""
    n = len(prices)
    flow, excess, distance = np.zeros(len(network.cost)), np.zeros(n), np.zeros(n)
    margins, arcs = np.zeros((2, n, n), np.int64)  # a margin is the first arc that is not full
    steps, previous, done = np.zeros((n, n)), np.zeros(n, np.int64), np.zeros(n, np.bool_)
    for tail in range(n):
        for head in range(n):
            margins[tail, head], amount = _margin(network, tail, head, prices[head] - prices[tail])
            for arc in range(network.first[tail, head], margins[tail, head]):
                flow[arc] = network.capacity[arc]
            excess[tail] -= amount
            excess[head] += amount
    for tail in range(n):
        for head in range(tail + 1):
            _refresh(network, margins, flow, tail, head, steps, arcs)
    for source in range(n):
        while excess[source] > negligible:
            sink = _nearest_deficit(source, steps, prices, excess, distance, previous, done)
            if sink < 0:  # only rounding error is left
                break
            amount, head = min(excess[source], -excess[sink]), sink
            while head != source:
                arc, head = arcs[previous[head], head], previous[head]
                amount = min(amount, network.capacity[arc] - flow[arc] if arc >= 0 else flow[~arc])
            excess[source] -= amount
            excess[sink] += amount
            head = sink
            while head != source:
                tail = previous[head]
                arc = arcs[tail, head]
                if arc < 0:
                    flow[~arc] -= amount
                    margins[head, tail] = ~arc
                elif amount < network.capacity[arc] - flow[arc]:
                    flow[arc] += amount
                else:
                    flow[arc], margins[tail, head] = network.capacity[arc], arc + 1
                _refresh(network, margins, flow, tail, head, steps, arcs)
                head = tail
    return flow


def min_cost_circulation(tails: Array, heads: Array, costs: Array, capacities: Array, n_nodes: int) -> Array:
    """The flows from 0 to the positive `capacities` that balance at every node and cost the least.

    Parallel arcs of equal cost are filled to the same share, so the arcs' order does not matter.
    """
    pairs = tails * n_nodes + heads
    order = np.argsort(costs)
    order = order[np.argsort(pairs.astype(np.min_scalar_type(n_nodes**2))[order], kind="stable")]
    network, merged = _merge(pairs, costs, capacities, order, n_nodes)
    prices = np.zeros(n_nodes)
    _balance_prices(network, prices, float(np.abs(costs).max(initial=0)))
    flow = _solve(network, prices, 1e-13 * float(capacities.sum()))
    return capacities * (flow / network.capacity)[merged]
