"""`outside`: results that another tool made, or that a paper printed."""

import csv
import re
import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import numpy as np
import pandas as pd

from mlknn_rw.config._errors import ConfigError, check_known, nearest, one_line
from mlknn_rw.config._imports import built_in_metric

DIGEST = "digest"  # the column of an exported form that ties each row to its data and fold
TRUE, PREDICTED, SCORE = "true:", "predicted:", "score:"  # before a label's name, in a table of predictions
Layout = Literal["predictions", "folds", "means"]
_KEYS: dict[Layout, list[str]] = {
    "predictions": ["repeat", "fold", "row"],
    "folds": ["repeat", "fold", "metric"],
    "means": ["metric"],
}
_VALUES = {"predictions": [], "folds": ["value"], "means": ["mean", "std"]}
_DECIMAL_POINTS = "Write decimals with a point, not a comma."
_MISSING = ["", "-", "–", "—", "na", "n/a", "nan"]


@dataclass(frozen=True)
class Outside:
    """One method on one dataset. `rows` is indexed by the layout's keys, and holds numbers."""

    source: str
    dataset: str
    method: str
    layout: Layout
    rows: pd.DataFrame

    @property
    def is_unchecked(self) -> bool:
        """Whether these are predictions with no digest of what they were made on."""
        return self.layout == "predictions" and not (self.rows[DIGEST] != "").any()

    def metrics(self) -> list[str]:
        return [] if self.layout == "predictions" else list(self.rows.index.unique("metric"))


def read_text_table(path: str) -> pd.DataFrame:
    """Every cell as text, so that a dataset called NA keeps its name."""
    options: dict[str, Any] = {"sep": None, "engine": "python", "dtype": str, "keep_default_na": False}
    try:
        with warnings.catch_warnings(action="error", category=pd.errors.ParserWarning):
            return pd.read_csv(Path(path).expanduser(), encoding="utf-8-sig", index_col=False, **options)
    except (pd.errors.ParserWarning, pd.errors.ParserError) as error:
        raise ConfigError(
            f"{path}: a row does not fit the header ({one_line(error)}). {_DECIMAL_POINTS}"
        ) from None
    except (OSError, ValueError, csv.Error) as error:
        raise ConfigError(f"{path}: cannot be read as a table ({one_line(error)}).") from None


def tidy(table: pd.DataFrame) -> pd.DataFrame:
    """Text without stray spaces, empty rows, or the apostrophe that keeps a name from being a formula."""
    table = table.astype(object).where(table.notna(), "")
    table = table.map(lambda cell: re.sub(r"^'(?=[=+@-])", "", str(cell).strip()))
    heads = (str(name).strip().partition(":") for name in table)
    table.columns = [word.lower() + colon + label for word, colon, label in heads]
    unnamed = [name for name in table if name.startswith("unnamed:")]  # a saved index, or a closing comma
    return table.drop(columns=unnamed).loc[lambda rest: (rest != "").any(axis=1)]


def as_numbers(column: pd.Series, source: str, whole: bool) -> pd.Series:
    missing = column.str.lower().isin(_MISSING)
    wrong = ~np.isfinite(pd.to_numeric(column, errors="coerce")) & (whole | ~missing)
    numbers = column.where(~missing & ~wrong).astype(float)  # to_numeric may be off in the last bit
    if (wrong := wrong | (whole & (numbers % 1 != 0))).any():
        wanted = "a whole number" if whole else "a number with a decimal point"
        raise ConfigError(f"{source}: column {column.name!r} holds {column[wrong].iloc[0]!r}, not {wanted}.")
    return numbers.astype(int) if whole else numbers


def check_range(values: pd.Series, metric: str, source: str) -> None:
    """Every built-in metric is at least 0, and all but coverage are at most 1. So are their deviations."""
    wrong = (values < 0) | ((values > 1) & (metric != "coverage"))
    if built_in_metric(metric) and wrong.any():
        raise ConfigError(
            f"{source}: {metric} cannot have {values[wrong].iloc[0]:g} under {values.name!r}. "
            f"Write a percentage as a fraction: 0.652 for 65.2. {_DECIMAL_POINTS}"
        )


def _check_no_split_number(table: pd.DataFrame, source: str) -> None:
    """In a file with commas, a mean of 0,65 would be read as a mean of 0 and a deviation of 65."""
    is_split = table["mean"].str.fullmatch(r"-?\d+") & table["std"].str.fullmatch(r"0*[1-9]\d*")
    for row in table[is_split].to_dict("records"):
        raise ConfigError(f"{source}: {row['mean']},{row['std']} looks like one number. {_DECIMAL_POINTS}")


def _parts(table: pd.DataFrame, source: str) -> list[Outside]:
    table = tidy(table).loc[:, lambda columns: [not name.startswith(TRUE) for name in columns]]
    layout: Layout = "predictions" if "row" in table else "folds" if "fold" in table else "means"
    keys, labels = _KEYS[layout], [name for name in table if name.startswith((PREDICTED, SCORE))]
    values = [DIGEST, *labels] if layout == "predictions" else _VALUES[layout]
    for name, default in {"repeat": "0", "std": "", DIGEST: ""}.items():
        if name in (*keys, *values) and name not in table:
            table[name] = default
    columns = ["dataset", "method", *keys, *values]
    for name in (name for name in columns if name not in table):
        raise ConfigError(
            f"{source}: its first line has no column {name!r} (the nearest is {nearest(name, table)!r}). "
            "It needs the layout of summary.csv (dataset,method,metric,mean), of scores.csv, or of the "
            "exported predictions.csv."
        )
    check_known(f"column of {source}:", table, columns)
    if table.empty or (table[["dataset", "method"]] == "").any(axis=None):
        raise ConfigError(f"{source}: it needs rows, each with a dataset and a method.")
    if layout == "means":
        _check_no_split_number(table, source)
    for name in (name for name in [*keys, *values] if name not in ("metric", DIGEST)):
        table[name] = as_numbers(table[name], source, whole=name in keys)
    for metric, rows in [] if layout == "predictions" else table.groupby("metric"):
        for name in values:
            check_range(rows[name], str(metric), source)
    if (twice := table.duplicated(["dataset", "method", *keys])).any():
        first = table.loc[twice, ["dataset", "method", *keys]].iloc[0]
        raise ConfigError(f"{source}: {', '.join(f'{k} {v}' for k, v in first.items())} is given twice.")
    return [
        Outside(source, str(dataset), str(method), layout, rows.set_index(keys)[values])
        for (dataset, method), rows in table.groupby(["dataset", "method"], sort=False)
    ]


def read_outside(entries: list[Any]) -> list[Outside]:
    """`entries` are paths or DataFrames. One cell's metrics or folds may be spread over several."""
    found: dict[tuple[str, str], Outside] = {}
    for entry in entries:
        if isinstance(entry, pd.DataFrame):
            parts = _parts(entry.reset_index(drop=True), "outside")
        else:
            parts = _parts(read_text_table(str(entry)), str(entry))
        for part in parts:
            if earlier := found.get((part.dataset, part.method)):
                if earlier.layout != part.layout or earlier.rows.index.isin(part.rows.index).any():
                    raise ConfigError(
                        f"{part.source}: {part.method} on {part.dataset} is also in {earlier.source}."
                    )
                rows = pd.concat([earlier.rows, part.rows])
                part = Outside(part.source, part.dataset, part.method, part.layout, rows)
            found[part.dataset, part.method] = part
    return list(found.values())
