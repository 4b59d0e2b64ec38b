"""Takes the labels from a second table, joined on the column that the two share."""

import re
from collections.abc import Sequence
from dataclasses import replace

from mlknn_rw.data._cells import tidy
from mlknn_rw.data._errors import DatasetError
from mlknn_rw.data._table import Table
from mlknn_rw.data._wording import counted, fold, list_names, quote
from mlknn_rw.data.labels._tags import decode_tags
from mlknn_rw.data.labels._unknown import UnknownRule
from mlknn_rw.data.labels._values import LabelMatrix, decode_labels, holds_tags, is_binary


def join_labels(
    table: Table, other: Table, drop: list[str], rule: UnknownRule, tag_separator: str | None
) -> tuple[LabelMatrix, list[int]]:
    """The labels of each row of `table`, and its columns that served as the key."""
    if other.labels is not None:
        raise DatasetError(
            f"{other.path}: a file of labels must hold nothing else, and this one has features too"
        )
    # Numbered columns have nothing in common but their numbers.
    has_names = not other.is_nameless and other.layout.get("header") is not False
    if not has_names:
        other = replace(other, names=[f"y{column}" for column in range(len(other.names))])
    shared = {
        theirs: table.alike[fold(name)][0]
        for theirs, name in enumerate(other.names)
        if has_names and fold(name) in table.alike
    }
    dropped = set(other.find(drop, "drop= names"))
    # Where one column identifies the rows, another that both files have is no part of the key.
    if len(shared) > 1:
        shared = {theirs: ours for theirs, ours in shared.items() if theirs not in dropped} or shared
    for theirs in shared:
        if is_binary(other, theirs) and (other.rows > 2 or len(shared) > 1):
            raise DatasetError(
                f"{other.path}: the binary column {quote(other.names[theirs])} is in {table.path} too; "
                "the files must share only what identifies a row"
            )
    columns = [column for column in range(len(other.names)) if column not in shared and column not in dropped]
    if not columns:
        raise DatasetError(f"{other.path}: has no column of labels that {table.path} lacks")
    if len(columns) == 1 and holds_tags(other, columns[0], rule):
        labels = decode_tags(other, columns[0], rule, tag_separator)
    else:
        hint = f". If it is no label, name it in drop=; to join on it, give it the same name in {table.path}"
        labels = decode_labels(other, columns, rule, hint)
    table.notices += other.notices

    if shared:
        key = list_names([other.names[theirs] for theirs in shared])
        keys = _keys(list(map(table.text, shared.values()))), _keys(list(map(other.text, shared)))
    elif table.index and other.index:
        key, keys = "the row index", (_keys([table.index]), _keys([other.index]))
        table.notices.append(f"{other.path}: shares no column with {table.path}, so was joined on {key}")
    else:
        return _in_order(table, other, labels), []
    return replace(labels, outcomes=labels.outcomes[_match(table, other, *keys, key)]), list(shared.values())


def _keys(columns: list[Sequence[str]]) -> list[tuple[str, ...]]:
    """A spreadsheet may have saved 7 as 7.0."""
    tidied = [[re.sub(r"^(-?\d+)[.,]0{1,2}$", r"\1", tidy(cell)) for cell in cells] for cells in columns]
    return list(zip(*tidied, strict=True))


def _match(
    table: Table, other: Table, ours: list[tuple[str, ...]], theirs: list[tuple[str, ...]], key: str
) -> list[int]:
    row_of: dict[tuple[str, ...], int] = {}
    for row, value in enumerate(theirs):
        if not any(value):
            raise DatasetError(f"{other.origins.place(row)}: {key} is empty, so the row cannot be joined")
        if row_of.setdefault(value, row) != row:
            raise DatasetError(
                f"{other.origins.place(row)}: {key} is {list_names(value)} again; it must not repeat here"
            )
    for row, value in enumerate(ours):
        if value not in row_of:
            raise DatasetError(
                f"{table.origins.place(row)}: {key} is {list_names(value)}, which has no row in {other.path}"
            )
    training = set(ours[: table.n_train or 0])
    if again := [row for row in range(table.n_train or 0, len(ours)) if ours[row] in training]:
        raise DatasetError(
            f"{table.origins.place(again[0])}: {key} is {list_names(ours[again[0]])} in the training file "
            f"too, so {other.path} cannot tell the two rows apart"
        )
    distinct = len(set(ours))
    if distinct < len(theirs):
        unused = counted(len(theirs) - distinct, "row")
        table.notices.append(f"{other.path}: left out {unused} whose {key} is not in {table.path}")
    if distinct < len(ours):
        table.notices.append(
            f"{table.path}: {key} repeats, so some rows share their labels; groups= keeps them in one fold"
        )
    return [row_of[value] for value in ours]


def _in_order(table: Table, other: Table, labels: LabelMatrix) -> LabelMatrix:
    if other.rows != table.rows:
        raise DatasetError(
            f"{other.path}: shares no column with {table.path}, and has {counted(other.rows, 'row')} for its "
            f"{table.rows}; give both a column that identifies the rows, under one name"
        )
    if not other.is_nameless:
        table.notices.append(
            f"{other.path}: shares no column with {table.path}, so rows were paired in order"
        )
    return labels
