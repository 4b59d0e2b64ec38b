"""Finds the header and the columns among the rows of a CSV file or a worksheet."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import islice, pairwise
from pathlib import Path
from typing import Any

from mlknn_rw.data._errors import DatasetError
from mlknn_rw.data._table import Origins, Table
from mlknn_rw.data._wording import quote
from mlknn_rw.data.readers._header import looks_like_data
from mlknn_rw.data.readers._packed import MARK, PackedColumn, pack, transpose, unpack
from mlknn_rw.data.readers._totals import holds_totals

COMMENT_MARKS = ("#", "%", "//")
SAMPLE_ROWS = 100
# The index that pandas and R write, and the name pandas gives it when the file is read and saved again.
_UNNAMED = re.compile(r"(unnamed: \d+(\.\d+)?)?", re.IGNORECASE)


@dataclass
class Sheet:
    """The rows that are not empty, packed and by their number, and the width that most of them have."""

    path: Path
    records: dict[int, str]
    width: int
    unit: str = "line"
    separator: str = ""
    notices: list[str] = field(default_factory=list)
    ends: dict[int, int] = field(default_factory=dict)  # the last line of each row that has several

    def place(self, number: int) -> str:
        return f"{self.path}, {self.unit} {number}"

    def first_rows(self) -> list[list[str]]:
        return list(map(unpack, islice(self.records.values(), SAMPLE_ROWS)))


def sheet_table(sheet: Sheet, has_header: bool | None, like: Mapping[str, Any] | None) -> Table:
    """If `has_header` is None, the first row is the header unless it looks like data."""
    records = sheet.records
    _drop_comments(sheet)
    _drop_titles(sheet, has_header is not False)
    if len(records) < 1 + (has_header is not False):
        raise DatasetError(f"{sheet.path}: needs a header and at least one row")
    place = sheet.place(next(iter(records)))
    header = _numbers(sheet, like) if has_header is False else unpack(records.pop(next(iter(records))))
    if has_header is None and looks_like_data(header, sheet.first_rows()):
        raise DatasetError(
            f"{place}: this looks like data; pass header=False if the file has no header, or header=True if "
            "these are the names of its columns"
        )
    _even_rows(sheet, header)
    if like:
        _note_gaps(sheet)

    columns: dict[str, PackedColumn] = {}
    index = None
    for position, (name, cells) in enumerate(zip(header, _columns(sheet), strict=True), start=1):
        if name in columns:
            raise DatasetError(f"{place}: two columns are named {quote(name)}")
        if not _UNNAMED.fullmatch(name):
            columns[str(name)] = cells
        elif any(cells) and columns:
            raise DatasetError(f"{place}: column {position} has values but no name")
        elif any(cells):
            index = list(cells)
            sheet.notices.append(
                f"{sheet.path}: dropped column {position}, which has no name, as a row index"
            )
    if not columns:
        raise DatasetError(f"{place}: the header must name a feature and a label")
    return Table(
        list(columns),
        Origins([sheet.path], [list(records)], sheet.unit),
        cells=dict(enumerate(columns.values())),
        layout={
            "separator": sheet.separator,
            **({"header": False, "columns": header} if has_header is False else {}),
        },
        index=index,
        notices=sheet.notices,
    )


def _note_gaps(sheet: Sheet) -> None:
    """What is predicted for a second file may be set beside it row by row."""
    ends = ((sheet.ends.get(number, number), following) for number, following in pairwise(sheet.records))
    if gaps := [end + 1 for end, following in ends if end + 1 < following]:
        others = f", and {len(gaps) - 1} more such gaps" if len(gaps) > 1 else ""
        sheet.notices.append(f"{sheet.place(gaps[0])}: skipped an empty row or a comment{others}")


def _columns(sheet: Sheet) -> list[PackedColumn]:
    *above, last = sheet.records.values()
    columns = transpose(above, last.count(MARK) + 1)
    if above and holds_totals(unpack(last), columns):
        sheet.notices.append(
            f"{sheet.place(sheet.records.popitem()[0])}: skipped the last row, which holds totals"
        )
        return columns
    for column, cell in zip(columns, unpack(last), strict=True):
        column.batches.append(cell)
    return columns


def _numbers(sheet: Sheet, like: Mapping[str, Any] | None) -> list[str]:
    """The names of columns that have none. A second file may lack the labels, or have only the features."""
    filled = max(row.rstrip(MARK).count(MARK) + 1 for row in sheet.records.values())
    width = sheet.width
    if not like:
        return [str(number) for number in range(1, min(width, filled) + 1)]
    columns = like["layout"].get("columns", like["features"])
    labels = {like["form"]["column"]} if "column" in like["form"] else set(like["labels"])
    for names in (columns, [name for name in columns if name not in labels], like["features"]):
        if filled <= len(names) <= width:
            return list(names)
    raise DatasetError(
        f"{sheet.path}: has no header, so it needs the first file's {len(columns)} columns, or those less "
        f"the labels; it has {width}"
    )


def _filled(cells: list[str]) -> int:
    return len(cells) - cells.count("")


def _drop_comments(sheet: Sheet) -> None:
    """A full row that starts with a mark is data, such as a colour, or a header, such as "% fat"."""
    for number in [number for number, row in sheet.records.items() if row.startswith(COMMENT_MARKS)]:
        cells = unpack(sheet.records[number])
        # With two columns, a lone cell may be a text that starts with a hashtag and has no tags.
        if len(cells) != sheet.width or (_filled(cells) == 1 and sheet.width > 2):
            del sheet.records[number]
            if re.match(r"#\w", cells[0]) and number > next(iter(sheet.records), number):
                sheet.notices.append(f"{sheet.place(number)}: skipped {quote(cells[0])} as a comment")


def _drop_titles(sheet: Sheet, has_header: bool) -> None:
    """Removes the leading rows that fill too few cells to be the header."""
    rows = dict(zip(sheet.records, sheet.first_rows(), strict=False))
    counts = sorted(map(_filled, rows.values()))
    for number, cells in rows.items():
        # Data may have gaps, so one of the fuller rows gives the width.
        is_full = _filled(cells) > max(1, counts[len(counts) * 3 // 4] // 2)
        if is_full or (len(cells) == sheet.width and (sheet.width == 1 or not has_header)):
            break
        del sheet.records[number]
        title = " ".join(filter(None, cells))
        sheet.notices.append(f"{sheet.place(number)}: skipped {quote(title)} above the header")


def _even_rows(sheet: Sheet, header: list[str]) -> None:
    """Refuses a ragged row. Separators that trail the header or a row do not count."""
    while not header[-1]:
        header.pop()
    # R's write.table numbers the rows, and leaves no gap for that column in the header.
    numbered = enumerate(map(unpack, sheet.records.values()), start=1)
    if all(cells[0] == str(row) and len(cells) == len(header) + 1 and cells[-1] for row, cells in numbered):
        header.insert(0, "")
    for number in [number for number, row in sheet.records.items() if row.count(MARK) + 1 != len(header)]:
        cells = unpack(sheet.records[number])
        sheet.records[number] = pack(cells[: len(header)])
        if len(cells) < len(header) or any(cells[len(header) :]):
            raise DatasetError(
                f"{sheet.place(number)}: expected {len(header)} values, found {len(cells)}; "
                "the row is ragged or cut off"
            )
