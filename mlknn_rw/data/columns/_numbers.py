"""Numbers as people write them: with a decimal comma, grouped digits or a unit."""

import re
from collections.abc import Collection, Iterable, Sequence
from itertools import islice

from mlknn_rw.data._cells import is_number, to_number
from mlknn_rw.data._errors import CellError
from mlknn_rw.data._wording import quote

_CURRENCY = "[$€£¥₹]"
_GAP = "[ '’\u00a0\u202f]"
_UNIT = rf"[%‰°]|{_CURRENCY}|°?[^\W\d_]{{1,12}}(?:/[^\W\d_]{{1,12}})?[²³]?\.?"
_AMOUNT = rf"\d{{1,3}}(?>(?:{_GAP}\d{{3}})+)(?:[.,]\d++)?|[.,]?\d++(?>(?:[.,]\d++)*)"
_QUANTITY = re.compile(rf"([-+−]?)({_CURRENCY}?)\s?([-+−]?(?:{_AMOUNT}))\s?({_UNIT})?")
# By their marks for thousands and decimals.
_GROUPED = {
    ",.": re.compile(r"[-+−]?(\d{1,3}(,\d{3})+|\d*)(\.\d+)?"),
    ".,": re.compile(r"[-+−]?(\d{1,3}(\.\d{3})+|\d*)(,\d+)?"),
}
# 1,234 is a thousand and more in one country, and just over one in another.
_MAYBE_THOUSANDS = re.compile(r"[-+−]?[1-9]\d{0,2}[,.]\d{3}")
_SAMPLE_CELLS = 200
_ONE_MARK = "use one decimal mark and no thousands separator"


def split_unit(cell: str) -> tuple[str, str] | None:
    """The amount and the unit of `12 kg`, `$1,250.50` or `7`. 1 day and 2 Days have one unit."""
    if is_number(cell):
        return cell, ""
    if not (parts := _QUANTITY.fullmatch(cell)):
        return None
    amount, unit = parts[1] + re.sub(_GAP, "", parts[3]), parts[2] + (parts[4] or "").removesuffix(".")
    if not is_number(amount) and not any(form.fullmatch(amount) for form in _GROUPED.values()):
        return None
    unit = unit.casefold() if len(unit) > 1 else unit
    return amount, unit.removesuffix("s") if len(unit) > 2 else unit


def may_have_thousands(lines: str) -> bool:
    """Whether the first point in a column's cells has just three digits after it, and some cell has none."""
    at = lines.find(".")
    is_doubtful = at > 0 and re.fullmatch(r"\.\d{3}\n?", lines[at : at + 5]) is not None
    return (
        is_doubtful
        and lines.count(".") <= lines.count("\n")
        and not re.search(r"\.\d\d?$|^-?0\.", lines, re.M)
    )


def decimal_marks(columns: Iterable[Sequence[str]], separator: str | None) -> dict[str, str]:
    """The marks that a file's columns of numbers show to be decimal ones, each with an example."""
    marks = {",": ""} if separator == ";" else {}
    for cells in columns:
        sample = list(islice(cells, _SAMPLE_CELLS))
        text = "".join(sample)
        for mark in {mark for mark in ".," if mark in text and not marks.get(mark)}:
            marked = [cell for cell in sample if mark in cell]
            is_doubtful = (mark == "," or separator == ";") and all(map(_MAYBE_THOUSANDS.fullmatch, marked))
            if all(map(is_number, marked)) and not is_doubtful:
                marks[mark] = marked[0]
    return marks


def read_numbers(
    cells: Collection[str], unit: str | None, marks: str | None, in_file: dict[str, str]
) -> tuple[dict[str, float], str, str | None]:
    """The value of each distinct cell, the unit, and the marks for thousands, if any, and decimals.

    `unit` and `marks` are those of an earlier reading, and `in_file` is from `decimal_marks`.
    """
    amounts, found = {}, unit
    for cell in cells:
        if not (parts := split_unit(cell)):
            raise CellError(cell, "but the column is mostly numbers; correct the cell, or leave it empty")
        found = parts[1] if found is None else found
        # Once the unit is known, a bare number can only be in it. But 12% may have become 12 or 0.12.
        if parts[1] != found and (parts[1] or unit in (None, "%")):
            others = f"are in {quote(found)}" if found else "have no unit"
            raise CellError(cell, f"a formatted number, but the others {others}; use one unit")
        amounts[cell] = parts[0]
    marks = _marks(amounts, found or "", marks, in_file)
    if marks in _GROUPED:
        amounts = {cell: amount.replace(marks[0], "") for cell, amount in amounts.items()}
    return {cell: to_number(amount) for cell, amount in amounts.items()}, found or "", marks


def _marks(amounts: dict[str, str], unit: str, earlier: str | None, in_file: dict[str, str]) -> str | None:
    fitting = [marks for marks, form in _GROUPED.items() if all(map(form.fullmatch, amounts.values()))]
    if grouped := next((cell for cell, amount in amounts.items() if not is_number(amount)), None):
        if not fitting:
            raise CellError(grouped, f"but other numbers have other marks; {_ONE_MARK}")
        return fitting[0]
    commas = [cell for cell, amount in amounts.items() if "," in amount]
    point = next((cell for cell, amount in amounts.items() if "." in amount), None)
    if earlier in fitting:
        return earlier
    if not commas:
        # Nobody who writes 900 writes 1.200 for 1.2, nor 1.234 for a fraction where decimals take a comma.
        pointed = [amount for amount in amounts.values() if "." in amount]
        is_continental = ("," in in_file or unit == "€") and not in_file.get(".")
        if (
            (is_continental or any(amount.endswith("0") for amount in pointed))
            and 0 < len(pointed) < sum(amount != "0" for amount in amounts.values())
            and all(map(_MAYBE_THOUSANDS.fullmatch, pointed))
        ):
            raise CellError(point, f"where the point may mark decimals or thousands; {_ONE_MARK}")
        return None
    if unit in ("$", "£", "¥") and ",." in fitting:
        return ",."
    if point := point or in_file.get("."):
        raise CellError(commas[0], f"but other numbers have a decimal point ({point}); {_ONE_MARK}")
    if earlier == "," or "," in in_file or not all(_MAYBE_THOUSANDS.fullmatch(amounts[c]) for c in commas):
        return ","
    raise CellError(commas[0], f"where the comma may mark decimals or thousands; {_ONE_MARK}")
