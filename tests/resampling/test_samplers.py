import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse

from mlknn_rw import DRSMOTE, MLONC, MLROS, MLSMOTE, MLSOL
from mlknn_rw.neighbors._index import build_index
from mlknn_rw.resampling import _mlonc, _mlsol
from mlknn_rw.resampling._imbalance import minority_labels, row_budget

each_sampler = pytest.mark.parametrize("sampler", [MLROS, MLSMOTE, MLSOL, MLONC, DRSMOTE])


def column(values):
    return np.array(values, dtype=float)[:, None]


def labels_at(n, *rows):
    """A label that all n rows have, and one for each list of rows."""
    return np.column_stack([np.ones(n), *(np.isin(np.arange(n), some) for some in rows)]).astype(int)


def added(sampler, X, Y):
    features, labels = sampler.set_params(random_state=0).fit_resample(X, Y)
    return features[len(Y) :], labels[len(Y) :]


def test_minority_labels_are_above_the_mean_ratio():
    # The ratios are 1, 2, 3 and 6, with a mean of 3; the absent label has none.
    assert minority_labels(labels_at(6, [0, 1, 2], [0, 1], [0], [])).tolist() == [3]


def test_budget_is_not_lost_to_rounding():
    assert row_budget(0.29, 100) == 29


def test_mlros_labels_take_turns_until_they_reach_the_mean():
    # The mean ratio is 25/3, which two rows of 12 are below.
    X, Y = column(range(12)), labels_at(12, [3], [7])
    assert added(MLROS(5.0), X, Y)[0].tolist() == [[3], [7]]
    assert added(MLROS(0.1), X, Y)[0].tolist() == [[3]]


def test_mlsmote_interpolates_within_the_label_and_takes_the_mode():
    X = np.array([[0, 0, 7, 4], [1, 1, 7, 3], [2, 2, 5, 8]] + [[0.5, 9, 1, 1]] * 9)
    features, _ = added(MLSMOTE(categorical_features=[2, 3]), X, labels_at(12, [0, 1, 2]))
    assert features[:, 2:].tolist() == [[7, 3]] * 3
    assert ((features[:, :2] > 0) & (features[:, :2] < 2)).all()
    assert (features[:, 0] != features[:, 1]).all()  # each feature has its own draw


@pytest.mark.parametrize(
    ("rule", "expected"),
    [("union", [1, 1, 1]), ("half", [0, 1, 1]), ("majority", [0, 0, 1]), ("intersection", [0, 0, 0])],
)
def test_mlsmote_label_rule(rule, expected):
    # Of the minority label's four rows, one, two and three have the other labels.
    Y = labels_at(20, range(4), range(3, 20), range(2, 20), range(1, 20))
    assert added(MLSMOTE(label_rule=rule), column(range(20)), Y)[1].tolist() == [[1, 1, *expected]] * 4


def test_mlsmote_rows_made_for_one_label_seed_the_next():
    assert len(added(MLSMOTE(), column(range(12)), labels_at(12, [0, 1], [0, 1]))[1]) == 2 + 4


def test_mlsol_weights_leave_out_outliers_and_majority_values():
    minority = np.array([[1, 1], [1, 0], [1, 0], [0, 1]], dtype=bool)
    opposed = np.array([[0.2, 0.4], [0.6, 0.8], [1.0, 0.2], [0.4, 0.4]])
    assert_allclose(_mlsol._seed_weights(minority, opposed), [0.25 + 0.5, 0.75, 0, 0.5])


def test_mlsol_rare_entry_beside_a_safe_one_is_borderline():
    opposed, neighbors = column([0.2, 0.6, 0.8, 0.8, 1.0]), np.array([[1], [0], [0], [2], [0]])
    reach = _mlsol._reaches(np.ones((5, 1), dtype=bool), opposed, neighbors)
    assert reach.ravel().tolist() == [0.5, 0.75, 0.75, np.inf, -np.inf]


def test_mlsol_borderline_label_reaches_three_quarters_of_the_way():
    # Each positive has the other and one negative as neighbours: -1 for the row at 0, 2 for the row at 1.
    X, Y = column([0, 1, -1, 2, 20, 21, 22]), column([1, 1, 0, 0, 0, 0, 0])
    features, labels = added(MLSOL(30.0, n_neighbors=2), X, Y)
    assert len(labels) == 210 and -1 < features.min() < -0.75 and 1.75 < features.max() < 2
    assert_array_equal(labels, np.abs(features - 0.5) <= 1.25)


def test_mlonc_radius_stops_when_no_further_row_is_reached():
    # Nobody lists the row at 50, with one neighbour or with two.
    lists = _mlonc._natural_lists(build_index(column([0, 1, 3, 50]), None))
    assert lists.tolist() == [[1, 2], [0, 2], [1, 0], [2, 1]]


