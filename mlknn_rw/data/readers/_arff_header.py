"""ARFF's quoting rules, and the declarations above @data.

liac-arff is not used here: it keeps the backslash in `'Swainson\\'s'`, rejects tabs and trailing comments,
and backtracks exponentially on a long list of values that has one fault.
"""

import re
from dataclasses import dataclass
from pathlib import Path

from mlknn_rw.data._dataset import DatasetError
from mlknn_rw.data.readers._table import check_same_names, quote

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_IS_QUOTED = re.compile(_QUOTED)
# A quote opens a string only at the start of a word: O'Brien is a plain value.
_PIECE = rf"""(?<![^\s,{{])(?:{_QUOTED})"""
_BEFORE_COMMENT = re.compile(rf"(?:{_PIECE}|[^%])*+")
_VALUE = re.compile(rf"(?:^|,)((?:{_PIECE}|[^,])*+)")
_ATTRIBUTE = re.compile(rf"({_QUOTED}|[^\s{{]+)\s*(.*)")
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}
_NUMERIC_TYPES = {"numeric", "real", "integer"}


@dataclass
class Header:
    path: Path
    relation: str
    # Each attribute's declared values, or None if it is numeric.
    attributes: dict[str, list[str] | None]
    data_line: int


def strip_comment(line: str) -> str:
    if "%" in line and (code := _BEFORE_COMMENT.match(line)):
        line = code.group()
    return line.strip()


def split_values(text: str) -> list[str]:
    """Splits at the commas outside quotes. The quotes stay on."""
    values = _VALUE.findall(" " + text) if "'" in text or '"' in text else text.split(",")
    return list(map(str.strip, values))


def unquote(text: str) -> str:
    if not _IS_QUOTED.fullmatch(text):
        return text
    return re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), text[1:-1])


def read_header(path: Path, lines: list[str]) -> Header:
    relation = ""
    attributes: dict[str, list[str] | None] = {}
    for number, line in enumerate(map(strip_comment, lines), start=1):
        if not line:
            continue
        keyword = line.split(maxsplit=1)[0]
        rest = line[len(keyword) :].strip()
        try:
            match keyword.lower():
                case "@relation":
                    relation = unquote(rest)
                case "@attribute":
                    name, categories = _parse_attribute(rest)
                    if name in attributes:
                        raise ValueError(f"attribute {quote(name)} is declared twice")
                    attributes[name] = categories
                case "@data" if attributes and not rest:
                    return Header(path, relation, attributes, number)
                case _:
                    raise ValueError(f"expected @relation, @attribute lines, then @data; found {quote(line)}")
        except ValueError as error:
            raise DatasetError(f"{path}, line {number}: {error}") from None
    raise DatasetError(f"{path}, line {len(lines)}: the file ends before @data; it is empty or cut off")


def _parse_attribute(declaration: str) -> tuple[str, list[str] | None]:
    parts = _ATTRIBUTE.fullmatch(declaration)
    if not parts or not parts[2]:
        raise ValueError("@attribute needs a name and a type")
    name, kind = unquote(parts[1]), parts[2]
    # Weka allows a range after a numeric type, and ignores it.
    if re.split(r"\s*[\[(]", kind)[0].lower() in _NUMERIC_TYPES:
        return name, None
    if not kind.startswith("{"):
        raise ValueError(
            f"attribute {quote(name)} has the unsupported type {quote(kind)}; "
            "use numeric or a {list} of values, and quote a name that has spaces"
        )
    if not kind.endswith("}"):
        raise ValueError(f"the values of attribute {quote(name)} have no closing brace")
    categories = [unquote(value) for value in split_values(kind[1:-1]) if value]
    if not categories or len(set(categories)) < len(categories):
        raise ValueError(f"attribute {quote(name)} must list its values, each once")
    return name, categories


def merge_categories(headers: list[Header], *, is_sparse: bool) -> list[list[str] | None]:
    """The first file's categories, followed by any that only a later file declares."""
    first, *others = headers
    merged = list(first.attributes.values())
    for other in others:
        check_same_names(first.path, list(first.attributes), other.path, list(other.attributes))
        for column, (name, declared) in enumerate(other.attributes.items()):
            known = merged[column]
            fault = f"{other.path}, header: attribute {quote(name)}"
            if (known is None) != (declared is None):
                raise DatasetError(f"{fault} is numeric in only one of this file and {first.path}")
            if known and declared:
                if is_sparse and known[0] != declared[0]:
                    raise DatasetError(
                        f"{fault} must list {quote(known[0])} first, as {first.path} does, "
                        "because a sparse row omits the first value"
                    )
                merged[column] = list(dict.fromkeys(known + declared))
    return merged
