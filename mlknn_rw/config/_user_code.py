"""Tells the user's code from ours, and finds its source files."""

import ast
import hashlib
import re
import sys
import sysconfig
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import packages_distributions, version
from importlib.resources import files
from importlib.util import find_spec, resolve_name
from pathlib import Path
from typing import Any

from mlknn_rw.config._errors import ConfigError

ALL_PATH_KEYS = ("_target_", "_tune_metric_", "metrics", "kind")  # their values may be import paths


def module_file(name: str) -> Path | None:
    with suppress(ImportError, ValueError, AttributeError):
        found: Any = (
            sys.modules[name].__file__ if name in sys.modules else getattr(find_spec(name), "origin", "")
        )
        return Path(found) if found and Path(found).is_file() else None
    return None


def _is_installed(file: Path) -> bool:
    in_site_packages = not {"site-packages", "dist-packages"}.isdisjoint(file.parts)
    return in_site_packages or file.is_relative_to(sysconfig.get_path("stdlib"))


@cache
def _shipped_packages() -> set[str]:
    texts = (file.read_text("utf-8") for file in (files("mlknn_rw._conf") / "method").iterdir())
    return {name for text in texts for name in re.findall(r"_target_: (\w+)", text)}


def is_trusted(path: str) -> bool:
    """Whether an import path is in this package, or in an installed one that a shipped method names."""
    package = path.partition(".")[0]
    if package == "mlknn_rw" or package not in _shipped_packages():
        return package == "mlknn_rw"
    file = module_file(package)
    return file is None or _is_installed(file)


def import_paths(
    node: Any, keys: tuple[str, ...] = ("_target_", "_tune_metric_"), key: Any = None
) -> Iterator[str]:
    """The import paths under these keys, at any depth of a configuration. A function gives its module's."""
    if isinstance(node, Mapping):
        for inner, value in node.items():
            yield from import_paths(value, keys, inner)
    elif isinstance(node, list):
        for item in node:
            yield from import_paths(item, keys, key)
    elif key in keys and isinstance(node, str) and "." in node:
        yield node
    elif key in keys and callable(node):
        yield str(getattr(node, "__module__", ""))


def check_not_shadowed(paths: Iterable[str], folders: list[Path]) -> None:
    """Refuses a module of the user's if its name imports another file."""
    for name in {path.partition(".")[0] for path in paths}:
        for file in (folder / f"{name}.py" for folder in folders):
            if file.is_file() and (imported := module_file(name)) and imported.resolve() != file.resolve():
                raise ConfigError(
                    f"{file} has the name of {imported}, which is imported instead; rename yours."
                )


def source_of(definition: Any) -> Path | None:
    """The file that defines a class or function. A notebook's have none."""
    return module_file(getattr(definition, "__module__", None) or "")


def file_digest(file: Path) -> str:
    """The same whatever the line endings, which a checkout may change."""
    return hashlib.sha256(file.read_bytes().replace(b"\r\n", b"\n")).hexdigest()[:16]


def installed_versions(packages: Iterable[str]) -> dict[str, str]:
    """By distribution, for the names that are imported."""
    packages = set(packages) - {"mlknn_rw", *sys.stdlib_module_names}
    owners = _distributions() if packages else {}
    return {name: version(name) for package in sorted(packages) for name in sorted(owners.get(package, []))}


_distributions = cache(packages_distributions)


@dataclass
class UserCode:
    """Some modules, and all that they import."""

    files: dict[str, Path] = field(default_factory=dict)  # of the modules that are not installed, by name
    packages: set[str] = field(default_factory=set)  # the top-level names of the rest

    def contents(self) -> dict[str, bytes]:
        """By each file's path from the folder that it is imported from."""
        found = {}
        for name, file in self.files.items():
            folders = name.split(".") if file.name == "__init__.py" else name.split(".")[:-1]
            found["/".join([*folders, file.name])] = file.read_bytes()
        return found


def _imported(tree: ast.AST, package: str) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            with suppress(ImportError):
                module = resolve_name("." * node.level + (node.module or ""), package)
                yield from (f"{module}.{alias.name}" for alias in node.names)


def modules_along(path: str) -> list[str]:
    parts = path.split(".")
    return [".".join(parts[: at + 1]) for at in range(len(parts))]


def follow_imports(paths: Iterable[str]) -> UserCode:
    """From the import statements of the modules along these paths, and of the user's that those import."""
    code, waiting = UserCode(), list(paths)
    while waiting:
        path = waiting.pop()
        package = path.partition(".")[0]
        code.packages.add(package)
        for name in modules_along(path) if package != "mlknn_rw" else []:
            file = module_file(name)
            if (file and _is_installed(file)) or package in sys.builtin_module_names:
                break
            if file and file.suffix == ".py" and name not in code.files:
                code.files[name] = file
                parent = name if file.name == "__init__.py" else name.rpartition(".")[0]
                with suppress(SyntaxError):  # it was edited after it was imported
                    waiting += _imported(ast.parse(file.read_bytes()), parent)
    return code
