"""From command-line words to Hydra overrides, one list for each job of a sweep."""

import os
import re
from itertools import product
from typing import NamedTuple

from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.core.override_parser.types import Glob, Quote, QuotedString
from hydra.errors import HydraException

from mlknn_rw.config._catalogue import GROUPS, Catalogue, hydra_refusal
from mlknn_rw.config._errors import ConfigError

_TEXT_KEY = re.compile(
    r"tag_separator|data|test|labels|drop|groups|outside|output|store|reference|refit|reuse|title|control|method|experiment"
    r"|dataset|protocol|paper\.printed|datasets\.[^.]+\.(path|labels|drop|groups)|.*\._label_"
)
_SINGLE_KEY = re.compile(r"tag_separator|output|store|reference|title|paper\.printed|.*\._label_")
_INTERPOLATED_KEY = re.compile(r"output|store|title")
_FUNCTION = re.compile(r"(choice|glob|range|sort|shuffle)\(.*\)")
_ITEM = re.compile(r"""\s*('[^']*'|"[^"]*"|[^,]+)\s*""")


class SweepPoint(NamedTuple):
    overrides: list[str]
    swept: dict[str, str]


def quoted(text: str, interpolate: bool = False) -> str:
    return QuotedString(text if interpolate else text.replace("${", "\\${"), Quote.single).with_quotes()


def _is_quoted(text: str) -> bool:
    return len(text) > 1 and text[0] == text[-1] and text[0] in "'\""


def _protect(key: str, value: str, sweeping: bool) -> str:
    """Quote paths and names, since Hydra's grammar rejects spaces, brackets and accents."""
    is_count = key.endswith("labels") and re.fullmatch(r"-?\d+", value)
    is_grammar = value == "null" or is_count or re.match(r"\[?\s*\{", value) or _FUNCTION.fullmatch(value)
    if not _TEXT_KEY.fullmatch(key) or is_grammar:
        return value

    def items(text: str) -> str:
        words = (word.strip() for word in _ITEM.findall(text))
        return ",".join(word if _is_quoted(word) or word == "null" else quoted(word) for word in words)

    if _SINGLE_KEY.fullmatch(key) or os.path.exists(value):
        return value if _is_quoted(value) else quoted(value, bool(_INTERPOLATED_KEY.fullmatch(key)))
    if value.startswith("[") and value.endswith("]"):
        return ",".join(f"[{items(part)}]" for part in re.split(r"\]\s*,\s*\[", value[1:-1]))
    if key.endswith(("labels", "drop")) and "," in value and not sweeping:
        return f"[{items(value)}]"
    return items(value) if value else quoted(value)


def _axis(word: str, sweeping: bool, catalogue: Catalogue) -> list[tuple[str, dict[str, str]]]:
    """The overrides that one word stands for, each with its swept value if there are several."""
    head, equals, value = word.partition("=")
    key = head.lstrip("+~")
    if re.match(r"hydra\b", key):
        raise hydra_refusal(key)
    if not equals and not head.startswith("~"):
        raise ConfigError(f"Cannot read {word!r}: write KEY=VALUE, such as dataset=yeast. See --help.")
    if not equals:
        return [(head, {})]
    try:
        parsed = OverridesParser.create().parse_override(f"{key}={_protect(key, value, sweeping)}")
        if not parsed.is_sweep_override():
            return [(f"{head}={(parsed.input_line or '').partition('=')[2]}", {})]
        if not sweeping:
            raise ConfigError(
                f"{word} has several values: write '{head}=[A,B]' for a list, or add -m to sweep."
            )
        if isinstance(glob := parsed._value, Glob):
            values = glob.filter(catalogue.choices(key) if key in GROUPS else [])
        elif parsed.is_discrete_sweep():
            values = list(parsed.sweep_string_iterator())
        else:
            raise ConfigError(f"{word}: list the values, as in {key}=A,B or {key}=range(START,STOP,STEP).")
    except HydraException as error:
        raise ConfigError(f"Cannot read {word!r}: {str(error).splitlines()[0]}") from None
    if not values:
        raise ConfigError(f"{word} gives no value. See --help for the choices.")
    return [(f"{head}={value}", {key: value.strip("'")}) for value in values]


def expand(words: list[str], sweeping: bool, catalogue: Catalogue) -> list[SweepPoint]:
    return [
        SweepPoint(
            [override for override, _ in point], {key: v for _, swept in point for key, v in swept.items()}
        )
        for point in product(*(_axis(word, sweeping, catalogue) for word in words))
    ]
