"""The typed table: the feature columns of a `Table`, each read as its kind."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from mlknn_rw.data._cells import as_text
from mlknn_rw.data._errors import CellError, DatasetError
from mlknn_rw.data._matrices import by_column, dense_column, first_infinite, with_columns
from mlknn_rw.data._table import KINDS_ATTRIBUTE, Table, matrix_column
from mlknn_rw.data._wording import quote
from mlknn_rw.data.columns._column import CATEGORY, NUMBER, Column, Reading, as_column, read_column
from mlknn_rw.data.columns._guess import MIXED_UNITS
from mlknn_rw.data.columns._identifiers import find_identifiers, is_named_like_one
from mlknn_rw.data.columns._numbers import decimal_marks
from mlknn_rw.data.columns._times import from_milliseconds
from mlknn_rw.utils._types import Array, Matrix

_TIME_DTYPES = {"date": "datetime64", "duration": "timedelta64"}
_WIDE_KINDS = ("text", "tags", "vector")


@dataclass
class Features:
    """Feature columns, by position. Unlike a DataFrame, it is quick with thousands of sparse ones."""

    names: list[str]
    # Numbers, category codes and milliseconds, as a C-ordered array or CSR matrix. A missing value is NaN.
    matrix: Matrix
    # Those that are not plain numbers.
    columns: dict[int, Column] = field(default_factory=dict)
    # What the codes stand for. A category with no entry has numbers that stand for themselves.
    categories: dict[int, list[str]] = field(default_factory=dict)
    # The categories whose codes the source fixed, as ARFF does, and those whose order has a meaning.
    declared: frozenset[int] = frozenset()
    ordered: frozenset[int] = frozenset()
    # Texts, tuples of tags and vectors, which give many features each. `matrix` has zeros in their place.
    wide: dict[int, Array] = field(default_factory=dict)
    # The numbers that their owner made by counting a word.
    counts: frozenset[int] = frozenset()

    def __len__(self) -> int:
        return self.matrix.shape[0]

    @property
    def kinds(self) -> dict[str, str]:
        kinds = dict.fromkeys(self.names, "number")
        kinds.update((self.names[at], column.kind) for at, column in self.columns.items())
        return kinds

    def take(self, rows: Any) -> "Features":
        """A copy of some rows."""
        # An unpickled dtype is not NumPy's own object; validation would then copy, which defeats sharing.
        matrix = self.matrix[rows].astype(np.float64)
        return replace(self, matrix=matrix, wide={at: values[rows] for at, values in self.wide.items()})

    def select(self, kept: list[int]) -> "Features":
        new = {old: at for at, old in enumerate(kept)}

        def moved(entries: Mapping[int, Any]) -> dict[int, Any]:
            return {new[old]: entry for old, entry in entries.items() if old in new}

        sets = {key: getattr(self, key) for key in ("declared", "ordered", "counts")}
        return Features(
            [self.names[old] for old in kept],
            _standard(self.matrix[:, kept]),
            moved(self.columns),
            moved(self.categories),
            wide=moved(self.wide),
            **{key: frozenset(new[old] for old in olds if old in new) for key, olds in sets.items()},
        )

    def to_frame(self) -> pd.DataFrame:
        matrix, columns = by_column(self.matrix), {}
        for at in range(len(self.names)) if sparse.issparse(matrix) else self.columns:
            kind = self.columns.get(at, NUMBER).kind
            if at in self.wide:
                columns[at] = pd.Series(list(self.wide[at]), dtype=object)
            elif kind in _TIME_DTYPES:
                columns[at] = pd.Series(from_milliseconds(dense_column(matrix, at), _TIME_DTYPES[kind]))
            elif kind == "category" and at not in self.categories and not sparse.issparse(matrix):
                columns[at] = pd.Series(matrix[:, at]).astype("category").cat.rename_categories(as_text)
            else:
                columns[at] = matrix_column(matrix, at, self.categories.get(at), at in self.ordered)
        numbers = [at for at in range(len(self.names)) if at not in columns]
        parts = [pd.DataFrame(matrix[:, numbers], columns=numbers)] if numbers else []
        frame = pd.concat([*parts, pd.DataFrame(columns)], axis=1).sort_index(axis=1)
        frame.columns = pd.Index(self.names)
        kinds = {
            self.names[at]: column.to_json() for at, column in self.columns.items() if column != CATEGORY
        }
        frame.attrs[KINDS_ATTRIBUTE] = json.dumps([self.names, kinds])
        return frame


def matrix_features(X: Any, names: list[str] | None, categorical: Array | None) -> Features:
    """A matrix's categories are codes already. A dense one is not copied."""
    coded = [] if categorical is None else np.flatnonzero(categorical).tolist()
    names = names or [f"x{at}" for at in range(X.shape[1])]
    return Features(names, _standard(X), dict.fromkeys(coded, CATEGORY), declared=frozenset(coded))


