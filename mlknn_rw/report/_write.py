"""Writes a run's folder."""

import json
from base64 import b64encode
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

import pandas as pd
import yaml
from jinja2 import Environment, PackageLoader
from matplotlib import rc_context

from mlknn_rw.harness._results import Results
from mlknn_rw.report._findings import cautions, failure_lines, main_findings
from mlknn_rw.report._outputs import SECTIONS, main_selection, make_outputs
from mlknn_rw.report.figures._figure import STYLE, Figure
from mlknn_rw.report.paper._printed import AS_PRINTED, paper_comparison
from mlknn_rw.report.tables._scores import by_dataset_table, means_table
from mlknn_rw.report.tables._table import Bold, save_frame

_CONSOLE_METRICS = 4
_CONSOLE_ROWS = 60


def console_summary(results: Results) -> str:
    part = main_selection(results)
    part = part.only(metrics=part.metrics[:_CONSOLE_METRICS])
    table = (
        by_dataset_table(part)
        if len(part.datasets) * len(part.methods) <= _CONSOLE_ROWS
        else means_table(part)
    )
    # The command has printed these already, or prints them last.
    said = {
        *failure_lines(results),
        *(line for data in results.datasets.values() if data for line in data.notices),
    }
    table.notes += [line for line in cautions(results) if line not in said and "could not be had" not in line]
    return table.plain()


def _frames(results: Results) -> dict[str, pd.DataFrame]:
    main = results.main_methods()
    methods = pd.DataFrame(asdict(method) for method in results.methods.values()).drop(columns="value")
    frames = {"scores": results.scores(main), "summary": results.summary(main), "methods": methods}
    if len(main) < len(results.methods):
        frames["variants"] = results.summary(results.methods.keys() - set(main))
    if results.config["paper"]:
        frames["paper_comparison"] = paper_comparison(results)
        frames["summary_as_printed"] = results.summary(main, AS_PRINTED)
    if len(failures := results.failures()):
        frames["failures"] = failures
    return frames


def _remove_stale(folder: Path, written: list[str]) -> None:
    """Of what an earlier run wrote here, delete what this one did not, so that it cannot mislead."""
    with suppress(FileNotFoundError, ValueError, KeyError):
        for name in set(json.loads((folder / "provenance.json").read_bytes())["files"]) - set(written):
            if (folder / name).resolve().is_relative_to(folder.resolve()):
                (folder / name).unlink(missing_ok=True)


def write_results(results: Results, folder: Path, provenance: dict[str, Any]) -> None:
    paths = [save_frame(frame, folder / f"{name}.csv") for name, frame in _frames(results).items()]
    sections: dict[str, list[dict[str, Any]]] = {name: [] for name in SECTIONS}
    with rc_context(STYLE):
        for name, section, item in make_outputs(results):
            saved = item.save(folder / ("figures" if isinstance(item, Figure) else "tables") / name)
            paths += saved
            if section is None:
                continue
            shown: dict[str, Any] = {"title": item.title, "notes": item.notes}
            if isinstance(item, Figure):
                shown["image"] = b64encode(saved[0].read_bytes()).decode()
            elif item.rows:
                shown["table"] = item
            elif any(item.notes == earlier["notes"] for earlier in sections[section]):
                continue  # one "too few datasets" serves all metrics
            sections[section].append(shown)

    # Estimators and datasets given from Python are recorded by their repr.
    config = yaml.safe_dump(
        json.loads(json.dumps(results.config, default=repr)), sort_keys=False, allow_unicode=True
    )
    (folder / "config.yaml").write_text(config, encoding="utf-8")
    pages = Environment(loader=PackageLoader("mlknn_rw.report", "."), autoescape=True, trim_blocks=True)
    pages.tests["bold"] = lambda cell: isinstance(cell, Bold)
    page = pages.get_template("report.html.jinja").render(
        results=results,
        findings=main_findings(results),
        cautions=cautions(results),
        sections={name: items for name, items in sections.items() if items},
        provenance=provenance,
        config=config,
    )
    (folder / "report.html").write_text(page, encoding="utf-8")
    written = sorted(path.relative_to(folder).as_posix() for path in paths)
    _remove_stale(folder, written)
    (folder / "provenance.json").write_text(json.dumps({**provenance, "files": written}, indent=1) + "\n")
