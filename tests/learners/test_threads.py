"""`n_jobs` changes the time of a fit, and nothing else."""

import threading

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from scipy import sparse

from mlknn_rw import MLRWKNN, MLRWR, MWBRWDNN, BRkNN, BRWDkNN, CSMLAkNN, LabelAdaptiveKNN, MLkNN
from mlknn_rw.neighbors import _distances
from mlknn_rw.utils._threads import MOST_THREADS, in_parallel, using_threads

LEARNERS = [MLkNN, BRkNN, MLRWKNN, MLRWR, CSMLAkNN, LabelAdaptiveKNN, BRWDkNN, MWBRWDNN]


@pytest.mark.parametrize("learner", LEARNERS)
@pytest.mark.parametrize("kind", ["dense", "tied", "sparse"])
@pytest.mark.slow
def test_any_number_of_threads_gives_the_same_bits(learner, kind, monkeypatch):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(330, 18))
    Y = X[:, :4] + rng.normal(size=(330, 4)) > 0.8
    X = {"dense": X, "tied": X[:, :4].round(), "sparse": sparse.csr_array(X * (X > 1.1))}[kind]

    def scores(n_jobs):
        return learner(n_jobs=n_jobs).fit(X[:300], Y[:300]).predict_proba(X[300:])

    expected = scores(None)
    assert_array_equal(scores(2), expected)
    monkeypatch.setattr(_distances, "MATRIX_BYTES", 0)
    assert_array_equal(scores(5), expected)


def test_two_jobs_are_two_threads_whatever_blas_may_use(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    meeting = threading.Barrier(2, timeout=60)
    with using_threads(2):
        assert sorted(in_parallel(lambda _: meeting.wait(), range(2))) == [0, 1]


def test_the_environment_caps_the_threads(monkeypatch):
    monkeypatch.setenv(MOST_THREADS, "1")
    with using_threads(8):
        assert set(in_parallel(lambda _: threading.get_ident(), range(8))) == {threading.get_ident()}


@pytest.mark.parametrize("n_jobs", [0, 1.5, "all"])
def test_a_senseless_count_is_refused(n_jobs):
    with pytest.raises(ValueError, match="n_jobs"):
        MLkNN(n_jobs=n_jobs).fit([[0], [1]], [[0], [1]])
