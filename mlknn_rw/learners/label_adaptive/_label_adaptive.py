"""A neighbour classifier that sets its own parameters for each label."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import logit
from sklearn.utils.validation import check_is_fitted

from mlknn_rw.learners._copies import take_rows
from mlknn_rw.learners._kneighbors import KNeighborsMixin
from mlknn_rw.learners._names import label_position
from mlknn_rw.learners.calibration._base import DECISION_RULE, CalibratedClassifier
from mlknn_rw.learners.calibration._training_set import TrainingSet
from mlknn_rw.learners.label_adaptive._embeddings import (
    CosineEmbedding,
    Embedding,
    KrigedCosineEmbedding,
    ProjectedEmbedding,
    WeightedEmbedding,
)
from mlknn_rw.learners.label_adaptive._encoding import Encoded, Encoder
from mlknn_rw.learners.label_adaptive._keys import KEY_VOTES, KeyFeatures
from mlknn_rw.utils._mixed_matrix import product
from mlknn_rw.utils._ownership import own
from mlknn_rw.utils._parameters import BOOLEAN, JOBS, SEQUENCE, choice
from mlknn_rw.utils._sharing import shared
from mlknn_rw.utils._threads import in_parallel
from mlknn_rw.utils._types import Array, Matrix

_SWITCHES = ("feature_weights", "projection", "key_features", "kriging", "label_weights", "label_correlation")
_SPARSE_LABELS = 0.05  # the share of non-zero labels below which a sparse product is quicker
_BLOCK_VALUES, _FEWEST_BLOCK_ROWS = 2**16, 64


def _arcsine_excess(votes: Array, shares: Array) -> Array:
    """A vote's departure from the label's share, on the arcsine scale, where its noise is constant.

    It overwrites `votes`.
    """
    np.arcsin(np.sqrt(votes.clip(0, 1, out=votes), out=votes), out=votes)
    votes -= np.arcsin(np.sqrt(shares))
    votes *= 2
    return votes


def _fit_embedding(
    kind: type[Embedding], rows: Encoded, Y: Matrix, groups: Array | None, search: str
) -> tuple[Embedding, Matrix]:
    embedding = kind(rows, Y, search == "approximate")
    return embedding, embedding.leave_one_out_weights(rows, Y, groups)


def _voting_labels(training: TrainingSet) -> Array:
    """The labels that the distinct rows vote with.

    An unknown label is at the label's share, so it casts no vote. The known ones depart from the share all
    the more, so that a vote keeps its expected size.
    """
    if training.weights is None:
        return training.labels
    known, shares = training.weights > 0, training.shares()
    return shares + known * (training.labels - shares) / known.mean(axis=0)


@own
class LabelAdaptiveKNN(KNeighborsMixin, CalibratedClassifier):
    """Neighbours vote under several distances, and each label learns how far to trust each vote.

    Every training row is voted on as if it were new: without itself, its copies or its group. From those
    votes a regularised logistic regression learns calibrated probabilities, and the thresholds follow from
    them. Unknown labels cast no vote. There is no k, scaling or seed to set; the switches are for studying
    the parts.

    Parameters
    ----------
    target : {"f_macro", "f_micro", "hamming_loss", "subset_accuracy"}, default="f_macro"
        The measure that `predict` serves. It does not change `predict_proba`, and it can be changed on a
        fitted model.
    min_precision : float, default=None
        In place of `target`, predict as much as keeps the precision over all labels together at this or
        above. It can be changed on a fitted model.
    categorical_features : array-like of bool, int or str, default=None
        Features whose values have no order: a mask, column numbers or column names.
    feature_weights : bool, default=True
        Also vote under a distance that weights features by their relevance to the labels.
    projection : bool, default=True
        Also vote under the distance between the labels that a linear model expects of two rows.
    key_features : bool, default=True
        For each label, also let the rows vote that share the query's most telling feature.
    kriging : bool, default=True
        Under the cosine distance, let neighbours that resemble each other share one vote.
    label_weights : bool, default=True
        Let each label weight the votes in its own way. Otherwise all labels share one set of weights.
    label_correlation : bool, default=True
        Let a label's probability depend on those of the others.
    at_least_one_label : bool, default=False
        Give a row with no predicted label its highest-scoring one.
    search : {"exact", "approximate"}, default="exact"
        "approximate" finds about 95% of the neighbours, far sooner on large data with clusters. It needs
        Faiss. Under a distance whose features are mostly zero, the search stays exact.
    n_jobs : int, default=None
        Threads for `fit` and prediction; -1 is all cores. The results do not depend on it.

    Attributes
    ----------
    thresholds_ : ndarray of shape (n_labels,)
        A label is predicted when its probability is above this. NaN for subset accuracy.
    classes_ : ndarray of shape (n_labels, 2) or (n_classes,)
        0 and 1 for each label; or the classes, after a fit on a vector.
    n_features_in_ : int
        The number of features seen in training.
    feature_names_in_ : ndarray of shape (n_features,)
        Their names, if X had them.

    Examples
    --------
    >>> X, Y = [[0], [1], [2], [3], [7], [8], [9], [10]], [[1, 0]] * 4 + [[0, 1]] * 4
    >>> model = LabelAdaptiveKNN().fit(X, Y)
    >>> model.predict([[1.5]])
    array([[1, 0]])
    >>> model.describe_labels()["positives"].tolist()
    [4, 4]
    """

    # Macro F alone is best served by predicting a hopeless label everywhere, for a gain of almost nothing.
    micro_weight = 0.1
    _constraints = {
        **DECISION_RULE,
        "categorical_features": SEQUENCE,
        **dict.fromkeys(_SWITCHES, BOOLEAN),
        "at_least_one_label": BOOLEAN,
        "search": choice("exact", "approximate"),
        "n_jobs": JOBS,
    }

    def __init__(
        self,
        target: str = "f_macro",
        *,
        min_precision: float | None = None,
        categorical_features: Any = None,
        feature_weights: bool = True,
        projection: bool = True,
        key_features: bool = True,
        kriging: bool = True,
        label_weights: bool = True,
        label_correlation: bool = True,
        at_least_one_label: bool = False,
        search: str = "exact",
        n_jobs: int | None = None,
    ) -> None:
        self.target = target
        self.min_precision = min_precision
        self.categorical_features = categorical_features
        self.feature_weights = feature_weights
        self.projection = projection
        self.key_features = key_features
        self.kriging = kriging
        self.label_weights = label_weights
        self.label_correlation = label_correlation
        self.at_least_one_label = at_least_one_label
        self.search = search
        self.n_jobs = n_jobs

    def _takes(self, name: str) -> bool:
        return name != "sample_weight" and super()._takes(name)

    def _fit_voters(self, training: TrainingSet) -> Array:
        first, groups, nominal = training.copies.first, training.copies.distinct_groups(), self._nominal
        X, Y = take_rows(training.X, first), _voting_labels(training)
        self._shares, known = training.shares(), training.metadata.known
        is_sparse = np.count_nonzero(Y) < _SPARSE_LABELS * Y.size
        self._Y = sparse.csr_array(Y, dtype=np.float64) if is_sparse else Y.astype(np.float64, copy=False)
        # For `explain`: each row's number in the input, its distinct row, and its labels with -1 for unknown.
        self._input_rows, self._distinct = training.input_rows, training.copies.distinct
        self._row_labels = training.Y if known is None else np.where(known, training.Y, np.int8(-1))
        self._encoder = shared((X,), ("encoder", nominal.tobytes()), lambda: Encoder(X, nominal))
        rows = self._encode(X)

        self._embeddings, matrices = [], {}
        kinds: list[type[Embedding]] = [KrigedCosineEmbedding if self.kriging else CosineEmbedding]
        kinds += [WeightedEmbedding] if self.feature_weights else []
        kinds += [ProjectedEmbedding] if self.projection else []
        settings = Y.tobytes(), None if groups is None else groups.tobytes(), self.search
        for kind in kinds:
            embedding, matrices[kind.name] = shared(
                (rows,), (kind, *settings), partial(_fit_embedding, kind, rows, self._Y, groups, self.search)
            )
            self._embeddings.append(embedding)
        self._keys = KeyFeatures(rows, Y, groups) if self.key_features else None
        self._vote_names = [*matrices, *(KEY_VOTES if self.key_features else ())]
        return self._evidence(matrices, None)

    def _encode(self, X: Matrix) -> Encoded:
        return shared((self._encoder, X), "encode", lambda: self._encoder.encode(X))

    def _vote_weights(self, rows: Encoded) -> dict[str, Matrix]:
        return {
            embedding.name: shared((embedding, rows), "vote weights", partial(embedding.vote_weights, rows))
            for embedding in self._embeddings
        }

    def _evidence(self, matrices: dict[str, Matrix], rows: Encoded | None) -> Array:
        """(labels, rows, votes). `rows` is None for the training rows, each left out."""
        n, shares = matrices[CosineEmbedding.name].shape[0], self._shares
        votes = np.empty((len(self._vote_names), len(shares), n), dtype=np.float32)
        key_votes = {} if self._keys is None else self._keys.votes(rows)
        step = max(_FEWEST_BLOCK_ROWS, _BLOCK_VALUES // len(shares))

        def fill(first: int) -> None:
            part, block = slice(first, first + step), []
            for matrix in matrices.values():
                weights = matrix if n <= step else matrix[part]
                block.append(product(weights, self._Y) + np.outer(1 - weights.sum(axis=1), shares))
            block += [shares + excess[part] for excess in key_votes.values()]
            for at, vote in enumerate(block):
                votes[at, :, part] = _arcsine_excess(vote, shares).T

        in_parallel(fill, range(0, n, step))
        return votes.transpose(1, 2, 0)

    def _votes(self, X: Matrix) -> Array:
        rows = self._encode(X)
        return self._evidence(self._vote_weights(rows), rows)

    def _choices(self) -> dict[str, Any]:
        weights = self._stack.weights.mean(axis=0).round(3).tolist()
        return {"mean_vote_weights": dict(zip(self._vote_names, weights, strict=True)), **super()._choices()}

    def _nearest(self, X: Matrix, k: int | None) -> tuple[Array, Array]:
        """Those of the cosine vote, at 1 less the cosine."""
        cosine, first_copies = self._embeddings[0], np.unique(self._distinct, return_index=True)[1]
        found = cosine._index.nearest(k or cosine.n_neighbors, cosine._transform(self._encode(X).matrix))
        return found.squared / 2, self._input_rows[first_copies[found.indices]]

    def describe_labels(self, label_names: Any = None, feature_names: Any = None) -> pd.DataFrame:
        """What was chosen for each label, one to a row.

        Parameters
        ----------
        label_names : sequence of length n_labels, default=None
            The index of the table. By default the columns of Y if it was a DataFrame, or else numbers.
        feature_names : sequence of length n_features, default=None
            By default the columns of X if it was a DataFrame, with ``column:word`` for a word or a tag.

        Returns
        -------
        table : DataFrame of shape (n_labels, 4 + n_votes)
            `positives` (in training), `threshold`, `expected_f`, `key_feature` (the column of X that is most
            often key to the label's rows, or missing) and the weight of each vote. The threshold and the
            expected F are NaN for subset accuracy. If the features have names, `key_feature_name` comes last.
        """
        check_is_fitted(self)
        label_names = self._label_names if label_names is None else label_names
        if label_names is not None and len(label_names) != len(self._shares):
            raise ValueError(f"label_names has {len(label_names)} names for {len(self._shares)} labels.")
        usual = np.full(len(self._shares), -1) if self._keys is None else self._keys.usual_columns()
        table = pd.DataFrame(
            {
                "positives": self._label_counts,
                "threshold": self.thresholds_,
                "expected_f": self._decisions.expected_f(*self._rule()),
                "key_feature": pd.array([self._input_column(column) for column in usual], dtype="Int64"),
                **dict(zip(self._vote_names, self._stack.weights.T, strict=True)),
            },
            copy=True,
        )
        if (names := self._feature_names(feature_names)) is not None:
            table["key_feature_name"] = [None if at < 0 else names[self._encoder.sources[at]] for at in usual]
        return table.set_axis(pd.Index(table.index if label_names is None else label_names, name="label"))

    def _input_column(self, encoded: int) -> int | None:
        return None if encoded < 0 else int(self._sources[self._encoder.sources[encoded]])

    def explain(self, X: Any, label: Any) -> pd.DataFrame:
        """The training rows that voted on one label of one query, strongest first.

        Parameters
        ----------
        X : {array-like, sparse matrix, DataFrame} of shape (1, n_features)
            The query.
        label : int or str
            The label's column number, or its name if Y was a DataFrame.

        Returns
        -------
        table : DataFrame of shape (n_voters, 2 + n_votes)
            `has_label`, `contribution` (to the log odds) and its split by vote. With the `baseline` and
            `other_labels` in the table's `attrs`, the contributions add up to the log odds of `probability`,
            which is there too. If training had copies and the query equals a training row, a column
            `twin` holds what that row and its copies add beyond their votes.
        """
        X = self._read_queries(X)
        if X.shape[0] != 1:
            raise ValueError(f"explain takes one row, such as X[[0]], but got {X.shape[0]}.")
        label, rows = label_position(label, self._label_names, len(self._shares)), self._encode(X)
        matrices = self._vote_weights(rows)
        votes = self._evidence(matrices, rows)
        weights = {name: matrix.toarray()[0] for name, matrix in matrices.items()}
        weights |= {} if self._keys is None else self._keys.vote_weights(rows, label)

        # Each vote's part of the log odds is divided among the neighbours as the vote itself is.
        y, distinct = self._row_labels[:, label], self._distinct
        portions = (y >= 0) / np.bincount(distinct, y >= 0).clip(1)[distinct]  # copies share one vote
        contributions = np.column_stack([weights[name] for name in self._vote_names])[distinct]
        contributions *= (portions * (y - self._shares[label]))[:, None]
        parts, totals = votes[label, 0] * self._stack.weights[label], contributions.sum(axis=0)
        contributions *= np.divide(parts, totals, out=np.zeros(len(parts)), where=abs(totals) > 1e-12)
        table = pd.DataFrame(contributions, pd.Index(self._input_rows, name="training_row"), self._vote_names)
        probabilities = self._stack.probabilities(votes)
        if self._twins is not None and (twin := self._twins.find(X)[0]) >= 0:
            voted, probabilities = probabilities, self._twins.applied(X, probabilities)
            added = logit(probabilities[0, label]) - logit(voted[0, label])
            table["twin"] = (distinct == twin) * added / (distinct == twin).sum()
        has_voted = table.any(axis=1)
        table.insert(0, "contribution", table.sum(axis=1))
        table.insert(0, "has_label", y == 1)
        table = table[has_voted].sort_values("contribution", key=abs, ascending=False, kind="stable")
        table.attrs = {
            "probability": float(probabilities[0, label]),
            "baseline": float(self._stack.intercepts[label]),
            "other_labels": float(self._stack.context(votes)[0, label]),
        }
        return table
