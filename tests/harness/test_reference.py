"""Reference results stand in for fits only where they are what the fits would give."""

import json
import shutil
from pathlib import Path

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from mlknn_rw import read_predictions
from mlknn_rw.cli._main import main
from mlknn_rw.evaluation import METRICS, metric_names
from tests.harness.conftest import NO_FIGURES, scores, write_table

STUDY = ["dataset=synthetic-dense", "method=[mlknn,dummy]", "protocol=cv5"]
READ = [*STUDY, "reference=known"]
ORDER = ["dataset", "method", "fold", "metric"]


def in_order(table):
    return table.sort_values(ORDER).reset_index(drop=True)


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("made")
    words = [f"reference={folder}", f"output={folder / 'out'}", "n_jobs=1", "progress=false"]
    assert main([*STUDY, *words, *NO_FIGURES]) == 0
    return folder / "out"


@pytest.fixture(autouse=True)
def known(made, folder):
    return shutil.copytree(made / "reference", folder / "known")


def edit(file, change):
    held = json.loads(file.read_text())
    change(held)
    file.write_text(json.dumps(held))


def test_a_file_holds_every_metric_and_the_seconds_while_scores_csv_holds_the_twelve(made, known):
    held = json.loads((known / "mlknn.json").read_text())
    record = held["datasets"]["synthetic-dense"]
    assert set(record["scores"]) == set(metric_names()) and len(record["seconds"]) == 5
    assert held["configuration"]["n_neighbors"] == 10 and held["machines"][0]["hardware"]["processor"]
    assert set(scores(made)["metric"]) == set(METRICS)


def test_only_the_newcomer_is_fitted_and_the_scores_are_those_of_a_whole_run(run, folder):
    outputs = ["metrics=[auc_macro]", "+outputs.cost={}"]
    joined = run(*READ, "+method=brknn", *outputs)
    assert joined.status == 0 and "5 fits made" in joined.out
    run(*STUDY, "+method=brknn", *outputs, "output=whole")
    assert_frame_equal(in_order(scores()), in_order(scores("whole")))
    assert len(pd.read_csv("out/summary.csv")) == 3 * 13
    assert [path.name for path in folder.glob("out/reference/*")] == ["brknn.json"]
    read, fitted = (
        pd.read_csv(f"{name}/per_label.csv", index_col=[1, 2]).sort_index() for name in ("out", "whole")
    )
    assert_frame_equal(read, fitted, atol=1e-4)


def test_seconds_and_the_limit_are_those_of_the_standard_machine(run, folder, monkeypatch):
    words = [
        "dataset=synthetic-dense",
        "reference=known",
        "method=my_estimators.Nearest",
        "methods.Nearest.pause=0.05",
    ]
    monkeypatch.setattr("mlknn_rw.run._executor.slowness", lambda: 8.0)
    run(*words)
    taken = [read_predictions(file).info for file in folder.glob("out/store/??/*.npz")]
    record = json.loads((folder / "out/reference/Nearest.json").read_text())["datasets"]["synthetic-dense"]
    expected = [(info["fit_seconds"] + info["predict_seconds"]) / 8 for info in taken]
    assert sorted(record["seconds"]) == pytest.approx(sorted(expected), rel=1e-3)
    limit = f"time_limit={2 * max(expected)}"  # a quarter of what they took here
    assert "0 fits made, 5 read" in run(*words, limit, "reuse=[Nearest]").out


def test_a_trial_of_first_folds_reads_as_many(run, made, folder):
    assert run(*READ, "+method=brknn", "max_folds=2").status == 0
    expected = scores(made).query("fold < 2")
    assert_frame_equal(in_order(scores().query("method != 'brknn'")), in_order(expected))
    assert not (folder / "out/reference").exists()


@pytest.mark.parametrize(
    ("change", "cause", "fits"),
    [
        (["seed=1"], "seed is 1, and the reference's is 0", 10),
        (["protocol.folds=2"], "protocol.folds is 2", 4),
        (["protocol.label_noise=0.1"], "label_noise is 0.1", 10),
        (["conventions=mulan"], "conventions.f_empty_label", 10),
        (["methods.mlknn.n_neighbors=3"], "methods.mlknn.n_neighbors is 3", 5),
        (["+settings.all.mlknn.smoothing=2"], "methods.mlknn.smoothing is 2", 5),
        (["+settings.synthetic-dense.mlknn.smoothing=2"], "_by_dataset_", 5),
        (["metrics=[precision_at_2]"], "lacks the metric precision_at_2", 10),
        (["+views.half={title: Half, rules: {ranking_loss_ties: half}}"], "lacks the view half", 10),
        (["data=mine.csv", "labels=3"], "lacks the dataset mine", 10),
    ],
)
def test_whatever_differs_is_named_and_refitted_only_on_request(change, cause, fits, run, folder):
    refused = run(*READ, *change)
    assert refused.status == 2 and cause in refused.err and "refit=changed" in refused.err
    assert not (folder / "out").exists()
    refitted = run(*READ, *change, "refit=changed")
    assert refitted.status == 0 and f"{fits} fits made" in refitted.out
    assert cause in refitted.err and "not comparable" in (folder / "out/report.html").read_text("utf-8")


