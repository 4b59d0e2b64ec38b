"""Reads multi-label LIBSVM files, and those of the Extreme Classification repository."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse

from mlknn_rw.data._errors import DatasetError
from mlknn_rw.data._limits import check_shape
from mlknn_rw.data._table import Origins, Table
from mlknn_rw.data._wording import quote
from mlknn_rw.data.readers._source import Source
from mlknn_rw.utils._types import Matrix

# An Extreme Classification file starts with its numbers of rows, features and labels.
_COUNTS = re.compile(r"\s*(\d{1,18})\s+(\d{1,18})\s+(\d{1,18})\s*")
_START = re.compile(r"[-+\d.,\s]*?(?<![^\s])(qid:\d+\s+)?\d+:[-+.\d][-+.\w]*+(?![^\s#])")
_SNIFFED_BYTES = 20_000
# scikit-learn skips a row with neither labels nor features, so it is given an explicit zero.
_EMPTY_ROW = " 1:0"


@dataclass
class _Part:
    X: Matrix
    labels: list[tuple[float, ...]]
    lines: list[int]
    declared: tuple[int, int] | None


def looks_like_libsvm(source: Source) -> bool:
    """Whether nothing but numbers comes before the first `index:value`."""
    lines = source.content[:_SNIFFED_BYTES].decode("utf-8-sig", "replace").splitlines()
    return _START.match("\n".join(line for line in lines if not line.startswith("#"))) is not None


def read_libsvm(sources: list[Source], like: Mapping[str, Any] | None) -> Table:
    notices: list[str] = []
    parts = [_read_part(source, notices) for source in sources]
    path, declared = sources[0].path, parts[0].declared
    if parts[-1].declared != declared:
        raise DatasetError(f"{sources[-1].path}: its counts of features and labels are not those of {path}")
    origins = Origins([source.path for source in sources], [part.lines for part in parts])
    # A second file may happen to use neither the lowest index nor the highest.
    earlier = like["layout"] if like else {}
    X, first = _features(path, parts, declared and declared[0], earlier)
    layout = {"first_index": first, "width": X.shape[1]}
    table = Table([f"x{column}" for column in range(X.shape[1])], origins, X, is_nameless=True, layout=layout)
    rows = [row for part in parts for row in part.labels]
    if not like or any(rows):
        table.labels = _labels(origins, rows, declared and declared[1])
    if not like and max(map(len, rows)) < 2:
        notices.append(f"{path}: no row has more than one label, so this may not be multi-label data")
    table.notices = notices
    return table


def _read_part(source: Source, notices: list[str]) -> _Part:
    path, lines = source.path, source.lines()
    if not lines[-1]:
        lines.pop()
    numbered = {
        number: line.partition("#")[0]
        for number, line in enumerate(lines, start=1)
        if not line.lstrip().startswith("#")
    }
    first = next((number for number, line in numbered.items() if line.strip()), None)
    if first is None:
        raise DatasetError(f"{path}: the file is empty")
    rows = {number: line for number, line in numbered.items() if line.strip()}
    declared = None
    if counts := _COUNTS.fullmatch(rows[first]):
        n_rows, declared = int(counts[1]), (int(counts[2]), int(counts[3]))
        del rows[first]
        if len(rows) < n_rows:
            rows = {number: line for number, line in numbered.items() if number > first}
        if len(rows) != n_rows or not rows:
            raise DatasetError(
                f"{path}, line {first}: declares {n_rows} rows, but {len(rows)} follow; is the file cut off?"
            )
    # This is how scikit-learn writes an empty row.
    elif empty := [number for number, line in numbered.items() if line == " "]:
        rows = {number: line for number, line in numbered.items() if line.strip() or line == " "}
        notices.append(f"{path}, line {empty[0]}: a lone space was read as a row with no label and all zeros")
    check_shape(path, len(rows), 1, dense=False, what="features or more")
    return _Part(*_parse(path, rows), list(rows), declared)


def _parse(path: Path, rows: dict[int, str]) -> tuple[Matrix, list[tuple[float, ...]]]:
    try:
        return _load(list(rows.values()))
    except (ValueError, OverflowError):
        rows = {number: _tidied(line) for number, line in rows.items()}
    try:
        return _load(list(rows.values()))
    except (ValueError, OverflowError) as error:
        numbers = list(rows)
        while len(numbers) > 1:  # scikit-learn does not say where.
            half = len(numbers) // 2
            numbers = numbers[half:] if _loads([rows[n] for n in numbers[:half]]) else numbers[:half]
        raise DatasetError(
            f"{path}, line {numbers[0]}: expected numbered labels and then index:value pairs, as in "
            f"'0,2 1:0.5 3:1'; found {quote(rows[numbers[0]])} ({quote(str(error))})"
        ) from None


def _load(lines: list[str]) -> tuple[Matrix, list[tuple[float, ...]]]:
    from sklearn.datasets import load_svmlight_file

    text = "\n".join(line if line.strip() else _EMPTY_ROW for line in lines)
    X, labels = load_svmlight_file(BytesIO(text.encode()), multilabel=True, zero_based=True)
    return X, labels


def _loads(lines: list[str]) -> bool:
    try:
        _load(lines)
    except (ValueError, OverflowError):
        return False
    return True


def _tidied(line: str) -> str:
    """scikit-learn needs the labels without spaces, and the indices in order."""
    pieces = line.split()
    start = next((position for position, piece in enumerate(pieces) if ":" in piece), len(pieces))
    labels = re.sub(r" ?, ?", ",", " ".join(pieces[:start])).strip(",")
    pairs = [pair for pair in pieces[start:] if not pair.startswith("qid:")]
    return " ".join([labels, *sorted(pairs, key=lambda pair: (pair.find(":"), pair))])


def _first_index(path: Path, lowest: float, highest: float, declared: int, what: str) -> int:
    """Whether a file that declares a count starts at 0, as it should, or at 1."""
    first = int(highest == declared and lowest >= 1)
    if lowest < 0 or highest - first >= declared:
        index = lowest if lowest < 0 else highest
        raise DatasetError(f"{path}: declares {declared} {what}s, but has {what} {index:.0f}")
    return first


def _features(
    path: Path, parts: list[_Part], declared: int | None, earlier: Mapping[str, Any]
) -> tuple[Matrix, int]:
    """The matrix, and the index of its first column."""
    indices = np.concatenate([part.X.indices for part in parts])
    if not len(indices):
        raise DatasetError(f"{path}: no row has an index:value pair")
    lowest, highest = int(indices.min()), int(indices.max())
    first = min(lowest, 1) if declared is None else _first_index(path, lowest, highest, declared, "feature")
    first = earlier.get("first_index", first)
    if lowest < first:
        raise DatasetError(f"{path}: has the index {lowest}, but the first file's indices start at {first}")
    width = max(declared or 0, highest + 1 - first, earlier.get("width", 0))
    check_shape(path, sum(len(part.lines) for part in parts), width, dense=False, what="features")
    matrices = [(part.X.data, part.X.indices - first, part.X.indptr) for part in parts]
    return sparse.vstack([sparse.csr_matrix(X, shape=(len(X[2]) - 1, width)) for X in matrices], "csr"), first


def _labels(origins: Origins, rows: list[tuple[float, ...]], declared: int | None) -> Table:
    path = origins.paths[0]
    used = np.array([label for row in rows for label in row])
    row_of = np.repeat(np.arange(len(rows)), list(map(len, rows)))
    if not len(used):
        raise DatasetError(f"{path}: no row has a label")
    if (wrong := ~np.isfinite(used) | (used != np.floor(used))).any():
        place = origins.place(row_of[wrong.argmax()])
        raise DatasetError(f"{place}: the label {used[wrong.argmax()]:g} is not a whole number")
    numbers = np.unique(used)
    check_shape(path, len(rows), declared or len(numbers), dense=True, what="labels")
    if declared is not None:
        numbers = np.arange(declared) + _first_index(path, numbers[0], numbers[-1], declared, "label")
    Y = np.zeros((len(rows), len(numbers)), dtype=np.int8, order="F")
    Y[row_of, np.searchsorted(numbers, used)] = 1
    return Table([f"{number:.0f}" for number in numbers], origins, Y)
