"""Turns a column of tags, such as `comedy, drama`, into labels."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from scipy import sparse

from mlknn_rw.data._cells import MISSING, is_number, respelt, to_number, usual_spellings
from mlknn_rw.data._wording import quote
from mlknn_rw.utils._types import Matrix

# The less likely a mark is inside a tag, the earlier it comes.
_SEPARATORS = ("\n", "|", ";", ",")
# A list as Python, numpy, JSON or PostgreSQL prints it, and Stack Exchange's <one><two>.
_LIST = re.compile(r"\[.*\]|\(.*\)|\{.*\}|set\(\)", re.DOTALL)
_LIST_ITEM = re.compile(r"""'((?:[^'\\]|\\.)*+)'|"((?:[^"\\]|\\.)*+)"|([^\s,'"][^,]*+)""")
_ANGLED = re.compile(r"(<[^<>]+>\s*)+")


def tag_matrix(
    cells: Sequence[str], missing: frozenset[str] = MISSING
) -> tuple[Matrix, list[str], list[str]]:
    """The labels as a sparse matrix, their names, and remarks. A remark or error continues "The column"."""
    blanks = [cell for cell in dict.fromkeys(cells) if cell.lower() in missing]
    tags_of, remarks = _split([cell for cell in dict.fromkeys(cells) if cell not in blanks])
    if marked := list(filter(None, blanks)):
        remarks.append(f"has {quote(marked[0])}, which was read as no tag")
    rows = [tags_of.get(cell, []) for cell in cells]
    usual = usual_spellings(Counter(tag for tags in rows for tag in tags))
    if changed := respelt(usual):
        remarks.append(f"has {quote(changed[0])}, which was read as {quote(changed[1])}")
    if not usual:
        raise ValueError("is empty, so it gives no labels")

    are_numbers = all(map(is_number, usual.values()))
    names = sorted(set(usual.values()), key=lambda tag: (to_number(tag) if are_numbers else 0, tag))
    if are_numbers and set(map(to_number, names)) <= {-1, 0, 1} and any(len(set(r)) < len(r) for r in rows):
        raise ValueError("holds lists of 0 and 1, not tags; give each label a column")
    positions = {name: position for position, name in enumerate(names)}
    columns = [sorted({positions[usual[tag]] for tag in tags}) for tags in rows]
    if max(map(len, columns)) == 1:
        if are_numbers and not all(to_number(name).is_integer() for name in names):
            raise ValueError("holds quantities, which are neither binary nor tags")
        remarks.append("has no row with two tags; separate tags with commas, semicolons, bars or spaces")
    indices, ends = [column for row in columns for column in row], np.cumsum([0, *map(len, columns)])
    Y = sparse.csr_matrix((np.ones(len(indices), dtype=bool), indices, ends), shape=(len(rows), len(names)))
    return Y, names, remarks


def _split(cells: list[str]) -> tuple[dict[str, list[str]], list[str]]:
    """The tags in each of these distinct cells, and what had to be assumed."""
    if all(map(_ANGLED.fullmatch, cells)):
        return {cell: _stripped(re.split("[<>]", cell)) for cell in cells}, []
    if all(map(_LIST.fullmatch, cells)):
        inner = {cell: "" if cell == "set()" else cell[1:-1] for cell in cells}
        if any("'" in text or '"' in text for text in inner.values()):
            return {cell: _quoted_items(text) for cell, text in inner.items()}, []
        tags_of, remarks = _split_at_marks(list(inner.values()))
        return {cell: tags_of[text] for cell, text in inner.items()}, remarks
    return _split_at_marks(cells)


def _quoted_items(text: str) -> list[str]:
    items = map("".join, _LIST_ITEM.findall(text))
    return _stripped(re.sub(r"""\\(['"\\])""", r"\1", item) for item in items)


def _split_at_marks(cells: list[str]) -> tuple[dict[str, list[str]], list[str]]:
    marks = [mark for mark in _SEPARATORS if any(mark in cell for cell in cells)]
    if not marks:
        example = next((cell for cell in cells if len(cell.split()) > 1), "")
        remarks = [f"was split at spaces, as in {quote(example)}; use commas if a tag has several words"]
        return {cell: cell.split() for cell in cells}, remarks if example else []
    tags_of = {cell: _stripped(cell.split(marks[0])) for cell in cells}
    remarks = []
    # `a, b` among `a; c` is a slip, but `Health, Mind` among `Art; Health, Mind` is one tag.
    for mark in marks[1:]:
        known = dict.fromkeys(tag for tags in tags_of.values() for tag in tags)
        doubtful = [tag for tag in known if mark in tag]
        if any(part in known for tag in doubtful for part in _stripped(tag.split(mark))):
            tags_of = {cell: _stripped(mark.join(tags).split(mark)) for cell, tags in tags_of.items()}
            remarks.append(f"was split at both {marks[0]!r} and {mark!r}")
        else:
            remarks.append(f"was split at {marks[0]!r}, so {quote(doubtful[0])} is one tag")
    known = dict.fromkeys(tag for tags in tags_of.values() for tag in tags)
    spaced = (tag for tag in known if " " in tag and all(word in known for word in tag.split()))
    if example := next(spaced, ""):
        remarks.append(f"was not split at spaces, so {quote(example)} is one tag")
    return tags_of, remarks


def _stripped(pieces: Iterable[str]) -> list[str]:
    return list(filter(None, map(str.strip, pieces)))
