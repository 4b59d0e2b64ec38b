"""Writes a run's files."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import pandas as pd
from matplotlib import rc_context

from mlknn_rw.harness._results import Results
from mlknn_rw.harness.config._outputs import file_safe
from mlknn_rw.harness.config._paper import AS_PRINTED
from mlknn_rw.harness.reference._cells import check_refits, method_file, methods_to_file
from mlknn_rw.harness.run._parcel import package_versions
from mlknn_rw.harness.run._plan import Plan
from mlknn_rw.report._folder import MANIFEST, write_manifest
from mlknn_rw.report._folds import fold_files, write_folds
from mlknn_rw.report._outputs import make_outputs, output_files
from mlknn_rw.report._page import render_page
from mlknn_rw.report._saving import save_outputs
from mlknn_rw.report.figures._figure import STYLE
from mlknn_rw.report.paper._printed import paper_comparison
from mlknn_rw.report.tables._table import save_frame


def planned_files(plan: Plan) -> set[str]:
    """Every file that `write_results` may write."""
    study = plan.results.study
    frames = [
        "scores",
        "summary",
        "methods",
        "failures",
        *["variants"] * bool(study.config.variants or study.paper),
    ]
    frames += ["paper_comparison", "summary_as_printed"] if study.config.paper else []
    frames += ["reference_check"] if study.reference else []
    fixed = {"config.yaml", "report.html", MANIFEST, *(f"{name}.csv" for name in frames)}
    return (
        fixed | output_files(study) | fold_files(plan) | set(map(_method_path, methods_to_file(plan.results)))
    )


def _method_path(method: str) -> str:
    return f"reference/{file_safe(method)}.json"


def _write_reference(plan: Plan, folder: Path, provenance: dict[str, Any]) -> None:
    for method in methods_to_file(plan.results):
        (folder / "reference").mkdir(exist_ok=True)
        versions = provenance["versions"] | package_versions(
            fit.parcel for fit in plan.fits if fit.method.name == method
        )
        machine = {"hardware": provenance["hardware"], "versions": versions}
        file = method_file(plan.results, method, machine)
        (folder / _method_path(method)).write_text(file.text(), encoding="utf-8")
    if len(check := check_refits(plan.results)):
        save_frame(check, folder / "reference_check.csv")


def _frames(results: Results) -> dict[str, pd.DataFrame]:
    main = results.main_methods()
    methods = pd.DataFrame(map(asdict, results.methods.values())).drop(columns="value", errors="ignore")
    frames = {"scores": results.scores(main), "summary": results.summary(main), "methods": methods}
    if len(main) < len(results.methods):
        frames["variants"] = results.summary(results.methods.keys() - set(main))
    if results.study.config.paper:
        frames["paper_comparison"] = paper_comparison(results)
    if results.study.paper and AS_PRINTED in results.study.views:
        frames["summary_as_printed"] = results.summary(main, AS_PRINTED)
    if len(failures := results.failures()):
        frames["failures"] = failures
    return frames


def write_results(plan: Plan, folder: Path, provenance: dict[str, Any]) -> None:
    """`folder` is new, or empty."""
    results = plan.results
    folder.mkdir(parents=True, exist_ok=True)
    for name, frame in _frames(results).items():
        save_frame(frame, folder / f"{name}.csv")
    write_folds(plan, folder)
    _write_reference(plan, folder, provenance)
    with rc_context(STYLE):
        saved = save_outputs(results.study, make_outputs(results), folder)
    (folder / "config.yaml").write_text(results.study.text, encoding="utf-8")
    (folder / "report.html").write_text(render_page(results, saved, provenance), encoding="utf-8")
    write_manifest(folder, provenance)
