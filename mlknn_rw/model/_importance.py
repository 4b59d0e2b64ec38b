"""Each column's importance for each label, by permutation."""

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.stats import rankdata

from mlknn_rw.config._fit_spec import FitSpec
from mlknn_rw.config._schema import Protocol
from mlknn_rw.data._features import Features
from mlknn_rw.evaluation._ranking_metrics import ratio
from mlknn_rw.model._fitted import FittedMethod, Training
from mlknn_rw.model._validation import with_copies_grouped
from mlknn_rw.run._protocols import make_folds
from mlknn_rw.utils._types import Array, Matrix


def _auc(truth: Array, scores: Array) -> Array:
    """Of each label, on the rows where it is known. It is NaN for a label with one class."""
    positives, negatives = (truth == 1).sum(axis=0), (truth == 0).sum(axis=0)
    ranks = rankdata(np.where(np.isnan(truth), np.inf, np.nan_to_num(scores)), axis=0)
    in_order = (ranks * (truth == 1)).sum(axis=0) - positives * (positives + 1) / 2
    return ratio(in_order, positives * negatives, np.nan)


def _shuffled(X: Matrix, features: Array, order: Array) -> Matrix:
    if not sparse.issparse(X):
        return np.where(features, X[order], X)
    moved, kept = (sparse.diags(mask.astype(float)) for mask in (features, ~features))
    return sparse.csr_matrix(X @ kept + X[order] @ moved).sorted_indices()


def with_rows_held_out(fitted: FittedMethod) -> tuple[FittedMethod, Features, Array]:
    """The method fitted on four fifths of its rows, and the features and labels of the rest."""
    data, seed = fitted.training.data, fitted.training.seed
    (fold,) = make_folds(Protocol("holdout", test_size=0.2), with_copies_grouped(data), seed, data.name)
    training = Training(data.take(fold.train), seed, fitted.training.is_registered)
    return training.fit(FitSpec(fitted.unfitted)), data.features(fold.test), fold.test_labels(data)


def column_importance(fitted: FittedMethod, features: Features, truth: Array, n_repeats: int) -> pd.DataFrame:
    encoder, random = fitted.training.split.encoder, np.random.default_rng(fitted.training.seed)
    X, orders = encoder.transform(features), [random.permutation(len(truth)) for _ in range(n_repeats)]
    whole = _auc(truth, fitted.predict(X)[0])

    def importance(column: int) -> Array:
        tables = (_shuffled(X, encoder.sources_ == column, order) for order in orders)
        return whole - np.mean([_auc(truth, fitted.predict(table)[0]) for table in tables], axis=0)

    return pd.DataFrame(
        map(importance, range(len(features.names))),
        pd.Index(features.names, name="column"),
        pd.Index(fitted.training.data.label_names, name="label"),
    )
