"""Reads CSV and TSV files: finds the separator, and splits the lines into rows."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from mlknn_rw.data._cells import MISSING, is_number
from mlknn_rw.data._errors import DatasetError
from mlknn_rw.data._limits import check_shape
from mlknn_rw.data._table import Table
from mlknn_rw.data._wording import fold
from mlknn_rw.data.readers._packed import MARK, pack, transpose
from mlknn_rw.data.readers._sheet import COMMENT_MARKS, SAMPLE_ROWS, Sheet, sheet_table
from mlknn_rw.data.readers._source import Source

_SEPARATORS = ",;\t|"
_LONGEST_CELL = 2**31 - 1


def read_csv(source: Source, header: bool | None, like: Mapping[str, Any] | None) -> Table:
    with _long_cells():
        lines = source.lines()
        is_one_column = like is not None and _is_one_column(lines, header, like)
        return sheet_table(_read_sheet(source.path, lines, is_one_column, header is not False), header, like)


def _is_one_column(lines: list[str], header: bool | None, like: Mapping[str, Any]) -> bool:
    """New rows of a table with one feature need no separator, so their commas may be plain text.

    A lone column that is not enough is read too, so that the missing ones can be named.
    """
    rows = csv.reader(filter(None, lines), delimiter=like["layout"].get("separator") or ",")
    first = next(rows, [])
    if len(first) != 1 or (header is False and len(like["features"]) > 1):
        return False
    if header is False:
        return not any(mark in first[0] for mark in ";\t|")
    return fold(first[0]) in map(fold, like["features"]) or not _layouts(lines)


@contextmanager
def _long_cells() -> Iterator[None]:
    """A cell may hold a whole document, which is more than the csv module allows by default."""
    before = csv.field_size_limit(_LONGEST_CELL)
    try:
        yield
    finally:
        csv.field_size_limit(before)


def _read_sheet(path: Path, lines: list[str], is_one_column: bool, has_header: bool) -> Sheet:
    if re.fullmatch(r'"?sep=."?', lines[0], re.IGNORECASE):  # Excel's hint
        lines[0] = ""
    separator, width = (MARK, 1) if is_one_column else _find_layout(path, lines, has_header)
    check_shape(path, sum(is_one_column or separator in line for line in lines) - 1, width, dense=True)
    sheet = Sheet(path, {}, width, separator=separator)
    spans = {}
    reader = csv.reader((line + "\n" for line in lines), delimiter=separator, skipinitialspace=True)
    start = 1
    for record in reader:
        # Alone on its line, "" is how a missing value is told from an empty line.
        if any(cells := list(map(str.strip, record))) or (is_one_column and lines[start - 1] == '""'):
            sheet.records[start] = pack(cells)
        if reader.line_num > start:
            spans[start] = lines[start - 1 : reader.line_num]
            sheet.ends[start] = reader.line_num
        start = reader.line_num + 1
    if (stray := _stray_quote(sheet, spans)) is not None:
        _read_without_quoting(sheet, lines, stray, len(spans[stray]))
    return sheet


def _layouts(lines: list[str]) -> list[tuple[int, int, str]]:
    """How many of the first rows have each width above 1, under each separator."""
    sample = [line for line in lines if line.strip() and not line.startswith(COMMENT_MARKS)] or lines
    layouts = []
    for separator in _SEPARATORS:
        rows = csv.reader(sample[: 50 * SAMPLE_ROWS], delimiter=separator, skipinitialspace=True)
        widths = list(map(len, islice(rows, SAMPLE_ROWS)))
        layouts += [(count, width, separator) for width, count in Counter(widths).items() if width > 1]
    return layouts


def _find_layout(path: Path, lines: list[str], has_header: bool) -> tuple[str, int]:
    """The separator that gives the most rows one width, and that width.

    csv.Sniffer is misled by decimal commas and titles, and fails on the ragged files that need a message.
    """
    if not (layouts := _layouts(lines)):
        cause = "no comma, semicolon, tab or | separates the columns, of which a table needs two or more"
        raise DatasetError(f"{path}, line 1: {cause if any(lines) else 'the file is empty'}")
    # With no header to break a tie, commas are likelier than tabs or semicolons to be inside the cells.
    _, width, separator = max(layouts, key=lambda one: (one[0], not has_header and one[2] in "\t;", one[1]))
    return separator, width


def _stray_quote(sheet: Sheet, spans: dict[int, list[str]]) -> int | None:
    """The line of a quote that has swallowed other rows, and not just a cell's own line breaks."""
    if not spans:
        return None
    separator = sheet.separator
    plain = [
        row for line, row in sheet.records.items() if line not in spans and row.count(MARK) + 1 == sheet.width
    ]
    columns = transpose(plain, sheet.width) if plain else []
    numeric = [
        column
        for column, cells in enumerate(columns)
        if len(plain) > 1 and all(map(_may_be_number, islice(cells, 1, SAMPLE_ROWS)))
    ]
    seen = [set(cells) - {""} for cells in columns]
    doubtful = []
    for start, lines in spans.items():
        if not _closes_properly(lines, separator):
            return start
        rows = [[cell.strip(' "') for cell in line.split(separator)] for line in lines if line.strip()]
        if len(rows) > 1 and all(
            len(row) == sheet.width and all(_may_be_number(row[column]) for column in numeric) for row in rows
        ):
            # Prose can have the right number of commas by chance, but not the other rows' values too.
            if numeric or separator == "\t" or any(map(set.issuperset, seen, zip(*rows, strict=True))):
                return start
            doubtful.append(start)
    if doubtful:
        sheet.notices.append(
            f"{sheet.place(doubtful[0])}: a quote joins {len(spans[doubtful[0]])} lines into one row, though "
            "each could be a row; remove the quote if it is a stray one"
        )
    return None


def _may_be_number(cell: str) -> bool:
    return is_number(cell) or cell.lower() in MISSING


def _closes_properly(lines: list[str], separator: str) -> bool:
    unpadded = [re.sub(r'" +', '"', line) + "\n" for line in lines]
    try:
        list(csv.reader(unpadded, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return False
    return True


def _read_without_quoting(sheet: Sheet, lines: list[str], stray: int, swallowed: int) -> None:
    """Many programs write a TSV with no quoting at all. Any other file has to be corrected."""
    rows = {number: list(map(str.strip, line.split("\t"))) for number, line in enumerate(lines, start=1)}
    rows = {number: cells for number, cells in rows.items() if any(cells)}
    is_even = all(len(cells) == sheet.width for number, cells in rows.items() if number >= stray)
    # A program that quotes one whole cell did not mean the quotes as text.
    quotes_header = any(cell.startswith('"') for cell in next(iter(rows.values())))
    if sheet.separator != "\t" or not is_even or quotes_header:
        raise DatasetError(
            f"{sheet.place(stray)}: a stray quote joins {swallowed} lines into one row; remove it, "
            'or put the cell in quotes and write its own quote as ""'
        )
    sheet.records, sheet.ends = {number: pack(cells) for number, cells in rows.items()}, {}
    sheet.notices.append(f"{sheet.place(stray)}: a quote is left open, so all quotes were read as plain text")
