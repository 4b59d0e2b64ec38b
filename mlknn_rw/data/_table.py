"""What every reader gives: a file's columns, before any is known to be a label or a feature."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from mlknn_rw.data._cells import MISSING, as_cells, as_text
from mlknn_rw.data._errors import CellError, DatasetError
from mlknn_rw.data._matrices import by_column, dense_column
from mlknn_rw.data._wording import fold, list_names, quote, suggest
from mlknn_rw.utils._types import Array, Matrix

# The key of `DataFrame.attrs` under which `Dataset.frame` keeps the names and kinds of its columns. They are
# one JSON string, since pandas copies `attrs` at every step.
KINDS_ATTRIBUTE = "mlknn_rw.kinds"
# The `dtype.kind` that each kind has in `Dataset.frame`.
_DTYPE_KINDS = {"number": "f", "date": "M", "duration": "m"}


@dataclass
class Origins:
    """The file and line that each row came from."""

    paths: list[Path]
    lines: list[Sequence[int]]
    unit: str = "line"

    def place(self, row: int) -> str:
        for path, lines in zip(self.paths, self.lines, strict=True):
            if row < len(lines):
                return f"{path}, {self.unit} {lines[row]}"
            row -= len(lines)
        raise IndexError(row)


@dataclass
class Table:
    """The rows of one file, or of a train and a test file in turn.

    A column is in `cells` if the file holds it as text, and otherwise in `frame` or in `values`.
    """

    names: list[str]
    origins: Origins
    # Numbers, and the codes of declared categories. A missing value is NaN.
    values: Matrix = None
    categories: dict[int, list[str]] = field(default_factory=dict)
    cells: dict[int, Sequence[str]] = field(default_factory=dict)
    frame: pd.DataFrame | None = None
    missing: frozenset[str] = MISSING
    # The unnamed first column that pandas and R write.
    index: Sequence[str] | None = None
    weights: Array | None = None
    # A bare matrix, whose columns the file does not name.
    is_nameless: bool = False
    # What the source says of itself: the kinds of columns by name, ARFF's @relation, and its labels.
    kinds: dict[str, Any] = field(default_factory=dict)
    relation: str = ""
    label_column: str | None = None
    labels: "Table | None" = None
    # The columns that are known to be features, and so are no identifiers.
    chosen: frozenset[str] = frozenset()
    # What a reader needs to read a second file as this one, as JSON values.
    layout: dict[str, Any] = field(default_factory=dict)
    notices: list[str] = field(default_factory=list)

    @property
    def path(self) -> Path:
        return self.origins.paths[0]

    @property
    def rows(self) -> int:
        return sum(map(len, self.origins.lines))

    @property
    def n_train(self) -> int | None:
        return len(self.origins.lines[0]) if len(self.origins.lines) == 2 else None

    @property
    def header_hint(self) -> str:
        """Ends a message that a row of data, taken for the names, would explain."""
        is_sheet = "separator" in self.layout and self.layout.get("header") is not False
        return ". If the first row is data, pass header=False" if is_sheet else ""

    @cached_property
    def _by_column(self) -> Matrix:
        return by_column(self.values)

    def column(self, column: int) -> Sequence[str] | pd.Series:
        """A column as the source holds it."""
        if column in self.cells:
            return list(self.cells[column])
        if self.frame is not None:
            return self.frame.iloc[:, column]
        return matrix_column(self._by_column, column, self.categories.get(column))

    def contents(self, column: int) -> Sequence[Any]:
        """A column as text, but for the cells that are lists or mappings."""
        return list(self.cells[column]) if column in self.cells else as_cells(self.column(column))

    def text(self, column: int) -> Sequence[str]:
        return list(self.cells[column]) if column in self.cells else list(map(as_text, self.column(column)))

    def coded(self, column: int) -> tuple[Array, list[str] | None]:
        """A column's numbers, or its codes and what they stand for. Each spelling has its own code."""
        if column not in self.cells:
            if self.frame is None:
                return dense_column(self._by_column, column), self.categories.get(column)
            if (series := self.frame.iloc[:, column]).dtype.kind in "biuf":
                return series.to_numpy(dtype=np.float64, na_value=np.nan), None
        cells = self.text(column)
        spellings = [cell for cell in dict.fromkeys(cells) if cell.lower() not in self.missing]
        codes = {cell: float(code) for code, cell in enumerate(spellings)}
        return np.array([codes.get(cell, np.nan) for cell in cells]), spellings

    def to_frame(self) -> pd.DataFrame:
        """Every column as the source holds it."""
        if self.frame is not None:
            return self.frame
        columns = {name: self.column(column) for column, name in enumerate(self.names)}
        return pd.DataFrame(({"": self.index} if self.index else {}) | columns)

    def error(self, column: int, error: CellError, advice: str = "") -> DatasetError:
        """The complaint about a cell, with its place."""
        cell, cells = as_text(error.cell), self.text(column)
        place = self.origins.place(cells.index(cell)) if cell in cells else self.path
        return DatasetError(
            f"{place}: column {quote(self.names[column])} is {quote(cell)}, {error.cause}{advice}"
        )

    def position(self, name: str) -> int | None:
        """Of the column with this name, or of the only one that differs from it just in case or spacing."""
        if name in self._exact:
            return self._exact[name]
        alike = self.alike.get(fold(name), [])
        return alike[0] if len(alike) == 1 else None

    def find(self, names: Sequence[str], asker: str) -> list[int]:
        """The position of each name. `asker` starts the complaint about one that is no column."""
        columns = []
        for name in names:
            if (column := self.position(name)) is not None:
                columns.append(column)
            elif "," in name and all(fold(part) in self.alike for part in name.split(",")):
                columns += self.find(name.split(","), asker)
            else:
                raise DatasetError(
                    f"{self.path}, header: {asker} {quote(name)}, which is not a column"
                    f"{suggest(name, self.names) or f'; the columns are {list_names(self.names)}'}"
                    f"{self.header_hint if name.isdecimal() else ''}"
                )
        return columns

    @cached_property
    def _exact(self) -> dict[str, int]:
        return {name: column for column, name in enumerate(self.names)}

    @cached_property
    def alike(self) -> dict[str, list[int]]:
        """The columns by their folded name."""
        alike: dict[str, list[int]] = {}
        for column, name in enumerate(self.names):
            alike.setdefault(fold(name), []).append(column)
        return alike


