"""What `unknown=` says of labels that are neither positive nor negative."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, TypeAlias

from mlknn_rw.data._cells import is_number, to_number
from mlknn_rw.data._errors import DatasetError
from mlknn_rw.data._wording import fold

Unknown: TypeAlias = str | Mapping[Any, str] | None

# What becomes of a label's cell.
NEGATIVE, POSITIVE, MASK, DROP = range(4)
_OUTCOMES = {"negative": NEGATIVE, "positive": POSITIVE, "mask": MASK, "drop": DROP}
ADVICE = "pass unknown=mask to leave such labels out, negative to count them as 0, or drop to lose their rows"


class UnknownRule:
    """The outcomes of a blank label, of -1 beside 0, and of a blank cell of tags; None where none is given.

    With `lenient`, the first two are masked unless `unknown` says otherwise.
    """

    def __init__(self, unknown: Unknown, path: Path, *, lenient: bool = False) -> None:
        self.blank: int | None = None
        self.minus_one: int | None = None
        self.values: dict[float | str, int] = {}
        if isinstance(unknown, str) and unknown in ("mask", "negative", "drop"):
            self.blank = self.minus_one = _OUTCOMES[unknown]
        elif isinstance(unknown, Mapping) and all(str(word) in _OUTCOMES for word in unknown.values()):
            self.values = {spelling(str(value)): _OUTCOMES[word] for value, word in unknown.items()}
            self.blank = self.values.pop("blank", None)
        elif unknown is not None:
            raise DatasetError(
                f"{path}: unknown={unknown!r} is not mask, negative, drop, or a mapping from values to those "
                "words or to positive, such as {blank: negative, -1: mask}"
            )
        self.blank_row = self.blank
        if lenient:
            self.blank, self.minus_one = (
                MASK if one is None else one for one in (self.blank, self.minus_one)
            )

    def outcomes(self, cells: Sequence[str]) -> list[int]:
        """-1 for a cell whose value the mapping does not name."""
        by_cell = {cell: self.values.get(spelling(cell), -1) for cell in set(cells)}
        return [by_cell[cell] for cell in cells]


def spelling(cell: str) -> float | str:
    """The form in which a cell is compared with the keys of a mapping, so that -1 is also -1.0."""
    text = fold(cell)
    return to_number(text) if is_number(text) else text
