"""Shows a DataFrame as a table, so that its labels are found as a file's are."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from mlknn_rw.data._dataset import DatasetError
from mlknn_rw.data._frames import as_text
from mlknn_rw.data._wording import quote
from mlknn_rw.data.readers._table import Origins, RawTable
from mlknn_rw.utils._types import Array


class FrameTable(RawTable):
    """Only a column that is asked for becomes text. The features keep their dtypes in `frame`."""

    def __init__(self, frame: pd.DataFrame) -> None:
        names = pd.Index(list(map(str, frame.columns)))
        super().__init__(list(names), Origins([Path("DataFrame")], [range(len(frame))], "position"))
        self.frame = frame
        if frame.empty:
            raise DatasetError(f"{self.path}: it is empty")
        if names.has_duplicates:
            raise DatasetError(f"{self.path}: two columns are named {quote(names[names.duplicated()][0])}")

    def text(self, column: int) -> Sequence[str]:
        if column not in self.cells:
            self.cells[column] = as_text(self.frame.iloc[:, column])
        return self.cells[column]

    def coded(self, column: int) -> tuple[Array, list[str] | None]:
        self.text(column)
        return super().coded(column)
