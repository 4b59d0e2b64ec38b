"""What the text readers share: a file's columns, before any is known to be a label."""

import reprlib
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import zip_longest
from pathlib import Path

from mlknn_rw.data._dataset import DatasetError
from mlknn_rw.utils._types import Matrix

_SHORT = reprlib.Repr()
_SHORT.maxstring = 70


@dataclass
class Origins:
    """The file and line that each row came from."""

    paths: list[Path]
    lines: list[list[int]]

    def place(self, row: int) -> str:
        for path, lines in zip(self.paths, self.lines, strict=True):
            if row < len(lines):
                return f"{path}, line {lines[row]}"
            row -= len(lines)
        raise IndexError(row)


@dataclass
class Columns:
    """The rows of one file, or of a train and a test file in turn."""

    names: list[str]
    # A category is its index in `categories`, and a missing value is NaN.
    values: Matrix
    # None for a numeric column.
    categories: list[list[str] | None]
    origins: Origins
    # An ARFF file's @relation, where MEKA declares the labels.
    relation: str = ""
    notices: list[str] = field(default_factory=list)
    # By column; each matters only if that column is a feature.
    feature_notices: dict[int, str] = field(default_factory=dict)

    @property
    def path(self) -> Path:
        return self.origins.paths[0]


def read_lines(path: Path) -> list[str]:
    try:
        return path.read_text(encoding="utf-8-sig").split("\n")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise DatasetError(f"{path}, line {line}: not UTF-8 text; save the file as UTF-8") from None


def check_same_names(train: Path, expected: Sequence[str], test: Path, found: Sequence[str]) -> None:
    for position, names in enumerate(zip_longest(expected, found, fillvalue=""), start=1):
        if fold(names[0]) != fold(names[1]):
            there, here = (quote(name) if name else "absent" for name in names)
            raise DatasetError(f"{test}, header: column {position} is {here}, but {there} in {train}")


def fold(text: str) -> str:
    """The form in which names are compared when they do not match exactly."""
    return unicodedata.normalize("NFKC", text).strip().casefold()


def quote(text: str) -> str:
    """A name or value, fit for a one-line message."""
    return _SHORT.repr(text)


def list_names(names: Sequence[str], most: int = 8) -> str:
    shown = [quote(name) for name in names]
    return ", ".join(shown if len(shown) <= most else [*shown[: most - 2], "...", shown[-1]])


def suggest(name: str, choices: Sequence[str]) -> str:
    by_folded = {fold(choice): choice for choice in choices}
    nearest = get_close_matches(fold(name), by_folded, n=1, cutoff=0.5)
    return f" (did you mean {quote(by_folded[nearest[0]])}?)" if nearest else ""
