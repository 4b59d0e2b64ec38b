"""Finds out which columns are the labels: from the caller, a Mulan XML file or MEKA's -C option."""

import os
import re
from collections.abc import Iterable
from numbers import Integral
from pathlib import Path
from typing import TypeAlias
from xml.etree import ElementTree

from mlknn_rw.data._dataset import DatasetError
from mlknn_rw.data.readers._label_values import start_of_trailing_binary_columns
from mlknn_rw.data.readers._table import Columns, fold, list_names, quote, suggest

Labels: TypeAlias = int | str | os.PathLike[str] | Iterable[str] | None

_MEKA_OPTION = re.compile(r"(?:^|[\s:])-[Cc]\s*(-?\d+)")
# Mulan keeps one birds.xml for birds-train.arff and birds-test.arff.
_PART_SUFFIX = re.compile(r"([-_. ](train|training|test|testing|sparse)\d*)+$")


def find_label_columns(table: Columns, labels: Labels, default_count: int | None) -> list[int]:
    """The positions of the labels, in file order."""
    if labels is not None:
        wanted = resolve_labels(labels, table.path)
        if isinstance(wanted, int):
            return _by_count(table, -wanted, f"labels={wanted}")
        return by_name(table, wanted, str(labels) if _is_xml(labels) else "labels=")
    if option := _MEKA_OPTION.search(table.relation):
        columns = _by_count(table, int(option[1]), f"-C {option[1]} in @relation")
        if "attribute.Remove" in table.relation[option.end() :]:
            table.notices.append(
                f"{table.path}: took the labels from -C {option[1]}, which may be stale because a Weka "
                "filter has since removed attributes; pass labels= if they are wrong"
            )
        return columns
    if default_count is not None:
        return _by_count(table, -default_count, f"the registered count of {default_count}")
    raise DatasetError(f"{table.path}: {_ask_for_labels(table)}")


def resolve_labels(labels: Labels, path: Path) -> int | list[str]:
    """The `labels` argument as a count or a list of names."""
    if _is_xml(labels):
        return _read_xml(Path(str(labels)).expanduser())
    if isinstance(labels, str):
        return resolve_labels(int(labels), path) if labels.isdecimal() else [labels]
    if isinstance(labels, Integral) and not isinstance(labels, bool) and int(labels) > 0:
        return int(labels)
    if isinstance(labels, Iterable) and (names := [str(name) for name in labels]):
        return names
    raise DatasetError(
        f"{path}: labels={labels!r} is not a positive count, a list of names or the path of a Mulan XML file"
    )


def label_file(labels: Labels) -> list[Path]:
    return [Path(str(labels)).expanduser()] if _is_xml(labels) else []


def _is_xml(labels: Labels) -> bool:
    return isinstance(labels, os.PathLike) or (isinstance(labels, str) and labels.lower().endswith(".xml"))


def xml_beside(path: Path) -> Path | None:
    if path.with_suffix(".xml").is_file():
        return path.with_suffix(".xml")
    beside = {fold(file.stem): file for file in sorted(path.parent.glob("*.[xX][mM][lL]"))}
    stem = fold(path.stem)
    return beside.get(stem) or beside.get(_PART_SUFFIX.sub("", stem))


def _read_xml(path: Path) -> list[str]:
    try:
        root = ElementTree.parse(path).getroot()
    except OSError as error:
        raise DatasetError(f"{path}: cannot read the label file ({error.strerror})") from None
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise DatasetError(f"{path}: not valid XML ({error})") from None
    # Mulan nests the labels of a hierarchy.
    names = [label.get("name", "") for label in root.iterfind(".//{*}label")]
    if not names or not all(names):
        raise DatasetError(f'{path}: a Mulan label file needs a <label name="..."> for each label')
    return names


def _by_count(table: Columns, count: int, source: str) -> list[int]:
    """MEKA's convention: the first `count` columns, or the last if it is negative."""
    columns = list(range(len(table.names)))
    if not 0 < abs(count) < len(columns):
        raise DatasetError(
            f"{table.path}: {source} must leave a label and a feature in {len(columns)} columns"
        )
    return columns[:count] if count > 0 else columns[count:]


def by_name(table: Columns, names: list[str], source: str) -> list[int]:
    exact = {name: column for column, name in enumerate(table.names)}
    alike: dict[str, list[int]] = {}
    for name, column in exact.items():
        alike.setdefault(fold(name), []).append(column)
    columns: set[int] = set()
    for name in names:
        matches = [exact[name]] if name in exact else alike.get(fold(name), [])
        fault = f"{table.path}, header: {source} names the label {quote(name)}"
        if len(matches) != 1:
            raise DatasetError(f"{fault}, which is not a column{suggest(name, table.names)}")
        if matches[0] in columns:
            raise DatasetError(f"{fault} twice")
        columns.add(matches[0])
    if len(columns) == len(table.names):
        raise DatasetError(f"{table.path}: {source} names every column, which leaves no feature")
    return sorted(columns)


def _ask_for_labels(table: Columns) -> str:
    start = start_of_trailing_binary_columns(table)
    trailing = table.names[start:]
    ask = "cannot tell which columns are labels; pass labels=N (the last N), their names or a Mulan XML file"
    if not trailing:
        return f"{ask}. The last column, {quote(table.names[-1])}, is not binary"
    if start == 0:
        return f"{ask}. Every column is binary: {list_names(trailing)}"
    return f"{ask}. labels={len(trailing)} takes the trailing binary columns: {list_names(trailing)}"
