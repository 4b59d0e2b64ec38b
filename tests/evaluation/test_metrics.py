import numpy as np
import pytest
from sklearn import metrics as sk

from mlknn_rw.evaluation import Conventions, score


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
