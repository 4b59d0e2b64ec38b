"""Finds a table's labels, wherever they are."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from mlknn_rw.data._errors import DatasetError
from mlknn_rw.data._table import Table
from mlknn_rw.data._wording import fold, quote
from mlknn_rw.data.labels._argument import Count, Labels, Names, parse_labels
from mlknn_rw.data.labels._columns import advice, asked_columns, declared_columns, positions
from mlknn_rw.data.labels._file import join_labels
from mlknn_rw.data.labels._tags import decode_tags
from mlknn_rw.data.labels._unknown import UnknownRule
from mlknn_rw.data.labels._values import LabelMatrix, NotBinary, binary_share, decode_labels, holds_tags
from mlknn_rw.data.readers._formats import read_table
from mlknn_rw.data.readers._source import Source, open_source


@dataclass
class Request:
    """What the caller says of the labels, and of the other columns that are no features."""

    labels: Labels
    rule: UnknownRule
    drop: list[str] = field(default_factory=list)
    grouping: list[int] = field(default_factory=list)
    tag_separator: str | None = None
    header: bool | None = None
    # How an earlier file held its column of labels.
    form: Mapping[str, Any] | None = None
    # Without `labels`, a registered set's labels overrule what the file declares, and the fallback yields.
    registered: Count | Names | None = None
    fallback: Count | None = None


@dataclass
class Found:
    labels: LabelMatrix
    not_features: set[int]
    # The other files that were read.
    files: list[Path]


def find_labels(table: Table, source: Source | None, request: Request) -> Found:
    wanted = None if request.labels is None else parse_labels(request.labels, table)
    if isinstance(wanted, Path):
        return _in_second_file(table, wanted, request)
    aside = {*table.find(request.drop, "drop= names"), *request.grouping}
    named = wanted or request.registered
    if table.labels is not None:
        return Found(_kept_apart(table.labels, named, request.rule), aside, _files(named))
    if wanted:
        columns = asked_columns(table, source, wanted, aside)
    elif named:
        columns = positions(table, named)
    elif table.label_column:
        named = Names([table.label_column], "the format")
        columns = positions(table, named)
    else:
        columns, named = declared_columns(table, source, request.fallback)
    if both := set(request.grouping).intersection(columns):
        raise DatasetError(f"{table.path}: groups= names {quote(table.names[both.pop()])}, which is a label")
    columns = [column for column in columns if column not in aside]
    if not columns:
        raise DatasetError(f"{table.path}: drop= leaves no label")
    is_one_by_name = isinstance(named, Names) and not named.xml and len(columns) == 1
    if is_one_by_name and (request.tag_separator or holds_tags(table, columns[0], request.rule)):
        labels = decode_tags(table, columns[0], request.rule, request.tag_separator, request.form)
    else:
        labels = _decode(table, columns, request.rule)
    return Found(labels, aside.union(columns), _files(named))


def _decode(table: Table, columns: list[int], rule: UnknownRule) -> LabelMatrix:
    try:
        return decode_labels(table, columns, rule)
    except NotBinary as error:
        # A column with hardly a binary value is no label with a slip in it: the wrong columns were taken.
        wrong = [column for column in columns if binary_share(table, column) <= 0.5]
        if not wrong:
            raise
        fault = str(error).partition("; use 0/1")[0]
        as_tags = (
            f"If it holds tags, pass labels={quote(table.names[wrong[-1]])}. " if len(wrong) == 1 else ""
        )
        raise DatasetError(f"{fault}. {as_tags}If it is no label, {advice(table)}") from None


def _files(wanted: Count | Names | None) -> list[Path]:
    return [wanted.xml] if isinstance(wanted, Names) and wanted.xml else []


def _in_second_file(table: Table, path: Path, request: Request) -> Found:
    if table.labels is not None:
        raise DatasetError(f"{table.path}: holds its own labels, so labels= cannot name the table {path}")
    other = read_table([open_source(path)], request.header)
    theirs = [name for name in request.drop if fold(name) in other.alike and not other.is_nameless]
    ours = [name for name in request.drop if name not in theirs or fold(name) in table.alike]
    aside = {*table.find(ours, "drop= names"), *request.grouping}
    labels, keys = join_labels(table, other, theirs, request.rule, request.tag_separator)
    return Found(labels, aside.union(keys), [path])


def _kept_apart(held: Table, wanted: Count | Names | None, rule: UnknownRule) -> LabelMatrix:
    """Where the format keeps the labels apart, `labels=` can only confirm their number or name them."""
    count = (
        len(held.names)
        if wanted is None
        else wanted.count
        if isinstance(wanted, Count)
        else len(wanted.names)
    )
    if count != len(held.names):
        raise DatasetError(
            f"{held.path}: labels= gives {count} labels, but {held.relation or 'the file'} has "
            f"{len(held.names)}; this format needs no labels="
        )
    labels = decode_labels(held, list(range(count)), rule)
    labels.form["in_file"] = held.names
    labels.names = wanted.names if isinstance(wanted, Names) else labels.names
    return labels
