"""A figure and its files. No global matplotlib state is touched."""

from dataclasses import dataclass, field
from math import ceil
from pathlib import Path
from typing import Any

from matplotlib import colormaps, rc_context
from matplotlib.figure import Figure as Canvas

# A name with dollar signs stays text, and PDF fonts are the kind that journals accept.
STYLE: Any = {
    "text.parse_math": False,
    "font.size": 7.5,
    "axes.titlesize": 8,
    "lines.linewidth": 1.1,
    "legend.columnspacing": 1.0,
    "legend.handletextpad": 0.2,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "pdf.fonttype": 42,
}
COLUMN_INCHES, PAGE_INCHES = 3.03, 6.2  # just under those of the article class on A4
_DPI = 170
_MOST_ROWS_IN_A_COLUMN = 4
_MARKERS = "os^DvPX<>"


@dataclass
class Figure:
    title: str
    canvas: Canvas
    notes: list[str] = field(default_factory=list)

    @rc_context(STYLE)  # it may run in another process
    def save(self, stem: Path) -> list[Path]:
        stem.parent.mkdir(parents=True, exist_ok=True)
        png, pdf = stem.with_name(f"{stem.name}.png"), stem.with_name(f"{stem.name}.pdf")
        # Laid out once for both files, which halves the time. A text's width depends on the resolution.
        self.canvas.set_dpi(_DPI)
        self.canvas.draw_without_rendering()
        self.canvas.set_layout_engine("none")
        box = self.canvas.get_tightbbox().padded(0.02)
        self.canvas.savefig(png, dpi=_DPI, bbox_inches=box)
        self.canvas.savefig(pdf, bbox_inches=box, metadata={"CreationDate": None})
        return [png, pdf]


def panels(count: int, columns: int = 4, height: float | None = None) -> tuple[Canvas, list[Any]]:
    """As wide as a journal's column if they fit, or else its page, across which go `columns` of them."""
    in_a_column = max(1, columns // 2)
    fits = count <= in_a_column * _MOST_ROWS_IN_A_COLUMN
    width, columns = (COLUMN_INCHES, min(count, in_a_column)) if fits else (PAGE_INCHES, columns)
    rows, height = ceil(count / columns), height or 0.55 + 0.5 * width / columns
    canvas = Canvas(figsize=(width, height * rows + 0.1), layout="constrained")
    return canvas, [canvas.add_subplot(rows, columns, at + 1) for at in range(count)]


def look(series: int) -> dict[str, Any]:
    """Colour and marker both differ, so that series stay apart in grey."""
    return {
        "color": colormaps["tab10"](series % 10),
        "marker": _MARKERS[series % len(_MARKERS)],
        "markersize": 3.5,
    }


def legend(canvas: Canvas, handles: dict[str, Any]) -> None:
    columns = max(1, min(5, int(canvas.get_figwidth() * 16 / (max(map(len, handles), default=0) + 6))))
    canvas.set_figheight(canvas.get_figheight() + 0.17 * ceil(len(handles) / columns))
    labels = [f" {label}" for label in handles]  # matplotlib hides a label that starts with an underscore
    canvas.legend(list(handles.values()), labels, loc="outside lower center", ncols=columns, frameon=False)
