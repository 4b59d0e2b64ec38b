"""A table as CSV, Markdown, LaTeX and plain text. Whatever a name holds stays text in each."""

import csv
import re
from pathlib import Path
from typing import Any

import pandas as pd

from mlknn_rw.report.tables._latex import latex
from mlknn_rw.report.tables._table import Bold, Table

_NUMBER = r"[+-]?(\d+\.?\d*(e[+-]?\d+)?|inf)%?"
_NUMERIC = re.compile(
    rf"{_NUMBER}( ± {_NUMBER})?( \({_NUMBER}\))?( ?[•◦†‡↑↓])*"
)  # a score as tables print it


def markdown(table: Table) -> str:
    def line(cells: list[str]) -> str:
        texts = (f"**{_markdown(c)}**" if isinstance(c, Bold) else _markdown(c) for c in cells)
        return f"| {' | '.join(texts)} |"

    rule = "|" + "---|" * table.keys + "--:|" * (len(table.header) - table.keys)
    grid = "\n".join([line(table.header), rule, *map(line, table.rows)]) if table.rows else ""
    parts = [f"**{_markdown(table.title)}**", grid, *map(_markdown, table.notes)]
    return "\n\n".join(filter(None, parts)) + "\n"


def plain_text(table: Table) -> str:
    """For a terminal; a star marks the best."""
    rows = [[f"*{c}" if isinstance(c, Bold) else c for c in row] for row in [table.header, *table.rows]]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = (
        "  ".join(c.ljust(widths[at]) if at < table.keys else c.rjust(widths[at]) for at, c in enumerate(row))
        for row in rows
    )
    return "\n".join([table.title, *lines, *table.notes])


def save_table(table: Table, stem: Path) -> list[Path]:
    stem.parent.mkdir(parents=True, exist_ok=True)
    md, tex, spreadsheet = (stem.with_name(f"{stem.name}.{end}") for end in ("md", "tex", "csv"))
    md.write_text(markdown(table), encoding="utf-8")
    if not table.rows:
        return [md]
    tex.write_text(latex(table, stem.name), encoding="utf-8")
    with spreadsheet.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(
            map(inert, row) for row in [table.header, *table.rows]
        )
    return [md, tex, spreadsheet]


def _markdown(text: str) -> str:
    # An underscore inside a word is plain text already.
    return re.sub(r"[\\`*\[\]<>|&$~]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", " ".join(text.split()))


def inert(value: Any) -> Any:
    """A leading apostrophe keeps a spreadsheet from running a text as a formula."""
    is_formula = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{value}" if is_formula and not _NUMERIC.fullmatch(value) else value


def save_frame(frame: pd.DataFrame, path: Path) -> Path:
    safe = frame.copy()
    for name, texts in frame.select_dtypes(exclude="number").items():
        safe[name] = texts.map({text: inert(text) for text in texts.unique()})
    safe.rename(columns=inert).to_csv(path, index=False, float_format="%.10g", lineterminator="\n")
    return path
