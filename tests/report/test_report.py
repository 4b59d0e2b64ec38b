"""Users' names stay text in every format, and the report says what a reader must know."""

import csv
import re
import subprocess

import numpy as np
import pandas as pd
import pytest
from sklearn.dummy import DummyClassifier
from sklearn.tree import DecisionTreeClassifier

from mlknn_rw import Dataset, compare, load_dataset
from mlknn_rw.report.figures._rank_axes import cliques
from tests.conftest import needs_latex

SCRIPT = "<script>document.title='ran'</script>"
METHODS = {
    "a_b & 50%": DecisionTreeClassifier(max_depth=1),
    "=1+1": DecisionTreeClassifier(),
    r"$\x{^}$ #~|": DecisionTreeClassifier(max_depth=3),
    "<b>": DummyClassifier(),
}


@pytest.fixture(scope="module")
def output(tmp_path_factory):
    folder, data = tmp_path_factory.mktemp("report"), load_dataset("synthetic-dense")
    datasets = [
        Dataset(name, data.X[at::3], data.Y[at::3]) for at, name in enumerate([SCRIPT, "[é] *", "@../up"])
    ]
    compare(METHODS, datasets, "cv5", metrics=["f_macro"], output=folder / "out")
    assert [path.name for path in folder.iterdir()] == ["out"]
    return folder / "out"


def test_no_cell_of_any_csv_is_a_formula(output):
    cells = {
        cell
        for path in output.rglob("*.csv")
        for row in csv.reader(path.open(encoding="utf-8"))
        for cell in row
    }
    assert {"'=1+1", "'@../up"} <= cells
    assert not [cell for cell in cells if re.match(r"[=@]|[+-]\D", cell)]


def test_the_best_mean_is_bold_and_ranked_first(output):
    summary = pd.read_csv(output / "summary.csv").query("metric == 'f_macro' and dataset == '[é] *'")
    best = summary.loc[summary["mean"].idxmax()]
    (line,) = (
        line for line in (output / "tables/scores_f_macro.md").read_text("utf-8").splitlines() if "é" in line
    )
    assert re.findall(r"\*\*(.*?)\*\*", line) == [f"{best['mean']:.4f} ± {best['std']:.4f} (1)"]


@needs_latex
@pytest.mark.parametrize("preamble", ["", r"\usepackage{booktabs,graphicx}"])
def test_every_latex_table_compiles(output, tmp_path, preamble):
    tables = "\n".join(rf"\input{{{path.as_posix()}}}\clearpage" for path in output.glob("tables/*.tex"))
    assert tables.count("input") >= 8
    (tmp_path / "paper.tex").write_text(
        rf"\documentclass{{article}}{preamble}\begin{{document}}{tables}\end{{document}}"
    )
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-draftmode", "paper.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout[-1500:]


@pytest.mark.slow
def test_a_browser_shows_names_as_text(output, in_a_browser):
    heads, scripts = in_a_browser(
        output, 'return [all("th").map(head => head.textContent), all("script").length]'
    )
    assert "<b>" in heads and scripts == 1


def test_the_report_stands_alone_leads_with_findings_and_flags_empty_predictions(output):
    page = (output / "report.html").read_text("utf-8")
    assert re.findall(r"<h2[^>]*>(.*?)</h2>", page)[0] == "Main findings"
    assert set(re.findall(r'src="(.{5})', page)) == {"data:"} and "://" not in "".join(
        re.findall(r'href="(.*?)"', page)
    )
    assert "&lt;b&gt; predicts no label for most rows" in page
    assert "Too few datasets to show a difference" in page


def test_one_dataset_gets_a_t_test_and_is_told_that_ranks_need_more(tmp_path):
    compare(METHODS, "synthetic-dense", "cv5", metrics=["f_macro"], output=tmp_path)
    assert "needs at least 2 datasets" in (tmp_path / "tables/friedman.md").read_text("utf-8")
    assert len(pd.read_csv(tmp_path / "tables/t_test_f_macro.csv")) == 6
    assert not list(tmp_path.glob("figures/cd_*"))


def test_bars_join_the_longest_runs_within_the_critical_difference():
    assert cliques(np.array([1, 1.5, 2.2, 2.4, 5]), 1.0) == [(0, 1), (1, 3)]
