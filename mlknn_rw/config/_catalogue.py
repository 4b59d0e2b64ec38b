"""Finds the choices of each Hydra group: those that ship, and those in the user's folders."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import yaml
from hydra.core.config_store import ConfigStore
from omegaconf import DictConfig, OmegaConf

from mlknn_rw.config._errors import ConfigError, one_line, unknown

GROUPS = ("experiment", "method", "dataset", "protocol", "backend", "tables")
LISTS = {
    "method": "methods",
    "dataset": "datasets",
}  # the groups that take several choices, and their sections
ROOT = "mlknn_rw_config"
CODE = "code"  # in an output folder: the user's source files
OUTSIDE_COPY = "outside_{}.csv"  # in that folder: each file of results made elsewhere
_CONF = files("mlknn_rw._conf")
_OUTSIDE_CONF = {"experiment": "mlknn_rw._experiments", "dataset": "mlknn_rw._datasets"}
_USERS_GROUPS = ("experiment", "method", "protocol")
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
    return files(_OUTSIDE_CONF[group]) if group in _OUTSIDE_CONF else _CONF / group


def _read(file: Any) -> Any:
    try:
        node = OmegaConf.create(file.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError, AssertionError, yaml.YAMLError) as error:
        raise ConfigError(f"{file}: {one_line(error)}") from None
    if not isinstance(node, DictConfig):
        raise ConfigError(f"{file}: it must hold keys and values.")
    return node


@cache
def root_config() -> Any:
    return _read(_CONF / "config.yaml")


@cache
def _derived_methods() -> dict[str, tuple[str, Any]]:
    """For each name, the shipped method that it changes, and the changes."""
    bases = _read(_CONF / "derived_methods.yaml")
    return {f"{base}_{end}": (str(base), block) for base in bases for end, block in bases[base].items()}


def shipped(group: str) -> list[str]:
    names = (file.name[:-5] for file in _folder(group).iterdir() if file.name.endswith(".yaml"))
    return sorted({*names, *(_derived_methods() if group == "method" else [])})


def shipped_choice(group: str, name: str) -> Any:
    if group == "dataset":
        return OmegaConf.create({"path": None, "labels": None})
    if group == "method" and name in _derived_methods():
        base, changes = _derived_methods()[name]
        return OmegaConf.merge(shipped_choice(group, base), changes)
    return _read(_folder(group) / f"{name}.yaml")


def _is_of_group(file: Path, group: str) -> bool:
    """Outside a group's own folder, files of several groups may lie side by side."""
    node = _read(file)
    found = "method" if "_target_" in node else "protocol" if "splitter" in node else "experiment"
    return group in (found, file.parent.name)


