"""Kernel ridge regression on the labels, which leaves out a row or a group in closed form."""

from collections.abc import Iterator
from itertools import product
from math import ceil
from typing import Any

import numpy as np
from scipy.linalg import cholesky, lapack, solve
from sklearn.metrics.pairwise import rbf_kernel

from mlknn_rw.learners._base import MultiLabelClassifier
from mlknn_rw.learners.rivals._distinct_rows import DistinctRows
from mlknn_rw.learners.rivals._rank_scaler import RankScaler
from mlknn_rw.utils._arrays import shuffled
from mlknn_rw.utils._ownership import own
from mlknn_rw.utils._parameters import POSITIVE, SEQUENCE, count, unless
from mlknn_rw.utils._types import Array, Matrix

_ALPHAS = (0.1, 0.3, 1.0, 3.0, 10.0)
_GAMMAS = (0.5, 1.0, 2.0, 4.0)
_GAMMAS_FOR_WORDS = (0.5, 1.0)
_INTERCEPT = 0.1  # added to the kernel
_SEARCH_ROWS = 3000
_BLOCK_ROWS = 512
_SOFTNESS = 0.1


def _kernel_blocks(queries: Matrix, X: Matrix, gamma: float) -> Iterator[tuple[slice, Array]]:
    for first in range(0, queries.shape[0], _BLOCK_ROWS):
        rows = slice(first, first + _BLOCK_ROWS)
        yield rows, rbf_kernel(queries[rows], X, gamma=gamma) + _INTERCEPT


def _kernel(X: Matrix, gamma: float) -> Array:
    kernel = np.empty((X.shape[0], X.shape[0]))
    for rows, block in _kernel_blocks(X, X, gamma):
        kernel[rows] = block
    return kernel


def _regression(queries: Matrix, X: Matrix, coefficients: Array, gamma: float) -> Array:
    values = np.empty((queries.shape[0], coefficients.shape[1]))
    for rows, block in _kernel_blocks(queries, X, gamma):
        values[rows] = block @ coefficients
    return values


def _softly_clipped(values: Array) -> Array:
    """Brings values into (0, 1). It keeps their order, and hardly moves those that are well inside."""
    return (1 + np.hypot(values, _SOFTNESS) - np.hypot(values - 1, _SOFTNESS)) / 2


class _Ridge:
    """One exact fit. It overwrites `kernel`, so that it holds only one matrix of that size.

    With A = (kernel + alpha I)⁻¹ the coefficients are c = A targets. A fit without the rows g misses their
    targets by A[g, g]⁻¹ c[g], and its coefficients are c less A[:, g] times those misses.
    """

    def __init__(self, kernel: Array, targets: Array, alpha: float) -> None:
        kernel[np.diag_indices_from(kernel)] += alpha
        factor = cholesky(kernel.T, lower=True, overwrite_a=True, check_finite=False)
        self._root = lapack.dtrtri(factor, lower=True, overwrite_c=True)[0]  # A = root.T @ root
        self._targets, self.coefficients = targets, self._root.T @ (self._root @ targets)

    def _misses(self, rows: Array) -> Array:
        columns = self._root[:, rows]
        return solve(columns.T @ columns, self.coefficients[rows], assume_a="pos", check_finite=False)

    def coefficients_without(self, rows: Array) -> Array:
        return self.coefficients - self._root.T @ (self._root[:, rows] @ self._misses(rows))

    def held_out(self, groups: Array) -> Array:
        """Each row's prediction by a fit without its group."""
        misses = self.coefficients / np.einsum("ij,ij->j", self._root, self._root)[:, None]
        for group in np.flatnonzero(np.bincount(groups) > 1):
            rows = np.flatnonzero(groups == group)
            misses[rows] = self._misses(rows)
        return self._targets - misses


