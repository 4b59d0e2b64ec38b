"""Turns one column into labels. Its cells may be tags, 0/1 vectors, or mappings from label to flag."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from mlknn_rw.data._cells import flag_value, in_order, is_number, respelt, to_number, usual_spellings
from mlknn_rw.data._errors import CellError, DatasetError
from mlknn_rw.data._limits import check_shape
from mlknn_rw.data._table import Table
from mlknn_rw.data._wording import quote
from mlknn_rw.data.columns._lists import read_lists, split
from mlknn_rw.data.labels._unknown import POSITIVE, UnknownRule
from mlknn_rw.data.labels._values import LabelMatrix, decode_labels

_BITS = re.compile("[01]{2,}")
_PAIR = re.compile(r"(.+?)\s*[:=(]\s*([01]|\d*\.\d+|\d+%|true|false|yes|no)\)?", re.IGNORECASE)
_JOINERS = ("/", "+", "&", ":", "#", "•", "·", "・", "\\n", "\\")
# What stands between tags, where they were split at spaces.
_BETWEEN = re.compile("[-–—/+&:>•·]+|and")


def decode_tags(
    table: Table,
    column: int,
    rule: UnknownRule,
    separator: str | None = None,
    form: Mapping[str, Any] | None = None,
) -> LabelMatrix:
    """A blank cell has no tag, unless `rule` says otherwise. `form` is that of an earlier file's labels."""
    about = f"{table.path}: column {quote(table.names[column])}"
    cells = table.contents(column)
    told = np.array(rule.outcomes(table.text(column)) if rule.values else [-1] * len(cells), dtype=np.int8)
    cells = [cell if outcome < 0 else "" for cell, outcome in zip(cells, told, strict=True)]
    separators = [separator] if separator else form.get("separators", ()) if form else None
    try:
        lists = read_lists(cells, table.missing, separators)
        if rule.blank_row is not None:
            told[(told < 0) & [row is None for row in lists.rows]] = rule.blank_row
        if table.n_train and not form and all(row is None for row in lists.rows[table.n_train :]):
            raise DatasetError(
                f"{table.origins.paths[1]}: column {quote(table.names[column])} is blank in every row, so "
                "test= has nothing to score; read rows that have no labels with like="
            )
        flags, shape = _flags(lists.rows, cells, table.missing, form.get("shape") if form else None)
        if flags:
            labels = _decode_flags(table, flags, told, rule, bool(form and form.get("has_zeros")))
        else:
            rows = _keys(lists.rows, cells, lists.remarks)
            labels = _tag_matrix(table, rows, lists.remarks)
            if not form and not separator:
                _check_tags(table, column, labels, rows, lists.remarks)
                if " " in lists.separators:
                    _check_words(cells, rows)
    except CellError as error:
        raise table.error(column, error) from None
    labels.outcomes[told >= 0] = told[told >= 0, None]
    if not labels.names and not form:
        raise DatasetError(f"{about} is empty, so it gives no labels")
    table.notices += [f"{about} {remark}" for remark in lists.remarks if not (flags and "split" in remark)]
    labels.form |= {"column": table.names[column], "separators": list(lists.separators), "shape": shape}
    return labels


def _flags(
    rows: list[Any], cells: Sequence[Any], missing: frozenset[str], shape: str | None
) -> tuple[dict[str, list[str]] | None, str]:
    """A column of flags for each label, if the cells have one for each; and the word for the cells' shape."""
    present = [row for row in rows if row is not None]
    if mappings := [row for row in present if isinstance(row, dict)]:
        if other := next(
            (c for c, row in zip(cells, rows, strict=True) if isinstance(row, list) and row), None
        ):
            raise CellError(other, "which is no mapping, though other cells are")
        values = {flag_value(flag) for row in mappings for flag in set(row.values()) - missing}
        if not values <= {-1, 0, 1} or (values <= {1} and shape != "flags"):
            return None, "tags"
        names = in_order({name for row in mappings for name in row})
        return {name: [(row or {}).get(name, "") for row in rows] for name in names}, "flags"
    if not present or shape == "flags":
        return None, shape or "tags"
    if shape != "tags" and all(len(row) == 1 and _BITS.fullmatch(row[0]) for row in present):
        rows = [row and list(row[0]) for row in rows]
        present = list(filter(None, rows))
    items = {item for row in present for item in row if item.lower() not in {*missing, "none"}}
    are_flags = all(flag_value(item) in (-1, 0, 1) for item in items)
    # A list of tags names none twice, and `t, y` may be two tags.
    repeating = [at for at, row in enumerate(rows) if are_flags and row and len(set(row)) < len(row)]
    if shape == "tags":
        if repeating and len(items) > 1:
            raise CellError(
                cells[repeating[0]], "a vector of flags, but the first file had the names of tags"
            )
        return None, shape
    length = Counter(map(len, present)).most_common(1)[0][0]
    is_even = length > 1 and all(len(row) == length for row in present)
    has_letters = any(re.fullmatch("[a-zA-Z]", item) for item in items)
    if shape == "vector" or (are_flags and (repeating or (is_even and not has_letters))):
        for cell, row in zip(cells, rows, strict=True):
            if row is not None and len(row) != length:
                raise CellError(cell, f"a vector of 0 and 1 whose length is not that of the others, {length}")
        columns = zip(*(row or [""] * length for row in rows), strict=True)
        return {str(at): list(column) for at, column in enumerate(columns)}, "vector"
    return None, "tags"


