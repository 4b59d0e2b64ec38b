"""Composes a job's configuration with Hydra. It imports nothing heavy, so that `--cfg` is quick."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from hydra import compose, initialize
from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.errors import HydraException
from omegaconf import OmegaConf
from omegaconf.errors import OmegaConfBaseException

from mlknn_rw.config._catalogue import GROUPS, LISTS, ROOT, Catalogue, root_config, shipped
from mlknn_rw.config._errors import ConfigError, check_known, nearest, unknown
from mlknn_rw.config._overrides import quoted

_OPEN_SECTIONS = ("methods.", "protocol.", "tables.")  # their files need not list a key for it to be set


@dataclass
class Composed:
    """The raw configuration, and what only composing it can tell."""

    values: dict[str, Any]
    known_methods: set[str]  # selected or not
    experiment_data: list[Any]  # the experiment's own `data`, which the command line may have replaced
    files: list[Path]  # the user's YAML files
    narrowed_to: list[str] | None = None  # in the rerun of an output folder, what `dataset=` names


def dotted_keys(values: Mapping[Any, Any]) -> Iterator[str]:
    for key, value in values.items():
        yield str(key)
        if isinstance(value, Mapping):
            yield from (f"{key}.{inner}" for inner in dotted_keys(value))


def _compose(overrides: list[str], catalogue: Catalogue) -> Any:
    with catalogue.offered(), initialize(None, version_base="1.3"):
        return compose(ROOT, overrides)


def _value(word: str) -> Any:
    return OverridesParser.create().parse_override(word).value()


def _group_words(choices: dict[str, list[str]]) -> list[str]:
    words = []
    for group, names in choices.items():
        text = ",".join(map(quoted, dict.fromkeys(names)))
        words.append(f"{group}=[{text}]" if group in LISTS else f"{group}={text}" if text else f"~{group}")
    return words


def _experiments_choices(group: str, choices: dict[str, list[str]], catalogue: Catalogue) -> list[str]:
    blocks: Any = OmegaConf.to_container(_compose(_group_words(choices), catalogue)[LISTS[group]])
    if group == "dataset":
        return [name for name in blocks if name in catalogue.choices(group)]
    return [
        name for name, block in blocks.items() if name in catalogue.methods and "_target_" in (block or {})
    ]


def _chosen(word: str) -> list[Any]:
    value = _value(word) if "=" in word else None
    return value if isinstance(value, list) else [value] if value else []


def _hydra_words(words: list[str], catalogue: Catalogue) -> list[str]:
    """Registers the choices, and folds `+method=` and `~method=` into the list that they change."""
    choices: dict[str, list[str]] = {}
    edits, rest = [], []
    # The experiment goes first, since a run's config.yaml brings choices of its own.
    for word in sorted(words, key=lambda word: not word.lstrip("+").startswith("experiment=")):
        head, _, value = word.partition("=")
        key = head.lstrip("+~")
        if key not in GROUPS:
            is_open = key.startswith(_OPEN_SECTIONS) or (head[0] == "+" and "." not in key)
            rest.append(f"++{key}={value}" if is_open and head[0] != "~" else word)
            continue
        chosen = _chosen(word)
        chosen = [name for name in chosen if head != "dataset" or not catalogue.means_a_file(name)]
        names = catalogue.register(key, chosen)
        if key in LISTS and head in (f"+{key}", f"~{key}") and names:
            edits.append((head[0] == "+", key, names))
        elif key not in LISTS and value.startswith("["):
            raise ConfigError(f"Choose one {key}, or sweep over several with -m {key}=A,B.")
        else:
            choices[key] = [] if head[0] == "~" else names
    for adds, group, names in edits:
        before = choices[group] if group in choices else _experiments_choices(group, choices, catalogue)
        check_known(f"{group} among those selected:", [] if adds else names, before)
        choices[group] = before + names if adds else [name for name in before if name not in names]
    return _group_words(choices) + rest


def _explain(error: Exception, overrides: list[str], catalogue: Catalogue) -> ConfigError:
    refused = re.search(r"Could not (?:override|delete from config\.) '(.*?)'", str(error))
    if refused and refused[1] not in GROUPS:
        chosen = [word for word in overrides if word.partition("=")[0] in GROUPS]
        node: Any = OmegaConf.to_container(_compose(chosen, catalogue))
        parts = refused[1].split(".")
        for depth, part in enumerate(parts):
            if not isinstance(node, dict) or part not in node:
                choices = {*(node if isinstance(node, dict) else []), *([] if depth else GROUPS)}
                what = f"key of {'.'.join(parts[:depth])}:" if depth else "setting"
                return ConfigError(f"{unknown(what, part, choices)} A new key is added with +.")
            node = node[part]
    return ConfigError(str(error).splitlines()[0] if str(error) else f"Cannot apply {' '.join(overrides)}.")


def _mark_not_tuned(methods: Any, layers: list[Any], command_line: dict[str, list[str]]) -> None:
    """A value beats the grid of an earlier file. In the grid's own file it is only a starting value."""
    given: dict[str, list[str]] = {}
    for layer in layers:
        for name, block in (layer.get("methods") or {}).items():
            keys = list(dotted_keys(block or {}))
            given[name] = [] if "_grid_" in keys else given.get(name, []) + keys
    for name, block in methods.items():
        keys = [*block.get("_not_tuned_", []), *given.get(name, []), *command_line.get(name, [])]
        if keys and (block.get("_grid_") or any("__" in key for key in block)):
            block["_not_tuned_"] = sorted(set(keys))


