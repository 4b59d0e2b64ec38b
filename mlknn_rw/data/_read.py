"""Reads a user's own files and DataFrames."""

import os
import re
import warnings
from collections import Counter
from collections.abc import Iterable
from decimal import Decimal
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse

from mlknn_rw.data._cells import respelt, tidy, usual_spellings
from mlknn_rw.data._dataset import Dataset, DatasetError
from mlknn_rw.data._features import Features
from mlknn_rw.data._frames import frame_features
from mlknn_rw.data._limits import check_shape
from mlknn_rw.data._wording import counted, quote
from mlknn_rw.data.readers._feature_columns import decode_features
from mlknn_rw.data.readers._formats import read_table
from mlknn_rw.data.readers._frame import FrameTable
from mlknn_rw.data.readers._label_argument import Count, Labels, Names, parse_labels
from mlknn_rw.data.readers._labels import find_labels
from mlknn_rw.data.readers._source import Source, open_source, unpacked_name
from mlknn_rw.data.readers._table import RawTable
from mlknn_rw.data.readers._unknown import DROP, MASK, POSITIVE, Unknown, UnknownRule
from mlknn_rw.utils._types import Array


def read_dataset(
    path: str | os.PathLike[str] | pd.DataFrame,
    labels: Labels = None,
    *,
    test: str | os.PathLike[str] | None = None,
    drop: str | Iterable[str] | None = None,
    groups: str | None = None,
    unknown: Unknown = None,
) -> Dataset:
    """Read an ARFF, CSV, TSV, Excel, MATLAB or LIBSVM file, which may be packed, or a DataFrame.

    Parameters
    ----------
    path : path or DataFrame
        The file. Its extension gives the format, and its stem names the dataset. A DataFrame is named
        "data", and its features are read as by `Dataset`.
    labels : int, str, list of str or path, optional
        The number of labels (the last columns), ``"first:N"``, their names, the name of a column of tags,
        a second table that holds them, or a Mulan XML file. By default an XML file beside `path` is used,
        and failing that MEKA's ``-C`` option in the ARFF relation.
    test : path, optional
        The test file of a fixed split. Its rows follow the first `n_train` rows of the result.
    drop : str or list of str, optional
        Columns to leave out. A number of labels does not count them.
    groups : str, optional
        A column that is taken out of the features and becomes `Dataset.groups`.
    unknown : {"mask", "negative", "drop"} or dict, optional
        What a label means that is blank, or -1 beside 0: leave it out of `Dataset.known`, count it as 0, or
        drop its row. A dict settles each value, as ``{"blank": "negative", -1: "mask"}`` does, and may also
        say "positive". Without it such a label is refused, and a blank cell of tags has no tag.

    Returns
    -------
    Dataset
        With `X` of shape (n_samples, n_features) and `Y` of shape (n_samples, n_labels). Each of its
        `notices` is also issued as a warning.

    Raises
    ------
    DatasetError
        With one line that names the file, the place and the cause.
    """
    if isinstance(test, pd.DataFrame) or (isinstance(path, pd.DataFrame) and test is not None):
        raise DatasetError("test= goes with files; join two DataFrames and pass Dataset(..., n_train=N)")
    if isinstance(path, pd.DataFrame):
        return _to_dataset("data", FrameTable(path), [], labels, drop, groups, unknown)
    sources = [open_source(Path(file).expanduser()) for file in (path, test) if file is not None]
    return _to_dataset(
        unpacked_name(sources[0].path).stem, read_table(sources), sources, labels, drop, groups, unknown
    )


def read_files(
    name: str,
    paths: list[Path],
    labels: Labels,
    *,
    drop: str | Iterable[str] | None,
    groups: str | None,
    unknown: Unknown,
    fallback: Count,
    first_rows: int | None,
    known: Count | Names | None = None,
) -> Dataset:
    """Joins the rows of a registered dataset's one or two files.

    Without `labels`, the `known` labels overrule what the files declare, and the `fallback` yields to it.
    """
    sources = list(map(open_source, paths))
    return _to_dataset(
        name, read_table(sources, first_rows), sources, labels, drop, groups, unknown, known, fallback
    )