@own
class KernelRidgeClassifier(MultiLabelClassifier):
    """Ridge regression on the 0/1 labels, with the kernel exp(-gamma * distance²) + 0.1.

    Dense features become ranks, and then all go through `UnitScaler`. Copies of a row count once, with the
    mean of their labels. A score is the regression's value, bent into (0, 1) at the ends. Under
    `StackedClassifier` it is fitted only once, since it offers `held_out_scores_`.

    Parameters
    ----------
    alpha : float or "auto", default="auto"
        The penalty. "auto" takes the one of 0.1, 0.3, 1, 3 and 10 with the lowest squared error on held-out
        rows or groups. The search uses at most 3,000 of the rows.
    gamma : float or "auto", default="auto"
        "auto" adds 0.5, 1, 2 and 4 to that search; for a bag of words, 0.5 and 1.
    max_rows : int, default=12000
        More rows than this are split into equal parts. Each part is fitted with its share of `alpha`, and
        their predictions are averaged. A fit holds a matrix of 8 * max_rows² bytes.
    categorical_features : array-like of bool, int or str, default=None
        The categorical features. They become indicators.

    Attributes
    ----------
    alpha_, gamma_ : float
        The values that were used.
    held_out_scores_ : ndarray of shape (n_samples, n_labels)
        The score of each training row by a fit without it, its copies and its group.
    classes_ : ndarray of shape (n_labels, 2) or (n_classes,)
        0 and 1 for each label; or the classes, after a fit on a vector.
    n_features_in_ : int
        The number of features seen in training.
    feature_names_in_ : ndarray of shape (n_features,)
        Their names, if X had them.

    Examples
    --------
    >>> X, Y = [[x] for x in [*range(9), *range(20, 29)]], [[1, 0]] * 9 + [[0, 1]] * 9
    >>> KernelRidgeClassifier().fit(X, Y).predict([[1.5]]).tolist()
    [[1, 0]]
    """

    _constraints = {
        "alpha": unless("auto", POSITIVE),
        "gamma": unless("auto", POSITIVE),
        "max_rows": count(2),
        "categorical_features": SEQUENCE,
    }

    def __init__(
        self,
        alpha: float | str = "auto",
        *,
        gamma: float | str = "auto",
        max_rows: int = 12000,
        categorical_features: Any = None,
    ) -> None:
        self.alpha = alpha
        self.gamma = gamma
        self.max_rows = max_rows
        self.categorical_features = categorical_features

    def _search(self, X: Matrix, rows: DistinctRows) -> tuple[float, float]:
        """The gamma and alpha with the lowest held-out error; of equals, the first."""
        usual = _GAMMAS_FOR_WORDS if self._scaler.bag_of_words else _GAMMAS
        gammas = usual if self.gamma == "auto" else (float(self.gamma),)
        alphas = _ALPHAS if self.alpha == "auto" else (float(self.alpha),)
        if len(gammas) == len(alphas) == 1:
            return gammas[0], alphas[0]
        sample = shuffled(X.shape[0])[: min(_SEARCH_ROWS, self.max_rows)]
        targets, errors = rows.targets[sample], []
        for gamma in gammas:
            kernel = _kernel(X[sample], gamma)
            for alpha in alphas:
                held_out = _Ridge(kernel.copy(), targets, alpha).held_out(rows.groups[sample])
                errors.append(np.sum((held_out - targets) ** 2, where=rows.known[sample]))
        return list(product(gammas, alphas))[np.argmin(errors)]

    def _fit_part(self, part: Array, alpha: float, rows: DistinctRows) -> tuple[Array, Array]:
        """The coefficients of a fit on these rows, and its prediction for every row without its group."""
        X, groups = self._X[part], rows.groups[part]
        ridge = _Ridge(_kernel(X, self.gamma_), rows.targets[part], alpha)
        held_out, others = np.empty(rows.targets.shape), np.delete(np.arange(len(rows.groups)), part)
        held_out[part] = ridge.held_out(groups)
        held_out[others] = _regression(self._X[others], X, ridge.coefficients, self.gamma_)
        for group in np.intersect1d(groups, rows.groups[others]):  # at most the part's first and last
            rest = others[rows.groups[others] == group]
            coefficients = ridge.coefficients_without(np.flatnonzero(groups == group))
            held_out[rest] = _regression(self._X[rest], X, coefficients, self.gamma_)
        return ridge.coefficients, held_out

    def _fit(self, X: Matrix, Y: Array, groups: Array | None = None, known: Array | None = None) -> None:
        rows = DistinctRows(X, Y, groups, known)
        self._scaler = RankScaler(rows.X, "standard")
        self._X = self._scaler.transform(rows.X)
        self.gamma_, self.alpha_ = self._search(self._X, rows)

        by_group = np.argsort(shuffled(rows.groups.max() + 1)[rows.groups], kind="stable")
        parts = np.array_split(by_group, ceil(len(by_group) / self.max_rows))
        self._coefficients, held_out = np.empty(rows.targets.shape), np.zeros(rows.targets.shape)
        n_voters = np.full(len(by_group), len(parts))
        for part in parts:
            coefficients, predictions = self._fit_part(part, self.alpha_ / len(parts), rows)
            self._coefficients[part] = coefficients / len(parts)
            held_out += predictions
            if not np.ptp(rows.groups[part]):  # without its one group, the part is empty and predicts 0
                n_voters[rows.groups == rows.groups[part[0]]] -= 1
        self.held_out_scores_ = _softly_clipped(held_out / n_voters.clip(1)[:, None])[rows.of_input]

    def _predict(self, X: Matrix) -> tuple[Array, Array]:
        values = _regression(self._scaler.transform(X), self._X, self._coefficients, self.gamma_)
        scores = _softly_clipped(values)
        return scores, scores > 0.5

    def _choices(self) -> dict[str, Any]:
        return {"alpha": self.alpha_, "gamma": self.gamma_}
