"""A figure and its files. No global matplotlib state is touched."""

from dataclasses import dataclass, field
from math import ceil
from pathlib import Path
from typing import Any

from matplotlib import colormaps
from matplotlib.figure import Figure as Canvas

# A name with dollar signs stays text, and PDF fonts are the kind that journals accept.
STYLE: Any = {
    "text.parse_math": False,
    "font.size": 9,
    "axes.titlesize": 9.5,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "pdf.fonttype": 42,
}
_MARKERS = "os^DvPX<>"


@dataclass
class Figure:
    title: str
    canvas: Canvas
    notes: list[str] = field(default_factory=list)

    def save(self, stem: Path) -> list[Path]:
        stem.parent.mkdir(parents=True, exist_ok=True)
        png, pdf = stem.with_name(f"{stem.name}.png"), stem.with_name(f"{stem.name}.pdf")
        # Laid out once for both files, which halves the time.
        self.canvas.draw_without_rendering()
        self.canvas.set_layout_engine("none")
        box = self.canvas.get_tightbbox().padded(0.08)
        self.canvas.savefig(png, dpi=130, bbox_inches=box)
        self.canvas.savefig(pdf, bbox_inches=box, metadata={"CreationDate": None})
        return [png, pdf]


def panels(count: int, columns: int = 3, height: float = 2.6) -> tuple[Canvas, list[Any]]:
    columns = 2 if count == 4 and columns == 3 else min(count, columns)
    rows = ceil(count / columns)
    canvas = Canvas(figsize=(max(5.5, min(10, 3.6 * columns)), height * rows + 0.4), layout="constrained")
    return canvas, [canvas.add_subplot(rows, columns, at + 1) for at in range(count)]


def look(series: int) -> dict[str, Any]:
    """Colour and marker both differ, so that series stay apart in grey."""
    return {
        "color": colormaps["tab10"](series % 10),
        "marker": _MARKERS[series % len(_MARKERS)],
        "markersize": 4.5,
    }


def legend(canvas: Canvas, handles: dict[str, Any]) -> None:
    columns = max(1, min(5, int(canvas.get_figwidth() * 12 / (max(map(len, handles), default=0) + 7))))
    canvas.set_figheight(canvas.get_figheight() + 0.2 * ceil(len(handles) / columns))
    labels = [f" {label}" for label in handles]  # matplotlib hides a label that starts with an underscore
    canvas.legend(list(handles.values()), labels, loc="outside lower center", ncols=columns, frameon=False)
