"""The report: one page that stands alone."""

from base64 import b64encode
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader

from mlknn_rw.data._registry import read_entry
from mlknn_rw.report._findings import cautions, main_findings
from mlknn_rw.report._outputs import MadeOutput
from mlknn_rw.report._registry import ADVICE, BOARD, SECTIONS
from mlknn_rw.report.figures._figure import Figure
from mlknn_rw.report.tables._table import Bold
from mlknn_rw.run._results import Results

TEMPLATE = "report/report.html.jinja"


def _unread_citations(results: Results) -> dict[str, str | None]:
    """Of the registered datasets whose results all came from a reference."""
    unread = (name for name, data in results.datasets.items() if not data and results.statistics(name))
    return {name: read_entry(name).citation for name in unread}


def render_page(
    results: Results, saved: list[tuple[MadeOutput, list[Path]]], template: str, context: dict[str, Any]
) -> str:
    """`saved` has each output with its files, of which a figure's first is its PNG."""
    sections: dict[str, list[dict[str, Any]]] = {name: [] for name in SECTIONS}
    links: dict[str, list[dict[str, Any]]] = {}  # by an output's key
    for (planned, item), files in saved:
        if not planned.is_shown:
            continue
        stem, key, section = planned.stem, planned.key, planned.kind.section
        metric = planned.metrics[0] if planned.kind.each_metric else None
        shown: dict[str, Any] = {"id": stem, "title": item.title, "notes": item.notes, "metric": metric}
        if isinstance(item, Figure):
            shown["image"] = b64encode(files[0].read_bytes()).decode()
        elif item.rows:
            shown["table"] = item
        elif any(item.notes == earlier["notes"] for earlier in sections[section]):
            continue  # one "too few datasets" serves all metrics
        sections[section].append(shown)
        links.setdefault(key, []).append(shown)
    pages = Environment(loader=PackageLoader("mlknn_rw", "."), autoescape=True, trim_blocks=True)
    pages.tests["bold"] = lambda cell: isinstance(cell, Bold)
    advice = sections.pop(ADVICE)
    # A leaderboard shows one metric at a time.
    metrics = {item["metric"] for item in sections[BOARD]}
    choices = {name: results.study.metrics[name].title for name in results.study.shown if name in metrics}
    return pages.get_template(template).render(
        results=results,
        config=results.study.config,
        links=links,
        advice=advice,
        choices=choices,
        findings=None if advice else main_findings(results),
        processors=sorted({cell.made_on for cell in results.cells.values() if cell.made_on}),
        citations=_unread_citations(results),
        cautions=cautions(results),
        sections={name: items for name, items in sections.items() if items},
        **context,
    )
