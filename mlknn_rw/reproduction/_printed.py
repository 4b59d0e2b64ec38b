"""Reads the numbers that a paper printed. They stay text, which keeps their decimals."""

from collections.abc import Collection
from importlib.resources import files
from pathlib import Path

import pandas as pd

from mlknn_rw.config._errors import ConfigError, check_known, nearest, unknown
from mlknn_rw.config._outside import as_numbers, read_text_table, tidy

_FOLDER = files("mlknn_rw._experiments") / "printed"
_NEEDED, _OPTIONAL = ["dataset", "method", "metric", "mean"], ["table", "std", "rank"]
_CELL = ["table", "dataset", "method", "metric"]


def shipped_tables(paper: str) -> dict[str, pd.DataFrame]:
    """By what each file's name ends in, such as scores or datasets. Empty if `paper` is not shipped."""
    tables = {}
    for file in _FOLDER.iterdir():
        name, _, what = file.name.removesuffix(".csv").rpartition("_")
        if name == paper:
            with file.open(encoding="utf-8") as text:
                tables[what] = pd.read_csv(text, dtype=str, keep_default_na=False)
    return tables


def own_table(path: str) -> pd.DataFrame:
    if not Path(path).suffix and not Path(path).expanduser().is_file():
        shipped = {file.name.rpartition("_")[0] for file in _FOLDER.iterdir()}
        raise ConfigError(f"{unknown('paper.printed', path, shipped)} Or give the path of a CSV file.")
    table = tidy(read_text_table(path))
    for name in (name for name in _NEEDED if name not in table):
        raise ConfigError(
            f"{path}: its first line has no column {name!r} (the nearest is {nearest(name, table)!r}). "
            f"It needs {', '.join(_NEEDED)}, and may have {', '.join(_OPTIONAL)}."
        )
    check_known(f"column of {path}:", table, [*_NEEDED, *_OPTIONAL])
    return table


def as_named(names: pd.Series, known: Collection[str]) -> pd.Series:
    """A name that differs from a known one only in letter case becomes that one."""
    by_folded = {name.casefold(): name for name in sorted(known)}
    return names.map(lambda name: name if name in known else by_folded.get(name.casefold(), name))


def score_cells(table: pd.DataFrame, source: str) -> pd.DataFrame:
    """The cells that hold a number, with the mean and deviation also as numbers: `value` and `deviation`."""
    cells = table.assign(**{name: "" for name in _OPTIONAL if name not in table})
    cells["value"], cells["deviation"] = (as_numbers(cells[name], source, False) for name in ("mean", "std"))
    cells = cells[cells["value"].notna()].reset_index(drop=True)
    if cells.empty or (cells[["dataset", "method", "metric"]] == "").any(axis=None):
        raise ConfigError(f"{source}: it needs rows, each with a dataset, a method, a metric and a mean.")
    if (cells["deviation"] < 0).any():
        raise ConfigError(f"{source}: column 'std' holds a negative number.")
    if (twice := cells.duplicated(_CELL)).any():
        first = cells[twice].iloc[0]
        raise ConfigError(
            f"{source}: {first['metric']} of {first['method']} on {first['dataset']} is given twice. "
            "If two tables print it, tell them apart in a column `table`."
        )
    return cells
