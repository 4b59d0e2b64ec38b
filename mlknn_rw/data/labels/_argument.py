"""The forms that `labels=` takes."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Integral
from pathlib import Path
from typing import TypeAlias
from xml.etree import ElementTree

from mlknn_rw.data._errors import DatasetError
from mlknn_rw.data._table import Table
from mlknn_rw.data.columns._guess import are_tags
from mlknn_rw.data.labels._values import binary_share
from mlknn_rw.data.readers._source import FORMATS, PACKED, open_source

Labels: TypeAlias = int | str | os.PathLike[str] | Iterable[str] | None

_COUNT = re.compile(r"\s*(?:(first|last)\s*[:=]\s*)?(\d{1,18})\s*", re.IGNORECASE)


@dataclass(frozen=True)
class Count:
    """The first or the last columns. `source` says who asked, for messages."""

    count: int
    first: bool
    source: str


@dataclass(frozen=True)
class Names:
    names: list[str]
    source: str
    xml: Path | None = None


# A path is a second table, which holds the labels.
Wanted: TypeAlias = Count | Names | Path


def parse_labels(labels: Labels, table: Table) -> Wanted:
    data = table.path
    if _names_a_column(labels, table):
        return Names([str(labels)], "labels=")
    if isinstance(labels, str | os.PathLike):
        text = os.fspath(labels)
        suffix = Path(text).suffix.lower()
        if suffix in FORMATS or suffix in PACKED:
            return _locate(text, data)
        if suffix == ".xml" or not isinstance(labels, str):
            return read_xml(_locate(text, data))
        if not (counted := _COUNT.fullmatch(text)):
            return Names([text], "labels=")
        if count := int(counted[2]):
            return Count(count, (counted[1] or "").lower() == "first", f"labels={text.strip()}")
    elif isinstance(labels, Integral) and not isinstance(labels, bool) and int(labels) > 0:
        return Count(int(labels), False, f"labels={labels}")
    elif isinstance(labels, Iterable) and (names := [str(name) for name in labels]):
        return Names(names, "labels=")
    raise DatasetError(
        f"{data}: labels={labels!r} is not a positive count, first:N, a column of tags, a list of names, "
        "or the path of a Mulan XML file or a table of labels"
    )


def _names_a_column(labels: Labels, table: Table) -> bool:
    """Without a header the columns have numbers for names, and the command cannot tell "2" from 2."""
    if not isinstance(labels, str | int) or (column := table.position(str(labels))) is None:
        return False
    if isinstance(labels, str):
        return table.layout.get("header") is False or not _COUNT.fullmatch(labels)
    if table.layout.get("header") is not False:
        return False
    is_count = all(binary_share(table, -at % len(table.names)) > 0.5 for at in range(1, labels + 1))
    return not is_count and are_tags(list(filter(None, dict.fromkeys(table.text(column)))))


def _locate(name: str, data: Path) -> Path:
    """From the working folder, as any path; failing that, beside the data."""
    path = Path(name).expanduser()
    return data.parent / path if not os.path.exists(path) and os.path.exists(data.parent / path) else path


def read_xml(path: Path) -> Names:
    return Names(parse_xml(str(path), open_source(path).content), str(path), path)


def parse_xml(where: str, content: bytes) -> list[str]:
    try:
        root = ElementTree.fromstring(content)
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise DatasetError(f"{where}: not valid XML ({error})") from None
    # Mulan nests the labels of a hierarchy.
    names = [label.get("name", "") for label in root.iterfind(".//{*}label")]
    if not names or not all(names):
        raise DatasetError(f'{where}: a Mulan label file needs a <label name="..."> for each label')
    return names
