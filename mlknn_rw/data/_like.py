"""Reads a second file as the first was read, from the first one's `Dataset.schema`."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from mlknn_rw.data._cells import position_in, positions_of
from mlknn_rw.data._errors import DatasetError
from mlknn_rw.data._features import Features, read_features
from mlknn_rw.data._table import Table, is_numbered
from mlknn_rw.data._wording import counted, list_names, quote, suggest
from mlknn_rw.data.columns._column import NUMBER, as_column
from mlknn_rw.data.labels._tags import decode_tags
from mlknn_rw.data.labels._unknown import DROP, MASK, NEGATIVE, POSITIVE, Unknown, UnknownRule
from mlknn_rw.data.labels._values import LabelMatrix, decode_labels

VERSION = 1
_KEYS = {"version", "features", "kinds", "labels", "form", "unknown", "layout"}


def check_schema(schema: Any) -> None:
    if not isinstance(schema, Mapping) or not set(schema) >= _KEYS:
        raise DatasetError("like= must be a Dataset, or the schema of one")
    if not all(isinstance(schema[key], Mapping) for key in ("kinds", "form", "layout")):
        raise DatasetError("like= is a damaged schema: its kinds, form and layout must be mappings")
    if schema["version"] != VERSION:
        raise DatasetError(f"like= is a schema of version {schema['version']}, which needs a later release")


def keeping_rows(unknown: Unknown) -> Unknown:
    """Every row of a second file is wanted, whatever became of the first one's."""
    if isinstance(unknown, Mapping):
        return {value: "mask" if word == "drop" else word for value, word in unknown.items()}
    return "mask" if unknown == "drop" else unknown


def features_like(table: Table, schema: Mapping[str, Any]) -> tuple[Features, list[str]]:
    names = list(schema["features"])
    if (
        schema["layout"].get("header") is False
        and table.frame is not None
        and is_numbered(table.frame.columns.tolist())
    ):
        raise DatasetError(
            f"{table.path}: its columns are numbered from 0, and the first file's from 1; name them '1', "
            "'2' and so on, or pass the file itself"
        )
    found = list(map(table.position, names))
    if absent := [name for name, position in zip(names, found, strict=True) if position is None]:
        others = sorted(set(table.names).difference(names)) if len(absent) == 1 else []
        raise DatasetError(
            f"{table.path}, header: lacks {list_names(absent)}, which the first file had as "
            f"{'a feature' if len(absent) == 1 else 'features'}{suggest(absent[0], others)}"
        )
    positions = [position for position in found if position is not None]
    if len(set(positions)) < len(names):
        raise DatasetError(f"{table.path}: like= has two features of one name, which cannot be told apart")
    kinds = {name: as_column(kind) for name, kind in schema["kinds"].items()}
    told = {position: kinds.get(name, NUMBER) for name, position in zip(names, positions, strict=True)}
    features, remarks = read_features(table, positions, told)
    features.names = names
    return features, remarks


def remarks_on_new_categories(features: Features, first: Features) -> list[str]:
    """A column that shares no value with the first file's is more likely spelt in another way than new."""
    remarks = []
    for at, values in features.categories.items():
        known = positions_of(first.categories.get(at, values))
        if values and all(position_in(known, value) < 0 for value in values):
            remarks.append(
                f"column {quote(features.names[at])} has {list_names(values)}, "
                "and no category of the first file"
            )
    return remarks


def labels_like(
    table: Table, schema: Mapping[str, Any], rule: UnknownRule, separator: str | None
) -> LabelMatrix | None:
    """The labels that the table has where the first file had its own, if it has any."""
    form, has_zeros = schema["form"], schema["form"].get("has_zeros", False)
    if table.labels is not None:
        return decode_labels(table.labels, list(range(len(table.labels.names))), rule)
    name = form.get("column") or table.label_column
    if name and (column := table.position(name)) is not None:
        is_blank = all(cell.lower() in table.missing for cell in table.text(column))
        return None if is_blank else decode_tags(table, column, rule, separator, form or {"shape": "tags"})
    features = set(schema["features"])
    found = (table.position(name) for name in schema["labels"] if name not in features)
    columns = [column for column in found if column is not None and table.names[column] not in features]
    return decode_labels(table, columns, rule, has_zeros=has_zeros) if columns else None


def aligned(table: Table, labels: LabelMatrix | None, schema: Mapping[str, Any]) -> LabelMatrix:
    """With the first file's labels, in their order. One that the table does not speak of is unknown."""
    names, form = list(schema["labels"]), dict(schema["form"])
    outcomes = np.full((table.rows, len(names)), MASK, dtype=np.int8)
    if labels is None:
        return LabelMatrix(outcomes, names, form)
    is_nameless = labels.form.get("shape") == "vector" or (table.labels and table.labels.is_nameless)
    if is_nameless and len(labels.names) != len(names):
        raise DatasetError(
            f"{table.path}: has {counted(len(labels.names), 'label')}, but the first file had {len(names)}"
        )
    # A list of tags says that the others do not apply.
    if labels.form.get("shape") == "tags" or table.layout.get("format") == "libsvm":
        is_unknown = (labels.outcomes >= MASK).any(axis=1)
        outcomes[~is_unknown] = NEGATIVE
    known = positions_of(form["in_file"] if table.labels and "in_file" in form else names)
    places = range(len(names)) if is_nameless else [position_in(known, name) for name in labels.names]
    for at, place in enumerate(places):
        if place >= 0:
            outcomes[:, place] = np.where(outcomes[:, place] == POSITIVE, POSITIVE, labels.outcomes[:, at])
    outcomes[(labels.outcomes == DROP).any(axis=1)] = DROP
    if new := [name for name, place in zip(labels.names, places, strict=True) if place < 0]:
        table.notices.append(
            f"{table.path}: left out {list_names(new)}, which the first file's labels do not include"
        )
    return LabelMatrix(outcomes, names, form)