def _standard(X: Matrix) -> Matrix:
    if not sparse.issparse(X):
        return np.ascontiguousarray(X, dtype=np.float64)
    X = sparse.csr_matrix(X, dtype=np.float64, copy=True)
    X.sum_duplicates()
    X.eliminate_zeros()
    return X


def told_kinds(table: Table, kinds: Mapping[Any, Any] | None) -> dict[int, Column]:
    """The kinds that the caller or the source gives, by position in `table`."""
    if kinds is not None and not isinstance(kinds, Mapping):
        raise DatasetError(f"{table.path}: kinds= must map columns to kinds, as in {{'zip': 'category'}}")
    given = {at: kind for name, kind in table.kinds.items() if (at := table.position(name)) is not None}
    for name, kind in (kinds or {}).items():
        given |= dict.fromkeys(table.find([str(name)], "kinds= names"), kind)
    try:
        return {at: as_column(kind) for at, kind in given.items()}
    except ValueError as error:
        raise DatasetError(f"{table.path}: {error}") from None


def read_features(
    table: Table, positions: list[int], told: Mapping[int, Column]
) -> tuple[Features, list[str]]:
    """These columns of the table, and remarks on them. The kind of one that is not `told` is guessed."""
    matrix, as_they_are = _numbers(table, positions, told)
    features = Features([table.names[position] for position in positions], matrix)
    marks = decimal_marks(
        (table.cells[p] for p in positions if p in table.cells), table.layout.get("separator")
    )
    narrow: dict[int, Array] = {}
    remarks, declared, ordered = [], set(), set()
    for at, position in enumerate(positions):
        if position in as_they_are:
            column = told.get(position) or (CATEGORY if position in table.categories else NUMBER)
            if column.kind == "category":
                declared.add(at)
            if position in table.categories:
                features.categories[at] = table.categories[position]
            column = NUMBER if column.kind == "number" and column.unit is None else column
        else:
            reading = _read(table, position, told.get(position), marks)
            column = reading.column
            (features.wide if column.kind in _WIDE_KINDS else narrow)[at] = reading.values
            if reading.categories is not None:
                features.categories[at] = reading.categories
            if reading.is_ordered:
                ordered.add(at)
            remarks += [f"column {quote(features.names[at])} {remark}" for remark in reading.remarks]
        if column.kind != "number" or column.unit or column.marks:
            features.columns[at] = column
    features.matrix = _standard(with_columns(matrix, narrow))
    features.declared, features.ordered = frozenset(declared), frozenset(ordered)
    if infinite := first_infinite(features.matrix):
        raise DatasetError(
            f"{table.origins.place(infinite[0])}: column {quote(features.names[infinite[1]])} is infinite; "
            "use a finite number or a missing value"
        )
    return features, remarks


def _read(table: Table, position: int, told: Column | None, marks: dict[str, str]) -> Reading:
    name, source = table.names[position], table.column(position)
    try:
        reading = read_column(source, told, table.missing, marks)
    except CellError as error:
        if told is None and is_named_like_one(name):
            return read_column(source, CATEGORY, table.missing, marks)
        advice = "" if told else ". Or drop the column, or give its kind in kinds="
        raise table.error(position, error, advice) from None
    except OverflowError:
        raise DatasetError(f"{table.path}: column {quote(name)} has a number that is too large") from None
    if isinstance(source, pd.Series) and isinstance(source.dtype, pd.SparseDtype) and source.hasnans:
        reading.remarks.append(
            "is sparse, but what it omits is NaN, and so is missing; use fillna(0) for zeros"
        )
    return reading


