"""Finds a table's labels, wherever they are."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from mlknn_rw.data._dataset import DatasetError
from mlknn_rw.data._wording import fold, quote
from mlknn_rw.data.readers._formats import read_table
from mlknn_rw.data.readers._label_argument import Count, Names, Wanted
from mlknn_rw.data.readers._label_columns import advice, asked_columns, declared_columns, positions
from mlknn_rw.data.readers._label_file import join_labels
from mlknn_rw.data.readers._label_values import (
    NotBinary,
    binary_share,
    decode_labels,
    decode_tags,
    holds_tags,
)
from mlknn_rw.data.readers._source import Source, open_source
from mlknn_rw.data.readers._table import LabelMatrix, RawTable
from mlknn_rw.data.readers._unknown import ADVICE, MASK, UnknownRule


@dataclass
class Found:
    labels: LabelMatrix
    not_features: set[int]
    # The other files that were read.
    files: list[Path]


def find_labels(
    table: RawTable,
    source: Source | None,
    wanted: Wanted | None,
    drop: list[str],
    grouping: list[int],
    rule: UnknownRule,
    *,
    known: Count | Names | None = None,
    fallback: Count | None = None,
) -> Found:
    if isinstance(wanted, Path):
        return _in_second_file(table, wanted, drop, grouping, rule)
    aside = {*table.find(drop, "drop= names"), *grouping}
    if table.labels is not None:
        return Found(
            _renamed(table, _settled(table, table.labels, rule), wanted or known),
            aside,
            _files(wanted or known),
        )
    if wanted:
        columns, files = asked_columns(table, source, wanted, aside), _files(wanted)
    elif known:
        columns, files = positions(table, known), _files(known)
    else:
        columns, xml = declared_columns(table, source, fallback)
        files = _files(xml)
    if both := set(grouping).intersection(columns):
        raise DatasetError(f"{table.path}: groups= names {quote(table.names[both.pop()])}, which is a label")
    columns = [column for column in columns if column not in aside]
    if not columns:
        raise DatasetError(f"{table.path}: drop= leaves no label")
    if (
        isinstance(wanted, Names)
        and not wanted.xml
        and len(columns) == 1
        and holds_tags(table, columns[0], rule)
    ):
        labels = decode_tags(table, columns[0], rule)
    else:
        labels = _decode(table, columns, rule)
    return Found(labels, aside.union(columns), files)


def _settled(table: RawTable, labels: LabelMatrix, rule: UnknownRule) -> LabelMatrix:
    """Applies `rule` to the NaN of a format that keeps its labels apart."""
    blank = labels.Y == MASK
    if not blank.any():
        return labels
    if rule.blank is None:
        row, label = np.argwhere(blank)[0]
        raise DatasetError(
            f"{table.origins.place(row)}: label {quote(labels.names[label])} is missing; {ADVICE}"
        )
    return LabelMatrix(np.where(blank, rule.blank, labels.Y), labels.names, labels.holder)


def _decode(table: RawTable, columns: list[int], rule: UnknownRule) -> LabelMatrix:
    try:
        return decode_labels(table, columns, rule)
    except NotBinary as error:
        # A column with hardly a binary value is no label with a slip in it: the wrong columns were taken.
        if all(binary_share(table, column) > 0.5 for column in columns):
            raise
        raise DatasetError(f"{error}. If it is no label, {advice(table)}") from None


def _files(wanted: Count | Names | None) -> list[Path]:
    return [wanted.xml] if isinstance(wanted, Names) and wanted.xml else []


def _in_second_file(
    table: RawTable, path: Path, drop: list[str], grouping: list[int], rule: UnknownRule
) -> Found:
    if table.labels is not None:
        raise DatasetError(f"{table.path}: holds its own labels, so labels= cannot name the table {path}")
    other = read_table([open_source(path)])
    theirs = [name for name in drop if fold(name) in other.alike]
    ours = [name for name in drop if name not in theirs or fold(name) in table.alike]
    aside = {*table.find(ours, "drop= names"), *grouping}
    labels, keys = join_labels(table, other, theirs, rule)
    return Found(labels, aside.union(keys), [path])


def _renamed(table: RawTable, labels: LabelMatrix, wanted: Count | Names | None) -> LabelMatrix:
    """Where the format keeps the labels apart, `labels=` can only confirm their number or name them."""
    if wanted is None:
        return labels
    count = wanted.count if isinstance(wanted, Count) else len(wanted.names)
    if count != len(labels.names):
        raise DatasetError(
            f"{table.path}: labels= gives {count} labels, but {labels.holder} has {len(labels.names)}; "
            "this format needs no labels="
        )
    return labels if isinstance(wanted, Count) else LabelMatrix(labels.Y, wanted.names)
