"""What spares LabelAdaptiveKNN work on many labels, mixed tables and single rows changes no probability."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse

from mlknn_rw import LabelAdaptiveKNN
from mlknn_rw.learners.calibration import _stack
from mlknn_rw.learners.label_adaptive import _embeddings, _encoding, _label_adaptive
from mlknn_rw.model._state import dump_state, load_state


def table(kind, n_labels=60):
    """Training rows, of which ten are copies, their labels, and queries, of which five are twins."""
    rng = np.random.default_rng(0)
    vectors, words = rng.normal(size=(190, 18)), rng.poisson(0.03, (190, 150)) * 1.0
    words *= rng.uniform(1, 2, words.shape)  # whole counts give tied distances, which rounding would settle
    strength = vectors @ rng.normal(size=(18, n_labels)) + 2 * words @ rng.normal(size=(150, n_labels))
    X = {"dense": vectors, "words": words, "mixed": np.hstack([words, vectors])}[kind]
    X[150:165] = X[:15]
    X = X if kind == "dense" else sparse.csr_array(X)
    return X[:160], strength[:160] >= np.sort(strength[:160])[:, [-2]], X[160:]


KINDS = ["dense", "words", "mixed"]


@pytest.mark.parametrize("kind", KINDS)
def test_a_single_row_gets_what_it_gets_in_a_batch(kind):
    X, Y, queries = table(kind)
    model = LabelAdaptiveKNN().fit(X, Y)
    alone = [model.predict_proba(queries[[row]])[0] for row in range(queries.shape[0])]
    assert_allclose(alone, model.predict_proba(queries), atol=1e-9)


@pytest.mark.parametrize("kind", KINDS)
def test_plain_arrays_in_small_blocks_give_the_same_probabilities(kind, monkeypatch):
    X, Y, queries = table(kind)
    found = LabelAdaptiveKNN().fit(X, Y)
    monkeypatch.setattr(_encoding, "SPARSE_BELOW", 0)
    monkeypatch.setattr(_label_adaptive, "_SPARSE_LABELS", 0)
    monkeypatch.setattr(_embeddings, "_ROWS_TO_ROTATE", np.inf)
    for module in (_label_adaptive, _stack):
        monkeypatch.setattr(module, "_BLOCK_VALUES", 1)
        monkeypatch.setattr(module, "_FEWEST_BLOCK_ROWS", 7)
    plain = LabelAdaptiveKNN().fit(X, Y)
    assert sparse.issparse(found._Y) and not sparse.issparse(plain._Y)
    assert_allclose(found.predict_proba(queries), plain.predict_proba(queries), atol=1e-5)


def test_truncated_components_give_the_probabilities_of_exact_ones(monkeypatch):
    X, Y, queries = table("dense", n_labels=520)
    found = LabelAdaptiveKNN().fit(X, Y).predict_proba(queries)
    monkeypatch.setattr(_stack, "_MOST_LABELS_TO_DECOMPOSE", 520)
    assert_allclose(found, LabelAdaptiveKNN().fit(X, Y).predict_proba(queries), atol=1e-4)


@pytest.mark.parametrize("kind", KINDS)
def test_a_fitted_model_survives_a_model_files_format(kind):
    X, Y, queries = table(kind)
    model = LabelAdaptiveKNN().fit(X, Y)
    assert_array_equal(load_state(dump_state(model)).predict_proba(queries), model.predict_proba(queries))
