"""MLRWKNN, equation by equation, with one iterated walk for each label."""

import numpy as np

from tests.reference.neighbors import squared_distances


def similarities(A, B, nominal, sigma):
    matches = (A[:, None, nominal] == B[None, :, nominal]).sum(2)  # eq. 5
    gaussian = np.exp(-squared_distances(A[:, ~nominal], B[:, ~nominal]) / (2 * sigma**2))  # eq. 6
    return (matches + (~nominal).sum() * gaussian) / len(nominal)  # eq. 7


def predict_one(X, Y, query, k, nominal, alpha=0.15, u=1.0, kind="mixed", skip=None):
    """The normalised scores and the predicted labels of one query."""
    nominal = nominal & (kind == "mixed")
    apart = np.sqrt(squared_distances(X[:, ~nominal], X[:, ~nominal]))[np.triu_indices(len(X), 1)]
    sigma = apart.min() + u * (apart.max() - apart.min()) or 1
    order = np.argsort(-similarities(query[None], X, nominal, sigma)[0], kind="stable")
    near = order[order != skip][:k]  # eq. 8
    vertices = np.vstack([query, X[near]])
    S = similarities(vertices, vertices, nominal, sigma)
    if kind == "reciprocal":
        distances = np.sqrt(squared_distances(vertices, vertices))
        S = 1 / np.maximum(distances, distances[distances > 0].min())

    final = np.zeros(k + 1)
    for label in range(Y.shape[1]):
        edges = np.zeros((k + 1, k + 1))
        edges[1:, 1:] = Y[near] @ Y[near].T > 0  # eq. 12
        edges[0, 1:] = edges[1:, 0] = Y[near, label]  # eq. 10
        np.fill_diagonal(edges, 0)
        P = S / S.sum(1, keepdims=True) * edges  # eq. 14
        p = np.full(k + 1, 1 / (k + 1))
        for _ in range(200):
            p = (1 - alpha) * P @ p + alpha / (k + 1)  # eq. 13
        final += Y[:, label].mean() * p  # eq. 17, 18
    scores = (final[1:, None] * Y[near]).sum(0)  # eq. 19
    if not scores.any():
        return scores, np.zeros(len(scores), dtype=int)
    scores /= scores.sum()
    sizes = [Y[y == 1].sum(1).mean() if y.any() else 0 for y in Y.T]
    length = max(1, int(scores @ sizes + 1e-9))  # eq. 21
    top = sorted(range(len(scores)), key=lambda label: (scores[label], label))[-length:]  # eq. 20
    return scores, (np.isin(np.arange(len(scores)), top) & (scores > 0)).astype(int)
