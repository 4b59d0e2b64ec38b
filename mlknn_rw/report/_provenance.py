"""What a run was made with."""

import platform
import re
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from typing import Any

import joblib

import mlknn_rw

_PACKAGES = ("numpy", "scipy", "scikit-learn", "numba", "pandas", "joblib", "hydra-core", "matplotlib")


def _processor() -> str:
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    return model[1] if model else platform.processor() or platform.machine()


def base_versions() -> dict[str, str]:
    versions = {name: version(name) for name in _PACKAGES}
    return {"mlknn-rw": mlknn_rw.__version__, "python": platform.python_version(), **versions}


def provenance(**run: Any) -> dict[str, Any]:
    return {
        "finished": datetime.now(UTC).isoformat(timespec="seconds"),
        "versions": base_versions(),
        **run,
        "hardware": {
            "processor": _processor(),
            "cores": joblib.cpu_count(),
            "system": f"{platform.system()} {platform.machine()}",
        },
    }