def test_mlonc_radius_can_pass_the_first_search(monkeypatch):
    index = build_index(np.random.default_rng(0).normal(size=(60, 8)), None)
    expected = _mlonc._natural_lists(index)
    monkeypatch.setattr(_mlonc, "_FIRST_SEARCH", 1)
    assert expected.shape[1] > 2
    assert_array_equal(_mlonc._natural_lists(index), expected)


def test_mlonc_seeds_start_with_the_fewest_natural_neighbours():
    lists = np.array([[1, 2], [0, 2], [1, 3], [2, 1], [3, 2]])
    seeds, references = _mlonc._draw_pairs(lists, 6, np.random.RandomState(0))
    assert seeds.tolist() == [0, 3, 1, 2, 0, 3]
    assert (np.abs(seeds - references) == 1).all() and references.max() < 4


def test_mlonc_shares_the_budget_by_imbalance_and_shuns_outliers():
    X = column([0, 1, 3, 50, 100, 101, 102, 103, 104, *range(200, 211)])
    features, labels = added(MLONC(0.7), X, labels_at(20, range(4), range(4, 9)))
    assert labels.sum(axis=0).tolist() == [14, 8, 6]  # 16/4 to 15/5
    assert features[:8].max() < 3


def test_mlonc_disputed_label_follows_its_companion():
    Y = np.array([[1, 1, 0], [1, 0, 0], [0, 0, 1], [0, 0, 0], [0, 1, 0]], dtype=np.int8)
    labels = _mlonc._new_labels(Y, np.array([1, 3, 2, 4]), np.array([0, 0, 3, 1]))
    assert labels.tolist() == [[1, 1, 0], [0, 0, 0], [0, 0, 1], [1, 1, 0]]


def test_drsmote_seeds_are_reliable_and_stop_halfway_to_another_class():
    # The positive at 100 has no positive neighbour. Those at 0 and 1 also have a negative one, 2 away.
    X, Y = column([0, 1, 100, -2, 3, *range(101, 196)]), labels_at(100, [0, 1, 2], *[range(100)] * 20)
    features, labels = added(DRSMOTE(0.3, n_neighbors=2), X, Y)
    assert len(labels) == 30 and labels.all()
    assert -1 < features.min() < 0 and 1 < features.max() < 2


@each_sampler
def test_original_rows_come_first_and_the_seed_fixes_the_rest(problem, sampler):
    X, Y, _ = problem
    X.flags.writeable = Y.flags.writeable = False
    features, labels = sampler(random_state=0).fit_resample(X, Y)
    assert len(features) == len(labels) > 80 and labels.dtype == Y.dtype
    assert_array_equal(features[:80], X)
    assert_array_equal(labels[:80], Y)
    assert_array_equal(sampler(random_state=0).fit_resample(X, Y)[0], features)
    assert not np.array_equal(sampler(random_state=1).fit_resample(X, Y)[0], features)


@each_sampler
@pytest.mark.parametrize("container", [sparse.csr_matrix, sparse.csr_array])
def test_sparse_stays_sparse_and_categories_stay_whole(problem, sampler, container):
    X, Y, _ = problem
    X = np.column_stack([np.maximum(X, 0), np.resize([0, 0.1, 0.7], 80)])
    model = sampler(random_state=0, **({} if sampler is MLROS else {"categorical_features": [6]}))
    expected, (features, labels) = model.fit_resample(X, Y), model.fit_resample(container(X), container(Y))
    assert type(features) is type(labels) is container
    assert_array_equal(features.toarray(), expected[0])
    assert_array_equal(labels.toarray(), expected[1])
    assert set(expected[0][:, 6]) == {0, 0.1, 0.7}


@each_sampler
def test_data_frames_keep_their_columns(problem, sampler):
    X, Y = pd.DataFrame(problem[0], columns=list("abcdef")), pd.DataFrame(problem[1], columns=list("vwxyz"))
    features, labels = sampler(random_state=0).fit_resample(X, Y)
    pd.testing.assert_frame_equal(features[:80], X)
    pd.testing.assert_frame_equal(labels[:80], Y)


@each_sampler
def test_nothing_eligible_returns_the_data_unchanged(problem, sampler):
    features, labels = sampler().fit_resample(problem[0], [[1, 0]] * 80)
    assert_array_equal(features, problem[0])
    assert labels.tolist() == [[1, 0]] * 80


def test_rows_of_features_and_labels_must_match(problem):
    with pytest.raises(ValueError, match="inconsistent"):
        MLROS().fit_resample(problem[0], problem[1][1:])
