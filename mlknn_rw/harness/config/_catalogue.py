"""The choices in each Hydra group: those that ship, and those in the user's folder."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import yaml
from hydra.core.config_store import ConfigStore
from omegaconf import DictConfig, OmegaConf

from mlknn_rw.harness._errors import ConfigError, one_line, unknown

GROUPS = ("experiment", "method", "dataset", "protocol", "backend", "tables")
CONFIG_PACKAGE = "mlknn_rw._conf"
_OUTSIDE_CONF = {"experiment": "mlknn_rw._experiments", "dataset": "mlknn_rw._datasets"}
_SECTIONS = {"method": "methods", "dataset": "datasets"}
_IN_PLACE_OF = {
    "hydra.run": "write output=DIR",
    "hydra.sweep": "write output=DIR; each job gets a folder inside it",
    "hydra.sweeper": "write the sweep on the command line, as in -m KEY=A,B",
    "hydra.mode": "add -m to sweep",
    "hydra.launcher": "write n_jobs=N or backend=dask",
    "hydra.searchpath": "write --config-dir DIR",
}


def hydra_refusal(key: str) -> ConfigError:
    """All jobs run as one plan, so Hydra's own settings would have no effect."""
    section = ".".join(re.split(r"[./]", key)[:2])
    return ConfigError(f"{key} is not used here: {_IN_PLACE_OF.get(section, 'leave it out')}.")


def _folder(group: str) -> Any:
    return files(_OUTSIDE_CONF[group]) if group in _OUTSIDE_CONF else files(CONFIG_PACKAGE) / group


def _is_path(choice: str) -> bool:
    return choice.lower().endswith((".yaml", ".yml"))


def _read(file: Any) -> DictConfig:
    try:
        node = OmegaConf.create(file.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError, AssertionError, yaml.YAMLError) as error:
        raise ConfigError(f"{file}: {one_line(error)}") from None
    if not isinstance(node, DictConfig):
        raise ConfigError(f"{file}: it must hold keys and values.")
    return node


@cache
def _derived_methods() -> dict[str, tuple[str, Any]]:
    """For each name, the shipped method that it changes, and the changes."""
    bases: Any = _read(files(CONFIG_PACKAGE) / "derived_methods.yaml")
    return {f"{base}_{end}": (str(base), block) for base in bases for end, block in bases[base].items()}


def _names(folder: Any) -> list[str]:
    return [file.name.removesuffix(".yaml") for file in folder.iterdir() if file.name.endswith(".yaml")]


def _yielding(group: str) -> dict[str, Any]:
    """The shipped files whose names a user's file may have had first, and so still takes.

    These methods are kept out of conf/method, where Hydra would find them before the user's.
    """
    if group == "experiment":
        return {"benchmark": _folder(group) / "benchmark.yaml"}
    rivals = files(CONFIG_PACKAGE) / "rivals"
    return {name: rivals / f"{name}.yaml" for name in _names(rivals)} if group == "method" else {}


def shipped(group: str) -> list[str]:
    return sorted(
        {*_names(_folder(group)), *_yielding(group), *(_derived_methods() if group == "method" else [])}
    )


