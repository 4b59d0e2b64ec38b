import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn import metrics as sk

from mlknn_rw.evaluation import Conventions, metric_names, score


@pytest.fixture(params=range(3))
def case(request):
    rng = np.random.default_rng(request.param)
    Y, predictions = (rng.random((2, 60, 7)) < np.linspace(0, 0.5, 7)).astype(int)
    return Y, rng.random((60, 7)), predictions


@pytest.mark.parametrize("empty", [0, 1])
def test_set_metrics_equal_scikit_learns(case, empty):
    Y, scores, predictions = case
    ours = score(Y, scores, predictions, Conventions(f_empty_label=empty, f_empty_row=empty))
    for name, average in (("f_macro", "macro"), ("f_micro", "micro"), ("f_example", "samples")):
        assert ours[name] == pytest.approx(sk.f1_score(Y, predictions, average=average, zero_division=empty))
    assert ours["hamming_loss"] == pytest.approx(sk.hamming_loss(Y, predictions))
    assert ours["subset_accuracy"] == pytest.approx(sk.accuracy_score(Y, predictions))


def test_g_equals_the_root_of_scikit_learns_recalls(case):
    Y, scores, predictions = case

    def g(true, said):
        return np.sqrt(np.prod(sk.recall_score(true, said, labels=[0, 1], average=None, zero_division=1)))

    ours = score(Y, scores, predictions)
    assert ours["g_micro"] == pytest.approx(g(Y.ravel(), predictions.ravel()))
    assert ours["g_example"] == pytest.approx(np.mean(list(map(g, Y, predictions))))
    assert ours["g_macro"] == pytest.approx(np.mean(list(map(g, Y.T[1:], predictions.T[1:]))))


def test_ranking_metrics_equal_scikit_learns(case):
    Y, scores, predictions = (part[case[0].any(axis=1)] for part in case)
    ours = score(Y, scores, predictions)
    assert ours["coverage"] == pytest.approx(sk.coverage_error(Y, scores) - 1)
    assert ours["average_precision"] == pytest.approx(sk.label_ranking_average_precision_score(Y, scores))
    tied = score(Y, scores.round(1), predictions, Conventions(ranking_loss_ties="wrong"))
    assert tied["ranking_loss"] == pytest.approx(sk.label_ranking_loss(Y, scores.round(1)))


@pytest.mark.parametrize(("ties", "loss"), [("index", 2 / 3), ("correct", 0), ("wrong", 1), ("half", 0.5)])
def test_each_rule_for_ties(ties, loss):
    ours = score([[0, 1, 0, 0]], [[0.5] * 4], [[0] * 4], Conventions(ranking_loss_ties=ties))
    assert (ours["ranking_loss"], ours["coverage"]) == pytest.approx((loss, 2))


def test_a_row_with_no_label_is_left_out_of_average_precision_only():
    ours = score([[0, 0], [1, 0]], [[0.1, 0.9]] * 2, [[0, 0]] * 2)
    assert list(ours.values())[:4] == [0.5, 1, 0.5, 0.5]


def test_the_other_g_and_filling_by_hand():
    rules = Conventions(
        g_mean="precision_recall", fill_empty=True, g_undefined_label=0, g_skip_absent_labels=False
    )
    predictions = np.zeros((2, 3), dtype=np.int8)
    ours = score([[1, 1, 0], [0, 1, 0]], [[0.4, 0.1, 0], [0.1, 0.4, 0]], predictions, rules)
    assert (ours["g_micro"], ours["g_macro"]) == pytest.approx((np.sqrt(2 / 3), (1 + np.sqrt(0.5)) / 3))
    assert not predictions.any()


@pytest.fixture
def partly_known(case):
    Y, scores, predictions = case
    known = np.random.default_rng(0).random(Y.shape) < 0.6
    known[0] = known[:, 1] = False
    return Y, scores, predictions, known