def _to_dataset(
    name: str,
    table: RawTable,
    sources: list[Source],
    labels: Labels,
    drop: str | Iterable[str] | None,
    groups: str | None,
    unknown: Unknown,
    known: Count | Names | None = None,
    fallback: Count | None = None,
) -> Dataset:
    wanted = None if labels is None else parse_labels(labels, table.path)
    grouping = table.find([] if groups is None else [str(groups)], "groups= names")
    if len(grouping) > 1:
        raise DatasetError(f"{table.path}: groups= takes one column")
    source = sources[0] if sources else None
    rule = UnknownRule(unknown, table.path)
    found = find_labels(table, source, wanted, _listed(drop), grouping, rule, known=known, fallback=fallback)
    columns = [column for column in range(len(table.names)) if column not in found.not_features]
    if not columns:
        raise DatasetError(f"{table.path}: taking out the labels and any other columns leaves no feature")
    fields, remarks = _features(table, columns).finish("name it in drop=", table.n_train)
    check_shape(table.path, *fields["X"].shape, dense=not sparse.issparse(fields["X"]), what="features")
    group_values = _groups(table, grouping[0]) if grouping else None
    # A report must not depend on where a download is kept.
    about = name if known else table.path
    rows, n_train = _kept_rows(table, found.labels.Y)
    fields["X"], Y = fields["X"][rows], found.labels.Y[rows]
    dataset = Dataset(
        name,
        Y=Y == POSITIVE,
        known=Y != MASK,
        label_names=found.labels.names,
        n_train=n_train,
        notices=(*table.notices, *(f"{about}: {remark}" for remark in remarks)),
        groups=None if group_values is None else group_values[rows],
        sources=(*(source.path for source in sources), *found.files),
        **fields,
    )
    for notice in dataset.notices:
        warnings.warn(notice, stacklevel=4 if fallback else 3)
    return dataset


def _kept_rows(table: RawTable, outcomes: Array) -> tuple[Array | slice, int | None]:
    """The rows that `unknown=` does not drop, and how many of them are for training."""
    kept = ~(outcomes == DROP).any(axis=1)
    if kept.all():
        return slice(None), table.n_train
    if not all(part.any() for part in np.split(kept, [table.n_train] if table.n_train else [])):
        raise DatasetError(f"{table.path}: unknown=drop leaves no row in a file; use unknown=mask")
    table.notices.append(f"{table.path}: dropped {counted(int((~kept).sum()), 'row')} with an unknown label")
    return np.flatnonzero(kept), table.n_train and int(kept[: table.n_train].sum())


def _features(table: RawTable, columns: list[int]) -> Features:
    if not isinstance(table, FrameTable):
        return decode_features(table, columns)
    try:
        return frame_features(table.frame.iloc[:, columns], [table.names[at] for at in columns], None)
    except ValueError as error:
        raise DatasetError(f"{table.path}: {error}") from None


def _listed(names: str | Iterable[str] | None) -> list[str]:
    if isinstance(names, Iterable) and not isinstance(names, str):
        return list(map(str, names))
    return [] if names is None else [str(names)]


def _groups(table: RawTable, column: int) -> Array:
    """Not floats, which would merge long identifiers. Spellings that differ only in case are one group."""
    values, _ = table.coded(column)
    if np.isnan(values).any():
        place = table.origins.place(int(np.isnan(values).argmax()))
        raise DatasetError(f"{place}: {quote(table.names[column])} is missing; every row needs a group")
    cells = list(map(tidy, table.text(column)))
    if all(re.fullmatch(r"[-+]?\d+(\.\d*)?", cell) for cell in cells):
        return np.array(list(map(Decimal, cells)))
    usual = usual_spellings(Counter(cells))
    if changed := respelt(usual):
        table.notices.append(f"{table.path}: the group {quote(changed[0])} was read as {quote(changed[1])}")
    return np.array([usual[cell] for cell in cells], dtype=object)
