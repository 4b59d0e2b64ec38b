"""A table of texts, and how numbers are written in it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

import numpy as np

_LONGEST_FILE_NAME = 50  # characters, which may take four bytes each


@dataclass
class Table:
    """The first `keys` columns name a row, and the last `footer` rows sum up the rest.

    A table without rows says why in its notes.
    """

    title: str
    header: list[str] = field(default_factory=list)
    rows: list[list[str]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    keys: int = 1
    footer: int = 0
    across: str = ""  # what the other columns are, such as "Method"
    numbered: bool = False  # the first column is a place, not a group
    sortable: bool = False  # on the page
    by_kind: dict[str, "Table"] = field(
        default_factory=dict
    )  # for a leaderboard's page: the same on each kind of data
    booktabs: bool = False
    wide: bool | None = None
    page_width: int = 345

    def transposed(self) -> "Table":
        names = [self.across, *(", ".join(row[: self.keys]) for row in self.rows)]
        columns = zip(*(row[self.keys :] for row in [self.header, *self.rows]), strict=True)
        return replace(
            self, header=names, rows=list(map(list, columns)), keys=1, footer=0, across=self.header[0]
        )


class Bold(str):
    """A cell that holds the best value."""


def number(value: float, digits: int = 4, sign: str = "") -> str:
    return "n/a" if np.isnan(value) else f"{value:{sign}.{digits}f}"


def p_value(p: float) -> str:
    if p == 0:  # too small for a float, or from scores that never vary
        return "<0.0001"
    return "n/a" if np.isnan(p) else f"{p:.4f}" if p >= 1e-4 else f"{p:.1e}"


def file_safe(name: str) -> str:
    return re.sub(r'[\\/:*?"<>|\x00-\x1f]|^\.', "_", name)


def distinct_file_names(names: Iterable[str]) -> dict[str, str]:
    """For each name, one that is safe and differs from the others, even where letter case does not count."""
    found: dict[str, str] = {}
    for name in names:
        file = file_safe(name)[:_LONGEST_FILE_NAME]
        while file.casefold() in map(str.casefold, found.values()):
            file += "_"
        found[name] = file
    return found
