"""The manual quotes the committed results, and may not drift from them."""

import io
import subprocess
from pathlib import Path

import pandas as pd
import pytest

ROOT = Path(__file__).parents[1]
PAPERS = ["mlrwknn", "csmlaknn"]


def committed_table(paper, name):
    """From git, since `make reproduce` on another machine may change a verdict on speed."""
    if not (ROOT / ".git").exists():
        pytest.skip("needs a git clone")
    text = subprocess.check_output(["git", "show", f":results/{paper}/tables/{name}.csv"], cwd=ROOT)
    return pd.read_csv(io.BytesIO(text), dtype=str, keep_default_na=False)


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("paper", PAPERS)
def test_the_manual_gives_each_claim_its_computed_verdict(paper):
    claims = committed_table(paper, "claims")
    rows = [f"| {claim} | {verdict.partition(' (')[0]} |" for claim, verdict in claims.values[:, :2]]
    assert rows and [row for row in rows if row not in page("docs/reproduction.md")] == []


@pytest.mark.parametrize("name", ["README.md", "docs/reproduction.md"])
def test_the_shares_of_matching_cells_are_the_computed_ones(name):
    computed = {cell for paper in PAPERS for cell in committed_table(paper, "agreement").values.flat}
    quoted = [cell.strip() for cell in page(name).split("|") if "% / " in cell]
    assert quoted and set(quoted) <= computed
