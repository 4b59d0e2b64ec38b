"""Errors that a user can mend, which the command prints without a traceback."""

from collections.abc import Iterable
from difflib import get_close_matches


class ConfigError(ValueError):
    """The configuration asks for something that cannot be done."""


def unknown(what: str, name: object, choices: Iterable[object]) -> ConfigError:
    names = sorted(map(str, choices))
    nearest = get_close_matches(str(name), names, n=1)
    hint = f" Did you mean {nearest[0]!r}?" if nearest else ""
    return ConfigError(f"Unknown {what} {name!r}.{hint} Choose from: {', '.join(names) or '(none)'}.")


def one_line(error: object) -> str:
    return " ".join(f"{type(error).__name__}: {error}".split())
