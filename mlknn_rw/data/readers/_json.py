"""Reads JSON and JSON Lines. `pandas.read_json` would round floats, and make a number of "01003"."""

import gc
import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from typing import Any

import pandas as pd

from mlknn_rw.data._errors import DatasetError
from mlknn_rw.data._limits import check_shape
from mlknn_rw.data._table import Origins, Table, frame_table
from mlknn_rw.data.readers._source import Source


@contextmanager
def _no_collection() -> Iterator[None]:
    """The garbage collector would walk through all the records again and again, and they have no cycles."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@_no_collection()
def read_json(source: Source) -> Table:
    path, text = source.path, source.text()
    if not text.strip():
        raise DatasetError(f"{path}: the file is empty")
    numbers: Sequence[int]
    # Either layout is often saved under the other's extension.
    first, _, rest = text.lstrip().partition("\n")
    is_record = first[0] + first.rstrip()[-1] == "{}"
    if is_record and (rest.strip() or source.name.suffix.lower() != ".json"):
        lines = {number: line for number, line in enumerate(text.split("\n"), start=1) if line.strip()}
        check_shape(path, len(lines), 1, dense=True)
        records, numbers, unit = [_parse(source, line, n) for n, line in lines.items()], list(lines), "line"
    else:
        records = _records(source, _parse(source, text, 1))
        numbers, unit = range(1, len(records) + 1), "record"
    origins = Origins([path], [numbers], unit)
    for row, record in enumerate(records):
        if not isinstance(record, dict):
            raise DatasetError(
                f'{origins.place(row)}: expected a record, such as {{"text": "...", "tags": []}}'
            )
    names = list(dict.fromkeys(chain.from_iterable(records)))
    check_shape(path, len(records), len(names), dense=True)
    return frame_table(
        pd.DataFrame({name: [r.get(name) for r in records] for name in names}, dtype=object), origins
    )


def _parse(source: Source, text: str, first_line: int) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        line, cause = (
            first_line + getattr(error, "lineno", 1) - 1,
            getattr(error, "msg", "it is too deep or long"),
        )
        raise DatasetError(f"{source.path}, line {line}: not valid JSON, or cut off ({cause})") from None


def _records(source: Source, value: Any) -> list[Any]:
    """From a list, from an object that wraps one, or from the other layouts that pandas writes."""
    if isinstance(value, list):
        return value
    entries = list(value.values()) if isinstance(value, dict) else []
    lists = [entry for entry in entries if isinstance(entry, list)]
    if lists and isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        if all(isinstance(row, list) and len(row) == len(value["columns"]) for row in value["data"]):
            return [dict(zip(map(str, value["columns"]), row, strict=True)) for row in value["data"]]
    elif len(lists) == 1 and lists[0] and isinstance(lists[0][0], dict):
        return lists[0]
    elif lists and len(lists) == len(entries) and len(set(map(len, lists))) == 1:
        return [dict(zip(value, row, strict=True)) for row in zip(*lists, strict=True)]
    elif entries and all(isinstance(entry, dict) for entry in entries):
        if all(map(str.isdecimal, value)) and not all(map(str.isdecimal, entries[0])):
            return entries
        if all(entry.keys() == entries[0].keys() for entry in entries):
            return [{name: column[row] for name, column in value.items()} for row in entries[0]]
    raise DatasetError(f"{source.path}: holds no single table; save a list with one record for each row")
