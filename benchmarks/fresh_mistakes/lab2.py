"""A right plugin for lab2, in a student's style. lab2.toml edits it."""

import numpy as np

from grader import hookimpl


def squared_distances(X, centroids):
    return ((X[:, None, :] - centroids[None, :, :]) ** 2).sum(axis=2)


@hookimpl
def logistic_fit(X, y, lr, n_steps):
    n, d = X.shape
    w = np.zeros(d)
    b = 0.0
    for _ in range(n_steps):
        z = X @ w + b
        p = 1 / (1 + np.exp(-z))
        w = w - lr * X.T @ (p - y) / n
        b = b - lr * np.mean(p - y)
    return w, b


@hookimpl
def logistic_predict(X, w, b):
    scores = X @ w + b
    return np.where(scores > 0, 1, 0)


@hookimpl
def two_means(X, centroids, n_iter):
    centres = centroids.copy()
    for _ in range(n_iter):
        labels = squared_distances(X, centres).argmin(axis=1)
        for j in range(2):
            if np.any(labels == j):
                centres[j] = X[labels == j].mean(axis=0)
    return labels


@hookimpl
def cluster_agreement(labels, y):
    accuracy = np.mean(labels == y)
    return max(accuracy, 1 - accuracy)


@hookimpl
def self_train(X, labels, batch, n_rounds):
    known = labels.copy()
    for _ in range(n_rounds):
        centres = np.array([X[known == c].mean(axis=0) for c in (0, 1)])
        unknown = np.where(known == -1)[0]
        distances = squared_distances(X[unknown], centres)
        margin = np.abs(distances[:, 0] - distances[:, 1])
        for i in np.argsort(-margin)[:batch]:
            known[unknown[i]] = np.argmin(distances[i])
    final = np.array([X[known == c].mean(axis=0) for c in (0, 1)])
    return squared_distances(X, final).argmin(axis=1)
