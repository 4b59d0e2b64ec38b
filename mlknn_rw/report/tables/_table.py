"""A table, and its CSV, Markdown and LaTeX forms. Whatever a name holds stays text in each."""

import csv
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

_NUMBER = r"[+-]?(\d+\.?\d*(e[+-]?\d+)?|inf)%?"
_NUMERIC = re.compile(
    rf"{_NUMBER}( ± {_NUMBER})?( \({_NUMBER}\))?( ?[•◦†‡↑↓])*"
)  # a score as tables print it
_LATEX = {
    **{character: f"\\{character}" for character in "&%$#_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",
    "]": "{]}",
    "*": "{*}",
    "±": r"$\pm$",
    "×": r"$\times$",
    "·": r"$\cdot$",
    "χ": r"$\chi$",
    "²": "$^2$",
    "α": r"$\alpha$",
    "β": r"$\beta$",
    "η": r"$\eta$",
    "σ": r"$\sigma$",
}
_LATEX_HEAD = r"""% Looks best with \usepackage{booktabs,graphicx}, and compiles without them.
\begin{table}[htbp]
\providecommand{\toprule}{\hline}\providecommand{\midrule}{\hline}\providecommand{\bottomrule}{\hline}
\providecommand{\resizebox}[3]{#3}
\centering"""


class Bold(str):
    """A cell that holds the best value."""


@dataclass
class Table:
    """The first `keys` columns name a row. A table without rows says why in its notes."""

    title: str
    header: list[str] = field(default_factory=list)
    rows: list[list[str]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    keys: int = 1

    def markdown(self) -> str:
        def line(cells: list[str]) -> str:
            texts = (f"**{_markdown(c)}**" if isinstance(c, Bold) else _markdown(c) for c in cells)
            return f"| {' | '.join(texts)} |"

        rule = "|" + "---|" * self.keys + "--:|" * (len(self.header) - self.keys)
        grid = "\n".join([line(self.header), rule, *map(line, self.rows)]) if self.rows else ""
        parts = [f"**{_markdown(self.title)}**", grid, *map(_markdown, self.notes)]
        return "\n\n".join(filter(None, parts)) + "\n"

    def latex(self) -> str:
        def line(cells: list[str]) -> str:
            return (
                " & ".join(rf"\textbf{{{_latex(c)}}}" if isinstance(c, Bold) else _latex(c) for c in cells)
                + r" \\"
            )

        columns = "l" * self.keys + "r" * (len(self.header) - self.keys)
        lines = [
            _LATEX_HEAD,
            rf"\caption{{{_latex(self.title)}}}",
            r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
            rf"\begin{{tabular}}{{{columns}}}",
            *(r"\toprule", line(self.header), r"\midrule", *map(line, self.rows), r"\bottomrule"),
            r"\end{tabular}}",
            rf"\par\smallskip{{\footnotesize\raggedright {_latex(' '.join(self.notes))}\par}}",
            r"\end{table}",
        ]
        return "\n".join(lines) + "\n"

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
        markdown, latex, spreadsheet = (stem.with_name(f"{stem.name}.{end}") for end in ("md", "tex", "csv"))
        markdown.write_text(self.markdown(), encoding="utf-8")
        if not self.rows:
            return [markdown]
        latex.write_text(self.latex(), encoding="utf-8")
        with spreadsheet.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, lineterminator="\n").writerows(
                map(_inert, row) for row in [self.header, *self.rows]
            )
        return [markdown, latex, spreadsheet]


def _markdown(text: str) -> str:
    # An underscore inside a word is plain text already.
    return re.sub(r"[\\`*\[\]<>|&$~]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", " ".join(text.split()))


def _latex(text: str) -> str:
    return "".join(_LATEX.get(character, character) for character in " ".join(text.split()))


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
