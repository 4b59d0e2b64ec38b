"""Puts users' names and values into one-line messages."""

import reprlib
import unicodedata
from collections.abc import Sequence
from difflib import get_close_matches

_SHORT = reprlib.Repr()
_SHORT.maxstring = 70
_NAMES_SHOWN = 12
_LONGEST_NAME = 40


def fold(text: str) -> str:
    """The form in which names are compared when they do not match exactly."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def quote(text: str) -> str:
    """A name or value, fit for a one-line message."""
    return _SHORT.repr(str(text))


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def list_names(names: Sequence[str], most: int = 8) -> str:
    if len(names) <= most:
        return ", ".join(map(quote, names))
    return ", ".join([*map(quote, names[: most - 2]), "...", quote(names[-1])])


def suggest(name: str, choices: Sequence[str]) -> str:
    by_folded = {fold(choice): choice for choice in choices}
    nearest = get_close_matches(fold(name), by_folded, n=1, cutoff=0.5)
    return f" (did you mean {quote(by_folded[nearest[0]])}?)" if nearest else ""


def some_names(names: Sequence[str]) -> str:
    """Without quotes, for a summary."""
    if len(names) > _NAMES_SHOWN:
        names = [*names[: _NAMES_SHOWN - 2], "...", names[-1]]
    names = [" ".join(name.split()) for name in names]
    return ", ".join(
        name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 3]}..." for name in names
    )
