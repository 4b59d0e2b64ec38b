"""What a cell of text means: nothing, a number, a flag, or one spelling of a category."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from mlknn_rw.utils._validation import STRUCTURES

MISSING = frozenset({"", "?", "na", "n/a", "#n/a", "<na>", "nan", "null"})
FLAGS = {"true": 1, "yes": 1, "t": 1, "y": 1, "false": 0, "no": 0, "f": 0, "n": 0}
# As `loose` writes them. A single letter may be a code for something else.
_YES_AND_NO = (("0", "false", "no", "No", "NO"), ("1", "true", "yes"))
_NUMBER = re.compile(r"[-+−]?((\d++[.,]?\d*+|[.,]\d+)(e[-+]?\d+)?|(?a:inf|infinity))", re.IGNORECASE)
_WHOLE = re.compile(r"0*(\d+?)(\.0*)?")
# Letter case carries meaning in a short code, such as the genotypes AA, Aa and aa.
_LONGEST_CODE = 2


def is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(cell) is not None


def to_number(cell: str) -> float:
    return float(cell.replace(",", ".").replace("−", "-"))


def flag_value(cell: str) -> float:
    """A number's value, 1 or 0 for a word such as yes or no, and otherwise NaN."""
    text = tidy(cell).casefold()
    return to_number(text) if is_number(text) else FLAGS.get(text.removesuffix("."), np.nan)


def as_text(value: Any) -> str:
    """A value as a CSV file would hold it."""
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, STRUCTURES):
        return str(value.tolist() if isinstance(value, np.ndarray) else value)
    if isinstance(value, bytes):
        return value.decode(errors="replace").strip()
    if pd.isna(value):
        return ""
    return str(value).removesuffix(".0") if isinstance(value, float | np.floating) else str(value)


def as_cells(values: Iterable[Any]) -> list[Any]:
    """As text, but for the lists and mappings."""
    return [value if isinstance(value, STRUCTURES) else as_text(value) for value in values]


def tidy(cell: str) -> str:
    """Removes the differences that a reader cannot see: Unicode forms and kinds of space."""
    return " ".join(unicodedata.normalize("NFKC", cell).split())


def _spelling(text: str) -> str:
    return text if len(text) <= _LONGEST_CODE else text.casefold().removesuffix(".")


def loose(cell: str) -> str:
    """The form in which a value is sought among known ones that lack it: 01003 is 1003.0, and Rock rock."""
    text = tidy(cell)
    return whole[1] if (whole := _WHOLE.fullmatch(text)) else _spelling(text)


def usual_spellings(counts: Counter[str]) -> dict[str, str]:
    """Maps `rock`, `Rock` and `rock.` to whichever is commonest."""
    commonest: dict[str, str] = {}
    usual = {}
    for cell, _ in counts.most_common():
        text = tidy(cell)
        usual[cell] = commonest.setdefault(_spelling(text), text)
    return usual


def usual_flags(counts: Counter[str]) -> dict[str, str] | None:
    """Maps `True`, `yes` and `1` to whichever is commonest, if the column holds only such words."""
    if not all(cell.lower() in (*_YES_AND_NO[0], *_YES_AND_NO[1]) for cell in counts):
        return None
    commonest: dict[float, str] = {}
    return {cell: commonest.setdefault(flag_value(cell), tidy(cell)) for cell, _ in counts.most_common()}


def respelt(usual: dict[str, str]) -> tuple[str, str] | None:
    """A cell that `usual_spellings` visibly changed, and what it became."""
    return next(((cell, text) for cell, text in usual.items() if cell != text and tidy(cell) != text), None)


def in_order(values: Iterable[str]) -> list[str]:
    """Sorted as numbers if they all are, and otherwise as text."""
    ordered = sorted(values)
    return sorted(ordered, key=to_number) if all(map(is_number, ordered)) else ordered


def positions_of(known: list[str]) -> dict[str, int]:
    """The position of each value, also under its `loose` form and the other spellings that can only be it."""
    exact = {value: position for position, value in enumerate(known)}
    others = {}
    if len(known) == 2 and sorted(flags := list(map(flag_value, known))) == [0, 1]:
        others = {word: flags.index(flag) for flag in (0, 1) for word in _YES_AND_NO[flag]}
    if len({value.lower() for value in known}) == len(known) > 1:
        codes = (value for value in known if len(value) <= _LONGEST_CODE)
        others |= {form: exact[code] for code in codes for form in (code.lower(), code.upper())}
    return others | {loose(value): position for value, position in reversed(exact.items())} | exact


def position_in(positions: dict[str, int], value: str) -> int:
    """-1 for a value that `positions_of` was not given."""
    return positions[value] if value in positions else positions.get(loose(value), -1)
