import numpy as np
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.dummy import DummyClassifier

from mlknn_rw import COCOA
from mlknn_rw.learners.ensemble._cocoa import _best_thresholds, _training_sets
from mlknn_rw.learners.ensemble._subsets import OUTSIDE, subset_counts
from mlknn_rw.neighbors._index import build_index

Y = np.array([[1, 0]] * 3 + [[1, 1]] + [[0, 1]] * 2 + [[0, 0]] * 6)


def test_classes_are_undersampled_to_the_smallest():
    binary, coupled = _training_sets(Y, np.array([[1], [0]]), np.random.RandomState(0))[0]
    assert np.bincount(binary).tolist() == [4, 4, 0, 4]
    assert np.bincount(coupled).tolist() == [2, 2, 2, 6]
    assert ((coupled == [1] * 4 + [2] * 2 + [0] * 6) | (coupled == OUTSIDE)).all()


def test_rows_of_a_class_are_kept_equally_often():
    kept = _training_sets(Y, np.array([[1] * 3000, [0] * 3000]), np.random.RandomState(0))[0, 1:] != OUTSIDE
    assert_allclose(kept.mean(axis=0), [1 / 2] * 4 + [1] * 2 + [1 / 3] * 6, atol=0.04)


def test_score_is_the_mean_over_the_binary_and_coupled_models():
    model = COCOA(DummyClassifier(), random_state=0).fit(np.zeros((12, 1)), Y)
    assert_allclose(model.predict_proba([[0]]), (1 / 2 + 1 / 3) / 2)


def test_threshold_is_the_first_with_the_best_f1():
    scores, y = np.array([[0.1], [0.3], [0.42], [0.6], [0.9]]), np.array([[0], [0], [1], [0], [1]])
    assert _best_thresholds(scores, y).tolist() == [0.35]


def test_partners_are_distinct_other_labels(problem):
    model = COCOA(n_couplings=3, random_state=0).fit(*problem[:2])
    assert [len({label, *partners}) for label, partners in enumerate(model.partners_)] == [4] * 5


def test_tied_members_count_in_row_order():
    rng = np.random.default_rng(0)
    distances = build_index(rng.integers(3, size=(400, 2)).astype(float), None).distances()
    classes, k = rng.integers(4, size=(400, 3), dtype=np.uint8), np.array([1, 7, 260])
    counts = subset_counts(distances, classes, k)
    for subset, kinds in enumerate(classes.T):
        members = np.flatnonzero(kinds != OUTSIDE)
        nearest = kinds[members][np.argsort(distances.matrix[:, members], kind="stable")[:, : k[subset]]]
        assert_array_equal(counts[:, :, subset].T, [(nearest == 1).sum(axis=1), (nearest == 2).sum(axis=1)])
