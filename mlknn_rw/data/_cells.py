"""What a cell of text means: nothing, a number, or one spelling of a category."""

import re
import unicodedata
from collections import Counter

MISSING = frozenset({"", "?", "na", "n/a", "#n/a", "<na>", "nan", "null"})
_NUMBER = re.compile(r"[-+−]?((\d++[.,]?\d*+|[.,]\d+)(e[-+]?\d+)?|(?a:inf|infinity))", re.IGNORECASE)
# Letter case carries meaning in a short code, such as the genotypes AA, Aa and aa.
_LONGEST_CODE = 2


def is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(cell) is not None


def to_number(cell: str) -> float:
    return float(cell.replace(",", ".").replace("−", "-"))


def tidy(cell: str) -> str:
    """Removes the differences that a reader cannot see: Unicode forms and kinds of space."""
    return " ".join(unicodedata.normalize("NFKC", cell).split())


def usual_spellings(counts: Counter[str]) -> dict[str, str]:
    """Maps `rock`, `Rock` and `rock.` to whichever is commonest."""
    commonest: dict[str, str] = {}
    usual = {}
    for cell, _ in counts.most_common():
        text = tidy(cell)
        key = text if len(text) <= _LONGEST_CODE else text.casefold().removesuffix(".")
        usual[cell] = commonest.setdefault(key, text)
    return usual


def respelt(usual: dict[str, str]) -> tuple[str, str] | None:
    """A cell that `usual_spellings` visibly changed, and what it became."""
    return next(((cell, text) for cell, text in usual.items() if tidy(cell) != text), None)
