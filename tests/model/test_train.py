"""What `train` chooses, and what it says to expect."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn import metrics
from sklearn.base import BaseEstimator
from sklearn.neighbors import KNeighborsClassifier

from mlknn_rw import ConfigError, Dataset, LabelAdaptiveKNN, TunedThresholds, load_model, read_dataset, train
from mlknn_rw.model._rule import recall_at_precision
from tests.model.conftest import LABELS, tickets, truth


def test_the_model_is_the_learner_fitted_on_all_rows(model):
    data, new = read_dataset(tickets(200), labels="tags"), tickets(30, seed=1)
    scores = LabelAdaptiveKNN().fit(data.frame, data.Y).predict_proba(read_dataset(new, like=data).frame)
    assert_allclose(model.predict(new).filter(like="score:"), scores, atol=1e-8)


def test_new_rows_score_as_expected(model):
    new = tickets(1500, seed=2)
    found = metrics.f1_score(truth(new), model.predict(new).filter(like="predicted:"), average="macro")
    value, margin = model.expected.loc["f_macro"]
    assert abs(found - value) < margin < 0.05


def test_with_a_test_file_the_figures_are_those_of_the_saved_model(run):
    (test := tickets(40, seed=1)).to_csv("test.csv", index=False)
    assert "from 40 held-out ones" in run("train data=tickets.csv test=test.csv labels=tags model=m n_jobs=1")
    model = load_model("m")
    Y, table = truth(test), model.predict(test)
    scores, predicted = table.filter(like="score:"), table.filter(like="predicted:")
    assert len(model.data.Y) == 200
    assert model.expected["value"].to_dict() == pytest.approx(
        {
            "f_macro": metrics.f1_score(Y, predicted, average="macro"),
            "f_micro": metrics.f1_score(Y, predicted, average="micro"),
            "precision_micro": metrics.precision_score(Y, predicted, average="micro"),
            "recall_micro": metrics.recall_score(Y, predicted, average="micro"),
            "average_precision": metrics.label_ranking_average_precision_score(Y, scores),
            "hamming_loss": metrics.hamming_loss(Y, predicted),
            "subset_accuracy": metrics.accuracy_score(Y, predicted),
        }
    )
    assert_allclose(model.describe_labels()["f"], metrics.f1_score(Y, predicted, average=None))


@pytest.mark.parametrize("target", [None, "hamming_loss"])
def test_of_several_methods_the_best_is_taken(target):
    assert train(tickets(100), ["dummy", "logistic"], labels="tags", target=target).method == "logistic"


class Spy(BaseEstimator):
    calls = []  # the rows of each fit, and those that it then predicted

    def fit(self, X, Y):
        self.rows_ = set(X[:, 0])
        return self

    def predict(self, X):
        Spy.calls.append((self.rows_, set(X[:, 0])))
        return np.ones((len(X), 2), dtype=int)


def test_the_rows_that_give_the_figures_play_no_part_in_the_choice(monkeypatch):
    monkeypatch.setattr(Spy, "calls", calls := [])
    data = Dataset("rows", np.arange(50.0)[:, None], np.random.default_rng(0).integers(0, 2, (50, 2)))
    model = train(data, {"first": Spy(), "second": Spy()})
    held_out = calls[-1][1]
    touching = [(fitted, tested) for fitted, tested in calls if held_out & (fitted | tested)]
    assert len(calls) > 10 and all(
        tested <= held_out and not fitted & held_out for fitted, tested in touching
    )
    assert "from 10 held-out" in repr(model) and len(model.estimator.rows_) == 50


@pytest.mark.parametrize(("noise", "groups"), [(1e-3, "who"), (0, None)])
def test_groups_and_copies_are_held_out_together(noise, groups):
    """The labels are random, so only a leak can beat a coin."""
    rng, who = np.random.default_rng(0), np.repeat(np.arange(60), 4)
    table = pd.DataFrame(rng.normal(size=(60, 3))[who] + noise * rng.normal(size=(240, 3))).add_prefix("x")
    table[["a", "b"]] = rng.integers(0, 2, (60, 2))[who]
    table = table.assign(who=[f"person {n}" for n in who]) if groups else table
    model = train(table, KNeighborsClassifier(1), labels=["a", "b"], groups=groups)
    assert model.expected.loc["hamming_loss", "value"] > 0.35


def test_min_precision_trades_recall_for_precision(model, run):
    assert "min_precision=0.95" in run(
        "train data=tickets.csv labels=tags model=m min_precision=0.95 n_jobs=1"
    )
    new = tickets(1000, seed=2)
    usual, careful = (one.predict(new).filter(like="predicted:") for one in (model, load_model("m")))
    precisions = [metrics.precision_score(truth(new), table, average="micro") for table in (usual, careful)]
    assert precisions[0] < precisions[1] == pytest.approx(0.95, abs=0.03)


def test_a_method_without_decision_rules_gets_them_and_its_grid_is_tuned():
    grids = {"mlknn": {"n_neighbors": [3, 9]}}
    model = train(tickets(80), "mlknn", labels="tags", min_precision=0.9, grids=grids, protocol="holdout")
    assert isinstance(model.estimator, TunedThresholds) and model.estimator.min_precision == 0.9
    assert model.estimator.estimator.n_neighbors in (3, 9)


def test_recall_at_a_precision_by_hand():
    Y, scores = np.array([[1, 0], [1, 1]]), np.array([[0.9, 0.8], [0.7, 0.6]])
    assert recall_at_precision(Y, scores, Y, floor=0.9) == pytest.approx(1 / 3)
    assert recall_at_precision(Y, scores, Y, floor=0.75) == 1
    assert recall_at_precision(Y, scores, Y, Y == 1, floor=0.9) == 1


def test_unknown_labels_must_be_explained_and_are_kept_unknown(run):
    table = tickets(100)
    table[LABELS] = truth(table).astype(float)
    table.loc[:19, "billing"] = np.nan
    table.drop(columns="tags").to_csv("wide.csv", index=False)
    line = "train data=wide.csv labels=3 model=m n_jobs=1"
    assert "unknown=mask" in run(line, 2)
    run(f"{line} unknown=mask")
    assert (~load_model("m").data.known).sum(axis=0).tolist() == [0, 20, 0]
    assert "learns them as 0" in run(f"{line} unknown=mask method=logistic")


def test_a_small_file_gets_its_own_figure_only_if_rare_labels_lower_it():
    table = tickets(120)
    assert "On a file of only" not in repr(train(table, labels="tags"))
    table.loc[:3, ["text", "tags"]] = [[f"my {word} was hacked by a thief", "fraud"] for word in "abcd"]
    assert "On a file of only 24 rows" in repr(train(table, labels="tags"))


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("model=tickets.csv", "is an input"),
        ("model=new.csv", "is not a model"),
        ("", "needs model=FILE"),
        ("model=m target=f1", "Unknown target"),
        ("model=m min_precision=90", "(0, 1]"),
        ("model=m min_precision=high", "a number such as 0.9"),
        ("model=m min_precision=0.9 target=f_micro", "give one of them"),
        ("model=m method=mlknn,logistic", "'method=[A,B]'"),
        ("model=m method=mlknn methods.mlknn.n_neighbors=0", "n_neighbors"),
        ("model=m protocol.label_noise=0.1", "cannot use"),
        ("model=m dataset=synthetic-dense", "one dataset"),
    ],
)
def test_a_slip_gets_one_line_and_changes_no_file(run, folder, words, message):
    before = {file: file.read_bytes() for file in folder.iterdir()}
    assert message in run(f"train data=tickets.csv labels=tags {words}", 2)
    assert {file: file.read_bytes() for file in folder.iterdir()} == before


def test_a_slip_in_python_is_a_config_error():
    with pytest.raises(ConfigError, match="method in grids"):
        train(tickets(30), labels="tags", grids={"mlknn": {"n_neighbors": [3]}})


def test_figures_are_called_optimistic_where_held_out_rows_have_copies_in_training(run):
    pd.concat([tickets(200)[:25], tickets(15, seed=1)]).to_csv("test.csv", index=False)
    line = "train labels=tags model=m method=dummy n_jobs=1"
    assert "optimistic for unseen rows, since 25 of" in run(f"{line} data=tickets.csv test=test.csv")
    twice = pd.concat([tickets(100)] * 2)
    twice.assign(who=np.random.default_rng(0).integers(20, size=200)).to_csv("twice.csv", index=False)
    assert "optimistic" in run(f"{line} data=twice.csv groups=who")
    assert "played no part in any choice" in run(f"{line} data=twice.csv drop=who")


def test_a_path_through_a_missing_folder_overwrites_nothing(run, folder):
    before = (folder / "tickets.csv").read_bytes()
    assert "is an input" in run("train data=tickets.csv labels=tags model=no/../tickets.csv", 2)
    assert "exists and is not" in run("predict model=tickets.model data=new.csv output=no/../tickets.csv", 2)
    assert (folder / "tickets.csv").read_bytes() == before


def test_an_explanation_numbers_the_rows_as_the_training_file_does(run):
    table = tickets(120)
    table.loc[:39, "tags"] = None
    table.to_csv("some.csv", index=False)
    run("train data=some.csv labels=tags unknown=drop model=m protocol=holdout n_jobs=1")
    run("predict model=m data=new.csv output=tagged.csv explain=true")
    quoted = pd.read_csv("tagged.csv")["explanation"].str.extractall(r'(\d+) "(\w+ \w+ \w+ \w+)')
    assert len(quoted) and all(table["text"][int(row)].startswith(text) for row, text in quoted.to_numpy())
