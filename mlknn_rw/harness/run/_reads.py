"""The files that a user's estimator reads while it runs. Its stored result holds only while they do."""

import os
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from mlknn_rw.harness.run._environment import file_digest, is_installed

_SYSTEM = ("/dev/", "/etc/", "/proc/", "/sys/", "/usr/", sys.prefix + os.sep + "share")
_CODE = (".py", ".pyc", ".nbi", ".nbc")  # the key covers these

Reads = dict[str, str | None]  # each path as it was opened, and a digest of its contents
# Kept from fit to fit, since an estimator may read a file once and remember it.
_by_recipe: dict[str, Reads] = defaultdict(dict)
_watching: list[tuple[Reads, set[str]]] = []  # at most one: what a fit has read, and what it has written


def _is_data(path: str) -> bool:
    return not (
        path.startswith(_SYSTEM) or path.endswith(_CODE) or is_installed(Path(path)) or os.path.isdir(path)
    )


def _on_event(event: str, arguments: tuple[Any, ...]) -> None:
    if event != "open" or not _watching or isinstance(arguments[0], int):
        return
    reads, written = watch = _watching.pop()  # so that the digest's own reading is not seen
    try:
        path, flags = os.fsdecode(arguments[0]), arguments[2]
        whole = os.path.abspath(path)
        if flags & (os.O_TRUNC | os.O_EXCL):
            written.add(whole)
        elif not (flags & os.O_WRONLY) and whole not in written and _is_data(whole):
            reads[path] = file_digest(path)
    finally:
        _watching.append(watch)


@cache
def _listen() -> None:
    sys.addaudithook(_on_event)


@contextmanager
def watching_reads(recipe_key: str, may_read: bool) -> Iterator[Reads]:
    reads = _by_recipe[recipe_key] if may_read else {}
    if may_read:
        _listen()
        _watching.append((reads, set()))
    try:
        yield reads
    finally:
        _watching.clear()


def are_unchanged(reads: Reads) -> bool:
    return all(file_digest(path) == known for path, known in reads.items())
