"""MWBRWDNN, literally: every distance is computed and sorted again at every step."""

import numpy as np


def squared_distances(A, B):
    return ((A[:, None] - B[None]) ** 2).sum(axis=2)


def vote(D, Y, k):
    return Y[np.argsort(D, axis=1, kind="stable")[:, :k]].mean(axis=1)


def hth_nearest(D, own, Z, v, members, h):
    """Each query's distance to its h-th nearest member, and the columns in which the two differ."""
    differs = own[:, None] != Z[None]
    total = np.where(members, D + differs @ v**2, np.inf)
    rows, chosen = np.arange(len(D)), np.argsort(total, axis=1, kind="stable")[:, h - 1]
    return np.sqrt(total[rows, chosen]) + 1e-12, differs[rows, chosen]


def smoothed_f1(D, Z, y, h, v, theta, beta):
    (p, a), (q, b) = hth_nearest(D, Z, Z, v, y, h), hth_nearest(D, Z, Z, v, ~y, h)
    r = np.where(y, p / (theta * q), theta * q / p)
    e = 1 / (1 + np.exp(beta * (1 - r)))
    tp, fp = y.sum() - e[y].sum(), e[~y].sum()
    total = y.sum() + tp + fp
    gamma = beta * e * (1 - e) * r * np.where(y, -2 * (y.sum() + fp), 2 * tp) / total**2
    return 2 * tp / total, v * (gamma @ (a / p[:, None] ** 2 - b / q[:, None] ** 2)), -gamma.sum()


def mwbrwdnn_scores(X, Y, queries, k=5, beta=8.0, rate=0.1, steps=30):
    D, to_queries = squared_distances(X, X), squared_distances(queries, X)
    np.fill_diagonal(D, np.inf)
    scores = vote(to_queries, Y, k)
    Z, own = vote(D, Y, k) > 0.5, scores > 0.5
    for label, y in enumerate(Y.T == 1):
        h = min((k + 1) // 2, y.sum() - 1, (~y).sum() - 1)
        if h < 1:
            continue
        v, theta, history = np.ones(Y.shape[1]), 1.0, []
        for _ in range(steps + 1):
            f, by_v, by_log_theta = smoothed_f1(D, Z, y, h, v, theta, beta)
            history.append((f, v, theta))
            v, theta = v + rate * by_v, theta * np.exp(rate * by_log_theta)
        _, v, theta = max(history, key=lambda step: step[0])
        p, q = (hth_nearest(to_queries, own, Z, v, members, h)[0] for members in (y, ~y))
        scores[:, label] = theta * q / (p + theta * q)
    return scores
