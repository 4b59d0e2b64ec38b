"""Composes a job's configuration with Hydra."""

import re
from typing import Any

from hydra import compose, initialize_config_module
from hydra.errors import HydraException
from omegaconf import OmegaConf
from omegaconf.errors import OmegaConfBaseException

from mlknn_rw.harness._errors import ConfigError, unknown
from mlknn_rw.harness.config._catalogue import CONFIG_PACKAGE, GROUPS


def _compose(overrides: list[str]) -> Any:
    with initialize_config_module(CONFIG_PACKAGE, version_base="1.3"):
        return OmegaConf.to_container(compose("config", overrides), resolve=True)


def _explain(error: Exception, overrides: list[str]) -> ConfigError:
    refused = re.search(r"Could not override '(.*?)'", str(error))
    if refused:
        node = _compose([word for word in overrides if word.partition("=")[0] in GROUPS])
        parts = refused[1].split(".")
        for depth, part in enumerate(parts):
            if not isinstance(node, dict) or part not in node:
                choices = {*(node if isinstance(node, dict) else []), *([] if depth else GROUPS)}
                return unknown(f"key of {'.'.join(parts[:depth])}:" if depth else "setting", part, choices)
            node = node[part]
    return ConfigError(str(error).splitlines()[0] if str(error) else f"Cannot apply {' '.join(overrides)}.")


def compose_config(overrides: list[str]) -> dict[str, Any]:
    try:
        config: dict[str, Any] = _compose(overrides)
    except (HydraException, OmegaConfBaseException) as error:
        raise _explain(error, overrides) from None
    selected = [name for name, block in config["methods"].items() if "_target_" in (block or {})]
    for name in config["methods"].keys() - set(selected):
        raise unknown("method among those selected:", name, selected)
    # A value from the command line beats an experiment's setting for one dataset.
    for word in overrides:
        if given := re.match(r"\+*methods\.([^.]+)\.([^=]+)=", word):
            for scope in config["settings"].values():
                scope.get(given[1], {}).pop(given[2], None)
    if isinstance(config["metrics"], str):
        config["metrics"] = [config["metrics"]]
    return config
