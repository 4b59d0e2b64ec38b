"""What every reader gives: a file's columns, before any is known to be a label or a feature."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import zip_longest
from pathlib import Path

import numpy as np
from scipy import sparse

from mlknn_rw.data._cells import MISSING
from mlknn_rw.data._dataset import DatasetError
from mlknn_rw.data._features import dense_column
from mlknn_rw.data._wording import fold, list_names, quote, suggest
from mlknn_rw.utils._types import Array, Matrix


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
class LabelMatrix:
    """Labels of shape (rows, labels), with their names. A cell is one of the outcomes in `_unknown`."""

    Y: Array
    names: list[str]
    # What holds them, for messages.
    holder: str = "the file"


class DateCell(str):
    """A cell that a workbook holds as a date, in ISO form."""


@dataclass
class RawTable:
    """The rows of one file, or of a train and a test file in turn."""

    names: list[str]
    origins: Origins
    # The columns whose type the file declares. A category is its index, and a missing value is NaN.
    values: Matrix = None
    categories: dict[int, list[str]] = field(default_factory=dict)
    # The other columns, still as text: what they mean depends on their role.
    cells: dict[int, Sequence[str]] = field(default_factory=dict)
    missing: frozenset[str] = MISSING
    separator: str = ""
    # The unnamed first column that pandas and R write.
    index: Sequence[str] | None = None
    # An ARFF file's @relation, where MEKA declares the labels.
    relation: str = ""
    # For a format that keeps its labels apart from the columns.
    labels: LabelMatrix | None = None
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

    @cached_property
    def _by_column(self) -> Matrix:
        return self.values.tocsc() if sparse.issparse(self.values) else self.values

    def coded(self, column: int) -> tuple[Array, list[str] | None]:
        """A column's numbers, or its codes and what they stand for. Each spelling has its own code."""
        if column not in self.cells:
            return dense_column(self._by_column, column), self.categories.get(column)
        spellings = [cell for cell in dict.fromkeys(self.cells[column]) if cell.lower() not in self.missing]
        codes = {cell: float(code) for code, cell in enumerate(spellings)}
        return np.array([codes.get(cell, np.nan) for cell in self.cells[column]]), spellings

    def text(self, column: int) -> Sequence[str]:
        """A column's cells, whatever its type."""
        if column in self.cells:
            return self.cells[column]
        values, categories = self.coded(column)
        return [
            "" if np.isnan(value) else categories[int(value)] if categories else str(value).removesuffix(".0")
            for value in values.tolist()
        ]

    def find(self, names: Sequence[str], asker: str) -> list[int]:
        """The position of each name. `asker` starts the complaint about one that is no column."""
        exact = {name: column for column, name in enumerate(self.names)} if names else {}
        columns = []
        for name in names:
            alike = [exact[name]] if name in exact else self.alike.get(fold(name), [])
            if not alike and "," in name and all(fold(part) in self.alike for part in name.split(",")):
                alike = self.find(name.split(","), asker)
            elif len(alike) != 1:
                raise DatasetError(
                    f"{self.path}, header: {asker} {quote(name)}, which is not a column"
                    f"{suggest(name, self.names) or f'; the columns are {list_names(self.names)}'}"
                )
            columns += alike
        return columns

    @cached_property
    def alike(self) -> dict[str, list[int]]:
        """The columns by their folded name."""
        alike: dict[str, list[int]] = {}
        for column, name in enumerate(self.names):
            alike.setdefault(fold(name), []).append(column)
        return alike


def check_same_names(train: Path, expected: Sequence[str], test: Path, found: Sequence[str]) -> None:
    for position, names in enumerate(zip_longest(expected, found), start=1):
        if None in names or fold(names[0]) != fold(names[1]):
            there, here = ("absent" if name is None else quote(name) for name in names)
            raise DatasetError(f"{test}, header: column {position} is {here}, but {there} in {train}")
