"""Reads the datasets of a study."""

import warnings
from contextlib import suppress
from dataclasses import asdict

from mlknn_rw.config._schema import DataFile, Registered
from mlknn_rw.config._sources import Source
from mlknn_rw.data._dataset import Dataset, DatasetError, DatasetUnavailable
from mlknn_rw.data._read import read_dataset
from mlknn_rw.data._registry import list_datasets, load_dataset, read_entry
from mlknn_rw.run._console import Console


def is_registered(source: Source) -> bool:
    """Whether it is a registered dataset, named or given as `load_dataset` returns it."""
    if not isinstance(source, Dataset) or source.name not in list_datasets():
        return isinstance(source, Registered)
    with suppress(DatasetError), warnings.catch_warnings(action="ignore"):
        is_cited = source.citation == read_entry(source.name).citation  # spares a download for a namesake
        return (
            is_cited and source.digest() == load_dataset(source.name, official=bool(source.n_train)).digest()
        )
    return False


class Loader:
    """Reads each dataset once, however many jobs use it, and tells the user once what it found."""

    def __init__(self, console: Console) -> None:
        self._console = console
        self._loaded: dict[str, Dataset | None] = {}

    def load(self, name: str, source: Source, official: bool) -> Dataset | None:
        """None if a registered dataset cannot be had. With `official`, it comes as it was published."""
        key = repr((name, id(source) if isinstance(source, Dataset) else source, official))
        if key not in self._loaded:
            self._loaded[key] = data = self._read(name, source, official)
            if data is not None:
                self._console.say(data.describe())
                if data.n_train is not None and not official:
                    self._console.say(
                        f"{name}: its own training and test rows are used in place of the protocol."
                    )
                for notice in data.notices:
                    self._console.notice(notice)
        return self._loaded[key]

    def _read(self, name: str, source: Source, official: bool) -> Dataset | None:
        with warnings.catch_warnings(action="ignore", category=UserWarning):  # they are in `notices`
            if isinstance(source, Registered):
                try:
                    return load_dataset(name, **asdict(source), official=official)
                except DatasetUnavailable as error:
                    self._console.notice(f"Not run: {error}")
                    return None
            if isinstance(source, DataFile):
                source = read_dataset(**{key: v for key, v in asdict(source).items() if key != "name"})
            return source if source.name == name else source.replace(name=name)