def _decode_flags(
    table: Table, flags: dict[str, list[str]], told: Any, rule: UnknownRule, has_zeros: bool
) -> LabelMatrix:
    # The rows that are settled already must not be refused as blank.
    columns = [[flag if t < 0 else "1" for flag, t in zip(c, told, strict=True)] for c in flags.values()]
    spread = Table(
        list(flags), table.origins, cells=dict(enumerate(columns)), missing=table.missing | {"none"}
    )
    return decode_labels(spread, list(range(len(flags))), rule, has_zeros=has_zeros)


def _keys(rows: list[Any], cells: Sequence[Any], remarks: list[str]) -> list[list[str]]:
    """The tags of each row. A mapping gives its keys, where its values can only be weights or counts."""
    mappings = [
        (cell, {key: flag_value(value) for key, value in row.items() if value})
        for cell, row in zip(cells, rows, strict=True)
        if isinstance(row, dict)
    ]
    if weighted := [cell for cell, row in mappings if set(row.values()) - {1}]:
        doubtful = [cell for cell, row in mappings if not all(value >= 1 for value in row.values())]
        if doubtful or len({frozenset(row) for _, row in mappings}) == 1:
            cause = "a mapping whose values do not say which labels apply; use 0 and 1, or a list of tags"
            raise CellError((doubtful or weighted)[0], cause)
        remarks.append("maps tags to weights, which were ignored")
    return [[tag for tag in row or () if tag and (isinstance(row, list) or row[tag])] for row in rows]


def _tag_matrix(table: Table, rows: list[list[str]], remarks: list[str]) -> LabelMatrix:
    tags = [tag for row in rows for tag in row]
    usual = usual_spellings(Counter(tags))
    if changed := respelt(usual):
        remarks.append(f"has {quote(changed[0])}, which was read as {quote(changed[1])}")
    positions = {name: position for position, name in enumerate(in_order(set(usual.values())))}
    check_shape(table.path, len(rows), len(positions), dense=True, what="labels")
    outcomes = np.zeros((len(rows), len(positions)), dtype=np.int8)
    owners = np.repeat(np.arange(len(rows)), list(map(len, rows)))
    outcomes[owners, [positions[usual[tag]] for tag in tags]] = POSITIVE
    return LabelMatrix(outcomes, list(positions))


def _check_tags(
    table: Table, column: int, labels: LabelMatrix, rows: list[list[str]], remarks: list[str]
) -> None:
    """Refuses what only looks like tags."""
    names, counts = labels.names, labels.outcomes.sum(axis=1)

    def refuse(row: Any, cause: str) -> None:
        raise CellError(table.text(column)[row], cause)

    if not names:
        return
    if "-" in names and (alone := [at for at, row in enumerate(rows) if row == ["-"]]):
        refuse(alone[0], "which may mean no tag; say so with unknown={'-': negative}, or pass tag_separator")
    if len(names) > 2 and counts.max() == 1 and all(re.fullmatch("0|1[01]*", name) for name in names):
        refuse(counts.argmax(), "flags that may have lost their leading zeros; save the column as text")
    if all(map(is_number, names)) and (
        len({len(row) for row in rows if row}) == 1 or max(map(to_number, names)) <= 1
    ):
        if not all(to_number(name).is_integer() for name in names):
            refuse(counts.argmax(), "so it holds quantities, which are neither binary nor tags")
        if (repeats := counts < list(map(len, rows))).mean() > 0.25:
            refuse(repeats.argmax(), "a vector of more than 0 and 1; give each label a column")
    pairs = list(map(_PAIR.fullmatch, names))
    if all(pairs) and len({pair[1] for pair in pairs if pair}) < len(pairs):
        refuse(counts.argmax(), "a mapping written as text; write it as JSON, or give each label a column")
    if counts.max() > 1:
        return
    known = set(names)
    for mark in _JOINERS:
        for position, name in enumerate(names):
            parts = split(name, [mark]) if mark in name else []
            if len(parts) > 1 and any(part in known or mark + part in known for part in parts):
                cause = f"which may be several tags; pass tag_separator={mark!r}, or ',' if it is one"
                refuse(labels.outcomes[:, position].argmax(), cause)
    remarks.append("has no row with two tags; pass tag_separator if a mark other than , ; or | parts them")


def _check_words(cells: Sequence[Any], rows: list[list[str]]) -> None:
    """Refuses tags that were split at spaces, if the spaces seem to be inside them or around a separator."""
    spaced = {cell: row for cell, row in zip(cells, rows, strict=True) if len(row) > 1}
    for cell, row in spaced.items():
        if mark := next(filter(_BETWEEN.fullmatch, row[1:-1]), None):
            advice = f"pass tag_separator={f' {mark} '!r}, or ',' if it is one"
            raise CellError(cell, f"which may be several tags; {advice}")
    words = Counter(word for row in set(map(frozenset, rows)) for word in row)
    if spaced and max(words.values()) == 1:
        cause = (
            "whose words are never found apart; pass tag_separator=' ' if each is a tag, or ',' if it is one"
        )
        raise CellError(next(iter(spaced)), cause)
