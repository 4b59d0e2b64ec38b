"""Groups, unknown labels, weights, row order and kinds of column, from the command to the fit."""

import arff
import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.multiclass import OneVsRestClassifier
from sklearn.neighbors import KNeighborsClassifier

from mlknn_rw import (
    BinaryRelevance,
    ConfigError,
    Dataset,
    LabelAdaptiveKNN,
    MLkNN,
    compare,
    load_dataset,
    read_predictions,
)
from mlknn_rw.config._schema import Protocol
from mlknn_rw.run._protocols import make_folds
from tests.harness.conftest import scores

RANDOM = np.random.default_rng(0)
X = RANDOM.standard_normal((120, 4))
Y = (X[:, :3] + RANDOM.standard_normal((120, 3)) > 0.3).astype(int)
TRAIN, TEST = np.arange(90), np.arange(90, 120)


def only_fit(method, data, folder):
    assert compare([method], [data], store=folder / "store").failures.empty
    (fit,) = map(read_predictions, folder.glob("store/??/*.npz"))
    return fit


def test_groups_reach_the_estimator(tmp_path):
    groups = np.arange(120) // 5
    fit = only_fit(LabelAdaptiveKNN(), Dataset("d", X, Y, groups=groups, n_train=90), tmp_path)
    assert np.array_equal(
        fit.scores, LabelAdaptiveKNN().fit(X[TRAIN], Y[TRAIN], groups=groups[TRAIN]).predict_proba(X[TEST])
    )
    assert not np.allclose(fit.scores, LabelAdaptiveKNN().fit(X[TRAIN], Y[TRAIN]).predict_proba(X[TEST]))


def test_weights_are_used_or_the_fit_fails(tmp_path):
    weights = RANDOM.random(120)
    data, model = Dataset("d", X, Y, sample_weight=weights, n_train=90), BinaryRelevance(LogisticRegression())
    expected = [
        LogisticRegression().fit(X[TRAIN], y, weights[TRAIN]).predict_proba(X[TEST])[:, 1] for y in Y[TRAIN].T
    ]
    assert only_fit(model, data, tmp_path).scores == pytest.approx(np.transpose(expected))
    with pytest.warns(UserWarning, match="sample_weight"):
        assert compare(["mlknn"], [data]).summary.empty


@pytest.mark.parametrize("leaves_out", [True, False])
def test_a_method_learns_from_the_known_cells_or_gets_zeros(leaves_out, tmp_path):
    known = np.random.default_rng(1).random(Y.shape) < 0.6
    model = (BinaryRelevance if leaves_out else OneVsRestClassifier)(LogisticRegression())
    fit = only_fit(model, Dataset("d", X, np.where(known, Y, np.nan), n_train=90), tmp_path)
    for label in range(3):
        rows = TRAIN[known[TRAIN, label]] if leaves_out else TRAIN
        expected = LogisticRegression().fit(X[rows], (Y * known)[rows, label]).predict_proba(X[TEST])[:, 1]
        assert fit.scores[:, label] == pytest.approx(expected)
    assert np.array_equal(np.isnan(fit.truth), ~known[TEST])


def test_the_command_reads_unknown_labels_and_says_who_got_zeros(run, folder):
    table = pd.read_csv("mine.csv")
    table.loc[::3, "y"] = np.nan
    table.to_csv("mine.csv", index=False)
    words = ["data=mine.csv", "labels=3", "method=[mlknn,dummy]"]
    assert "unknown=" in run(*words).err
    outcome = run(*words, "unknown=mask", "export_folds=true", "methods.mlknn._grid_={n_neighbors:[1,5]}")
    assert outcome.status == 0 and "were given 0 for them: ML-kNN." in outcome.out
    assert "were given 0 for them: ML-kNN." in (folder / "out/tables/scores_f_macro.md").read_text("utf-8")
    fit = next(f for f in map(read_predictions, folder.glob("out/store/??/*")) if f.info["method"] == "mlknn")
    known = table.iloc[fit.rows, 3:].notna().to_numpy()
    ours = (
        scores()
        .query("method == 'mlknn' and metric == 'f_micro' and fold == @fit.info['fold']")["value"]
        .item()
    )
    assert ours == pytest.approx(f1_score(table.iloc[fit.rows, 3:].to_numpy()[known], fit.predictions[known]))
    exported = arff.loads((folder / "out/folds/mine/repeat0_fold0_train.arff").read_text())["data"]
    assert any(row[4] is None for row in exported)
    assert "given 0" not in run(*words, "unknown={blank:negative}").out


