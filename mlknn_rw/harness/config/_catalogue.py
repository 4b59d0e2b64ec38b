"""The choices in each Hydra group: those that ship, and those in the user's folder."""

import re
from importlib.resources import files
from pathlib import Path
from typing import Any

import yaml
from hydra.core.config_store import ConfigStore
from omegaconf import DictConfig, OmegaConf

from mlknn_rw.harness._errors import ConfigError, one_line, unknown

GROUPS = ("experiment", "method", "dataset", "protocol", "backend")
CONFIG_PACKAGE = "mlknn_rw._conf"


def _folder(group: str) -> Any:
    return files("mlknn_rw._experiments") if group == "experiment" else files(CONFIG_PACKAGE) / group


def shipped(group: str) -> list[str]:
    names = (file.name for file in _folder(group).iterdir())
    return sorted(name.removesuffix(".yaml") for name in names if name.endswith(".yaml"))


def _read(file: Any) -> DictConfig:
    try:
        node = OmegaConf.create(file.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError, AssertionError, yaml.YAMLError) as error:
        raise ConfigError(f"{file}: {one_line(error)}") from None
    if not isinstance(node, DictConfig):
        raise ConfigError(f"{file}: it must hold keys and values.")
    return node


def register(group: str, choice: str, folders: list[Path]) -> str:
    """Make a choice known to Hydra, and return its name there.

    A method or experiment may also be a YAML file, by path or by name; a method may be a class's path.
    """
    names = shipped(group)
    if choice in names:
        if group == "experiment":  # they live outside conf/
            _store(group, choice, _read(_folder(group) / f"{choice}.yaml"), folders)
        return choice
    if group not in ("method", "experiment"):
        raise unknown(group, choice, names)

    places = [place for folder in folders for place in (folder / group, folder / "conf" / group)]
    candidates = [Path(choice)] if choice.lower().endswith((".yaml", ".yml")) else []
    candidates = candidates or [place / f"{choice}.yaml" for place in [*places, *folders]]
    file = next((file for file in candidates if file.is_file()), None)
    if file is not None:
        name, node = re.sub(r"\W", "_", file.stem, flags=re.ASCII), _read(file)
        if group == "method" and "_target_" not in node:
            raise ConfigError(f"{file}: a method needs a _target_, the import path of its class.")
        if group == "method" and name != file.stem:
            node = OmegaConf.create({"_label_": file.stem, **OmegaConf.to_container(node)})  # type: ignore[dict-item]
    elif len(candidates) == 1:
        raise ConfigError(f"{choice}: no such file.")
    elif group == "method" and "." in choice:
        name, node = choice.rpartition(".")[2], OmegaConf.create({"_target_": choice})
    else:
        raise unknown(group, choice, names + [file.stem for place in places for file in place.glob("*.yaml")])
    if name in names:
        raise ConfigError(f"{choice}: {name!r} is a built-in {group}; give yours another name.")
    _store(group, name, node, folders)
    return name


def _store(group: str, name: str, node: DictConfig, folders: list[Path]) -> None:
    for default in node.get("defaults", []) if group == "experiment" else []:
        for key, chosen in default.items() if isinstance(default, DictConfig) else []:
            inner = str(key).rpartition("/")[2]
            if inner in GROUPS and chosen is not None:
                one = isinstance(chosen, str)
                known = [register(inner, choice, folders) for choice in ([chosen] if one else chosen)]
                default[key] = known[0] if one else known
    package = f"methods.{name}" if group == "method" else "_global_"
    ConfigStore.instance().store(name=name, node=node, group=group, package=package)
