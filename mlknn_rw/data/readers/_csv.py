"""Reads CSV and TSV files: finds the separator, and splits the lines into rows."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from mlknn_rw.data._cells import MISSING, is_number
from mlknn_rw.data._dataset import DatasetError
from mlknn_rw.data._limits import check_shape
from mlknn_rw.data.readers._sheet import COMMENT_MARKS, SAMPLE_ROWS, Sheet, join_sheets
from mlknn_rw.data.readers._source import Source
from mlknn_rw.data.readers._table import RawTable

_SEPARATORS = ",;\t|"
_LONGEST_CELL = 2**31 - 1


def read_csv(sources: list[Source]) -> RawTable:
    with _long_cells():
        return join_sheets([_read_sheet(source.path, source.lines()) for source in sources])


@contextmanager
def _long_cells() -> Iterator[None]:
    """A cell may hold a whole document, which is more than the csv module allows by default."""
    before = csv.field_size_limit(_LONGEST_CELL)
    try:
        yield
    finally:
        csv.field_size_limit(before)


def _read_sheet(path: Path, lines: list[str]) -> Sheet:
    if re.fullmatch(r'"?sep=."?', lines[0], re.IGNORECASE):  # Excel's hint
        lines[0] = ""
    separator, width = _find_layout(path, lines)
    check_shape(path, sum(separator in line for line in lines) - 1, width, dense=True)
    sheet = Sheet(path, {}, width, separator=separator)
    spans = {}
    reader = csv.reader((line + "\n" for line in lines), delimiter=separator, skipinitialspace=True)
    start = 1
    for record in reader:
        if any(cells := list(map(str.strip, record))):
            sheet.records[start] = cells
        if reader.line_num > start:
            spans[start] = lines[start - 1 : reader.line_num]
        start = reader.line_num + 1
    if (stray := _stray_quote(sheet, spans)) is not None:
        _read_without_quoting(sheet, lines, stray, len(spans[stray]))
    return sheet


def _find_layout(path: Path, lines: list[str]) -> tuple[str, int]:
    """The separator that gives the most rows one width, and that width.

    csv.Sniffer is misled by decimal commas and titles, and fails on the ragged files that need a message.
    """
    sample = [line for line in lines if line.strip() and not line.startswith(COMMENT_MARKS)] or lines
    layouts = []
    for separator in _SEPARATORS:
        rows = csv.reader(sample[: 50 * SAMPLE_ROWS], delimiter=separator, skipinitialspace=True)
        widths = list(map(len, islice(rows, SAMPLE_ROWS)))
        layouts += [(count, width, separator) for width, count in Counter(widths).items() if width > 1]
    if not layouts:
        cause = "no comma, semicolon, tab or | separates the columns, of which a table needs two or more"
        raise DatasetError(f"{path}, line 1: {cause if any(lines) else 'the file is empty'}")
    _, width, separator = max(layouts, key=lambda layout: layout[:2])
    return separator, width


def _stray_quote(sheet: Sheet, spans: dict[int, list[str]]) -> int | None:
    """The line of a quote that has swallowed other rows, and not just a cell's own line breaks."""
    if not spans:
        return None
    separator = sheet.separator
    plain = [row for line, row in sheet.records.items() if line not in spans and len(row) == sheet.width]
    numeric = [
        column
        for column, cells in enumerate(zip(*plain[1:SAMPLE_ROWS], strict=True))
        if all(map(_may_be_number, cells))
    ]
    seen = [set(cells) - {""} for cells in zip(*plain, strict=True)]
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
    sheet.records = rows
    sheet.notices.append(f"{sheet.place(stray)}: a quote is left open, so all quotes were read as plain text")
