"""Three learning paradigms."""

import numpy as np

from grader import hookimpl
from grader.authoring import Floats, Ints
from solutions.shared.kmeans import move_centroids, nearest_centroid, squared_distances


def sigmoid(z: Floats) -> Floats:
    # Equal to 1/(1 + exp(−z)), which overflows far from the boundary.
    return np.asarray((1 + np.tanh(z / 2)) / 2)


def class_centroids(X: Floats, labels: Ints) -> Floats:
    return np.array([X[labels == k].mean(axis=0) for k in (0, 1)])


@hookimpl
def logistic_fit(X: Floats, y: Ints, lr: float, n_steps: int) -> tuple[Floats, float]:
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(n_steps):
        errors = sigmoid(X @ w + b) - y
        w, b = w - lr * (errors @ X) / len(X), b - lr * errors.mean()
    return w, b


@hookimpl
def logistic_predict(X: Floats, w: Floats, b: float) -> Ints:
    return (X @ w + b > 0).astype(int)


@hookimpl
def two_means(X: Floats, centroids: Floats, n_iter: int) -> Ints:
    for _ in range(n_iter):
        labels = nearest_centroid(X, centroids)
        centroids = move_centroids(X, labels, centroids)
    return labels


@hookimpl
def cluster_agreement(labels: Ints, y: Ints) -> float:
    accuracy = float(np.mean(labels == y))
    return max(accuracy, 1 - accuracy)


@hookimpl
def self_train(X: Floats, labels: Ints, batch: int, n_rounds: int) -> Ints:
    labels = labels.copy()
    for _ in range(n_rounds):
        unknown = np.flatnonzero(labels == -1)
        to_0, to_1 = squared_distances(X[unknown], class_centroids(X, labels)).T
        surest = np.argsort(-abs(to_0 - to_1))[:batch]
        labels[unknown[surest]] = to_1[surest] < to_0[surest]
    return nearest_centroid(X, class_centroids(X, labels))
