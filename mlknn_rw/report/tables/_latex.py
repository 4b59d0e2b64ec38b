"""A table as LaTeX floats. One that is too wide or too long is split, and never scaled."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from mlknn_rw.report.tables._table import Bold, Table
from mlknn_rw.report.tables._typesetting import SIZES, escape, points, wrap

_COLUMN_POINTS = 221  # of the article class on A4, the narrowest in common use
_HEIGHT_POINTS = 470  # of a float, without its caption
_PADDING = 4  # on each side of a column
_LONGEST_CELL = 130  # points; a longer text is wrapped
_MARKS = "•◦"
_RULES = "".join(rf"\providecommand{{\{rule}rule}}{{\hline}}" for rule in ("top", "mid", "bottom"))


class _Grid:
    """The cells at one font size, each as its lines. The header is row 0."""

    def __init__(self, table: Table, size: int, longest: float) -> None:
        self.table, self.size, self.texts = table, size, [table.header, *table.rows]
        self.end_of_body = len(self.texts) - table.footer
        self.lines: list[list[list[str]]] = [[] for _ in self.texts]
        self.widths: list[float] = []
        self.marked: list[bool] = []
        for at, column in enumerate(zip(*self.texts, strict=True)):
            body = column[1 : self.end_of_body if at < table.keys else None]
            words = (word for text in column for word in text.split())
            needed = max([0, *(points(text, size) for text in (*body, *words))])
            cells = [wrap(text, size, min(longest, max(needed, 7 * size))) for text in column]
            self.marked.append(at >= table.keys and any(text.endswith(tuple(_MARKS)) for text in body))
            for row, cell in zip(self.lines, cells, strict=True):
                row.append(cell)
            widths = (
                points(line + self._phantom(at, text), size, isinstance(text, Bold))
                for text, cell in zip(column, cells, strict=True)
                for line in cell
            )
            self.widths.append(max(widths) + 2 * _PADDING)

    def _phantom(self, column: int, text: str) -> str:
        """The room of a mark, which keeps the digits of a column in line."""
        return f" {_MARKS[0]}" * (self.marked[column] and bool(re.search(r"\.\d+\)?$|\d\)$", text)))

    def parts(self, width: float) -> list[list[int]]:
        """The columns of each part, keys first: as few parts as fit, and about equal."""
        keys, others = list(range(self.table.keys)), range(self.table.keys, len(self.widths))

        def filled(room: float) -> list[list[int]]:
            parts = [keys.copy()]
            for column in others:
                if parts[-1] != keys and sum(self.widths[at] for at in [*parts[-1], column]) > room:
                    parts.append(keys.copy())
                parts[-1].append(column)
            return parts

        fewest = len(filled(width))
        return next(
            parts for room in range(0, int(width) + 6, 5) if len(parts := filled(min(room, width))) == fewest
        )

    def overflows(self, parts: list[list[int]], width: float) -> bool:
        return any(sum(self.widths[at] for at in part) > width for part in parts)

    def height(self, row: int, columns: list[int]) -> float:
        rules = 14 if row == 0 else 5 * (row == self.end_of_body)
        return 1.2 * self.size * max(len(self.lines[row][at]) for at in columns) + rules

    def _cell(self, row: int, column: int) -> str:
        text, lines = self.texts[row][column], [escape(line) for line in self.lines[row][column]]
        lines = [rf"\textbf{{{line}}}" if isinstance(text, Bold) else line for line in lines]
        if len(lines) == 1:
            return lines[0] + r"\phantom{\,$\bullet$}" * bool(row and self._phantom(column, text))
        place, stacked = "t" if row else "b", r"\\".join(lines)
        return rf"\begin{{tabular}}[{place}]{{@{{}}{self._side(column)}@{{}}}}{stacked}\end{{tabular}}"

    def _side(self, column: int) -> str:
        is_prose = any(len(row[column]) > 1 for row in self.lines[1:])
        return "l" if column < self.table.keys or is_prose else "r"

    def tabular(self, rows: list[int], columns: list[int]) -> str:
        lines = [rf"\begin{{tabular}}{{{''.join(map(self._side, columns))}}}", r"\toprule"]
        for row in [0, *rows]:
            lines += [r"\midrule"] * (row in (rows[0], self.end_of_body))
            lines.append(" & ".join(self._cell(row, column) for column in columns) + r" \\")
        return "\n".join([*lines, r"\bottomrule", r"\end{tabular}"])


class _Layout(NamedTuple):
    environment: str
    width: float
    grid: _Grid
    parts: list[list[int]]


def _layout(table: Table) -> _Layout:
    """The fewest parts; then the narrower float; then the larger font."""
    floats = {"table": min(_COLUMN_POINTS, table.page_width), "table*": table.page_width}
    if table.wide is not None:
        del floats["table" if table.wide else "table*"]
    grids = [
        _Grid(table, size, longest) for longest in (_LONGEST_CELL / n for n in (1, 2, 3)) for size in SIZES
    ]
    layouts = [
        _Layout(name, width, grid, grid.parts(width)) for name, width in floats.items() for grid in grids
    ]
    return min(
        layouts,
        key=lambda one: (
            one.grid.overflows(one.parts, one.width),
            grids.index(one.grid) // len(SIZES),
            len(one.parts),
        ),
    )


@dataclass
class _Float:
    tabulars: list[str]
    height: float = 0


def _blocks(layout: _Layout, room: float) -> Iterator[tuple[str, float]]:
    """Each tabular, with its height."""
    grid = layout.grid
    for columns in layout.parts:
        rows: list[int] = []
        height = grid.height(0, columns)
        for row in range(1, len(grid.texts)):
            if rows and height + grid.height(row, columns) > room:
                yield grid.tabular(rows, columns), height
                rows, height = [], grid.height(0, columns)
            rows.append(row)
            height += grid.height(row, columns)
        yield grid.tabular(rows, columns), height


def latex(table: Table, name: str) -> str:
    """`name` makes the label."""
    layout, notes = _layout(table), " ".join(table.notes)
    size = layout.grid.size
    room = max(_HEIGHT_POINTS - 1.2 * size * len(wrap(notes, size, layout.width)), _HEIGHT_POINTS / 4)
    floats = [_Float([])]
    for tabular, height in _blocks(layout, room):
        if floats[-1].tabulars and floats[-1].height + height > room:
            floats.append(_Float([]))
        floats[-1].tabulars.append(tabular)
        floats[-1].height += height + 6

    caption = escape(re.sub(r"^(Table|Figure) \d+[.:] ", "", table.title))  # LaTeX gives the number
    label = re.sub(r"[^\w.-]", "-", name, flags=re.ASCII)
    lines = [
        r"% Needs \usepackage{booktabs}."
        if table.booktabs
        else "% Needs no package; uses booktabs if loaded."
    ]
    for at, part in enumerate(floats):
        lines += [rf"\begin{{{layout.environment}}}[htbp]", *[_RULES] * (not table.booktabs), r"\centering"]
        lines += [
            rf"\addtocounter{{table}}{{-1}}\caption[]{{{caption} (continued)}}"
            if at
            else rf"\caption{{{caption}}}\label{{tab:{label}}}",
            rf"\fontsize{{{size}}}{{{1.2 * size:.1f}}}\selectfont",
            rf"\setlength{{\tabcolsep}}{{{_PADDING}pt}}\smallskip",
            "\n\\par\\medskip\n".join(part.tabulars),
        ]
        if notes and at == len(floats) - 1:
            lines.append(rf"\par\smallskip{{\raggedright {escape(notes)}\par}}")
        lines.append(rf"\end{{{layout.environment}}}")
    return "\n".join(lines) + "\n"
