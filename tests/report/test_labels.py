"""Where a method errs: per_label.csv, the predictions, and the tables made from them."""

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics as sk
from sklearn.base import BaseEstimator

from mlknn_rw import Dataset, LabelAdaptiveKNN, compare, load_dataset, read_predictions
from mlknn_rw.cli._main import main

WORDS = {"=cat": "purr whiskers", "<b>dog</b>": "bark fetch", "rare": "quack waddle"}
MISLABELLED = 7


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    random, folder = np.random.default_rng(0), tmp_path_factory.mktemp("labels")
    tags = ["rare" if at % 40 == 0 else list(WORDS)[at % 2] for at in range(160)]
    texts = [f"=1+1 <i>{WORDS[tag]} word{random.integers(40)} more{at % 53}" for at, tag in enumerate(tags)]
    tags[MISLABELLED] = "=cat"
    with pytest.warns(UserWarning, match="free text"):
        data = Dataset("pets", pd.DataFrame({"text": texts}), pd.Series([[tag] for tag in tags]))
        return data, compare(["logistic", "dummy"], [data], "cv5", metrics=["f_macro"], output=folder), folder


def test_each_labels_scores_are_scikit_learns_on_the_returned_predictions(run):
    data, result, folder = run
    rows = result.predictions.query("method == 'logistic'").set_index("row").sort_index()
    assert list(rows.index) == list(range(160)) and np.array_equal(rows.filter(like="true:"), data.Y)
    expected = sk.precision_recall_fscore_support(data.Y, rows.filter(like="predicted:"), zero_division=0)
    ours = result.per_label.query("method == 'logistic'")
    assert list(ours["label"]) == data.label_names
    assert pytest.approx(np.array(expected)) == ours[["precision", "recall", "f", "positives"]].to_numpy().T
    assert ours["auc"].to_numpy() == pytest.approx(
        sk.roc_auc_score(data.Y, rows.filter(like="score:"), average=None)
    )
    saved = pd.read_csv(folder / "per_label.csv")
    assert list(saved) == ["dataset", "method", "label", "positives", "precision", "recall", "f", "auc"]
    assert "'=cat" in set(saved["label"]) and saved["f"].tolist() == pytest.approx(
        result.per_label["f"].tolist()
    )


def test_a_stored_rerun_gives_the_same(run):
    data, result, folder = run
    with pytest.warns(UserWarning):
        again = compare(["logistic", "dummy"], [data], "cv5", metrics=["f_macro"], store=folder / "store")
    assert again.per_label.equals(result.per_label) and again.predictions.equals(result.predictions)


def test_the_tables_name_the_rare_label_the_confusion_and_the_mislabelled_row(run):
    rare, common, confusions, disputed = (
        pd.read_csv(run[2] / f"tables/{name}_pets.csv")
        for name in ("rare_labels", "common_labels", "confusions", "disputed")
    )
    assert list(rare["Label"]) == ["rare"] and set(common["Label"]) == {"'=cat", "<b>dog</b>"}
    assert ["'=cat", "<b>dog</b>", 1] in confusions.iloc[:, :3].values.tolist()
    first = disputed.iloc[0]
    assert (first["Row"], first["Label"]) == (MISLABELLED, "<b>dog</b>") and first["Text"].startswith(
        "'=1+1 <i>bark"
    )


@pytest.mark.slow
def test_a_reader_sorts_the_labels_and_sees_text_as_text(run, in_a_browser):
    orders, tags, text = in_a_browser(
        run[2],
        """
        const table = "#output-common_labels_pets";
        const names = () => all(`${table} td.key`).map(cell => cell.textContent);
        const sorted = () => (all(`${table} th button`)[1].click(), names());
        const disputed = one("#output-disputed_pets td:last-child");
        return [[sorted(), sorted()], all("td i").length, disputed.textContent];
        """,
    )
    assert orders == [["=cat", "<b>dog</b>"], ["<b>dog</b>", "=cat"]] and tags == 0 and "<i>bark" in text


class Always(BaseEstimator):
    def fit(self, X, Y):
        return self

    def predict(self, X):
        return np.ones((len(X), 1), int)


def test_unknown_cells_and_repeats_are_not_counted():
    data = Dataset("d", np.arange(20.0)[:, None], np.tile([1, 0, np.nan, 0], 5)[:, None])
    found = compare([Always()], [data], {"folds": 2, "repeats": 3}).per_label.iloc[0]
    assert (found["positives"], found["precision"], found["recall"]) == pytest.approx((5, 1 / 3, 1))


