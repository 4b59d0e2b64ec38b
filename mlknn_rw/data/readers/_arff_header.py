"""ARFF's quoting rules, and the declarations above @data.

liac-arff is not used here: it keeps the backslash in `'Swainson\\'s'`, rejects tabs and trailing comments,
and backtracks exponentially on a long list of values that has one fault.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from mlknn_rw.data._errors import DatasetError
from mlknn_rw.data._wording import quote
from mlknn_rw.data.readers._arff_dates import date_parser

_QUOTED = r"""'(?>(?:[^'\\]++|\\.)*)'|"(?>(?:[^"\\]++|\\.)*)\""""
_IS_QUOTED = re.compile(_QUOTED)
# A quote opens a string only at the start of a word: O'Brien is a plain value.
_PIECE = rf"""(?<![^\s,{{])(?:{_QUOTED})"""
_BEFORE_COMMENT = re.compile(rf"(?>(?:{_PIECE}|[^%])*)")
_VALUE = re.compile(rf"(?:^|,)((?>(?:{_PIECE}|[^,])*))")
_TOKEN = re.compile(rf"{_QUOTED}|[^\s,]+")
_ATTRIBUTE = re.compile(rf"({_QUOTED}|[^\s{{]+)\s*(.*)")
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}
_NUMERIC_TYPES = {"numeric", "real", "integer"}


@dataclass
class Attribute:
    # numeric, nominal, string or date
    kind: str
    values: list[str] = field(default_factory=list)
    parse: Callable[[str], float] = float


@dataclass
class Header:
    path: Path
    relation: str
    attributes: dict[str, Attribute]
    data_line: int


def strip_comment(line: str) -> str:
    if "%" in line and (code := _BEFORE_COMMENT.match(line)):
        line = code.group()
    return line.strip()


def split_values(text: str) -> list[str]:
    """Splits at the commas outside quotes. The quotes stay on."""
    values = _VALUE.findall(" " + text) if "'" in text or '"' in text else text.split(",")
    return list(map(str.strip, values))


def split_tokens(text: str) -> list[str]:
    """Splits as Weka does, at spaces and commas alike. The quotes stay on."""
    return _TOKEN.findall(text)


def unquote(text: str) -> str:
    if not _IS_QUOTED.fullmatch(text):
        return text
    return re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), text[1:-1])


def read_header(path: Path, lines: list[str]) -> Header:
    relation = ""
    attributes: dict[str, Attribute] = {}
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
                    name, attribute = _parse_attribute(rest, lines)
                    if name in attributes:
                        raise ValueError(f"attribute {quote(name)} is declared twice")
                    attributes[name] = attribute
                case "@data" if attributes and not rest:
                    return Header(path, relation, attributes, number)
                case _:
                    raise ValueError(f"expected @relation, @attribute lines, then @data; found {quote(line)}")
        except ValueError as error:
            raise DatasetError(f"{path}, line {number}: {error}") from None
    raise DatasetError(f"{path}, line {len(lines)}: the file ends before @data; it is empty or cut off")


def _parse_attribute(declaration: str, lines: list[str]) -> tuple[str, Attribute]:
    parts = _ATTRIBUTE.fullmatch(declaration)
    if not parts or not parts[2]:
        raise ValueError("@attribute needs a name and a type")
    name, kind = unquote(parts[1]), parts[2]
    word, *pattern = kind.split(maxsplit=1)
    # Weka allows a range after a numeric type, and ignores it.
    if re.split(r"[\[(]", kind)[0].strip().lower() in _NUMERIC_TYPES:
        return name, Attribute("numeric")
    if kind.lower() == "string":
        return name, Attribute("string")
    if word.lower() == "date":
        return name, Attribute("date", parse=date_parser(unquote("".join(pattern))))
    if not kind.startswith("{"):
        raise ValueError(
            f"attribute {quote(name)} has the unsupported type {quote(kind)}; "
            "use numeric, string, date or a {list} of values, and quote a name that has spaces"
        )
    if not kind.endswith("}"):
        raise ValueError(f"the values of attribute {quote(name)} have no closing brace")
    values = list(map(unquote, _split_declared(kind[1:-1], lines)))
    if not values or len(set(values)) < len(values):
        raise ValueError(f"attribute {quote(name)} must list its values, each once")
    return name, Attribute("nominal", values)


def _split_declared(text: str, lines: list[str]) -> list[str]:
    """Spaces separate values, as in Weka, unless the rows show that {red wine, beer} means two."""
    values, tokens = list(filter(None, split_values(text))), split_tokens(text)
    if len(values) == len(tokens) or (len(values) == 1 and not all(map(str.isalpha, tokens))):
        return tokens
    if len(set(tokens)) < len(tokens):  # {red wine, white wine}
        return values
    phrases = "|".join(re.escape(value) for value in values if len(split_tokens(value)) > 1)
    used = re.compile(rf"""(^|,|[{{,]\s*\d+\s)\s*['"]?({phrases})['"]?\s*([,}}%]|$)""", re.IGNORECASE)
    rows = (line for line in lines if not line.lstrip().startswith(("@", "%")))
    return values if any(map(used.search, rows)) else tokens
