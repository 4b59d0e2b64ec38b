"""Fills in the page's template."""

import re
from base64 import b64encode
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jinja2 import Environment, PackageLoader
from markupsafe import Markup, escape

from mlknn_rw.data._registry import read_entry
from mlknn_rw.report._findings import cautions, main_findings
from mlknn_rw.report._outputs import MadeOutput
from mlknn_rw.report._registry import ADVICE, BOARD, SECTIONS
from mlknn_rw.report._selection import main_selection
from mlknn_rw.report.figures._figure import Figure
from mlknn_rw.report.leaderboard._kinds import kinds_of_data
from mlknn_rw.report.tables._table import Bold, Table
from mlknn_rw.run._results import Results

TEMPLATE = "report/page/report.html.jinja"
_FORMATS = {".csv": "CSV", ".tex": "LaTeX", ".md": "Markdown", ".pdf": "PDF", ".png": "PNG"}


@dataclass
class Block:
    """A table or figure on the page."""

    title: str
    notes: list[str]
    table: Table | None = None
    image: str | None = None  # a PNG in base 64
    id: str | None = None
    files: dict[str, str] = field(default_factory=dict)  # addresses, by format
    metric: str | None = None  # if there is one of these for each
    dataset: str | None = None  # likewise


def _block(made: MadeOutput, files: list[Path]) -> Block:
    planned, item = made
    addresses = {file.suffix: quote(f"{file.parent.name}/{file.name}") for file in files}
    return Block(
        item.title,
        item.notes,
        None if isinstance(item, Figure) else item,
        b64encode(files[0].read_bytes()).decode() if isinstance(item, Figure) else None,
        f"output-{planned.stem}",
        {name: addresses[end] for end, name in _FORMATS.items() if end in addresses and len(files) > 1},
        planned.metrics[0] if planned.kind.each_metric else None,
        planned.dataset,
    )


def _linked(note: str, links: dict[str, list[Block]]) -> Markup:
    """The note as HTML, in which "see KEY" leads to that output."""

    def link(found: re.Match[str]) -> str:
        blocks = links.get(found[1])
        return (
            Markup('see <a href="#{}">{}</a>').format(blocks[0].id, blocks[0].title) if blocks else found[0]
        )

    return Markup(re.sub(r"\bsee (\w+)", link, escape(note)))


def _leaderboard(results: Results, metrics: list[str]) -> dict[str, Any]:
    """What the page's script needs in order to compare two methods. It is ordered by the first metric."""
    part = main_selection(results)
    datasets, methods = (
        part.measured_datasets(),
        list(
            part.placed(metrics[0])
            .rank(axis=1, ascending=part.lower_is_better(metrics[0]))
            .mean()
            .sort_values(kind="stable")
            .index
        ),
    )
    part = part.only(datasets=datasets, methods=methods)
    return {
        "datasets": datasets,
        "methods": [[method, part.title(method)] for method in methods],
        "kinds": list(kinds_of_data(part, datasets).items()),
        "metrics": [[metric, part.metric_title(metric)] for metric in metrics],
        "losses": [metric for metric in metrics if part.lower_is_better(metric)],
        "means": {
            m: part.means(m).round(6).astype(object).where(lambda v: v.notna(), None).T.values.tolist()
            for m in metrics
        },
    }


def render_page(
    results: Results, saved: list[tuple[MadeOutput, list[Path]]], template: str, context: dict[str, Any]
) -> str:
    """`saved` has each output with its files, of which a figure's first is its PNG."""
    sections: dict[str, list[Block]] = {name: [] for name in SECTIONS}
    links: dict[str, list[Block]] = {}  # by an output's key
    blocks = {made.planned.stem: _block(made, files) for made, files in saved}
    for planned in (made.planned for made, _ in saved if made.planned.is_shown):
        block, section = blocks[planned.stem], sections[planned.kind.section]
        is_empty = block.table is not None and not block.table.rows
        if not (
            is_empty and any(block.notes == earlier.notes for earlier in section)
        ):  # one excuse serves all metrics
            section.append(block)
            links.setdefault(planned.key, []).append(block)
    pages = Environment(loader=PackageLoader("mlknn_rw", "."), autoescape=True, trim_blocks=True)
    pages.tests["bold"] = lambda cell: isinstance(cell, Bold)
    pages.filters["linked"] = lambda note: _linked(note, links)
    pages.filters["twice"] = lambda value: (value, value)
    pages.globals["Block"] = Block
    # A leaderboard shows one metric at a time.
    ranked = [name for name in results.study.shown if any(block.metric == name for block in sections[BOARD])]
    unread = (name for name, data in results.datasets.items() if not data and results.statistics(name))
    return pages.get_template(template).render(
        results=results,
        config=results.study.config,
        n_run=len(main_selection(results).measured_datasets()),
        blocks=blocks,
        links=links,
        board=_leaderboard(results, ranked) if ranked else None,
        findings=None if sections[ADVICE] else main_findings(results),
        processors=sorted({cell.made_on for cell in results.cells.values() if cell.made_on}),
        citations={name: read_entry(name).citation for name in unread},
        cautions=cautions(results),
        sections={name: items for name, items in sections.items() if items},
        **context,
    )
