"""Reads one column as its kind."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from mlknn_rw.data._cells import (
    as_cells,
    as_text,
    flag_value,
    in_order,
    respelt,
    usual_flags,
    usual_spellings,
)
from mlknn_rw.data._errors import CellError
from mlknn_rw.data._wording import fold, quote, suggest
from mlknn_rw.data.columns._guess import CODE, guess_kind, kind_of_lists
from mlknn_rw.data.columns._lists import read_lists, read_vectors
from mlknn_rw.data.columns._numbers import may_have_thousands, read_numbers
from mlknn_rw.data.columns._times import milliseconds, read_dates, read_durations
from mlknn_rw.utils._types import Array

KINDS = ("number", "category", "text", "date", "duration", "tags", "vector")
NUMBER_DTYPES = {"integer", "floating", "mixed-integer-float", "decimal", "empty"}
_DATES = {"date", "datetime", "datetime64"}
_DURATIONS = {"timedelta", "timedelta64"}


@dataclass(frozen=True)
class Column:
    """A column's kind, and how its cells are written. What is None is yet to be seen."""

    kind: str
    # Of a number: as in `_numbers.read_numbers`. A duration's unit is h:mm or h:mm:ss, if it has one.
    unit: str | None = None
    marks: str | None = None
    # Of a date: dmy or mdy.
    order: str | None = None
    # Of tags.
    separators: Sequence[str] | None = None
    # Of a vector.
    length: int | None = None

    def to_json(self) -> dict[str, Any]:
        values = {key: value for key, value in asdict(self).items() if value is not None}
        return {key: list(value) if isinstance(value, tuple) else value for key, value in values.items()}


NUMBER, CATEGORY = Column("number", unit=""), Column("category")


def as_column(kind: Any) -> Column:
    """From a value of `kinds=`, or from `Column.to_json`."""
    if isinstance(kind, Mapping):
        with suppress(TypeError):
            if (column := Column(**kind)).kind in KINDS:
                return column
    elif kind in ("date_dmy", "date_mdy"):
        return Column("date", order=kind[-3:])
    elif kind in KINDS:
        return Column(kind)
    choices = [*KINDS, "date_dmy", "date_mdy"]
    raise ValueError(
        f"kinds= has {quote(kind)}{suggest(str(kind), choices)}; choose from {', '.join(choices)}"
    )


@dataclass
class Reading:
    """`values` has a float for each row; or a text, a tuple of tags or a vector, for those kinds."""

    column: Column
    values: Array
    # What the codes of a category stand for, and whether their order has a meaning.
    categories: list[str] | None = None
    is_ordered: bool = False
    # Each continues "The column".
    remarks: list[str] = field(default_factory=list)


def read_column(
    source: Sequence[str] | pd.Series, told: Column | None, missing: frozenset[str], marks: dict[str, str]
) -> Reading:
    """Without `told`, the kind is guessed. `marks` is from `_numbers.decimal_marks`."""
    if isinstance(source, pd.Series):
        if reading := _by_dtype(source, told):
            return reading
        is_typed, cells = pd.api.types.infer_dtype(source) == "string", as_cells(source.tolist())
        if lists := [cell for cell in cells if not isinstance(cell, str)]:
            told = told or Column(kind_of_lists(lists))
            cells = cells if told.kind in ("tags", "vector") else list(map(as_text, cells))
    elif reading := _plain_numbers(source, told, missing):
        return reading
    else:
        is_typed, cells = False, list(source)
    remark = None
    if told is None:
        kind, remark = guess_kind(_counts(cells, missing), is_typed)
        told = Column(kind, separators=() if kind == "tags" else None)
    # Where a missing value has a form of its own, NA is Namibia or North America.
    reading = _read_cells(cells, told, missing - {"na"} if is_typed and told == CATEGORY else missing, marks)
    return replace(reading, remarks=[remark, *reading.remarks]) if remark else reading


def _counts(cells: Sequence[str], missing: frozenset[str]) -> Counter[str]:
    return Counter({cell: count for cell, count in Counter(cells).items() if cell.lower() not in missing})


def _plain_numbers(cells: Sequence[str], told: Column | None, missing: frozenset[str]) -> Reading | None:
    """The quick way for the commonest column."""
    if told and (told.kind != "number" or told.marks or told.unit == "%"):
        return None
    text = "\n".join(cells)
    if may_have_thousands(text):
        return None
    # float() would read the code 1_2 as twelve.
    if "_" in text or (not told and "." not in text and CODE.search(text)):
        return None
    for texts in (cells, ("nan" if cell.lower() in missing else cell for cell in cells)):
        with suppress(ValueError):
            values = np.fromiter(map(float, texts), np.float64, len(cells))
            return None if np.isnan(values).all() else Reading(_of_numbers(told), values)
    return None


