"""A table, and its CSV, Markdown and LaTeX forms. Whatever a name holds stays text in each."""

import csv
import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from mlknn_rw.report.tables._latex import latex
from mlknn_rw.report.tables._typesetting import Bold as Bold

_NUMBER = r"[+-]?(\d+\.?\d*(e[+-]?\d+)?|inf)%?"
_NUMERIC = re.compile(
    rf"{_NUMBER}( ± {_NUMBER})?( \({_NUMBER}\))?( ?[•◦†‡↑↓])*"
)  # a score as tables print it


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
    booktabs: bool = False
    wide: bool | None = None
    page_width: int = 345

    def transposed(self) -> "Table":
        names = [self.across, *(", ".join(row[: self.keys]) for row in self.rows)]
        columns = zip(*(row[self.keys :] for row in [self.header, *self.rows]), strict=True)
        return replace(
            self, header=names, rows=list(map(list, columns)), keys=1, footer=0, across=self.header[0]
        )

    def markdown(self) -> str:
        def line(cells: list[str]) -> str:
            texts = (f"**{_markdown(c)}**" if isinstance(c, Bold) else _markdown(c) for c in cells)
            return f"| {' | '.join(texts)} |"

        rule = "|" + "---|" * self.keys + "--:|" * (len(self.header) - self.keys)
        grid = "\n".join([line(self.header), rule, *map(line, self.rows)]) if self.rows else ""
        parts = [f"**{_markdown(self.title)}**", grid, *map(_markdown, self.notes)]
        return "\n\n".join(filter(None, parts)) + "\n"

    def plain(self) -> str:
        """For a terminal; a star marks the best."""
        rows = [[f"*{c}" if isinstance(c, Bold) else c for c in row] for row in [self.header, *self.rows]]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = (
            "  ".join(
                c.ljust(widths[at]) if at < self.keys else c.rjust(widths[at]) for at, c in enumerate(row)
            )
            for row in rows
        )
        return "\n".join([self.title, *lines, *self.notes])

    def save(self, stem: Path) -> list[Path]:
        stem.parent.mkdir(parents=True, exist_ok=True)
        markdown, tex, spreadsheet = (stem.with_name(f"{stem.name}.{end}") for end in ("md", "tex", "csv"))
        markdown.write_text(self.markdown(), encoding="utf-8")
        if not self.rows:
            return [markdown]
        tex.write_text(latex(self, stem.name), encoding="utf-8")
        with spreadsheet.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, lineterminator="\n").writerows(
                map(_inert, row) for row in [self.header, *self.rows]
            )
        return [markdown, tex, spreadsheet]


def _markdown(text: str) -> str:
    # An underscore inside a word is plain text already.
    return re.sub(r"[\\`*\[\]<>|&$~]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", " ".join(text.split()))


def _inert(value: Any) -> Any:
    """A leading apostrophe keeps a spreadsheet from running a text as a formula."""
    is_formula = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{value}" if is_formula and not _NUMERIC.fullmatch(value) else value


def save_frame(frame: pd.DataFrame, path: Path) -> Path:
    safe = frame.copy()
    for name, texts in frame.select_dtypes(exclude="number").items():
        safe[name] = texts.map({text: _inert(text) for text in texts.unique()})
    safe.rename(columns=_inert).to_csv(path, index=False, float_format="%.10g", lineterminator="\n")
    return path


def number(value: float, digits: int = 4, sign: str = "") -> str:
    return "n/a" if np.isnan(value) else f"{value:{sign}.{digits}f}"


def p_value(p: float) -> str:
    if p == 0:  # too small for a float, or from scores that never vary
        return "<0.0001"
    return "n/a" if np.isnan(p) else f"{p:.4f}" if p >= 1e-4 else f"{p:.1e}"
