"""Writes a file whole or not at all, and never over one of the user's."""

import os
import shutil
import uuid
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from mlknn_rw.model._errors import ModelError


def check_destination(path: Path, inputs: Iterable[Path], what: str, is_ours: Callable[[Path], bool]) -> None:
    """It may replace an empty file, or an earlier `what` that is not an input."""
    if path.is_dir():
        raise ModelError(f"{path} is a folder; name a file.")
    if path.exists():
        if any(file.exists() and path.samefile(file) for file in inputs):
            raise ModelError(f"{path} is an input, which is never overwritten; choose another name.")
        if not path.is_file() or (path.stat().st_size and not is_ours(path)):
            raise ModelError(f"{path} exists and is not {what}; choose another name, or delete it first.")
    folder = next(parent for parent in path.resolve().parents if parent.exists())
    if not (folder.is_dir() and os.access(folder, os.W_OK)) or (
        path.exists() and not os.access(path, os.W_OK)
    ):
        raise ModelError(f"{path} cannot be written; choose another place.")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A file to write, which takes the place of `path` if the block ends well."""
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{uuid.uuid4().hex}.part")
    try:
        partial.touch()
        if path.exists():
            shutil.copymode(path, partial)
        yield partial
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
