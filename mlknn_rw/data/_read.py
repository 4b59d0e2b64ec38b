"""Reads a user's own files and DataFrames."""

import os
import re
import warnings
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from mlknn_rw.data._cells import respelt, tidy, usual_spellings
from mlknn_rw.data._dataset import Dataset, Provenance
from mlknn_rw.data._errors import DatasetError
from mlknn_rw.data._features import Features, choose_features, told_kinds
from mlknn_rw.data._like import aligned, check_schema, features_like, keeping_rows, labels_like
from mlknn_rw.data._table import Table, as_pandas, frame_table
from mlknn_rw.data._wording import counted, quote
from mlknn_rw.data.labels._argument import Count, Labels, Names
from mlknn_rw.data.labels._find import Request, find_labels
from mlknn_rw.data.labels._unknown import DROP, MASK, POSITIVE, Unknown, UnknownRule
from mlknn_rw.data.labels._values import LabelMatrix
from mlknn_rw.data.readers._formats import read_table
from mlknn_rw.data.readers._source import Source, open_source, unpacked_name
from mlknn_rw.utils._types import Array


@dataclass
class Options:
    """The arguments of `read_dataset` that say what the columns are."""

    labels: Labels = None
    drop: str | Iterable[str] | None = None
    groups: str | None = None
    unknown: Unknown = None
    kinds: Mapping[Any, str] | None = None
    tag_separator: str | None = None
    header: bool | None = None


def read_dataset(
    path: str | os.PathLike[str] | pd.DataFrame,
    labels: Labels = None,
    *,
    test: str | os.PathLike[str] | None = None,
    drop: str | Iterable[str] | None = None,
    groups: str | None = None,
    unknown: Unknown = None,
    kinds: Mapping[Any, str] | None = None,
    tag_separator: str | None = None,
    header: bool | None = None,
    like: Dataset | Mapping[str, Any] | None = None,
) -> Dataset:
    """Read a file, which may be packed, or a DataFrame.

    Parameters
    ----------
    path : path or DataFrame
        A CSV, TSV, Excel, JSON, JSON Lines, Parquet, ARFF, MATLAB, .npz, LIBSVM or fastText file. Its
        extension gives the format, and its stem names the dataset. A pandas or polars DataFrame is named
        "data".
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
    kinds : dict, optional
        For a column's name, its kind: "number", "category", "text", "date", "date_dmy", "date_mdy",
        "duration", "tags" or "vector". A column that is named here is never left out as an identifier.
    tag_separator : str, optional
        What separates the tags in the column of labels. By default a comma, semicolon, bar or space.
    header : bool, optional
        Whether a CSV file or workbook has a header. Without one, its columns are named "1", "2" and so on.
        By default it has, and a first row that looks like data is refused.
    like : Dataset or dict, optional
        An earlier dataset, or its `schema`. The result has its features and its labels, found by name and
        read in the same way. Labels that the file lacks are unknown.

    Returns
    -------
    Dataset
        Each of its `notices` is also issued as a warning.

    Raises
    ------
    DatasetError
        With one line that names the file, the place and the cause.
    """
    path, options = as_pandas(path), Options(labels, drop, groups, unknown, kinds, tag_separator, header)
    schema = like.schema if isinstance(like, Dataset) else like
    table, sources = open_table(path, test, options, schema)
    name = unpacked_name(sources[0].path).stem if sources else "data"
    if schema is None:
        return _announced(_first_dataset(name, table, sources, options), 3)
    return _announced(_dataset_like(name, table, sources, options, schema, like), 3)


def open_table(
    path: Any, test: Any, options: Options, schema: Mapping[str, Any] | None
) -> tuple[Table, list[Source]]:
    """The table of a pandas DataFrame or of one or two files, and those files."""
    _check_arguments(path, test, options, schema)
    if isinstance(path, pd.DataFrame):
        return frame_table(path), []
    sources = [open_source(Path(file).expanduser()) for file in (path, test) if file is not None]
    header = schema["layout"].get("header") if schema and options.header is None else options.header
    return read_table(sources, header, schema), sources


def read_files(
    name: str,
    paths: list[Path],
    options: Options,
    registered: Count | Names | None,
    fallback: Count,
    first_rows: int | None,
) -> Dataset:
    """Joins the rows of a registered dataset's one or two files, and keeps all their columns."""
    sources = list(map(open_source, paths))
    table = read_table(sources, first_rows=first_rows)
    return _announced(_first_dataset(name, table, sources, options, registered, fallback), 5)


