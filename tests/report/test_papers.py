import numpy as np
import pandas as pd
import pytest

from mlknn_rw.cli._main import main
from mlknn_rw.reproduction._verdicts import verdict


@pytest.mark.parametrize(
    ("text", "value", "deviation", "expected"),
    [
        ("0.763", 0.7634, np.nan, "exact"),
        ("0.7630", 0.7634, np.nan, "differs"),
        ("7.6e-3", 0.0081, np.nan, "differs"),
        ("0.50", 0.54, 0.02, "close"),
        ("0.50", 0.54, 0.019, "differs"),
        ("0.50", np.nan, 0.02, "not run"),
    ],
)
def test_verdicts(text, value, deviation, expected):
    assert verdict(text, value, deviation) == expected


@pytest.fixture
def reproduce(mirror, tmp_path, monkeypatch):
    def run(*words):
        monkeypatch.setenv("MLKNN_RW_MIRROR", str(mirror))
        assert main([*words, f"output={tmp_path}", "n_jobs=1", "progress=false"]) == 0
        return pd.read_csv(tmp_path / "paper_comparison.csv")

    return run


@pytest.mark.slow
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


@pytest.mark.slow
def test_paper_2_has_three_views_and_never_ranks_the_fitted_rule(reproduce, tmp_path):
    methods = "method=[csmlaknn,csmlaknn_fitted,mlknn_standard,drsmote,mwbrwdnn]"
    small = ["protocol.repeats=1", "protocol.folds=2", "metrics=[g_micro]"]
    cells = reproduce("experiment=csmlaknn", "dataset=[flags,emotions,bio3]", methods, *small)
    assert len(cells) == 1092 and (cells["verdict"] != "not run").sum() == 2 * 4 * 6
    fair = pd.read_csv(tmp_path / "summary.csv").rename(columns={"method": "config"})
    g = cells.merge(fair, on=["dataset", "config", "metric"]).query("metric == 'g_micro'")
    assert list(np.isclose(g["measured"], g["mean"])) == list(g["config"] == "csmlaknn")
    ranks = pd.read_csv(tmp_path / "tables/table_10_like_for_like.csv")
    assert sorted(ranks["Method"]) == [
        "CS-MLAkNN",
        "DR-SMOTE (reconstruction)",
        "ML-kNN (z-scored)",
        "MWBRWDNN (reconstruction)",
    ]
    assert (
        cells.query("config == 'drsmote' and dataset == 'flags'")["note"].str.contains("reconstruction").all()
    )

    run = cells[cells["verdict"] != "not run"].set_index(["config", "dataset", "metric"]).sort_index()
    assert run["inferred"].notna().all() and cells["inferred"].count() == len(run) == 48
    fitted = pd.read_csv(tmp_path / "summary_as_printed.csv").query("method == 'csmlaknn_fitted'")
    for key, row in run.loc["csmlaknn"].iterrows():
        assert row["inferred"] == fitted.set_index(["dataset", "metric"]).loc[key, "mean"] != row["measured"]
    assert run.loc["mlknn_standard", "inferred"].equals(run.loc["mlknn_standard", "measured"])
    assert run.loc["mwbrwdnn", "inferred"].equals(run.loc["mwbrwdnn", "plain_vote"])
    assert set(pd.read_csv(tmp_path / "scores.csv")["method"]) == set(
        methods.removeprefix("method=[").rstrip("]").split(",")
    )
    assert "chosen after seeing the tables" in (tmp_path / "tables/table_04_beside.md").read_text()
    claims = pd.read_csv(tmp_path / "tables/claims.csv").set_index("Claim")["Verdict"]
    assert claims["CS-MLAkNN is best in most cells"] == "not checked"  # most rivals were not run
    assert claims["Tables 10-15 follow from Tables 4-9"].startswith("holds (6 of 6)")