def test_a_metric_that_cannot_leave_out_unknown_cells_is_refused_before_any_fit():
    with pytest.raises(ConfigError, match="needs a parameter known"):
        compare(
            ["dummy"], [Dataset("d", X, np.where(X[:, :3] > 1, np.nan, Y))], metrics=[lambda Y, s, p: 0.0]
        )


def test_two_protocols_hide_training_labels_and_nest():
    data = load_dataset("synthetic-dense")
    fold = make_folds(Protocol("random", 5), data, 0, "")[0]
    truth = data.Y[fold.train]

    def labels(**change):
        changed = fold.with_changes(Protocol("random", 5, **change))
        assert np.array_equal(changed.test_labels(data), data.Y[fold.test])
        return changed.training_labels(data)

    few, half = (np.isnan(labels(label_missing=share)) for share in (0.1, 0.5))
    assert half.mean() == pytest.approx(0.5, abs=0.03) and (few <= half).all()
    assert np.array_equal(labels(label_missing=0.5)[~half], truth[~half])
    thinned = labels(positives_missing=0.5)
    assert (thinned <= truth).all() and thinned.sum() / truth.sum() == pytest.approx(0.5, abs=0.06)


def test_one_sweep_draws_the_curve_of_hidden_labels(run, folder):
    words = ["dataset=synthetic-dense", "method=[dummy,brknn]", "max_folds=1", "protocol.label_missing=0,0.5"]
    assert "were given 0 for them: BRkNN" in run("-m", *words).out
    assert (folder / "out/figures/sweep_protocol_label_missing.png").exists()


def test_a_sorted_file_scores_as_a_shuffled_one():
    features = (RANDOM.random((900, 3)) > 0.5) * 1.0
    labels = (RANDOM.random((900, 3)) < 0.15 + 0.6 * features).astype(int)
    order = np.r_[np.lexsort(labels[:600].T), 600:900]
    datasets = [
        Dataset(name, features[o], labels[o], n_train=600) for name, o in (("a", slice(None)), ("b", order))
    ]
    means = compare(["mlknn", "mlknn_standard", "mlros"], datasets).summary.query("metric == 'f_macro'")
    assert means.groupby("method")["mean"].agg(np.ptp).max() < 0.05


def test_a_registered_dataset_keeps_the_published_tie_rule_however_it_is_given():
    data = load_dataset("synthetic-sparse")
    published = compare(
        {"mlknn": MLkNN(ties="mulan", categorical_features="from_data")}, [data], "holdout"
    ).scores
    assert compare(["mlknn"], [data], "holdout").scores.equals(published)
    assert compare(["mlknn"], [data.name], "holdout").scores.equals(published)
    renamed = compare(["mlknn"], [data.replace(name="mine")], "holdout").scores
    assert not renamed["value"].equals(published["value"])


@pytest.mark.parametrize("kinds", ["kinds={2:category}", "+kinds.2=category"])
def test_the_command_tells_the_reader(run, folder, kinds):
    lines = (f"{at * 0.37 % 5},{at % 3},{'a/b' if at % 2 else 'b'}\n" for at in range(30))
    (folder / "bare.csv").write_text("".join(lines))
    outcome = run("data=bare.csv", "header=false", "labels='3'", "tag_separator=/", kinds, "method=dummy")
    assert outcome.status == 0, outcome.err
    assert "30 rows" in outcome.out and "per row: a, b" in outcome.out and "category: 2" in outcome.out


def test_a_category_of_the_test_rows_alone_gets_no_training_code(tmp_path):
    frame = pd.DataFrame({"colour": ["red", "blue"] * 45 + ["green"] * 30})
    data = Dataset("d", frame, np.c_[frame["colour"] == "red", frame["colour"] == "blue"], n_train=90)
    fit = only_fit(KNeighborsClassifier(metric="hamming", n_neighbors=90, weights="distance"), data, tmp_path)
    assert fit.scores == pytest.approx(0.5)
