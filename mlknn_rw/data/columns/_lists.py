"""Cells that hold several things: a list, a mapping, or tags between separators."""

import ast
import csv
import json
import re
import warnings
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np

from mlknn_rw.data._cells import as_text
from mlknn_rw.data._errors import CellError
from mlknn_rw.data._wording import quote
from mlknn_rw.utils._types import Array
from mlknn_rw.utils._validation import STRUCTURES

# The less likely a mark is inside a tag, the earlier it comes.
SEPARATORS = ("\n", "|", ";", ",", "｜", "；", "，", "、", "؛", "،")
# As Python, numpy, JSON, R or PostgreSQL prints one, and Stack Exchange's <one><two>.
_STRUCTURE = re.compile(
    r"""\[[^\[\]]*\]|\[\s*['"\[{(].*\]|\{.*\}|c?\(\s*(['"(].*|[-+\d\s.e]*+,[-+\d\s.e,]*+)?\)|(<[^<>]+>\s*)+""",
    re.DOTALL,
)
_EMPTY = ("set()", "character(0)")
_ARRAY = re.compile(r"(?:array|tensor|frozenset)\(([\[{].*[\]}])(?:,[^\[\]{}]*)?\)", re.DOTALL)
# In a list, numpy 2 prints np.int64(1) and np.True_.
_SCALAR = re.compile(r"""\bnp\.(?:\w+\(('[^']*'|"[^"]*"|[^()]*)\)|(True|False)_)""")
_SHORTENED = "a list that was printed with its middle left out; save it whole"
_BETWEEN_QUOTES = re.compile(r"""(?<=[^\s,\[]['"])\s+(?=['"])""")
_LEFT_OVER = re.compile(r"""[\[{(]\s*['"{\[]|['"]\s*[\]}:]|^[\[{][^\]}]*$""")
_ENCLOSED = re.compile(r'\([^()]*\)|\B"[^"]*"')
_NAME_KEYS = ("name", "label", "tag")


@dataclass
class Lists:
    # For each cell a list of texts, a mapping between texts, or None if it is blank.
    rows: list[Any]
    # What to split a second file's plain text at.
    separators: tuple[str, ...]
    # Each continues "The column".
    remarks: list[str]


def is_structure(cell: str) -> bool:
    return bool(_STRUCTURE.fullmatch(cell) or _ARRAY.fullmatch(cell)) or cell in _EMPTY


def read_lists(cells: Sequence[Any], missing: frozenset[str], separators: Sequence[str] | None) -> Lists:
    """Without `separators` they are found. Spaces are among the candidates only if that is None."""
    texts = dict.fromkeys(cell for cell in cells if isinstance(cell, str))
    blanks = [text for text in texts if text.lower() in missing]
    present = [text for text in texts if text.lower() not in missing]
    # "(no genres listed)" is a tag among other tags, but "(a, b)" is a list among its like.
    in_parentheses = all(text[0] + text[-1] == "()" for text in present)
    parsed = {text: _items(_parse(text), text) for text in present if in_parentheses or is_structure(text)}
    plain = [text for text in present if text not in parsed]
    if broken := next(filter(_LEFT_OVER.search, plain), None):
        raise CellError(broken, "a list or mapping that cannot be read; is it cut off?")
    remarks = [f"has {quote(blank)}, which was read as no tag" for blank in blanks if blank][:1]
    if not separators:
        has_lists = bool(parsed) or not all(isinstance(cell, str) for cell in cells)
        separators = _find_separators(plain, separators is None and not has_lists, remarks)
        parsed |= {text: split(text, separators) for text in plain}
        # A mark that is inside no tag here can only be a separator there.
        inside = "".join(set(chain.from_iterable(parsed.values())))
        unused = [mark for mark in SEPARATORS if mark not in inside and mark not in separators]
        separators = separators and [*separators, *unused]
    else:
        parsed |= {text: split(text, separators) for text in plain}
    rows = [parsed.get(cell) if isinstance(cell, str) else _items(cell, cell) for cell in cells]
    return Lists(rows, tuple(separators), remarks)


def split(text: str, separators: Sequence[str]) -> list[str]:
    pieces = [text]
    for mark in separators:
        if mark == " " or mark in text:
            pieces = [part for piece in pieces for part in _split_at(piece, mark)]
    return list(filter(None, map(str.strip, pieces)))


def _split_at(text: str, mark: str) -> list[str]:
    """The commas in `Cakes (eggs, milk)` and `"salt, coarse"` part nothing."""
    if mark == " ":
        return text.split()
    if not ("(" in text or '"' in text) or not any(mark in part for part in _ENCLOSED.findall(text)):
        return text.split(mark)
    escaped = re.escape(mark)
    return re.findall(rf"(?s)(?:^|{escaped})((?:{_ENCLOSED.pattern}|(?!{escaped}).)*)", f" {text}")