class Catalogue:
    """Makes choices known to Hydra, and remembers what it read.

    A method or experiment may also be a YAML file, by path or by name; a method may be a class's path.
    """

    def __init__(self, folders: list[Path]) -> None:
        self._folders = folders
        self._registered: dict[tuple[str, str], Any] = {}  # by group and name
        self._whose: dict[str, bool] = {}  # whether a name that yields is the user's in this run
        self.files: list[Path] = []
        self.methods = set(shipped("method"))  # all that were registered too
        self.experiments: dict[str, list[DictConfig]] = {}  # each one's files, inherited ones first

    def choices(self, group: str) -> list[str]:
        own = (file.stem for place in self._places(group) for file in place.glob("*.yaml"))
        return [*shipped(group), *(sorted(own) if group in ("method", "experiment") else [])]

    def _places(self, group: str) -> list[Path]:
        return [place for folder in self._folders for place in (folder / group, folder / "conf" / group)]

    def _users_file(self, group: str, choice: str) -> Path | None:
        places = [*self._places(group), *self._folders]
        candidates = [Path(choice)] if _is_path(choice) else [place / f"{choice}.yaml" for place in places]
        return next((file for file in candidates if file.is_file()), None)

    def register(self, group: str, choice: str, by_user: bool = True) -> str:
        """The name that Hydra knows the choice by. A shipped experiment's choices are not `by_user`."""
        is_users = choice not in shipped(group) or (
            by_user and choice in _yielding(group) and self._users_file(group, choice) is not None
        )
        if group == "method" and choice in _derived_methods():
            base, changes = _derived_methods()[choice]
            name, node = choice, OmegaConf.merge(_read(_folder(group) / f"{base}.yaml"), changes)
        elif is_users:
            name, node = self._users(group, choice)
        elif group == "experiment":  # they live outside conf/
            name, node = choice, _read(_folder(group) / f"{choice}.yaml")
        elif choice in _yielding(group):
            name, node = choice, _read(_yielding(group)[choice])
        elif group == "dataset":
            name, node = choice, OmegaConf.create({"path": None, "labels": None})
        else:
            return choice
        if group == "experiment":
            self._register_defaults(name, node, is_users)
        elif group == "method":
            self.methods.add(name)
        if (
            group == "method"
            and name in _yielding(group)
            and self._whose.setdefault(name, is_users) != is_users
        ):
            raise ConfigError(f"{choice}: this run has a built-in method {name!r}; give yours another name.")
        self._registered[group, name] = node
        return name

    @contextmanager
    def offered(self) -> Iterator[None]:
        """Hydra's store is global and is copied whole for each composition, so the choices do not stay."""
        store = ConfigStore.instance()
        callers = {group: store.repo.pop(group) for group in GROUPS if group in store.repo}
        try:
            store.repo["dataset"] = {}  # conf/ has no such folder, and a run may name no registered dataset
            for (group, name), node in self._registered.items():
                store.store(
                    name, node, group, f"{_SECTIONS[group]}.{name}" if group in _SECTIONS else "_global_"
                )
            yield
        finally:
            store.repo = {key: held for key, held in store.repo.items() if key not in GROUPS} | callers

    def _users(self, group: str, choice: str) -> tuple[str, Any]:
        if group not in ("method", "experiment"):
            raise unknown(group, choice, shipped(group))
        if (file := self._users_file(group, choice)) is not None:
            self.files.append(file)
            name, node = re.sub(r"\W", "_", file.stem, flags=re.ASCII), _read(file)
            if group == "method" and "_target_" not in node:
                raise ConfigError(f"{file}: a method needs a _target_, the import path of its class.")
            if group == "method" and name != file.stem and "_label_" not in node:
                node["_label_"] = file.stem
        elif _is_path(choice):
            raise ConfigError(f"{choice}: no such file.")
        elif group == "method" and "." in choice:
            name, node = choice.rpartition(".")[2], OmegaConf.create({"_target_": choice})
        else:
            beside = (file.stem for folder in self._folders for file in folder.glob("*.yaml"))
            raise unknown(group, choice, [*self.choices(group), *beside])
        if name in shipped(group) and name not in _yielding(group):
            raise ConfigError(f"{choice}: {name!r} is a built-in {group}; give yours another name.")
        return name, node

    def register_all(self, group: str, choices: Any, by_user: bool = True) -> list[str]:
        names = {str(choice): self.register(group, str(choice), by_user) for choice in choices}
        if len(set(names.values())) < len(names):
            raise ConfigError(f"Two of {', '.join(names)} would get the same name; rename one.")
        return list(names.values())

    def _register_defaults(self, name: str, node: Any, by_user: bool) -> None:
        if "hydra" in node:
            raise hydra_refusal(".".join(["hydra", *list(node.hydra or [])[:1]]))
        if self.experiments.get(name) == []:
            raise ConfigError(f"The experiment {name} inherits from itself.")
        self.experiments[name], inherited = [], []
        defaults = node.get("defaults") or []
        for at, default in enumerate(defaults):
            if default == "_self_":
                continue
            ((key, chosen), *_) = (
                default.items() if isinstance(default, DictConfig) else [("experiment", default)]
            )
            group = re.sub(r"^(override|optional)?\s*/?", "", str(key))
            if group.startswith("hydra"):
                raise hydra_refusal(group)
            if group not in GROUPS:
                raise unknown(f"group in the defaults of {name}:", group, GROUPS)
            if group == "experiment":
                defaults[at] = parent = self.register(group, re.sub(r"^/?experiment/", "", str(chosen)))
                inherited += self.experiments[parent]
            elif isinstance(chosen, str):
                default[key] = self.register(group, chosen, by_user)
            elif chosen is not None:
                default[key] = self.register_all(group, chosen, by_user)
        self.experiments[name] = [*inherited, node]
