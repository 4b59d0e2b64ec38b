"""Exported folds, and results made elsewhere."""

from xml.etree import ElementTree

import arff
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal
from sklearn.neighbors import KNeighborsClassifier

from mlknn_rw import ConfigError, Dataset, compare, load_dataset
from tests.harness.conftest import scores

MINE = ["data=mine.csv", "labels=3"]
MEANS = """dataset,method,metric,mean
a,X,f_macro,0.7
a,Y,f_macro,0.6
a,Z,f_macro,0.5
NA,X,f_macro,0.8
NA,Y,f_macro,0.5
NA,Z,f_macro,0.6
c,X,f_macro,0.1
c,Y,f_macro,-
"""
KNN = "method=sklearn.neighbors.KNeighborsClassifier"


def load(path):
    return arff.loads(path.read_text("utf-8"))


@pytest.fixture
def predictions(run, folder):
    """What another tool would hand back: 5-NN, fitted on the exported ARFF files."""
    assert run(*MINE, "export_folds=true", "output=export").status == 0
    form = pd.read_csv("export/folds/mine/predictions.csv").assign(method="Java")
    for fold in range(5):
        train, test = (
            np.array(load(folder / f"export/folds/mine/repeat0_fold{fold}_{part}.arff")["data"], dtype=float)
            for part in ("train", "test")
        )
        model = KNeighborsClassifier().fit(train[:, :3], train[:, 3:])
        shares = np.column_stack([p[:, 1] for p in model.predict_proba(test[:, :3])])
        form.iloc[(form["fold"] == fold).to_numpy(), -6:] = np.hstack([model.predict(test[:, :3]), shares])
    return form


def test_predictions_for_exported_folds_score_as_the_same_method_does_here(run, folder, predictions):
    predictions.sample(frac=1, random_state=0).to_csv("java.csv", index=False)
    assert run(*MINE, KNN, "outside=java.csv", "+outputs.t_test={}").status == 0
    table = scores().pivot(index=["fold", "metric"], columns="method", values="value")
    assert table.shape == (60, 2) and (table["Java"] == table["KNeighborsClassifier"]).all()
    assert list(pd.read_csv("out/tables/t_test_f_macro.csv")["Against"]) == ["Java†"]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda table: table.iloc[1:], "other test rows"),
        (lambda table: table.assign(row=table["row"] + 1), "counted from 0"),
        (lambda table: table.query("fold < 4"), "lacks repeat 0, fold 4"),
        (lambda table: pd.concat([table, table.iloc[:1]]), "given twice"),
        (lambda table: table.drop(columns="predicted:y"), "predicted:y"),
        (lambda table: table.assign(**{"predicted:y": 0.4}), "needs 0 or 1"),
        (lambda table: table.assign(dataset="yeast"), "without that dataset"),
        (lambda table: table.assign(method="dummy"), "also a method of this run"),
    ],
)
def test_predictions_that_do_not_match_are_refused(run, predictions, spoil, cause):
    spoil(predictions).to_csv("java.csv", index=False)
    outcome = run(*MINE, "method=dummy", "outside=java.csv")
    assert outcome.status == 2 and cause in outcome.err and "fits made" not in outcome.out


def test_scores_by_fold_join_the_ranks_but_no_paired_test(run, folder):
    run(*MINE, "method=brknn", "output=first")
    theirs = scores("first").assign(method="Matlab")
    theirs.to_csv("theirs.csv", index=False)
    assert run(*MINE, "method=[dummy,brknn]", "outside=theirs.csv", "+outputs.t_test={}").status == 0
    table = pd.read_csv("out/tables/scores_f_macro.csv")
    assert table["Matlab†"].item() == table["BRkNN"].item() and "(1.5)" in table["BRkNN"].item()
    assert len(pd.read_csv("out/tables/t_test_f_macro.csv")) == 1
    assert "lacks repeat 0, fold 5" in run(*MINE, "method=dummy", "outside=theirs.csv", "protocol=cv10").err


def test_means_alone_with_missing_cells_get_ranks_tests_and_a_diagram(run, folder):
    (folder / "paper.csv").write_text(MEANS)
    assert run("outside=paper.csv", figures=True).status == 0
    assert (folder / "out/tables/scores_f_macro.csv").read_text("utf-8").splitlines() == [
        "Dataset,X†,Y†,Z†",
        "a,0.7000 (1),0.6000 (2),0.5000 (3)",
        "NA,0.8000 (1),0.5000 (3),0.6000 (2)",
        "c,0.1000,not given,not given",
        "Average rank (2 datasets),1.00,2.50,2.50",
    ]
    assert [path.name for path in folder.glob("out/figures/*.pdf")] == ["cd_f_macro.pdf"]
    assert not (folder / "out/tables/t_test_f_macro.csv").exists()


