"""Seeded problems for the property tests, and the learners to put them to."""

import numpy as np
from sklearn.ensemble import ExtraTreesRegressor
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score, log_loss
from sklearn.neighbors import KNeighborsClassifier

import mlknn_rw as m

BAGGED_TREES = ExtraTreesRegressor(25, bootstrap=True, oob_score=True, max_features="sqrt", random_state=0)
CALIBRATED = {
    "adaptive": m.LabelAdaptiveKNN(),
    "tuned": m.TunedThresholds(KNeighborsClassifier(15)),
    "stacked": m.StackedClassifier([("adaptive", m.LabelAdaptiveKNN()), ("trees", BAGGED_TREES)]),
}
SAMPLERS = [m.MLROS, m.MLSMOTE, m.MLSOL, m.MLONC, m.DRSMOTE]
# All that shuffle their rows and count copies once.
NEIGHBOUR_LEARNERS = {
    **{kind.__name__: kind() for kind in (m.MLkNN, m.CSMLAkNN, m.BRWDkNN, m.MWBRWDNN, m.MLRWR)},
    "BRkNN": m.BRkNN(ties="random"),
    "MLRWKNN": m.MLRWKNN(max_neighbors=30),
    "ECC": m.ECC(n_chains=3, random_state=0),
    "COCOA": m.COCOA(random_state=0),
    "RAkEL": m.RAkEL(m.MLkNN(), random_state=0),
    **{kind.__name__: m.ResampledClassifier(kind(random_state=0)) for kind in SAMPLERS},
}
TRANSFORMATIONS = {
    "BR": m.BinaryRelevance,
    "CLR": m.CLR,
    "HOMER": lambda base: m.HOMER(base, n_children=2, random_state=0),
    "LP": m.LabelPowerset,
    "RAkEL": lambda base: m.RAkEL(base, subset_size=2, random_state=0),
    "ECC": lambda base: m.ECC(base, n_chains=2, random_state=0),
    "COCOA": lambda base: m.COCOA(base, n_couplings=1, random_state=0),
}
WRAPPERS = {
    **TRANSFORMATIONS,
    "tuned": m.TunedThresholds,
    "stacked": lambda base: m.StackedClassifier([("linear", LogisticRegression()), ("base", base)]),
}


def continuous(rng, n):
    X = rng.standard_normal((n, 6))
    return X, (X[:, :3] + rng.standard_normal((n, 3)) > 0.9).astype(int)


def discrete(rng, n, width=3):
    """Binary features, so that rows repeat and distances tie."""
    X = (rng.random((n, width)) > 0.5) * 1.0
    return X, (rng.random((n, 3)) < 0.15 + 0.6 * X[:, :3]).astype(int)


def grouped(rng, n_groups):
    """Each group is up to six near copies of one row. The rows come shuffled."""
    X, Y = continuous(rng, n_groups)
    groups = rng.permutation(np.repeat(np.arange(n_groups), rng.integers(2, 7, n_groups)))
    return X[groups] + 0.01 * rng.standard_normal((len(groups), 6)), Y[groups], groups


def loss(model, X, Y):
    return log_loss(Y.ravel(), model.predict_proba(X).ravel().clip(1e-3, 1 - 1e-3))


def macro_f(model, X, Y):
    return f1_score(Y, model.predict(X), average="macro", zero_division=0)
