"""The formulas as printed, with single-precision answers and labels that are floats."""

from typing import Any

import numpy as np

from grader import hookimpl


def sigmoid(z: Any) -> Any:
    return 1 / (1 + np.exp(-np.clip(z, -30, 30)))


def distances(X: Any, centroids: Any) -> Any:
    """Squared, with the square multiplied out."""
    return (X**2).sum(axis=1)[:, None] - 2 * X @ centroids.T + (centroids**2).sum(axis=1)


@hookimpl
def logistic_fit(X: Any, y: Any, lr: float, n_steps: int) -> Any:
    w, b = np.zeros(X.shape[1]), 0
    for _ in range(n_steps):
        p = sigmoid(X.dot(w) + b)
        w -= lr * X.T.dot(p - y) / len(y)
        b -= lr * np.mean(p - y)
    return w.astype(np.float32), np.float32(b)


@hookimpl
def logistic_predict(X: Any, w: Any, b: float) -> Any:
    return np.where(sigmoid(X.dot(w) + b) > 0.5, 1.0, 0.0)


@hookimpl
def two_means(X: Any, centroids: Any, n_iter: int) -> Any:
    centroids = centroids.copy()
    for _ in range(n_iter):
        labels = distances(X, centroids).argmin(axis=1)
        for k in np.unique(labels):
            centroids[k] = X[labels == k].mean(axis=0)
    return labels.astype(np.uint8)


@hookimpl
def cluster_agreement(labels: Any, y: Any) -> Any:
    confusion = np.bincount(2 * labels + y, minlength=4).reshape(2, 2)
    return np.float32(max(confusion.trace(), confusion[::-1].trace()) / len(y))


@hookimpl
def self_train(X: Any, labels: Any, batch: int, n_rounds: int) -> Any:
    members = [list(np.flatnonzero(labels == k)) for k in (0, 1)]
    unknown = set(np.flatnonzero(labels == -1))

    def table() -> Any:
        return distances(X, np.array([X[rows].mean(axis=0) for rows in members]))

    for _ in range(n_rounds):
        squared = table()
        sureness = np.ptp(squared, axis=1)
        for row in sorted(unknown, key=sureness.__getitem__, reverse=True)[:batch]:
            members[squared[row].argmin()].append(row)
            unknown.remove(row)
    return tuple(table().argmin(axis=1).astype(float))
