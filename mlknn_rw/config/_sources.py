"""The datasets that a configuration names, before any is read."""

from dataclasses import fields, replace
from pathlib import Path
from typing import TypeAlias

from mlknn_rw.config._errors import ConfigError, check_known
from mlknn_rw.config._parse import parse
from mlknn_rw.config._schema import Config, DataFile, FileReading, Registered
from mlknn_rw.data._dataset import Dataset
from mlknn_rw.data._registry import list_datasets
from mlknn_rw.data.readers._source import unpacked_name

READING = [field.name for field in fields(FileReading)]
Source: TypeAlias = Registered | DataFile | Dataset


def file_name(path: str) -> str:
    """What a data file is called in tables."""
    return unpacked_name(Path(path)).stem


def make_sources(config: Config, narrowed_to: list[str] | None = None) -> dict[str, Source]:
    check_known("dataset", config.datasets, list_datasets())
    if config.test and len(config.test) != len(config.data):
        raise ConfigError(
            f"test= names {len(config.test)} files but data= names {len(config.data)}; they go in pairs."
        )
    files = [entry for entry in config.data if not isinstance(entry, Dataset)]
    given = {key: getattr(config, key) for key in READING if getattr(config, key) is not None}
    # Beside files, these are about the files.
    shared = {} if files else given
    for key in shared:
        if config.data:
            raise ConfigError(f"{key}= does not change a Dataset; give it to read_dataset.")
        if key in ("labels", "tag_separator", "header"):
            hint = " For a registered dataset use datasets.NAME.labels." * (key == "labels")
            raise ConfigError(f"{key}= goes with data=.{hint}")
    sources: dict[str, Source] = {
        name: replace(entry, **{key: getattr(entry, key) or value for key, value in shared.items()})
        for name, entry in config.datasets.items()
    }
    for at, entry in enumerate(config.data):
        if isinstance(entry, Dataset):
            wanted = entry.name
        else:
            own = entry if isinstance(entry, dict) else {"path": entry}
            entry = parse(
                DataFile, {"test": config.test[at] if config.test else None, **given, **own}, "data"
            )
            wanted = entry.name or file_name(entry.path)
        name, copy = wanted, 1
        while name in sources:
            copy += 1
            name = f"{wanted} ({copy})"
        sources[name] = entry
    check_known("dataset of that run (+dataset= adds another):", narrowed_to or [], sources)
    return {name: source for name, source in sources.items() if narrowed_to is None or name in narrowed_to}
