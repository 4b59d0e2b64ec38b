"""From command-line words to Hydra overrides, one list for each job of a sweep."""

import re
from itertools import product
from pathlib import Path
from typing import NamedTuple

from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.core.override_parser.types import Quote, QuotedString
from hydra.errors import HydraException

from mlknn_rw.harness._errors import ConfigError
from mlknn_rw.harness.config._catalogue import GROUPS, register

_TEXT_KEY = re.compile(
    r"data|test|labels|output|store|method|experiment|datasets\.[^.]+\.(path|labels)|.*\._label_"
)
_SINGLE_KEY = re.compile(r"output|store|.*\._label_")
_ITEM = re.compile(r"""\s*('[^']*'|"[^"]*"|[^,]+)\s*""")


class Job(NamedTuple):
    overrides: list[str]
    swept: dict[str, str]


def quoted(text: str) -> str:
    return QuotedString(text.replace("${", "\\${"), Quote.single).with_quotes()


def _is_quoted(text: str) -> bool:
    return len(text) > 1 and text[0] == text[-1] and text[0] in "'\""


def _protect(key: str, value: str, sweeping: bool) -> str:
    """Quote paths and names, since Hydra's grammar rejects spaces, brackets and accents."""
    is_count = key.endswith("labels") and re.fullmatch(r"-?\d+", value)
    if not _TEXT_KEY.fullmatch(key) or value == "null" or is_count or re.match(r"\[?\s*\{", value):
        return value

    def items(text: str) -> str:
        words = (word.strip() for word in _ITEM.findall(text))
        return ",".join(word if _is_quoted(word) or word == "null" else quoted(word) for word in words)

    if _SINGLE_KEY.fullmatch(key) or Path(value[:255]).exists():
        return value if _is_quoted(value) else quoted(value)
    if value.startswith("[") and value.endswith("]"):
        return ",".join(f"[{items(part)}]" for part in re.split(r"\]\s*,\s*\[", value[1:-1]))
    if key.endswith("labels") and "," in value and not sweeping:
        return f"[{items(value)}]"
    return items(value) if value else quoted(value)


def _resolved(key: str, value: str, folders: list[Path]) -> str:
    if key in GROUPS:
        chosen = OverridesParser.create().parse_override(f"{key}={value}").value()
        if isinstance(chosen, list):
            if key not in ("method", "dataset"):
                raise ConfigError(f"Choose one {key}, or sweep over several with -m {key}=A,B.")
            choices = {str(choice): register(key, str(choice), folders) for choice in chosen}
            if len(set(choices.values())) < len(choices):
                raise ConfigError(f"Two of {', '.join(choices)} would get the same name; rename one.")
            value = f"[{','.join(map(quoted, choices.values()))}]"
        elif chosen is not None:
            value = quoted(register(key, str(chosen), folders))
    # Any parameter of a method may be set, listed in its file or not; its constructor checks the name.
    return f"{'++' if key.startswith('methods.') else ''}{key}={value}"


def expand(words: list[str], sweeping: bool, folders: list[Path]) -> list[Job]:
    axes = []
    for word in words:
        key, equals, value = word.partition("=")
        if not equals and not key.startswith("~"):
            raise ConfigError(f"Cannot read {word!r}: write KEY=VALUE, such as dataset=yeast. See --help.")
        if key.lstrip("+") in GROUPS or key.lstrip("+").startswith("methods."):
            key = key.lstrip("+")
        try:
            parsed = OverridesParser.create().parse_override(key + equals + _protect(key, value, sweeping))
            swept = parsed.is_sweep_override()
            values = (
                list(parsed.sweep_string_iterator())
                if swept
                else [(parsed.input_line or "").partition("=")[2]]
            )
        except HydraException as error:
            raise ConfigError(f"Cannot read {word!r}: {str(error).splitlines()[0]}") from None
        if swept and not sweeping:
            raise ConfigError(
                f"{word} has several values: write '{key}=[{value}]' for a list, or add -m to sweep."
            )
        axes.append(
            [
                (_resolved(key, v, folders) if equals else key, {key: v.strip("'")} if swept else {})
                for v in values
            ]
        )
    return [
        Job([override for override, _ in point], {key: v for _, swept in point for key, v in swept.items()})
        for point in product(*axes)
    ]
