"""An output folder. A run replaces only what an earlier run wrote, and keeps a fuller run aside."""

import hashlib
import json
import shutil
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

import pandas as pd

from mlknn_rw.config._errors import ConfigError
from mlknn_rw.config._user_code import file_digest
from mlknn_rw.run._console import Console

MANIFEST = "provenance.json"
_RESULT_FILES = ("scores.csv", "summary.csv", "variants.csv", "sweep.csv")
_ASIDE, _STAGE = "earlier", ".writing-"


def _checksum(manifest: dict[str, Any]) -> str:
    rest = {key: value for key, value in manifest.items() if key != "checksum"}
    return hashlib.sha256(json.dumps(rest).encode()).hexdigest()[:16]


def write_manifest(folder: Path, provenance: dict[str, Any], jobs: Iterable[str] = ()) -> None:
    """Lists the files of a staged folder, which holds nothing else. Each job's folder has its own list."""
    jobs = list(jobs)
    paths = (path for path in folder.rglob("*") if not any(path.is_relative_to(folder / job) for job in jobs))
    digests = {
        path.relative_to(folder).as_posix(): file_digest(path) for path in sorted(paths) if path.is_file()
    }
    manifest = {**provenance, "digests": digests, **({"jobs": jobs} if jobs else {})}
    text = json.dumps({**manifest, "checksum": _checksum(manifest)}, indent=1)
    (folder / MANIFEST).write_text(text + "\n", encoding="utf-8")


def _manifest(folder: Path) -> dict[str, Any] | None:
    with suppress(OSError, ValueError, KeyError, TypeError):
        manifest = json.loads((folder / MANIFEST).read_bytes())
        if manifest["versions"]["mlknn-rw"] and isinstance(manifest["digests"], dict):
            return manifest
    return None


def _written(folder: Path) -> list[Path]:
    """An earlier run's manifest, and the files that it lists and nobody has changed since."""

    def inside(names: Iterable[str]) -> list[str]:
        return [name for name in names if folder.resolve() in (folder / name).resolve().parents]

    if (manifest := _manifest(folder)) is None:
        return []
    listed = (name for name in inside(manifest["digests"]) if (folder / name).is_file())
    found = [folder / name for name in listed if manifest["digests"][name] == file_digest(folder / name)]
    found += [file for job in inside(manifest.get("jobs", [])) for file in _written(folder / job)]
    return [path for path in [*found, folder / MANIFEST] if not path.is_symlink()]


def _rows(path: Path) -> set[tuple[str, ...]]:
    table = pd.read_csv(path, dtype=str).drop(columns=["value", "mean", "std"], errors="ignore")
    return set(table.fillna("").itertuples(index=False, name=None))


def _has_more(old: Path, new: Path) -> bool:
    if not new.exists():
        return old.name != "failures.csv"
    if old.name == MANIFEST:  # the user may have added a note
        manifest = _manifest(old.parent) or {}
        return manifest.get("checksum") != _checksum(manifest)
    with suppress(ValueError):
        return (
            old.name in _RESULT_FILES
            and file_digest(old) != file_digest(new)
            and not _rows(old) <= _rows(new)
        )
    return True


class OutputFolder:
    """Made before any fit. It refuses if one of `planned`, the files to come, is the user's or an input."""

    def __init__(self, path: Path, planned: set[str], inputs: list[Path], jobs: Iterable[str] = ()) -> None:
        self.path, self._jobs = path, list(jobs)
        self._inputs = {file.resolve() for file in inputs}
        ours = self._ours()
        for target in sorted(path / name for name in planned):
            blocked = next((part for part in target.parents if part.exists() and not part.is_dir()), None)
            if target.resolve() in self._inputs:
                raise ConfigError(f"{target} is an input, and would be overwritten. Choose another output=.")
            if blocked or (target not in ours and (target.exists() or target.is_symlink())):
                raise ConfigError(
                    f"{blocked or target} would be overwritten, but mlknn-rw did not write it, or it was "
                    "edited since. Move it, or choose another output=."
                )
        path.mkdir(parents=True, exist_ok=True)
        for left_by_a_killed_run in path.glob(f"{_STAGE}*"):
            shutil.rmtree(left_by_a_killed_run, ignore_errors=True)

    def _ours(self) -> set[Path]:
        found = (file for folder in ["", *self._jobs] for file in _written(self.path / folder))
        return {file for file in found if file.resolve() not in self._inputs}

    @contextmanager
    def replacing(self, console: Console) -> Iterator[Path]:
        """Gives an empty folder to write in. The old files stay until all the new ones are written."""
        stage = Path(mkdtemp(prefix=_STAGE, dir=self.path))
        try:
            yield stage
            self._move_in(stage, console)
        finally:
            shutil.rmtree(stage, ignore_errors=True)

    def _move_in(self, stage: Path, console: Console) -> None:
        # A manifest leaves last and arrives first, so that every file is listed even after a kill.
        old = sorted(
            (file.relative_to(self.path) for file in self._ours()), key=lambda name: name.name == MANIFEST
        )
        new = [file.relative_to(stage) for file in stage.rglob("*") if file.is_file()]
        new.sort(key=lambda name: name.name != MANIFEST)
        appeared = [name for name in set(new) - set(old) if (self.path / name).exists()]  # during the run
        is_kept = appeared or any(_has_more(self.path / name, stage / name) for name in old)
        (self.path / _ASIDE).mkdir(exist_ok=True)
        aside = Path(mkdtemp(prefix=f"{datetime.now():%Y-%m-%d_%H%M%S}_", dir=self.path / _ASIDE))
        aside.chmod(self.path.stat().st_mode)
        moves = [(self.path / name, aside / name) for name in [*appeared, *old]]
        try:
            _move_all(moves + [(stage / name, self.path / name) for name in new])
            if is_kept:
                console.notice(
                    f"{self.path} held something that this run lacks. Its files are kept in {aside}"
                )
            else:
                shutil.rmtree(aside)
        finally:
            parents = {folder for name in [*old, *new] for folder in name.parents}
            emptied = {top / folder for top in (self.path, aside) for folder in parents} | {
                aside,
                aside.parent,
            }
            for folder in sorted(emptied - {self.path}, reverse=True):
                with suppress(OSError):  # it holds something
                    folder.rmdir()


def _move_all(moves: list[tuple[Path, Path]]) -> None:
    """All or none: a file that another program holds open cannot be moved on Windows."""
    with ExitStack() as undo:
        for source, target in moves:
            target.parent.mkdir(parents=True, exist_ok=True)
            source.rename(target)
            undo.callback(target.rename, source)
        undo.pop_all()