def matrix_column(X: Matrix, column: int, categories: list[str] | None, ordered: bool = False) -> pd.Series:
    """A column of `by_column(X)`. If that is sparse, so is this, unless it has categories besides 0 and 1."""
    values = dense_column(X, column)
    if sparse.issparse(X) and categories in (None, ["0", "1"]):
        return pd.Series(pd.arrays.SparseArray(values, fill_value=0.0))
    if categories is None:
        return pd.Series(values)
    codes = np.nan_to_num(values, nan=-1).astype(np.intp)
    return pd.Series(pd.Categorical.from_codes(codes, pd.Index(categories, dtype=object), ordered))


def as_pandas(value: Any) -> Any:
    """A polars frame or series as pandas', without the pyarrow that `to_pandas` needs. Else `value`."""
    if type(value).__module__.partition(".")[0] != "polars":
        return value
    if hasattr(value, "collect"):
        return as_pandas(value.collect())
    if hasattr(value, "get_columns"):
        return pd.DataFrame({series.name: as_pandas(series) for series in value.get_columns()})
    series = pd.Series(value.to_numpy() if value.dtype.is_numeric() else value.to_list(), name=value.name)
    return series.astype("category") if str(value.dtype).startswith(("Categorical", "Enum")) else series


def frame_table(frame: pd.DataFrame, origins: Origins | None = None) -> Table:
    origins = origins or Origins([Path("DataFrame")], [range(len(frame))], "position")
    table = Table(list(map(str, frame.columns.tolist())), origins)
    if frame.empty:
        raise DatasetError(f"{table.path}: it is empty")
    if len(table._exact) < len(table.names):
        twice = next(name for column, name in enumerate(table.names) if table._exact[name] != column)
        raise DatasetError(f"{table.path}: two columns are named {quote(twice)}")
    table.frame = frame
    if frame.attrs:  # pandas would copy them for every column that is looked at.
        table.frame = frame.copy(deep=False)
        table.frame.attrs = {}
    if KINDS_ATTRIBUTE in frame.attrs:
        names, kinds = json.loads(frame.attrs[KINDS_ATTRIBUTE])
        dtypes = dict(zip(table.names, frame.dtypes, strict=True))
        table.chosen = frozenset(names)
        # The owner may have converted a column since.
        table.kinds = {
            name: column
            for name, column in kinds.items()
            if name in dtypes and dtypes[name].kind == _DTYPE_KINDS.get(column["kind"], "O")
        }
    return table


def is_numbered(labels: list[Any]) -> bool:
    """Whether a DataFrame's columns are 0, 1, 2 and so on, as pandas names those of an array."""
    return labels == list(range(len(labels)))
