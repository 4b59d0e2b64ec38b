"""Why a row got a tag: the features that its score rests on, and the nearest training rows that have it."""

from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from mlknn_rw.data._features import Features
from mlknn_rw.learners._kneighbors import KNeighborsMixin
from mlknn_rw.learners.label_adaptive._label_adaptive import LabelAdaptiveKNN
from mlknn_rw.model._fitted import FittedMethod
from mlknn_rw.utils._arrays import dense
from mlknn_rw.utils._types import Array, Matrix

_SHOWN = 3
_SEARCHED = 200  # neighbours
_SMALLEST_DROP = 5e-4
_EXCERPT = 60  # characters


class Explainer:
    def __init__(self, fitted: FittedMethod) -> None:
        self._fitted, self._data = fitted, fitted.training.data
        encoder, self._features = fitted.training.split.encoder, self._data.features()
        X, sources = fitted.training.split.X_train, encoder.sources_
        kinds = np.array(list(self._features.kinds.values()))[sources]
        self._names = np.where(
            kinds == "vector", encoder.feature_names_in_[sources], encoder.get_feature_names_out()
        )
        # A vector's numbers mean nothing one by one, so they go together, under the first.
        self._units = np.where(kinds == "vector", sources.searchsorted(sources), np.arange(len(sources)))
        # To take a feature out is to make it 0 if it mostly is, as a word's count is, and else missing.
        is_mostly_zero = np.ravel((X != 0).sum(axis=0)) < X.shape[0] / 2
        is_count = np.isin(kinds, ("text", "tags")) | (is_mostly_zero & (kinds == "number"))
        self._absent = sparse.csr_array(np.where(is_count, 0, encoder._fill_values)[None])

    @cached_property
    def _searcher(self) -> KNeighborsMixin:
        """A method without neighbours of its own borrows the cosine distance of LabelAdaptiveKNN."""
        if isinstance(self._fitted.estimator, KNeighborsMixin):
            return self._fitted.estimator
        split = self._fitted.training.split
        off = dict.fromkeys(("feature_weights", "projection", "key_features", "kriging"), False)
        searcher = LabelAdaptiveKNN(categorical_features=split.encoder.categorical_, **off)  # type: ignore[arg-type]
        return searcher.fit(split.X_train, self._data.Y[:, :1])

    def _drops(self, X: Matrix, scores: Array, wanted: Array) -> pd.DataFrame:
        """How far each wanted score falls when one feature of its row is taken out."""
        rows = sparse.csr_array(X)
        excess = (rows - self._absent[np.zeros(X.shape[0], dtype=int)]).tocoo()
        kept = wanted.sum(axis=1)[excess.row] > 0
        pairs, trials = np.unique(
            np.c_[excess.row, self._units[excess.col]][kept], axis=0, return_inverse=True
        )
        cells = excess.data[kept], (trials.ravel(), excess.col[kept])
        changes, found = sparse.csr_array(cells, shape=(len(pairs), X.shape[1])), [np.empty((0, 4))]
        for batch in self._fitted.batches(len(pairs)):
            owners, units = pairs[batch].T
            without = sparse.csr_matrix(rows[owners] - changes[batch])
            drops = (
                scores[owners] - self._fitted.predict(without if sparse.issparse(X) else dense(without))[0]
            )
            at, labels = np.nonzero(wanted[owners] & (drops >= _SMALLEST_DROP))
            found.append(np.c_[owners[at], labels, units[at], drops[at, labels]])
        table = pd.DataFrame(np.vstack(found), columns=["row", "label", "unit", "drop"])
        return (
            table.sort_values("drop", ascending=False, kind="stable").groupby(["row", "label"]).head(_SHOWN)
        )

    def _name(self, unit: int, features: Features, row: int) -> str:
        """With its value, unless it is a word, a tag, a vector or a time."""
        name, at = self._names[unit], self._fitted.training.split.encoder.sources_[unit]
        if at in features.wide or (
            at in features.columns and features.columns[at].kind in ("date", "duration")
        ):
            return name
        value = features.matrix[row, at]
        return f"{name}={features.categories[at][int(value)] if at in features.categories else f'{value:g}'}"

    def explain(self, features: Features, X: Matrix, scores: Array, wanted: Array) -> pd.DataFrame:
        """A row for each cell that `wanted` masks. X is `features`, encoded."""
        telling: dict[tuple[int, int], dict[str, float]] = {}
        for row, label, unit, drop in self._drops(X, scores, wanted).to_numpy().tolist():
            telling.setdefault((int(row), int(label)), {})[self._name(int(unit), features, int(row))] = drop
        nearest: Any = self._searcher.kneighbors(X, _SEARCHED, return_distance=False)
        records = [
            (
                row,
                self._data.label_names[label],
                scores[row, label],
                telling.get((row, label), {}),
                nearest[row][self._data.Y[nearest[row], label] == 1][:_SHOWN].tolist(),
            )
            for row, label in np.argwhere(wanted).tolist()
        ]
        table = pd.DataFrame(records, columns=["row", "label", "score", "features", "training_rows"])
        return table.sort_values(["row", "score"], ascending=[True, False], ignore_index=True)

    def _training_row(self, row: int) -> str:
        wide, columns = self._features.wide, self._features.columns
        texts = (wide[at][row] for at in wide if columns[at].kind == "text" and wide[at][row])
        text = " ".join(next(texts, "").split())
        return f'{row} "{text[:_EXCERPT]}{"..." * (len(text) > _EXCERPT)}"' if text else str(row)

    def sentences(self, table: pd.DataFrame, n_rows: int) -> list[str]:
        """What `explain` gave, as one text for each row."""
        tags: list[list[str]] = [[] for _ in range(n_rows)]
        for row, label, _, features, rows in table.itertuples(index=False):
            reasons = ", ".join(f"{name} (+{drop:.3f})" for name, drop in features.items())
            examples = f"; like training rows {', '.join(map(self._training_row, rows))}" if rows else ""
            tags[row].append(f"{label}: {reasons or 'no single feature'}{examples}")
        return list(map(" | ".join, tags))