class Catalogue:
    """Makes choices known to Hydra, and remembers what it read.

    A choice is a name, or the path of a YAML file. A method or protocol may also be a class's import path.
    """

    def __init__(self, folders: list[Path]) -> None:
        self._folders = folders
        self._registered: dict[tuple[str, str], Any] = {}  # by group and name
        self._saved: dict[tuple[str, str], Any] = {}  # the choices that a run's config.yaml spells out
        self.files: list[Path] = []
        self.methods = set(shipped("method"))  # and all that were registered
        self.experiments: dict[str, list[DictConfig]] = {}  # each one's files, inherited ones first
        self.saved_run: Path | None = None  # the output folder whose config.yaml is the experiment

    def choices(self, group: str) -> list[str]:
        own = (file.stem for place in self._places(group) for file in place.glob("*.yaml"))
        return [*shipped(group), *(sorted(own) if group in _USERS_GROUPS else [])]

    def _places(self, group: str) -> list[Path]:
        return [place for folder in self._folders for place in (folder / group, folder / "conf" / group)]

    def _users_file(self, group: str, choice: str) -> Path | None:
        if choice.lower().endswith((".yaml", ".yml")):
            if not Path(choice).is_file():
                raise ConfigError(f"{choice}: no such file.")
            return Path(choice)
        paths = (place / f"{choice}.yaml" for place in [*self._places(group), *self._folders])
        found = list({path.resolve(): path for path in paths if path.is_file()}.values())
        if choice in shipped(group):  # a copy of ours, as in a clone, is no clash
            ours = shipped_choice(group, choice)
            found = [path for path in found if _is_of_group(path, group) and _read(path) != ours]
        if len(found) > 1:
            raise ConfigError(f"{found[0]} and {found[1]} are both called {choice!r}; give the path of one.")
        return found[0] if found else None

    def _find(self, group: str, choice: str) -> tuple[str, Any]:
        if (group, choice) in self._saved:
            return choice, self._saved[group, choice]
        file = self._users_file(group, choice) if group in _USERS_GROUPS else None
        if file:
            self.files.append(file)
            name, node = re.sub(r"\W", "_", file.stem, flags=re.ASCII), _read(file)
            if group == "method" and "_target_" not in node:
                raise ConfigError(f"{file}: a method needs a _target_, the import path of its class.")
            if group == "method" and name != file.stem and "_label_" not in node:
                node["_label_"] = file.stem
            if group == "experiment" and all(LISTS.get(other, other) in node for other in GROUPS[1:]):
                self._open_saved_run(file, node)
        elif choice in shipped(group):
            return choice, shipped_choice(group, choice)
        elif group in ("method", "protocol") and "." in choice:
            name, node = choice.rpartition(".")[2], OmegaConf.create({"_target_": choice})
        else:
            beside = [file.stem for folder in self._folders for file in folder.glob("*.yaml")]
            saved = [name for saved_group, name in self._saved if saved_group == group]
            raise unknown(group, choice, [*self.choices(group), *saved, *beside * (group in _USERS_GROUPS)])
        if name in shipped(group):
            raise ConfigError(f"{file or choice}: {name!r} is a built-in {group}; give yours another name.")
        return name, node

    def _open_saved_run(self, file: Path, node: Any) -> None:
        """Turns each section of a resolved configuration back into a choice, so that words can replace it."""
        self.saved_run, defaults = file.parent, []
        entries = node.get("outside") or []
        for at, entry in enumerate(entries := [entries] if isinstance(entries, str) else list(entries)):
            copy = file.parent / CODE / OUTSIDE_COPY.format(at)
            entries[at] = str(copy) if copy.is_file() else entry
        node["outside"] = entries
        for group in GROUPS[1:]:
            section = LISTS.get(group, group)
            blocks: Any = OmegaConf.to_container(node[section]) if node[section] else {}
            del node[section]
            blocks = blocks if group in LISTS else {"saved": blocks}
            self._saved |= {(group, name): OmegaConf.create(block) for name, block in blocks.items()}
            defaults.append({f"override /{group}": list(blocks) if group in LISTS else "saved"})
        node["defaults"] = defaults

    def means_a_file(self, dataset: str) -> bool:
        """Whether, in the rerun of a run that had files, `dataset=` can only mean one of those files."""
        has_files = self.saved_run and any(
            layers and layers[-1].get("data") for layers in self.experiments.values()
        )
        return bool(has_files) and ("dataset", dataset) not in self._saved

    def register(self, group: str, choices: Iterable[Any]) -> list[str]:
        """The names that Hydra knows the choices by."""
        names = []
        for choice in map(str, choices):
            name, node = self._find(group, choice)
            if group == "experiment":
                self._register_defaults(name, node)
            elif self._registered.get((group, name), node) != node:
                raise ConfigError(f"{choice}: this run has another {group} called {name!r}; rename one.")
            self._registered[group, name] = node
            names.append(name)
        self.methods |= set(names if group == "method" else [])
        return names

    def _register_defaults(self, name: str, node: Any) -> None:
        if "hydra" in node:
            raise hydra_refusal(".".join(["hydra", *list(node.hydra or [])[:1]]))
        if self.experiments.get(name) == []:
            raise ConfigError(f"The experiment {name} inherits from itself.")
        self.experiments[name], inherited = [], []
        defaults = node.get("defaults") or []
        for at, default in enumerate(defaults):
            if default == "_self_":
                continue
            key, chosen = next(iter(default.items())) if isinstance(default, DictConfig) else ("", default)
            group = re.sub(r"^(override|optional)?\s*/?", "", str(key)) or "experiment"
            if group.startswith("hydra"):
                raise hydra_refusal(group)
            if group not in GROUPS:
                raise unknown(f"group in the defaults of {name}:", group, GROUPS)
            if group == "experiment":
                (defaults[at],) = self.register(group, [re.sub(r"^/?experiment/", "", str(chosen))])
                inherited += self.experiments[defaults[at]]
            elif isinstance(chosen, str):
                (default[key],) = self.register(group, [chosen])
            elif chosen is not None:
                default[key] = self.register(group, chosen)
        self.experiments[name] = [*inherited, node]

    @contextmanager
    def offered(self) -> Iterator[None]:
        """Puts the choices in Hydra's store, which is global, and then gives the caller's back."""
        store = ConfigStore.instance()
        callers, store.repo = store.repo, {k: v for k, v in store.repo.items() if k not in GROUPS}
        try:
            store.repo |= {group: {} for group in GROUPS}
            store.store(ROOT, root_config())
            for default in root_config().defaults[1:]:
                for group, name in default.items():
                    if name:
                        store.store(name, shipped_choice(group, name), group, group)
            for (group, name), node in self._registered.items():
                package = f"{LISTS[group]}.{name}" if group in LISTS else group
                store.store(name, node, group, "_global_" if group == "experiment" else package)
            yield
        finally:
            store.repo = callers
