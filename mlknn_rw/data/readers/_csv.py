"""Reads CSV and TSV files: finds the separator, the header and the rows."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from mlknn_rw.data._dataset import DatasetError
from mlknn_rw.data._limits import check_shape
from mlknn_rw.data.readers._csv_columns import decode_columns, is_number
from mlknn_rw.data.readers._table import Columns, Origins, check_same_names, fold, quote, read_lines

_SEPARATORS = ",;\t|"
_SAMPLE_ROWS = 100
_COMMENT_MARKS = ("#", "%", "//")
# The index that pandas and R write, and the name pandas gives it when the file is read and saved again.
_UNNAMED = re.compile(r"(unnamed: \d+(\.\d+)?)?", re.IGNORECASE)


@dataclass
class _Sheet:
    separator: str
    names: list[str]
    columns: list[tuple[str, ...]]
    lines: list[int]
    notices: list[str]


def read_csv(paths: list[Path]) -> Columns:
    """The rows of the files in turn. They are decoded together, so that category codes agree."""
    sheets = [_read_sheet(path) for path in paths]
    first = sheets[0]
    columns = first.columns
    for path, sheet in zip(paths[1:], sheets[1:], strict=True):
        check_same_names(paths[0], first.names, path, sheet.names)
        columns = [above + below for above, below in zip(columns, sheet.columns, strict=True)]
    origins = Origins(paths, [sheet.lines for sheet in sheets])
    table = decode_columns(first.names, columns, origins, first.separator)
    table.notices[:0] = [notice for sheet in sheets for notice in sheet.notices]
    return table


def _read_sheet(path: Path) -> _Sheet:
    lines = read_lines(path)
    if re.fullmatch(r'"?sep=."?', lines[0], re.IGNORECASE):  # Excel's hint
        lines[0] = ""
    separator, width = _find_layout(path, lines)
    check_shape(path, len(lines), width, dense=True)
    records = {
        number: cells
        for number, cells in _records(path, lines, separator)
        # A full row that starts with a mark is data, such as a colour, or a header, such as "% fat".
        if not (cells[0].startswith(_COMMENT_MARKS) and (len(cells) != width or _filled(cells) == 1))
    }
    notices = _drop_titles(path, records)
    if len(records) < 2:
        raise DatasetError(f"{path}: needs a header and at least one row")
    header_line, *row_lines = records
    header = records.pop(header_line)
    _even_rows(path, header, records)
    _require_header(path, header_line, header)

    columns: dict[str, tuple[str, ...]] = {}
    cells_by_column = zip(*records.values(), strict=False)
    for position, (name, cells) in enumerate(zip(header, cells_by_column, strict=False), start=1):
        if name in columns:
            raise DatasetError(f"{path}, line {header_line}: two columns are named {quote(name)}")
        if not _UNNAMED.fullmatch(name):
            columns[name] = cells
        elif any(cells) and columns:
            raise DatasetError(f"{path}, line {header_line}: column {position} has values but no name")
        elif any(cells):
            notices.append(f"{path}: dropped column {position}, which has no name, as a row index")
    if len(columns) < 2:
        raise DatasetError(f"{path}, line {header_line}: the header must name a feature and a label")
    return _Sheet(separator, list(columns), list(columns.values()), row_lines, notices)


def _records(path: Path, lines: list[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    """The rows that are not empty, each with the line on which it starts."""
    reader = csv.reader((line + "\n" for line in lines), delimiter=separator, skipinitialspace=True)
    start = 1
    try:
        for record in reader:
            cells = list(map(str.strip, record))
            if any(cells):
                yield start, cells
            start = reader.line_num + 1
    except csv.Error as error:
        raise DatasetError(f"{path}, line {start}: {error}; is a quote left open?") from None


def _find_layout(path: Path, lines: list[str]) -> tuple[str, int]:
    """The separator that gives the most rows one width, and that width.

    csv.Sniffer is misled by decimal commas and titles, and fails on the ragged files that need a message.
    """
    sample = [line for line in lines if line.strip() and not line.startswith(_COMMENT_MARKS)] or lines
    sample = sample[:_SAMPLE_ROWS]
    layouts = []
    for separator in _SEPARATORS:
        try:
            widths = Counter(map(len, csv.reader(sample, delimiter=separator, skipinitialspace=True)))
        except csv.Error:  # With the wrong separator, a wide row is one overlong cell.
            continue
        layouts += [(count, width, separator) for width, count in widths.items() if width > 1]
    if not layouts:
        cause = "no comma, semicolon, tab or | separates the columns" if any(lines) else "the file is empty"
        raise DatasetError(f"{path}, line 1: {cause}")
    _, width, separator = max(layouts, key=lambda layout: layout[:2])
    return separator, width


def _filled(cells: list[str]) -> int:
    return len(cells) - cells.count("")


def _drop_titles(path: Path, records: dict[int, list[str]]) -> list[str]:
    """Removes the leading rows that fill too few cells to be the header."""
    counts = sorted(map(_filled, islice(records.values(), _SAMPLE_ROWS)))
    notices = []
    for number, cells in list(islice(records.items(), _SAMPLE_ROWS)):
        # Data may have gaps, so one of the fuller rows gives the width.
        if _filled(cells) > max(1, counts[len(counts) * 3 // 4] // 2):
            break
        del records[number]
        title = " ".join(filter(None, cells))
        notices.append(f"{path}, line {number}: skipped {quote(title)} above the header")
    return notices


def _even_rows(path: Path, header: list[str], records: dict[int, list[str]]) -> None:
    """Refuses a ragged row. Separators that trail the header or a row do not count."""
    while not header[-1]:
        header.pop()
    for number, cells in records.items():
        if len(cells) < len(header) or any(cells[len(header) :]):
            raise DatasetError(
                f"{path}, line {number}: expected {len(header)} values, found {len(cells)}; "
                "the row is ragged or cut off"
            )


def _require_header(path: Path, line: int, header: list[str]) -> None:
    names = [name for name in header if name]
    if names == [str(position) for position in range(len(names))]:  # pandas' default names
        return
    if all(map(is_number, names)) or fold(names[-1]) in ("0", "1", "true", "false", "yes", "no"):
        raise DatasetError(f"{path}, line {line}: this looks like data; add a header that names the columns")
