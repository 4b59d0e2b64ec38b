"""The code that a key covers by its files: our own, and installed packages."""

import hashlib
import os
import sys
import sysconfig
from collections.abc import Iterable
from functools import cache
from importlib import import_module
from importlib.metadata import distributions
from pathlib import Path

import mlknn_rw

OWN = "mlknn_rw"
LIBRARY = "mlknn_rw, the learners"  # stands for the parts of our package that make predictions
NUMERIC = ("numba", "numpy", "scipy", "sklearn")
_OWN_FOLDER = Path(mlknn_rw.__file__).parent
_LIBRARY_FOLDERS = ("learners", "neighbors", "resampling", "utils")
_LIBRARY_FILES = ("harness/run/_fitting.py", "harness/run/_split.py")


class Unprovable(Exception):
    """No key can cover this. The message says why."""


@cache
def is_standard(file: Path) -> bool:
    return file.is_relative_to(sysconfig.get_path("stdlib")) and not _in_site_packages(file)


def _in_site_packages(file: Path) -> bool:
    return not {"site-packages", "dist-packages"}.isdisjoint(file.parts)


def is_installed(file: Path) -> bool:
    return _in_site_packages(file) or is_standard(file)


def package_of(module: str) -> str | None:
    """What covers a loaded module: a package, "" for Python itself, or None for the user's own code."""
    top, *inner = module.split(".")
    if top == OWN:
        return LIBRARY if inner and inner[0] in _LIBRARY_FOLDERS else OWN
    loaded = sys.modules.get(module) or sys.modules.get(top)
    if loaded is None or top == "__main__":
        return None
    place = getattr(loaded, "__file__", None) or next(iter(getattr(loaded, "__path__", [])), None)
    if place is None:  # built into Python, or made by a compiled package
        return package_of(top) if inner else "" if top in sys.stdlib_module_names else None
    return "" if is_standard(Path(place)) else top if is_installed(Path(place)) else None


@cache
def _file_digest(path: str, *signature: int) -> str:
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def file_digest(path: str) -> str | None:
    """None if there is no such file."""
    try:
        status = os.stat(path)
        return _file_digest(path, status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino)
    except OSError:
        return None


def _files(package: str) -> Iterable[tuple[Path, Path]]:
    """Each of a package's files, after the folder that its name is relative to."""
    if package == LIBRARY:
        files = (file for folder in _LIBRARY_FOLDERS for file in (_OWN_FOLDER / folder).rglob("*.py"))
        return ((_OWN_FOLDER, file) for file in [*files, *(_OWN_FOLDER / name for name in _LIBRARY_FILES)])
    module = import_module(package)
    if not hasattr(module, "__path__"):
        return [(Path(str(module.__file__)).parent, Path(str(module.__file__)))]
    files_of = ((Path(folder), file) for folder in module.__path__ for file in Path(folder).rglob("*"))
    return (pair for pair in files_of if "__pycache__" not in pair[1].parts and pair[1].is_file())


def package_digest(package: str) -> str:
    """Its version as loaded and, unless it is one of the large numeric ones, its files."""
    if package in (*NUMERIC, "pandas"):
        return str(import_module(package).__version__)
    state = hashlib.sha256(str(getattr(sys.modules.get(package), "__version__", "")).encode())
    for folder, file in sorted(_files(package)):
        if file.stat().st_ctime > mlknn_rw._IMPORTED_AT:
            raise Unprovable(f"{file} changed after Python started (restart it)")
        state.update(f"{file.relative_to(folder).as_posix()} {file_digest(str(file))}".encode())
    return state.hexdigest()


def installed_digest() -> str:
    """Of every installed distribution, since a package may use any other without declaring it."""
    lines = set()
    for found in distributions():
        # Without the lines that depend on where, or how, it was installed.
        record = (found.read_text("RECORD") or "").splitlines()
        kept = [line for line in record if ",sha256=" in line and not line.startswith("..")]
        lines |= {line for line in kept if ".dist-info/" not in line or "/METADATA," in line}
        if not record and (name := found.metadata["Name"]) != "mlknn-rw":
            lines.add(f"{name} {found.version}")
    return hashlib.sha256("\n".join(sorted(lines)).encode()).hexdigest()
