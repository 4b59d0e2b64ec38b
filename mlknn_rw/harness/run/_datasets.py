"""The datasets that a configuration names."""

import warnings
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from mlknn_rw.data._dataset import Dataset, DatasetUnavailable
from mlknn_rw.data._read import read_dataset
from mlknn_rw.data._registry import load_dataset
from mlknn_rw.harness._errors import ConfigError, unknown

_FILE_KEYS = ("path", "test", "labels", "name")
_LABELS_SHOWN = 30


def _files(config: dict[str, Any]) -> list[Any]:
    def listed(value: Any) -> list[Any]:
        return [] if value is None else value if isinstance(value, list) else [value]

    files, tests = listed(config["data"]), listed(config["test"])
    if tests and len(tests) != len(files):
        raise ConfigError(f"test= names {len(tests)} files but data= names {len(files)}; they go in pairs.")
    if config["labels"] is not None and not files:
        raise ConfigError("labels= goes with data=. For a registered dataset use datasets.NAME.labels.")
    entries = []
    for file, test in zip(files, tests or [None] * len(files), strict=True):
        if not isinstance(file, Dataset):
            file = {
                "test": test,
                "labels": config["labels"],
                **(file if isinstance(file, dict) else {"path": file}),
            }
            for key in file.keys() - set(_FILE_KEYS):
                raise unknown("key of a data entry:", key, _FILE_KEYS)
            if "path" not in file:
                raise ConfigError("A data entry needs a path.")
        entries.append(file)
    return entries


class Loader:
    """Reads each dataset once, however many jobs use it, and tells the user once what it found."""

    def __init__(self, say: Callable[[str], None]) -> None:
        self._say = say
        self._loaded: dict[str, Dataset | None] = {}

    def load(self, config: dict[str, Any]) -> tuple[dict[str, Dataset | None], dict[str, str]]:
        """The datasets by name, and for each what to call it in an error message."""
        datasets, sources = {}, {}
        for name, options in config["datasets"].items():
            datasets[name], sources[name] = self._once(load_dataset, name, **options), name
        for file in _files(config):
            if isinstance(file, Dataset):
                data, wanted, source = file, file.name, file.name
            else:
                source, test = str(file["path"]), file["test"] and str(file["test"])
                read = self._once(read_dataset, source, labels=file["labels"], test=test)
                assert read is not None
                data, wanted = read, str(file.get("name") or read.name)
            name, copy = wanted, 1
            while name in datasets:
                copy += 1
                name = f"{wanted} ({copy})"
            datasets[name], sources[name] = data if name == data.name else replace(data, name=name), source
        if not datasets:
            raise ConfigError("Name some data: dataset=NAME, data=FILE or experiment=NAME. See --help.")
        return datasets, sources

    def _once(self, read: Callable[..., Dataset], source: str, **options: Any) -> Dataset | None:
        key = repr((read, source, options))
        if key not in self._loaded:
            try:
                with warnings.catch_warnings(action="ignore", category=UserWarning):  # they are in `notices`
                    self._loaded[key] = data = read(source, **options)
                self._announce(data, own_file=read is read_dataset or bool(options.get("path")))
            except DatasetUnavailable as error:
                if read is read_dataset:
                    raise
                self._loaded[key] = None
                self._say(f"Not run: {error}")
        return self._loaded[key]

    def _announce(self, data: Dataset, own_file: bool) -> None:
        if own_file:
            names = data.label_names
            if len(names) > _LABELS_SHOWN:
                names = [*names[: _LABELS_SHOWN - 1], "...", names[-1]]
            rows, features = data.X.shape
            self._say(
                f"{data.name}: {rows} rows, {features} features, {data.Y.shape[1]} labels: {', '.join(names)}"
            )
        if data.n_train is not None:
            self._say(f"{data.name}: its own training and test rows are used in place of the protocol.")
        for notice in data.notices:
            self._say(notice)