def _of_numbers(told: Column | None) -> Column:
    return told if told and told.unit is not None else NUMBER


def _by_dtype(series: pd.Series, told: Column | None) -> Reading | None:
    """None if the values have to be read as text."""
    kind = told.kind if told else None
    if series.dtype.kind == "c":
        raise CellError(series.iloc[0], "a complex number")
    if isinstance(series.dtype, pd.PeriodDtype):
        series = series.dt.to_timestamp()
    held = pd.api.types.infer_dtype(series.dropna() if series.dtype == object else series)
    if held in ("categorical", "boolean") and kind in (None, "category"):
        return _declared_categories(series.astype("category"))
    if (held in NUMBER_DTYPES and kind is None) or (held in {*NUMBER_DTYPES, "boolean"} and kind == "number"):
        return Reading(_of_numbers(told), series.to_numpy(dtype=np.float64, na_value=np.nan))
    if held in _DATES and kind in (None, "date"):
        return Reading(told or Column("date"), milliseconds(pd.to_datetime(series, utc=True)))
    if held in _DURATIONS and kind in (None, "duration"):
        return Reading(told or Column("duration"), milliseconds(pd.to_timedelta(series)))
    return None


def _declared_categories(series: pd.Series) -> Reading:
    texts = list(map(as_text, series.cat.categories))
    codes = {text: code for code, text in enumerate(dict.fromkeys(texts))}
    values = np.array([*map(codes.get, texts), np.nan])[series.cat.codes.to_numpy()]
    return Reading(CATEGORY, values, list(codes), bool(series.cat.ordered))


def _read_cells(cells: list[Any], column: Column, missing: frozenset[str], marks: dict[str, str]) -> Reading:
    if column.kind == "vector":
        vectors = read_vectors(cells, missing, column.length)
        return Reading(replace(column, length=vectors.shape[1]), vectors)
    if column.kind == "tags":
        return _tags(cells, column, missing)
    if column.kind == "text":
        return Reading(column, np.array(["" if c.lower() in missing else c for c in cells], dtype=object))
    counts = _counts(cells, missing)
    if column.kind == "category":
        return _categories(cells, counts)
    remarks = []
    if column.kind == "number":
        values, unit, found = read_numbers(counts, column.unit, column.marks, marks)
        column = replace(column, unit=unit, marks=found)
    elif column.kind == "date":
        values, order = read_dates(counts, column.order)
        if order != column.order:
            remarks.append(f"has dates that were read with the {'day' if order == 'dmy' else 'month'} first")
        column = replace(column, order=order)
    else:
        values, clock = read_durations(counts, column.unit)
        column = replace(column, unit=clock)
    return Reading(column, np.array([values.get(cell, np.nan) for cell in cells]), remarks=remarks)


def _categories(cells: list[str], counts: Counter[str]) -> Reading:
    usual = usual_flags(counts) or usual_spellings(counts)
    codes = {category: code for code, category in enumerate(in_order(set(usual.values())))}
    values = {cell: float(codes[category]) for cell, category in usual.items()}
    reading = Reading(CATEGORY, np.array([values.get(cell, np.nan) for cell in cells]), list(codes))
    if changed := respelt(usual):
        reading.remarks.append(f"has {quote(changed[0])}, which was read as {quote(changed[1])}")
    if "NA" in cells and "NA" not in counts and all(len(code) == 2 and code.isupper() for code in codes):
        reading.remarks.append("has 'NA' among codes of two letters, and it was read as a missing value")
    seen: dict[str, str] = {}
    for category in (category for category in codes if len(category) <= 2):
        if (other := seen.setdefault(fold(category), category)) != category and not reading.remarks:
            reading.remarks.append(
                f"has both {quote(other)} and {quote(category)}, which were kept as different codes"
            )
    return reading


def _tags(cells: list[Any], column: Column, missing: frozenset[str]) -> Reading:
    lists = read_lists(cells, missing, column.separators)
    rows = []
    for cell, row in zip(cells, lists.rows, strict=True):
        if isinstance(row, dict):
            if not all(flag_value(flag or "0") in (0, 1) for flag in row.values()):
                raise CellError(cell, "a mapping of more than flags; give each of its keys a column")
            row = [tag for tag, flag in row.items() if flag_value(flag) == 1]
        rows.append(list(filter(None, row or ())))
    usual = usual_spellings(Counter(tag for row in rows for tag in row))
    tuples = (tuple(dict.fromkeys(usual[tag] for tag in row)) for row in rows)
    return Reading(replace(column, separators=lists.separators), np.fromiter(tuples, object, len(rows)))
