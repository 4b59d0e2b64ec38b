"""A table or figure that a function of the user's makes."""

from collections.abc import Callable
from typing import Any

import pandas as pd
from matplotlib.figure import Figure as Canvas

from mlknn_rw.config._errors import ConfigError, one_line
from mlknn_rw.report._registry import FIGURE, OWN, TABLE, Kind
from mlknn_rw.report._selection import Selection
from mlknn_rw.report.figures._figure import Figure
from mlknn_rw.report.tables._table import Table, number
from mlknn_rw.run._comparison import comparison


def _table(title: str, frame: pd.DataFrame, decimals: int) -> Table:
    is_numbered = not any(frame.index.names) and frame.index.equals(pd.RangeIndex(len(frame)))
    keys = 0 if is_numbered else frame.index.nlevels
    frame = frame.reset_index(allow_duplicates=True) if keys else frame
    header = [" ".join(map(str, name)).strip() if isinstance(name, tuple) else str(name) for name in frame]
    rows = [
        [number(cell, decimals) if isinstance(cell, float) else str(cell) for cell in row]
        for row in frame.itertuples(index=False)
    ]
    return Table(title, header, rows, keys=max(keys, 1))


def custom_kind(function: Callable[..., Any], key: str) -> Kind:
    """`function` takes a Comparison, and returns a DataFrame or a matplotlib figure."""

    def make(part: Selection) -> Table | Figure:
        try:
            made = function(comparison(part.results, part.methods, part.datasets))
        except Exception as error:
            raise ConfigError(
                f"outputs.{key} failed with {one_line(error)}. Finished fits are kept."
            ) from error
        if isinstance(made, pd.DataFrame | pd.Series):
            return _table(key, pd.DataFrame(made), part.output.decimals)
        if isinstance(canvas := getattr(made, "figure", None), Canvas):  # of a figure, or of its axes
            return Figure(key, canvas)
        raise ConfigError(f"outputs.{key} must return a DataFrame or a figure, not {type(made).__name__}.")

    return Kind(make, OWN, files=TABLE + FIGURE)
