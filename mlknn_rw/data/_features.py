"""What files and DataFrames share: free text becomes word counts, and an identifier gets a notice."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from unicodedata import normalize

import numpy as np
from scipy import sparse

from mlknn_rw.data._wording import counted, quote
from mlknn_rw.utils._types import Array, Matrix

# A name and a surname are two words; free text has more.
_WORDS_IN_A_NAME = 2
_SAMPLE_CELLS = 2000
_WORD = re.compile(r"\w\w")
_MOST_PHRASES = 50
# Up to this many values may all differ, or all rise, by chance.
_FEW = 10
_HEAD_ROWS = 20
_NAME_PART = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|#")
_IDENTIFIER_NAMES = {"id", "uid", "uuid", "identifier", "rowid", "userid"}
_COUNTER_NAMES = {"index", "idx", "row", "key", "no", "nr", "serial", "#", "unnamed"}


@dataclass
class Features:
    """The feature columns of a table."""

    X: Matrix
    names: list[str]
    categorical: Array
    # By column: the cells of free text, and anything its author should be told.
    texts: dict[int, Sequence[str]] = field(default_factory=dict)
    remarks: dict[int, str] = field(default_factory=dict)

    def finish(self, how_to_drop: str, n_train: int | None = None) -> tuple[dict[str, Matrix], list[str]]:
        """The fields of a Dataset, with word counts in place of free text, and the notices."""
        remarks = dict(self.remarks)
        # A test file may number its rows afresh.
        for column, sign in _identifiers(self, n_train or self.X.shape[0]).items():
            remarks[column] = f"{sign}; it is kept as a feature unless you {how_to_drop}"
        blocks, names, origins = [], [], []
        start = 0
        for column in sorted(self.texts):
            counts, words = _count_words(self.texts[column])
            blocks += [sparse.csr_matrix(self.X[:, start:column]), counts]
            names += [*self.names[start:column], *(f"{self.names[column]}:{word}" for word in words)]
            origins += [*range(start, column), *[column] * len(words)]
            remarks[column] = f"is free text, and became the counts of {counted(len(words), 'word')}"
            start = column + 1
        origins += range(start, len(self.names))
        fields = {
            "X": sparse.hstack([*blocks, sparse.csr_matrix(self.X[:, start:])], "csr") if blocks else self.X,
            "feature_names": names + self.names[start:],
            "categorical": self.categorical[origins],
            "word_columns": np.isin(origins, list(self.texts)),
        }
        return fields, [f"column {quote(self.names[column])} {remarks[column]}" for column in sorted(remarks)]


def is_free_text(cells: Sequence[str]) -> bool:
    """Whether the cells, of which none is missing, have several words each and are mostly distinct."""
    return _has_several_words(cells) and 2 * len(set(cells)) > len(cells)


def remark_on_phrases(cells: Sequence[str]) -> str | None:
    """Explains a column that reads like free text, but repeats too much to be taken for it."""
    if (distinct := len(set(cells))) > _MOST_PHRASES and _has_several_words(cells):
        return f"is categorical, not free text, because its {len(cells)} cells hold only {distinct} texts"
    return None


def _has_several_words(cells: Sequence[str]) -> bool:
    sample = cells[:: len(cells) // _SAMPLE_CELLS + 1]
    pieces = [piece for piece in normalize("NFKC", " ".join(sample)).split() if any(map(str.isalpha, piece))]
    return len(pieces) > _WORDS_IN_A_NAME * len(sample) and any(map(_WORD.search, pieces))


def _count_words(cells: Sequence[str]) -> tuple[Matrix, list[str]]:
    from sklearn.feature_extraction.text import CountVectorizer

    counter = CountVectorizer(dtype=np.float64)
    counts = counter.fit_transform(normalize("NFKC", cell) for cell in cells)
    return counts, counter.get_feature_names_out().tolist()


def _identifiers(features: Features, rows: int) -> dict[int, str]:
    """The columns that seem to name the rows and not to describe them, each with the sign of that."""
    head = features.X[: min(rows, _HEAD_ROWS)]
    filled = np.asarray((head != 0).sum(axis=0)).ravel()
    suspects = [
        column
        for column, name in enumerate(features.names)
        if _is_named(name, _IDENTIFIER_NAMES)
        or (2 * filled[column] >= head.shape[0] and _is_varied_and_whole(dense_column(head, column)))
    ]
    block = features.X[:rows, suspects]
    block = block.tocsc() if sparse.issparse(block) else block
    signs = {
        column: _sign(dense_column(block, position), features.names[column], features.categorical[column])
        for position, column in enumerate(suspects)
    }
    return {column: sign for column, sign in signs.items() if sign}


def dense_column(values: Matrix, column: int) -> Array:
    return values[:, [column]].toarray().ravel() if sparse.issparse(values) else values[:, column]


def fill_in(X: Matrix, positions: list[int], columns: Array) -> Matrix:
    """`X` with these columns at those positions. A sparse matrix stays sparse."""
    if not sparse.issparse(X):
        X[:, positions] = columns
    elif positions:
        order = np.arange(X.shape[1])
        order[positions] = X.shape[1] + np.arange(len(positions))
        X = sparse.hstack([X, sparse.csr_matrix(columns)], "csr")[:, order]
    return X


def _is_named(name: str, words: set[str]) -> bool:
    parts = _NAME_PART.findall(name)
    return bool(parts) and (parts[0].lower() in words or parts[-1].lower() in words)


def _is_varied_and_whole(values: Array) -> bool:
    return not (values > np.floor(values)).any() and 2 * len(np.unique(values)) > len(values)


def _sign(values: Array, name: str, is_categorical: bool) -> str | None:
    values = values[np.isfinite(values)]
    if (values != np.floor(values)).any():
        return None
    rows, distinct = len(values), len(np.unique(values))
    if is_categorical and distinct > max(_FEW, 0.9 * rows):
        return "is categorical, but hardly ever repeats, like an identifier or a date"
    if distinct == rows > 1 and _is_named(name, _IDENTIFIER_NAMES | _COUNTER_NAMES):
        return "differs in every row, and is named like an identifier"
    if distinct == rows > _FEW:
        rises = values[1:] > values[:-1]
        if rises.all() or not rises.any() or values.max() < values.min() + 2 * rows:
            return "numbers the rows, like an identifier"
    if distinct > _FEW and _is_named(name, _IDENTIFIER_NAMES):
        return "is named like an identifier, and repeats, so it may be meant for groups="
    return None
