"""Turns a typed table into numbers. All that is learnt is held as plain values, so that it can be saved."""

import json
from collections.abc import Iterable
from itertools import chain
from typing import Any

import numpy as np
from scipy import sparse

from mlknn_rw.data._cells import as_text, in_order, is_number, position_in, positions_of, to_number
from mlknn_rw.data._features import Features
from mlknn_rw.data._matrices import by_column, dense_column, recoded, with_columns
from mlknn_rw.data.columns._words import are_sequences, characters, words
from mlknn_rw.utils._arrays import dense
from mlknn_rw.utils._types import Array, Matrix

UNSEEN = -1


class Encoding:
    """What some rows show of their columns: the categories, words and tags, and the range of each time.

    With `as_read`, categories keep the codes that they have and times stay in milliseconds.
    `sources` has the column that each feature comes from, and `categorical` and `words` mask the features.
    """

    def __init__(self, features: Features, *, as_read: bool = False) -> None:
        self.names, self.columns = features.names, features.columns
        kinds = {at: column.kind for at, column in self.columns.items()}
        self.is_sparse = sparse.issparse(features.matrix) or not {"text", "tags"}.isdisjoint(kinds.values())
        self.categories = dict(features.categories)
        self.ranges: dict[int, tuple[float, float]] = {}
        learnt = [] if as_read else [at for at in kinds if at not in features.declared]
        matrix = by_column(features.matrix) if learnt else None
        for at in learnt:
            values = dense_column(matrix, at)
            values = values[~np.isnan(values)]
            if kinds[at] == "category":
                seen = [features.categories[at][code] for code in np.unique(values).astype(np.intp)]
                self.categories[at] = seen if at in features.ordered else in_order(seen)
            elif kinds[at] in ("date", "duration") and len(values):
                self.ranges[at] = float(values.min()), float(np.ptp(values)) or 1.0

        self.in_characters = [
            at for at in features.wide if kinds[at] == "text" and are_sequences(features.wide[at].tolist())
        ]
        self.terms = {
            at: list(map(str, range(values.shape[1])))
            if kinds[at] == "vector"
            else sorted(set(chain.from_iterable(self._pieces(at, values))))
            for at, values in features.wide.items()
        }
        self._codes: dict[int, dict[str, int]] = {}

        widths = np.ones(len(self.names), dtype=np.intp)
        widths[list(self.terms)] = list(map(len, self.terms.values()))
        counted = sorted(features.counts)
        if counted and not as_read:
            widths[counted] = np.ravel((features.matrix[:, counted] != 0).sum(axis=0)) > 0
        self.sources = np.repeat(np.arange(len(widths)), widths)
        self.categorical = self._mask(at for at in kinds if kinds[at] == "category")
        self.words = self._mask([*counted, *(at for at in features.wide if kinds[at] == "text")])

    def __getstate__(self) -> dict[str, Any]:
        """A vocabulary is one string, since skops takes hundreds of bytes for each item of a list."""
        terms, categories = (
            {at: json.dumps(values) for at, values in lists.items()}
            for lists in (self.terms, self.categories)
        )
        return vars(self) | {"terms": terms, "categories": categories, "_codes": {}}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        self.terms, self.categories = (
            {at: json.loads(text) for at, text in state[key].items()} for key in ("terms", "categories")
        )

    def _positions(self, at: int) -> dict[str, int]:
        """Of a column's categories, tags or words."""
        if at not in self._codes:
            known = self.terms[at] if at in self.terms else self.categories[at]
            is_text = self.columns[at].kind == "text"
            self._codes[at] = (
                {word: code for code, word in enumerate(known)} if is_text else positions_of(known)
            )
        return self._codes[at]

    def _mask(self, columns: Iterable[int]) -> Array:
        mask = np.zeros(len(self.names), dtype=bool)
        mask[list(columns)] = True
        return mask[self.sources]

    def feature_names(self) -> list[str]:
        names = []
        for at in np.unique(self.sources).tolist():
            name = self.names[at]
            names += [f"{name}:{term}" for term in self.terms[at]] if at in self.terms else [name]
        return names

    def encode(self, features: Features) -> Matrix:
        """`features` has the same columns. A missing value is NaN. The result may be `features.matrix`."""
        X = with_columns(features.matrix, self._changed_columns(features))
        blocks = [self._block(at, features.wide[at]) for at in self.terms]
        if not self.is_sparse:
            X = np.hstack([dense(X), *blocks]) if blocks else dense(X)
        elif blocks or not sparse.issparse(X):
            X = sparse.hstack(list(map(sparse.csr_matrix, [X, *blocks])), "csr")
        if not blocks and len(self.sources) == len(self.names):
            return X
        order, end = self.sources.copy(), len(self.names)
        for at, terms in self.terms.items():
            start = self.sources.searchsorted(at)
            order[start : start + len(terms)] = np.arange(end, end := end + len(terms))
        return X[:, order].sorted_indices() if self.is_sparse else X.take(order, axis=1)

    def _changed_columns(self, features: Features) -> dict[int, Array]:
        categories = []
        if features.categories != self.categories:
            differing = {*features.categories, *self.categories}
            categories = [
                at for at in differing if not _agree(features.categories.get(at), self.categories.get(at))
            ]
        matrix = by_column(features.matrix) if categories or self.ranges else None
        changed = {at: (dense_column(matrix, at) - low) / span for at, (low, span) in self.ranges.items()}
        for at in categories:
            changed[at] = self._recoded(at, dense_column(matrix, at), features.categories.get(at))
        return changed

    def _recoded(self, at: int, codes: Array, values: list[str] | None) -> Array:
        if values is None:
            numbers, places = np.unique(codes, return_inverse=True)
            codes, values = np.where(np.isnan(codes), np.nan, places), list(map(as_text, numbers))
        if at not in self.categories:
            return recoded(codes, [to_number(value) if is_number(value) else UNSEEN for value in values])
        known = self._positions(at)
        # Only the values of these rows, since one row must be quick to encode.
        present = np.unique(codes[~np.isnan(codes)])
        places = np.where(np.isnan(codes), np.nan, present.searchsorted(codes))
        return recoded(places, [position_in(known, values[int(code)]) for code in present])

    def _pieces(self, at: int, values: Array) -> Iterable[Iterable[str]]:
        if self.columns[at].kind == "tags":
            return values
        return map(characters if at in self.in_characters else words, values)

    def _block(self, at: int, values: Array) -> Matrix:
        if (kind := self.columns[at].kind) == "vector":
            return values
        columns: list[int] = []
        codes, ends = self._positions(at), [0]
        for pieces in self._pieces(at, values):
            if kind == "tags":
                columns += {position_in(codes, tag) for tag in pieces} - {UNSEEN}
            else:
                columns += [codes[piece] for piece in pieces if piece in codes]
            ends.append(len(columns))
        shape = (len(values), len(self.terms[at]))
        counts = sparse.csr_matrix(
            (np.ones(len(columns)), np.array(columns, dtype=np.intp), ends), shape=shape
        )
        counts.sum_duplicates()
        return counts


def _agree(ours: list[str] | None, theirs: list[str] | None) -> bool:
    """Whether two columns code their categories alike. Numbers with no list are their own codes."""
    return ours == theirs or (ours is None and theirs == ["0", "1"])
