"""Many small ridge-penalised logistic regressions at once, by Newton's method."""

from functools import reduce

import numpy as np

from mlknn_rw.utils._threads import in_parallel
from mlknn_rw.utils._types import Array

_BLOCK_ROWS = 2**15
_MAX_STEPS = 30
_LOWEST_ODDS = -700  # below it the exponential overflows
_TOLERANCE = 0.01  # the fall in the summed log loss that a further step is expected to bring


def logistic(odds: Array) -> Array:
    """The probabilities for log odds. It is several times quicker than scipy's `expit`."""
    result = np.maximum(odds, _LOWEST_ODDS)
    np.exp(np.negative(result, out=result), out=result)
    result += 1
    return np.reciprocal(result, out=result)


def _weighted_products(columns: Array, weights: Array) -> Array:
    """[problem, a, b]: the weighted sum of column a times column b.

    With so few columns, one triangle by matrix-vector products is quicker than a matrix product.
    """
    problems, width, _ = columns.shape
    products = np.empty((problems, width, width))
    for a in range(width):
        row = columns[:, : a + 1] @ (columns[:, a] * weights)[:, :, None]
        products[:, a, : a + 1] = products[:, : a + 1, a] = row[:, :, 0]
    return products


def _derivatives(
    inputs: Array, y: Array, offsets: Array, counts: Array | None, weights: Array
) -> tuple[Array, Array, Array]:
    """The log loss of each problem, with its gradient and Hessian."""

    def terms(first: int) -> tuple[Array, Array, Array]:
        part = slice(first, first + _BLOCK_ROWS)
        block = inputs[:, part].transpose(0, 2, 1).astype(np.float64, copy=False)
        odds = offsets[:, part] + (weights[:, None] @ block)[:, 0]
        p = logistic(odds)
        losses = np.maximum(odds, 0) - np.log(np.maximum(p, 1 - p)) - y[:, part] * odds
        errors, slopes = p - y[:, part], p * (1 - p)
        if counts is not None:
            losses, errors, slopes = (term * counts[:, part] for term in (losses, errors, slopes))
        return losses.sum(axis=1), (block @ errors[:, :, None])[:, :, 0], _weighted_products(block, slopes)

    loss, gradient, hessian = zip(*in_parallel(terms, range(0, inputs.shape[1], _BLOCK_ROWS)), strict=True)
    return reduce(np.add, loss), reduce(np.add, gradient), reduce(np.add, hessian)


def fit_logistic(
    inputs: Array,
    y: Array,
    offsets: Array,
    penalties: Array,
    counts: Array | None = None,
    start: Array | float = 0.0,
) -> Array:
    """For each problem, the w that minimises the log loss of `offsets + inputs @ w`, plus Σ penalties·w²/2.

    `inputs` is (problems, rows, columns); `y`, `offsets` and `counts` are (problems, rows). `counts` says
    how much each row counts, and None means once. The search begins at `start`. It is quickest if each
    column of `inputs` is contiguous.
    """
    weights, steps = np.zeros((2, len(inputs), inputs.shape[2]))
    weights += start
    lowest = np.full(len(inputs), np.inf)
    active = np.arange(len(inputs))
    for _ in range(_MAX_STEPS):
        trial = weights[active] - steps[active]
        part = slice(None) if len(active) == len(inputs) else active
        problems = inputs[part], y[part], offsets[part], None if counts is None else counts[part]
        loss, gradient, hessian = _derivatives(*problems, trial)
        loss += trial**2 @ penalties / 2
        gradient += penalties * trial
        newton = np.linalg.solve(hessian + np.diag(penalties), gradient[:, :, None])[:, :, 0]
        better = loss <= lowest[active]
        moved = active[better]
        weights[moved], lowest[moved], steps[moved] = trial[better], loss[better], newton[better]
        steps[active[~better]] /= 2
        done = better & ((newton * gradient).sum(axis=1) / 2 < _TOLERANCE)
        weights[active[done]] -= newton[done]
        active = active[~done]
        if len(active) == 0:
            break
    return weights
