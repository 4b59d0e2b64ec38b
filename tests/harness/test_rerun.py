"""An output folder is enough to make its run again, whole or in part."""

import json
import shutil
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from mlknn_rw import Dataset, compare
from tests.harness.conftest import scores

OWN = """
import arff
from matplotlib.figure import Figure

def size(Y, scores, predictions): return predictions.sum(axis=1).mean()
def spread(result): return result.scores.query("metric == 'size'").groupby("method")[["value"]].max()
def boxes(result): return result.scores.boxplot("value", ax=Figure().add_subplot())
def broken(result): return 1
"""
STUDY = """
defaults: [override /method: [near, mlknn], override /dataset: [synthetic-dense], override /protocol: holdout]
data: mine.csv
labels: 3
k: 3
title: costs \\${5}
methods: {mlknn: {n_neighbors: "${k}"}}
metrics: [f_macro, own.size]
outputs: {spread: {kind: own.spread}}
"""


@pytest.fixture
def sent(run, folder, monkeypatch):
    """The reviewer's folder: the output and the data, but none of the author's code."""
    (folder / "own.py").write_text(OWN)
    (folder / "study.yaml").write_text(STUDY)
    (folder / "near.yaml").write_text("_target_: my_estimators.Nearest\n_grid_: {cut: [0.5, 0.6]}")
    assert run("experiment=study.yaml", "methods.near.cut=0.2", "protocol=holdout", figures=True).status == 0
    shutil.copytree("out", "reviewer/sent", ignore=shutil.ignore_patterns("store"))
    shutil.copy("mine.csv", "reviewer")
    monkeypatch.chdir("reviewer")
    return folder / "reviewer/sent"


def test_the_folder_holds_the_code_its_versions_and_the_command(sent):
    files = {"own.py", "my_estimators.py", "my_constants.py", "study.yaml", "near.yaml", "requirements.txt"}
    assert {path.name for path in (sent / "code").iterdir()} == files
    assert "liac-arff==" in (sent / "code/requirements.txt").read_text()
    command = json.loads((sent / "provenance.json").read_text())["command"]
    assert command.startswith("mlknn-rw experiment=study.yaml methods.near.cut=0.2")


@pytest.mark.slow
def test_a_reviewer_gets_the_same_scores(sent):
    command = [sys.executable, "-m", "mlknn_rw", "experiment=sent/config.yaml", "output=again"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert scores("again").equals(scores(sent))


@pytest.mark.parametrize(
    ("word", "kept"),
    [
        ("dataset=mine", "dataset == 'mine'"),
        ("dataset=synthetic-dense", "dataset == 'synthetic-dense'"),
        ("method=near", "method == 'near'"),
        ("~method=near", "method == 'mlknn'"),
    ],
)
def test_a_rerun_is_narrowed(sent, run, word, kept):
    assert run("experiment=sent/config.yaml", word, "protocol=holdout", figures=True).status == 0
    assert scores().equals(scores(sent).query(kept).reset_index(drop=True))
    assert run("experiment=out/config.yaml", "protocol=holdout", "output=third", figures=True).status == 0
    assert scores("third").equals(scores())


def test_a_rerun_takes_another_protocol_and_names_a_slip(sent, run):
    assert run("experiment=sent/config.yaml", "protocol=cv5", figures=True).status == 0
    assert scores()["fold"].max() == 4
    assert "Did you mean 'mine'" in run("experiment=sent/config.yaml", "dataset=mien").err


@pytest.mark.slow
def test_a_users_function_makes_a_table_or_a_figure(sent, run):
    expected = scores(sent).query("metric == 'size'").groupby("method")["value"].max()
    table = pd.read_csv(sent / "tables/spread.csv", index_col="method")["value"]
    assert table.to_dict() == pytest.approx(expected.to_dict(), abs=1e-4)
    words = ["experiment=sent/config.yaml", "method=mlknn"]
    assert run(*words, "+outputs.boxes.kind=own.boxes", figures=True).status == 0
    assert (sent.parent / "out/figures/boxes.pdf").exists()
    assert "must return a DataFrame" in run(*words, "+outputs.x.kind=own.broken", figures=True).err
    assert "Did you mean 'boxes'" in run(*words, "+outputs.x.kind=own.boxs", figures=True).err


def test_test_rows_with_no_label_get_a_report(folder):
    data = Dataset("d", np.arange(40.0)[:, None], np.c_[np.arange(40) < 9, np.arange(40) < 5], n_train=30)
    compare(["dummy"], [data], metrics=["f_micro"], output="out")
    assert (folder / "out/report.html").exists()
    assert pd.read_csv("out/per_label.csv")["positives"].tolist() == [0, 0]


def test_a_file_named_like_a_registered_set_and_outside_results_come_back(run, folder):
    shutil.copy("mine.csv", "synthetic-dense.csv")
    (folder / "theirs.csv").write_text("dataset,method,metric,mean\nsynthetic-dense,X,f_macro,0.5")
    run(
        "data=[synthetic-dense.csv,mine.csv]",
        "labels=3",
        "method=brknn",
        "outside=theirs.csv",
        "output=first",
    )
    (folder / "theirs.csv").unlink()
    assert run("experiment=first/config.yaml", "dataset=synthetic-dense", figures=True).status == 0
    assert pd.read_csv("out/summary.csv").equals(
        pd.read_csv("first/summary.csv").query("dataset != 'mine'").reset_index(drop=True)
    )
