"""The errors of getting a dataset."""


class DatasetError(ValueError):
    """A dataset is malformed. The message is one line with the file, the place and the cause."""


class DatasetUnavailable(DatasetError):
    """A dataset cannot be had. The message is one line that says what to do."""


class CellError(ValueError):
    """A cell cannot be read. Whoever knows its column and row adds them to make a `DatasetError`."""

    def __init__(self, cell: object, cause: str) -> None:
        super().__init__(cell, cause)
        self.cell, self.cause = cell, cause
