"""Reads the dates of an ARFF attribute, whose pattern is Java's, as milliseconds since 1970."""

import re
from collections.abc import Callable
from datetime import UTC, datetime

from mlknn_rw.data._wording import quote
from mlknn_rw.data.columns._times import with_offset

# The letters of Java's SimpleDateFormat, each with its form when written once or twice, thrice, and more.
_FIELDS = {
    "y": ("%y", "%Y", "%Y"),
    "M": ("%m", "%b", "%B"),
    "E": ("%a", "%a", "%A"),
    **{java: (f"%{python}",) * 3 for java, python in zip("dDHhmsSaZXz", "djHIMSfpzzz", strict=True)},
}
_PATTERN_PIECE = re.compile(r"'([^']*)'|([A-Za-z])\2*|%")
_FRACTION = re.compile(r"(:\d\d?[.,]|:\d\d?:\d\d?:)(\d\d?)(?!\d)")


def _milliseconds(moment: datetime) -> float:
    """A time with no zone is taken as UTC, so that every machine reads the same number."""
    since = moment.replace(tzinfo=moment.tzinfo or UTC) - datetime(1970, 1, 1, tzinfo=UTC)
    return round(since.total_seconds() * 1000, 3)


def date_parser(pattern: str) -> Callable[[str], float]:
    """Reads dates in the pattern of an ARFF attribute, or in ISO form if it gives none."""
    if not pattern:
        return lambda text: _milliseconds(datetime.fromisoformat(text))
    form = _PATTERN_PIECE.sub(_translate, pattern)
    fields = re.findall("%[^%]", form.replace("%%", ""))
    if len(set(fields)) < len(fields):
        raise ValueError(
            f"the date pattern {quote(pattern)} repeats a field; mm is minutes, and MM the month"
        )

    def parse(text: str) -> float:
        if "%f" in form:  # To Java, S is a number of milliseconds, so that 00.5 is five of them.
            text = _FRACTION.sub(lambda parts: parts[1] + parts[2].zfill(3), text)
        return _milliseconds(datetime.strptime(with_offset(text) if "%z" in form else text, form))

    return parse


def _translate(piece: re.Match[str]) -> str:
    if not piece[2]:
        return (piece[0] if piece[1] is None else piece[1] or "'").replace("%", "%%")
    if piece[2] not in _FIELDS:
        raise ValueError(f"the date pattern has {quote(piece[0])}, which is not supported")
    return "%Y" if piece[0] == "y" else _FIELDS[piece[2]][min(max(len(piece[0]) - 2, 0), 2)]
