"""An output folder. A run replaces only what an earlier run wrote, and keeps a fuller run aside."""

import hashlib
import json
import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

import pandas as pd

from mlknn_rw.harness._console import Console
from mlknn_rw.harness._errors import ConfigError

MANIFEST = "provenance.json"
_ALWAYS = ("config.yaml", "report.html")  # ours too, though the manifest's `files` does not list them
_RESULT_FILES = ("scores.csv", "summary.csv", "variants.csv", "sweep.csv")
_ASIDE = "earlier"


def _digest(path: Path) -> str:
    """A checkout that changes line endings changes no file."""
    return hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).hexdigest()[:16]


def write_manifest(folder: Path, provenance: dict[str, Any], jobs: Iterable[str] = ()) -> None:
    """Lists the files of a staged folder, which holds nothing else. Each job's folder has its own list."""
    jobs = list(jobs)
    paths = (path for path in folder.rglob("*") if not any(path.is_relative_to(folder / job) for job in jobs))
    digests = {path.relative_to(folder).as_posix(): _digest(path) for path in sorted(paths) if path.is_file()}
    listed = {"files": [name for name in digests if name not in _ALWAYS], "digests": digests}
    text = json.dumps({**provenance, **listed, **({"jobs": jobs} if jobs else {})}, indent=1)
    (folder / MANIFEST).write_text(text + "\n", encoding="utf-8")


def _manifest(folder: Path) -> dict[str, Any] | None:
    with suppress(OSError, ValueError, KeyError, TypeError):
        manifest = json.loads((folder / MANIFEST).read_bytes())
        if manifest["versions"]["mlknn-rw"] and isinstance(manifest["files"], list):
            return manifest
    return None


def sweep_figure(key: str) -> str:
    return re.sub(r"\W", "_", f"sweep_{key.removeprefix('methods.')}")


def _unlisted_sweep(folder: Path) -> Iterator[Path]:
    """Release 0.1 wrote no manifest at the top of a sweep."""
    jobs = [job for job in folder.glob("[0-9]*_*=*") if _manifest(job)]
    with suppress(OSError, ValueError):
        keys = list(pd.read_csv(folder / "sweep.csv", nrows=0))
        if jobs and keys[-5:] == ["dataset", "method", "metric", "mean", "std"]:
            yield folder / "sweep.csv"
            yield from (folder / f"tables/sweep.{end}" for end in ("md", "tex", "csv"))
            for key in keys[:-5] or ["dataset", "method"]:
                yield from (folder / f"figures/{sweep_figure(key)}.{end}" for end in ("png", "pdf"))
            yield from (path for job in jobs for path in _written(job))


def _written(folder: Path) -> list[Path]:
    """The files that an earlier run wrote here, and that nobody has changed since."""

    def inside(names: Iterable[str]) -> list[str]:
        return [name for name in names if folder.resolve() in (folder / name).resolve().parents]

    manifest = _manifest(folder)
    found = [] if manifest and "digests" in manifest else list(_unlisted_sweep(folder))
    if manifest:
        digests = manifest.get("digests") or dict.fromkeys([*manifest["files"], *_ALWAYS])
        for name in inside(digests):
            if (folder / name).is_file() and digests[name] in (None, _digest(folder / name)):
                found.append(folder / name)
        for job in inside(manifest.get("jobs", [])):
            found += _written(folder / job)
        found.append(folder / MANIFEST)
    return [path for path in found if path.is_file() and not path.is_symlink()]


def _rows(path: Path) -> set[tuple[str, ...]]:
    table = pd.read_csv(path, dtype=str).drop(columns=["value", "mean", "std"], errors="ignore")
    return set(table.fillna("").itertuples(index=False, name=None))


def _has_more(old: Path, new: Path) -> bool:
    if not new.exists():
        return old.name != "failures.csv"
    with suppress(ValueError):
        return old.name in _RESULT_FILES and _digest(old) != _digest(new) and not _rows(old) <= _rows(new)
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

    def _ours(self) -> set[Path]:
        found = (file for folder in ["", *self._jobs] for file in _written(self.path / folder))
        return {file for file in found if file.resolve() not in self._inputs}

    @contextmanager
    def replacing(self, console: Console) -> Iterator[Path]:
        """Gives an empty folder to write in. The old files stay until all the new ones are written."""
        stage = Path(mkdtemp(prefix=".writing-", dir=self.path))
        try:
            yield stage
            self._move_in(stage, console)
        finally:
            shutil.rmtree(stage, ignore_errors=True)

    def _move_in(self, stage: Path, console: Console) -> None:
        # A manifest leaves last and arrives first, so that an interruption leaves every file listed.
        old = sorted(
            (file.relative_to(self.path) for file in self._ours()), key=lambda name: name.name == MANIFEST
        )
        new = [file.relative_to(stage) for file in stage.rglob("*") if file.is_file()]
        appeared = [name for name in set(new) - set(old) if (self.path / name).exists()]  # during the run
        if appeared or any(_has_more(self.path / name, stage / name) for name in old):
            (self.path / _ASIDE).mkdir(exist_ok=True)
            aside = Path(mkdtemp(prefix=f"{datetime.now():%Y-%m-%d_%H%M%S}_", dir=self.path / _ASIDE))
            aside.chmod(self.path.stat().st_mode)
            for name in [*appeared, *old]:
                _move(self.path / name, aside / name)
            console.notice(f"{self.path} held results that this run lacks. They are kept in {aside}")
        for name in old:
            (self.path / name).unlink(missing_ok=True)
        for folder in sorted({folder for name in old for folder in name.parents[:-1]}, reverse=True):
            with suppress(OSError):  # it holds something else
                (self.path / folder).rmdir()
        for name in sorted(new, key=lambda name: name.name != MANIFEST):
            _move(stage / name, self.path / name)


def _move(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.move(source, target)
