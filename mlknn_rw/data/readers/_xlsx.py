"""Reads Excel workbooks."""

import warnings
from collections.abc import Mapping
from contextlib import closing
from datetime import date
from io import BytesIO
from itertools import islice
from typing import Any

from mlknn_rw.data._errors import DatasetError
from mlknn_rw.data._limits import check_shape
from mlknn_rw.data._table import Table
from mlknn_rw.data._wording import list_names, quote
from mlknn_rw.data.readers._packed import MARK, pack
from mlknn_rw.data.readers._sheet import SAMPLE_ROWS, Sheet, sheet_table
from mlknn_rw.data.readers._source import Source, check_archive_size


def read_xlsx(source: Source, header: bool | None, like: Mapping[str, Any] | None) -> Table:
    return sheet_table(_read_workbook(source, 1 if like else 2), header, like)


def _read_workbook(source: Source, fewest_columns: int) -> Sheet:
    # pandas' engine, used directly: `read_excel` pads the whole sheet before its size can be checked.
    from openpyxl import load_workbook

    path = source.path
    check_archive_size(path, source.content)
    try:
        with (
            warnings.catch_warnings(action="ignore", category=UserWarning),  # They are about styles.
            closing(load_workbook(BytesIO(source.content), read_only=True, data_only=True)) as workbook,
        ):
            tables = [sheet for sheet in workbook.worksheets if _holds_a_table(sheet, fewest_columns)]
            if not tables:
                raise DatasetError(f"{path}: no visible sheet has a header and at least one row")
            sheet = _read_sheet(source, tables[0])
    except DatasetError:
        raise
    except Exception as error:  # openpyxl raises a different type for each kind of damage.
        raise DatasetError(f"{path}: not an Excel workbook, or damaged ({error!r})") from None
    if others := [table.title for table in tables[1:]]:
        sheet.notices.append(
            f"{path}: read the sheet {quote(tables[0].title)} and left out {list_names(others)}; "
            "to read another, move it to the front"
        )
    return sheet


def _holds_a_table(worksheet: Any, fewest_columns: int) -> bool:
    worksheet.reset_dimensions()  # The size that a sheet declares is often wrong.
    rows = islice(worksheet.values, SAMPLE_ROWS)
    filled = sorted(len(row) - list(row).count(None) for row in rows)
    return (
        worksheet.sheet_state == "visible"
        and len(filled) > 1
        and filled[-1] >= fewest_columns
        and filled[-2] > 0
    )


def _read_sheet(source: Source, worksheet: Any) -> Sheet:
    sheet = Sheet(source.path, {}, 0, unit=f"sheet {quote(worksheet.title)}, row")
    for number, row in enumerate(worksheet.values, start=1):
        cells = list(map(_as_text, row))
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            sheet.records[number] = pack(cells)
            sheet.width = max(sheet.width, len(cells))
        check_shape(source.path, number - 1, sheet.width, dense=True)
    for number, row in sheet.records.items():
        sheet.records[number] += MARK * (sheet.width - 1 - row.count(MARK))
    return sheet


def _as_text(value: Any) -> str:
    if isinstance(value, date):
        return value.isoformat()
    return "" if value is None else str(value).strip()