def test_a_changed_method_says_so_in_the_tables(run):
    run(*READ, "methods.mlknn.n_neighbors=3", "refit=mlknn")
    assert list(pd.read_csv("out/tables/scores_f_macro.csv"))[1:] == ["ML-kNN (changed)", "Label frequency"]


def test_other_data_under_a_known_name_is_refused(run):
    write_table("synthetic-dense.csv")
    words = ["method=[mlknn,dummy]", "reference=known", "data=synthetic-dense.csv", "labels=3"]
    assert "has other data" in run(*words).err
    assert "10 fits made" in run(*words, "refit=changed").out


def test_another_time_limit_is_said(run):
    assert "time_limit is 50, and the reference's methods had None" in run(*READ, "time_limit=50").err


def test_a_refit_is_compared_with_the_reference(run, known):
    same = run(*READ, "refit=all")
    assert same.status == 0 and "2 of 2 refitted results are the same" in same.out

    def nudge(held):
        held["datasets"]["synthetic-dense"]["scores"]["auc_micro"][3] += 1e-6

    edit(known / "mlknn.json", nudge)
    differs = run(*READ, "refit=mlknn")
    assert differs.status == 1 and "mlknn on synthetic-dense, auc_micro by up to 1e-06" in differs.err
    assert not pd.read_csv("out/reference_check.csv")["same"].any()


def test_a_method_that_is_only_read_is_not_imported(run, known, folder):
    (folder / "absent.yaml").write_text("_target_: not_installed.Model")
    shutil.copy(known / "dummy.json", known / "absent.json")
    edit(
        known / "absent.json",
        lambda held: held.update(method="absent", configuration={"_target_": "not_installed.Model"}),
    )
    assert run(*READ, "+method=absent", "reuse=[absent]").status == 0 and "absent" in set(scores()["method"])
    assert "cannot import not_installed.Model" in run(*READ, "+method=absent", "refit=absent").err


def test_a_new_dataset_joins_the_methods_file(run, folder):
    run(*READ, "data=mine.csv", "labels=3", "refit=changed")
    assert list(json.loads((folder / "out/reference/mlknn.json").read_text())["datasets"]) == [
        "mine",
        "synthetic-dense",
    ]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda held: held.update(format=99), "needs a later mlknn-rw"),
        (lambda held: held.pop("rules"), "cannot be read"),
        (lambda held: held["datasets"]["synthetic-dense"]["scores"]["f_macro"].pop(), "lacks some scores"),
    ],
)
def test_a_damaged_file_is_refused(change, cause, run, known):
    edit(known / "mlknn.json", change)
    outcome = run(*READ)
    assert outcome.status == 2 and cause in outcome.err and "mlknn.json" in outcome.err


@pytest.mark.slow
def test_after_a_time_out_no_fold_is_tried_and_the_method_ranks_last_when_read_again(run, folder, known):
    words = ["data=mine.csv", "labels=3", "method=[my_estimators.Stuck,dummy]", "reference=known"]
    words += ["time_limit=1", "time_outs=rank_last", "reuse=[Stuck]"]
    outcome = run(*words, "refit=changed")
    assert outcome.status == 0 and "timed out after 1 s" in outcome.err
    assert len(list(folder.glob("pid.*"))) == 1
    assert (
        pd.read_csv("out/failures.csv")["error"].str.startswith("not tried").tolist() == [False] + [True] * 4
    )
    shutil.copytree(folder / "out/reference", known, dirs_exist_ok=True)
    again = run(*words, "output=again")
    assert again.status == 0 and "0 fits made" in again.out
    assert pd.read_csv("again/tables/scores_f_macro.csv").loc[0, "Stuck"] == "timed out (2)"


def test_a_failure_is_a_fault_even_where_a_time_out_is_not(run):
    outcome = run("data=mine.csv", "labels=3", "method=[my_estimators.Flaky,dummy]", "time_outs=rank_last")
    assert outcome.status == 1 and "Failed: " in outcome.err


