"""Writes a run's files."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd
from matplotlib import rc_context

from mlknn_rw.config._user_code import installed_versions
from mlknn_rw.report._folder import MANIFEST, write_manifest
from mlknn_rw.report._folds import fold_files, write_folds
from mlknn_rw.report._outputs import PlannedOutput
from mlknn_rw.report._provenance import base_versions
from mlknn_rw.report._rerun import RunCode
from mlknn_rw.report._saving import save_outputs
from mlknn_rw.report.figures._figure import STYLE
from mlknn_rw.report.page._page import TEMPLATE, render_page
from mlknn_rw.report.tables._formats import save_frame
from mlknn_rw.report.tables._table import file_safe
from mlknn_rw.run._plan import Plan
from mlknn_rw.run._reference import check_refits, method_file, methods_to_file
from mlknn_rw.run._results import Results

Frames = dict[str, Callable[[Results], pd.DataFrame]]


@dataclass(frozen=True)
class Report:
    """What a run will write. `reproduction` adds files and a template of its own."""

    outputs: list[PlannedOutput]
    frames: Frames = field(default_factory=dict)  # more CSV files, by stem
    template: str = TEMPLATE
    context: Callable[[Results], dict[str, Any]] = lambda results: {}  # for the template


def _methods(results: Results) -> pd.DataFrame:
    return pd.DataFrame(map(asdict, results.methods.values())).drop(columns="value", errors="ignore")


_ALWAYS: Frames = {
    "scores": lambda results: results.scores(results.main_methods()),
    "summary": lambda results: results.summary(results.main_methods()),
    "per_label": lambda results: results.per_label(results.main_methods()),
    "methods": _methods,
}
_IF_ANY_ROWS: Frames = {
    "variants": lambda results: results.summary(results.methods.keys() - set(results.main_methods())),
    "failures": Results.failures,
    "reference_check": check_refits,
}


def _method_path(method: str) -> str:
    return f"reference/{file_safe(method)}.json"


def planned_files(plan: Plan, report: Report, code: RunCode) -> set[str]:
    """Every file that `write_results` may write."""
    return {
        *("config.yaml", "report.html", MANIFEST),
        *(f"{name}.csv" for name in [*_ALWAYS, *_IF_ANY_ROWS, *report.frames]),
        *(file for planned in report.outputs for file in planned.files()),
        *fold_files(plan),
        *map(_method_path, methods_to_file(plan.results)),
        *code.files,
    }


def _reference_files(plan: Plan, hardware: dict[str, Any]) -> dict[str, bytes]:
    files = {}
    for method in methods_to_file(plan.results):
        keys = {fit.pickled.key for fit in plan.fits if fit.method.name == method}
        packages = (name.partition(".")[0] for key in keys for name in (*key.packages, *key.user_modules))
        machine = {"hardware": hardware, "versions": base_versions() | installed_versions(packages)}
        files[_method_path(method)] = method_file(plan.results, method, machine).text().encode()
    return files


def write_results(
    plan: Plan, report: Report, code: RunCode, folder: Path, provenance: dict[str, Any]
) -> None:
    """`folder` is new, or empty."""
    results = plan.results
    folder.mkdir(parents=True, exist_ok=True)
    for name, make in (_ALWAYS | _IF_ANY_ROWS | report.frames).items():
        if len(frame := make(results)) or name not in _IF_ANY_ROWS:
            save_frame(frame, folder / f"{name}.csv")
    write_folds(plan, folder)
    with rc_context(STYLE):
        saved = save_outputs(results, report.outputs, folder)
    context = {"provenance": provenance, "has_code": bool(code.files), **report.context(results)}
    files = {
        "config.yaml": results.study.text.encode(),
        "report.html": render_page(results, saved, report.template, context).encode(),
        **code.files,
        **_reference_files(plan, provenance["hardware"]),
    }
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    write_manifest(folder, provenance)
