"""Dates and durations, as milliseconds. A date counts from 1970, in UTC unless it names a zone."""

import re
import warnings
from collections.abc import Collection
from typing import Any

import numpy as np
import pandas as pd

from mlknn_rw.data._errors import CellError
from mlknn_rw.data._wording import quote
from mlknn_rw.utils._types import Array

_DAY, _MONTH = r"(?:0?[1-9]|[12]\d|3[01])", r"(?:0?[1-9]|1[0-2])"
_NAME = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?"
)
_NTH, _YEAR, _CLOCK = rf"{_DAY}(?:st|nd|rd|th)?", r"(?:\d{4}|\d\d)", r"[T ,]+\d\d?:\d\d.{0,30}"
_DATE_FORMS = [
    rf"\d{{4}}[-/.年]{_MONTH}[-/.月]{_DAY}日?",
    r"[12]\d{7}T\d{6}Z?",
    r"[12]\d{3}-(?:0[1-9]|1[0-2])",
    # 1.2.10 is more likely a version.
    rf"(?!\d\.\d\d?\.\d\d\b|\d\d\.\d\.\d\d\b)(?:{_DAY}[-/.]{_MONTH}|{_MONTH}[-/.]{_DAY})[-/.]{_YEAR}",
    rf"{_NTH}[-/. ]*{_NAME}[-/, ]*{_YEAR}",
    rf"{_NAME}[-/ ]+{_NTH}[-/, ]+(?:[\d:]{{8}} \S+ )?{_YEAR}",
    rf"{_NAME}[-, ]+\d{{4}}",
]
_WEEKDAY = r"(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? "
_DATE = re.compile(rf"(?:{_WEEKDAY})?(?:{'|'.join(_DATE_FORMS)})(?:{_CLOCK})?", re.IGNORECASE)
_DAY_AND_MONTH = re.compile(rf"(?:{_WEEKDAY})?(\d\d?)([-/.])(\d\d?)[-/.]({_YEAR})\b(.*)", re.IGNORECASE)
_SHORT_YEAR = re.compile(
    rf"^({_NTH}[-/. ]+{_NAME}[-/, ]+|{_NAME}[-/ ]+{_NTH}[-/, ]+)(\d\d)(?![\d:])", re.IGNORECASE
)
_ZONES = {"UTC": 0, "GMT": 0, "EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8}
_ZONES |= {"PDT": -7, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3, "JST": 9}
_ZONE = re.compile(rf"\b(?:(?:GMT|UTC)([-+])(\d\d?):?(\d\d)?|{'|'.join(_ZONES)})\b")

_SECONDS = {"w": 604_800, "d": 86_400, "h": 3600, "m": 60, "s": 1, "ms": 0.001}
_PART = re.compile(
    r"(-?\d++(?:\.\d++)?) ?(w(?:eeks?)?|d(?:ays?)?|h(?:ours?|rs?)?|ms|m(?:in(?:ute)?s?)?|s(?:ec(?:ond)?s?)?)"
    r"(?![a-z])[, ]*+",
    re.IGNORECASE,
)
_TIME = re.compile(r"([-+]?)(\d++):([0-5]\d)(?::([0-5]\d(?:\.\d++)?))?(?: ?([ap])m)?", re.IGNORECASE)
_DURATION = re.compile(rf"(?>(?:{_PART.pattern})*)(?:{_TIME.pattern})?", re.IGNORECASE)
_ISO_DURATION = re.compile(r"P(?:\d+D)?T(?:[\d.]+[HMS])+")


def is_date(cell: str) -> bool:
    return _DATE.fullmatch(cell) is not None


def is_duration(cell: str) -> bool:
    return bool(_DURATION.fullmatch(cell) or _ISO_DURATION.fullmatch(cell))


def milliseconds(times: Any) -> Array:
    """Of a Series or Index of dates or durations. They go through microseconds, which hold any year."""
    times = pd.Index(times)
    return np.where(times.isna(), np.nan, times.as_unit("us").asi8 / 1000)


def from_milliseconds(values: Array, dtype: str) -> Array:
    return np.round(values * 1000).astype(f"{dtype}[us]")


def with_offset(text: str) -> str:
    """Writes EST as -0500. Parsers take a zone's name only on a machine that is in that zone."""

    def offset(zone: re.Match[str]) -> str:
        return f"{zone[1]}{zone[2]:0>2}{zone[3] or '00'}" if zone[1] else f"{_ZONES[zone[0]]:+03}00"

    return _ZONE.sub(offset, text)


def read_dates(cells: Collection[str], order: str | None) -> tuple[dict[str, float], str | None]:
    """The value of each distinct cell; and "dmy" or "mdy", if that was given or had to be found."""
    doubtful = {cell: parts for cell in cells if (parts := _DAY_AND_MONTH.fullmatch(cell))}
    order = order or _order(doubtful)
    texts = [_year_first(doubtful[cell], order) if cell in doubtful else cell for cell in cells]
    texts = [text if text.isascii() else re.sub("[年月]", "-", text).replace("日", "") for text in texts]
    values = _parse(texts, "ISO8601")
    # The general parser is slow, and would make a date of almost anything.
    others = [at for at, cell in enumerate(cells) if np.isnan(values[at]) and is_date(cell)]
    named = (_SHORT_YEAR.sub(lambda year: year[1] + _in_full(year[2]), texts[at]) for at in others)
    values[others] = _parse(list(map(with_offset, named)), "mixed")
    for cell, value in zip(cells, values, strict=True):
        if np.isnan(value) or cell.isalpha():
            as_others = f" in the order {order}" if cell in doubtful else ""
            raise CellError(cell, f"which is not a date{as_others}; correct the cell, or leave it empty")
    return dict(zip(cells, values, strict=True)), order


def _parse(texts: list[str], form: str) -> Array:
    with warnings.catch_warnings(action="ignore"):
        return milliseconds(pd.to_datetime(np.array(texts, dtype=object), "coerce", utc=True, format=form))


def _order(doubtful: dict[str, re.Match[str]]) -> str | None:
    firsts, lasts = ({parts[at] for parts in doubtful.values()} for at in (1, 4))
    # Days vary more than years do.
    if len(firsts) < len(lasts) and all(len(last) == 2 and "01" <= last <= "31" for last in lasts):
        cause = (
            "a date that may start with its year; write four digits, unless its kind is date_dmy or date_mdy"
        )
        raise CellError(next(iter(doubtful)), cause)
    for parts in doubtful.values():
        if max(int(parts[1]), int(parts[3])) > 12:
            return "dmy" if int(parts[1]) > 12 else "mdy"
    for cell, parts in doubtful.items():
        if parts[2] == ".":  # No country puts the month first between points.
            return "dmy"
        if int(parts[1]) != int(parts[3]):
            raise CellError(
                cell,
                "a date whose day and month cannot be told apart; write it as 2024-03-25, "
                "or say that its kind is date_dmy or date_mdy",
            )
    return None


def _year_first(parts: re.Match[str], order: str | None) -> str:
    day, month = (parts[1], parts[3]) if order == "dmy" else (parts[3], parts[1])
    return f"{_in_full(parts[4])}-{month:0>2}-{day:0>2}{parts[5]}"


def _in_full(year: str) -> str:
    """From 1950 to 2049. dateutil's century would depend on today's date."""
    return year if len(year) == 4 else f"19{year}" if year >= "50" else f"20{year}"


def read_durations(cells: Collection[str], clock: str | None) -> tuple[dict[str, float], str | None]:
    """A time of day counts from midnight, and 1:30 is an hour and a half.

    `clock` is h:mm or h:mm:ss, as an earlier reading gave it. Whole minutes such as 9:30:00 agree with both.
    """
    values, forms = {}, {}
    for cell in cells:
        if not is_duration(cell):
            raise CellError(cell, "which is not a duration; correct the cell, or leave it empty")
        seconds = sum(
            float(amount) * _SECONDS.get(unit.lower(), _SECONDS[unit[0].lower()])
            for amount, unit in _PART.findall(cell.replace("DT", "D"))
        )
        if time := _TIME.search(cell):
            hours = float(time[2]) % 12 + 12 * (time[5].lower() == "p") if time[5] else float(time[2])
            seconds += (3600 * hours + 60 * int(time[3]) + float(time[4] or 0)) * (1 - 2 * (time[1] == "-"))
            forms["h:mm" if time[4] is None else "h:mm:ss" if float(time[4]) else "h:mm:00"] = cell
        values[cell] = round(1000.0 * seconds, 3)
    if "h:mm" in forms and (other := forms.get("h:mm:ss") or forms.get("h:mm:00")):
        raise CellError(
            forms["h:mm"], f"which may be minutes or hours beside {quote(other)}; write all as h:mm:ss"
        )
    found = next((form for form in ("h:mm", "h:mm:ss") if form in forms), None)
    if clock and found and found != clock:
        raise CellError(forms[found], f"but the first file has {clock}; write both as h:mm:ss")
    return values, clock or found
