"""Tells a last row of totals from a row of data."""

import math
import re
from collections.abc import Sequence

from mlknn_rw.data._cells import is_number, to_number

_CAPTION = re.compile(r"(grand |sub-?)?totals?:?|(sum|average|mean):?", re.IGNORECASE)
# In fewer rows, one may be the sum of the others by chance.
_FEWEST_ROWS = 5


def holds_totals(last: Sequence[str], above: Sequence[Sequence[str]]) -> bool:
    """`above` has the columns of the other rows."""
    numbers = {at: to_number(cell) for at, cell in enumerate(last) if is_number(cell)}
    words = {at: cell for at, cell in enumerate(last) if cell and at not in numbers}
    if not numbers or len(words) > 1:
        return False
    has_caption = any(_CAPTION.fullmatch(word) and word not in above[at] for at, word in words.items())
    has_gaps = "" in last
    if has_caption and has_gaps:
        return True
    if not has_caption and (len(above[0]) < _FEWEST_ROWS or (len(numbers) < 2 and not has_gaps)):
        return False
    is_telling = False
    for at, number in numbers.items():
        terms = list(map(to_number, filter(is_number, above[at])))
        if not math.isclose(sum(terms), number, rel_tol=1e-6):
            if not has_caption:
                return False
        elif sum(map(bool, terms)) > 1 and abs(number) > max(map(abs, terms)):
            is_telling = True
    return is_telling
