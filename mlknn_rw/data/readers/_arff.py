"""Reads dense and sparse ARFF files."""

import math
from array import array
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from operator import call
from pathlib import Path

import numpy as np
from scipy import sparse

from mlknn_rw.data._dataset import DatasetError
from mlknn_rw.data._limits import check_shape
from mlknn_rw.data.readers._arff_header import (
    merge_categories,
    read_header,
    split_values,
    strip_comment,
    unquote,
)
from mlknn_rw.data.readers._table import Columns, Origins, fold, list_names, quote, read_lines
from mlknn_rw.utils._types import Array, Matrix

_MISSING = ("?", "")


def read_arff(paths: list[Path], first_rows: int | None = None) -> Columns:
    """The rows of the files in turn, or at most `first_rows` of each."""
    headers = []
    rows: list[str] = []
    origins = Origins(paths, [])
    for path in paths:
        lines = read_lines(path)
        header = read_header(path, lines)
        numbered = dict(islice(_data_rows(lines, header.data_line), first_rows))
        if not numbered:
            raise DatasetError(f"{path}, line {header.data_line}: no rows follow @data")
        headers.append(header)
        rows.extend(numbered.values())
        origins.lines.append(list(numbered))

    names = list(headers[0].attributes)
    is_sparse = any(row.startswith("{") for row in rows)
    check_shape(paths[0], len(rows), len(names), dense=not is_sparse)
    categories = merge_categories(headers, is_sparse=is_sparse)
    parser = _RowParser(names, categories)
    values = (_sparse_values if is_sparse else _dense_values)(parser, rows, origins)
    return Columns(names, values, categories, origins, headers[0].relation)


def _data_rows(lines: list[str], data_line: int) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(map(strip_comment, lines[data_line:]), start=data_line + 1):
        if line.strip(", \t"):
            yield number, line


class _RowParser:
    """Tries each row with bare `float` and dictionary look-ups, and goes cell by cell only if that fails."""

    def __init__(self, names: list[str], categories: list[list[str] | None]) -> None:
        self.names = names
        self.codes = [
            None if values is None else {value: float(code) for code, value in enumerate(values)}
            for values in categories
        ]
        self.quick: list[Callable[[str], float]] = [
            float if codes is None else codes.__getitem__ for codes in self.codes
        ]

    def dense(self, row: str) -> list[float]:
        cells = split_values(row)
        width = len(self.names)
        if len(cells) == 1:  # Weka also takes tabs and spaces as separators.
            cells = row.split("\t" if "\t" in row else None)
        if len(cells) > width and not any(cells[width:]):
            del cells[width:]
        if len(cells) != width:
            raise ValueError(f"expected {width} values, found {len(cells)}; the row is ragged or cut off")
        try:
            return list(map(call, self.quick, cells))
        except (KeyError, ValueError):
            return [self._cell(column, cell) for column, cell in enumerate(cells)]

    def sparse(self, row: str) -> tuple[Sequence[int], list[float]]:
        if not row.startswith("{"):
            return range(len(self.names)), self.dense(row)
        if not row.endswith("}"):
            raise ValueError("the sparse row has no closing brace; it is cut off")
        entries = [entry.split(maxsplit=1) for entry in split_values(row[1:-1]) if entry]
        for entry in entries:
            if len(entry) != 2 or not entry[0].isdecimal():
                raise ValueError(f"expected an index and a value, found {quote(' '.join(entry))}")
        columns = [int(index) for index, _ in entries]
        if max(columns, default=0) >= len(self.names):
            raise ValueError(f"index {max(columns)} is past the last attribute, {len(self.names) - 1}")
        if len(set(columns)) < len(columns):
            raise ValueError(f"index {max(columns, key=columns.count)} appears twice")
        cells = [cell for _, cell in entries]
        try:
            return columns, list(map(call, map(self.quick.__getitem__, columns), cells))
        except (KeyError, ValueError):
            return columns, list(map(self._cell, columns, cells))

    def _cell(self, column: int, cell: str) -> float:
        if cell in _MISSING:
            return math.nan
        text, codes = unquote(cell), self.codes[column]
        if codes is None:
            try:
                return float(text)
            except ValueError:
                cause = "not a number (a missing value is written ?)"
        elif text in codes:
            return codes[text]
        else:
            alike = [code for value, code in codes.items() if _loosely(value) == _loosely(text)]
            if len(alike) == 1:
                return alike[0]
            cause = f"not one of its declared values ({list_names(list(codes))})"
        raise ValueError(f"attribute {quote(self.names[column])} is {quote(text)}, {cause}")


def _loosely(value: str) -> float | str:
    """Makes `1.0` the declared `1`, and `Yes` the declared `yes`."""
    try:
        return float(value)
    except ValueError:
        return fold(value)


def _dense_values(parser: _RowParser, rows: list[str], origins: Origins) -> Array:
    values = np.empty((len(rows), len(parser.names)))
    for position, row in enumerate(rows):
        try:
            values[position] = parser.dense(row)
        except ValueError as error:
            raise DatasetError(f"{origins.place(position)}: {error}") from None
    return values


def _sparse_values(parser: _RowParser, rows: list[str], origins: Origins) -> Matrix:
    values, columns, row_ends = array("d"), array("i"), [0]
    for position, row in enumerate(rows):
        try:
            row_columns, row_values = parser.sparse(row)
        except ValueError as error:
            raise DatasetError(f"{origins.place(position)}: {error}") from None
        columns.extend(row_columns)
        values.extend(row_values)
        row_ends.append(len(values))
    shape = (len(rows), len(parser.names))
    return sparse.csr_matrix((np.asarray(values), np.asarray(columns), row_ends), shape=shape)
