"""Tables and figures as they come out on a journal's page."""

import re
import subprocess

import numpy as np
import pandas as pd
import pytest
from matplotlib import pyplot
from matplotlib.figure import Figure

from mlknn_rw import plot_critical_difference
from mlknn_rw.report.tables._formats import save_table
from mlknn_rw.report.tables._table import Bold, Table
from tests.conftest import needs_latex

SCORES = pd.DataFrame({"a": [0.9, 0.8, 0.7, 0.9], "b": [0.5, 0.9, 0.6, 0.4], "$c_1$": [0.1, 0.2, 0.3, 0.2]})


def large_table(n_rows, n_columns, **style):
    header = ["Dataset", *(f"Method {at} (reconstruction)" for at in range(n_columns))]
    cells = [[f"0.{row:03}{column:02} ± 0.016 •" for column in range(n_columns)] for row in range(n_rows)]
    rows = [[f"data_{at}", *map(Bold if at == 1 else str, row)] for at, row in enumerate(cells)]
    rows.append(["Average rank (15 datasets)", *["1.50"] * n_columns])
    return Table("Table 4. Macro F ↑", header, rows, ["•/◦: † Mulan’s " * 30], footer=1, **style)


@needs_latex
@pytest.mark.parametrize(
    "options, style",
    [
        ("twocolumn", {"booktabs": True, "page_width": 469}),
        ("twocolumn", {"wide": False}),
        ("onecolumn", {}),
    ],
)
@pytest.mark.parametrize("shape", [(15, 12), (90, 2), (2, 1)])
def test_a_table_fits_the_page_unscaled_and_loses_no_cell(tmp_path, options, style, shape):
    table = large_table(*shape, **style)
    save_table(table, tmp_path / "my table")
    save_table(table.transposed(), tmp_path / "turned")
    packages = r"\usepackage{booktabs}" * table.booktabs
    (tmp_path / "paper.tex").write_text(
        rf"\documentclass[{options}]{{article}}{packages}\begin{{document}}"
        r'\input{"my table"}\clearpage\input{turned}\end{document}'
    )
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-draftmode", "paper.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0 and not re.search("Overfull|too large", done.stdout), done.stdout
    labels = re.findall(r"newlabel\{(.*?)\}\{\{(\d+)", (tmp_path / "paper.aux").read_text())
    assert labels == [("tab:my-table", "1"), ("tab:turned", "2")]
    for name in ("my table", "turned"):
        source = (tmp_path / f"{name}.tex").read_text()
        assert len(set(re.findall(r"0\.\d{5}", source))) == shape[0] * shape[1]
        assert "Table 4" not in source and "resizebox" not in source
        assert min(map(int, re.findall(r"fontsize\{(\d+)", source))) >= 7


def test_transposing_swaps_rows_and_columns():
    table = Table(
        "T", ["Dataset", "a", "b"], [["x", "1", "2"], ["y", "3", "4"]], across="Method"
    ).transposed()
    assert [table.header, *table.rows] == [["Method", "x", "y"], ["a", "1", "3"], ["b", "2", "4"]]


def texts(axes):
    return [text.get_text().strip() for text in axes.texts]


def test_a_diagram_shows_the_average_ranks_and_the_critical_difference():
    axes = Figure().add_subplot()
    assert plot_critical_difference(SCORES, axes) is axes
    assert {"a  1.25", "b  1.75", "3.00  $c_1$", "CD = 1.66"} <= set(texts(axes))  # 2.343·sqrt(12/24)
    axes = plot_critical_difference(SCORES, Figure().add_subplot(), lower_is_better=True, control="a")
    assert {"$c_1$  1.00", "2.75  a", "CD = 1.58"} <= set(texts(axes))  # 2.241·sqrt(12/24)


def test_a_diagram_names_what_it_leaves_out():
    table = SCORES.assign(empty=np.nan, b=[0.5, np.nan, 0.6, 0.4]).rename("set{}".format)
    with pytest.warns(UserWarning, match="empty, set1"):
        assert "b  2.00" in texts(plot_critical_difference(table, Figure().add_subplot()))
    with pytest.raises(ValueError, match="at least 2 datasets"):
        plot_critical_difference(SCORES[:1])


@pytest.mark.parametrize(
    "name, count", [("m", 2), ("m", 12), ("A long name of a method (reconstruction)", 22)]
)
def test_a_diagram_keeps_its_texts_apart_within_a_column(name, count):
    table = pd.DataFrame(np.random.default_rng(0).random((3, count))).add_prefix(name)
    axes = plot_critical_difference(table)
    pyplot.close(axes.figure)
    boxes = [text.get_window_extent() for text in axes.texts if text.get_text()]
    assert axes.figure.get_figwidth() < 3.2
    assert all(box.x0 >= 0 and box.x1 <= axes.figure.bbox.x1 for box in boxes)
    assert all(box.padded(-1).count_overlaps(boxes) == 1 for box in boxes)
