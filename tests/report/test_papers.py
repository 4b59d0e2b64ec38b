import numpy as np
import pandas as pd
import pytest

from mlknn_rw.harness._cli import main
from mlknn_rw.report.paper._printed import verdict


@pytest.mark.parametrize(
    ("text", "deviation", "folds", "expected"),
    [
        ("0.763", np.nan, [0.7634, 0.7634], "exact"),
        ("0.7630", np.nan, [0.7634, 0.7634], "differs"),
        ("0.50", np.nan, [0.50, 0.58], "close"),
        ("0.45", np.nan, [0.50, 0.58], "differs"),
        ("0.50", 0.01, [0.50, 0.58], "differs"),
        ("0.45", 0.05, [0.50, 0.58], "close"),
    ],
)
def test_verdicts(text, deviation, folds, expected):
    assert verdict(text, deviation, folds) == expected


@pytest.fixture
def reproduce(mirror, tmp_path, monkeypatch):
    def run(*words):
        monkeypatch.setenv("MLKNN_RW_MIRROR", str(mirror))
        assert main([*words, f"output={tmp_path}", "n_jobs=1", "progress=false"]) == 0
        return pd.read_csv(tmp_path / "paper_comparison.csv")

    return run


def test_paper_1_on_flags(reproduce, tmp_path):
    cells = reproduce("experiment=mlrwknn", "dataset=[flags,mediamill]", "metrics=[ranking_loss]")
    assert len(cells) == 232
    assert ((cells["verdict"] == "not run") == (cells["dataset"] != "flags")).all()
    mulans = cells.query("dataset == 'flags' and config in ['brknn', 'mlknn', 'clr', 'homer', 'lp', 'rakel']")
    assert list(mulans["verdict"]) == ["exact"] * 24
    printed, fair = (
        (tmp_path / f"tables/table_07_{view}.csv").read_text() for view in ("as_printed", "like_for_like")
    )
    assert "LP,0.5011" in printed and "LP (corrected)" in fair and "0.5011" not in fair


def test_paper_2_has_both_views_and_never_ranks_the_fitted_rule(reproduce, tmp_path):
    methods = "method=[csmlaknn,csmlaknn_fitted,mlknn_standard,drsmote]"
    small = ["protocol.repeats=1", "protocol.folds=2", "metrics=[g_micro]"]
    cells = reproduce("experiment=csmlaknn", "dataset=[flags,emotions,bio3]", methods, *small)
    assert len(cells) == 1092 and (cells["verdict"] != "not run").sum() == 2 * 3 * 6
    fair = pd.read_csv(tmp_path / "summary.csv").rename(columns={"method": "config"})
    g = cells.merge(fair, on=["dataset", "config", "metric"]).query("metric == 'g_micro'")
    assert list(np.isclose(g["measured"], g["mean"])) == list(g["config"] == "csmlaknn")
    ranks = pd.read_csv(tmp_path / "tables/table_10_like_for_like.csv")
    assert sorted(ranks["Method"]) == ["CS-MLAkNN", "DR-SMOTE (reconstruction)", "ML-kNN (z-scored)"]
    assert (
        cells.query("config == 'drsmote' and dataset == 'flags'")["note"].str.contains("reconstruction").all()
    )
