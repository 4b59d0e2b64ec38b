"""BRkNN."""

from typing import Any

from mlknn_rw.learners.knn._counting import CountingClassifier
from mlknn_rw.utils._ownership import own
from mlknn_rw.utils._parameters import SCALE, SEARCH, SEQUENCE, choice, count
from mlknn_rw.utils._types import Array, Matrix


@own
class BRkNN(CountingClassifier):
    """The share of the k nearest rows that have each label.

    With c of m neighbours having the label, n training rows and L labels, the score is Mulan's
    (c + 1/n) / (m + L/n). A label is predicted from 0.5 up.

    Parameters
    ----------
    n_neighbors : int, default=10
        k. It shrinks to the rows available.
    ties : {"all", "first"}, default="all"
        Whether every row tied at the k-th distance votes, as in Mulan, or only the earliest.
    scale, categorical_features, search
        As in `MLkNN`.

    References
    ----------
    Spyromitros, Tsoumakas and Vlahavas, "An empirical study of lazy multilabel classification
    algorithms", 2008.

    Examples
    --------
    >>> X, Y = [[0], [1], [2], [7], [8], [9]], [[1, 0]] * 3 + [[0, 1]] * 3
    >>> BRkNN(n_neighbors=3).fit(X, Y).predict([[6]])
    array([[0, 1]])
    """

    _constraints = {
        "n_neighbors": count(),
        "ties": choice("all", "first"),
        "scale": SCALE,
        "categorical_features": SEQUENCE,
        "search": SEARCH,
    }

    def __init__(
        self,
        n_neighbors: int = 10,
        *,
        ties: str = "all",
        scale: str | None = "range",
        categorical_features: Any = None,
        search: str = "exact",
    ) -> None:
        self.n_neighbors = n_neighbors
        self.ties = ties
        self.scale = scale
        self.categorical_features = categorical_features
        self.search = search

    def _predict(self, X: Matrix) -> tuple[Array, Array]:
        counts, sizes = self._index.label_counts(self._Y, self.n_neighbors, self.ties, self._index.embed(X))
        rows, labels = self._Y.shape
        scores = (counts + 1 / rows) / (sizes[:, None] + labels / rows)
        return scores, scores >= 0.5