def test_each_metric_can_get_its_own_decision_rule_from_one_fit(tmp_path, capsys):
    words = [
        "dataset=synthetic-dense",
        "method=[label_adaptive,brknn]",
        "max_folds=1",
        "+outputs.scores={}",
    ]
    words += ["n_jobs=1", f"store={tmp_path}/store"]
    for rule in ("own", "by_metric"):
        assert main([*words, f"decisions={rule}", f"output={tmp_path / rule}"]) == 0
    assert "0 fits made, 2 read" in capsys.readouterr().out
    own, suited = (
        pd.read_csv(tmp_path / f"{rule}/scores.csv", index_col=["method", "metric"])["value"]
        for rule in ("own", "by_metric")
    )
    assert own["brknn"].equals(suited["brknn"])
    data, test = load_dataset("synthetic-dense"), read_predictions(next(tmp_path.glob("store/??/*.npz"))).rows
    model = LabelAdaptiveKNN().fit(*(np.delete(table, test, axis=0) for table in (data.X, data.Y)))
    for target, measure in {"hamming_loss": sk.hamming_loss, "subset_accuracy": sk.accuracy_score}.items():
        expected = measure(data.Y[test], model.set_params(target=target).predict(data.X[test]))
        assert suited["label_adaptive", target] == pytest.approx(expected) != own["label_adaptive", target]
    note = "Decision rule of Label-adaptive kNN: for Hamming loss, a cut at 0.5."
    assert note in (tmp_path / "by_metric/tables/scores_hamming_loss.md").read_text("utf-8")


def test_a_rule_that_the_user_chose_stands_and_each_f_agrees_with_its_precision_and_recall(tmp_path):
    words = ["dataset=synthetic-dense", "max_folds=1", "n_jobs=1", "+outputs.scores={}"]
    words += ["method=[label_adaptive,label_adaptive_hamming,mlknn_tuned]"]
    words += ["+methods.mlknn_tuned.min_precision=0.8", "metrics=[precision_micro,recall_micro]"]
    for rule in ("own", "by_metric"):
        assert main([*words, f"decisions={rule}", f"output={tmp_path / rule}"]) == 0
    own, suited = (
        pd.read_csv(tmp_path / f"{rule}/scores.csv").pivot(index="method", columns="metric", values="value")
        for rule in ("own", "by_metric")
    )
    assert list(own.index[(own != suited).any(axis=1)]) == ["label_adaptive"]
    precision, recall = suited["precision_micro"], suited["recall_micro"]
    assert suited["f_micro"].tolist() == pytest.approx(list(2 * precision * recall / (precision + recall)))


def test_one_standard_output_can_be_left_out(tmp_path):
    words = ["dataset=synthetic-dense", "method=brknn", "max_folds=1", "metrics=[f_macro]", "n_jobs=1"]
    assert main([*words, "+outputs.disputed=null", f"output={tmp_path}"]) == 0
    tables = {path.stem for path in (tmp_path / "tables").iterdir()}
    assert "confusions_synthetic-dense" in tables and not any("disputed" in name for name in tables)


@pytest.fixture
def partly_known(tmp_path, monkeypatch):
    """The label `late` is known in the first rows only, and row 150 is mislabelled."""
    monkeypatch.chdir(tmp_path)
    X = np.random.default_rng(0).normal(size=(200, 2))
    X[150, 0] = 3
    table = pd.DataFrame({"x": X[:, 0], "y": X[:, 1], "a": X[:, 0] > 0, "b": X.sum(axis=1) > 1.5}).astype(
        float
    )
    table.loc[150, "a"], table.loc[:9, "b"] = 0, np.nan
    table.assign(late=table["a"][:20]).to_csv("late.csv", index=False)
    table.to_csv("table.csv", index=False)
    return table, ["n_jobs=1", "progress=false", "output=out"]


@pytest.mark.parametrize("rule", ["decisions=by_metric", "+conventions.fill_empty=true"])
def test_the_labels_mean_f_is_the_macro_f(partly_known, rule):
    words = ["data=table.csv", "labels=2", "unknown=drop", "protocol=holdout", "method=label_adaptive"]
    assert main([*words, *partly_known[1], "+methods.label_adaptive.min_precision=0.999", rule]) == 0
    expected = pd.read_csv("out/summary.csv").query("metric == 'f_macro'")["mean"].item()
    assert pd.read_csv("out/per_label.csv")["f"].mean() == pytest.approx(expected)


def test_a_disputed_row_has_its_number_in_the_file(partly_known):
    assert main(["data=table.csv", "labels=2", "unknown=drop", "method=logistic", *partly_known[1]]) == 0
    assert pd.read_csv("out/tables/disputed_table.csv")["Row"][0] == 150


def test_unknown_cells_count_in_no_figure_of_a_label_or_a_dataset(partly_known):
    words = ["data=late.csv", "labels=3", "unknown=mask", "protocol=ordered", "method=dummy"]
    assert main([*words, *partly_known[1]]) == 0
    assert pd.read_csv("out/per_label.csv")["f"].isna().tolist() == [False, False, True]
    shares = pd.read_csv("late.csv")[["a", "b", "late"]].mean()
    described = pd.read_csv("out/tables/datasets.csv").iloc[0]
    assert described["Cardinality"] == pytest.approx(shares.sum(), abs=1e-3)
    assert described["MeanIR"] == pytest.approx((shares.max() / shares).mean(), abs=1e-3)
