"""The report: one page that stands alone."""

from base64 import b64encode
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader

from mlknn_rw.harness._results import Results
from mlknn_rw.report._findings import cautions, main_findings
from mlknn_rw.report._outputs import SECTIONS, Made
from mlknn_rw.report.figures._figure import Figure
from mlknn_rw.report.paper._opening import opening
from mlknn_rw.report.tables._table import Bold


def render_page(results: Results, saved: list[tuple[Made, list[Path]]], provenance: dict[str, Any]) -> str:
    """`saved` has each output with its files, of which a figure's first is its PNG."""
    sections: dict[str, list[dict[str, Any]]] = {name: [] for name in SECTIONS}
    links: dict[str, list[dict[str, Any]]] = {}  # by an output's key
    for (stem, section, item, key), files in saved:
        if section is None:
            continue
        shown: dict[str, Any] = {"id": stem, "title": item.title, "notes": item.notes}
        if isinstance(item, Figure):
            shown["image"] = b64encode(files[0].read_bytes()).decode()
        elif item.rows:
            shown["table"] = item
        elif any(item.notes == earlier["notes"] for earlier in sections[section]):
            continue  # one "too few datasets" serves all metrics
        sections[section].append(shown)
        links.setdefault(key, []).append(shown)
    pages = Environment(loader=PackageLoader("mlknn_rw.report", "."), autoescape=True, trim_blocks=True)
    pages.tests["bold"] = lambda cell: isinstance(cell, Bold)
    return pages.get_template("report.html.jinja").render(
        results=results,
        config=results.study.config,
        paper=opening(results),
        links=links,
        findings=main_findings(results),
        cautions=cautions(results),
        sections={name: items for name, items in sections.items() if items},
        provenance=provenance,
    )
