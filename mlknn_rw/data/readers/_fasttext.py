"""Reads fastText's lines, such as `__label__glue __label__wood which glue holds oak best`."""

import re

import pandas as pd

from mlknn_rw.data._errors import DatasetError
from mlknn_rw.data._limits import check_shape
from mlknn_rw.data._table import Origins, Table, frame_table
from mlknn_rw.data.readers._source import Source

_LABEL = re.compile(r"(?<![^\s,])__label__(\S+?)(?=,?(?:\s|$)|,__label__),?")
_SNIFFED_BYTES = 20_000


def looks_like_fasttext(source: Source) -> bool:
    return _LABEL.search(source.content[:_SNIFFED_BYTES].decode("utf-8-sig", "replace")) is not None


def read_fasttext(source: Source) -> Table:
    lines = {number: line for number, line in enumerate(source.lines(), start=1) if line.strip()}
    if not lines:
        raise DatasetError(f"{source.path}: the file is empty")
    check_shape(source.path, len(lines), 2, dense=True)
    pieces = list(map(_LABEL.split, lines.values()))
    columns: dict[str, list] = {
        "labels": [row[1::2] for row in pieces],
        "text": ["".join(row[::2]).strip() for row in pieces],
    }
    if not any(columns["labels"]):
        del columns["labels"]
    table = frame_table(pd.DataFrame(columns, dtype=object), Origins([source.path], [list(lines)]))
    table.kinds, table.label_column = {"text": "text"}, "labels"
    return table
