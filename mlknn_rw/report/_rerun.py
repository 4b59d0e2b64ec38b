"""What a reviewer needs, besides the configuration and the data, to make a run again."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from mlknn_rw.config._catalogue import CODE, OUTSIDE_COPY
from mlknn_rw.config._user_code import ALL_PATH_KEYS, follow_imports, import_paths, installed_versions
from mlknn_rw.report._provenance import base_versions
from mlknn_rw.run._plan import Plan


class RunCode(NamedTuple):
    files: dict[str, bytes]  # by their paths in the output folder
    versions: dict[str, str]  # of the packages that the methods and those files import


def run_code(plan: Plan, scripts: Iterable[str] = ()) -> RunCode:
    """Read before any fit, so that an edit during the run is not taken for the code that ran."""
    study = plan.results.study
    keys = {fit.pickled.key for fit in plan.fits}
    fitted = {fit.method.base for fit in plan.fits}
    used = study.values | {
        "methods": {name: block.block for name, block in study.blocks.items() if name in fitted}
    }
    modules = [name for key in keys for name in (*key.user_modules, *key.packages)]
    code = follow_imports([*import_paths(used, ALL_PATH_KEYS), *modules, *scripts])
    versions = base_versions() | installed_versions(code.packages)
    files = {file.name: file.read_bytes() for file in study.yaml_files if file.name != "config.yaml"}
    for at, path in enumerate(study.config.outside):
        files |= (
            {OUTSIDE_COPY.format(at): Path(path).expanduser().read_bytes()} if isinstance(path, str) else {}
        )
    files |= code.contents()
    if files:
        pins = (
            f"{name}=={version}\n" for name, version in versions.items() if name not in ("python", "mlknn-rw")
        )
        heading = f"# For mlknn-rw {versions['mlknn-rw']} on Python {versions['python']}\n"
        files["requirements.txt"] = "".join([heading, *pins]).encode()
    return RunCode({f"{CODE}/{name}": content for name, content in files.items()}, versions)