def _numbers(table: Table, positions: list[int], told: Mapping[int, Column]) -> tuple[Matrix, set[int]]:
    """A matrix of the columns that need no reading, with zeros for the rest; and those columns."""

    def may_be(position: int, *kinds: str) -> bool:
        return position not in told or told[position].kind in kinds

    if table.values is not None:
        typed = (position for position in positions if position not in table.cells)
        plain = {p for p in typed if may_be(p, "category" if p in table.categories else "number")}
        matrix = table.values[:, positions]
        # The others are about to be replaced, or to stand for text.
        others = {at: np.zeros(table.rows) for at, p in enumerate(positions) if p not in plain}
        return with_columns(matrix, others), plain
    if table.frame is None:
        return np.zeros((table.rows, len(positions))), set()
    dtypes = table.frame.dtypes.tolist()
    omitting = {p for p in positions if _omits_zeros(dtypes[p]) and may_be(p, "number", "category")}
    if omitting:
        return _sparse_columns(table.frame, positions, omitting), omitting
    is_plain = [
        isinstance(dtypes[p], np.dtype) and dtypes[p].kind in "iuf" and may_be(p, "number") for p in positions
    ]
    taken = np.array(positions)[is_plain]
    matrix = np.zeros((table.rows, len(positions)))
    matrix[:, is_plain] = table.frame.iloc[:, taken].to_numpy(dtype=np.float64)
    return matrix, set(taken.tolist())


def _omits_zeros(dtype: Any) -> bool:
    is_sparse = isinstance(dtype, pd.SparseDtype) and dtype.kind in "biuf"
    return is_sparse and pd.notna(dtype.fill_value) and dtype.fill_value == 0


def _sparse_columns(frame: pd.DataFrame, positions: list[int], taken: set[int]) -> Matrix:
    nothing, columns = pd.arrays.SparseArray([], fill_value=0), [column.array for _, column in frame.items()]
    arrays = [columns[position] if position in taken else nothing for position in positions]
    values = np.concatenate([array.sp_values for array in arrays], dtype=np.float64)
    rows = np.concatenate([array.sp_index.to_int_index().indices for array in arrays])
    ends = np.cumsum([0, *(array.npoints for array in arrays)])
    return sparse.csc_matrix((values, rows, ends), shape=(len(frame), len(positions))).tocsr()


def choose_features(
    table: Table, positions: list[int], told: Mapping[int, Column], *, keep_all: bool = False
) -> tuple[Features, list[str], list[str]]:
    """As `read_features`, less the identifiers; their names come last. With `keep_all` they get a remark."""
    features, remarks = read_features(table, positions, told)
    if table.chosen.issuperset(features.names):
        return features, remarks, []
    # A test file may number its rows afresh.
    rows = features.matrix[: table.n_train] if table.n_train else features.matrix
    signs = {
        at: sign
        for at, sign in find_identifiers(rows, features.names, features.categories).items()
        if positions[at] not in told
        and features.names[at] not in table.chosen
        and features.columns.get(at, CATEGORY) == CATEGORY
    }
    names = [features.names[at] for at in signs]
    # Columns with no other beside them, such as ranks, are there to be learnt from.
    keep_all = keep_all or (len(signs) == len(positions) and not any(map(is_named_like_one, names)))
    fate = (
        "it is kept as a feature unless you name it in drop="
        if keep_all
        else "it is left out unless kinds= names it"
    )
    about = [f"column {quote(name)} " for name in names]
    remarks = [remark for remark in remarks if MIXED_UNITS in remark or not remark.startswith(tuple(about))]
    remarks += [f"{start}{sign}; {fate}" for start, sign in zip(about, signs.values(), strict=True)]
    if keep_all or not signs:
        return features, remarks, []
    if len(signs) == len(positions):
        raise DatasetError(f"{table.path}: no feature is left, because {remarks[-1]}")
    return features.select([at for at in range(len(positions)) if at not in signs]), remarks, names
