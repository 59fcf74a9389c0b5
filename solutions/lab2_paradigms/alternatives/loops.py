"""Plain loops and lists, with no numpy at all."""

import math
from typing import Any

from grader import hookimpl


def score(row: Any, w: Any, b: float) -> float:
    return float(sum(x * weight for x, weight in zip(row, w, strict=True)) + b)


def mean_of(rows: Any, labels: Any, k: int) -> list[float]:
    members = [row for row, label in zip(rows, labels, strict=True) if label == k]
    return [sum(column) / len(members) for column in zip(*members, strict=True)]


def nearer(row: Any, centroids: Any) -> int:
    return 0 if math.dist(row, centroids[0]) < math.dist(row, centroids[1]) else 1


@hookimpl
def logistic_fit(X: Any, y: Any, lr: float, n_steps: int) -> Any:
    w, b = [0.0] * len(X[0]), 0.0
    for _ in range(n_steps):
        errors = [1 / (1 + math.exp(-score(X[i], w, b))) - y[i] for i in range(len(X))]
        for row, error in zip(X, errors, strict=True):
            for j in range(len(w)):
                w[j] -= lr * error * row[j] / len(X)
            b -= lr * error / len(X)
    return w, b


@hookimpl
def logistic_predict(X: Any, w: Any, b: float) -> Any:
    return [1 if score(row, w, b) > 0 else 0 for row in X]


@hookimpl
def two_means(X: Any, centroids: Any, n_iter: int) -> Any:
    rows, centres = X.tolist(), centroids.tolist()
    for _ in range(n_iter):
        labels = [nearer(row, centres) for row in rows]
        centres = [mean_of(rows, labels, k) or centres[k] for k in (0, 1)]
    return labels


@hookimpl
def cluster_agreement(labels: Any, y: Any) -> Any:
    matches = sum(1 for label, truth in zip(labels, y, strict=True) if label == truth)
    return max(matches, len(y) - matches) / len(y)


@hookimpl
def self_train(X: Any, labels: Any, batch: int, n_rounds: int) -> Any:
    rows, known = X.tolist(), labels.tolist()
    centres = [mean_of(rows, known, k) for k in (0, 1)]
    for _ in range(n_rounds):
        ranked = sorted(
            (abs(math.dist(row, centres[0]) ** 2 - math.dist(row, centres[1]) ** 2), i)
            for i, row in enumerate(rows)
            if known[i] < 0
        )
        for _, i in ranked[-batch:]:
            known[i] = nearer(rows[i], centres)
        centres = [mean_of(rows, known, k) for k in (0, 1)]
    return [nearer(row, centres) for row in rows]
