"""Classes as signs, and two centroids as the hyperplane between them. Labels are booleans."""

from typing import Any

import numpy as np

from grader import hookimpl


def side(X: Any, first: Any, second: Any) -> Any:
    """Half the difference of the squared distances: positive nearer to `second`."""
    return (X - (first + second) / 2) @ (second - first)


@hookimpl
def logistic_fit(X: Any, y: Any, lr: float, n_steps: int) -> Any:
    signed = np.column_stack([X, np.ones(len(X))]) * (2 * y - 1)[:, None]
    theta = np.zeros(signed.shape[1])
    for _ in range(n_steps):
        theta += lr * np.exp(-np.logaddexp(0, signed @ theta)) @ signed / len(X)
    return [theta[:-1], theta[-1]]


@hookimpl
def logistic_predict(X: Any, w: Any, b: float) -> Any:
    return -b < X @ w


@hookimpl
def two_means(X: Any, centroids: Any, n_iter: int) -> Any:
    labels = side(X, *centroids) >= 0
    for _ in range(n_iter - 1):
        pairs = zip([~labels, labels], centroids, strict=True)
        centroids = [X[mask].mean(axis=0) if mask.any() else old for mask, old in pairs]
        previous, labels = labels, side(X, *centroids) >= 0
        if (labels == previous).all():
            break
    return labels


@hookimpl
def cluster_agreement(labels: Any, y: Any) -> Any:
    return (1 + abs(np.mean((2 * labels - 1) * (2 * y - 1)))) / 2


@hookimpl
def self_train(X: Any, labels: Any, batch: int, n_rounds: int) -> Any:
    margins = side(X, X[labels == 0].mean(axis=0), X[labels == 1].mean(axis=0))
    unknown = labels < 0
    count = min(batch, unknown.sum())
    if n_rounds == 0 or count == 0:
        return margins > 0
    chosen = np.zeros(len(X), bool)
    chosen[np.argpartition(np.where(unknown, abs(margins), -1), -count)[-count:]] = True
    return self_train(X, np.where(chosen, margins > 0, labels), batch, n_rounds - 1)
