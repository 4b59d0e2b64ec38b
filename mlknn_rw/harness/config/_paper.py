"""`paper`: a paper's printed numbers, and which of our runs stands for each column."""

from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Literal

import pandas as pd

from mlknn_rw.harness._errors import check_known
from mlknn_rw.harness.config._names import Names

AS_PRINTED = "as_printed"
_FOLDER = files("mlknn_rw._experiments") / "printed"


@cache
def _read(name: str) -> pd.DataFrame:
    with (_FOLDER / f"{name}.csv").open(encoding="utf-8") as file:
        return pd.read_csv(file, dtype=str)  # as text, which keeps the number of decimals


@dataclass(frozen=True)
class Note:
    """Says why some printed cells differ. A list that is left out matches every cell."""

    text: str
    method: list[str] | None = None
    dataset: list[str] | None = None
    metric: list[str] | None = None
    table: list[str] | None = None
    verdict: list[Literal["exact", "close", "differs"]] = field(default_factory=lambda: ["close", "differs"])


@dataclass(frozen=True)
class Paper:
    printed: str
    columns: dict[str, str]
    notes: list[Note] = field(default_factory=list)

    def read(self, what: str) -> pd.DataFrame:
        return _read(f"{self.printed}_{what}").copy()

    def check(self, names: Names) -> None:
        shipped = (file.name for file in _FOLDER.iterdir())
        check_known("paper.printed", [self.printed], {name.rpartition("_")[0] for name in shipped})
        cells = self.read("scores")
        check_known("printed column in paper.columns:", self.columns, set(cells["method"]))
        check_known("method in paper.columns:", self.columns.values(), names.columns)
        check_known("view, which a paper needs:", [AS_PRINTED], names.views)
        for note in self.notes:
            for name in ("method", "dataset", "metric", "table"):
                check_known(f"{name} in paper.notes:", getattr(note, name) or [], set(cells[name]))