def read_vectors(cells: Sequence[Any], missing: frozenset[str], length: int | None) -> Array:
    """(rows, length), with NaN in a blank row."""
    vectors = {row: cell for row, cell in enumerate(cells) if not _is_blank(cell, missing)}
    for row, cell in vectors.items():
        if (vector := as_vector(cell)) is None or np.isinf(vector).any():
            raise CellError(cell, "which is not a list of finite numbers")
        length = length or len(vector)
        if len(vector) != length:
            raise CellError(cell, f"which has {len(vector)} numbers where the others have {length}")
        vectors[row] = vector
    values = np.full((len(cells), length or 1), np.nan)
    for row, vector in vectors.items():
        values[row] = vector
    return values


def as_vector(cell: Any) -> Array | None:
    with suppress(TypeError, ValueError, OverflowError):
        if isinstance(cell, str):
            text = re.sub("None|NA", "NaN", cell)
            cell = _parse(text) if is_structure(text) else split(text, ",;| ")
        elif any(isinstance(item, str) for item in list(cell)[:1]):
            return None
        if (vector := np.asarray(cell, dtype=np.float64)).ndim == 1:
            return vector
    return None


def _is_blank(cell: Any, missing: frozenset[str]) -> bool:
    return cell == "[]" or cell.lower() in missing if isinstance(cell, str) else not len(cell)


def _parse(text: str) -> Any:
    if text[0] == "<":
        return re.findall("<([^<>]+)>", text)
    code = (
        "[]" if text in _EMPTY else array[1] if (array := _ARRAY.fullmatch(text)) else text.removeprefix("c")
    )
    code = _SCALAR.sub(r"\1\2", code) if "np." in code else code
    with suppress(ValueError, RecursionError):
        return json.loads(code)
    inner = code[1:-1].strip()
    if not re.search(r"""['"\[\]{}]|:\s*[-\d]""" if code[0] == "{" else r"""['"\[\]{}]""", inner):
        # Bare items are kept as written, since the tag 1.10 is not 1.1.
        items = split(inner, [next((mark for mark in SEPARATORS[1:] if mark in inner), " ")])
        if "..." in items:
            raise CellError(text, _SHORTENED)
        return items
    with suppress(ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        with warnings.catch_warnings(action="ignore"):
            # numpy prints no commas, and Python would join the strings.
            value = ast.literal_eval(_BETWEEN_QUOTES.sub(",", code))
        return value if isinstance(value, STRUCTURES) else [value]
    if code[0] == "{" and not re.search(r"[:\[{\n\r]", inner):  # PostgreSQL quotes only some.
        return next(csv.reader([inner], skipinitialspace=True))
    raise CellError(text, "a list or mapping that cannot be read")


def _items(value: Any, cell: Any) -> list[str] | dict[str, str]:
    if isinstance(value, dict) and value:
        if any(isinstance(entry, STRUCTURES) for entry in value.values()):
            raise CellError(cell, "a mapping that holds lists or mappings; keep only a list of tags")
        return {as_text(key): as_text(entry) for key, entry in value.items()}
    if any(item is Ellipsis for item in value):
        raise CellError(cell, _SHORTENED)
    items = sorted(value, key=str) if isinstance(value, set | frozenset) else value
    return [_record_name(item, cell) if isinstance(item, STRUCTURES) else as_text(item) for item in items]


def _record_name(item: Any, cell: Any) -> str:
    """Any field but a name and an identifier might say that the tag does not apply."""
    if not isinstance(item, dict):
        raise CellError(cell, "a list of lists; keep only a list of tags")
    fields = [key for key in item if not re.fullmatch(r"(.*_)?id|iso_.*", str(key), re.IGNORECASE)]
    if (
        len(fields) != 1
        or str(fields[0]).lower() not in _NAME_KEYS
        or isinstance(item[fields[0]], STRUCTURES)
    ):
        raise CellError(cell, "a list of records with more than a name and an id; keep only the names")
    return as_text(item[fields[0]])


def _find_separators(cells: list[str], may_be_spaces: bool, remarks: list[str]) -> list[str]:
    marks = [mark for mark in SEPARATORS if any(mark in cell for cell in cells)]
    if not marks:
        example = next((cell for cell in cells if len(cell.split()) > 1), "")
        if example and may_be_spaces:
            remarks.append(
                f"was split at spaces, as in {quote(example)}; pass tag_separator if that is wrong"
            )
            return [" "]
        return []
    used = marks[:1]
    known = dict.fromkeys(tag for cell in cells for tag in split(cell, used))
    # `a, b` among `a; c` is a slip, but `Health, Mind` among `Art; Health, Mind` is one tag.
    for mark in marks[1:]:
        doubtful = [tag for tag in known if mark in tag]
        if any(part in known for tag in doubtful for part in split(tag, [mark])):
            used.append(mark)
            known = dict.fromkeys(part for tag in known for part in split(tag, [mark]))
            remarks.append(f"was split at both {marks[0]!r} and {mark!r}")
        else:
            remarks.append(f"was split at {marks[0]!r}, so {quote(doubtful[0])} is one tag")
    spaced = (tag for tag in known if " " in tag and all(word in known for word in tag.split()))
    if may_be_spaces and (example := next(spaced, "")):
        remarks.append(f"was not split at spaces, so {quote(example)} is one tag")
    return used
