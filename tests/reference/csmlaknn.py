"""CS-MLAkNN, equation by equation, with a full search at every step."""

import numpy as np

from tests.reference.neighbors import nearest, posterior, scaled, squared_distances, without_self


def objective(distances, y, w, beta=8.0, h=1):
    """The smoothed F of one label (eq. 8-12), and its gradient by the weights."""
    weighted = without_self(distances) / w  # eq. 5
    rows = np.arange(len(y))
    same = nearest(np.where(y[:, None] == y, weighted, np.inf), h)[:, -1]
    other = nearest(np.where(y[:, None] != y, weighted, np.inf), h)[:, -1]
    near, far = weighted[rows, same], weighted[rows, other]
    r = (near + 1e-12) / (far + 1e-12)
    e = 1 / (1 + np.exp(beta * (1 - r)))  # eq. 11
    de = np.zeros((len(y), len(y)))  # row i's error by weight j
    de[rows, same] = beta * e * (1 - e) * -near / (far + 1e-12) / w[same]
    de[rows, other] = beta * e * (1 - e) * r * far / (far + 1e-12) / w[other]
    fn, fp, dfn, dfp = e[y == 1].sum(), e[y == 0].sum(), de[y == 1].sum(0), de[y == 0].sum(0)
    tp, dtp = y.sum() - fn, -dfn
    total = 2 * tp + fp + fn
    return 2 * tp / total, 2 * (dtp * fp - dfp * tp + dtp * fn - dfn * tp) / total**2  # eq. 12, 14


def ascend(distances, y, beta=8.0, rate=0.1, steps=100, h=1, tol=1e-6):
    """Every iterate's weights and objective."""
    iterates, history = [np.ones(len(y))], []
    while min(y.sum(), len(y) - y.sum()) >= 2:
        value, gradient = objective(distances, y, iterates[-1], beta, h)
        history.append(value)
        if len(history) > steps or (len(history) > 6 and np.all(np.diff(history[-7:]) < tol)):
            break
        iterates.append(np.maximum(iterates[-1] + rate * gradient, 1e-3))  # eq. 13
    return iterates, history


def scores_by_k(train, Y, queries, ks, **ascent):
    distances = np.sqrt(squared_distances(train, train))
    to_queries = np.sqrt(squared_distances(queries, train))
    scores = {k: np.empty((len(queries), Y.shape[1])) for k in ks}
    for label, y in enumerate(Y.T):
        w = ascend(distances, y, **ascent)[0][-1]
        cost = np.sqrt(Y.sum(0).max() / y.sum()) if y.any() else 1  # eq. 19, 20
        for k in ks:
            counts = y[nearest(without_self(distances) / w, k)].sum(1)
            scores[k][:, label] = posterior(y, counts, y[nearest(to_queries / w, k)].sum(1), k, cost)
    return scores


def fit_predict(X, Y, queries, folds, ks=range(3, 21)):
    """The inner macro F of each k, and the scores under the best."""
    train, queries = scaled(X, X, "standard"), scaled(X, queries, "standard")
    inner = dict.fromkeys(ks, 0.0)
    for fit, held in folds:
        for k, scores in scores_by_k(train[fit], Y[fit], train[held], ks).items():
            said = scores > 0.5
            f = 2 * (said * Y[held]).sum(0) / np.maximum(said.sum(0) + Y[held].sum(0), 1)
            inner[k] += f.mean() / len(folds)
    best = max(inner, key=inner.get)
    return inner, scores_by_k(train, Y, queries, [best])[best]
