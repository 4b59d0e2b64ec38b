import numpy as np
import pytest
from scipy import io, sparse

from mlknn_rw import Dataset, read_dataset

X = np.arange(8.0).reshape(4, 2)
Y = np.array([[1, 0, 0], [1, 1, 0], [0, 1, 1], [0, 0, 0]])


@pytest.fixture
def save(tmp_path):
    def save_file(name="a.mat", **variables):
        io.savemat(tmp_path / name, variables)
        return tmp_path / name

    return save_file


@pytest.mark.parametrize("data", [X, X.T, sparse.csc_matrix(X)], ids=["rows", "columns", "sparse"])
@pytest.mark.parametrize(
    "target",
    [Y, Y.T, 2 * Y.T - 1, Y == 1, sparse.csc_matrix(Y.T)],
    ids=["rows", "columns", "±1", "bool", "csc"],
)
def test_every_orientation_and_coding_gives_the_same_dataset(data, target, save, assert_same):
    read = read_dataset(save(data=data, target=target))
    assert_same(read, Dataset("a", X, Y))
    assert sparse.issparse(read.X) == sparse.issparse(data)


def test_a_split_in_one_file_orients_its_square_part_by_the_other(save, assert_same):
    data = read_dataset(save(train_data=X[:3], train_target=Y[:3].T, test_data=X[3:], test_target=Y[3:].T))
    assert_same(data, Dataset("a", X, Y))
    assert data.n_train == 3


def test_a_split_in_two_files(save, refusal):
    train = save(data=X, target=Y)
    assert read_dataset(train, test=save("b.mat", data=X, target=Y.T)).n_train == 4
    narrow = save("c.mat", data=X[:, :1], target=Y)
    assert "the test part has 1 features" in refusal(train, test=narrow, blames=narrow)


def test_labels_name_the_targets_and_must_match_their_count(save, refusal):
    path = save(data=X, target=Y)
    assert read_dataset(path, ["a", "b", "c"]).label_names == ["a", "b", "c"]
    assert "gives 2 labels, but target has 3" in refusal(path, 2)


@pytest.mark.parametrize(
    ("variables", "cause"),
    [
        ({"data": X[:3], "target": Y[:3]}, "target is square"),
        ({"data": X, "target": np.ones((5, 3))}, "share no number of rows"),
        ({"data": X, "target": 2 * Y}, "Y[0, 0] is 2"),
        ({"data": X + np.inf, "target": Y}, "X[0, 0] is infinite"),
        ({"data": X + 1j, "target": Y}, "complex"),
        ({"data": X.astype(object), "target": Y}, "data is a cell array"),
        ({"bags": X, "target": Y}, "it has 'bags', 'target'"),
        ({"data": sparse.csc_matrix((10**9, 2)), "target": sparse.csc_matrix((10**9, 3))}, "over the limit"),
    ],
)
def test_faults_are_named(variables, cause, save, refusal):
    assert cause in refusal(save(**variables))


def test_unreadable_files_are_named(save, write, refusal):
    whole = save(data=X, target=Y).read_bytes()
    assert "cut off" in refusal(write("cut.mat", whole[:-20]))
    assert "not a MATLAB file" in refusal(write("empty.mat", b""))
    assert "'-v7'" in refusal(write("new.mat", b"MATLAB 7.3 MAT-file".ljust(124) + b"\x00\x02IM"))
