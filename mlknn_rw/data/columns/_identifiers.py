"""Tells the columns that name the rows from those that describe them.

The order of the rows plays no part, so that a sorted file has the features of a shuffled one.
"""

import re

import numpy as np
from scipy import sparse

from mlknn_rw.data._matrices import by_column, dense_column
from mlknn_rw.utils._arrays import dense
from mlknn_rw.utils._types import Array, Matrix

# Up to this many values may all differ by chance.
FEW = 10
_MANY = 30
_MOST_ROWS_EACH = 20
_HEAD_ROWS = 20
_NAME_PART = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|#")
_IDENTIFIERS = {"id", "uid", "uuid", "guid", "identifier", "rowid", "userid", "pmid"}
_COUNTERS = {"index", "idx", "row", "key", "no", "nr", "serial", "#", "unnamed"}
_OWNERS = {"patient", "subject", "participant", "person", "customer", "client", "user", "account", "session"}
# A quick test, since a table may have thousands of names.
_MAY_BE_NAMED = re.compile("|".join(["id", *sorted(_OWNERS)]))
_SERIAL = re.compile(r"([^\W\d]+[-_ #]?)\d+|(?:[\da-f]-?){16,}", re.IGNORECASE)
_REPEATS = ", and repeats; groups= keeps the rows that share a value in one fold"


def _parts(name: str) -> list[str]:
    return [part.lower() for part in _NAME_PART.findall(name)]


def is_named_like_one(name: str) -> bool:
    if not _MAY_BE_NAMED.search(name.lower()) or not (parts := _parts(name)):
        return False
    is_owner = parts[0] in _OWNERS and set(parts[1:]) <= {"no", "nr", "nbr", "number", "num", "code", "#"}
    return is_owner or parts[0] in _IDENTIFIERS or parts[-1] in _IDENTIFIERS


def find_identifiers(X: Matrix, names: list[str], categories: dict[int, list[str]]) -> dict[int, str]:
    """The columns that seem to be identifiers, each with the sign of that. It continues "The column"."""
    head = X[:_HEAD_ROWS]
    filled = np.flatnonzero(2 * np.ravel((head != 0).sum(axis=0)) >= head.shape[0])
    ordered = np.sort(dense(head[:, filled]), axis=0)
    is_varied = 2 * (1 + (np.diff(ordered, axis=0) != 0).sum(axis=0)) > len(ordered)
    suspects = sorted(
        {
            *filled[is_varied & ~(ordered > np.floor(ordered)).any(axis=0)].tolist(),
            *(column for column, name in enumerate(names) if is_named_like_one(name)),
            *(column for column, values in categories.items() if len(values) > FEW),
        }
    )
    block = by_column(X[:, suspects]) if sparse.issparse(X) else X[:, suspects]
    signs = {
        column: _sign(dense_column(block, position), names[column], categories.get(column))
        for position, column in enumerate(suspects)
    }
    return {column: sign for column, sign in signs.items() if sign}


def _sign(values: Array, name: str, categories: list[str] | None) -> str | None:
    values = values[np.isfinite(values)]
    if len(values) < 2 or (values != np.floor(values)).any():
        return None
    counts = np.unique(values, return_counts=True)[1]
    rows, distinct, parts = len(values), len(counts), _parts(name) or [""]
    repeats = _REPEATS if distinct < rows else ""
    # In a bag of words, "id" and "user" are words, which most rows lack.
    if is_named_like_one(name) and 2 * counts.max() <= rows:
        is_plain = parts[-1] in _IDENTIFIERS and set(parts[:-1]) <= _OWNERS
        if distinct > FEW or (is_plain and (distinct > 2 or not repeats)):
            return f"is named like an identifier{repeats}"
    if categories is None:
        if distinct == rows and (set(parts) <= _COUNTERS or (rows > FEW and parts[-1] in _COUNTERS)):
            return "differs in every row, and is named like an identifier"
        if distinct == rows > FEW and values.max() < values.min() + 2 * rows:
            return "numbers the rows, like an identifier"
    elif distinct > max(FEW, 0.9 * rows):
        return "is categorical, but hardly ever repeats, like an identifier"
    elif distinct > max(_MANY, rows / _MOST_ROWS_EACH) and _are_serials(categories):
        return f"holds serial numbers, like an identifier{repeats}"
    return None


def _are_serials(categories: list[str]) -> bool:
    """Such as P017 and P018, or hashes."""
    matches = list(map(_SERIAL.fullmatch, categories))
    return all(matches) and len({match[1] for match in matches if match}) == 1
