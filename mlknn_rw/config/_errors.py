"""Errors that a user can mend, which the command prints without a traceback."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches

_CHOICES_SHOWN = 16


class ConfigError(ValueError):
    """The configuration asks for something that cannot be done. The message is one line."""


def nearest(name: object, choices: Iterable[object]) -> str | None:
    by_folded = {str(choice).casefold(): str(choice) for choice in choices}
    folded = str(name).casefold()
    # Swapped letters come first: by difflib alone, "lables" is as near "tables" as "labels".
    swapped = [choice for choice in by_folded if sorted(choice) == sorted(folded)]
    found = get_close_matches(folded, swapped or by_folded, n=1, cutoff=0)
    return by_folded[found[0]] if found else None


def unknown(what: str, name: object, choices: Iterable[object]) -> ConfigError:
    names = sorted(set(map(str, choices)))
    if not names:
        return ConfigError(f"Unknown {what} {name!r}. There is none to choose from.")
    listed = f" Choose from: {', '.join(names)}." if len(names) <= _CHOICES_SHOWN else ""
    return ConfigError(f"Unknown {what} {name!r}. Did you mean {nearest(name, names)!r}?{listed}")


def check_known(what: str, names: Iterable[object], choices: Collection[str]) -> None:
    for name in names:
        if name not in choices:
            raise unknown(what, name, choices)


def one_line(error: object) -> str:
    return " ".join(f"{type(error).__name__}: {error}".split())