def _drop_own_keys(values: dict[str, Any], unresolved: str) -> None:
    """A top-level key that is no setting is allowed only where an interpolation uses it."""
    settings = {*root_config(), *GROUPS} - {"defaults", "experiment", *LISTS}
    used = re.findall(r"\$\{\.*(?:oc\.[\w.]+:)?\s*([\w-]+)", unresolved)
    for key in [key for key in values if key not in settings]:
        if key in GROUPS:
            raise ConfigError(f"In a file, choose the {key} under defaults, as in: - override /{key}: NAME")
        if key not in used:
            raise ConfigError(
                f"Nothing uses the key {key!r}. Did you mean {nearest(key, {*settings, *GROUPS})!r}?"
            )
        del values[key]


def _set_under(section: str, words: list[str]) -> set[str]:
    """The keys of a section that the command line sets."""
    return {found[1] for word in words if (found := re.match(rf"\+*{section}\.([^.=]+)", word))}


def _drop_overridden_choices(
    values: dict[str, Any], layers: list[Any], words: list[str], overrides: list[str]
) -> None:
    """Hydra merges an experiment's sections with the groups' choices, even where one replaces the other."""
    own = _set_under("protocol", words).union(*(layer.get("protocol") or [] for layer in layers))
    if "_target_" in own:
        if any(word.startswith("protocol=") for word in words):
            raise ConfigError(
                "protocol= cannot replace the splitter in the experiment's own protocol section."
            )
        values["protocol"] = {key: value for key, value in values["protocol"].items() if key in own}
    if any(word.startswith("dataset=") for word in words):
        chosen = {
            *next(_chosen(word) for word in overrides if word.startswith("dataset=")),
            *_set_under("datasets", words),
        }
        values["datasets"] = {
            name: block
            for name, block in values["datasets"].items()
            if name in chosen or name not in shipped("dataset")
        }


def _method_keys(overrides: list[str]) -> dict[str, list[str]]:
    keys: dict[str, list[str]] = {}
    for word in overrides:
        if found := re.match(r"\+*methods\.([^.=]+)\.?([^=]*)=", word):
            value = _value(word)
            keys.setdefault(found[1], []).extend(dotted_keys({found[2]: value} if found[2] else value or {}))
    return keys


def _drop_unselected(methods: Any, known: set[str], command_line: dict[str, list[str]]) -> None:
    """An experiment may have parameters for a method that this run leaves out."""
    if not isinstance(methods, dict) or not all(isinstance(b, dict | None) for b in methods.values()):
        raise ConfigError("methods holds each method's parameters. To choose methods, write method=NAME.")
    selected = [name for name, block in methods.items() if "_target_" in (block or {})]
    for name in [name for name in methods if name not in selected]:
        if name in command_line or name not in known:
            raise unknown("method among those selected:", name, selected)
        del methods[name]


def _drop_overruled(settings: Any, command_line: dict[str, list[str]]) -> None:
    """A value from the command line beats an experiment's setting for one dataset."""
    for scope in settings.values() if isinstance(settings, dict) else []:
        for name, keys in command_line.items():
            if isinstance(scope, dict) and isinstance(scope.get(name), dict):
                scope[name] = {key: value for key, value in scope[name].items() if key not in keys}


def compose_job(words: list[str], catalogue: Catalogue, now: datetime | None = None) -> Composed:
    """`now` is the time that `${now:...}` gives, which all jobs of a sweep share."""
    overrides = words
    try:
        overrides = _hydra_words(words, catalogue)
        config = _compose(overrides, catalogue)
        moment = now or datetime.now()
        OmegaConf.register_new_resolver("now", lambda pattern: moment.strftime(pattern), replace=True)
        values: Any = OmegaConf.to_container(config, resolve=True, throw_on_missing=True)
    except (HydraException, OmegaConfBaseException) as error:
        raise _explain(error, overrides, catalogue) from None
    _drop_own_keys(values, str(config))
    known, command_line = {*catalogue.methods, *catalogue.choices("method")}, _method_keys(overrides)
    _drop_unselected(values.get("methods"), known, command_line)
    _drop_overruled(values.get("settings"), command_line)

    experiment = next((_value(word) for word in overrides if word.startswith("experiment=")), None)
    layers: list[Any] = list(map(OmegaConf.to_container, catalogue.experiments.get(str(experiment), [])))
    _drop_overridden_choices(values, layers, words, overrides)
    _mark_not_tuned(values["methods"], layers, command_line)
    data = [layer["data"] for layer in layers if layer.get("data")]
    data = [entry for entries in data for entry in (entries if isinstance(entries, list) else [entries])]
    composed = Composed(values, known, data, list(catalogue.files))
    if catalogue.saved_run and not any(word.startswith("data=") for word in words):
        for word in (word for word in words if word.startswith("dataset=")):
            composed.narrowed_to = [*map(str, _chosen(word)), *values["datasets"]]
    return composed
