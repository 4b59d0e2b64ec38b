"""The datasets that a configuration names, before any is read."""

from dataclasses import replace
from pathlib import Path
from typing import Any, TypeAlias

from mlknn_rw.config._errors import ConfigError, check_known
from mlknn_rw.config._parse import parse
from mlknn_rw.config._schema import Config, DataFile, Registered
from mlknn_rw.data._dataset import Dataset
from mlknn_rw.data._registry import list_datasets
from mlknn_rw.data.readers._source import unpacked_name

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
    if config.labels is not None and not files:
        raise ConfigError("labels= goes with data=. For a registered dataset use datasets.NAME.labels.")
    # Beside files, these are about the files.
    shared: dict[str, Any] = {} if files else {"drop": config.drop, "groups": config.groups}
    if any(shared.values()) and config.data:
        raise ConfigError("drop= and groups= do not change a Dataset; give them to read_dataset.")
    sources: dict[str, Source] = {
        name: replace(entry, **{key: getattr(entry, key) or value for key, value in shared.items()})
        for name, entry in config.datasets.items()
    }
    for at, entry in enumerate(config.data):
        if isinstance(entry, Dataset):
            wanted = entry.name
        else:
            defaults = {"labels": config.labels, "drop": config.drop, "groups": config.groups}
            given = entry if isinstance(entry, dict) else {"path": entry}
            entry = parse(
                DataFile, {"test": config.test[at] if config.test else None, **defaults, **given}, "data"
            )
            wanted = entry.name or file_name(entry.path)
        name, copy = wanted, 1
        while name in sources:
            copy += 1
            name = f"{wanted} ({copy})"
        sources[name] = entry
    check_known("dataset", narrowed_to or [], [*sources, *list_datasets()])
    return {name: source for name, source in sources.items() if narrowed_to is None or name in narrowed_to}
