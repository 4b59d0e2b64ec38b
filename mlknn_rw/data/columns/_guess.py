"""Tells the kind of a column of text from its cells."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import filterfalse
from statistics import mean, pstdev
from typing import Any

from mlknn_rw.data._cells import is_number
from mlknn_rw.data._errors import CellError
from mlknn_rw.data._wording import quote
from mlknn_rw.data.columns._identifiers import FEW
from mlknn_rw.data.columns._lists import SEPARATORS, as_vector, is_structure, split
from mlknn_rw.data.columns._numbers import split_unit
from mlknn_rw.data.columns._times import is_date, is_duration
from mlknn_rw.data.columns._words import are_sequences, count_words

# Digits that are no quantity: they have a leading zero, or are too many for any integer type.
CODE = re.compile(r"^(?:0\d+|\d{20,})$", re.MULTILINE)
FREE_TEXT = "is free text, and becomes counts of its words or characters"
MIXED_UNITS = "is categorical, because it mixes the units"
_SAMPLE_CELLS = 500
# An amount as a spreadsheet displays it: 12% or $3 or (4.5).
_FORMATTED = re.compile(r"[-+−(']?[$€£¥]?\s?-?\d(\d|[.,'’\s]\d)*\s?[%$€£¥)-]?")
# Three numbers or more, since (0, 10] is a category.
_BROKEN_VECTOR = re.compile(r"[\[(](?>(?:[-+\d.e\[\]]*+[,\s]++){2,})[-+\d.e\[\])]*+")
_DAY_WORD_YEAR = re.compile(r"[0-3]?\d\.? (de )?[^\W\d_]{3,}\.? (de )?[12]\d{3}")
_WHOLE_NUMBERS = re.compile(r"\d+(\s*[,;|]\s*\d+)*")
# A name and a surname are two words, a tag has up to three, and a sentence has more than five.
_WORDS_IN_A_NAME, _WORDS_IN_A_TAG, _WORDS_IN_A_PHRASE = 2, 3, 5


def guess_kind(counts: Counter[str], is_typed: bool) -> tuple[str, str | None]:
    """The kind, and what its author should be told. `counts` has the cells that are not missing.

    `is_typed` says that the source could have held numbers, so that digits are text on purpose.
    """
    cells = list(counts)
    sample = cells[:: len(cells) // _SAMPLE_CELLS + 1]
    if not cells:
        return "number", "has no values"
    if all(map(is_number, cells)):
        return _kind_of_numbers(cells, is_typed)
    if _share(is_structure, sample) > 0.5:
        return kind_of_lists(list(filter(is_structure, sample))), None
    if _share(_BROKEN_VECTOR.fullmatch, sample) > 0.5:
        raise CellError(next(filter(_BROKEN_VECTOR.fullmatch, sample)), "a list that is cut off or nested")
    if _share(is_date, sample) > 0.5:
        return "date", None
    if all(map(_DAY_WORD_YEAR.fullmatch, sample)):
        raise CellError(next(filterfalse(is_date, sample)), "a date not in English; write it as 2024-03-25")
    if found := _kind_of_quantities(sample):
        return found
    if _are_bare_vectors(sample):
        return "vector", None
    if are_tags(cells):
        return "tags", None
    if _is_free_text(counts, sample):
        return "text", FREE_TEXT
    return "category", _remark_on_numbers(counts)


def kind_of_lists(cells: Sequence[Any]) -> str:
    """Lists of whole numbers are tags if their lengths differ."""
    sample = cells[:: len(cells) // _SAMPLE_CELLS + 1]
    vectors = [
        None if isinstance(cell, str) and re.match(r"[^\]]*['\"]", cell) else as_vector(cell)
        for cell in sample
    ]
    numbers = [vector for vector in vectors if vector is not None and len(vector)]
    if not numbers or 2 * sum(vector is None for vector in vectors) >= len(vectors):
        return "tags"
    lengths = set(map(len, numbers))
    is_vector = (len(lengths) == 1 and lengths != {1}) or any((vector % 1 > 0).any() for vector in numbers)
    return "vector" if is_vector else "tags"


def are_tags(cells: list[str]) -> bool:
    """Whether these distinct cells are made of short pieces, between separators, that recur."""
    mark = max(
        (*SEPARATORS[:4], "、", "،"), key=lambda mark: sum(mark in cell for cell in cells[:_SAMPLE_CELLS])
    )
    listed = [cell for cell in cells if mark in cell]
    sample = listed[:: len(listed) // _SAMPLE_CELLS + 1]
    if 20 * len(listed) < len(cells) or _share(lambda cell: cell[-1] in ".?!。", sample) > 0.5:
        return False
    pieces = [piece for cell in sample for piece in split(cell, [mark])]
    if not pieces or mean(map(count_words, pieces)) > _WORDS_IN_A_TAG:
        return False
    # One slip among decimal commas makes no list.
    if any(map(is_number, listed)) and not all(map(_WHOLE_NUMBERS.fullmatch, cells)):
        return False
    seen = Counter(piece for cell in cells for piece in set(split(cell, [mark])))
    are_short = _share(lambda piece: count_words(piece) <= _WORDS_IN_A_PHRASE, pieces) > 0.95
    return are_short and _share(lambda piece: seen[piece] > 1, pieces) > 1 / 3


def _share(holds: Callable[[str], Any], cells: Sequence[str]) -> float:
    return sum(bool(holds(cell)) for cell in cells) / max(len(cells), 1)


def _kind_of_numbers(cells: list[str], is_typed: bool) -> tuple[str, str | None]:
    are_digits = all(map(str.isdecimal, cells))
    if are_digits and any(map(CODE.match, cells)):
        return "category", None
    if are_digits and is_typed:
        return "category", "is categorical, because it holds digits as text; use to_numeric for quantities"
    return "number", "holds numbers as text, which were read as numbers" if is_typed else None


def _kind_of_quantities(sample: list[str]) -> tuple[str, str | None] | None:
    parts = list(map(split_unit, sample))
    units = Counter(part[1] for part in parts if part)
    if all(parts) and len(units) == 1:
        return "number", None
    if all(map(is_duration, sample)):
        return "duration", None
    if len(named := [unit for unit, _ in units.most_common() if unit]) > 1 and all(parts) and "" not in units:
        return (
            "category",
            f"{MIXED_UNITS} {quote(named[0])} and {quote(named[1])}",
        )
    # Among many values, those that do not fit are slips, which reading will refuse.
    if len(sample) > FEW and len(named) == 1 and 2 * units[named[0]] > len(sample):
        return "number", None
    if len(sample) > FEW and _share(is_duration, sample) > 0.5:
        return "duration", None
    return None


def _are_bare_vectors(sample: list[str]) -> bool:
    """Such as `52.5, 13.4`, or `1,0,0`: unlike a list of tags, it has fractions or repeats a number."""
    lengths, has_repeats = set(), False
    for cell in sample:
        # A telephone number has leading zeros.
        if (vector := as_vector(cell)) is None or re.search(r"(?<![\d.eE+-])0\d", cell):
            return False
        lengths.add(len(vector))
        has_repeats = has_repeats or len(set(vector)) < len(vector) > 2
    return len(lengths) == 1 and lengths != {1} and (has_repeats or all("." in cell for cell in sample))


def _is_free_text(counts: Counter[str], sample: list[str]) -> bool:
    n_words, distinct = mean(map(count_words, sample)), len(counts) / counts.total()
    if len(counts) <= FEW:
        return n_words > _WORDS_IN_A_NAME and distinct > 0.5
    # Unlike identifiers, sequences differ widely in length.
    lengths = list(map(len, sample))
    is_sequence = are_sequences(sample) and pstdev(lengths) > 0.25 * mean(lengths)
    return (
        n_words > _WORDS_IN_A_PHRASE
        or (distinct > 0.5 and (n_words > _WORDS_IN_A_NAME or is_sequence))
        or (distinct > 0.9 and n_words > 1.5)
    )


def _remark_on_numbers(counts: Counter[str]) -> str | None:
    """One bad cell must not turn a column of quantities into categories."""
    numbers = set(filter(is_number, counts))
    others = [cell for cell in counts if cell not in numbers]
    if all(map(_FORMATTED.fullmatch, others)) and (numbers or not all(" " in cell for cell in others)):
        raise CellError(others[0], "a formatted number; write all the numbers plainly, or with one unit")
    are_codes = all(map(str.isdecimal, numbers)) and (len(numbers) <= FEW or any(map(CODE.match, numbers)))
    if 2 * sum(counts[number] for number in numbers) > counts.total() and not are_codes:
        raise CellError(others[0], "but the column is mostly numbers; correct the cell, or leave it empty")
    return (
        f"is categorical, because it has text such as {quote(others[0])} beside its numbers"
        if numbers
        else None
    )