@pytest.mark.parametrize(
    "saved",
    [
        MEANS.replace(",", ";"),
        "\ufeff" + MEANS.replace("\n", "\r\n\r\n"),
        MEANS.replace("dataset,method", "Dataset, Method").replace("\nc,X", "\n,,,\n c ,X"),
    ],
)
def test_a_table_as_a_spreadsheet_saves_it(folder, saved):
    (folder / "clean.csv").write_text(MEANS)
    (folder / "saved.csv").write_bytes(saved.encode())
    assert compare(outside="saved.csv").summary.equals(compare(outside="clean.csv").summary)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("f_macro", "f_marco", "'f_macro'"),
        ("0.7", "0.7±0.1", "not a number"),
        ("0.7", "70", "Write a percentage as a fraction"),
        ("0.7", "-0.7", "cannot have -0.7"),
        ("0.7", "0,7", "not a comma"),
        ("0.6\nc", "0,6\nc", "not a comma"),
        ("mean\na,X,f_macro,0.7", "mean,std\na,X,coverage,3,45", "3,45 looks like one number"),
        ("mean", "avg", "no column 'mean'"),
    ],
)
def test_a_slip_in_a_table_is_named(run, folder, old, new, cause):
    (folder / "paper.csv").write_text(MEANS.replace(old, new), encoding="utf-8")
    outcome = run("outside=paper.csv")
    assert outcome.status == 2 and cause in outcome.err and outcome.err.count("\n") == 1


def test_a_summary_goes_back_in_as_a_frame():
    first = compare(["dummy"], ["synthetic-dense"], "cv5").summary
    assert compare(outside=first).summary.equals(first)


@pytest.mark.parametrize("name", ["synthetic-mixed", "synthetic-sparse"])
def test_exported_files_hold_the_rows_that_the_index_names(folder, name):
    data = load_dataset(name)
    names = ["a b", "it's", "<&>", *data.label_names[3:]]
    awkward = Dataset("../x", data.X, data.Y, categorical=data.categorical, label_names=names)
    compare([], [awkward], "holdout", output="out", export_folds=True)
    (home,) = folder.glob("out/folds/*")
    rows = pd.read_csv(home / "folds.csv").query("part == 'test'")["row"].to_numpy()
    test = load(home / "repeat0_fold0_test.arff")
    X = data.X[rows].toarray() if name.endswith("sparse") else data.X[rows]
    assert_array_equal(np.array(test["data"], dtype=float), np.hstack([X, data.Y[rows]]))
    assert [kind != "NUMERIC" for _, kind in test["attributes"]][: X.shape[1]] == list(data.categorical)
    labels = [label.get("name") for label in ElementTree.parse(home / "labels.xml").getroot()]
    assert labels == [label for label, _ in test["attributes"][X.shape[1] :]]


@pytest.mark.parametrize(
    "change", ["protocol.label_noise=0.2", "protocol.train_fraction=0.5", "drop=[a]", "sorted"]
)
def test_predictions_made_on_other_data_or_training_are_refused(run, predictions, change):
    predictions.to_csv("java.csv", index=False)
    if change == "sorted":
        pd.read_csv("mine.csv").sort_values("b").to_csv("mine.csv", index=False)
    outcome = run(*MINE, "method=dummy", "outside=java.csv", *[change] * ("=" in change))
    assert outcome.status == 2 and "its digest is not this run's" in outcome.err


def test_a_form_without_a_digest_is_marked_and_gets_no_paired_test(run, predictions):
    predictions.drop(columns="digest").to_csv("java.csv", index=False)
    words = [*MINE, "method=[dummy,brknn]", "outside=java.csv", "+outputs.t_test={}"]
    assert "Java: Unchecked" in run(*words).err and "Java" in set(scores()["method"])
    assert "Java" not in pd.read_csv("out/tables/t_test_f_macro.csv").to_string()
    assert pd.read_csv("out/methods.csv")["note"].iloc[-1].startswith("Unchecked")
    assert run(*words, "protocol.label_noise=0.2").status == 2


def test_a_blank_fold_is_refused_unless_no_method_could_have_a_value():
    data = Dataset("d", np.arange(10.0)[:, None], np.c_[np.arange(10) < 2, np.arange(10) < 1])
    ours = compare(["dummy"], [data], "cv5").scores.assign(method="theirs")
    assert ours["value"].isna().any()
    assert len(compare([], [data], "cv5", outside=ours).summary) == 12
    ours.loc[ours.query("metric == 'f_macro'").index[1], "value"] = np.nan
    with pytest.raises(ConfigError, match="has no f_macro for repeat 0, fold 1"):
        compare([], [data], "cv5", outside=ours)
