"""Finds the header and the columns among the rows of a CSV file or a worksheet."""

import re
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from mlknn_rw.data._cells import is_number
from mlknn_rw.data._dataset import DatasetError
from mlknn_rw.data._limits import check_shape
from mlknn_rw.data._wording import fold, quote
from mlknn_rw.data.readers._table import Origins, RawTable, check_same_names

COMMENT_MARKS = ("#", "%", "//")
SAMPLE_ROWS = 100
# The index that pandas and R write, and the name pandas gives it when the file is read and saved again.
_UNNAMED = re.compile(r"(unnamed: \d+(\.\d+)?)?", re.IGNORECASE)


@dataclass
class Sheet:
    """The rows that are not empty, by their number, and the width that most of them have."""

    path: Path
    records: dict[int, list[str]]
    width: int
    unit: str = "line"
    separator: str = ""
    notices: list[str] = field(default_factory=list)

    def place(self, number: int) -> str:
        return f"{self.path}, {self.unit} {number}"


def join_sheets(sheets: list[Sheet]) -> RawTable:
    """The rows of the sheets in turn. They are decoded together later, so that category codes agree."""
    table, *others = map(_to_table, sheets)
    for other in others:
        check_same_names(table.path, table.names, other.path, other.names)
        table.cells = {column: (*cells, *other.cells[column]) for column, cells in table.cells.items()}
        table.index = (*table.index, *other.index) if table.index and other.index else None
        table.origins.paths += other.origins.paths
        table.origins.lines += other.origins.lines
        table.notices += other.notices
    check_shape(table.path, table.rows, len(table.names), dense=True)
    return table


def _to_table(sheet: Sheet) -> RawTable:
    records = sheet.records
    _drop_comments(sheet)
    _drop_titles(sheet)
    if len(records) < 2:
        raise DatasetError(f"{sheet.path}: needs a header and at least one row")
    header_line, *row_lines = records
    header, place = records.pop(header_line), sheet.place(header_line)
    _even_rows(sheet, header)
    _require_header(place, header)

    columns: dict[str, tuple[str, ...]] = {}
    index = None
    cells_by_column = zip(*records.values(), strict=False)
    for position, (name, cells) in enumerate(zip(header, cells_by_column, strict=False), start=1):
        if name in columns:
            raise DatasetError(f"{place}: two columns are named {quote(name)}")
        if not _UNNAMED.fullmatch(name):
            columns[str(name)] = cells
        elif any(cells) and columns:
            raise DatasetError(f"{place}: column {position} has values but no name")
        elif any(cells):
            index = cells
            sheet.notices.append(
                f"{sheet.path}: dropped column {position}, which has no name, as a row index"
            )
    if not columns:
        raise DatasetError(f"{place}: the header must name a feature and a label")
    return RawTable(
        list(columns),
        Origins([sheet.path], [row_lines], sheet.unit),
        cells=dict(enumerate(columns.values())),
        separator=sheet.separator,
        index=index,
        notices=sheet.notices,
    )


def _filled(cells: list[str]) -> int:
    return len(cells) - cells.count("")


def _drop_comments(sheet: Sheet) -> None:
    """A full row that starts with a mark is data, such as a colour, or a header, such as "% fat"."""
    for number, cells in list(sheet.records.items()):
        if not cells[0].startswith(COMMENT_MARKS):
            continue
        # With two columns, a lone cell may be a text that starts with a hashtag and has no tags.
        if len(cells) != sheet.width or (_filled(cells) == 1 and sheet.width > 2):
            del sheet.records[number]
            if re.match(r"#\w", cells[0]) and number > next(iter(sheet.records), number):
                sheet.notices.append(f"{sheet.place(number)}: skipped {quote(cells[0])} as a comment")


def _drop_titles(sheet: Sheet) -> None:
    """Removes the leading rows that fill too few cells to be the header."""
    counts = sorted(map(_filled, islice(sheet.records.values(), SAMPLE_ROWS)))
    for number, cells in list(islice(sheet.records.items(), SAMPLE_ROWS)):
        # Data may have gaps, so one of the fuller rows gives the width.
        if _filled(cells) > max(1, counts[len(counts) * 3 // 4] // 2):
            break
        del sheet.records[number]
        title = " ".join(filter(None, cells))
        sheet.notices.append(f"{sheet.place(number)}: skipped {quote(title)} above the header")


def _even_rows(sheet: Sheet, header: list[str]) -> None:
    """Refuses a ragged row. Separators that trail the header or a row do not count."""
    while not header[-1]:
        header.pop()
    # R's write.table numbers the rows, and leaves no gap for that column in the header.
    numbered = enumerate(sheet.records.values(), start=1)
    if all(cells[0] == str(row) and len(cells) == len(header) + 1 and cells[-1] for row, cells in numbered):
        header.insert(0, "")
    for number, cells in sheet.records.items():
        if len(cells) < len(header) or any(cells[len(header) :]):
            raise DatasetError(
                f"{sheet.place(number)}: expected {len(header)} values, found {len(cells)}; "
                "the row is ragged or cut off"
            )


def _require_header(place: str, header: list[str]) -> None:
    names = [name for name in header if name]
    if names == [str(position) for position in range(len(names))]:  # pandas' default names
        return
    if all(map(is_number, names)) or fold(names[-1]) in ("0", "1", "true", "false", "yes", "no"):
        raise DatasetError(f"{place}: this looks like data; add a header that names the columns")