def test_a_reference_stands_in_for_the_users_code_only_with_reuse_and_until_an_edit(run, folder):
    words = ["dataset=synthetic-dense", "method=my_estimators.Nearest"]
    run(*words, "reference=known", "output=first")
    words.append("reference=first/reference")
    assert "5 fits made" in run(*words).out
    assert "read from the reference results: 1" in run(*words, "reuse=[Nearest]").out
    with (folder / "my_estimators.py").open("a") as file:
        file.write("# edited")
    assert "_source_" in run(*words, "reuse=[Nearest]").err


def test_a_record_is_checked_against_the_dataset_that_it_names(run, folder):
    write_table("synthetic-dense.csv")
    words = ["method=mlknn", "data=synthetic-dense.csv", "labels=3", "refit=changed", "output=other"]
    assert run(*words, "reference=known").status == 0
    assert "has other data" in run("dataset=synthetic-dense", "method=mlknn", "reference=other/reference").err


def test_a_file_of_format_1_opens_whole(run, folder, known):
    shutil.copy(Path(__file__).with_name("reference_format_1.json"), known / "dummy.json")
    outcome = run("dataset=flags", "method=dummy", "reference=known", "time_limit=200", "+outputs.cost={}")
    assert "‡" in (folder / "out/tables/cost.csv").read_text("utf-8") and "release 0.1.0" in outcome.out
    assert outcome.status == 0 and "0 fits made" in outcome.out
    expected = json.loads((known / "dummy.json").read_text())["datasets"]["flags"]["scores"]["f_macro"]
    assert scores().query("metric == 'f_macro'")["value"].tolist() == expected


def test_the_advice_marks_seconds_that_are_not_scaled(run, folder):
    words = ["dataset=flags", "method=[blend,label_adaptive,dummy]", "metrics=[f_macro]"]
    assert run("experiment=benchmark", *words, "~outputs", "+outputs.advice={}").status == 0
    advice = pd.read_csv("out/tables/advice_f_macro.csv", dtype=str).iloc[0]
    assert "‡" not in advice["Seconds"] and advice.iloc[-1].endswith("‡ s")


def test_a_newcomer_is_told_its_rule_and_can_be_advised(run, folder, mirror, monkeypatch):
    monkeypatch.setenv("MLKNN_RW_MIRROR", str(mirror))
    (folder / "mine.yaml").write_text("_target_: mlknn_rw.BRkNN")
    words = ["dataset=flags", "method=[blend,extra_trees,mine]", "metrics=[f_macro]"]
    assert run("experiment=benchmark", *words, "~outputs", "+outputs.advice={}").status == 0
    assert "mine: " in pd.read_csv("out/tables/advice_f_macro.csv").iloc[0, -1]
    assert "The others (including mine) keep their own rules." in (folder / "out/report.html").read_text(
        "utf-8"
    )


@pytest.mark.slow
def test_a_study_that_inherits_the_benchmark_gets_its_ablation_and_tests(run, folder, mirror, monkeypatch):
    monkeypatch.setenv("MLKNN_RW_MIRROR", str(mirror))
    (folder / "study.yaml").write_text(
        "defaults: [benchmark, override /dataset: [flags], override /method: [mlknn, brknn]]\n"
        "control: mlknn\nmetrics: [f_macro]\nvariants: {k: {of: mlknn, vary: {n_neighbors: [3, 10]}}}"
    )
    assert "10 fits made" in run("experiment=study.yaml", figures=True).out
    assert pd.read_csv("out/tables/ablation_f_macro.csv")["Change"].iloc[-1] == 0
    assert (folder / "out/figures/sweep_k.pdf").exists() and (
        folder / "out/tables/t_test_f_macro.csv"
    ).exists()


def test_a_reference_never_stands_in_for_the_users_metric(run, folder):
    (folder / "my_metrics.py").write_text("def mine(Y, scores, predictions): return 1")
    record = json.loads((folder / "known/dummy.json").read_text())
    record["datasets"]["synthetic-dense"]["scores"]["mine"] = [7] * 5
    (folder / "known/dummy.json").write_text(json.dumps(record))
    words = ["dataset=synthetic-dense", "method=dummy", "reference=known", "metrics=[my_metrics.mine]"]
    assert "lacks the metric mine" in run(*words).err
    assert run(*words, "refit=changed").status == 0 and set(scores().query("metric == 'mine'")["value"]) == {
        1
    }