def test_with_unknown_labels_each_metric_is_scikit_learns_on_the_known_cells(partly_known):
    Y, scores, predictions, known = partly_known
    ours = score(np.where(known, Y, np.nan), scores, predictions, metrics=metric_names())
    rows = [(y[k], s[k], p[k]) for y, s, p, k in zip(Y, scores, predictions, known, strict=True) if k.any()]
    labels = [
        (y[k], s[k], p[k])
        for y, s, p, k in zip(Y.T, scores.T, predictions.T, known.T, strict=True)
        if k.any()
    ]

    def ranked(measure, y, s):  # scikit-learn needs two labels
        return (
            measure([y], [s])
            if len(y) > 1
            else {sk.label_ranking_loss: 0, sk.coverage_error: y[0]}.get(measure, 1)
        )

    expected = {
        "f_macro": [sk.f1_score(y, p, zero_division=0) for y, _, p in labels],
        "recall_macro": [sk.recall_score(y, p, zero_division=0) for y, _, p in labels],
        "auc_macro": [sk.roc_auc_score(y, s) for y, s, _ in labels if 0 < y.mean() < 1],
        "auprc_macro": [sk.average_precision_score(y, s) for y, s, _ in labels if y.any()],
        "f_micro": sk.f1_score(Y[known], predictions[known]),
        "auc_micro": sk.roc_auc_score(Y[known], scores[known]),
        "hamming_loss": sk.hamming_loss(Y[known], predictions[known]),
        "f_example": [sk.f1_score(y, p, zero_division=1) for y, _, p in rows],
        "subset_accuracy": [(y == p).all() for y, _, p in rows],
        "one_error": [1 - y[s.argmax()] for y, s, _ in rows],
        "ranking_loss": [ranked(sk.label_ranking_loss, y, s) for y, s, _ in rows],
        "coverage": [max(ranked(sk.coverage_error, y, s) - 1, 0) for y, s, _ in rows],
        "average_precision": [
            ranked(sk.label_ranking_average_precision_score, y, s) for y, s, _ in rows if y.any()
        ],
    }
    assert {name: ours[name] for name in expected} == pytest.approx(
        {n: np.mean(v) for n, v in expected.items()}
    )


def test_no_metric_depends_on_an_unknown_cell(partly_known):
    Y, scores, predictions, known = partly_known
    first = score(np.ma.masked_array(Y, ~known), scores, predictions, metrics=metric_names())
    other = np.where(known, Y, np.nan), np.where(known, scores, 1 - scores), predictions ^ ~known
    assert score(*other, metrics=metric_names()) == first


def test_a_users_metric_must_ask_for_the_known_cells():
    def share(Y, scores, predictions, known=None):
        return Y[known].mean()

    given = [[1, np.nan, 0]], [[0.0] * 3], [[0] * 3]
    assert score(*given, metrics=share) == {"share": 0.5}
    with pytest.raises(ValueError, match="needs a parameter known"):
        score(*given, metrics=lambda Y, scores, predictions: Y.mean())


def test_dataframes_are_paired_by_name_and_index_or_refused():
    truth = pd.DataFrame({"tea": [1, 0, 1, 1], "coffee": [0, 1, 0, 0]}, index=list("abcd"))
    moved = truth.iloc[::-1, ::-1]
    assert (
        score(truth, moved, moved)["f_micro"]
        == score(truth, truth.to_numpy(), truth.to_numpy())["f_micro"]
        == 1
    )
    for other, cause in [
        (moved.reset_index(drop=True), "indexes"),
        (truth.rename(columns=str.upper), "columns"),
    ]:
        with pytest.raises(ValueError, match=f"different {cause}"):
            score(truth, truth, other)
    with pytest.raises(ValueError, match="different orders"):
        score(truth.to_numpy(), truth, moved)


def test_sparse_scores_are_read_and_a_slip_names_its_argument():
    Y, scores = sparse.csr_matrix([[1, 0, 0], [0, 1, 1]]), sparse.csr_matrix([[0.9, 0, 0.2], [0, 0.7, 0]])
    assert score(Y, scores, Y, metrics="precision_at_1") == {"precision_at_1": 1}
    with pytest.raises(ValueError, match=r"but predictions\[0, 0\] is 0.9"):
        score(Y, scores, scores)
