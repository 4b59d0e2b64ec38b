"""Metrics of one's own, protocols, curves, ablations and tables for a journal."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.metrics import roc_auc_score

from mlknn_rw import ConfigError, Dataset, compare, load_dataset, read_predictions
from mlknn_rw.config._schema import Protocol
from mlknn_rw.run._protocols import make_folds
from mlknn_rw.run._split import make_split
from tests.harness.conftest import scores, write_table

MINE = ["data=mine.csv", "labels=3"]
METRICS = """
def misses(Y, scores, predictions):
    return (Y != predictions).mean()

misses.lower_is_better = True
"""


def stored(folder):
    return sorted(map(read_predictions, folder.glob("out/store/*/*.npz")), key=lambda fit: fit.info["fold"])


@pytest.mark.slow
def test_a_users_metric_is_tuned_for_in_workers_and_ranked_like_its_built_in_twin(run, folder):
    (folder / "my_metrics.py").write_text(METRICS)
    for name, metric in (("mine", "my_metrics.misses"), ("twin", "hamming_loss")):
        (folder / f"{name}.yaml").write_text(
            f"_target_: mlknn_rw.BRkNN\n_grid_: {{n_neighbors: [1, 5, 19]}}\n_tune_metric_: {metric}\n"
        )
    outcome = run(*MINE, "method=[mine,twin,dummy]", "metrics=[my_metrics.misses,hamming_loss]", "n_jobs=2")
    assert outcome.status == 0, outcome.err
    table = scores().pivot(index=["fold", "metric"], columns="method", values="value")
    assert len(table) == 5 * 13 and table["mine"].equals(table["twin"])
    tables = folder / "out/tables"
    assert (tables / "scores_misses.csv").read_text() == (tables / "scores_hamming_loss.csv").read_text()


def test_a_metric_that_raises_is_named():
    with pytest.raises(ConfigError, match="A metric failed for dummy on synthetic-dense: ZeroDivisionError"):
        compare("dummy", "synthetic-dense", "cv5", metrics=[lambda Y, scores, predictions: 1 / 0])


def test_further_metrics_come_after_the_twelve(run, folder):
    run(*MINE, "method=brknn", "metrics=[auc_micro]")
    assert list(scores()["metric"].unique())[12:] == ["auc_micro"]
    expected = [roc_auc_score(fit.truth, fit.scores, average="micro") for fit in stored(folder)]
    assert list(scores().query("metric == 'auc_micro'")["value"]) == pytest.approx(expected)


def test_mulans_conventions_score_an_absent_label_1():
    data = load_dataset("synthetic-dense")
    padded = Dataset("padded", data.X, np.c_[data.Y, np.zeros(len(data.Y))])
    ours, mulans = (
        compare("brknn", padded, "cv5", conventions=name).summary.query("metric == 'f_macro'")["mean"].item()
        for name in ("default", "mulan")
    )
    assert mulans - ours == pytest.approx(1 / padded.Y.shape[1])


@pytest.mark.parametrize("protocol", ["cv5", "holdout"])
def test_groups_stay_whole_and_are_no_feature(run, folder, protocol):
    patient = np.arange(40) % 8
    table = write_table("mine.csv")
    table.insert(0, "patient", [f"p{number}" for number in patient])
    table.to_csv("mine.csv", index=False)
    outcome = run(*MINE, "method=brknn", "groups=patient", f"protocol={protocol}")
    assert "3 features" in outcome.out and len(stored(folder)) == {"cv5": 5, "holdout": 1}[protocol]
    for fit in stored(folder):
        assert not set(patient[fit.rows]) & set(np.delete(patient, fit.rows))
    assert (
        "cannot keep groups whole"
        in run(*MINE, "method=brknn", "groups=patient", "protocol=mulan10", "protocol.folds=2").err
    )


def test_the_official_protocol_uses_the_published_split(run, folder, mirror, monkeypatch):
    assert "needs its test file" in run(*MINE, "method=dummy", "protocol=official").err
    monkeypatch.setenv("MLKNN_RW_MIRROR", str(mirror))
    assert run("dataset=flags", "method=dummy", "protocol=official").status == 0
    assert [list(fit.rows) for fit in stored(folder)] == [list(range(129, 194))]


def test_curves_change_the_training_rows_alone():
    data = load_dataset("synthetic-dense")
    whole, half, tenth, noisy = (
        make_folds(Protocol("random", 5), data, 0, "")[0].with_changes(Protocol("random", 5, **change))
        for change in ({}, {"train_fraction": 0.5}, {"train_fraction": 0.1}, {"label_noise": 0.2})
    )
    assert all(np.array_equal(whole.test, fold.test) for fold in (half, tenth, noisy))
    assert set(tenth.train) < set(half.train) < set(whole.train) and len(half.train) == len(whole.train) // 2
    assert (make_split(data, noisy).Y_train != data.Y[whole.train]).mean() == pytest.approx(0.2, abs=0.03)


def test_no_word_comes_from_the_test_rows():
    texts = [f"the number{row} is quite {'odd' if row % 2 else 'even'}" for row in range(30)]
    data = Dataset("texts", pd.DataFrame({"text": texts}), np.arange(30)[:, None] % 2)
    split = make_split(data, make_folds(Protocol("random", 5), data, 0, "")[0])
    assert data.X.shape[1] - split.X_train.shape[1] == 6 and split.X_train.sum(axis=0).min() == 1


@pytest.mark.slow
def test_variants_get_an_ablation_table_and_curves_with_no_outputs_block(run, folder):
    (folder / "study.yaml").write_text(
        "variants:\n  raw: {of: brknn, set: {n_neighbors: 1}}\n"
        "  noise: {vary: {protocol.label_noise: [0, 1]}}\n"
    )
    assert (
        run(*MINE, "experiment=study.yaml", "method=brknn", "metrics=[hamming_loss]", figures=True).status
        == 0
    )
    table = pd.read_csv("out/tables/ablation_hamming_loss.csv", index_col="Method")
    assert list(table.index) == ["BRkNN", "BRkNN, raw", "BRkNN, label_noise=0", "BRkNN, label_noise=1"]
    means = table["mine"].str.split().str[0].astype(float)
    assert list(table["Change"][1:]) == pytest.approx(list(means[1:] - means["BRkNN"]), abs=2e-4)
    assert means.iloc[2] == means.iloc[0] < 0.5 < means.iloc[3]
    assert (folder / "out/figures/sweep_noise.pdf").exists()


@pytest.mark.slow
def test_a_sweep_over_two_parameters_gives_a_heat_map(run, folder):
    run(
        "-m",
        *MINE,
        "method=mlknn",
        "methods.mlknn.n_neighbors=3,5",
        "methods.mlknn.smoothing=1,2",
        "max_folds=1",
    )
    assert (folder / "out/figures/sweep_heat_map_n_neighbors_smoothing.pdf").exists()
    assert len(pd.read_csv("out/sweep.csv").query("metric == 'f_macro'")) == 4


def test_the_time_table_gives_the_phases_apart(run, folder):
    words = ["methods.Nearest.pause=0.01", "methods.Nearest._grid_={cut:[0.4,0.5]}", "max_folds=1"]
    run(*MINE, "method=my_estimators.Nearest", *words, "+outputs.phases={}")
    (fit,), (row,) = stored(folder), pd.read_csv("out/tables/phases.csv").itertuples()
    expected = [fit.info[f"{phase}_seconds"] for phase in ("tune", "fit", "predict")]
    assert [row.Tuning, row.Tuning + row.Fitting, row.Prediction] == pytest.approx(expected, abs=2e-3)
    assert row.Tuning >= 0.06 and row.Fitting >= 0.01  # seven pauses


@pytest.mark.parametrize(("metric", "sign"), [("f_macro", 1), ("hamming_loss", -1)])
@pytest.mark.slow
def test_a_journal_table_marks_what_differs_from_the_control(run, folder, metric, sign):
    datasets = "dataset=[synthetic-dense,synthetic-mixed]"
    run(datasets, "method=[brknn,dummy,logistic]", "control=brknn", "tables=journal", f"metrics=[{metric}]")
    table = pd.read_csv(f"out/tables/scores_{metric}.csv", index_col="Dataset")
    folds = (
        scores().query("metric == @metric").pivot(index=["dataset", "fold"], columns="method", values="value")
    )
    marks = set()
    for method, title in (("dummy", "Label frequency"), ("logistic", "Logistic regression")):
        leads = (sign * (folds["brknn"] - folds[method])).groupby("dataset")
        for dataset, lead in leads:
            t = lead.mean() / np.sqrt((1 / 5 + 1 / 4) * lead.var())
            mark = "" if abs(t) < stats.t.ppf(0.975, 4) else " •" if t > 0 else " ◦"
            values = folds.loc[dataset, method]
            assert table.loc[dataset, title] == f"{values.mean():.3f} ± {values.std():.3f}{mark}"
            marks.add(mark)
        assert (
            table.loc["Win/tie/loss", title] == f"{(leads.mean() > 0).sum()} / 0 / {(leads.mean() < 0).sum()}"
        )
    assert " •" in marks and ("↑" if sign > 0 else "↓") in (
        folder / f"out/tables/scores_{metric}.md"
    ).read_text("utf-8")


@pytest.mark.slow
def test_posthoc_tests_are_against_the_control(run, folder):
    datasets = "dataset=[synthetic-dense,synthetic-mixed]"
    run(
        datasets,
        "method=[brknn,dummy,mlknn]",
        "control=dummy",
        "metrics=[f_macro]",
        "max_folds=2",
        figures=True,
    )
    first = pd.read_csv("out/tables/posthoc_f_macro.csv").iloc[0]
    assert (first["Method"], first["Average rank"], first["z"]) == ("Label frequency", 3, "control")
    assert pd.read_csv("out/tables/friedman.csv")["p"].item() >= 1 / 6 - 1e-4
    assert "The differences are not significant" in (folder / "out/report.html").read_text("utf-8")
    assert set(pd.read_csv("out/tables/bayesian_f_macro.csv")["Against"]) == {"BRkNN", "ML-kNN"}
    assert len(pd.read_csv("out/tables/bonferroni_dunn_f_macro.csv")) == 3
    assert (folder / "out/figures/bonferroni_dunn_cd_f_macro.pdf").exists()
