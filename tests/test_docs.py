"""The manual quotes the committed results, and may not drift from them."""

import io
import subprocess
from pathlib import Path

import pandas as pd
import pytest

from mlknn_rw import reference_results

ROOT = Path(__file__).parents[1]
PAPERS = ["mlrwknn", "csmlaknn"]


def committed_table(experiment, name):
    """From git, since `make reproduce` on another machine may change a verdict on speed."""
    if not (ROOT / ".git").exists():
        pytest.skip("needs a git clone")
    text = subprocess.check_output(["git", "show", f":results/{experiment}/tables/{name}.csv"], cwd=ROOT)
    return pd.read_csv(io.BytesIO(text), dtype=str, keep_default_na=False)


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("paper", PAPERS)
def test_the_manual_gives_each_claim_its_computed_verdict(paper):
    claims = committed_table(paper, "claims")
    rows = [f"| {claim} | {verdict.partition(' (')[0]} |" for claim, verdict in claims.values[:, :2]]
    assert rows and [row for row in rows if row not in page("docs/studies/reproduction.md")] == []


def test_the_shares_of_matching_cells_are_the_computed_ones():
    computed = [row for paper in PAPERS for row in committed_table(paper, "agreement").values.tolist()]
    quoted = [cell.strip() for cell in page("docs/studies/reproduction.md").split("|") if "% / " in cell]
    assert quoted and set(quoted) <= {cell for row in computed for cell in row}
    for _, run, ours, *_, vote, mean, _ in (computed[at] for at in (0, 1, 3)):
        shares = " | ".join(cell.partition(" ")[0] for cell in (ours, vote, mean))
        assert f"| {run} | {shares} |" in page("README.md")


BENCHMARK_COLUMNS = {
    "Macro F": ("standings_f_macro", "Mean score"),
    "Gap": ("standings_f_macro", "Gap to the first"),
    "Rank": ("standings_f_macro", "Average rank"),
    "95% interval": ("standings_f_macro", "95% interval"),
    "Unseen sets": ("standings_unseen_f_macro", "Average rank"),
    "Clean sets": ("standings_clean_f_macro", "Average rank"),
    "Rank where finished": ("standings_f_macro", "Rank where finished"),
    "Micro F": ("standings_f_micro", "Mean score"),
    "Average precision": ("standings_average_precision", "Mean score"),
    "Hamming loss": ("standings_hamming_loss", "Mean score"),
    "Subset accuracy": ("standings_subset_accuracy", "Mean score"),
    "Seconds": ("standings_f_macro", "Seconds"),
}


@pytest.mark.parametrize(
    ("name", "place", "experiment"),
    [
        ("README.md", 1, "benchmark"),
        ("docs/studies/benchmark.md", 1, "benchmark"),
        ("docs/studies/benchmark.md", 2, "confirmation"),
    ],
)
def test_the_quoted_scores_and_ranks_are_the_benchmarks(name, place, experiment):
    lines = page(name).split("\n| Method | Macro F |")[place].partition("\n\n")[0].splitlines()
    header, _, *rows = ([cell.strip(" *") for cell in line.strip("|").split("|")] for line in lines)
    methods, *columns = zip(*rows, strict=True)
    for title, quoted in zip(["Macro F", *header], columns, strict=True):
        file, column = BENCHMARK_COLUMNS[title]
        computed = committed_table(experiment, file).set_index("Method")[column]
        assert list(quoted) == computed[list(methods)].tolist()


def test_the_committed_leaderboard_is_drawn_from_the_shipped_results():
    drawn = committed_table("benchmark", "scores_f_macro").set_index("Dataset")["Label-adaptive kNN"]
    shipped = reference_results().query("method == 'label_adaptive' and metric == 'f_macro'")
    means = shipped.groupby("dataset")["value"].mean()[drawn.index[:-1]]
    assert [float(cell.split()[0]) for cell in drawn[:-1]] == pytest.approx(means.tolist(), abs=1e-3)