def _check_arguments(path: Any, test: Any, options: Options, schema: Any) -> None:
    is_frame = isinstance(path, pd.DataFrame)
    if not is_frame and not isinstance(path, str | os.PathLike):
        raise DatasetError(
            f"path is a {type(path).__name__}, not a file or a DataFrame; pass arrays to Dataset"
        )
    if test is not None and (is_frame or not isinstance(test, str | os.PathLike)):
        raise DatasetError("test= goes with files; join two DataFrames and pass Dataset(..., n_train=N)")
    if not (options.header is None or isinstance(options.header, bool)):
        raise DatasetError(f"header={options.header!r} is not True or False")
    if not (
        options.tag_separator is None or (isinstance(options.tag_separator, str) and options.tag_separator)
    ):
        raise DatasetError(f"tag_separator={options.tag_separator!r} is not a piece of text, such as '/'")
    if schema is not None:
        check_schema(schema)
        if options.drop or options.kinds:
            raise DatasetError("like= settles the features, so it takes no drop= or kinds=")


def _first_dataset(
    name: str,
    table: Table,
    sources: list[Source],
    options: Options,
    registered: Count | Names | None = None,
    fallback: Count | None = None,
) -> Dataset:
    request = _request(table, options, UnknownRule(options.unknown, table.path))
    request.registered, request.fallback = registered, fallback
    found = find_labels(table, sources[0] if sources else None, request)
    if options.tag_separator and "column" not in found.labels.form:
        raise DatasetError(f"{table.path}: tag_separator= needs labels= to name one column of tags")
    columns = [column for column in range(len(table.names)) if column not in found.not_features]
    if not columns:
        raise DatasetError(f"{table.path}: taking out the labels and any other columns leaves no feature")
    told = told_kinds(table, options.kinds)
    features, remarks, identifiers = choose_features(table, columns, told, keep_all=fallback is not None)
    # A report must not depend on where a download is kept.
    table.notices += [f"{name if registered else table.path}: {remark}" for remark in remarks]
    provenance = Provenance(identifiers, found.labels.form, options.unknown, table.layout)
    files = [*(source.path for source in sources), *found.files]
    return _dataset(name, table, features, found.labels, request.grouping, files, provenance)


def _dataset_like(
    name: str, table: Table, sources: list[Source], options: Options, schema: Mapping[str, Any], like: Any
) -> Dataset:
    request = _request_like(table, options, schema)
    features, remarks = features_like(table, schema)
    table.notices += [f"{table.path}: {remark}" for remark in remarks]
    labels, files = find_labels_like(table, sources, options, schema)
    provenance = Provenance([], dict(schema["form"]), schema["unknown"], dict(schema["layout"]), table)
    provenance.first = like._reference() if isinstance(like, Dataset) else None
    return _dataset(
        name, table, features, aligned(table, labels, schema), request.grouping, files, provenance
    )


def find_labels_like(
    table: Table, sources: list[Source], options: Options, schema: Mapping[str, Any]
) -> tuple[LabelMatrix | None, list[Path]]:
    """A second file's labels, if it has any, and every file that was read."""
    request, files = _request_like(table, options, schema), [source.path for source in sources]
    if options.labels is None:
        return labels_like(table, schema, request.rule, options.tag_separator), files
    request.form = schema["form"] if "column" in schema["form"] else None
    found = find_labels(table, sources[0] if sources else None, request)
    return found.labels, files + found.files


def _request_like(table: Table, options: Options, schema: Mapping[str, Any]) -> Request:
    unknown = keeping_rows(schema["unknown"]) if options.unknown is None else options.unknown
    return _request(table, options, UnknownRule(unknown, table.path, lenient=True))


def _request(table: Table, options: Options, rule: UnknownRule) -> Request:
    grouping = table.find([] if options.groups is None else [str(options.groups)], "groups= names")
    if len(grouping) > 1:
        raise DatasetError(f"{table.path}: groups= takes one column")
    drop = options.drop
    names = (
        [] if drop is None else drop if isinstance(drop, Iterable) and not isinstance(drop, str) else [drop]
    )
    return Request(
        options.labels, rule, list(map(str, names)), grouping, options.tag_separator, options.header
    )


def _dataset(
    name: str,
    table: Table,
    features: Features,
    labels: LabelMatrix,
    grouping: list[int],
    files: list[Path],
    provenance: Provenance,
) -> Dataset:
    groups = _groups(table, grouping[0]) if grouping else None
    kept = ~(labels.outcomes == DROP).any(axis=1)
    if not all(part.any() for part in np.split(kept, [table.n_train] if table.n_train else [])):
        raise DatasetError(f"{table.path}: unknown=drop leaves no row in a file; use unknown=mask")
    if not kept.all():
        table.notices.append(
            f"{table.path}: dropped {counted(int((~kept).sum()), 'row')} with an unknown label"
        )
    data = Dataset(
        name,
        features,
        labels.outcomes == POSITIVE,
        label_names=labels.names,
        notices=tuple(table.notices),
        groups=groups,
        sources=tuple(files),
        known=labels.outcomes != MASK,
        sample_weight=table.weights,
    )
    data._provenance = provenance
    data = data if kept.all() else data.take(kept)
    return data.replace(n_train=table.n_train and int(kept[: table.n_train].sum()))


def _announced(data: Dataset, stacklevel: int) -> Dataset:
    for notice in data.notices:
        warnings.warn(notice, stacklevel=stacklevel)
    return data


def _groups(table: Table, column: int) -> Array:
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
