"""Reads dense and sparse ARFF files."""

import math
import re
from array import array
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from functools import partial
from itertools import islice
from operator import call

import numpy as np
from scipy import sparse

from mlknn_rw.data._cells import MISSING, is_number
from mlknn_rw.data._errors import DatasetError
from mlknn_rw.data._limits import check_shape
from mlknn_rw.data._table import Origins, Table
from mlknn_rw.data._wording import fold, list_names, quote
from mlknn_rw.data.columns._times import from_milliseconds
from mlknn_rw.data.readers._arff_header import (
    Attribute,
    read_header,
    split_tokens,
    split_values,
    strip_comment,
    unquote,
)
from mlknn_rw.data.readers._source import Source
from mlknn_rw.utils._types import Array, Matrix

_MISSING = ("?", "")
_WEIGHT = re.compile(r"(?<=[\s,}])\{\s*[\d.eE+-]+\s*\}$")


def read_arff(source: Source, first_rows: int | None = None) -> Table:
    """At most `first_rows` rows."""
    path, lines = source.path, source.lines()
    header = read_header(path, lines)
    numbered = dict(islice(_data_rows(lines, header.data_line), first_rows))
    if not numbered:
        raise DatasetError(f"{path}, line {header.data_line}: no rows follow @data")
    rows, origins = list(numbered.values()), Origins([path], [list(numbered)])
    weights = _take_weights(rows, origins)

    names, attributes = list(header.attributes), list(header.attributes.values())
    is_sparse = any(row.startswith("{") for row in rows)
    check_shape(path, len(rows), len(names), dense=not is_sparse)
    parser = _RowParser(names, attributes)
    table = Table(
        names,
        origins,
        (_sparse_values if is_sparse else _dense_values)(parser, rows, origins),
        {column: attribute.values for column, attribute in enumerate(attributes) if attribute.values},
        # A bare ? is already missing, so one that is left was quoted.
        missing=MISSING - {"?"},
        weights=weights,
        relation=header.relation,
    )
    for column, codes in parser.strings.items():
        strings = list(codes)
        table.cells[column] = [strings[int(code)] for code in np.nan_to_num(table.coded(column)[0])]
    for column in (column for column, attribute in enumerate(attributes) if attribute.kind == "date"):
        dates = from_milliseconds(table.coded(column)[0], "datetime64").tolist()
        table.cells[column] = [date.isoformat() if isinstance(date, datetime) else "" for date in dates]
    return table


def _take_weights(rows: list[str], origins: Origins) -> Array | None:
    """Removes the {2} that may end a row. None if every row counts once."""
    weights = np.ones(len(rows))
    for at, row in enumerate(rows):
        if row.endswith("}") and (weight := _WEIGHT.match(row, max(row.rfind("{"), 0))):
            rows[at], text = row[: weight.start()].rstrip().removesuffix(",").rstrip(), weight[0].strip("{ }")
            if not is_number(text) or not 0 <= float(text) < math.inf:
                raise DatasetError(f"{origins.place(at)}: the row's weight is {text}; it must be 0 or more")
            weights[at] = float(text)
    return None if (weights == 1).all() else weights


def _data_rows(lines: list[str], data_line: int) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(map(strip_comment, lines[data_line:]), start=data_line + 1):
        if line.strip(", \t"):
            yield number, line


class _RowParser:
    """Tries each row with bare `float` and dictionary look-ups, and goes cell by cell only if that fails."""

    def __init__(self, names: list[str], attributes: list[Attribute]) -> None:
        self.names, self.attributes = names, attributes
        self.codes = [{value: float(code) for code, value in enumerate(one.values)} for one in attributes]
        # The strings are coded as they come. Code 0, which a sparse row omits, is the empty one.
        self.strings = {column: {"": 0} for column, one in enumerate(attributes) if one.kind == "string"}
        self.quick = list(map(self._quick, range(len(names))))

    def _quick(self, column: int) -> Callable[[str], float]:
        if self.attributes[column].kind == "numeric":
            return float
        if self.attributes[column].kind != "nominal":
            return partial(self._cell, column)
        # Written bare, a value such as ? or 'a' means something else.
        codes = self.codes[column].items()
        return {
            value: code for value, code in codes if value not in _MISSING and value[0] not in "'\""
        }.__getitem__

    def dense(self, row: str) -> list[float]:
        cells = split_values(row)
        width = len(self.names)
        if len(cells) < width and all(cells[:-1]):  # Weka also takes tabs and spaces as separators.
            spaced = [split_tokens(row), [cell.strip() for cell in row.split("\t")]]
            cells = next(
                (other for other in spaced if len(other) == width), cells if cells[1:] else spaced[0]
            )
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
        entries = [entry.split() for entry in split_values(row[1:-1]) if entry]
        if any(len(entry) != 2 for entry in entries):
            entries = [pair for entry in split_values(row[1:-1]) if entry for pair in _pairs(entry)]
        for entry in entries:
            if len(entry) != 2 or not entry[0].isdecimal():
                raise ValueError(f"expected an index and a value, found {quote(' '.join(entry))}")
        columns = [int(index) for index, _ in entries]
        if max(columns, default=0) >= len(self.names):
            raise ValueError(f"index {max(columns)} is past the last attribute, {len(self.names) - 1}")
        if len(set(columns)) < len(columns):
            raise ValueError(f"index {Counter(columns).most_common(1)[0][0]} appears twice")
        cells = [cell for _, cell in entries]
        try:
            return columns, list(map(call, map(self.quick.__getitem__, columns), cells))
        except (KeyError, ValueError):
            return columns, list(map(self._cell, columns, cells))

    def _cell(self, column: int, cell: str) -> float:
        if cell in _MISSING:
            return math.nan
        text, codes = unquote(cell), self.codes[column]
        attribute = self.attributes[column]
        if attribute.kind == "string":
            return self.strings[column].setdefault(text.strip(), len(self.strings[column]))
        if attribute.kind != "nominal":
            try:
                return attribute.parse(text)
            except ValueError:
                expected = "a date in the declared pattern" if attribute.kind == "date" else "a number"
                cause = f"not {expected} (a missing value is written ?)"
        elif text in codes:
            return codes[text]
        else:
            alike = [code for value, code in codes.items() if _loosely(value) == _loosely(text)]
            if len(alike) == 1:
                return alike[0]
            cause = f"not one of its declared values ({list_names(list(codes))})"
        raise ValueError(f"attribute {quote(self.names[column])} is {quote(text)}, {cause}")


def _pairs(entry: str) -> list[list[str]]:
    """The indices and values between two commas: several, if spaces alone separate them."""
    tokens = split_tokens(entry)
    if len(tokens) % 2 == 0 and all(map(str.isdecimal, tokens[::2])):
        return [tokens[start : start + 2] for start in range(0, len(tokens), 2)]
    return [entry.split(maxsplit=1)]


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
