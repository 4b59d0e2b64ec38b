import numpy as np
import pandas as pd
import pytest
from iterstrat.ml_stratifiers import MultilabelStratifiedKFold
from scipy import sparse
from sklearn.datasets import make_multilabel_classification
from sklearn.model_selection import KFold, cross_val_score
from sklearn.neighbors import KNeighborsClassifier

from mlknn_rw.evaluation import IterativeStratifiedKFold, MulanKFold

X, Y = make_multilabel_classification(200, n_features=10, n_classes=4, allow_unlabeled=False, random_state=3)
either = pytest.mark.parametrize("splitter", [MulanKFold, IterativeStratifiedKFold])


def folds(splitter, X=X, Y=Y):
    return [test.tolist() for _, test in splitter.split(X, Y)]


def avoidable_empty_pairs(splitter, Y):
    """(Label, fold) pairs with no positive, beyond those that a label on too few rows must leave."""
    counts = np.array([Y[test].sum(axis=0) for test in folds(splitter, Y, Y)])
    return (counts == 0).sum() - np.maximum(len(counts) - Y.sum(axis=0), 0).sum()


@pytest.mark.parametrize("seed", range(5))
def test_a_label_on_five_rows_has_one_in_each_of_five_folds(seed):
    rare = np.random.default_rng(seed).permutation(200) < 5
    tests = folds(IterativeStratifiedKFold(5, random_state=seed), Y=np.column_stack([Y, rare]))
    assert [rare[test].sum() for test in tests] == [1] * 5


@pytest.mark.parametrize("name", ["cal500", "enron"])
def test_far_fewer_folds_lack_a_label_than_at_random(public_dataset, name):
    Y = public_dataset(name).Y
    at_random = avoidable_empty_pairs(KFold(10, shuffle=True, random_state=1), Y)
    assert avoidable_empty_pairs(IterativeStratifiedKFold(), Y) < at_random / 5


def test_the_folds_are_those_of_the_package_whatever_holds_the_labels():
    theirs = folds(MultilabelStratifiedKFold(10, shuffle=True, random_state=1))
    for labels in (Y, Y.tolist(), pd.DataFrame(Y), sparse.csr_array(Y), sparse.csr_matrix(Y)):
        assert folds(IterativeStratifiedKFold(), sparse.csr_array(X), labels) == theirs


@pytest.mark.parametrize("shape", [(20, 1), (20,)])
@pytest.mark.parametrize("positives", [0, 5, 20])
def test_a_single_label_splits(shape, positives):
    y = (np.arange(20) < positives).reshape(shape)
    tests = folds(IterativeStratifiedKFold(5), range(20), y)
    assert [(len(test), y[test].sum()) for test in tests] == [(4, positives / 5)] * 5


@either
@pytest.mark.parametrize("rows", [10, 11, 200])
def test_every_row_is_tested_once_and_no_fold_is_empty(splitter, rows):
    pairs = list(splitter().split(X[:rows], Y[:rows]))
    assert sorted(np.concatenate([test for _, test in pairs])) == list(range(rows))
    assert all(len(test) and sorted([*train, *test]) == list(range(rows)) for train, test in pairs)


@either
def test_groups_get_scikit_learns_warning(splitter):
    with pytest.warns(UserWarning, match=f"The groups parameter is ignored by {splitter.__name__}"):
        splitter().split(X, Y, groups=np.arange(200) // 4)


@either
def test_a_seed_repeats_and_leaves_the_global_generator_alone(splitter):
    np.random.seed(0)
    seeded = splitter(random_state=np.int64(3))
    assert folds(seeded) == folds(seeded) != folds(splitter(random_state=4))
    assert np.random.random() == np.random.RandomState(0).random()


@either
def test_a_generator_moves_on_and_none_is_the_global_one(splitter):
    drawing = splitter(random_state=np.random.RandomState(0))
    first, second = folds(drawing), folds(drawing)
    np.random.seed(0)
    assert folds(splitter(random_state=None)) == first != second


@either
def test_scikit_learn_takes_it(splitter):
    assert cross_val_score(KNeighborsClassifier(), X, Y, cv=splitter(3), error_score="raise").shape == (3,)


@pytest.mark.parametrize(
    ("splitter", "labels", "message"),
    [
        (IterativeStratifiedKFold(), None, "needs the labels"),
        (IterativeStratifiedKFold(), np.vstack([Y, Y]), "inconsistent numbers of samples"),
        (MulanKFold(201), Y, "201 folds from 200 rows"),
        (MulanKFold(1), Y, "n_splits"),
        (MulanKFold(random_state="one"), Y, "cannot be used to seed"),
    ],
)
def test_slips_are_named(splitter, labels, message):
    with pytest.raises(ValueError, match=message):
        folds(splitter, X, labels)
